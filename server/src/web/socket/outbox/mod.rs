//! What waits to be written to one socket.

use std::task::{Context, Poll, Waker};

use axum::extract::ws::Utf8Bytes;
use catchme_protocol::ServerMessage;

use crate::base::limits;
use crate::base::lock::Lock;

/// The most frames that go out unheld before holding is tried again.
const LONGEST_EXEMPTION: u16 = 4096;

/// A message, serialised once and shared by all who get it.
#[derive(Clone)]
pub struct Frame(pub(super) Utf8Bytes);

impl Frame {
    pub fn new(message: &ServerMessage) -> Frame {
        let mut json = Vec::with_capacity(if matches!(message, ServerMessage::Snapshot { .. }) {
            1024
        } else {
            256
        });
        serde_json::to_writer(&mut json, message).expect("plain data");
        Frame(json.try_into().expect("JSON is UTF-8"))
    }

    pub(super) fn with_reference(&self, reference: &str) -> Frame {
        Frame(format!("{{\"ref\":{reference},{}", &self.0[1..]).into())
    }
}

/// Why the server closes a socket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Farewell {
    pub code: u16,
    pub reason: &'static str,
}

impl Farewell {
    pub const SILENT: Farewell = Farewell { code: 1001, reason: "no answer to pings" };
    pub const UNREADABLE: Farewell = Farewell { code: 1002, reason: "unreadable frame" };
    pub const TOO_LARGE: Farewell = Farewell { code: 1009, reason: "message too large" };
    pub const RESTART: Farewell = Farewell { code: 1012, reason: "server restarting" };
    pub const BEHIND: Farewell = Farewell { code: 1013, reason: "fell behind" };
    pub const SIGNED_OUT: Farewell = Farewell { code: 4401, reason: "signed out" };
    pub const BANNED: Farewell = Farewell { code: 4401, reason: "banned" };
}

/// Bounded by [`limits::OUTBOX_BYTES`]. On overflow the socket is closed, so no gap goes unseen.
#[derive(Default)]
pub struct Outbox(Lock<Waiting>);

#[derive(Default)]
struct Waiting {
    frames: Vec<Frame>,
    bytes: usize,
    farewell: Option<Farewell>,
    writer: Option<Waker>,
    /// Whether the bundler has this outbox in its rounds, and whether `frames` have seen one.
    in_rounds: bool,
    aged: bool,
    /// How many more frames are not to be held, and how many that was at first.
    exempt: u16,
    last_exemption: u16,
}

impl Waiting {
    fn add(&mut self, frame: Frame) {
        self.bytes += frame.0.len();
        self.frames.push(frame);
        if self.bytes > limits::OUTBOX_BYTES {
            self.frames = Vec::new();
            self.farewell = Some(Farewell::BEHIND);
        }
    }
}

impl Outbox {
    pub fn push(&self, frame: Frame) {
        self.change(|waiting| {
            waiting.add(frame);
            true
        });
    }

    /// Queues `frame` in its turn, to go out with the next push. If this returns true, call
    /// [`Outbox::pass_round`] at intervals until that returns false.
    pub fn hold(&self, frame: Frame) -> bool {
        let mut joins_rounds = false;
        self.change(|waiting| {
            waiting.add(frame);
            if waiting.exempt > 0 {
                waiting.exempt -= 1;
                return true;
            }
            joins_rounds = !std::mem::replace(&mut waiting.in_rounds, true);
            waiting.farewell.is_some()
        });
        joins_rounds
    }

    /// Has frames written once they see a second round. Returns whether another round is needed.
    ///
    /// A frame that waited alone saved no write: the game may have stood still for want of it.
    /// So the next ones are not held, and ever more of them while that keeps happening.
    pub fn pass_round(&self) -> bool {
        let mut stays = false;
        self.change(|waiting| {
            let due = waiting.aged;
            stays = !due && !waiting.frames.is_empty();
            (waiting.in_rounds, waiting.aged) = (stays, stays);
            if due {
                let longer = (waiting.last_exemption * 8).clamp(8, LONGEST_EXEMPTION);
                waiting.last_exemption = if waiting.frames.len() == 1 { longer } else { 0 };
                waiting.exempt = waiting.last_exemption;
            }
            due
        });
        stays
    }

    /// Closes the socket after what is already waiting.
    pub fn close(&self, farewell: Farewell) {
        self.change(|waiting| waiting.farewell.replace(farewell).is_none());
    }

    /// `change` says whether to wake the writer.
    fn change(&self, change: impl FnOnce(&mut Waiting) -> bool) {
        let mut waiting = self.0.lock();
        if waiting.farewell.is_none()
            && change(&mut waiting)
            && let Some(writer) = waiting.writer.take()
        {
            drop(waiting);
            writer.wake();
        }
    }

    /// Swaps every waiting frame into the empty `frames`, and says whether to close after them.
    pub fn poll_take(&self, cx: &Context, frames: &mut Vec<Frame>) -> Poll<Option<Farewell>> {
        let mut waiting = self.0.lock();
        if waiting.frames.is_empty() && waiting.farewell.is_none() {
            waiting.writer.get_or_insert_with(|| cx.waker().clone());
            return Poll::Pending;
        }
        std::mem::swap(&mut waiting.frames, frames);
        (waiting.bytes, waiting.aged) = (0, false);
        Poll::Ready(waiting.farewell)
    }
}

#[cfg(test)]
mod tests;
