//! All that is stored of one game.

use std::sync::Arc;

use catchme_protocol::{
    self as wire, ByRole, Clock, Duel, Game, GameId, Outcome, Player, Reason, Role, TimeControl,
    TournamentId, WallId,
};
use catchme_rules::{IllegalLine, Position};
use jiff::Timestamp;

use super::house::StoredHouse;
use super::pace::Pace;
use crate::base::{ids, time};

#[derive(Clone, Debug)]
pub struct Scoresheet {
    /// Given by storage.
    pub seq: i64,
    pub id: GameId,
    pub house: Arc<StoredHouse>,
    pub players: ByRole<Arc<Player>>,
    pub time_control: Option<TimeControl>,
    /// Counts only without a `time_control`.
    pub pace: Pace,
    pub private: bool,
    pub absences: Absences,
    /// Who was away when this slow game ended, and has not seen it since.
    pub missed_ending: ByRole<bool>,
    pub duel: Option<Duel>,
    pub tournament: Option<Box<TournamentSeats>>,
    pub started_at: Timestamp,
    /// The opening's come first.
    pub plies: Vec<Ply>,
    pub opening: Opening,
    /// Where `plies` lead.
    pub position: Position,
    pub version: u32,
    pub result: Option<Outcome>,
    /// The clocks when a timed game ended.
    pub final_ms: Option<ByRole<u64>>,
    /// The ratings that a rated duel, which this game ended, left its players with.
    pub final_ratings: Option<ByRole<f64>>,
    pub next_game_id: Option<GameId>,
}

/// The moves that a game began after. Clocks, first moves and takebacks all start from there.
#[derive(Clone, Copy, Debug, Default)]
pub struct Opening {
    pub plies: usize,
    /// Whether it is a head start that the server dealt, and not a position that a player named.
    pub is_dealt: bool,
}

/// The tournament that a game is part of, and its players' numbers there.
#[derive(Clone, Debug)]
pub struct TournamentSeats {
    pub id: TournamentId,
    pub entrants: ByRole<u32>,
}

/// Who is missed at a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Absences {
    /// Whom a timed game waits for, until both players are at the board together.
    pub awaited: Option<Role>,
    /// Who was away when it started or when they were given their seat, and has not come since.
    pub unseen: Option<Role>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    pub wall: WallId,
    pub took_ms: u64,
    /// The mover's clock afterwards.
    pub left_ms: Option<u64>,
}

impl Scoresheet {
    /// A public single game that has yet to be stored.
    pub fn new(
        id: GameId,
        house: Arc<StoredHouse>,
        players: ByRole<Arc<Player>>,
        time_control: Option<TimeControl>,
    ) -> Self {
        Scoresheet {
            seq: 0,
            id,
            house,
            players,
            time_control,
            pace: Pace::SLOWEST,
            private: false,
            absences: Absences::default(),
            missed_ending: ByRole::default(),
            duel: None,
            tournament: None,
            started_at: time::timestamp(time::now_ms()),
            plies: Vec::new(),
            opening: Opening::default(),
            position: Position::start(),
            version: 0,
            result: None,
            final_ms: None,
            final_ratings: None,
            next_game_id: None,
        }
    }

    /// Makes a game that has yet to be stored begin after `walls`.
    pub fn begin_after(&mut self, walls: &[WallId], is_dealt: bool) -> Result<(), IllegalLine> {
        self.position = Position::after(&self.house.plan, walls)?;
        let left_ms = self.time_control.map(|clock| u64::from(clock.initial_s) * 1000);
        self.plies = walls.iter().map(|&wall| Ply { wall, took_ms: 0, left_ms }).collect();
        (self.opening, self.version) =
            (Opening { plies: walls.len(), is_dealt }, walls.len() as u32);
        Ok(())
    }

    /// Makes this the first game of a duel.
    pub fn open_duel(&mut self, rated: bool) {
        let id = self.id.clone();
        self.duel =
            Some(Duel { id, game: 1, rated, score: ByRole::default(), rating_changes: None });
    }

    /// The same terms with the roles swapped, in `house`. After a duel, it opens another. In the same
    /// house it has the same opening.
    pub fn rematch(&self, house: Arc<StoredHouse>) -> Scoresheet {
        let players = self.players.clone().swapped();
        let mut next = Scoresheet::new(ids::fresh().into(), house, players, self.time_control);
        (next.private, next.pace) = (self.private, self.pace);
        if next.house.id == self.house.id {
            let opening = &self.walls()[..self.opening.plies];
            next.begin_after(opening, self.opening.is_dealt).expect("the start of a legal game");
        }
        if let Some(duel) = &self.duel {
            next.open_duel(duel.rated);
        }
        next
    }

    /// Whether this is the first game of a duel, and somebody has won it. Whoever does not show up
    /// in a tournament loses both games by the first.
    pub fn leads_to_second_game(&self) -> bool {
        let has_winner = self.result.is_some_and(|result| result.winner.is_some());
        let is_no_show = self.awaits_entrants()
            && self.result.is_some_and(|result| result.reason == Reason::Abandoned);
        has_winner && !is_no_show && self.duel.as_ref().is_some_and(|duel| duel.game == 1)
    }

