//! Prometheus metrics.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::app::App;

pub struct Metrics {
    pub moves: Counter,
    pub games_started: Counter,
    pub games_ended: Counter,
    pub match_panics: Counter,
    pub sockets_dropped: Counter,
    pub commit_seconds: Histogram,
    refusals: Family<[(&'static str, String); 1], Counter>,
}

impl Default for Metrics {
    fn default() -> Self {
        Metrics {
            moves: Counter::default(),
            games_started: Counter::default(),
            games_ended: Counter::default(),
            match_panics: Counter::default(),
            sockets_dropped: Counter::default(),
            commit_seconds: Histogram::new(exponential_buckets(0.0005, 2.0, 13)),
            refusals: Family::default(),
        }
    }
}

impl Metrics {
    pub fn refused(&self, code: &str) {
        self.refusals.get_or_create(&[("code", code.to_owned())]).inc();
    }
}

/// Everything in the OpenMetrics text format.
pub fn render(app: &App) -> String {
    let metrics = &app.metrics;
    let mut registry = Registry::with_prefix("catchme");
    for (name, help, counter) in [
        ("moves", "Moves stored", &metrics.moves),
        ("games_started", "Games started", &metrics.games_started),
        ("games_ended", "Games ended", &metrics.games_ended),
        ("match_panics", "Panics that a match recovered from", &metrics.match_panics),
        ("sockets_dropped", "Sockets closed for falling behind", &metrics.sockets_dropped),
    ] {
        registry.register(name, help, counter.clone());
    }
    for (name, help, value) in [
        ("sockets", "Open WebSockets", app.hub.len()),
        ("matches", "Matches in memory", app.matches.len()),
        ("lobbies", "Open lobbies", app.lobbies.len()),
        ("computer_replies", "Computer moves waiting or being searched", app.crews.replies.jobs()),
        ("storage_failing", "1 while games cannot be stored", usize::from(app.store.is_failing())),
    ] {
        registry.register(name, help, ConstGauge::new(value as i64));
    }
    registry.register("refusals", "Requests and messages refused", metrics.refusals.clone());
    registry.register(
        "commit_seconds",
        "Time for a change to a game to be stored",
        metrics.commit_seconds.clone(),
    );
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &registry).expect("writing to a string");
    text
}
