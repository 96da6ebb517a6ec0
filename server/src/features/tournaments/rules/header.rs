//! A tournament without its entrants and pairings.

use catchme_protocol::{
    HouseId, PairingSystem, Player, TournamentId, TournamentStatus as Status, TournamentSummary,
    TournamentTerms, WallId,
};
use jiff::{SignedDuration, Timestamp};
use serde_json::json;

use crate::base::error::{Code, Error, Result};
use crate::base::limits;

/// How long a tournament waits for its organiser, before its first round and between later ones.
const UNBEGUN: SignedDuration = SignedDuration::from_hours(14 * 24);
const BETWEEN_ROUNDS: SignedDuration = SignedDuration::from_hours(60 * 24);
/// How long one that runs by itself waits for two players.
const LACKING_PLAYERS: SignedDuration = SignedDuration::from_hours(1);

#[derive(Clone, Debug, Default)]
pub struct Header {
    pub id: TournamentId,
    pub code: String,
    pub terms: TournamentTerms,
    pub maker: Option<Player>,
    pub created_at: Timestamp,
    pub status: Status,
    pub round: u32,
    /// The latest round's.
    pub house_id: Option<HouseId>,
    /// The latest round's head start.
    pub opening: Vec<WallId>,
    pub locked: bool,
    pub chat: bool,
    /// The rows of its table.
    pub players: u32,
    /// Its pairings without a result.
    pub playing: u32,
    /// Nobody is paired from then on.
    pub ends_at: Option<Timestamp>,
    /// When anything last changed.
    pub touched_at: Timestamp,
}

impl Header {
    pub fn is_arena(&self) -> bool {
        self.terms.system == PairingSystem::Arena
    }

    /// `None` for an arena. Unless its organiser chose, a Swiss has enough to find a winner.
    pub fn rounds(&self) -> Option<u32> {
        let players = self.players.max(2);
        let enough = || players.next_power_of_two().ilog2().max(self.round);
        match self.terms.system {
            PairingSystem::Swiss => Some(self.terms.rounds.unwrap_or_else(enough)),
            PairingSystem::RoundRobin => Some(players.next_multiple_of(2) - 1),
            _ => None,
        }
    }

    /// Whether nobody more will be paired. It is finished once nobody is playing either.
    pub fn has_paired_all(&self, now: Timestamp) -> bool {
        self.ends_at.is_some_and(|at| at <= now) || self.rounds().is_some_and(|it| self.round >= it)
    }

    pub fn check_unfinished(&self) -> Result<()> {
        if self.status == Status::Finished { Err(Code::TournamentOver.into()) } else { Ok(()) }
    }

    /// Whether its table can take another row, were entry not locked.
    pub fn check_room(&self, now: Timestamp) -> Result<()> {
        self.check_unfinished()?;
        let limit = match self.terms.system {
            PairingSystem::Swiss => limits::SWISS_PLAYERS,
            PairingSystem::RoundRobin => limits::ROUND_ROBIN_PLAYERS,
            _ => limits::ARENA_PLAYERS,
        };
        if self.terms.system == PairingSystem::RoundRobin && self.round > 0 {
            Err(Code::EntryClosed.with(json!({"why": "begun"})))
        } else if self.has_paired_all(now) {
            Err(Code::EntryClosed.with(json!({"why": "last_round"})))
        } else if self.players as usize >= limit {
            Err(Error::too_many("entrants", limit))
        } else {
            Ok(())
        }
    }

    /// Since when it has waited for its next round.
    pub fn waits_since(&self) -> Timestamp {
        let start = self.terms.starts_at.filter(|_| self.status == Status::Open);
        start.map_or(self.touched_at, |start| start.max(self.touched_at))
    }

    /// When it ends by itself, if no round can be or has been started by then and the server has
    /// been running all the while.
    pub fn lapses_at(&self) -> Timestamp {
        let patience = match (self.terms.starts_at, self.status) {
            (Some(_), _) => LACKING_PLAYERS,
            (None, Status::Open) => UNBEGUN,
            (None, _) => BETWEEN_ROUNDS,
        };
        self.waits_since() + patience
    }

    /// From when it has something to do without being asked. `None` once it is finished.
    pub fn wake_at(&self) -> Option<Timestamp> {
        let is_busy = self.playing > 0 || self.has_paired_all(self.touched_at);
        match (self.status, self.terms.starts_at) {
            (Status::Finished, _) => None,
            _ if is_busy || self.ends_at.is_some() => Some(self.touched_at),
            (Status::Running, Some(_)) => Some(self.touched_at),
            (_, start) => Some(start.unwrap_or_else(|| self.lapses_at())),
        }
    }

    pub fn summary(&self, now: Timestamp) -> TournamentSummary {
        let mut summary = TournamentSummary::default();
        (summary.id, summary.code) = (self.id.clone(), self.code.clone());
        summary.terms = self.terms.clone();
        summary.terms.rounds = self.rounds();
        summary.organiser = self.maker.clone();
        (summary.status, summary.round, summary.players) = (self.status, self.round, self.players);
        (summary.locked, summary.chat) = (self.locked, self.chat);
        summary.can_enter = !self.locked && self.check_room(now).is_ok();
        (summary.created_at, summary.ends_at) = (self.created_at, self.ends_at);
        summary
    }
}
