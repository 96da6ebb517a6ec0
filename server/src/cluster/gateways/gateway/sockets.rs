//! All of a gateway's sockets: what the core has them sent, and what the core is to be told of them.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;

use tokio::sync::{Notify, oneshot};
use tokio::time::Instant;

use super::socket::{Socket, Standing, Unanswered};
use crate::base::error::Result;
use crate::base::ids::Topic;
use crate::cluster::gateways::wire::{Handshake, Report};
use crate::delivery::{CloseReason, Delivery, Frame, Number, Outbox, Readers};

pub struct Sockets {
    all: BTreeMap<Number, Socket>,
    /// Those that have not been released, which some that have departed have not either.
    seats: usize,
    last_number: Number,
    /// As far as the core has confirmed them in this session.
    audiences: HashMap<Topic, BTreeMap<Number, Arc<Outbox>>>,
    reports: Reports,
    /// The bytes of all requests that are unanswered.
    backlog: Arc<AtomicUsize>,
}

struct Reports {
    /// `None` while there is no session.
    waiting: Option<Vec<Report>>,
    sender: Arc<Notify>,
}

impl Reports {
    fn push(&mut self, report: impl FnOnce() -> Report) {
        if let Some(waiting) = &mut self.waiting {
            waiting.push(report());
            self.sender.notify_one();
        }
    }
}

impl Sockets {
    pub fn new(sender: Arc<Notify>) -> Sockets {
        let (all, seats, last_number, audiences, backlog) = Default::default();
        Sockets {
            all,
            seats,
            last_number,
            audiences,
            backlog,
            reports: Reports { waiting: None, sender },
        }
    }

    pub fn len(&self) -> usize {
        self.seats
    }

    pub fn is_linked(&self) -> bool {
        self.reports.waiting.is_some()
    }

    /// Takes a seat, which must be [released](Sockets::release).
    pub fn open(
        &mut self,
        handshake: Handshake,
    ) -> (Number, Arc<Outbox>, oneshot::Receiver<Result<()>>) {
        (self.seats, self.last_number) = (self.seats + 1, self.last_number + 1);
        let (number, outbox) = (self.last_number, Arc::<Outbox>::default());
        self.reports.push(|| Report::Open(number, handshake.clone()));
        let (reply, answer) = oneshot::channel();
        let standing = Standing::Opening(Box::new(handshake), reply);
        self.all.insert(number, Socket::new(outbox.clone(), standing, self.backlog.clone()));
        (number, outbox, answer)
    }

    pub fn receive(
        &mut self,
        number: Number,
        request: Unanswered,
    ) -> Option<oneshot::Receiver<()>> {
        let socket = self.all.get_mut(&number)?;
        let request = socket.keep(request);
        self.reports.push(|| Report::Request(number, request.send()));
        if self.reports.waiting.is_none() {
            socket.answer_alone(Duration::MAX);
        }
        socket.wait_for_room()
    }

    pub fn depart(&mut self, number: Number) {
        if let Some(socket) = self.all.remove(&number) {
            socket.games.iter().for_each(|(topic, _)| self.leave_audience(topic, number));
            self.reports.push(|| Report::Closed(number));
        }
    }

    pub fn release(&mut self, number: Number) {
        self.depart(number);
        self.seats -= 1;
    }

    pub fn close_all(&self, reason: &CloseReason) {
        self.all.values().for_each(|socket| socket.outbox.close(reason.clone()));
    }

