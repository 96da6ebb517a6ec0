//! Playing or watching a game.

mod keys;
mod known;
mod panel;
mod view;

use catchme_protocol::{ClientMessage, Game, ServerMessage, WallId};
pub use known::KnownGame;

use super::picker::Picker;
use super::plan_view::PlanView;
use super::{Screen, replay};
use crate::analyst::Analyst;
use crate::failure::{Failure, Result};
use crate::link::{Link, News};
use crate::server::Api;
use crate::words::catalog;

/// A game on screen, and what the user is in the middle of.
struct Sitting {
    known: KnownGame,
    board: PlanView,
    /// `None` offline.
    api: Option<Api>,
    /// The game to follow. Ahead of `known` while the next one is being fetched.
    following: String,
    picker: Picker,
    mode: Mode,
    /// The ply that the user has stepped back to.
    looking_at: Option<usize>,
    /// A move that has been made here and not yet announced.
    pending: Option<WallId>,
    /// Shown until the next key.
    notice: Option<String>,
    /// How the game before this one ended, which a duel leaves no time to read.
    last_game: Option<String>,
}

enum Mode {
    Playing,
    Chatting(String),
    Asking(Question),
}

/// What is not done without a yes.
#[derive(Clone, Copy)]
enum Question {
    Surrender(WallId),
    Resign,
    Abort,
    Leave,
}

/// Where a key leads, if away from the game.
enum Exit {
    Leave,
    Review,
}

/// Shows the game, and those that follow from it, until the user leaves. Returns the last.
pub async fn play(
    screen: &mut Screen,
    link: &mut Link,
    known: KnownGame,
    analyst: Analyst,
) -> Result<Game> {
    let mut sitting = Sitting {
        following: known.game.id.clone(),
        known,
        board: PlanView::new(analyst.house),
        api: analyst.api,
        picker: Picker::default(),
        mode: Mode::Playing,
        looking_at: None,
        pending: None,
        notice: None,
        last_game: None,
    };
    loop {
        sitting.show(screen, link.is_down())?;
        tokio::select! {
            // Keys act on the latest position.
            biased;
            news = link.next() => sitting.hear(news?, link).await,
            input = screen.next() => match sitting.take(input?, link) {
                Some(Exit::Leave) => return Ok(sitting.known.game),
                Some(Exit::Review) => {
                    let analyst = Analyst { house: sitting.board.house.clone(), api: sitting.api.clone() };
                    replay::replay(screen, sitting.known.game.clone(), analyst, true, None).await?;
                }
                None => {}
            },
        }
    }
}

impl Sitting {
    async fn hear(&mut self, news: News, link: &Link) {
        let version = self.known.game.version;
        match news {
            News::Up => self.follow(link),
            News::Down => {}
            News::Actions(allowed) => self.known.allow(allowed),
            News::WaitingForHouse(queue) => {
                self.notice = Some(say!("waiting-for-house", ahead = queue.ahead));
            }
            News::Message(message) => match *message {
                ServerMessage::Snapshot { game, previous_game_id } => {
                    let follows = previous_game_id.as_ref() == Some(&self.following);
                    if follows || game.id == self.following {
                        self.resume(*game, link).await;
                    } else {
                        self.notice = Some(say!("other-game-began"));
                        link.send(ClientMessage::Unwatch { game_id: game.id });
                    }
                }
                ServerMessage::Error { problem, .. } => {
                    self.pending = None;
                    self.notice = Some(catalog().problem(&problem));
                }
                event => {
                    if self.known.apply(event).is_err() {
                        self.follow(link);
                    }
                }
            },
        }
        let over = self.known.game.position.result.is_some();
        if self.known.game.version != version || over {
            self.pending = None;
            self.looking_at.take_if(|ply| {
                self.known.seat().is_some() && !over || *ply > self.known.game.moves.len()
            });
            if matches!(self.mode, Mode::Asking(question) if over || matches!(question, Question::Surrender(_)))
            {
                self.mode = Mode::Playing;
            }
        }
    }

    fn follow(&self, link: &Link) {
        link.send(ClientMessage::Watch { game_id: self.following.clone() });
    }

    fn move_on_to(&mut self, next: String, link: &Link) {
        link.send(ClientMessage::Unwatch { game_id: std::mem::replace(&mut self.following, next) });
        self.follow(link);
    }

    /// Takes a snapshot of this game, or of the one that has followed it.
    async fn resume(&mut self, game: Game, link: &Link) {
        self.following.clone_from(&game.id);
        let before = &self.known.game;
        if game.id == before.id {
            if let Some(wall) = self.pending.filter(|_| game.version == before.version) {
                // Safe even if the first try was only slow: a move lands at most once.
                link.send(self.known.crossing(wall));
            }
            if let (Some(next), None) = (&game.next_game_id, &before.next_game_id) {
                self.move_on_to(next.clone(), link);
            }
        } else {
            if let Some(api) = self.api.as_ref().filter(|_| game.house_id != before.house_id) {
                match api.house(&game.house_id).await {
                    Ok(house) => self.board = PlanView::new(house),
                    Err(Failure::Unreachable(_)) => return,
                    Err(failure) => return self.notice = Some(failure.to_string()),
                }
            }
            let ending = before.position.result.map(|outcome| catalog().outcome(outcome));
            self.last_game = ending.map(|ending| say!("last-game", ending = ending));
            (self.pending, self.looking_at, self.notice) = (None, None, None);
            self.picker.clear();
        }
        self.known.replace(game);
    }
}
