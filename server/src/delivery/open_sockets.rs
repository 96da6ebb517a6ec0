//! Counting a process's sockets, and closing them all when it stops. The core's hub and a gateway
//! both do that.

use tokio_util::task::TaskTracker;
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::{CloseReason, Outbox};

#[derive(Default)]
pub struct OpenSockets(TaskTracker);

/// A socket is counted until this is dropped.
pub type CountedSocket = TaskTrackerToken;

impl OpenSockets {
    pub fn count_in(&self) -> CountedSocket {
        self.0.token()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Closes those outboxes at once, and so tells their clients of a restart. The future completes
    /// when every counted socket has gone.
    pub fn close_all(
        &self,
        outboxes: &mut dyn Iterator<Item = &Outbox>,
    ) -> impl Future<Output = ()> + use<> {
        for outbox in outboxes {
            outbox.close(CloseReason::RESTART);
        }
        let tracker = self.0.clone();
        tracker.close();
        async move { tracker.wait().await }
    }
}
