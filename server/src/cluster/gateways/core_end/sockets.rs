//! One gateway's sockets, as the core knows them. Each has a task of its own, which is handed what
//! the gateway says about that socket.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::mpsc;
use tokio::time::Instant;

use crate::cluster::gateways::wire::{ForwardedMessage, Handshake, Resumption};
use crate::delivery::{GatewayLink, Remote, SocketNumber};

/// What a socket's task reads. The queue ends when the socket has gone. It needs no bound here,
/// since the gateway stops reading a socket that has too much unanswered.
pub type SocketInputs = mpsc::UnboundedReceiver<Box<SocketInput>>;

pub enum SocketInput {
    Open(Handshake),
    Resume {
        resumption: Resumption,
        session: u64,
    },
    Message {
        message: ForwardedMessage,
        /// When the message reached the gateway.
        arrived: Instant,
        /// Whether that was longer ago than the link's timeout.
        is_late: bool,
    },
}

pub struct SocketTasks {
    link: Arc<GatewayLink>,
    tasks: HashMap<SocketNumber, SocketTask>,
}

struct SocketTask {
    /// The last session in which the gateway opened or resumed the socket.
    session: u64,
    inputs: mpsc::UnboundedSender<Box<SocketInput>>,
}

impl SocketTasks {
    pub fn new(link: Arc<GatewayLink>) -> SocketTasks {
        SocketTasks { link, tasks: HashMap::new() }
    }

    pub fn len(&self) -> usize {
        self.tasks.len()
    }

    /// Hands over the input with which a session opens or resumes a socket. If the socket has no
    /// task that is still running, `start_task` is called to start one.
    pub fn introduce(
        &mut self,
        number: SocketNumber,
        session: u64,
        input: SocketInput,
        start_task: &impl Fn(Remote, SocketInputs),
    ) {
        let inputs = match self.tasks.remove(&number) {
            Some(task) if !task.inputs.is_closed() => task.inputs,
            _ => {
                let (sender, receiver) = mpsc::unbounded_channel();
                start_task(Remote::new(self.link.clone(), number), receiver);
                sender
            }
        };
        self.tasks.insert(number, SocketTask { session, inputs });
        self.pass_on(number, input);
    }

    pub fn pass_on(&self, number: SocketNumber, input: SocketInput) {
        if let Some(task) = self.tasks.get(&number) {
            // A task that has ended just now is about to have its socket closed.
            let _ = task.inputs.send(Box::new(input));
        }
    }

    /// Ends the socket's task.
    pub fn close(&mut self, number: SocketNumber) {
        self.tasks.remove(&number);
    }

    /// Ends the tasks of the sockets that this session has not introduced. They closed in a pause.
    pub fn close_all_from_before(&mut self, session: u64) {
        self.tasks.retain(|_, task| task.session == session);
    }
}
