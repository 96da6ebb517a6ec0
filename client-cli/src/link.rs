//! A screen's line to whoever runs its games: a server's socket, or the offline referee.

use std::time::Duration;

use catchme_protocol::{ClientMessage, ServerMessage, TournamentId};
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::Instant;

use crate::failure::{Failure, Result};

/// A full queue of news holds up its sender. Requests come from keys, and cannot fill theirs.
const QUEUE: usize = 256;
const FAREWELL: Duration = Duration::from_secs(1);

/// Tells whose request an answer is for, since pages come and go on one link.
pub type Asker = u64;

/// The asker of all that concerns the inbox, which outlives every page.
pub const INBOX: Asker = 0;
/// The asker of what no page waits for, so that its refusal is shown on none.
const NOBODY: Asker = u32::MAX as Asker;

#[derive(Serialize)]
pub struct Signed {
    #[serde(flatten)]
    pub request: ClientMessage,
    #[serde(rename = "ref")]
    asker: Asker,
}

/// What a link tells its screen.
pub enum News {
    /// The line is open, for the first time or again. Nothing is being followed.
    Up,
    /// The line is down, and requests are dropped until it is up again.
    Down,
    Message(ServerMessage),
}

/// News, and whose request it answers, if anybody's.
pub type Received = (News, Option<Asker>);

/// Parses a frame. `None` for one that this version cannot read.
pub fn read_frame(text: &str) -> Option<Received> {
    #[derive(Deserialize)]
    struct Frame {
        #[serde(flatten)]
        message: ServerMessage,
        #[serde(rename = "ref")]
        asker: Option<Asker>,
    }
    let Frame { message, asker } = serde_json::from_str(text).ok()?;
    Some((News::Message(message), asker))
}

/// How long ago `heard` was, for a countdown that stands still in a pause.
pub fn time_since(heard: Instant, paused_at: Option<Instant>) -> Duration {
    paused_at.unwrap_or_else(Instant::now).saturating_duration_since(heard)
}

/// The screen's end.
pub struct Link {
    requests: mpsc::Sender<Signed>,
    news: mpsc::Receiver<Result<Received>>,
    task: JoinHandle<()>,
    down: bool,
    paused_at: Option<Instant>,
    /// Signs the requests from now on.
    pub asker: Asker,
}

/// The other end.
pub struct FarEnd {
    pub requests: mpsc::Receiver<Signed>,
    news: mpsc::Sender<Result<Received>>,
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
        Link { requests, news, task, down: false, paused_at: None, asker: INBOX + 1 }
    }

    pub fn send(&self, message: ClientMessage) {
        self.sign(message, self.asker);
    }

    pub fn about_inbox(&self, message: ClientMessage) {
        self.sign(message, INBOX);
    }

    /// Asks for the user's own part in a tournament, now and whenever it changes.
    pub fn watch_own_entrant(&self, tournament_id: &TournamentId) {
        let tournament_id = tournament_id.clone();
        self.sign(ClientMessage::WatchEntrant { tournament_id, player_id: None }, NOBODY);
    }

    fn sign(&self, request: ClientMessage, asker: Asker) {
        self.requests.try_send(Signed { request, asker }).ok();
    }

    /// Fails once the line is gone for good. Safe to cancel.
    pub async fn next(&mut self) -> Result<Received> {
        let (news, asker) =
            self.news.recv().await.unwrap_or_else(|| Err(Failure::Said(say!("link-lost"))))?;
        self.down = matches!(news, News::Down);
        match news {
            News::Message(ServerMessage::Paused) => {
                self.paused_at = self.paused_at.or(Some(Instant::now()))
            }
            News::Message(ServerMessage::Resumed) | News::Down => self.paused_at = None,
            _ => {}
        }
        Ok((news, asker))
    }

    pub fn is_down(&self) -> bool {
        self.down
    }

    /// When the server paused, if it has not come back. Countdowns stand still from then.
    pub fn paused_at(&self) -> Option<Instant> {
        self.paused_at
    }

    /// What is wrong with the line, in a word or two.
    pub fn trouble(&self) -> Option<String> {
        match self.down {
            true => Some(say!("reconnecting")),
            false => self.paused_at.map(|_| say!("server-paused")),
        }
    }

    /// Gives the last requests a moment to get out.
    pub async fn close(self) {
        drop((self.requests, self.news));
        tokio::time::timeout(FAREWELL, self.task).await.ok();
    }
}

impl FarEnd {
    pub async fn tell(&self, news: News) {
        self.pass_on(Ok((news, None))).await;
    }

    pub async fn pass_on(&self, received: Result<Received>) {
        self.news.send(received).await.ok();
    }
}
