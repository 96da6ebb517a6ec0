//! All that is stored of one game.

use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{
    self as wire, ByRole, ClassId, Clock, Duel, Game, GameId, Outcome, Player, PlayerId, Presence,
    Reason, Role, TimeControl, WallId,
};
use catchme_rules::{IllegalLine, Position};
use jiff::Timestamp;

use super::computer::is_computer;
use super::days_per_move::DaysPerMove;
use super::house::StoredHouse;
use super::ratings::RatingChange;
use super::terms::{Format, GameTerms, Opening, TournamentLink};
use crate::base::{ids, time};

#[derive(Clone, Debug)]
pub struct Scoresheet {
    /// The game's number, by which other tables refer to it. It is 0 until the game is being stored.
    pub seq: i64,
    pub id: GameId,
    pub house: Arc<StoredHouse>,
    pub players: ByRole<Arc<Player>>,
    pub time_control: Option<TimeControl>,
    /// Counts only without a `time_control`.
    pub days_per_move: DaysPerMove,
    pub private: bool,
    /// The class whose members alone may see the game. Such a game is always private.
    pub class_id: Option<ClassId>,
    pub absences: Absences,
    /// Who was away when this slow game ended, and has not seen it since.
    pub missed_ending: ByRole<bool>,
    pub duel: Option<Duel>,
    pub tournament: Option<Box<TournamentLink>>,
    /// `None` unless this is a tournament's game that has been halted at some time.
    pub halt_note: Option<Box<HaltNote>>,
    pub started_at: Timestamp,
    /// Every move so far, beginning with those of the opening.
    pub plies: Vec<Ply>,
    /// How many of `plies` are the opening's. Clocks, first moves and takebacks all count from there.
    pub opening_plies: usize,
    /// Whether the opening is a head start, and not a position that a player named.
    pub has_head_start: bool,
    /// Where `plies` lead.
    pub position: Position,
    /// Rises with each move and each takeback. A move names a version, so it lands at most once.
    pub version: u32,
    pub result: Option<Outcome>,
    /// The clocks when a timed game ended.
    pub final_ms: Option<ByRole<u64>>,
    /// If this game ended a rated duel: the ratings that its players had afterwards.
    pub final_ratings: Option<ByRole<f64>>,
    /// The duel's second game or the rematch, once that has started.
    pub next_game_id: Option<GameId>,
}

/// Who has yet to come to a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Absences {
    /// Whom a timed game waits for. Its short time limits start once both players are there together.
    pub awaited: Option<Role>,
    /// Who was away when the game became theirs, and has not come since. Their inbox lists the game.
    pub unseen: Option<Role>,
}

/// How a game stood when it last halted, went on, or began to wait for somebody else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HaltNote {
    pub version: u32,
    /// Whom the game was waiting for.
    pub awaited: ByRole<bool>,
    /// How long the turn had taken.
    pub spent: Duration,
}

/// One player's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    pub wall: WallId,
    pub took_ms: u64,
    /// The mover's clock afterwards.
    pub left_ms: Option<u64>,
}

impl Scoresheet {
    /// A game that starts now, and has yet to be stored. In a duel, it is the first game.
    pub fn new(
        id: GameId,
        players: ByRole<Arc<Player>>,
        terms: GameTerms,
        house: Arc<StoredHouse>,
        opening: &Opening,
    ) -> Result<Scoresheet, IllegalLine> {
        let position = Position::after(&house.plan, &opening.walls)?;
        let left_ms = terms.time_control.map(initial_ms);
        let plies = opening.walls.iter().map(|&wall| Ply { wall, took_ms: 0, left_ms }).collect();
        let duel = match terms.format {
            Format::SingleGame => None,
            Format::Duel { rated } => Some(Duel {
                id: id.clone(),
                game: 1,
                rated,
                score: ByRole::default(),
                rating_changes: None,
            }),
        };
        Ok(Scoresheet {
            seq: 0,
            id,
            house,
            players,
            time_control: terms.time_control,
            days_per_move: terms.days_per_move,
            private: terms.private,
            class_id: None,
            absences: Absences::default(),
            missed_ending: ByRole::default(),
            duel,
            tournament: terms.tournament.map(Box::new),
            halt_note: None,
            started_at: time::timestamp(time::now_ms()),
            plies,
            opening_plies: opening.walls.len(),
            has_head_start: opening.is_head_start,
            position,
            version: opening.walls.len() as u32,
            result: None,
            final_ms: None,
            final_ratings: None,
            next_game_id: None,
        })
    }

