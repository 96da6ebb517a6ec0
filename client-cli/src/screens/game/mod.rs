//! Playing or watching a game.

mod keys;
mod known;
mod panel;
mod view;

use std::time::Duration;

use catchme_protocol::{ClientMessage, Game, GameId, Problem, Role, ServerMessage, Tally, WallId};
pub use known::KnownGame;
use tokio::time::Instant;

use super::Screen;
use super::picker::Picker;
use super::places::Go;
use super::plan_view::PlanView;
use super::replay::Replay;
use super::screen::Event;
use crate::analyst::Analyst;
use crate::failure::{Failure, Result};
use crate::job::Job;
use crate::link::{Link, News};
use crate::server::Api;
use crate::words::catalog;

/// How long the end of a tournament's duel stays on screen.
const LINGER: Duration = Duration::from_secs(5);
const INTRO_STEP: Duration = Duration::from_millis(350);

/// A game on screen, and what the user is in the middle of.
struct Sitting {
    known: KnownGame,
    board: PlanView,
    /// `None` offline.
    api: Option<Api>,
    /// The game to follow. Ahead of `known` while the next one is being fetched.
    following: GameId,
    picker: Picker,
    mode: Mode,
    /// The ply that the user has stepped back to.
    looking_at: Option<usize>,
    /// While the opening is being played out: when its next move is shown.
    intro_step: Option<Instant>,
    /// A move that has been made here and not yet announced.
    pending: Option<WallId>,
    /// Whether the last move was sent more than once, so that a copy may be refused after it has landed.
    resent: bool,
    /// Shown until the next key.
    notice: Option<String>,
    /// How the game before this one ended, which a duel leaves no time to read.
    last_game: Option<String>,
    /// Takes the board's place, while the game is still followed.
    review: Option<Replay>,
    /// The Gangster's games against the Sheriff, asked for once the game is over.
    score: Option<Tally>,
    scoring: Option<Job<Tally>>,
    /// When the user is taken back to their tournament, unless a key or the next game comes first.
    back_at: Option<Instant>,
}

enum Mode {
    Playing,
    Chatting(String),
    Asking(Question),
}

/// What is not done without a yes.
enum Question {
    Surrender(WallId),
    Resign,
    Abort,
    Leave(Go),
}

/// Shows the game, and those that follow from it, until the user leaves. Returns the id of the
/// last, and where they went. Without a `referee`, it is played on the server.
pub async fn play(
    screen: &mut Screen,
    mut referee: Option<Link>,
    known: KnownGame,
    analyst: Analyst,
) -> Result<(GameId, Go)> {
    let mut sitting = Sitting {
        following: known.game.id.clone(),
        known,
        board: PlanView::new(analyst.house),
        api: analyst.api,
        picker: Picker::default(),
        mode: Mode::Playing,
        looking_at: None,
        intro_step: None,
        pending: None,
        resent: false,
        notice: None,
        last_game: None,
        review: None,
        score: None,
        scoring: None,
        back_at: None,
    };
    sitting.begin_intro();
    let mut waiting = false;
    loop {
        // The wait for an absent opponent may have been long, and the first move is now due.
        if std::mem::replace(&mut waiting, sitting.known.waits_for_absent()) && !waiting {
            screen.ring();
        }
        let is_due = sitting.back_at.is_some_and(|at| at <= Instant::now());
        if is_due && let Some(go) = sitting.way_to_tournament() {
            return Ok((sitting.following, go));
        }
        sitting.ask_for_score();
        if referee.is_none() {
            screen.session().show(Some(&sitting.following));
            sitting.known.paused_at = screen.session().link.paused_at();
        }
        sitting.show(screen)?;
        let (event, refereed) = tokio::select! {
            // Keys act on the latest position.
            biased;
            Some(news) = async { Some(referee.as_mut()?.next().await) } => (Event::News(news?.0), true),
            Some(()) = async {
                sitting.review.as_mut()?.work().await;
                Some(())
            } => continue,
            Some(score) = async { Some(sitting.scoring.as_mut()?.done().await) } => {
                sitting.score = score.ok();
                continue;
            }
            event = screen.next() => (event?, false),
        };

        let link = referee.as_ref().unwrap_or_else(|| &screen.session().link);
        let go = match event {
            Event::News(news) => {
                let is_other = referee.is_some() && !refereed || sitting.is_stray(&news);
                match is_other {
                    true => screen.overhear(news),
                    false => sitting.hear(news, link).await,
                }
                continue;
            }
            Event::Input(input) => sitting.take(input, link),
            Event::Go(place) => sitting.leave(Go::To(place)),
        };
        if let Some(go) = go {
            return Ok((sitting.following, go));
        }
    }
}

