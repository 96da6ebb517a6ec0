//! Work that runs in the background while its screen goes on taking keys.

use tokio::task::JoinHandle;

use crate::failure::Result;

/// A background task, usually one request. The default job is idle.
///
/// The task runs to its end even if the job is dropped, so leaving a screen never leaves a write
/// half done.
pub struct Job<T>(Option<JoinHandle<Result<T>>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Job(None)
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl Future<Output = Result<T>> + Send + 'static) -> Job<T> {
        Job(Some(tokio::spawn(work)))
    }

    /// Whether the job was started, and its result has not been taken yet.
    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// Waits for the result, and leaves the job idle. An idle job waits for ever, so that it can
    /// stand in a `select!` without a condition. Safe to cancel.
    pub async fn result(&mut self) -> Result<T> {
        let Some(task) = &mut self.0 else { return std::future::pending().await };
        let result = task.await.expect("a panic ends the process");
        self.0 = None;
        result
    }
}
