//! The core's end: one task keeps the sessions with all gateways, and passes each socket's input
//! on.

mod single_core;
mod sockets;

use std::collections::HashMap;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use tokio::sync::Notify;
use tokio::time::{Instant, timeout};

pub use self::single_core::check_no_other_core;
use self::sockets::SocketTasks;
pub use self::sockets::{SocketInput, SocketInputs};
use super::session::{BreakCause, LinkSession};
use super::wire;
use super::wire::{Hello, SocketEvent, ToCore, ToGateway};
use crate::base::config::Waits;
use crate::base::metrics::Metrics;
use crate::cluster::broker::{BEAT, Broker, Version, beats};
use crate::delivery::{Delivery, DeliveryBatch, GatewayLink, Hub, Remote};
use crate::features::matches::Matches;

/// A gateway's sockets count as gone once its link has been broken for this many timeouts.
const TIMEOUTS_TO_EXPIRY: u32 = 2;

/// What the core needs in order to serve gateways. Fill it in, and [run](GatewayLinks::run) it.
pub struct GatewayLinks<StartTask> {
    /// Differs each time that a core starts.
    pub core_id: String,
    pub broker: Broker,
    pub hub: Arc<Hub>,
    pub matches: Arc<Matches>,
    pub metrics: Arc<Metrics>,
    pub waits: Waits,
    /// For how long a gateway may be silent.
    pub timeout: Duration,
    /// Starts the task of a socket that is new to this core.
    pub start_socket_task: StartTask,
}

/// A gateway that has been heard from.
struct KnownGateway {
    id: String,
    link: Arc<GatewayLink>,
    session: LinkSession,
    /// `None` while the session lasts.
    broken_at: Option<Instant>,
    sockets: SocketTasks,
}

/// By their ids.
type KnownGateways = HashMap<String, KnownGateway>;

impl<StartTask: Fn(Remote, SocketInputs) + Sync> GatewayLinks<StartTask> {
    /// Runs until `stop`, and then tells each gateway to wait for the next core. It ends early,
    /// with a sentence, if the site has an earlier core.
    pub async fn run(self, stop: impl Future<Output = ()>) -> Result<(), String> {
        let broker = &self.broker;
        let mut stop = pin!(stop);
        tokio::select! {
            () = &mut stop => return Ok(()),
            checked = single_core::check_once_connected(broker, self.timeout) => checked?,
        }
        let mut batches = broker.subscribe(&wire::core_subject(&self.core_id)).await;
        let mut hellos = broker.subscribe(wire::HELLO_SUBJECT).await;
        let mut claim = Box::pin(single_core::claim_site(broker, &self.core_id));
        broker.send(broker.subject(wire::NEW_CORE_SUBJECT), &()).await;

        // Each link rings this when something begins to wait for its gateway.
        let has_deliveries = Arc::new(Notify::new());
        let mut gateways = KnownGateways::new();
        let mut beats = beats();
        let outcome = loop {
            let mut is_beat = false;
            tokio::select! {
                () = &mut stop => break Ok(()),
                refusal = &mut claim => break Err(refusal),
                Some(batch) = batches.next() => self.take_batch(&mut gateways, &batch.payload).await,
                Some(hello) = hellos.next() => {
                    self.take_hello(&mut gateways, &hello.payload, &has_deliveries).await;
                }
                _ = beats.tick() => {
                    is_beat = true;
                    self.check_for_silence(&mut gateways).await;
                }
                () = has_deliveries.notified() => {}
            }
            for gateway in gateways.values_mut() {
                self.send_deliveries(gateway, is_beat).await;
            }
        };
        for gateway in gateways.values_mut() {
            self.send_deliveries(gateway, false).await;
            self.end_session(gateway, BreakCause::Ended).await;
        }
        // The next core may start at once, and must not find this one still answering.
        drop(hellos);
        drop(claim);
        let _ = timeout(BEAT, broker.client.flush()).await;
        outcome
    }

    /// Begins the session that a gateway asks for, in place of any earlier one.
    async fn take_hello(
        &self,
        gateways: &mut KnownGateways,
        json: &[u8],
        has_deliveries: &Arc<Notify>,
    ) {
        let Ok(hello) = serde_json::from_slice::<Hello>(json) else {
            tracing::warn!("a gateway's greeting cannot be read");
            return;
        };
        if let Err(sentence) = hello.version.check("gateway", &Version::own()) {
            tracing::warn!("{sentence}");
            self.send(&hello.gateway, &ToGateway::Incompatible(Version::own())).await;
            return;
        }
        let session = LinkSession::new(hello.session, hello.sent_us, Instant::now());
        let gateway = match gateways.get_mut(&hello.gateway) {
            // The hello is a repeat, or has come late.
            Some(gateway) if session.id <= gateway.session.id => return,
            Some(gateway) => {
                self.break_link(gateway, BreakCause::Ended);
                gateway.session = session;
                gateway.broken_at = None;
                gateway
            }
            None => {
                let id = hello.gateway;
                let link = Arc::new(GatewayLink::new(has_deliveries.clone()));
                let sockets = SocketTasks::new(link.clone());
                let gateway =
                    KnownGateway { id: id.clone(), link, session, broken_at: None, sockets };
                gateways.entry(id).or_insert(gateway)
            }
        };
        tracing::info!(gateway = gateway.id, "linked to a gateway");
        self.metrics.gateways.inc();
        let welcome = Delivery::Welcome {
            timeout_ms: self.timeout.as_millis() as u64,
            ping_ms: self.waits.ping.as_millis() as u64,
            slow_client_ms: self.waits.slow_client.as_millis() as u64,
        };
        gateway.link.confirm(gateway.session.confirmed);
        gateway.link.mend(gateway.session.id, welcome);
    }

