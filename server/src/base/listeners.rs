//! News from one part of the server to those built on it.

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::lock::Lock;

pub struct Listeners<T>(Lock<Vec<UnboundedSender<T>>>);

impl<T> Default for Listeners<T> {
    fn default() -> Self {
        Listeners(Lock::default())
    }
}

impl<T: Clone> Listeners<T> {
    /// All news from now on. Nobody waits for a listener, so read it without delay.
    pub fn listen(&self) -> UnboundedReceiver<T> {
        let (sender, news) = unbounded_channel();
        self.0.lock().push(sender);
        news
    }

    pub fn announce(&self, news: &T) {
        self.0.lock().retain(|listener| listener.send(news.clone()).is_ok());
    }
}
