//! A tournament without its entrants and pairings.

use catchme_protocol::{
    HouseId, PairingSystem, Player, PlayerKind, TournamentId, TournamentStatus as Status,
    TournamentSummary, TournamentTerms, WallId,
};
use jiff::{SignedDuration, Timestamp};
use serde_json::json;

use crate::base::error::{Code, Error, Result};
use crate::base::limits;

/// How long a tournament waits for its organiser, before its first round and between later ones.
const WAIT_FOR_FIRST_ROUND: SignedDuration = SignedDuration::from_hours(14 * 24);
const WAIT_FOR_LATER_ROUND: SignedDuration = SignedDuration::from_hours(60 * 24);
/// How long a tournament that runs by itself waits for two players.
const WAIT_FOR_PLAYERS: SignedDuration = SignedDuration::from_hours(1);
/// How long a pause can last. Its games keep their players from all other timed games.
const LONGEST_PAUSE: SignedDuration = SignedDuration::from_hours(24);

#[derive(Clone, Debug, Default)]
pub struct Header {
    pub id: TournamentId,
    /// The six digits that lead to it.
    pub code: String,
    pub terms: TournamentTerms,
    /// `None` for one of the operator's scheduled arenas.
    pub maker: Option<Player>,
    pub created_at: Timestamp,
    pub status: Status,
    /// The latest round, counted from 1. It is 0 before the first.
    pub round: u32,
    /// The latest round's house.
    pub house_id: Option<HouseId>,
    /// The latest round's head start.
    pub opening: Vec<WallId>,
    /// Whether an organiser has closed entry.
    pub locked: bool,
    pub chat: bool,
    /// How many rows its table has.
    pub players: u32,
    /// How many of its pairings have no result yet.
    pub playing: u32,
    /// Nobody is paired from then on.
    pub ends_at: Option<Timestamp>,
    /// Since when an organiser has had all clocks stopped.
    pub paused_at: Option<Timestamp>,
    /// Rises whenever a result that had been given changes.
    pub revision: u32,
    /// When anything last changed.
    pub touched_at: Timestamp,
}

impl Header {
    pub fn is_arena(&self) -> bool {
        self.terms.system == PairingSystem::Arena
    }

    pub fn is_running_arena(&self) -> bool {
        self.is_arena() && self.status == Status::Running
    }

    /// How many rounds there will be, or `None` for an arena. Unless its organiser has chosen, a
    /// Swiss has enough to find a winner: 3 for up to 8 players, and 4 for up to 16. On paper, duels
    /// that are added can make more rounds than were planned.
    pub fn rounds(&self) -> Option<u32> {
        let players = self.players.max(2);
        let planned = match self.terms.system {
            PairingSystem::Swiss => {
                self.terms.rounds.unwrap_or(players.next_power_of_two().ilog2())
            }
            PairingSystem::RoundRobin => players.next_multiple_of(2) - 1,
            _ => return None,
        };
        Some(planned.max(self.round))
    }

    pub fn is_in_last_round(&self) -> bool {
        self.rounds() == Some(self.round)
    }

    /// Whether its games wait for a player who is away. That takes an organiser who is there to
    /// decide them, and who may: nobody can be awarded a rated game.
    pub fn waits_for_absent(&self) -> bool {
        self.terms.starts_at.is_none() && !self.terms.rated
    }

    /// Whether any of its duels is being played on the server, or is about to be.
    pub fn has_duels_in_play(&self) -> bool {
        self.playing > 0 && !self.terms.on_paper
    }

    pub fn has_paused_too_long(&self, now: Timestamp) -> bool {
        self.paused_at.is_some_and(|at| at + LONGEST_PAUSE <= now)
    }

    /// Whether nobody more will be paired. The tournament finishes once nobody is playing either.
    pub fn has_paired_all(&self, now: Timestamp) -> bool {
        let own_time = self.paused_at.unwrap_or(now);
        self.ends_at.is_some_and(|at| at <= own_time) || self.is_in_last_round()
    }

    pub fn check_unfinished(&self) -> Result<()> {
        if self.status == Status::Finished { Err(Code::TournamentOver.into()) } else { Ok(()) }
    }

