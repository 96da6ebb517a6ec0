//! A screen's line to whoever runs its games: a server's socket, or the offline referee.

use std::time::Duration;

use catchme_protocol::{
    Actions, ClientMessage, ClosedLobby, Deadline, Entrant, Game, HouseQueue, InTournament, Inbox,
    InboxMessage, InboxRequest, LobbyMessage, LobbyRequest, MatchMessage, OpenLobby, PauseMessage,
    Problem, ServerMessage, Snapshot, Summons, Tournament, TournamentMessage, TournamentRequest,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::Instant;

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
    Inbox(InboxRequest),
    Tournament(TournamentRequest),
}

/// Tells whose request an answer is for, since pages come and go on one link.
pub type Asker = u64;

/// The asker of all that concerns the inbox, which outlives every page.
pub const INBOX: Asker = 0;
/// The asker of what no page waits for, so that its refusal is shown on none.
const NOBODY: Asker = u32::MAX as Asker;

#[derive(Serialize)]
pub struct Signed {
    #[serde(flatten)]
    pub request: Request,
    #[serde(rename = "ref")]
    asker: Asker,
}

/// What a link tells its screen.
pub enum News {
    /// The line is open, for the first time or again. Nothing is being followed.
    Up,
    /// The line is down, and requests are dropped until it is up again.
    Down,
    /// The line is open, but the server behind it is away, and clocks are not charged.
    Paused,
    /// The server is back, and has sent afresh all that was followed, beginning with `your_games`.
    Resumed,
    /// Any that has no variant of its own.
    Message(Box<ServerMessage>),
    Snapshot(Snapshot),
    Refused(Problem, Option<Asker>),
    LobbyCreated {
        id: String,
        asker: Option<Asker>,
        /// Whether it is a challenge that had been sent before.
        already_open: bool,
    },
    LobbyClosed(ClosedLobby),
    /// The public lobbies, and live games.
    Lobbies(Vec<OpenLobby>, Vec<Game>),
    /// What the user may do in a game from now on.
    Actions(Actions),
    Deadline(Deadline),
    /// The user's next game is waiting for a fresh house.
    WaitingForHouse(HouseQueue),
    GameReady(Summons),
    Inbox(Inbox),
    /// With one page of its table.
    Tournament(Box<Tournament>),
    Entrant(Box<Entrant>),
    InTournament(InTournament),
}

impl News {
    /// `None` for a frame that this version does not know.
    pub fn read(frame: &str) -> Option<News> {
        let frame: Value = serde_json::from_str(frame).ok()?;
        match LobbyMessage::deserialize(&frame) {
            Ok(LobbyMessage::WaitingForHouse(queue)) => return Some(News::WaitingForHouse(queue)),
            Ok(LobbyMessage::LobbyClosed(closed)) => return Some(News::LobbyClosed(closed)),
            Ok(LobbyMessage::Lobbies(all)) => {
                return Some(News::Lobbies(
                    all.lobbies,
                    all.live.into_iter().map(|it| it.game).collect(),
                ));
            }
            _ => {}
        }
        match MatchMessage::deserialize(&frame) {
            Ok(MatchMessage::Snapshot(snapshot)) => return Some(News::Snapshot(snapshot)),
            Ok(MatchMessage::Actions(actions)) => return Some(News::Actions(actions)),
            Ok(MatchMessage::Deadline(deadline)) => return Some(News::Deadline(deadline)),
            Ok(MatchMessage::GameReady(summons)) => return Some(News::GameReady(summons)),
            _ => {}
        }
        if let Ok(InboxMessage::Inbox(inbox)) = InboxMessage::deserialize(&frame) {
            return Some(News::Inbox(inbox));
        }
        match TournamentMessage::deserialize(&frame) {
            Ok(TournamentMessage::Tournament(it)) => return Some(News::Tournament(it.tournament)),
            Ok(TournamentMessage::Entrant(it)) => return Some(News::Entrant(it.entrant)),
            Ok(TournamentMessage::InTournament(it)) => return Some(News::InTournament(it)),
            _ => {}
        }
        match PauseMessage::deserialize(&frame) {
            Ok(PauseMessage::Paused) => return Some(News::Paused),
            Ok(PauseMessage::Resumed) => return Some(News::Resumed),
            _ => {}
        }
        let asker = frame["ref"].as_u64();
        Some(match ServerMessage::deserialize(&frame).ok()? {
            ServerMessage::Unknown => return None,
            ServerMessage::Error { problem, .. } => News::Refused(problem, asker),
            ServerMessage::LobbyCreated { lobby_id, already_open } => {
                News::LobbyCreated { id: lobby_id, asker, already_open }
            }

            message => News::Message(Box::new(message)),
        })
    }
}

/// How long ago `heard` was, for a countdown that stands still in a pause.
pub fn time_since(heard: Instant, paused_at: Option<Instant>) -> Duration {
    paused_at.unwrap_or_else(Instant::now).saturating_duration_since(heard)
}

/// The screen's end.
pub struct Link {
    requests: mpsc::Sender<Signed>,
    news: mpsc::Receiver<Result<News>>,
    task: JoinHandle<()>,
    down: bool,
    paused_at: Option<Instant>,
    /// Signs the requests from now on.
    pub asker: Asker,
}

/// The other end.
pub struct FarEnd {
    pub requests: mpsc::Receiver<Signed>,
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
        Link { requests, news, task, down: false, paused_at: None, asker: INBOX + 1 }
    }

    pub fn send(&self, message: ClientMessage) {
        self.sign(Request::Message(message), self.asker);
    }

    pub fn propose(&self, request: LobbyRequest) {
        self.sign(Request::Lobby(request), self.asker);
    }

    pub fn about_inbox(&self, request: InboxRequest) {
        self.sign(Request::Inbox(request), INBOX);
    }

    pub fn about_tournament(&self, request: TournamentRequest) {
        self.sign(Request::Tournament(request), self.asker);
    }

    /// Asks for the user's own part in a tournament, now and whenever it changes.
    pub fn watch_own_entrant(&self, tournament_id: &str) {
        let (tournament_id, player_id) = (tournament_id.to_owned(), None);
        let request = TournamentRequest::WatchEntrant { tournament_id, player_id };
        self.sign(Request::Tournament(request), NOBODY);
    }

    fn sign(&self, request: Request, asker: Asker) {
        self.requests.try_send(Signed { request, asker }).ok();
    }

    /// Fails once the line is gone for good. Safe to cancel.
    pub async fn next(&mut self) -> Result<News> {
        let news =
            self.news.recv().await.unwrap_or_else(|| Err(Failure::Said(say!("link-lost"))))?;
        self.down = matches!(news, News::Down);
        match news {
            News::Paused => self.paused_at = self.paused_at.or(Some(Instant::now())),
            News::Resumed | News::Down => self.paused_at = None,
            _ => {}
        }
        Ok(news)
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
    pub async fn tell(&self, news: Result<News>) {
        self.news.send(news).await.ok();
    }
}
