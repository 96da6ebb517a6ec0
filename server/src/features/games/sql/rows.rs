//! From a row of `games` to a scoresheet.

use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{
    ByRole, ClassId, Duel, GameId, HouseId, Outcome, Reason, TimeControl, TournamentId, WallId,
};
use catchme_rules::Position;
use serde::Deserialize;
use sqlx_macros::FromRow;

use crate::base::error::{Error, Result};
use crate::base::time::timestamp;
use crate::db::{Db, parse, role};
use crate::features::houses;
use crate::game::days_per_move::DaysPerMove;
use crate::game::ratings::Glicko2Rating;
use crate::game::scoresheet::{Absences, HaltNote, Ply, Scoresheet};
use crate::game::terms::TournamentLink;

/// SQL for the rating that a player had after the game `g`, if that game ended a rated duel. A duel
/// that did not count for the player stored no rating, so the latest one before it is taken.
macro_rules! final_rating {
    ($id:literal) => {
        concat!(
            "iif(g.gangster_rating_change IS NULL, NULL, (SELECT value FROM ratings WHERE player_id = ",
            $id,
            " AND game_seq <= g.seq ORDER BY game_seq DESC LIMIT 1))"
        )
    };
}
pub(super) use final_rating;

/// SQL that selects a [`GameRow`] for each game `g`. Add the conditions.
macro_rules! select_games {
    () => {
        concat!(
            "SELECT g.*, ",
            player_at_game_json!("g.gangster_id", "e.number = g.gangster_entrant"), " AS gangster, ",
            player_at_game_json!("g.sheriff_id", "e.number = g.sheriff_entrant"), " AS sheriff, ",
            final_rating!("g.gangster_id"), " AS gangster_rating, ",
            final_rating!("g.sheriff_id"), " AS sheriff_rating,
                (SELECT json_group_array(json_array(wall, took_ms, left_ms, made_at) ORDER BY ply)
                 FROM moves WHERE game_seq = g.seq) AS moves
            FROM games g "
        )
    };
}
pub(super) use select_games;

/// The migrations say what the columns of `games` mean.
#[derive(FromRow)]
pub struct GameRow {
    pub seq: i64,
    id: GameId,
    house_id: HouseId,
    /// A `Player` as JSON.
    gangster: String,
    sheriff: String,
    /// A JSON list of [`MoveRow`]s.
    moves: String,
    opening: u16,
    dealt: bool,
    initial_s: Option<u32>,
    increment_s: Option<u32>,
    private: bool,
    class_id: Option<ClassId>,
    days_per_move: Option<u8>,
    awaited: Option<String>,
    unseen: Option<String>,
    gangster_missed_ending: bool,
    sheriff_missed_ending: bool,
    duel_id: Option<GameId>,
    duel_leader: Option<String>,
    rated: bool,
    tournament_id: Option<TournamentId>,
    gangster_entrant: Option<u32>,
    sheriff_entrant: Option<u32>,
    waits_for_absent: bool,
    paused: bool,
    gangster_awaited: bool,
    sheriff_awaited: bool,
    halt_changed_at: Option<i64>,
    halt_version: Option<u32>,
    halt_spent_ms: Option<i64>,
    next_game_id: Option<GameId>,
    started_at: i64,
    version_offset: u32,
    taken_back_at: Option<i64>,
    winner: Option<String>,
    reason: Option<String>,
    gangster_ms: Option<i64>,
    sheriff_ms: Option<i64>,
    gangster_rating_change: Option<f64>,
    sheriff_rating_change: Option<f64>,
    gangster_rating: Option<f64>,
    sheriff_rating: Option<f64>,
}

/// This is read from a JSON list, so the fields are in the order in which `select_games` has them.
#[derive(Deserialize)]
struct MoveRow {
    wall: WallId,
    took_ms: u64,
    left_ms: Option<u64>,
    made_at: i64,
}

