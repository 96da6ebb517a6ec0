//! The core's end: one task keeps the session with each gateway, and passes each socket's input on.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use tokio::sync::{Notify, mpsc};
use tokio::time::{Instant, timeout};

use super::session::{Break, Session};
use super::wire::{Batch, Handshake, Hello, Report, Request, Resumption, ToGateway};
use super::{rivals, wire};
use crate::base::config::Waits;
use crate::base::metrics::Metrics;
use crate::cluster::broker::{BEAT, Broker, Version, beats};
use crate::delivery::{Delivery, Hub, Link, Number, Parcel, Remote};
use crate::features::matches::Matches;

/// A gateway's sockets count as gone once its link has been broken for this many timeouts.
const TIMEOUTS_TO_EXPIRY: u32 = 2;

/// What a gateway passes on for one socket. It ends when the socket has gone.
pub type Inputs = mpsc::UnboundedReceiver<Box<Input>>;

pub enum Input {
    Open(Handshake),
    Resume {
        resumption: Resumption,
        session: u64,
    },
    /// With the time at which it reached the gateway, and whether that was too long ago.
    Request {
        request: Request,
        arrived: Instant,
        is_late: bool,
    },
}

pub struct Links<Serve> {
    /// Differs each time a core starts.
    pub id: String,
    pub broker: Broker,
    pub hub: Arc<Hub>,
    pub matches: Arc<Matches>,
    pub metrics: Arc<Metrics>,
    pub waits: Waits,
    pub timeout: Duration,
    /// Starts the task of a socket that is new to this core.
    pub serve: Serve,
}

/// A gateway that has been heard from.
struct Peer {
    link: Arc<Link>,
    session: Session,
    broken_at: Option<Instant>,
    /// Each with the last session that named it. The gateway bounds what waits in each queue.
    sockets: HashMap<Number, (u64, mpsc::UnboundedSender<Box<Input>>)>,
}

impl<Serve: Fn(Remote, Inputs) + Sync> Links<Serve> {
    /// Runs until `stop`, and then tells each gateway to wait for the next core. It ends early, with a
    /// sentence, if the site has an earlier core.
    pub async fn run(self, stop: impl Future<Output = ()>) -> Result<(), String> {
        let (broker, waiting, mut stop) = (&self.broker, Arc::<Notify>::default(), pin!(stop));
        tokio::select! {
            () = &mut stop => return Ok(()),
            turn = rivals::await_turn(broker, self.timeout) => turn?,
        }
        let mut batches = broker.subscribe(&wire::core(&self.id)).await;
        let mut hellos = broker.subscribe(wire::ANY_CORE).await;
        let mut place = Box::pin(rivals::hold_place(broker, &self.id));
        broker.send(broker.subject(wire::ALL_GATEWAYS), &()).await;
        let (mut peers, mut beats) = (HashMap::new(), beats());
        let ended = loop {
            let mut is_beat = false;
            tokio::select! {
                () = &mut stop => break Ok(()),
                rival = &mut place => break Err(rival),
                Some(message) = batches.next() => self.take_batch(&mut peers, &message.payload).await,
                Some(message) = hellos.next() => self.greet(&mut peers, &message.payload, &waiting).await,
                _ = beats.tick() => {
                    is_beat = true;
                    self.check(&mut peers).await;
                }
                () = waiting.notified() => {}
            }
            for (name, peer) in &mut peers {
                self.flush(name, peer, is_beat).await;
            }
        };
        for (name, peer) in &mut peers {
            self.flush(name, peer, false).await;
            self.end_session(name, peer, Break::Ended).await;
        }
        drop((hellos, place));
        let _ = timeout(BEAT, broker.client.flush()).await;
        ended
    }

    async fn greet(&self, peers: &mut HashMap<String, Peer>, json: &[u8], waiting: &Arc<Notify>) {
        let Ok(Hello { version, gateway, session, sent_us }) = serde_json::from_slice(json) else {
            return tracing::warn!("a gateway's greeting cannot be read");
        };
        if let Err(sentence) = version.check("gateway", &Version::own()) {
            tracing::warn!("{sentence}");
            return self.send(&gateway, &ToGateway::Incompatible(Version::own())).await;
        }
        let begin = || Session::new(session, sent_us, Instant::now());
        let peer = match peers.get_mut(&gateway) {
            // A repeat, or one that comes late.
            Some(peer) if session <= peer.session.id => return,
            Some(peer) => {
                self.sever(&gateway, peer, Break::Ended);
                (peer.session, peer.broken_at) = (begin(), None);
                peer
            }
            None => peers.entry(gateway.clone()).or_insert(Peer {
                link: Arc::new(Link::new(waiting.clone())),
                session: begin(),
                broken_at: None,
                sockets: HashMap::new(),
            }),
        };
        tracing::info!(gateway, "linked to a gateway");
        self.metrics.gateways.inc();
        let [timeout_ms, ping_ms, slow_client_ms] =
            [self.timeout, self.waits.ping, self.waits.slow_client].map(|it| it.as_millis() as u64);
        peer.link.confirm(peer.session.confirmed);
        peer.link.mend(session, Delivery::Welcome { timeout_ms, ping_ms, slow_client_ms });
    }

