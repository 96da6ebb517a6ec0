//! Finds a match's task by its game's id.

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
const QUEUE: usize = 256;

pub(super) struct Queued {
    pub command: Command,
    /// When it arrived. A move is timed by this, however long it then waits.
    pub at: Instant,
    /// Dropped once the command has been dealt with.
    pub _done: Option<oneshot::Sender<()>>,
}

/// Commands are boxed, since even an empty queue has room for 32.
pub(super) type Commands = mpsc::Receiver<Box<Queued>>;

/// The way to a match's task. While one is held, the task does not end.
#[derive(Clone)]
pub(super) struct Handle(mpsc::Sender<Box<Queued>>);

impl Handle {
    /// Once the server is shutting down, commands are dropped.
    pub async fn send(&self, command: Command) {
        let _ = self.0.send(queued(command, None)).await;
    }

    /// A full queue loses nothing, since a match rechecks after every command.
    pub fn nudge(&self) {
        let _ = self.0.try_send(queued(Command::Recheck, None));
    }
}

fn queued(command: Command, done: Option<oneshot::Sender<()>>) -> Box<Queued> {
    let at = match &command {
        Command::Request(caller, _) => caller.arrived,
        _ => Instant::now(),
    };
    Box::new(Queued { command, at, _done: done })
}

pub(super) struct Registry {
    tasks: Lock<HashMap<GameId, Handle>>,
    stopped: AtomicBool,
    /// Every match runs on the threads that serve sockets, even if a request on others starts it.
    threads: runtime::Handle,
}

impl Default for Registry {
    fn default() -> Self {
        let threads = runtime::Handle::current();
        Registry { tasks: Lock::default(), stopped: AtomicBool::new(false), threads }
    }
}

impl Registry {
    pub fn loaded(&self, id: &str) -> Option<Handle> {
        self.tasks.lock().get(id).cloned()
    }

    /// Forgets a task, unless a command is waiting for it or somebody holds its handle.
    pub fn release(&self, id: &str, commands: &Commands) -> bool {
        let mut tasks = self.tasks.lock();
        // In this order: whoever has dropped a handle has finished sending.
        let unused = commands.sender_strong_count() <= 1 && commands.is_empty();
        if unused {
            tasks.remove(id);
        }
        unused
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

    pub fn is_loaded(&self, id: &str) -> bool {
        self.registry.tasks.lock().contains_key(id)
    }

    /// Passes on a request for an id that a client has named, and returns once it has been answered.
    /// An id that is no game's costs one read, and starts no task.
    pub async fn ask(self: &Arc<Self>, id: &str, caller: Caller, request: Request) {
        match self.check_loadable(id, &caller, &request).await {
            Ok(()) => self.send_and_wait(id, Command::Request(caller, request)).await,
            Err(error) => self.parts.hub.refuse(&caller, error, Some(id)),
        }
    }

    async fn check_loadable(&self, id: &str, caller: &Caller, request: &Request) -> Result<()> {
        if self.is_loaded(id) {
            Ok(())
        } else if !games::has_game(&self.parts.db, id).await? {
            Err(Code::GameNotFound.into())
        } else if matches!(request, Request::Watch { .. }) {
            self.parts.hub.check_room_to_load(caller)
        } else {
            Ok(())
        }
    }

    /// Queues `command` for the game of that id, which is loaded if need be.
    pub async fn send(self: &Arc<Self>, id: &str, command: Command) {
        self.open(id).send(command).await;
    }

    /// Like [`Matches::send`], but returns once the command has been dealt with.
    pub async fn send_and_wait(self: &Arc<Self>, id: &str, command: Command) {
        let (done, dealt_with) = oneshot::channel();
        let _ = self.open(id).0.send(queued(command, Some(done))).await;
        let _ = dealt_with.await;
    }

    /// For news that a match would get from storage anyway when it is loaded.
    pub async fn send_if_loaded(&self, id: &str, command: Command) {
        if let Some(game) = self.registry.loaded(id) {
            game.send(command).await;
        }
    }

    /// To every match in memory.
    pub async fn send_to_all(&self, command: impl Fn() -> Command) {
        for game in self.registry.all() {
            game.send(command()).await;
        }
    }

    /// Returns once every match has finished what it was storing.
    pub async fn stop(&self) {
        self.registry.stopped.store(true, Ordering::Relaxed);
        self.send_to_all(|| Command::Stop).await;
        for game in self.registry.all() {
            game.0.closed().await;
        }
        self.registry.tasks.lock().clear();
    }

    /// Starts the game's task if need be. The task loads the game on its first command.
    pub(super) fn open(self: &Arc<Self>, id: &str) -> Handle {
        let mut tasks = self.registry.tasks.lock();
        if let Some(handle) = tasks.get(id) {
            return handle.clone();
        }
        let (sender, commands) = mpsc::channel(QUEUE);
        if !self.registry.stopped.load(Ordering::Relaxed) {
            tasks.insert(id.into(), Handle(sender.clone()));
            drop(tasks);
            let _threads = self.registry.threads.enter();
            task::spawn(self.clone(), id.into(), commands);
        }
        Handle(sender)
    }
}
