//! Finds a match by its id.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::mpsc::{self, error::TrySendError};
use tokio::time::Instant;

use super::{Command, task};
use crate::app::App;
use crate::base::lock::Lock;

/// When a match's queue is full, senders wait: a socket is then not read.
const QUEUE: usize = 256;

/// A command, stamped on arrival. Boxed, since an empty queue already holds 32 slots.
pub struct Letter {
    pub at: Instant,
    pub command: Command,
}

/// The way to a match. While one is held, the match stays in memory.
#[derive(Clone)]
pub struct Handle(Arc<Address>);

struct Address {
    id: String,
    letters: mpsc::Sender<Box<Letter>>,
    over: AtomicBool,
}

impl PartialEq for Handle {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Handle {
    pub fn id(&self) -> &str {
        &self.0.id
    }

    pub fn is_over(&self) -> bool {
        self.0.over.load(Ordering::Relaxed)
    }

    pub(super) fn mark_over(&self) {
        self.0.over.store(true, Ordering::Relaxed);
    }

    /// Once the server is shutting down, commands are dropped.
    pub async fn send(&self, command: Command) {
        self.post(Box::new(Letter { at: Instant::now(), command })).await;
    }

    /// Gives the letter back if the queue is full, to be passed to [`Handle::post`].
    pub fn try_send(&self, command: Command) -> Result<(), Box<Letter>> {
        match self.0.letters.try_send(Box::new(Letter { at: Instant::now(), command })) {
            Err(TrySendError::Full(letter)) => Err(letter),
            _ => Ok(()),
        }
    }

    pub async fn post(&self, letter: Box<Letter>) {
        let _ = self.0.letters.send(letter).await;
    }
}

#[derive(Default)]
pub struct Registry {
    matches: Lock<HashMap<String, Handle>>,
    stopped: AtomicBool,
}

impl Registry {
    /// The match of that id, whose task is started if need be. It loads the game on first use.
    pub fn get(&self, app: &Arc<App>, id: &str) -> Handle {
        let mut matches = self.matches.lock();
        if let Some(handle) = matches.get(id) {
            return handle.clone();
        }
        let (letters, inbox) = mpsc::channel(QUEUE);
        let handle =
            Handle(Arc::new(Address { id: id.to_owned(), letters, over: AtomicBool::new(false) }));
        if !self.stopped.load(Ordering::Relaxed) {
            matches.insert(id.to_owned(), handle.clone());
            drop(matches);
            task::spawn(app.clone(), handle.clone(), inbox);
        }
        handle
    }

    pub fn loaded(&self, id: &str) -> Option<Handle> {
        self.matches.lock().get(id).cloned()
    }

    pub fn len(&self) -> usize {
        self.matches.lock().len()
    }

    /// Forgets a match, unless a command is waiting or anybody but its task could still send one.
    /// The task itself holds `own_handles`.
    pub(super) fn release(
        &self,
        own: &Handle,
        own_handles: usize,
        inbox: &mpsc::Receiver<Box<Letter>>,
    ) -> bool {
        let mut matches = self.matches.lock();
        let unused = Arc::strong_count(&own.0) <= own_handles + 1 && {
            // Whoever dropped a handle had finished sending; this makes their letter visible.
            std::sync::atomic::fence(Ordering::Acquire);
            inbox.is_empty()
        };
        if unused {
            matches.remove(own.id());
        }
        unused
    }

    pub async fn tell_all(&self, command: impl Fn() -> Command) {
        for game in self.all() {
            game.send(command()).await;
        }
    }

    /// Returns once every match has finished what it was storing.
    pub async fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
        self.tell_all(|| Command::Stop).await;
        for game in self.all() {
            game.0.letters.closed().await;
        }
        self.matches.lock().clear();
    }

    fn all(&self) -> Vec<Handle> {
        self.matches.lock().values().cloned().collect()
    }
}