    /// Refuses a pupil unless it is a class's tournament, a bot unless bots are welcome, and a player
    /// without a rating if the games are rated.
    pub fn check_kind_of(&self, player: &Player) -> Result<()> {
        if player.kind == PlayerKind::Pupil && self.terms.class_id.is_none() {
            return Err(Code::OutsideClass.into());
        }
        if player.kind == PlayerKind::Bot && !self.terms.bots {
            return Err(entry_closed("bots"));
        }
        if self.terms.rated && player.rating.is_none() {
            return Err(Code::AccountRequired.into());
        }
        Ok(())
    }

    /// In a public tournament, only guests can go by another name. An account's name says who is
    /// playing. In a class's tournament, everybody has their name in the class.
    pub fn fixes_name_of(&self, player: &Player) -> bool {
        self.terms.class_id.is_some() || !self.terms.private && player.kind != PlayerKind::Guest
    }

    /// Whether the table can take that many more `rows`. This does not ask whether entry is locked.
    pub fn check_room(&self, rows: usize, now: Timestamp) -> Result<()> {
        self.check_unfinished()?;
        let limit = match self.terms.system {
            PairingSystem::Swiss => limits::SWISS_PLAYERS,
            PairingSystem::RoundRobin => limits::ROUND_ROBIN_PLAYERS,
            _ => limits::ARENA_PLAYERS,
        };
        if self.terms.system == PairingSystem::RoundRobin && self.round > 0 {
            Err(entry_closed("begun"))
        } else if self.has_paired_all(now) && !self.terms.on_paper {
            Err(entry_closed("last_round"))
        } else if self.players as usize + rows > limit {
            Err(Error::too_many("entrants", limit))
        } else {
            Ok(())
        }
    }

    /// Since when the tournament has waited for its next round.
    pub fn waits_since(&self) -> Timestamp {
        match (self.status, self.terms.starts_at) {
            (Status::Open, Some(start)) => start.max(self.touched_at),
            _ => self.touched_at,
        }
    }

    /// When the tournament ends by itself, unless a round begins first. Outages put this off.
    pub fn lapses_at(&self) -> Timestamp {
        let patience = match (self.terms.starts_at, self.status) {
            (Some(_), _) => WAIT_FOR_PLAYERS,
            (None, Status::Open) => WAIT_FOR_FIRST_ROUND,
            (None, _) => WAIT_FOR_LATER_ROUND,
        };
        self.waits_since() + patience
    }

    /// From when the tournament needs a director, even if nobody asks for it. `None` once it is
    /// finished.
    pub fn wake_at(&self) -> Option<Timestamp> {
        if self.status == Status::Finished {
            return None;
        }
        let runs_by_itself = self.status == Status::Running && self.terms.starts_at.is_some();
        let needs_one_now = runs_by_itself
            || self.has_duels_in_play()
            || self.paused_at.is_some()
            || self.ends_at.is_some()
            || self.playing == 0 && self.is_in_last_round();
        if needs_one_now {
            return Some(self.touched_at);
        }
        Some(self.terms.starts_at.unwrap_or_else(|| self.lapses_at()))
    }

    pub fn summary(&self, now: Timestamp) -> TournamentSummary {
        TournamentSummary {
            id: self.id.clone(),
            code: self.code.clone(),
            terms: TournamentTerms { rounds: self.rounds(), ..self.terms.clone() },
            organiser: self.maker.clone(),
            status: self.status,
            round: self.round,
            players: self.players,
            locked: self.locked,
            pairs_more: self.status != Status::Finished && !self.has_paired_all(now),
            tie_breaks: self.terms.system.tie_breaks().to_vec(),
            chat: self.chat,
            paused_at: self.paused_at,
            can_enter: !self.locked && self.check_room(1, now).is_ok(),
            created_at: self.created_at,
            ends_at: self.ends_at,
            rank: None,
        }
    }
}

/// The refusal of somebody who wants to enter or come back.
pub fn entry_closed(why: &str) -> Error {
    Code::EntryClosed.with(json!({"why": why}))
}
