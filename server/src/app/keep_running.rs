//! The three ways in which a chore runs. None of them lets a panic end the chore.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::time::sleep;

use crate::base::listeners::NewsQueue;

/// Runs `chore` now, and again after each `pause`, whether it succeeded, failed or panicked.
pub fn every<S, C, F>(
    pause: Duration,
    state: &Arc<S>,
    mut chore: C,
) -> impl Future<Output = ()> + use<S, C, F>
where
    C: FnMut(Arc<S>) -> F,
    F: Future,
{
    let state = state.clone();
    async move {
        loop {
            ends_without_panic(async { chore(state.clone()).await }).await;
            sleep(pause).await;
        }
    }
}

/// Runs a `chore` that has a loop of its own. After a panic, it is started afresh after `pause`.
pub fn restarting<S, C, F>(
    pause: Duration,
    state: &Arc<S>,
    mut chore: C,
) -> impl Future<Output = ()> + use<S, C, F>
where
    C: FnMut(Arc<S>) -> F,
    F: Future,
{
    let state = state.clone();
    async move {
        while !ends_without_panic(async { chore(state.clone()).await }).await {
            sleep(pause).await;
        }
    }
}

/// Gives `listener` each piece of news in turn. A panic loses only the piece that caused it.
pub fn for_each_news<S, News>(
    mut queue: NewsQueue<News>,
    state: &Arc<S>,
    listener: fn(&S, &News),
) -> impl Future<Output = ()> + use<S, News> {
    let state = state.clone();
    async move {
        while let Some(news) = queue.recv().await {
            ends_without_panic(async { listener(&state, &news) }).await;
        }
    }
}

/// The result of `work` is dropped. A failure, like a panic, has been logged where it arose.
async fn ends_without_panic(work: impl Future) -> bool {
    AssertUnwindSafe(work).catch_unwind().await.is_ok()
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use tokio::sync::mpsc::unbounded_channel;

    use super::*;
    use crate::base::listeners::Listeners;
    use crate::base::lock::Lock;

    #[tokio::test]
    async fn a_listener_that_panics_still_gets_the_news_that_was_waiting() {
        let listeners = Listeners::default();
        let queue = listeners.listen(|&number: &u32| number != 4);
        for number in 1..=5 {
            listeners.announce(&number);
        }
        drop(listeners);

        let heard = Arc::new(Lock::new(Vec::new()));
        let listening = for_each_news(queue, &heard, |heard, &number| {
            assert_ne!(number, 2, "on purpose");
            heard.lock().push(number);
        });
        listening.await;
        assert_eq!(*heard.lock(), [1, 3, 5]);
    }

    #[tokio::test]
    async fn a_long_chore_is_started_again_until_it_ends_without_a_panic() {
        let starts = Arc::new(AtomicUsize::new(0));
        let chore = async |starts: Arc<AtomicUsize>| {
            let earlier_starts = starts.fetch_add(1, Ordering::Relaxed);
            assert!(earlier_starts >= 2, "on purpose");
        };
        restarting(Duration::ZERO, &starts, chore).await;
        assert_eq!(starts.load(Ordering::Relaxed), 3);
    }

    #[tokio::test]
    async fn a_regular_chore_runs_again_after_a_panic() {
        let (sender, mut runs) = unbounded_channel();
        let chore = tokio::spawn(every(Duration::ZERO, &Arc::new(sender), async |sender| {
            sender.send(()).unwrap();
            panic!("on purpose");
        }));
        for _ in 0..3 {
            assert_eq!(runs.recv().await, Some(()));
        }
        chore.abort();
    }
}