impl Sitting {
    /// Whether it is a snapshot of a game that is not this one or the next.
    fn is_stray(&self, news: &News) -> bool {
        let News::Message(ServerMessage::Snapshot { game, previous_game_id }) = news else {
            return false;
        };
        game.id != self.following && previous_game_id.as_ref() != Some(&self.following)
    }

    fn ask_for_score(&mut self) {
        let game = &self.known.game;
        if let (Some(api), Some(_), None) = (&self.api, game.position.result, &self.scoring) {
            let (api, [one, other]) =
                (api.clone(), Role::BOTH.map(|role| game.players[role].id.clone()));
            self.scoring = Some(Job::start(async move { api.score(&one, &other).await }));
        }
    }

    fn say(&mut self, notice: String) {
        *self.review.as_mut().map_or(&mut self.notice, |review| &mut review.notice) = Some(notice);
    }

    async fn hear(&mut self, news: News, link: &Link) {
        let (version, was_playing) = (self.known.game.version, self.known.is_playing());
        match news {
            News::Up => self.follow(link),
            News::Message(ServerMessage::WaitingForHouse { ahead }) => {
                self.say(say!("waiting-for-house", ahead = ahead))
            }
            News::Message(ServerMessage::Error { problem, .. }) => self.refused(&problem, link),
            News::Message(ServerMessage::Snapshot { game, .. }) => self.resume(*game, link).await,
            News::Message(event) => {
                let out_of_step = self.known.apply(event).is_err();
                if out_of_step {
                    self.follow(link);
                }
            }
            News::Down => {}
        }
        let over = self.known.game.position.result.is_some();
        if !over || matches!(self.mode, Mode::Chatting(_)) {
            self.back_at = None;
        } else if was_playing && self.known.tournament_id.is_some() {
            self.back_at = Some(Instant::now() + LINGER);
        }
        if self.known.game.version != version || over {
            self.pending = None;
            self.looking_at.take_if(|ply| {
                let must_see = if self.intro_step.is_some() {
                    over
                } else {
                    self.known.seat().is_some() && !over
                };
                must_see || *ply > self.known.game.moves.len()
            });
            if matches!(&self.mode, Mode::Asking(question) if over || matches!(question, Question::Surrender(_)))
            {
                self.mode = Mode::Playing;
            }
        }
    }

    fn refused(&mut self, problem: &Problem, link: &Link) {
        match (problem.code.as_str(), self.pending) {
            // The move stays pending, and the next snapshot settles it.
            ("server_paused" | "interrupted", Some(_)) => self.follow(link),
            ("stale_move" | "game_over", None) if self.resent => {}
            _ => {
                self.pending = None;
                self.say(catalog().problem(problem));
            }
        }
    }

    fn follow(&self, link: &Link) {
        link.send(ClientMessage::Watch { game_id: self.following.clone() });
    }

    fn move_on_to(&mut self, next: GameId, link: &Link) {
        self.following = next;
        self.follow(link);
    }

    /// Takes a snapshot of this game, or of the one that has followed it.
    async fn resume(&mut self, game: Game, link: &Link) {
        self.following.clone_from(&game.id);
        let is_new = game.id != self.known.game.id || game.opening != self.known.game.opening;
        let before = &self.known.game;
        if game.id == before.id {
            if let Some(wall) = self
                .pending
                .filter(|_| game.version == before.version && game.moves == before.moves)
            {
                // Safe even if the first try was only slow: a move lands at most once.
                link.send(self.known.crossing(wall));
                self.resent = true;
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
            (self.review, self.score, self.scoring) = (None, None, None);
            self.picker.clear();
        }
        self.known.replace(game);
        if is_new {
            self.begin_intro();
        }
    }

    /// Plays the opening out, if the game has one and has hardly begun.
    fn begin_intro(&mut self) {
        let game = &self.known.game;
        let is_due = !game.opening.is_empty()
            && self.known.own_plies() < 2
            && game.position.result.is_none();
        self.intro_step = is_due.then(|| Instant::now() + INTRO_STEP);
        self.looking_at = is_due.then_some(0);
    }

    /// Any key skips the rest of it.
    fn play_intro(&mut self, is_tick: bool) {
        if self.intro_step.is_some_and(|due| !is_tick || due <= Instant::now()) {
            let next = self.looking_at.map(|ply| ply + 1);
            self.looking_at = next.filter(|&ply| is_tick && ply < self.known.game.moves.len());
            self.intro_step = self.looking_at.map(|_| Instant::now() + INTRO_STEP);
        }
    }
}
