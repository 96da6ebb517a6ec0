//! Sockets that a gateway holds. The hub knows each of them as it knows its own, and so presence,
//! limits and sign-outs need nothing new. Only their frames go another way.

use std::collections::BTreeMap;
use std::sync::Arc;

use tokio::time::Instant;

use super::hub::Socket;
use super::link::{Delivery, DeliveryBatch, GatewayLink, Readers, SocketNumber};
use super::{Frame, Hub};
use crate::base::ids::{SocketId, Topic};
use crate::base::lock::Lock;

/// Where a socket is, if it is not in this process.
pub struct Remote {
    pub link: Arc<GatewayLink>,
    pub number: SocketNumber,
    /// Set from a break in the link until the socket has been resumed. It is the last moment at
    /// which nothing had been lost.
    cut_off: Lock<Option<Instant>>,
}

impl Remote {
    pub fn new(link: Arc<GatewayLink>, number: SocketNumber) -> Remote {
        Remote { link, number, cut_off: Lock::default() }
    }

    pub(super) fn send(&self, frame: &Frame, reference: Option<&str>) {
        let socket = self.number;
        let reference = reference.map(Box::from);
        self.link.push_with(frame, |frame| Delivery::Send { socket, frame, reference });
    }

    /// Notes that the socket has been brought up to date during `session`. If the link has broken
    /// again since, the socket stays cut off.
    pub fn restore(&self, session: u64) {
        let mut cut_off = self.cut_off.lock();
        if self.link.is_in(session) {
            *cut_off = None;
            self.link.push(Delivery::Resumed { socket: self.number });
        }
    }

    pub(super) fn is_cut_off(&self) -> bool {
        self.cut_off.lock().is_some()
    }

    pub fn receipt(&self, request: u64) -> Arc<Receipt> {
        Arc::new(Receipt { link: self.link.clone(), socket: self.number, request })
    }
}

/// Goes with a request's [`Caller`](super::Caller). When the last copy is dropped nobody can answer
/// any more, and the gateway is told to forget the request.
pub struct Receipt {
    link: Arc<GatewayLink>,
    socket: SocketNumber,
    request: u64,
}

impl Drop for Receipt {
    fn drop(&mut self) {
        self.link.push(Delivery::Done { socket: self.socket, request: self.request });
    }
}

/// The part of a topic's audience that gateways hold, by gateway.
#[derive(Default)]
pub(super) struct RemoteAudience(ByGateway<BTreeMap<SocketNumber, Arc<Socket>>>);

impl RemoteAudience {
    pub fn add(&mut self, remote: &Remote, socket: Arc<Socket>) {
        entry(&mut self.0, &remote.link).insert(remote.number, socket);
    }

    pub fn remove(&mut self, remote: &Remote) {
        entry(&mut self.0, &remote.link).remove(&remote.number);
        self.0.retain(|(_, sockets)| !sockets.is_empty());
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|(_, sockets)| sockets.len()).sum()
    }

    pub fn sockets(&self) -> impl Iterator<Item = &Arc<Socket>> {
        self.0.iter().flat_map(|(_, sockets)| sockets.values())
    }
}

/// One event's readers at each gateway.
#[derive(Default)]
pub(super) struct Mailing(ByGateway<Readers>);

impl Mailing {
    pub fn add_member(&mut self, remote: &Remote) {
        entry(&mut self.0, &remote.link).members.push(remote.number);
    }

    /// Addresses the event to the audience. If `is_left_out` is `None`, no socket is looked at, so
    /// the cost does not grow with the audience.
    pub fn add_audience(
        &mut self,
        audience: &RemoteAudience,
        is_left_out: Option<impl Fn(&Socket) -> bool>,
    ) {
        for (link, sockets) in &audience.0 {
            let left_out = is_left_out.iter().flat_map(|is_left_out| {
                sockets
                    .iter()
                    .filter(move |(_, socket)| is_left_out(socket))
                    .map(|(&number, _)| number)
            });
            entry(&mut self.0, link).audience_except = Some(left_out.collect());
        }
    }

    pub fn send(self, topic: &Topic, frame: &Frame) {
        for (link, readers) in self.0 {
            link.push_with(frame, |frame| Delivery::Event { topic: topic.clone(), frame, readers });
        }
    }
}

/// A site has few gateways, so a list is as quick as a map.
type ByGateway<T> = Vec<(Arc<GatewayLink>, T)>;

fn entry<'a, T: Default>(all: &'a mut ByGateway<T>, link: &Arc<GatewayLink>) -> &'a mut T {
    let index = all.iter().position(|(known, _)| Arc::ptr_eq(known, link)).unwrap_or_else(|| {
        all.push((link.clone(), T::default()));
        all.len() - 1
    });
    &mut all[index].1
}

/// How well a member of a topic can be reached, through all their sockets that follow it.
#[derive(Default)]
pub struct Reachability {
    /// If one of the sockets is cut off: the last moment at which nothing had been lost.
    pub lost: Option<Instant>,
    /// Whether at least one of the sockets is not cut off.
    pub holds: bool,
    /// If a working socket is at a gateway: every message that reached the gateway before this
    /// moment has reached the core too.
    pub confirmed: Option<Instant>,
}

impl Hub {
    pub fn contact(&self, topic: &Topic, member: &str) -> Reachability {
        let index = self.index.lock();
        let mut contact = Reachability::default();
        let follows = |socket: &&Arc<Socket>| index.following(socket.id).contains(topic);
        for remote in index.of(member).iter().filter(follows).map(|socket| socket.remote.as_ref()) {
            let lost = remote.and_then(|remote| *remote.cut_off.lock());
            contact.lost = contact.lost.max(lost);
            if lost.is_none() {
                contact.holds = true;
                let confirmed = remote.map(|remote| remote.link.confirmed());
                contact.confirmed = contact.confirmed.into_iter().chain(confirmed).min();
            }
        }
        contact
    }

    /// Breaks a link, and marks its sockets as cut off. Returns the topics that their players follow.
    pub fn cut_off(&self, link: &Arc<GatewayLink>) -> Vec<Topic> {
        link.sever();
        let index = self.index.lock();
        let since = link.confirmed();
        let mut topics = Vec::new();
        for entry in index.sockets.values() {
            let remote =
                entry.socket.remote.as_ref().filter(|remote| Arc::ptr_eq(&remote.link, link));
            remote.iter().for_each(|remote| *remote.cut_off.lock() = Some(since));
            if remote.is_some() && entry.socket.client.player.is_some() {
                topics.extend_from_slice(&entry.following);
            }
        }
        topics.sort_unstable_by(|one, other| str::cmp(one, other));
        topics.dedup();
        topics
    }

    /// Takes all that waits for a gateway. The hub's lock is held meanwhile, so that an event that
    /// is being published is taken whole or not at all.
    pub fn take_batches(&self, link: &GatewayLink) -> Vec<DeliveryBatch> {
        let _index = self.index.lock();
        link.take()
    }

    pub fn following(&self, socket: SocketId) -> Vec<Topic> {
        self.index.lock().following(socket).to_vec()
    }
}
