//! Changing a stored game: its moves, takebacks and ending, and who is missed at it.

use std::time::Duration;

use catchme_protocol::{ByRole, GameId, Outcome, PlayerId, Role};
use rusqlite::{Params, params};

use super::ratings;
use crate::db::{Db, Pending, Tx, Written};
use crate::features::players;
use crate::game::ratings::RatingChange;
use crate::game::scoresheet::{Absences, HaltNote, Ply, Scoresheet};

/// What one step of a game changes in storage. A move that wins has an ending too.
pub struct Change {
    game_seq: i64,
    /// How many moves the game has afterwards.
    plies: usize,
    new_ply: Option<Ply>,
    /// After a takeback: by how much the game's version exceeds its number of moves.
    new_version_offset: Option<u32>,
    ending: Option<Ending>,
}

struct Ending {
    result: Outcome,
    clocks_ms: Option<ByRole<u64>>,
    missed_by: ByRole<bool>,
    /// The whole game, if it is the second of a rated duel.
    to_rate: Option<Box<Scoresheet>>,
}

impl Change {
    /// What turns `before` into `after`, which is one step further.
    pub fn between(before: &Scoresheet, after: &Scoresheet) -> Change {
        let plies = after.plies.len();
        let is_takeback = plies < before.plies.len();
        Change {
            game_seq: after.seq,
            plies,
            new_ply: after.plies.get(before.plies.len()).copied(),
            new_version_offset: is_takeback.then(|| after.version - plies as u32),
            ending: if before.result.is_none() { Ending::of(after) } else { None },
        }
    }

    /// Returns what became of the players' ratings, if the change ends a rated duel.
    pub fn write(&self, tx: &Tx) -> Written<Option<Box<ByRole<RatingChange>>>> {
        let seq = self.game_seq;
        if let Some(ply) = self.new_ply {
            add_move(tx, seq, self.plies, ply)?;
        }
        if let Some(offset) = self.new_version_offset {
            let sql = "UPDATE games SET version_offset = ?, taken_back_at = ? WHERE seq = ?";
            tx.run(sql, (offset, tx.now, seq))?;
            tx.run("DELETE FROM moves WHERE game_seq = ? AND ply > ?", (seq, self.plies as i64))?;
        }
        if let Some(ending) = &self.ending {
            ending.write(tx, seq)?;
            if let Some(second_game) = &ending.to_rate {
                return Ok(Some(Box::new(ratings::rate_duel(tx, second_game)?)));
            }
        }
        Ok(None)
    }
}

impl Ending {
    fn of(sheet: &Scoresheet) -> Option<Ending> {
        let result = sheet.result?;
        // A second game has no winner only if an organiser called it off. That duel is not rated.
        let ends_rated_duel = sheet.is_rated() && sheet.is_second_game() && result.winner.is_some();
        Some(Ending {
            result,
            clocks_ms: sheet.final_ms,
            missed_by: sheet.missed_ending,
            to_rate: ends_rated_duel.then(|| Box::new(sheet.clone())),
        })
    }

    fn write(&self, tx: &Tx, game_seq: i64) -> Written<()> {
        let sql = "UPDATE games SET winner = ?, reason = ?, gangster_ms = ?, sheriff_ms = ?,
                ended_at = ?, wake_at = NULL, gangster_missed_ending = ?, sheriff_missed_ending = ?
            WHERE seq = ?";
        let row = params![
            self.result.winner.map(Role::as_str),
            self.result.reason.as_str(),
            self.clocks_ms.map(|left| left.gangster.cast_signed()),
            self.clocks_ms.map(|left| left.sheriff.cast_signed()),
            tx.now,
            self.missed_by.gangster,
            self.missed_by.sheriff,
            game_seq,
        ];
        tx.run(sql, row)?;
        Ok(())
    }
}

const ADD_MOVE: &str = "INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?, ?, ?)";

/// Stores the next move of `sheet`. A move that ends the game needs a [`Change`] instead.
pub fn store_move(db: &Db, sheet: &Scoresheet, ply: Ply) -> Pending<()> {
    let game_seq = sheet.seq;
    let number = sheet.plies.len() + 1;
    db.write_statement(ADD_MOVE, move |now| move_row(game_seq, number, ply, now))
}

