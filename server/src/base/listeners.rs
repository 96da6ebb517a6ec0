//! News from one feature to the features that are built on it.

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::lock::Lock;

/// The news that waits for one listener. Nobody waits for a listener, so read this without delay.
pub type NewsQueue<T> = UnboundedReceiver<T>;

pub struct Listeners<T>(Lock<Vec<Listener<T>>>);

struct Listener<T> {
    is_wanted: Box<dyn Fn(&T) -> bool + Send>,
    queue: UnboundedSender<T>,
}

impl<T> Default for Listeners<T> {
    fn default() -> Self {
        Listeners(Lock::default())
    }
}

impl<T: Clone> Listeners<T> {
    /// All news from now on that `is_wanted`. That test is run by whoever announces, under a lock.
    pub fn listen(&self, is_wanted: impl Fn(&T) -> bool + Send + 'static) -> NewsQueue<T> {
        let (sender, receiver) = unbounded_channel();
        self.0.lock().push(Listener { is_wanted: Box::new(is_wanted), queue: sender });
        receiver
    }

    /// When this returns, `news` is in the queue of each listener who wants it.
    pub fn announce(&self, news: &T) {
        for listener in self.0.lock().iter() {
            if (listener.is_wanted)(news) {
                // This fails only if the listener has stopped, as it does when the server shuts down.
                let _ = listener.queue.send(news.clone());
            }
        }
    }
}
