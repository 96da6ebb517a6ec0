//! What waits to be written to one socket.

use std::borrow::Cow;
use std::task::{Context, Poll, Waker};

use super::Frame;
use crate::base::limits;
use crate::base::lock::Lock;

/// Why the server closes a socket.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CloseReason {
    pub code: u16,
    pub text: Cow<'static, str>,
}

impl CloseReason {
    pub const SILENT: Self = Self::new(1001, "no answer to pings");
    pub const UNREADABLE: Self = Self::new(1002, "unreadable frame");
    pub const NOT_UTF_8: Self = Self::new(1007, "text is not UTF-8");
    pub const TOO_LARGE: Self = Self::new(1009, "message too large");
    pub const RESTART: Self = Self::new(1012, "server restarting");
    pub const BEHIND: Self = Self::new(1013, "fell behind");
    pub const RIGHTS_CHANGED: Self = Self::new(1013, "rights have changed");
    pub const SIGNED_OUT: Self = Self::new(4401, "signed out");
    pub const BANNED: Self = Self::new(4401, "banned");

    const fn new(code: u16, text: &'static str) -> Self {
        Self { code, text: Cow::Borrowed(text) }
    }
}

/// The frames that wait for one socket, up to [`limits::OUTBOX_BYTES`]. On overflow the socket is
/// closed, so that its client reconnects instead of missing a message without knowing.
#[derive(Default)]
pub struct Outbox(Lock<Waiting>);

#[derive(Default)]
struct Waiting {
    frames: Vec<Frame>,
    bytes: usize,
    closing: Option<CloseReason>,
    writer: Option<Waker>,
}

impl Outbox {
    pub fn push(&self, frame: Frame) {
        self.change(|waiting| {
            waiting.bytes += frame.len();
            waiting.frames.push(frame);
            if waiting.bytes > limits::OUTBOX_BYTES {
                waiting.frames = Vec::new();
                waiting.closing = Some(CloseReason::BEHIND);
            }
        });
    }

    /// Closes the socket after what is already waiting.
    pub fn close(&self, reason: CloseReason) {
        self.change(|waiting| waiting.closing = Some(reason));
    }

    pub fn is_open(&self) -> bool {
        self.0.lock().closing.is_none()
    }

    /// Makes the change and wakes the socket's task, unless the socket is closing already.
    fn change(&self, change: impl FnOnce(&mut Waiting)) {
        let mut waiting = self.0.lock();
        if waiting.closing.is_none() {
            change(&mut waiting);
            let writer = waiting.writer.take();
            drop(waiting);
            if let Some(writer) = writer {
                writer.wake();
            }
        }
    }

    /// Swaps every waiting frame into the empty `frames`, and says whether to close after them.
    pub fn poll_take(&self, cx: &Context, frames: &mut Vec<Frame>) -> Poll<Option<CloseReason>> {
        let mut waiting = self.0.lock();
        if waiting.frames.is_empty() && waiting.closing.is_none() {
            waiting.writer.get_or_insert_with(|| cx.waker().clone());
            return Poll::Pending;
        }
        std::mem::swap(&mut waiting.frames, frames);
        waiting.bytes = 0;
        Poll::Ready(waiting.closing.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn take(outbox: &Outbox) -> (Vec<usize>, Poll<Option<CloseReason>>) {
        let mut frames = Vec::new();
        let closing = outbox.poll_take(&Context::from_waker(Waker::noop()), &mut frames);
        (frames.iter().map(Frame::len).collect(), closing)
    }

    #[test]
    fn what_was_waiting_goes_out_before_the_close_and_nothing_after() {
        let outbox = Outbox::default();
        outbox.push(Frame::new(&1));
        outbox.close(CloseReason::RESTART);
        outbox.push(Frame::new(&22));
        assert_eq!(take(&outbox), (vec![1], Poll::Ready(Some(CloseReason::RESTART))));
    }

    #[test]
    fn overflow_closes_the_socket() {
        let outbox = Outbox::default();
        outbox.push(Frame::new(&1));
        outbox.push(Frame::new(&"a".repeat(limits::OUTBOX_BYTES)));
        assert_eq!(take(&outbox), (vec![], Poll::Ready(Some(CloseReason::BEHIND))));
    }
}
