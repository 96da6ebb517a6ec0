//! All of a gateway's sockets. The table carries out the core's deliveries, and collects what the
//! core is to be told.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;

use tokio::sync::{Notify, oneshot};
use tokio::time::Instant;

use super::socket_state::{FollowedGame, SocketState, Stage, Unanswered};
use crate::base::error::Result;
use crate::base::ids::Topic;
use crate::cluster::gateways::wire::{Handshake, SocketEvent};
use crate::delivery::{CloseReason, Delivery, Frame, Outbox, Readers, SocketNumber};

pub struct SocketTable {
    sockets: BTreeMap<SocketNumber, SocketState>,
    last_number: SocketNumber,
    /// Each game's spectators, as far as the core has confirmed them in this session.
    audiences: HashMap<Topic, BTreeMap<SocketNumber, Arc<Outbox>>>,
    for_core: EventQueue,
    /// The bytes of all messages that are unanswered.
    backlog: Arc<AtomicUsize>,
}

/// What waits to be sent to the core.
struct EventQueue {
    /// `None` while there is no session. Events are dropped then, since the next session begins by
    /// introducing every socket anyway.
    waiting: Option<Vec<SocketEvent>>,
    has_events: Arc<Notify>,
}

impl EventQueue {
    /// The event is made only if there is a session to take it.
    fn push(&mut self, make_event: impl FnOnce() -> SocketEvent) {
        if let Some(waiting) = &mut self.waiting {
            waiting.push(make_event());
            self.has_events.notify_one();
        }
    }
}

impl SocketTable {
    /// `has_events` is rung whenever there is something to [take](Self::take_events).
    pub fn new(has_events: Arc<Notify>) -> SocketTable {
        SocketTable {
            sockets: BTreeMap::new(),
            last_number: 0,
            audiences: HashMap::new(),
            for_core: EventQueue { waiting: None, has_events },
            backlog: Arc::default(),
        }
    }

    pub fn is_linked(&self) -> bool {
        self.for_core.waiting.is_some()
    }

    pub fn outboxes(&self) -> impl Iterator<Item = &Outbox> {
        self.sockets.values().map(|socket| &*socket.outbox)
    }

    /// Adds a socket, and asks the core to admit it. The verdict goes to `reply`, which is dropped
    /// if the session ends first.
    pub fn open(
        &mut self,
        handshake: Handshake,
        outbox: Arc<Outbox>,
        reply: oneshot::Sender<Result<()>>,
    ) -> SocketNumber {
        self.last_number += 1;
        let number = self.last_number;
        self.for_core.push(|| SocketEvent::Open(number, handshake.clone()));
        let stage = Stage::Opening { handshake: Box::new(handshake), reply };
        self.sockets.insert(number, SocketState::new(outbox, stage, self.backlog.clone()));
        number
    }

    /// Takes a client's message. See [`SocketState::wait_for_room`] for what this returns.
    pub fn receive(
        &mut self,
        number: SocketNumber,
        message: Unanswered,
    ) -> Option<oneshot::Receiver<()>> {
        let is_linked = self.is_linked();
        let socket = self.sockets.get_mut(&number)?;
        let message = socket.keep(message);
        self.for_core.push(|| SocketEvent::Message(number, message.forward()));
        if !is_linked {
            // A ping is answered at once. Nothing is refused before the next beat.
            socket.answer_without_core(Duration::MAX);
        }
        socket.wait_for_room()
    }

    /// The socket has closed. Calling this again does nothing.
    pub fn remove(&mut self, number: SocketNumber) {
        let Some(socket) = self.sockets.remove(&number) else { return };
        for game in &socket.games {
            self.leave_audience(&game.topic, number);
        }
        self.for_core.push(|| SocketEvent::Closed(number));
    }

