//! Fewer writes to the kernel, which are most of an event's cost.
//!
//! A frame that nobody has to answer may be held, to go out with the socket's next one.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;

use super::{Asker, Frame, Socket};
use crate::base::lock::Lock;

/// A held frame is written in the second round after it came, at the latest.
const ROUND: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Bundler {
    holding: Lock<Vec<Arc<Socket>>>,
    needed: Notify,
}

impl Bundler {
    /// Like [`super::announce`], but holds the frames. A `ref` shows that its sender is waiting.
    pub fn announce<'a>(
        &self,
        frame: &Frame,
        sockets: impl IntoIterator<Item = &'a Arc<Socket>>,
        asker: Option<&Asker>,
    ) {
        super::others(sockets, asker).for_each(|socket| self.hold(socket, frame.clone()));
        match asker {
            Some(asker) if asker.reference.is_some() => asker.answer(frame.clone()),
            Some(asker) => self.hold(&asker.socket, frame.clone()),
            None => {}
        }
    }

    fn hold(&self, socket: &Arc<Socket>, frame: Frame) {
        if socket.outbox.hold(frame) {
            self.holding.lock().push(socket.clone());
            self.needed.notify_one();
        }
    }

    /// Writes what has been held long enough, for ever.
    pub async fn run(&self) {
        loop {
            while self.holding.lock().is_empty() {
                self.needed.notified().await;
            }
            tokio::time::sleep(ROUND).await;
            let mut sockets = std::mem::take(&mut *self.holding.lock());
            sockets.retain(|socket| socket.outbox.pass_round());
            self.holding.lock().append(&mut sockets);
        }
    }
}
