//! Runs games without a network. It answers the same messages as a real server, so that one screen
//! plays both online and offline games.

use std::sync::Arc;
use std::time::Duration;

use catchme_engine::{Level, Limits};
use catchme_protocol::{
    self as protocol, Action, ByRole, ClientMessage, Game, Outcome, Player, PlayerId, PlayerKind,
    Reason, Role, RoleChoice, ServerMessage, WallId,
};
use catchme_rules::{House, Position};
use tokio::time::Instant;

use crate::connection::{Connection, ConnectionEvent, ServerEnd};
use crate::failure::{Failure, Result};
use crate::phrases;

const COMPUTER_SEARCH_TIME: Duration = Duration::from_millis(900);
/// The computer never moves sooner than this, because an instant reply is easy to miss.
const SHORTEST_REPLY: Duration = Duration::from_millis(350);
const HEAD_START_SEARCH_TIME: Duration = Duration::from_secs(3);

/// The id that every person at this keyboard plays under.
pub fn keyboard_player_id() -> PlayerId {
    "keyboard".into()
}

/// Has one untimed game at a time. A rematch replaces it.
#[derive(Clone)]
pub struct OfflineServer {
    house: Arc<House>,
    game: Game,
    /// `game.position`, in the form that the engine takes.
    position: Position,
    /// Whether each game begins from a new head start.
    deals_head_starts: bool,
    turn_began: Instant,
}

impl OfflineServer {
    /// For two people at one keyboard.
    pub fn between_people(house: Arc<House>) -> OfflineServer {
        OfflineServer::new(house, ByRole::from_fn(|role| person(phrases::role(role))))
    }

    pub fn against_computer(house: Arc<House>, level: u8, choice: RoleChoice) -> OfflineServer {
        let my_role = match choice {
            RoleChoice::Gangster => Role::Gangster,
            RoleChoice::Sheriff => Role::Sheriff,
            RoleChoice::Random => Role::BOTH[rand::random_range(0..2)],
        };
        OfflineServer::new(house, ByRole::seat(my_role, person(say!("you")), computer(level)))
    }

    fn new(house: Arc<House>, players: ByRole<Player>) -> OfflineServer {
        OfflineServer {
            game: Game::unstored(&house, players, jiff::Timestamp::now()),
            house,
            position: Position::start(),
            deals_head_starts: false,
            turn_began: Instant::now(),
        }
    }

    /// Makes each game begin after `opening`, whose moves must be legal.
    pub fn with_opening(mut self, opening: Vec<WallId>) -> OfflineServer {
        self.begin_after(opening);
        self
    }

    pub fn with_head_starts(self, deals_head_starts: bool) -> OfflineServer {
        OfflineServer { deals_head_starts, ..self }
    }

    pub fn house(&self) -> Arc<House> {
        self.house.clone()
    }

    /// Returns the first game as it begins, and the connection to play it by.
    pub async fn start(mut self) -> Result<(Game, Connection)> {
        if self.deals_head_starts {
            let Some(opening) = self.find_head_start().await else {
                return Err(Failure::Other(say!("error-bad_terms", why = "no_head_start")));
            };
            self.begin_after(opening);
        }
        Ok((self.game.clone(), Connection::spawn(|end| self.serve(end))))
    }

    /// Sends the whole game after every change, where a real server would send only what changed.
    async fn serve(mut self, mut end: ServerEnd) {
        loop {
            let game_id = self.game.id.clone();
            let actions = ServerMessage::Actions { game_id, actions: self.allowed_actions() };
            end.announce(ConnectionEvent::Message(actions)).await;

            if let Some(wall) = self.computer_move().await {
                self.play(wall);
            } else {
                let Some(request) = end.outgoing.recv().await else { return };
                self.handle(request.message).await;
            }

            let game = Box::new(self.game.clone());
            let snapshot = ServerMessage::Snapshot { game, previous_game_id: None };
            end.announce(ConnectionEvent::Message(snapshot)).await;
        }
    }

