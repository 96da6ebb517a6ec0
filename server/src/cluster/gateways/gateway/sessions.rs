//! The task that keeps a gateway in session with a core, and begins another whenever one ends.

use std::time::Duration;

use async_nats::{Subject, Subscriber};
use futures_util::StreamExt;
use tokio::time::Instant;

use super::{Gateway, Settings};
use crate::base::config::Waits;
use crate::base::ids;
use crate::cluster::broker::{Broker, Version, beats};
use crate::cluster::gateways::session::{Break, Session};
use crate::cluster::gateways::wire;
use crate::cluster::gateways::wire::{Batch, Hello, ToGateway};
use crate::delivery::{Delivery, PARCEL_BYTES, Parcel};

/// Clients are not told of a pause that is shorter than this.
const NOTICEABLE: Duration = Duration::from_millis(600);

struct Keeper<'a> {
    gateway: &'a Gateway,
    broker: Broker,
    id: String,
    messages: Subscriber,
    new_cores: Subscriber,
}

enum End {
    Broken(Break),
    Incompatible(String),
}

impl Gateway {
    /// Returns only if the core's version is one that it cannot work with, and says so in a sentence.
    pub async fn keep_linked(&self, broker: Broker) -> String {
        let id = ids::secret();
        let messages = broker.subscribe(&wire::gateway(&id)).await;
        let new_cores = broker.subscribe(wire::ALL_GATEWAYS).await;
        let mut keeper = Keeper { gateway: self, broker, id, messages, new_cores };
        let mut number = 0;
        loop {
            number += 1;
            let mut session = Session::new(number, 0, Instant::now());
            let Err(end) = keeper.keep(&mut session).await;
            let was_linked = self.has_core();
            self.sockets.lock().unlink(session.confirmed);
            match end {
                End::Incompatible(sentence) => return sentence,
                End::Broken(cause) if was_linked => {
                    tracing::warn!(?cause, "the link to the core has broken");
                    self.metrics.link_breaks.inc();
                }
                End::Broken(_) => {}
            }
        }
    }
}

impl Keeper<'_> {
    async fn keep(&mut self, session: &mut Session) -> Result<std::convert::Infallible, End> {
        // Where batches go, once a core has answered.
        let mut core: Option<(String, Subject)> = None;
        let mut beats = beats();
        loop {
            let timeout = self.gateway.settings.lock().timeout;
            let is_due = tokio::select! {
                Some(message) = self.messages.next() => self.take(&message.payload, session, &mut core)?,
                Some(_) = self.new_cores.next() => return Err(End::Broken(Break::Ended)),
                _ = beats.tick() => {
                    if session.is_overdue(timeout, Instant::now()) {
                        return Err(End::Broken(Break::Late));
                    } else if core.is_none() {
                        self.greet(session).await;
                        self.gateway.sockets.lock().wait_for_core(timeout, NOTICEABLE);
                    }
                    true
                }
                () = self.gateway.reporting.notified() => false,
            };
            if let Some((_, subject)) = &core {
                self.flush(session, subject, is_due).await;
            }
        }
    }

    async fn greet(&self, session: &Session) {
        let (gateway, sent_us) = (self.id.clone(), session.clock_us(Instant::now()));
        let hello = Hello { version: Version::own(), gateway, session: session.id, sent_us };
        self.broker.send(self.broker.subject(wire::ANY_CORE), &hello).await;
    }

    /// Returns whether it was a beat. That is answered at once, so the core's doubts are short.
    fn take(
        &self,
        json: &[u8],
        session: &mut Session,
        core: &mut Option<(String, Subject)>,
    ) -> Result<bool, End> {
        let is_ours = |from: &str| core.as_ref().is_none_or(|(id, _)| id == from);
        match serde_json::from_slice(json).map_err(|_| End::Broken(Break::Unreadable))? {
            ToGateway::Batch { core: from, stamp, parcel }
                if stamp.session == session.id && is_ours(&from) =>
            {
                let timeout = self.gateway.settings.lock().timeout;
                session.accept(stamp, timeout, Instant::now()).map_err(End::Broken)?;
                core.get_or_insert_with(|| (from.clone(), self.broker.subject(&wire::core(&from))));
                let is_beat = parcel.deliveries.is_empty();
                self.deliver(parcel);
                Ok(is_beat)
            }
            ToGateway::Ended { core: from, session: id } if id == session.id && is_ours(&from) => {
                Err(End::Broken(Break::Ended))
            }
            ToGateway::Incompatible(version) => {
                Version::own().check("gateway", &version).map(|()| false).map_err(End::Incompatible)
            }
            _ => Ok(false),
        }
    }

    fn deliver(&self, Parcel { frames, deliveries, .. }: Parcel) {
        let mut sockets = self.gateway.sockets.lock();
        for delivery in deliveries {
            if let Delivery::Welcome { timeout_ms, ping_ms, slow_client_ms } = delivery {
                let [timeout, ping, slow_client] =
                    [timeout_ms, ping_ms, slow_client_ms].map(Duration::from_millis);
                let waits = Waits { ping, slow_client, ..Waits::default() };
                *self.gateway.settings.lock() = Settings { timeout, waits };
                tracing::info!(sockets = sockets.len(), "linked to the core");
                sockets.link();
            }
            sockets.deliver(delivery, &frames);
        }
    }

    async fn flush(&self, session: &mut Session, core: &Subject, mut is_due: bool) {
        let mut waiting = self.gateway.sockets.lock().take_reports().into_iter().peekable();
        while std::mem::take(&mut is_due) || waiting.peek().is_some() {
            let (mut reports, mut bytes) = (Vec::new(), 0);
            while let Some(report) = waiting.next_if(|_| bytes < PARCEL_BYTES) {
                bytes += report.bytes();
                reports.push(report);
            }
            let batch =
                Batch { gateway: self.id.clone(), stamp: session.stamp(Instant::now()), reports };
            self.broker.send(core.clone(), &batch).await;
        }
    }
}
