//! A screen's line to whoever runs its games: a server's socket, or the offline referee.

use std::time::Duration;

use catchme_protocol::{
    Actions, ClientMessage, HouseQueue, LobbyMessage, LobbyRequest, MatchMessage, ServerMessage,
};
use serde::Serialize;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use crate::failure::{Failure, Result};

/// A full queue of news holds up its sender. Requests come from keys, and cannot fill theirs.
const QUEUE: usize = 256;
const FAREWELL: Duration = Duration::from_secs(1);

/// What a screen asks of its link.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Request {
    Message(ClientMessage),
    Lobby(LobbyRequest),
}

/// What a link tells its screen.
pub enum News {
    /// The line is open, for the first time or again. Nothing is being followed.
    Up,
    /// The line is down, and requests are dropped until it is up again.
    Down,
    Message(Box<ServerMessage>),
    /// What the user may do in a game from now on.
    Actions(Actions),
    /// The user's next game is waiting for a fresh house.
    WaitingForHouse(HouseQueue),
}

impl News {
    /// `None` for a frame that this version does not know.
    pub fn read(frame: &str) -> Option<News> {
        match serde_json::from_str(frame).ok()? {
            ServerMessage::Unknown => {}
            message => return Some(News::Message(Box::new(message))),
        }
        match (serde_json::from_str(frame), serde_json::from_str(frame)) {
            (Ok(MatchMessage::Actions(actions)), _) => Some(News::Actions(actions)),
            (_, Ok(LobbyMessage::WaitingForHouse(queue))) => Some(News::WaitingForHouse(queue)),
            _ => None,
        }
    }
}

/// The screen's end.
pub struct Link {
    requests: mpsc::Sender<Request>,
    news: mpsc::Receiver<Result<News>>,
    task: JoinHandle<()>,
    down: bool,
}

/// The other end.
pub struct FarEnd {
    pub requests: mpsc::Receiver<Request>,
    news: mpsc::Sender<Result<News>>,
}

impl Link {
    /// Runs `serve` on the other end. It should return once there are no more requests.
    pub fn to<F>(serve: impl FnOnce(FarEnd) -> F) -> Link
    where
        F: Future<Output = ()> + Send + 'static,
    {
        let (requests, far_requests) = mpsc::channel(QUEUE);
        let (far_news, news) = mpsc::channel(QUEUE);
        let task = tokio::spawn(serve(FarEnd { requests: far_requests, news: far_news }));
        Link { requests, news, task, down: false }
    }

    pub fn send(&self, message: ClientMessage) {
        self.requests.try_send(Request::Message(message)).ok();
    }

    pub fn propose(&self, request: LobbyRequest) {
        self.requests.try_send(Request::Lobby(request)).ok();
    }

    /// Fails once the line is gone for good. Safe to cancel.
    pub async fn next(&mut self) -> Result<News> {
        let news =
            self.news.recv().await.unwrap_or_else(|| Err(Failure::Said(say!("link-lost"))))?;
        self.down = matches!(news, News::Down);
        Ok(news)
    }

    pub fn is_down(&self) -> bool {
        self.down
    }

    /// Gives the last requests a moment to get out.
    pub async fn close(self) {
        drop((self.requests, self.news));
        tokio::time::timeout(FAREWELL, self.task).await.ok();
    }
}

impl FarEnd {
    pub async fn tell(&self, news: Result<News>) {
        self.news.send(news).await.ok();
    }
}