    async fn handle(&mut self, message: ClientMessage) {
        let Some(mover) = self.game.position.turn else {
            if let ClientMessage::Rematch { .. } = message {
                self.begin_rematch().await;
            }
            return;
        };
        match message {
            ClientMessage::Move { version, wall, .. } if version == self.game.version => {
                self.play(wall);
            }
            ClientMessage::Resign { .. } => {
                self.update_position(Some(Outcome::lost_by(mover, Reason::Resigned)));
            }
            ClientMessage::Abort { .. } => self.update_position(Some(Outcome::ABORTED)),
            // Offline, nobody has to agree to a takeback.
            ClientMessage::OfferTakeback { .. } => {
                if let Some(plies) = self.plies_after_takeback() {
                    self.game.moves.truncate(plies);
                    self.game.move_times_ms.truncate(plies);
                    self.update_position(None);
                }
            }
            _ => {}
        }
    }

    fn allowed_actions(&self) -> Vec<Action> {
        if self.game.position.result.is_some() {
            return vec![Action::Rematch];
        }
        let mut actions = vec![Action::Resign];
        let both_have_moved = self.game.moves.len() >= self.game.opening.len() + 2;
        if !both_have_moved {
            actions.push(Action::Abort);
        }
        if self.plies_after_takeback().is_some() {
            actions.push(Action::OfferTakeback);
        }
        actions
    }

    /// How many moves a takeback would leave. Against the computer, its reply is taken back too.
    /// `None` if there is nothing to take back, since the opening always stays.
    fn plies_after_takeback(&self) -> Option<usize> {
        let taken_back = if self.game.has_computer() { 2 } else { 1 };
        let remaining = self.game.moves.len().checked_sub(taken_back)?;
        (remaining >= self.game.opening.len()).then_some(remaining)
    }

    /// `None` unless it is the computer's turn.
    async fn computer_move(&self) -> Option<WallId> {
        let mover = &self.game.players[self.game.position.turn?];
        let level = Level::new(mover.level?)?;
        let (house, position) = (self.house(), self.position);
        let search = move || {
            let limits = Limits::within(COMPUTER_SEARCH_TIME);
            catchme_engine::choose(&house, &position, level, rand::random(), &limits)
        };
        let wall = tokio::task::spawn_blocking(search).await.ok()?;
        tokio::time::sleep_until(self.turn_began + SHORTEST_REPLY).await;
        wall
    }

    /// `None` if the engine finds no even position in this house in time.
    async fn find_head_start(&self) -> Option<Vec<WallId>> {
        let house = self.house();
        let search = move || {
            catchme_engine::deal(&house, rand::random(), &Limits::within(HEAD_START_SEARCH_TIME))
        };
        tokio::task::spawn_blocking(search).await.ok()?
    }

    /// Against the computer the roles are swapped. Two people swap their own seats if they wish.
    async fn begin_rematch(&mut self) {
        if self.game.has_computer() {
            self.game.players = self.game.players.clone().swapped();
        }
        let mut opening = self.game.opening.clone();
        if self.deals_head_starts
            && let Some(head_start) = self.find_head_start().await
        {
            opening = head_start;
        }
        self.game.started_at = jiff::Timestamp::now();
        self.begin_after(opening);
    }

    fn begin_after(&mut self, opening: Vec<WallId>) {
        self.game.move_times_ms = vec![0; opening.len()];
        self.game.moves.clone_from(&opening);
        self.game.opening = opening;
        self.update_position(None);
    }

    fn play(&mut self, wall: WallId) {
        if self.game.position.legal.contains(&wall) {
            self.game.moves.push(wall);
            self.game.move_times_ms.push(self.turn_began.elapsed().as_millis() as u64);
            self.update_position(None);
        }
    }

    /// Works out the position from the moves, and begins a new turn. `result` is for an ending that
    /// the moves do not show, such as a resignation.
    fn update_position(&mut self, result: Option<Outcome>) {
        self.position = Position::after(&self.house, &self.game.moves).expect("legal moves");
        self.game.position = protocol::Position::new(&self.house, &self.position, result);
        self.game.version += 1;
        self.turn_began = Instant::now();
    }
}

fn person(name: String) -> Player {
    Player { id: keyboard_player_id(), name, kind: PlayerKind::Guest, level: None, rating: None }
}

fn computer(level: u8) -> Player {
    Player {
        id: "computer".into(),
        name: say!("player-computer", level = level),
        kind: PlayerKind::Computer,
        level: Some(level),
        rating: None,
    }
}