    pub fn take_events(&mut self) -> Vec<SocketEvent> {
        self.for_core.waiting.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// A session has begun. Every socket is introduced to it.
    fn link(&mut self) {
        let mut events = Vec::new();
        for (&number, socket) in &mut self.sockets {
            match &socket.stage {
                Stage::Opening { handshake, .. } => {
                    events.push(SocketEvent::Open(number, *handshake.clone()));
                }
                Stage::Admitted { ticket } => {
                    events.push(SocketEvent::Resume(number, socket.resumption(ticket.clone())));
                    for message in socket.forward_unanswered() {
                        events.push(SocketEvent::Message(number, message));
                    }
                }
            }
        }
        events.push(SocketEvent::AllResumed);
        self.for_core.waiting = Some(events);
    }

    /// The session has ended. Up to `last_well`, nothing was lost in it.
    pub fn unlink(&mut self, last_well: Instant) {
        if !self.is_linked() {
            return;
        }
        self.for_core.waiting = None;
        self.audiences.clear();
        // The core may or may not have admitted a socket that is still opening. So such a socket
        // begins again under a new number: see `Gateway::open`.
        self.sockets.retain(|_, socket| matches!(socket.stage, Stage::Admitted { .. }));
        for socket in self.sockets.values_mut() {
            socket.note_break(last_well);
        }
    }

    /// Call this at each beat without a session. `timeout` is for how long a message may wait.
    pub fn tend_during_pause(&mut self, timeout: Duration) {
        for socket in self.sockets.values_mut() {
            socket.tell_paused();
            socket.answer_without_core(timeout);
        }
    }

    /// Carries out one delivery, whose batch has those `frames`. Returns `None` if the delivery
    /// names a socket that has gone, or a frame that is not there. That does no harm.
    pub fn deliver(&mut self, delivery: Delivery, frames: &[Frame]) -> Option<()> {
        match delivery {
            Delivery::Welcome { .. } => self.link(),
            Delivery::Admitted { socket, ticket } => {
                let stage = &mut self.sockets.get_mut(&socket)?.stage;
                let before = std::mem::replace(stage, Stage::Admitted { ticket });
                if let Stage::Opening { reply, .. } = before {
                    reply.send(Ok(())).ok()?;
                }
            }
            Delivery::Refused { socket, problem } => {
                self.for_core.push(|| SocketEvent::Closed(socket));
                if let Stage::Opening { reply, .. } = self.sockets.remove(&socket)?.stage {
                    reply.send(Err(problem.into())).ok()?;
                }
            }
            Delivery::Follow { socket: number, topic, in_audience } => {
                let socket = self.sockets.get_mut(&number)?;
                socket.games.retain(|game| game.topic != topic);
                socket.games.push(FollowedGame { topic: topic.clone(), is_confirmed: true });
                socket.is_playing = !in_audience;
                if in_audience {
                    self.audiences.entry(topic).or_default().insert(number, socket.outbox.clone());
                }
            }
            Delivery::Unfollow { socket: number, topic, is_closed } => {
                self.leave_audience(&topic, number);
                let socket = self.sockets.get_mut(&number)?;
                socket.games.retain(|game| game.topic != topic);
                if is_closed {
                    socket.closed_game = Some(topic);
                }
            }
            Delivery::Send { socket, frame, reference } => {
                let frame = frames.get(frame)?.with_reference(reference.as_deref());
                self.sockets.get(&socket)?.outbox.push(frame);
            }
            Delivery::Event { topic, frame, readers } => {
                self.publish(&topic, frames.get(frame)?, readers);
            }
            Delivery::Done { socket, request } => self.sockets.get_mut(&socket)?.forget(request),
            Delivery::Resumed { socket } => self.sockets.get_mut(&socket)?.tell_resumed(),
            Delivery::Close { socket, code, text } => {
                self.sockets.get(&socket)?.outbox.close(CloseReason { code, text: text.into() });
            }
        }
        Some(())
    }

    fn publish(&self, topic: &Topic, frame: &Frame, readers: Readers) {
        for number in &readers.members {
            if let Some(member) = self.sockets.get(number)
                && member.gets_events_of(topic)
            {
                member.outbox.push(frame.clone());
            }
        }
        if let Some(left_out) = readers.audience_except
            && let Some(audience) = self.audiences.get(topic)
        {
            for (number, outbox) in audience {
                if left_out.binary_search(number).is_err() {
                    outbox.push(frame.clone());
                }
            }
        }
    }

    fn leave_audience(&mut self, topic: &Topic, number: SocketNumber) {
        if let Some(audience) = self.audiences.get_mut(topic) {
            audience.remove(&number);
            if audience.is_empty() {
                self.audiences.remove(topic);
            }
        }
    }
}