/// A game's first move has the `number` 1.
pub(super) fn add_move(tx: &Tx, game_seq: i64, number: usize, ply: Ply) -> Written<()> {
    tx.run(ADD_MOVE, move_row(game_seq, number, ply, tx.now))?;
    Ok(())
}

fn move_row(game_seq: i64, number: usize, ply: Ply, made_at: i64) -> impl Params {
    let took_ms = ply.took_ms.cast_signed();
    let left_ms = ply.left_ms.map(u64::cast_signed);
    (game_seq, number as i64, ply.wall.0, took_ms, left_ms, made_at)
}

pub fn set_absences(db: &Db, sheet: &Scoresheet) -> Pending<()> {
    let Absences { awaited, unseen } = sheet.absences;
    let row = (awaited.map(Role::as_str), unseen.map(Role::as_str), sheet.seq);
    db.write(move |tx| {
        tx.run("UPDATE games SET awaited = ?, unseen = ? WHERE seq = ?", row)?;
        Ok(())
    })
}

/// All that is stored when a game halts, goes on, or begins to wait for somebody else.
pub struct HaltChange {
    pub paused: bool,
    pub note: HaltNote,
    /// How long the game has been halted already.
    pub length: Duration,
    /// The time until the game's deadline, which can be sooner than its planned waking.
    pub time_left: Option<Duration>,
}

pub fn set_halt(db: &Db, game_seq: i64, change: HaltChange) -> Pending<()> {
    let ms = |time: Duration| time.as_millis() as i64;
    db.write(move |tx| {
        let sql = "UPDATE games SET paused = ?, gangster_awaited = ?, sheriff_awaited = ?,
                halt_changed_at = ?, halt_version = ?, halt_spent_ms = ?,
                wake_at = min(wake_at, coalesce(?, wake_at))
            WHERE seq = ?";
        let row = params![
            change.paused,
            change.note.awaited.gangster,
            change.note.awaited.sheriff,
            tx.now - ms(change.length),
            change.note.version,
            ms(change.note.spent),
            change.time_left.map(|left| tx.now + ms(left)),
            game_seq,
        ];
        tx.run(sql, row)?;
        Ok(())
    })
}

/// Notes that the player knows how the game ended. Does nothing unless they had missed that.
pub fn clear_missed_ending(tx: &Tx, game_id: &GameId, player_id: &PlayerId) -> Written<()> {
    for sql in [
        "UPDATE games SET gangster_missed_ending = 0
            WHERE id = ? AND gangster_id = ? AND gangster_missed_ending",
        "UPDATE games SET sheriff_missed_ending = 0
            WHERE id = ? AND sheriff_id = ? AND sheriff_missed_ending",
    ] {
        tx.run(sql, (game_id, player_id))?;
    }
    Ok(())
}

/// Gives a role in a live game to another player. Refuses if they have been deleted or banned.
pub fn replace_player(db: &Db, sheet: &Scoresheet, role: Role, new_id: PlayerId) -> Pending<()> {
    let seq = sheet.seq;
    let old_id = sheet.players[role].id.clone();
    db.write(move |tx| {
        players::check_active_in_tx(tx, &new_id)?;
        let sql = match role {
            Role::Gangster => "UPDATE games SET gangster_id = ? WHERE seq = ?",
            Role::Sheriff => "UPDATE games SET sheriff_id = ? WHERE seq = ?",
        };
        tx.run(sql, (&new_id, seq))?;
        let sql = "UPDATE player_games SET player_id = ?
            WHERE player_id = ? AND house_id = '' AND reason = '' AND seq = ?";
        tx.run(sql, (&new_id, old_id, seq))?;
        Ok(())
    })
}

/// Has a game that is due for waking woken again after `wait`. Returns false, and changes nothing, if
/// the game was not due, as when it is woken twice for the same time.
///
/// A move can only put a deadline off. So moves leave `wake_at` alone, and it is corrected here.
pub fn wake_later(db: &Db, game_seq: i64, wait: Duration) -> Pending<bool> {
    db.write(move |tx| {
        let sql = "UPDATE games SET wake_at = ?1 + ?2 WHERE seq = ?3 AND wake_at <= ?1";
        Ok(tx.run(sql, (tx.now, wait.as_millis() as i64, game_seq))? == 1)
    })
}
