//! Tells a task whether it was woken for one particular reason.

use std::future::poll_fn;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

/// A socket is mostly woken to write. This spares it a look at its input and its timer each time.
pub struct Bell {
    clapper: Arc<Clapper>,
    waker: Waker,
}

struct Clapper {
    rung: AtomicBool,
    task: Waker,
}

impl Wake for Clapper {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        self.rung.store(true, Ordering::Release);
        self.task.wake_by_ref();
    }
}

impl Bell {
    /// For use in the calling task alone.
    pub async fn new() -> Bell {
        let task = poll_fn(|cx| Poll::Ready(cx.waker().clone())).await;
        let clapper = Arc::new(Clapper { rung: AtomicBool::new(true), task });
        Bell { waker: clapper.clone().into(), clapper }
    }

    /// Makes the next [`Bell::poll_if_rung`] poll.
    pub fn ring(&self) {
        self.clapper.rung.store(true, Ordering::Release);
    }

    /// Skips `poll` if it was pending last time and has not asked to be woken since.
    pub fn poll_if_rung<T>(&self, poll: impl FnOnce(&mut Context) -> Poll<T>) -> Poll<T> {
        if !self.clapper.rung.swap(false, Ordering::AcqRel) {
            return Poll::Pending;
        }
        let polled = poll(&mut Context::from_waker(&self.waker));
        if polled.is_ready() {
            self.ring();
        }
        polled
    }
}