    async fn take_batch(&self, peers: &mut HashMap<String, Peer>, json: &[u8]) {
        // Its gateway's next batch will show the gap.
        let Ok(Batch { gateway, stamp, reports }) = serde_json::from_slice(json) else {
            return tracing::warn!("a gateway's batch cannot be read");
        };
        let is_current = |it: &&mut Peer| it.broken_at.is_none() && it.session.id == stamp.session;
        let Some(peer) = peers.get_mut(&gateway).filter(is_current) else { return };
        match peer.session.accept(stamp, self.timeout, Instant::now()) {
            Ok(sent) => {
                reports.into_iter().for_each(|report| self.take_report(peer, report, sent));
                peer.link.confirm(peer.session.confirmed);
            }
            Err(cause) => self.end_session(&gateway, peer, cause).await,
        }
    }

    fn take_report(&self, peer: &mut Peer, report: Report, sent: Instant) {
        let session = peer.session.id;
        let (number, input) = match report {
            Report::Open(number, handshake) => (number, Input::Open(handshake)),
            Report::Resume(number, resumption) => (number, Input::Resume { resumption, session }),
            Report::Request(number, request) => {
                let waited = Duration::from_micros(request.waited_us);
                let arrived = sent.checked_sub(waited).unwrap_or(sent);
                let is_late = sent.elapsed() + waited > self.timeout;
                let input = Box::new(Input::Request { request, arrived, is_late });
                return drop(peer.sockets.get(&number).map(|(_, inputs)| inputs.send(input)));
            }
            Report::AllResumed => return peer.sockets.retain(|_, (named, _)| *named == session),
            Report::Closed(number) => return drop(peer.sockets.remove(&number)),
        };
        let known = peer.sockets.remove(&number).filter(|(_, inputs)| !inputs.is_closed());
        let inputs = known.map(|(_, inputs)| inputs).unwrap_or_else(|| {
            let (sender, inputs) = mpsc::unbounded_channel();
            (self.serve)(Remote::new(peer.link.clone(), number), inputs);
            sender
        });
        // If the task has ended just now, it is about to have the socket closed.
        let _ = inputs.send(Box::new(input));
        peer.sockets.insert(number, (session, inputs));
    }

    /// Ends the sessions that have fallen silent, and forgets the gateways that have stayed away.
    async fn check(&self, peers: &mut HashMap<String, Peer>) {
        let now = Instant::now();
        for (name, peer) in peers.iter_mut() {
            match &mut peer.broken_at {
                None if peer.session.is_overdue(self.timeout, now) => {
                    self.end_session(name, peer, Break::Late).await;
                }
                // Without the broker no gateway can be heard, so its silence says nothing.
                Some(broken_at) if !self.broker.is_connected() => *broken_at = now,
                _ => {}
            }
        }
        let expiry = self.timeout * TIMEOUTS_TO_EXPIRY;
        let has_expired = |peer: &Peer| peer.broken_at.is_some_and(|at| now - at > expiry);
        for (gateway, peer) in peers.extract_if(|_, peer| has_expired(peer)) {
            tracing::warn!(gateway, sockets = peer.sockets.len(), "a gateway has gone");
        }
    }

    async fn flush(&self, gateway: &str, peer: &mut Peer, is_beat: bool) {
        let mut parcels = self.hub.parcels(&peer.link);
        if parcels.is_empty() && is_beat && peer.broken_at.is_none() {
            parcels.push(Parcel::default());
        }
        for parcel in parcels {
            self.metrics.messages_sent.inc_by(parcel.frames.len() as u64);
            let stamp = peer.session.stamp(Instant::now());
            self.send(gateway, &ToGateway::Batch { core: self.id.clone(), stamp, parcel }).await;
        }
    }

    async fn end_session(&self, gateway: &str, peer: &mut Peer, cause: Break) {
        self.sever(gateway, peer, cause);
        self.send(gateway, &ToGateway::Ended { core: self.id.clone(), session: peer.session.id })
            .await;
    }

    fn sever(&self, gateway: &str, peer: &mut Peer, cause: Break) {
        if peer.broken_at.is_none() {
            tracing::info!(gateway, ?cause, "the link to a gateway has broken");
            peer.broken_at = Some(Instant::now());
            self.metrics.gateways.dec();
            self.metrics.link_breaks.inc();
            self.matches.recheck(self.hub.cut_off(&peer.link));
        }
    }

    async fn send(&self, gateway: &str, message: &ToGateway) {
        self.broker.send(self.broker.subject(&wire::gateway(gateway)), message).await;
    }
}
