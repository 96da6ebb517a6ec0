//! A request that runs while its page goes on taking keys.

use tokio::task::JoinHandle;

use crate::failure::Result;

/// It runs to its end even if it is dropped, so leaving a page never leaves a write half done.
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

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// The result, once. With nothing running it waits for ever. Safe to cancel.
    pub async fn done(&mut self) -> Result<T> {
        let Some(task) = &mut self.0 else { return std::future::pending().await };
        let result = task.await.expect("a panic ends the process");
        self.0 = None;
        result
    }
}