impl GameRow {
    pub async fn to_scoresheet(&self, db: &Db) -> Result<Scoresheet> {
        let house = houses::find_house(db, &self.house_id).await?;
        let mut plies = Vec::new();
        for MoveRow { wall, took_ms, left_ms, .. } in parse::<Vec<MoveRow>>(&self.moves)? {
            plies.push(Ply { wall, took_ms, left_ms });
        }
        let walls: Vec<WallId> = plies.iter().map(|ply| ply.wall).collect();
        let final_ms = both(self.gangster_ms, self.sheriff_ms);
        Ok(Scoresheet {
            seq: self.seq,
            id: self.id.clone(),
            position: Position::after(&house.plan, &walls).map_err(Error::internal)?,
            house,
            players: ByRole {
                gangster: Arc::new(parse(&self.gangster)?),
                sheriff: Arc::new(parse(&self.sheriff)?),
            },
            time_control: self.time_control(),
            days_per_move: DaysPerMove::or_most(self.days_per_move),
            private: self.private,
            class_id: self.class_id.clone(),
            absences: self.absences(plies.len()),
            missed_ending: ByRole {
                gangster: self.gangster_missed_ending,
                sheriff: self.sheriff_missed_ending,
            },
            duel: self.duel(),
            tournament: self.tournament().map(Box::new),
            halt_note: self.halt_note().map(Box::new),
            started_at: timestamp(self.started_at),
            opening_plies: self.opening.into(),
            has_head_start: self.dealt,
            version: plies.len() as u32 + self.version_offset,
            plies,
            result: self.result(),
            final_ms: final_ms.map(|left| ByRole::from_fn(|role| left[role].unsigned_abs())),
            final_ratings: self.final_ratings(),
            next_game_id: self.next_game_id.clone(),
        })
    }

    /// When the last of these happened: the game's start, a move, a takeback, or the start or the end
    /// of a halt.
    pub fn idle_since(&self) -> Result<i64> {
        let moves: Vec<MoveRow> = parse(&self.moves)?;
        if self.halt_version == Some(moves.len() as u32 + self.version_offset)
            && let Some(changed_at) = self.halt_changed_at
        {
            return Ok(changed_at);
        }
        let moved_at = moves.last().map(|last| last.made_at);
        Ok(moved_at.max(self.taken_back_at).unwrap_or(self.started_at))
    }

    fn time_control(&self) -> Option<TimeControl> {
        Some(TimeControl { initial_s: self.initial_s?, increment_s: self.increment_s? })
    }

    fn absences(&self, plies: usize) -> Absences {
        // The end of a wait is stored apart from the moves, and that write can fail.
        let both_have_moved = plies >= usize::from(self.opening) + 2;
        Absences {
            awaited: if both_have_moved { None } else { role(self.awaited.as_deref()) },
            unseen: role(self.unseen.as_deref()),
        }
    }

    fn result(&self) -> Option<Outcome> {
        let reason = Reason::from_name(self.reason.as_deref()?);
        Some(Outcome { winner: role(self.winner.as_deref()), reason })
    }

    fn duel(&self) -> Option<Duel> {
        let id = self.duel_id.clone()?;
        let earlier_winner = role(self.duel_leader.as_deref());
        let winner = role(self.winner.as_deref());
        let wins = |role| u8::from(earlier_winner == Some(role)) + u8::from(winner == Some(role));
        Some(Duel {
            game: if id == self.id { 1 } else { 2 },
            id,
            rated: self.rated,
            score: ByRole::from_fn(wins),
            rating_changes: both(self.gangster_rating_change, self.sheriff_rating_change),
        })
    }

    fn tournament(&self) -> Option<TournamentLink> {
        let entrants = both(self.gangster_entrant, self.sheriff_entrant)?;
        Some(TournamentLink {
            id: self.tournament_id.clone()?,
            entrants,
            waits_for_absent: self.waits_for_absent,
            paused: self.paused,
        })
    }

    fn halt_note(&self) -> Option<HaltNote> {
        Some(HaltNote {
            version: self.halt_version?,
            awaited: ByRole { gangster: self.gangster_awaited, sheriff: self.sheriff_awaited },
            spent: Duration::from_millis(self.halt_spent_ms?.unsigned_abs()),
        })
    }

    fn final_ratings(&self) -> Option<ByRole<f64>> {
        let ended_rated_duel = self.gangster_rating_change.is_some();
        let first_rating = Glicko2Rating::new().rating;
        ended_rated_duel.then(|| ByRole {
            gangster: self.gangster_rating.unwrap_or(first_rating),
            sheriff: self.sheriff_rating.unwrap_or(first_rating),
        })
    }
}

fn both<T>(gangster: Option<T>, sheriff: Option<T>) -> Option<ByRole<T>> {
    Some(ByRole { gangster: gangster?, sheriff: sheriff? })
}