    pub fn terms(&self) -> GameTerms {
        GameTerms {
            time_control: self.time_control,
            days_per_move: self.days_per_move,
            private: self.private,
            format: match &self.duel {
                Some(duel) => Format::Duel { rated: duel.rated },
                None => Format::SingleGame,
            },
            tournament: self.tournament.as_deref().cloned(),
        }
    }

    pub fn opening(&self) -> Opening {
        let walls = self.plies[..self.opening_plies].iter().map(|ply| ply.wall).collect();
        Opening { walls, is_head_start: self.has_head_start }
    }

    /// Whether this is the first game of a duel, and has ended so that the second must follow.
    ///
    /// An aborted game has no second. Nor does a tournament's game that a player did not show up
    /// for, since that player loses both games at once.
    pub fn leads_to_second_game(&self) -> bool {
        let (Some(duel), Some(result)) = (&self.duel, self.result) else { return false };
        let is_no_show = self.awaits_entrants() && result.reason == Reason::Abandoned;
        duel.game == 1 && result.winner.is_some() && !is_no_show
    }

    /// The duel's second game, if it must follow now. It has the same house and the same opening.
    pub fn second_game(&self) -> Option<Scoresheet> {
        if !self.leads_to_second_game() {
            return None;
        }
        let duel = self.duel.as_ref()?;
        let id = ids::new_id().into();
        let players = self.players.clone().swapped();
        let mut terms = self.terms();
        if let Some(tournament) = &mut terms.tournament {
            tournament.entrants = tournament.entrants.swapped();
        }
        let mut second = Scoresheet::new(id, players, terms, self.house.clone(), &self.opening())
            .expect("the first game began with the same opening");
        second.class_id = self.class_id.clone();
        second.duel = Some(Duel { game: 2, score: duel.score.swapped(), ..duel.clone() });
        Some(second)
    }

    /// Takes in what the duel that this game has ended did to its players' ratings.
    pub fn apply_rating_changes(&mut self, changes: ByRole<RatingChange>) {
        for role in Role::BOTH {
            // A player who has been deleted stays without a rating.
            if let Some(rating) = &mut Arc::make_mut(&mut self.players[role]).rating {
                *rating = changes[role].new_rating;
            }
        }
        self.final_ratings = Some(ByRole::from_fn(|role| changes[role].new_rating.value));
        if let Some(duel) = &mut self.duel {
            duel.rating_changes = Some(ByRole::from_fn(|role| changes[role].difference));
        }
    }

    /// The id of the duel's first game. Outside a duel, it is this game's own id.
    pub fn first_game_id(&self) -> &GameId {
        self.duel.as_ref().map_or(&self.id, |duel| &duel.id)
    }

    /// Whether the game has a clock.
    pub fn is_timed(&self) -> bool {
        self.time_control.is_some()
    }

    /// Whether the game may go on for days: it has no clock, and is not part of a tournament.
    pub fn is_slow(&self) -> bool {
        !self.is_timed() && self.tournament.is_none()
    }

    pub fn is_rated(&self) -> bool {
        self.duel.as_ref().is_some_and(|duel| duel.rated)
    }

    pub fn is_second_game(&self) -> bool {
        self.duel.as_ref().is_some_and(|duel| duel.game == 2)
    }

    pub fn role_of(&self, player_id: &PlayerId) -> Option<Role> {
        self.players.find(|player| player.id == *player_id)
    }

    /// The role that the computer plays, if it plays in this game.
    pub fn computer_role(&self) -> Option<Role> {
        self.players.find(|player| is_computer(player))
    }

    pub fn is_computer(&self, role: Role) -> bool {
        is_computer(&self.players[role])
    }

    /// Who is to move, or `None` once the game is over.
    pub fn turn(&self) -> Option<Role> {
        self.result.is_none().then(|| Role::to_move_after(self.plies.len()))
    }

