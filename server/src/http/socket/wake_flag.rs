//! Tells a task whether it was woken for one particular reason.

use std::future::poll_fn;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

/// A socket's task is mostly woken to write. With this flag, it polls its input and its timer only
/// when one of those has woken it.
pub struct WakeFlag {
    shared: Arc<Shared>,
    /// Sets the flag, and then wakes the task.
    waker: Waker,
}

struct Shared {
    woken: AtomicBool,
    task: Waker,
}

impl Wake for Shared {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        self.woken.store(true, Ordering::Release);
        self.task.wake_by_ref();
    }
}

impl WakeFlag {
    /// The flag wakes the task that calls this, so it must not be moved to another.
    pub async fn new() -> WakeFlag {
        let task = poll_fn(|cx| Poll::Ready(cx.waker().clone())).await;
        let shared = Arc::new(Shared { woken: AtomicBool::new(true), task });
        WakeFlag { waker: shared.clone().into(), shared }
    }

    /// Makes the next [`WakeFlag::poll_if_set`] poll.
    pub fn set(&self) {
        self.shared.woken.store(true, Ordering::Release);
    }

    /// Skips `poll` if it was pending last time and has not asked to be woken since.
    pub fn poll_if_set<T>(&self, poll: impl FnOnce(&mut Context) -> Poll<T>) -> Poll<T> {
        if !self.shared.woken.swap(false, Ordering::AcqRel) {
            return Poll::Pending;
        }
        let polled = poll(&mut Context::from_waker(&self.waker));
        if polled.is_ready() {
            self.set();
        }
        polled
    }
}
