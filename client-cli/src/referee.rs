//! Offline games. The referee answers the same messages as a server, so one screen plays both.

use std::sync::Arc;
use std::time::Duration;

use catchme_engine::{Level, Limits};
use catchme_protocol::{
    self as protocol, Action, ByRole, ClientMessage, Game, Outcome, Player, PlayerKind, Reason,
    Role, RoleChoice, ServerMessage, WallId,
};
use catchme_rules::{House, Position};
use tokio::time::Instant;

use crate::failure::{Failure, Result};
use crate::link::{FarEnd, Link, News};
use crate::phrases;

/// The player id of everybody at this keyboard.
pub const KEYBOARD: &str = "keyboard";
const THINKING: Duration = Duration::from_millis(900);
/// An instant reply is easy to miss.
const SHORTEST_REPLY: Duration = Duration::from_millis(350);
const DEALING: Duration = Duration::from_secs(3);

/// Keeps one untimed game at a time.
#[derive(Clone)]
pub struct Referee {
    house: Arc<House>,
    game: Game,
    /// Whether each game gets a head start of its own.
    deals: bool,
    position: Position,
    turn_began: Instant,
}

impl Referee {
    /// Two people at one keyboard.
    pub fn between_people(house: Arc<House>) -> Referee {
        let person = |role| player(KEYBOARD, phrases::role(role), None);
        Referee::new(house, ByRole::from_fn(person), 1)
    }

    pub fn against_computer(house: Arc<House>, level: u8, choice: RoleChoice) -> Referee {
        let role = match choice {
            RoleChoice::Gangster => Role::Gangster,
            RoleChoice::Sheriff => Role::Sheriff,
            RoleChoice::Random => Role::BOTH[rand::random_range(0..2)],
        };
        let computer = player("computer", say!("player-computer", level = level), Some(level));
        Referee::new(house, ByRole::seat(role, player(KEYBOARD, say!("you"), None), computer), 1)
    }

    /// Each game begins after `opening`, whose moves must be legal.
    pub fn after(mut self, opening: Vec<WallId>) -> Referee {
        self.game.move_times_ms = vec![0; opening.len()];
        self.game.moves.clone_from(&opening);
        self.game.opening = opening;
        self.settle(None);
        self
    }

    pub fn with_head_starts(self, deals: bool) -> Referee {
        Referee { deals, ..self }
    }

    /// The game as it starts, and the link to play it by.
    pub async fn start(mut self) -> Result<(Game, Link)> {
        if self.deals {
            let none = || Failure::Said(say!("error-bad_terms", why = "no_head_start"));
            let opening = self.deal().await.ok_or_else(none)?;
            self = self.after(opening);
        }
        Ok((self.game.clone(), Link::to(|end| self.serve(end))))
    }

    async fn deal(&self) -> Option<Vec<WallId>> {
        let house = self.house.clone();
        let deal = move || catchme_engine::deal(&house, rand::random(), &Limits::within(DEALING));
        tokio::task::spawn_blocking(deal).await.ok()?
    }

    fn new(house: Arc<House>, players: ByRole<Player>, version: u32) -> Referee {
        let position = Position::start();
        let game = Game { version, ..Game::unstored(&house, players, jiff::Timestamp::now()) };
        Referee { house, game, deals: false, position, turn_began: Instant::now() }
    }

    async fn serve(mut self, mut end: FarEnd) {
        loop {
            let (game_id, actions) = (self.game.id.clone(), self.actions());
            end.tell(News::Message(ServerMessage::Actions { game_id, actions })).await;
            match self.computer_move().await {
                Some(wall) => self.cross(wall),
                None => match end.requests.recv().await.map(|signed| signed.request) {
                    Some(request) => self.answer(request).await,
                    None => return,
                },
            }
            let game = Box::new(self.game.clone());
            end.tell(News::Message(ServerMessage::Snapshot { game, previous_game_id: None })).await;
        }
    }

    async fn computer_move(&self) -> Option<WallId> {
        let level = Level::new(self.game.players[self.game.position.turn?].level?)?;
        let (house, position, seed) = (self.house.clone(), self.position, rand::random());
        let think = move || {
            catchme_engine::choose(&house, &position, level, seed, &Limits::within(THINKING))
        };
        let wall = tokio::task::spawn_blocking(think).await.ok()?;
        tokio::time::sleep_until(self.turn_began + SHORTEST_REPLY).await;
        wall
    }

    fn actions(&self) -> Vec<Action> {
        if self.game.position.result.is_some() {
            return vec![Action::Rematch];
        }
        let abort = (self.game.moves.len() < self.game.opening.len() + 2).then_some(Action::Abort);
        let takeback = self.kept_after_takeback().map(|_| Action::OfferTakeback);
        [abort, Some(Action::Resign), takeback].into_iter().flatten().collect()
    }

    /// Against the computer, its reply is taken back too.
    fn kept_after_takeback(&self) -> Option<usize> {
        let computer = self.game.players.find(|player| player.level.is_some());
        let kept = self.game.moves.len().checked_sub(if computer.is_some() { 2 } else { 1 });
        kept.filter(|&kept| kept >= self.game.opening.len())
    }

    async fn answer(&mut self, request: ClientMessage) {
        let computer = self.game.players.find(|player| player.level.is_some());
        match (request, self.game.position.turn) {
            (ClientMessage::Move { version, wall, .. }, Some(_))
                if version == self.game.version =>
            {
                self.cross(wall);
            }
            (ClientMessage::Resign { .. }, Some(mover)) => {
                self.settle(Some(Outcome::lost_by(mover, Reason::Resigned)));
            }
            (ClientMessage::Abort { .. }, Some(_)) => self.settle(Some(Outcome::ABORTED)),
            (ClientMessage::OfferTakeback { .. }, Some(_)) => {
                if let Some(kept) = self.kept_after_takeback() {
                    self.game.moves.truncate(kept);
                    self.game.move_times_ms.truncate(kept);
                    self.settle(None);
                }
            }
            (ClientMessage::Rematch { .. }, None) => {
                let players = self.game.players.clone();
                let players = if computer.is_some() { players.swapped() } else { players };
                let dealt = if self.deals { self.deal().await } else { None };
                let next = Referee::new(self.house.clone(), players, self.game.version + 1);
                *self = next
                    .after(dealt.unwrap_or(self.game.opening.clone()))
                    .with_head_starts(self.deals);
            }
            _ => {}
        }
    }

    fn cross(&mut self, wall: WallId) {
        if self.game.position.legal.contains(&wall) {
            self.game.moves.push(wall);
            self.game.move_times_ms.push(self.turn_began.elapsed().as_millis() as u64);
            self.settle(None);
        }
    }

    fn settle(&mut self, result: Option<Outcome>) {
        self.position = Position::after(&self.house, &self.game.moves).expect("legal moves");
        self.game.position = protocol::Position::new(&self.house, &self.position, result);
        self.game.version += 1;
        self.turn_began = Instant::now();
    }
}

fn player(id: &str, name: String, level: Option<u8>) -> Player {
    let kind = if level.is_some() { PlayerKind::Computer } else { PlayerKind::Guest };
    Player { id: id.into(), name, kind, level, rating: None }
}