    /// The game that must follow, if there is one.
    pub fn second_game(&self) -> Option<Scoresheet> {
        let duel = self.duel.as_ref().filter(|_| self.leads_to_second_game())?;
        let duel = Some(Duel { game: 2, score: duel.score.swapped(), ..duel.clone() });
        let mut tournament = self.tournament.clone();
        tournament.iter_mut().for_each(|seats| seats.entrants = seats.entrants.swapped());
        Some(Scoresheet { duel, tournament, ..self.rematch(self.house.clone()) })
    }

    /// Takes in each player's new rating, and how far it moved.
    pub fn rerate(&mut self, ratings: ByRole<(wire::Rating, f64)>) {
        for role in Role::BOTH {
            let rating = &mut Arc::make_mut(&mut self.players[role]).rating;
            *rating = rating.and(Some(ratings[role].0));
        }
        self.final_ratings = Some(ByRole::from_fn(|role| ratings[role].0.value));
        if let Some(duel) = &mut self.duel {
            duel.rating_changes = Some(ByRole::from_fn(|role| ratings[role].1));
        }
    }

    /// The id of what its players sat down to: the duel, or else this game alone.
    pub fn sitting(&self) -> &GameId {
        self.duel.as_ref().map_or(&self.id, |duel| &duel.id)
    }

    /// The days for each move, if this is a slow game: one with no clock, outside a tournament.
    pub fn days_per_move(&self) -> Option<u8> {
        (self.time_control.is_none() && self.tournament.is_none()).then_some(self.pace.0)
    }

    pub fn is_rated(&self) -> bool {
        self.duel.as_ref().is_some_and(|duel| duel.rated)
    }

    pub fn is_second_game(&self) -> bool {
        self.duel.as_ref().is_some_and(|duel| duel.game == 2)
    }

    pub fn role_of(&self, player_id: &str) -> Option<Role> {
        self.players.find(|player| player.id == player_id)
    }

    /// Who is to move, or `None` once the game is over.
    pub fn turn(&self) -> Option<Role> {
        self.result.is_none().then(|| Role::to_move_after(self.plies.len()))
    }

    /// How many moves the players have made themselves.
    pub fn own_plies(&self) -> usize {
        self.plies.len() - self.opening.plies
    }

    pub fn both_have_moved(&self) -> bool {
        self.own_plies() >= 2
    }

    /// Whether it is a tournament's, and its players have yet to show up by moving.
    pub fn awaits_entrants(&self) -> bool {
        self.tournament.is_some() && !self.both_have_moved()
    }

    /// The index in `plies` of `role`'s last move after the opening.
    pub fn last_ply_of(&self, role: Role) -> Option<usize> {
        (self.opening.plies..self.plies.len()).rfind(|&ply| Role::to_move_after(ply) == role)
    }

    pub fn walls(&self) -> Vec<WallId> {
        self.plies.iter().map(|ply| ply.wall).collect()
    }

    /// Both clocks as the last move, or the ending, left them.
    pub fn clocks_ms(&self) -> Option<ByRole<u64>> {
        let initial = u64::from(self.time_control?.initial_s) * 1000;
        let left = |role| {
            self.last_ply_of(role).and_then(|ply| self.plies[ply].left_ms).unwrap_or(initial)
        };
        Some(self.final_ms.unwrap_or_else(|| ByRole::from_fn(left)))
    }

    pub fn wire_position(&self) -> wire::Position {
        wire::Position::new(&self.house.plan, &self.position, self.result)
    }

    /// The game with its clocks stopped and nobody present.
    pub fn to_game(&self) -> Game {
        let stopped = |ms: ByRole<u64>| Clock {
            gangster_ms: ms.gangster,
            sheriff_ms: ms.sheriff,
            running: None,
        };
        let player = |role| {
            let mut player = Player::clone(&self.players[role]);
            if let Some((rating, values)) = player.rating.as_mut().zip(self.final_ratings) {
                rating.value = values[role];
            }
            player
        };
        Game {
            id: self.id.clone(),
            house_id: self.house.id.clone(),
            house_name: self.house.plan.name().to_owned(),
            players: ByRole::from_fn(player),
            moves: self.walls(),
            opening: self.plies[..self.opening.plies].iter().map(|ply| ply.wall).collect(),
            move_times_ms: self.plies.iter().map(|ply| ply.took_ms).collect(),
            clocks_ms: self.plies.iter().filter_map(|ply| ply.left_ms).collect(),
            version: self.version,
            position: self.wire_position(),
            time_control: self.time_control,
            days_per_move: self.days_per_move(),
            clock: self.clocks_ms().map(stopped),
            started_at: self.started_at,
            next_game_id: self.next_game_id.clone(),
            private: self.private,
            duel: self.duel.clone(),
            presence: None,
            watchers: 0,
            offers: None,
            chat: Vec::new(),
        }
    }
}
