//! The core's task for a socket that a gateway holds. It takes the socket's messages one at a time,
//! just as a socket of the core's own does. After a break in the link, the gateway repeats every
//! message that had no answer. Such a message is *in doubt* if the core may have acted on it
//! already.

use std::future::poll_fn;
use std::sync::{Arc, Weak};
use std::time::Duration;

use catchme_protocol::ClientMessage;
use tokio::sync::Semaphore;
use tokio::time::Instant;

use super::admission::Ticket;
use super::{admission, dispatch, resuming};
use crate::app::App;
use crate::base::error::{Code, Error, Result};
use crate::base::json::Received;
use crate::cluster::gateways;
use crate::cluster::gateways::{
    ForwardedMessage, Handshake, PausePolicy, SocketInput, SocketInputs,
};
use crate::delivery::{Admission, Caller, CloseReason, Delivery, Receipt, Remote};
use crate::features::matches;

/// After a break, only so many sockets are resumed at a time, so that moves are not kept waiting.
struct Turns {
    players: Semaphore,
    others: Semaphore,
}

struct Task {
    app: Arc<App>,
    turns: Arc<Turns>,
    remote: Arc<Remote>,
    /// The number of the last request that this task has seen.
    last_request: u64,
    /// The messages that may still be answered, each with its number. A receipt lives until its
    /// message has been dealt with.
    unanswered: Vec<(u64, Weak<Receipt>)>,
    /// Whether a game began for the socket during its last break.
    has_missed_a_start: bool,
}

/// Returns the function that starts the task for each socket that a gateway introduces.
pub fn remote_server(app: Arc<App>) -> impl Fn(Remote, SocketInputs) + Sync {
    let turns = Arc::new(Turns { players: Semaphore::new(32), others: Semaphore::new(8) });
    move |remote, inputs| {
        let task = Task {
            app: app.clone(),
            turns: turns.clone(),
            remote: Arc::new(remote),
            last_request: 0,
            unanswered: Vec::new(),
            has_missed_a_start: false,
        };
        tokio::spawn(task.run(inputs));
    }
}

impl Task {
    async fn run(mut self, mut inputs: SocketInputs) {
        let mut socket = None;
        let reason = self.exchange(&mut inputs, &mut socket).await.err();
        // This comes first. If the gateway misses the close and resumes the socket, that starts a
        // new task.
        inputs.close();
        if let Some(CloseReason { code, text }) = reason {
            let socket = self.remote.number;
            self.remote.link.push(Delivery::Close { socket, code, text: text.into() });
        }
        if let Some(socket) = socket {
            admission::depart(&self.app, &socket);
            admission::forget(&self.app, &socket);
        }
    }

    /// Takes the gateway's inputs until the socket has gone. An error is the reason why the core
    /// closes it.
    async fn exchange(
        &mut self,
        inputs: &mut SocketInputs,
        socket: &mut Option<Admission>,
    ) -> Result<(), CloseReason> {
        loop {
            let closing = poll_fn(|cx| match socket {
                Some(socket) => socket.poll_take(cx, &mut Vec::new()),
                None => std::task::Poll::Pending,
            });
            let input = tokio::select! {
                biased;
                Some(reason) = closing => return Err(reason),
                input = inputs.recv() => input,
            };
            match (input.map(|input| *input), &*socket) {
                (Some(SocketInput::Open(handshake)), None) => {
                    *socket = Box::pin(self.open(handshake)).await
                }
                (Some(SocketInput::Resume { resumption, session }), _) => {
                    let Turns { players, others } = &*self.turns;
                    let _turn =
                        if resumption.is_playing { players } else { others }.acquire().await;
                    let resumed =
                        resuming::resume(&self.app, &self.remote, socket, resumption, session);
                    self.has_missed_a_start = Box::pin(resumed).await?;
                }
                (Some(SocketInput::Message { message, arrived, is_late }), Some(socket)) => {
                    Box::pin(self.take(socket, message, arrived, is_late)).await;
                }
                _ => return Ok(()),
            }
        }
    }

    /// Decides whether a new socket is admitted, and tells the gateway.
    async fn open(&self, handshake: Handshake) -> Option<Admission> {
        let app = &self.app;
        let Remote { link, number: socket, .. } = &*self.remote;
        let admitted = async {
            let visitor = gateways::identify(&app.http, &handshake).await?;
            let ticket = Ticket::new(&visitor, handshake.selective);
            let remote = Some(self.remote.clone());
            let admission = admission::admit(app, visitor, handshake.selective, remote).await?;
            Ok::<_, Error>((admission, serde_json::json!(ticket)))
        };
        match admitted.await {
            Ok((admission, ticket)) => {
                link.push(Delivery::Admitted { socket: *socket, ticket });
                Some(admission)
            }
            Err(error) => {
                app.metrics.refused(error.code.name());
                link.push(Delivery::Refused { socket: *socket, problem: error.problem });
                None
            }
        }
    }

    /// Deals with one message. `is_late` means that it waited at the gateway through a break.
    async fn take(
        &mut self,
        socket: &Admission,
        message: ForwardedMessage,
        arrived: Instant,
        is_late: bool,
    ) {
        let ForwardedMessage { number, text, round_trip_us, is_repeat, .. } = message;
        self.unanswered.retain(|(_, receipt)| receipt.strong_count() > 0);
        if self.unanswered.iter().any(|(waiting, _)| *waiting == number) {
            // This is a repeat of a message whose answer is still to come.
            return;
        }
        // A task that has seen no request since it took the socket over cannot tell what came before.
        let is_in_doubt = is_repeat && (number <= self.last_request || self.last_request == 0);
        if !is_in_doubt {
            self.last_request = number;
        }
        let receipt = self.remote.receipt(number);
        self.unanswered.push((number, Arc::downgrade(&receipt)));
        socket.note_round_trip(Duration::from_micros(round_trip_us));
        let caller = Caller { arrived, receipt: Some(receipt), ..socket.caller() };
        if !is_in_doubt && !is_late {
            return self.dispatch(caller, text.as_deref()).await;
        }
        let received = Received::read(text.as_deref());
        let policy = PausePolicy::of(&received);
        let Received { message, reference, game_id } = received;
        let caller = Caller { reference, ..caller };
        match (policy, message) {
            // The first copy has probably led to that game, and a second search would lead to another.
            (PausePolicy::Seek, _) if is_in_doubt && self.has_missed_a_start => {}
            _ if policy.can_wait() => self.dispatch(caller, text.as_deref()).await,
            // The match can tell from its stored moves whether the first copy was played.
            (_, Ok(ClientMessage::Move { game_id, version, wall })) if is_in_doubt => {
                let request = matches::Request::ConfirmMove { version, wall };
                dispatch::to_match(&self.app, game_id, caller, request).await;
            }
            _ => {
                let code = if is_in_doubt { Code::Interrupted } else { Code::ServerPaused };
                self.app.hub.refuse(&caller, code.into(), game_id.as_deref());
            }
        }
    }

    async fn dispatch(&self, caller: Caller, text: Option<&str>) {
        if let Some(work) = dispatch::receive(&self.app, caller, text) {
            work.await;
        }
    }
}
