//! Prometheus metrics.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

#[derive(Default)]
pub struct Metrics {
    pub moves: Counter,
    pub games_started: Counter,
    pub games_ended: Counter,
    pub match_panics: Counter,
    pub messages_sent: Counter,
    pub sockets_dropped: Counter,
    pub update_readings: Counter,
    pub pushes_sent: Counter,
    pub pushes_failed: Counter,
    pub subscriptions_gone: Counter,
    pub worker_jobs: Counter,
    pub worker_jobs_redone: Counter,
    pub worker_bad_answers: Counter,
    pub link_breaks: Counter,
    pub gateways: Gauge,
    pub sockets_stalled: Gauge,
    pub commit_seconds: Seconds,
    refusals: Family<[(&'static str, String); 1], Counter>,
}

pub struct Seconds(pub Histogram);

impl Default for Seconds {
    fn default() -> Self {
        Seconds(Histogram::new(exponential_buckets(0.0005, 2.0, 13)))
    }
}

/// Figures that are read when the metrics are asked for: the name, the help text and the value of
/// each.
type Gauges<'a> = &'a [(&'a str, &'a str, usize)];

impl Metrics {
    pub fn refused(&self, code: &str) {
        self.refusals.get_or_create(&[("code", code.to_owned())]).inc();
    }

    /// All the core's metrics, in the OpenMetrics text format.
    pub fn render(&self, gauges: Gauges) -> String {
        let mut registry = self.of_sockets(gauges);
        for (name, help, counter) in [
            ("moves", "Moves stored", &self.moves),
            ("games_started", "Games started", &self.games_started),
            ("games_ended", "Games ended", &self.games_ended),
            ("match_panics", "Panics that a match recovered from", &self.match_panics),
            ("update_readings", "Answers read for sockets that watch", &self.update_readings),
            ("pushes_sent", "Alerts that a push service took", &self.pushes_sent),
            ("pushes_failed", "Alerts that were given up", &self.pushes_failed),
            ("subscriptions_gone", "Subscriptions dropped as gone", &self.subscriptions_gone),
            ("worker_jobs", "Jobs that workers did", &self.worker_jobs),
            ("worker_jobs_redone", "Jobs done again after a worker", &self.worker_jobs_redone),
            ("worker_bad_answers", "Answers that failed the checks", &self.worker_bad_answers),
        ] {
            registry.register(name, help, counter.clone());
        }
        registry.register("gateways", "Gateways that are linked", self.gateways.clone());
        registry.register("refusals", "Requests and messages refused", self.refusals.clone());
        registry.register(
            "commit_seconds",
            "Time for a change to a game to be stored",
            self.commit_seconds.0.clone(),
        );
        encode(&registry)
    }

    /// Like [`Metrics::render`], with only what a gateway counts.
    pub fn render_sockets(&self, gauges: Gauges) -> String {
        encode(&self.of_sockets(gauges))
    }

    fn of_sockets(&self, gauges: Gauges) -> Registry {
        let mut registry = Registry::with_prefix("catchme");
        for (name, help, counter) in [
            ("messages_sent", "Messages written to sockets or gateways", &self.messages_sent),
            ("sockets_dropped", "Sockets closed for falling behind", &self.sockets_dropped),
            ("link_breaks", "Breaks between a gateway and the core", &self.link_breaks),
        ] {
            registry.register(name, help, counter.clone());
        }
        for &(name, help, value) in gauges {
            registry.register(name, help, ConstGauge::new(value as i64));
        }
        let stalled = self.sockets_stalled.clone();
        registry.register("sockets_stalled", "Sockets that have stopped reading", stalled);
        registry
    }
}

fn encode(registry: &Registry) -> String {
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, registry).expect("writing to a string");
    text
}
