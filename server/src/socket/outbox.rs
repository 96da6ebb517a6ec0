//! What waits to be written to one socket.

use std::task::{Context, Poll, Waker};

use axum::extract::ws::Utf8Bytes;
use catchme_protocol::ServerMessage;

use crate::limits;
use crate::sync::Lock;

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
}

impl Outbox {
    /// Without `wake`, the frame goes out with the next one that wakes, or at [`Outbox::wake`].
    pub fn push(&self, frame: Frame, wake: bool) {
        self.change(|waiting| {
            waiting.bytes += frame.0.len();
            waiting.frames.push(frame);
            if waiting.bytes > limits::OUTBOX_BYTES {
                waiting.frames = Vec::new();
                waiting.farewell = Some(Farewell::BEHIND);
            }
            wake || waiting.farewell.is_some()
        });
    }

    pub fn wake(&self) {
        self.change(|waiting| !waiting.frames.is_empty());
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
        waiting.bytes = 0;
        Poll::Ready(waiting.farewell)
    }
}