    pub fn take_reports(&mut self) -> Vec<Report> {
        self.reports.waiting.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// A session has begun, and is told of every socket.
    pub fn link(&mut self) {
        let mut reports = Vec::new();
        for (&number, socket) in &mut self.all {
            match &socket.standing {
                Standing::Opening(it, _) => reports.push(Report::Open(number, *it.clone())),
                Standing::Admitted { ticket } => {
                    let (resumption, requests) = socket.resume(ticket.clone());
                    reports.push(Report::Resume(number, resumption));
                    reports.extend(requests.map(|request| Report::Request(number, request)));
                }
            }
        }
        reports.push(Report::AllResumed);
        self.reports.waiting = Some(reports);
    }

    /// The session has ended. All was last well at `confirmed`.
    pub fn unlink(&mut self, confirmed: Instant) {
        if self.reports.waiting.take().is_none() {
            return;
        }
        self.audiences.clear();
        // Whether the core has admitted these is unknown, so each begins again under a new number.
        self.all.retain(|_, socket| matches!(socket.standing, Standing::Admitted { .. }));
        for socket in self.all.values_mut() {
            socket.lost_at.get_or_insert(confirmed);
            socket.games.iter_mut().for_each(|(_, is_confirmed)| *is_confirmed = false);
        }
    }

    /// For each beat without a session.
    pub fn wait_for_core(&mut self, timeout: Duration, noticeable: Duration) {
        for socket in self.all.values_mut() {
            if socket.lost_at.is_some_and(|at| at.elapsed() > noticeable) {
                socket.tell_paused();
            }
            socket.answer_alone(timeout);
        }
    }

    /// `None` if it names a socket that has gone, or a frame that is not there.
    pub fn deliver(&mut self, delivery: Delivery, frames: &[Frame]) -> Option<()> {
        match delivery {
            Delivery::Welcome { .. } => {}
            Delivery::Admitted { socket, ticket } => {
                let standing = &mut self.all.get_mut(&socket)?.standing;
                if let Standing::Opening(_, reply) =
                    std::mem::replace(standing, Standing::Admitted { ticket })
                {
                    reply.send(Ok(())).ok()?;
                }
            }
            Delivery::Refused { socket, problem } => {
                self.reports.push(|| Report::Closed(socket));
                if let Standing::Opening(_, reply) = self.all.remove(&socket)?.standing {
                    reply.send(Err(problem.into())).ok()?;
                }
            }
            Delivery::Follow { socket: number, topic, in_audience } => {
                let socket = self.all.get_mut(&number)?;
                socket.games.retain(|(other, _)| *other != topic);
                socket.games.push((topic.clone(), true));
                socket.is_playing = !in_audience;
                if in_audience {
                    self.audiences.entry(topic).or_default().insert(number, socket.outbox.clone());
                }
            }
            Delivery::Unfollow { socket: number, topic, is_closed } => {
                self.leave_audience(&topic, number);
                let socket = self.all.get_mut(&number)?;
                socket.games.retain(|(other, _)| *other != topic);
                if is_closed {
                    socket.closed_game = Some(topic);
                }
            }
            Delivery::Send { socket, frame, reference } => {
                let frame = frames.get(frame)?.with_reference(reference.as_deref());
                self.all.get(&socket)?.outbox.push(frame);
            }
            Delivery::Event { topic, frame, readers } => {
                self.publish(topic, frames.get(frame)?, readers);
            }
            Delivery::Done { socket, request } => self.all.get_mut(&socket)?.forget(request),
            Delivery::Resumed { socket } => self.all.get_mut(&socket)?.tell_resumed(),
            Delivery::Close { socket, code, text } => {
                self.all.get(&socket)?.outbox.close(CloseReason { code, text: text.into() });
            }
        }
        Some(())
    }

    fn publish(&self, topic: Topic, frame: &Frame, Readers { members, audience_except }: Readers) {
        let (audience, followed) = (self.audiences.get(&topic), (topic, true));
        let members = members.iter().filter_map(|number| self.all.get(number));
        for member in members.filter(|member| member.games.contains(&followed)) {
            member.outbox.push(frame.clone());
        }
        if let Some((audience, left_out)) = audience.zip(audience_except) {
            let readers = audience.iter().filter(|(it, _)| left_out.binary_search(it).is_err());
            readers.for_each(|(_, outbox)| outbox.push(frame.clone()));
        }
    }

    fn leave_audience(&mut self, topic: &Topic, number: Number) {
        if let Some(audience) = self.audiences.get_mut(topic) {
            audience.remove(&number);
            if audience.is_empty() {
                self.audiences.remove(topic);
            }
        }
    }
}
