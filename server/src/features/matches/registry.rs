//! Finding a match's task by its game's id, and sending it commands.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use catchme_protocol::GameId;
use tokio::runtime;
use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

use super::{Command, Matches, Request, task};
use crate::base::error::{Code, Result};
use crate::base::lock::Lock;
use crate::delivery::Caller;
use crate::features::games;

/// When a match's queue is full, senders wait, and a socket that waits is not read.
const QUEUE_LENGTH: usize = 256;

pub struct QueuedCommand {
    pub command: Command,
    /// A move is timed by this, however long it then waits in the queue.
    pub arrived: Instant,
    /// Dropped once the command has been dealt with, which wakes a sender who waits for that.
    pub done: Option<oneshot::Sender<()>>,
}

impl QueuedCommand {
    /// Boxed, since even an empty queue sets aside room for 32 entries.
    fn new(command: Command, done: Option<oneshot::Sender<()>>) -> Box<QueuedCommand> {
        let arrived = match &command {
            Command::Request(caller, _) => caller.arrived,
            _ => Instant::now(),
        };
        Box::new(QueuedCommand { command, arrived, done })
    }
}

pub type CommandQueue = mpsc::Receiver<Box<QueuedCommand>>;

/// The way to a match's task. While somebody holds one, the task does not end.
#[derive(Clone)]
pub struct Handle(mpsc::Sender<Box<QueuedCommand>>);

impl Handle {
    /// Once the server is shutting down, commands are dropped.
    pub async fn send(&self, command: Command) {
        let _ = self.0.send(QueuedCommand::new(command, None)).await;
    }

    async fn send_and_wait(self, command: Command) {
        let (done, dealt_with) = oneshot::channel();
        let _ = self.0.send(QueuedCommand::new(command, Some(done))).await;
        // The task may leave memory as soon as it has dealt with the command.
        drop(self);
        let _ = dealt_with.await;
    }

    /// This never waits. If the queue is full, nothing is lost, since a match rechecks for any command.
    pub fn ask_to_recheck(&self) {
        let _ = self.0.try_send(QueuedCommand::new(Command::Recheck, None));
    }
}

pub struct Registry {
    tasks: Lock<HashMap<GameId, Handle>>,
    is_stopped: AtomicBool,
    /// Every match runs on the threads that serve sockets, even if a request on other threads starts it.
    socket_threads: runtime::Handle,
}

impl Registry {
    /// Call it on the threads that serve sockets.
    pub fn new() -> Registry {
        Registry {
            tasks: Lock::default(),
            is_stopped: AtomicBool::new(false),
            socket_threads: runtime::Handle::current(),
        }
    }

    /// `id` is a game's id, or its topic, which is the same text.
    pub fn find(&self, id: &str) -> Option<Handle> {
        self.tasks.lock().get(id).cloned()
    }

    /// Forgets a task, unless a command is waiting for it or somebody holds its handle. Returns
    /// whether it did.
    pub fn remove_if_unused(&self, id: &GameId, queue: &CommandQueue) -> bool {
        let mut tasks = self.tasks.lock();
        // The handles are counted first, because whoever has dropped a handle has finished sending.
        let is_unused = queue.sender_strong_count() <= 1 && queue.is_empty();
        if is_unused {
            tasks.remove(id);
        }
        is_unused
    }

    fn all(&self) -> Vec<Handle> {
        self.tasks.lock().values().cloned().collect()
    }
}

impl Matches {
    /// How many matches are in memory.
    pub fn len(&self) -> usize {
        self.registry.tasks.lock().len()
    }

    pub fn is_loaded(&self, id: &GameId) -> bool {
        self.registry.tasks.lock().contains_key(id)
    }

    /// Passes on a request for an id that a client has named, and returns once it has been answered.
    /// An id that is no game's costs one read, and starts no task.
    pub async fn ask(self: &Arc<Self>, id: &GameId, caller: Caller, request: Request) {
        match self.check_loadable(id, &caller, &request).await {
            Ok(()) => self.send_and_wait(id, Command::Request(caller, request)).await,
            Err(error) => self.hub.refuse(&caller, error, Some(id)),
        }
    }

    async fn check_loadable(&self, id: &GameId, caller: &Caller, request: &Request) -> Result<()> {
        if self.is_loaded(id) {
            Ok(())
        } else if !games::exists(&self.db, id).await? {
            Err(Code::GameNotFound.into())
        } else if matches!(request, Request::Watch { .. }) {
            self.hub.check_room_to_load(caller)
        } else {
            Ok(())
        }
    }

    /// Queues `command` for the game of that id, which is loaded if need be.
    pub async fn send(self: &Arc<Self>, id: &GameId, command: Command) {
        self.find_or_spawn(id).send(command).await;
    }

    /// Like [`Matches::send`], but returns only once the command has been dealt with.
    pub async fn send_and_wait(self: &Arc<Self>, id: &GameId, command: Command) {
        self.find_or_spawn(id).send_and_wait(command).await;
    }

    /// For a change that a match would get from storage anyway, when it is next loaded.
    pub async fn send_if_loaded(&self, id: &GameId, command: Command) {
        if let Some(handle) = self.registry.find(id) {
            handle.send(command).await;
        }
    }

    /// Queues a command for every match in memory.
    pub async fn send_to_all(&self, command: impl Fn() -> Command) {
        for handle in self.registry.all() {
            handle.send(command()).await;
        }
    }

    /// Stops every match, and returns once each has finished what it was storing.
    pub async fn stop(&self) {
        self.registry.is_stopped.store(true, Ordering::Relaxed);
        self.send_to_all(|| Command::Stop).await;
        for handle in self.registry.all() {
            handle.0.closed().await;
        }
        self.registry.tasks.lock().clear();
    }

    /// Starts the game's task if need be. The task loads the game on its first command.
    pub(super) fn find_or_spawn(self: &Arc<Self>, id: &GameId) -> Handle {
        let mut tasks = self.registry.tasks.lock();
        if let Some(handle) = tasks.get(id) {
            return handle.clone();
        }
        let (sender, queue) = mpsc::channel(QUEUE_LENGTH);
        if !self.registry.is_stopped.load(Ordering::Relaxed) {
            tasks.insert(id.clone(), Handle(sender.clone()));
            drop(tasks);
            let _on_socket_threads = self.registry.socket_threads.enter();
            task::spawn(self.clone(), id.clone(), queue);
        }
        Handle(sender)
    }
}
