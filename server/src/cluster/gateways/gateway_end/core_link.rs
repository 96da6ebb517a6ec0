//! The task that keeps a gateway in session with a core, and begins another session whenever one
//! ends.

use std::convert::Infallible;
use std::time::Duration;

use async_nats::{Subject, Subscriber};
use futures_util::StreamExt;
use tokio::time::Instant;

use super::{Gateway, Settings};
use crate::base::config::Waits;
use crate::base::ids;
use crate::cluster::broker::{Broker, Version, beats};
use crate::cluster::gateways::session::{BreakCause, LinkSession};
use crate::cluster::gateways::wire;
use crate::cluster::gateways::wire::{Hello, SocketEvent, ToCore, ToGateway};
use crate::delivery::{BATCH_BYTES, Delivery, DeliveryBatch};

struct CoreLink<'a> {
    gateway: &'a Gateway,
    broker: Broker,
    /// Differs each time that a gateway starts.
    gateway_id: String,
    messages: Subscriber,
    new_cores: Subscriber,
    session: LinkSession,
    /// `None` until a core has answered this session's hello.
    core: Option<Core>,
}

struct Core {
    id: String,
    /// Where its batches go.
    subject: Subject,
}

/// Why a session has ended.
enum SessionEnd {
    Broken(BreakCause),
    /// The core has a version that this gateway cannot work with, as the sentence says.
    Incompatible(String),
}

/// See [`Gateway::keep_linked`].
pub async fn keep_linked(gateway: &Gateway, broker: Broker) -> String {
    let gateway_id = ids::secret();
    let mut link = CoreLink {
        gateway,
        messages: broker.subscribe(&wire::gateway_subject(&gateway_id)).await,
        new_cores: broker.subscribe(wire::NEW_CORE_SUBJECT).await,
        broker,
        gateway_id,
        session: LinkSession::new(1, 0, Instant::now()),
        core: None,
    };
    loop {
        let Err(end) = link.run_session().await;
        let was_linked = gateway.has_core();
        gateway.sockets.lock().unlink(link.session.confirmed);
        match end {
            SessionEnd::Incompatible(sentence) => return sentence,
            SessionEnd::Broken(cause) if was_linked => {
                tracing::warn!(?cause, "the link to the core has broken");
                gateway.metrics.link_breaks.inc();
            }
            SessionEnd::Broken(_) => {}
        }
        link.session = LinkSession::new(link.session.id + 1, 0, Instant::now());
        link.core = None;
    }
}

impl CoreLink<'_> {
    async fn run_session(&mut self) -> Result<Infallible, SessionEnd> {
        let mut beats = beats();
        loop {
            let is_batch_due = tokio::select! {
                Some(message) = self.messages.next() => self.take_message(&message.payload)?,
                Some(_) = self.new_cores.next() => return Err(SessionEnd::Broken(BreakCause::Ended)),
                _ = beats.tick() => {
                    self.beat().await?;
                    true
                }
                () = self.gateway.has_events.notified() => false,
            };
            self.send_events(is_batch_due).await;
        }
    }

    /// Ends a session that has fallen silent. While no core has answered, says hello again.
    async fn beat(&mut self) -> Result<(), SessionEnd> {
        let timeout = self.gateway.settings().timeout;
        if self.session.is_overdue(timeout, Instant::now()) {
            return Err(SessionEnd::Broken(BreakCause::Late));
        }
        if self.core.is_none() {
            let hello = Hello {
                version: Version::own(),
                gateway: self.gateway_id.clone(),
                session: self.session.id,
                sent_us: self.session.clock_us(Instant::now()),
            };
            self.broker.send(self.broker.subject(wire::HELLO_SUBJECT), &hello).await;
            self.gateway.sockets.lock().tend_during_pause(timeout);
        }
        Ok(())
    }

    /// Returns whether the message was the core's beat: an empty batch. A beat is answered at once,
    /// so that the core soon knows that nothing was lost.
    fn take_message(&mut self, json: &[u8]) -> Result<bool, SessionEnd> {
        let message = serde_json::from_slice(json);
        match message.map_err(|_| SessionEnd::Broken(BreakCause::Unreadable))? {
            ToGateway::Batch { core, stamp, batch } if self.is_current(&core, stamp.session) => {
                let timeout = self.gateway.settings().timeout;
                self.session.accept(stamp, timeout, Instant::now()).map_err(SessionEnd::Broken)?;
                if self.core.is_none() {
                    let subject = self.broker.subject(&wire::core_subject(&core));
                    self.core = Some(Core { id: core, subject });
                }
                let is_beat = batch.deliveries.is_empty();
                self.deliver(batch);
                Ok(is_beat)
            }
            ToGateway::Ended { core, session } if self.is_current(&core, session) => {
                Err(SessionEnd::Broken(BreakCause::Ended))
            }
            ToGateway::Incompatible(version) => {
                Version::own().check("gateway", &version).map_err(SessionEnd::Incompatible)?;
                Ok(false)
            }
            // These are left over from an earlier session or core.
            ToGateway::Batch { .. } | ToGateway::Ended { .. } => Ok(false),
        }
    }

    /// Whether a message belongs to this session. The first core to answer is the session's core.
    fn is_current(&self, core_id: &str, session: u64) -> bool {
        session == self.session.id && self.core.as_ref().is_none_or(|core| core.id == core_id)
    }

    fn deliver(&self, DeliveryBatch { frames, deliveries, .. }: DeliveryBatch) {
        let mut sockets = self.gateway.sockets.lock();
        for delivery in deliveries {
            if let Delivery::Welcome { timeout_ms, ping_ms, slow_client_ms } = delivery {
                let waits = Waits {
                    ping: Duration::from_millis(ping_ms),
                    slow_client: Duration::from_millis(slow_client_ms),
                    ..Waits::default()
                };
                let timeout = Duration::from_millis(timeout_ms);
                *self.gateway.settings.lock() = Settings { timeout, waits };
                tracing::info!(sockets = self.gateway.open_sockets.len(), "linked to the core");
            }
            sockets.deliver(delivery, &frames);
        }
    }

    /// Sends the core all that waits for it. If a batch `is_due`, one goes even if it is empty.
    async fn send_events(&mut self, is_due: bool) {
        let Some(core) = &self.core else { return };
        let mut batches = into_batches(self.gateway.sockets.lock().take_events());
        if batches.is_empty() && is_due {
            batches.push(Vec::new());
        }
        for events in batches {
            let stamp = self.session.stamp(Instant::now());
            let batch = ToCore { gateway: self.gateway_id.clone(), stamp, events };
            self.broker.send(core.subject.clone(), &batch).await;
        }
    }
}

/// A batch that has reached [`BATCH_BYTES`] takes no more events.
fn into_batches(events: Vec<SocketEvent>) -> Vec<Vec<SocketEvent>> {
    let mut batches: Vec<Vec<SocketEvent>> = Vec::new();
    let mut bytes_in_last = 0;
    for event in events {
        match batches.last_mut() {
            Some(last) if bytes_in_last < BATCH_BYTES => {
                bytes_in_last += event.bytes();
                last.push(event);
            }
            _ => {
                bytes_in_last = event.bytes();
                batches.push(vec![event]);
            }
        }
    }
    batches
}