    /// How many moves the players have made themselves, after the opening.
    pub fn own_plies(&self) -> usize {
        self.plies.len() - self.opening_plies
    }

    pub fn both_have_moved(&self) -> bool {
        self.own_plies() >= 2
    }

    /// Whether this is a tournament's game in which a player has yet to make their first move.
    pub fn awaits_entrants(&self) -> bool {
        self.tournament.is_some() && !self.both_have_moved()
    }

    /// Whether the game is live, and its organiser has paused it.
    pub fn is_paused(&self) -> bool {
        self.result.is_none() && self.tournament.as_ref().is_some_and(|link| link.paused)
    }

    /// Whether the game is live, and would wait for an absent player.
    pub fn waits_for_absent(&self) -> bool {
        self.result.is_none() && self.tournament.as_ref().is_some_and(|link| link.waits_for_absent)
    }

    /// Whether the game has a clock that would run if nobody were at the board.
    pub fn has_running_clock(&self) -> bool {
        let may_stand_still =
            self.absences.awaited.is_some() || self.is_paused() || self.waits_for_absent();
        self.is_timed() && !may_stand_still
    }

    /// The note about the present turn. It is blank if the game has not been halted in this turn.
    pub fn present_halt_note(&self) -> HaltNote {
        let note = self.halt_note.as_deref().copied();
        let is_present = |note: &HaltNote| note.version == self.version && self.result.is_none();
        note.filter(is_present).unwrap_or_default()
    }

    /// The index in `plies` of `role`'s last move after the opening.
    pub fn last_ply_of(&self, role: Role) -> Option<usize> {
        (self.opening_plies..self.plies.len()).rfind(|&ply| Role::to_move_after(ply) == role)
    }

    pub fn walls(&self) -> Vec<WallId> {
        self.plies.iter().map(|ply| ply.wall).collect()
    }

    /// Both clocks as the last move, or the ending, left them.
    pub fn clocks_ms(&self) -> Option<ByRole<u64>> {
        let initial = initial_ms(self.time_control?);
        let after_last_move = |role| match self.last_ply_of(role) {
            Some(ply) => self.plies[ply].left_ms.unwrap_or(initial),
            None => initial,
        };
        Some(self.final_ms.unwrap_or_else(|| ByRole::from_fn(after_last_move)))
    }

    pub fn wire_position(&self) -> wire::Position {
        wire::Position::new(&self.house.plan, &self.position, self.result)
    }

    /// The game as it goes on the wire, with its clocks stopped and nobody present.
    pub fn to_game(&self) -> Game {
        let stopped_clock = self.clocks_ms().map(|left| Clock {
            gangster_ms: left.gangster,
            sheriff_ms: left.sheriff,
            running: None,
        });
        Game {
            id: self.id.clone(),
            house_id: self.house.id.clone(),
            house_name: self.house.plan.name().to_owned(),
            players: ByRole::from_fn(|role| self.shown_player(role)),
            moves: self.walls(),
            opening: self.opening().walls,
            move_times_ms: self.plies.iter().map(|ply| ply.took_ms).collect(),
            clocks_ms: self.plies.iter().filter_map(|ply| ply.left_ms).collect(),
            version: self.version,
            position: self.wire_position(),
            time_control: self.time_control,
            days_per_move: self.is_slow().then_some(self.days_per_move.0),
            clock: stopped_clock,
            started_at: self.started_at,
            next_game_id: self.next_game_id.clone(),
            class_id: self.class_id.clone(),
            private: self.private,
            duel: self.duel.clone(),
            presence: self.is_paused().then(|| Presence { paused: true, ..Presence::default() }),
            watchers: 0,
            offers: None,
            chat: Vec::new(),
        }
    }

    /// A game that ended a rated duel shows the ratings from that moment, and not today's.
    fn shown_player(&self, role: Role) -> Player {
        let mut player = Player::clone(&self.players[role]);
        if let (Some(rating), Some(final_ratings)) = (&mut player.rating, self.final_ratings) {
            rating.value = final_ratings[role];
        }
        player
    }
}

fn initial_ms(time_control: TimeControl) -> u64 {
    u64::from(time_control.initial_s) * 1000
}