    async fn take_batch(&self, gateways: &mut KnownGateways, json: &[u8]) {
        let Ok(batch) = serde_json::from_slice::<ToCore>(json) else {
            // Its gateway's next batch will show the gap.
            tracing::warn!("a gateway's batch cannot be read");
            return;
        };
        let Some(gateway) = gateways.get_mut(&batch.gateway) else { return };
        if gateway.broken_at.is_some() || gateway.session.id != batch.stamp.session {
            return;
        }
        match gateway.session.accept(batch.stamp, self.timeout, Instant::now()) {
            Ok(sent_at) => {
                for event in batch.events {
                    self.take_event(gateway, event, sent_at);
                }
                gateway.link.confirm(gateway.session.confirmed);
            }
            Err(cause) => self.end_session(gateway, cause).await,
        }
    }

    /// `sent_at` is when the gateway sent the event's batch.
    fn take_event(&self, gateway: &mut KnownGateway, event: SocketEvent, sent_at: Instant) {
        let session = gateway.session.id;
        let sockets = &mut gateway.sockets;
        match event {
            SocketEvent::Open(number, handshake) => {
                let input = SocketInput::Open(handshake);
                sockets.introduce(number, session, input, &self.start_socket_task);
            }
            SocketEvent::Resume(number, resumption) => {
                let input = SocketInput::Resume { resumption, session };
                sockets.introduce(number, session, input, &self.start_socket_task);
            }
            SocketEvent::AllResumed => sockets.close_all_from_before(session),
            SocketEvent::Message(number, message) => {
                let waited = Duration::from_micros(message.waited_us);
                let arrived = sent_at.checked_sub(waited).unwrap_or(sent_at);
                let is_late = sent_at.elapsed() + waited > self.timeout;
                sockets.pass_on(number, SocketInput::Message { message, arrived, is_late });
            }
            SocketEvent::Closed(number) => sockets.close(number),
        }
    }

    /// Ends the sessions that have fallen silent, and forgets the gateways that have stayed away.
    async fn check_for_silence(&self, gateways: &mut KnownGateways) {
        let now = Instant::now();
        for gateway in gateways.values_mut() {
            match &mut gateway.broken_at {
                None if gateway.session.is_overdue(self.timeout, now) => {
                    self.end_session(gateway, BreakCause::Late).await;
                }
                // Without the broker no gateway can be heard, so a gateway's silence says nothing.
                Some(broken_at) if !self.broker.is_connected() => *broken_at = now,
                _ => {}
            }
        }
        let expiry = self.timeout * TIMEOUTS_TO_EXPIRY;
        let has_expired =
            |gateway: &KnownGateway| gateway.broken_at.is_some_and(|at| now - at > expiry);
        for (id, gateway) in gateways.extract_if(|_, gateway| has_expired(gateway)) {
            tracing::warn!(gateway = id, sockets = gateway.sockets.len(), "a gateway has gone");
        }
    }

    /// Sends what waits for the gateway. At a beat, a batch goes even if it is empty.
    async fn send_deliveries(&self, gateway: &mut KnownGateway, is_beat: bool) {
        let mut batches = self.hub.take_batches(&gateway.link);
        if batches.is_empty() && is_beat && gateway.broken_at.is_none() {
            batches.push(DeliveryBatch::default());
        }
        for batch in batches {
            self.metrics.messages_sent.inc_by(batch.frames.len() as u64);
            let stamp = gateway.session.stamp(Instant::now());
            let message = ToGateway::Batch { core: self.core_id.clone(), stamp, batch };
            self.send(&gateway.id, &message).await;
        }
    }

    /// Breaks the link, and tells the gateway so.
    async fn end_session(&self, gateway: &mut KnownGateway, cause: BreakCause) {
        self.break_link(gateway, cause);
        let ended = ToGateway::Ended { core: self.core_id.clone(), session: gateway.session.id };
        self.send(&gateway.id, &ended).await;
    }

    /// Marks the gateway's sockets as cut off, and has their players' matches take note.
    fn break_link(&self, gateway: &mut KnownGateway, cause: BreakCause) {
        if gateway.broken_at.is_some() {
            return;
        }
        tracing::info!(gateway = gateway.id, ?cause, "the link to a gateway has broken");
        gateway.broken_at = Some(Instant::now());
        self.metrics.gateways.dec();
        self.metrics.link_breaks.inc();
        self.matches.recheck(self.hub.cut_off(&gateway.link));
    }

    async fn send(&self, gateway_id: &str, message: &ToGateway) {
        self.broker.send(self.broker.subject(&wire::gateway_subject(gateway_id)), message).await;
    }
}
