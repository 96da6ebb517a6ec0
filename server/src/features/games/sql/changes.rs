//! Writing games: their moves, takebacks, endings and starts.

use std::sync::atomic::Ordering;
use std::time::Duration;

use catchme_protocol::{ByRole, Outcome, PlayerId, Rating, Role};
use rusqlite::params;

use super::ratings;
use crate::db::{Db, Pending, Tx, Written};
use crate::features::houses::NewHouse;
use crate::features::{game_setup, houses, lobby, players};
use crate::game::house::StoredHouse;
use crate::game::scoresheet::{Absences, Ply, Scoresheet};

/// A change to one game and the start of its successor, stored together or not at all.
#[derive(Default)]
pub struct Change {
    seq: i64,
    /// The move's number, and the move.
    moved: Option<(usize, Ply)>,
    /// The number of moves kept, and the new version offset.
    taken_back: Option<(usize, u32)>,
    /// The result, the clocks, and who was not there to see it.
    ended: Option<(Outcome, Option<ByRole<u64>>, ByRole<bool>)>,
    /// The second game of a rated duel that this change ends.
    to_rate: Option<Box<Scoresheet>>,
    start: Option<Box<Start>>,
}

/// A game to be stored.
pub struct Start {
    pub game: Scoresheet,
    /// The `seq` of the game that it follows.
    pub previous: Option<i64>,
    /// How soon its first deadline or warning can come, if it leaves memory.
    pub wake_after: Duration,
    /// Set if its house is a fresh one, which is stored with it.
    pub fresh: Option<Fresh>,
}

pub struct Fresh {
    /// The house's row in the stock, if it came from there.
    pub stock_seq: Option<i64>,
}

/// The new ratings and how far each moved, if the change ended a rated duel.
pub type Rerated = Option<Box<ByRole<(Rating, f64)>>>;

impl Change {
    /// What turns `before` into `after`.
    pub fn between(before: &Scoresheet, after: &Scoresheet) -> Change {
        let plies = after.plies.len();
        let ended = after.result.filter(|_| before.result.is_none());
        // Only a tournament's second game can be aborted, and then its duel has no result to rate.
        let is_won = ended.is_some_and(|outcome| outcome.winner.is_some());
        let ends_rated_duel = is_won && after.is_rated() && after.is_second_game();
        Change {
            seq: after.seq,
            moved: after.plies.get(before.plies.len()).map(|&ply| (plies, ply)),
            taken_back: (plies < before.plies.len()).then(|| (plies, after.version - plies as u32)),
            ended: ended.map(|outcome| (outcome, after.final_ms, after.missed_ending)),
            to_rate: ends_rated_duel.then(|| Box::new(after.clone())),
            start: None,
        }
    }

    pub fn and_start(self, start: Start) -> Change {
        Change { start: Some(Box::new(start)), ..self }
    }

    fn write(self, tx: &Tx) -> Written<Rerated> {
        let Change { seq, moved, taken_back, ended, to_rate, start } = self;
        if let Some((number, ply)) = moved {
            add_move(tx, seq, number, ply)?;
        }
        if let Some((kept, offset)) = taken_back {
            let sql = "UPDATE games SET version_offset = ?, taken_back_at = ? WHERE seq = ?";
            tx.run(sql, (offset, tx.now, seq))?;
            tx.run("DELETE FROM moves WHERE game_seq = ? AND ply > ?", (seq, kept as i64))?;
        }
        if let Some((Outcome { winner, reason }, clocks, missed)) = ended {
            let sql = "UPDATE games SET winner = ?, reason = ?, gangster_ms = ?, sheriff_ms = ?,
                ended_at = ?, wake_at = NULL, gangster_missed_ending = ?, sheriff_missed_ending = ?
                WHERE seq = ?";
            let [gangster, sheriff] =
                Role::BOTH.map(|role| clocks.map(|ms| ms[role].cast_signed()));
            let (winner, reason) = (winner.map(Role::as_str), reason.as_str());
            let row =
                (winner, reason, gangster, sheriff, tx.now, missed.gangster, missed.sheriff, seq);
            tx.run(sql, row)?;
        }
        if let Some(start) = start {
            start.write(tx)?;
        }
        Ok(to_rate.map(|game| ratings::rate(tx, &game)).transpose()?.map(Box::new))
    }
}

fn add_move(tx: &Tx, game_seq: i64, number: usize, ply: Ply) -> rusqlite::Result<usize> {
    let sql = "INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?, ?, ?)";
    let (took_ms, left_ms) = (ply.took_ms.cast_signed(), ply.left_ms.map(u64::cast_signed));
    tx.run(sql, (game_seq, number as i64, ply.wall.0, took_ms, left_ms, tx.now))
}

impl Fresh {
    /// Moves the house out of the stock.
    pub fn write(&self, tx: &Tx, house: &StoredHouse) -> Written<()> {
        game_setup::remove(tx, self.stock_seq)?;
        NewHouse::of(&house.id, &house.plan).insert(tx, None, false)
    }
}

impl Start {
    fn write(&self, tx: &Tx) -> Written<()> {
        let Start { game, previous, wake_after, fresh } = self;
        fresh.iter().try_for_each(|fresh| fresh.write(tx, &game.house))?;
        // A duel's second game starts whatever has happened, so that the duel gets its result.
        if !game.is_second_game() {
            self.check(tx)?;
        }
        houses::note_played(tx, &game.house.id)?;
        let sql =
            "INSERT INTO games (seq, id, house_id, gangster_id, sheriff_id, initial_s, increment_s,
                days_per_move, private, awaited, unseen, duel_id, duel_leader, rated, previous_seq,
                started_at, wake_at, tournament_id, gangster_entrant, sheriff_entrant, opening, dealt)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let (duel, started_at) = (game.duel.as_ref(), game.started_at.as_millisecond());
        let seats = game.tournament.as_ref();
        let row = params![
            game.seq,
            game.id,
            game.house.id,
            game.players.gangster.id,
            game.players.sheriff.id,
            game.time_control.map(|clock| clock.initial_s),
            game.time_control.map(|clock| clock.increment_s),
            game.time_control.is_none().then_some(game.pace.0),
            game.private,
            game.absences.awaited.map(Role::as_str),
            game.absences.unseen.map(Role::as_str),
            duel.map(|duel| &duel.id),
            duel.and_then(|duel| duel.score.find(|&wins| wins > 0)).map(Role::as_str),
            game.is_rated(),
            previous,
            started_at,
            started_at + wake_after.as_millis() as i64,
            seats.map(|seats| &seats.id),
            seats.map(|seats| seats.entrants.gangster),
            seats.map(|seats| seats.entrants.sheriff),
            game.opening.plies as i64,
            game.opening.is_dealt,
        ];
        tx.run(sql, row)?;
        for (number, &ply) in (1..).zip(&game.plies) {
            add_move(tx, game.seq, number, ply)?;
        }
        if let Some(previous) = previous {
            tx.run("DELETE FROM rematch_offers WHERE game_seq = ?", [previous])?;
        } else {
            let ByRole { gangster, sheriff } = &game.players;
            lobby::forget_closed(tx, &gangster.id, &sheriff.id)?;
            lobby::forget_closed(tx, &sheriff.id, &gangster.id)?;
        }
        Ok(())
    }

    /// Whatever the caller checked may have changed since, so this is the check that counts.
    fn check(&self, tx: &Tx) -> Written<()> {
        let (house_id, ByRole { gangster, sheriff }) = (&self.game.house.id, &self.game.players);
        players::check_active_in_tx(tx, &gangster.id)?;
        players::check_active_in_tx(tx, &sheriff.id)?;
        // A tournament has chosen the opponents and the house already, and its round must be played.
        if self.game.tournament.is_some() {
            return Ok(());
        }
        players::check_unblocked(tx, &gangster.id, &sheriff.id)?;
        houses::check_open(tx, house_id)?;
        // The strongest level would be an analysis by another name.
        if self.fresh.is_none() && gangster.level.or(sheriff.level).is_some() {
            let person = if gangster.level.is_some() { sheriff } else { gangster };
            houses::check_unsealed_in_tx(tx, house_id, &person.id)?;
        }
        Ok(())
    }
}

/// A start is refused if a player has been deleted or banned (`player_not_found`), if one has
/// blocked the other, or if the house is closed, or sealed for the computer.
pub fn commit(db: &Db, change: Change) -> Pending<Rerated> {
    db.write(move |tx| change.write(tx))
}

/// The `seq` for a game that is about to start.
pub fn next_game_seq(db: &Db) -> i64 {
    db.last_game_seq.fetch_add(1, Ordering::Relaxed) + 1
}

pub fn set_absences(db: &Db, game: &Scoresheet) -> Pending<()> {
    let Absences { awaited, unseen } = game.absences;
    let row = (awaited.map(Role::as_str), unseen.map(Role::as_str), game.seq);
    let sql = "UPDATE games SET awaited = ?, unseen = ? WHERE seq = ?";
    db.write(move |tx| Ok(tx.run(sql, row).map(drop)?))
}

/// Gives a role in an unfinished game to another player.
pub fn reseat(db: &Db, game: &Scoresheet, role: Role, player: PlayerId) -> Pending<()> {
    let (seq, before) = (game.seq, game.players[role].id.clone());
    db.write(move |tx| {
        players::check_active_in_tx(tx, &player)?;
        let sql = match role {
            Role::Gangster => "UPDATE games SET gangster_id = ? WHERE seq = ?",
            Role::Sheriff => "UPDATE games SET sheriff_id = ? WHERE seq = ?",
        };
        tx.run(sql, (&*player, seq))?;
        let sql = "UPDATE player_games SET player_id = ?
                WHERE player_id = ? AND house_id = '' AND reason = '' AND seq = ?";
        Ok(tx.run(sql, (&*player, before, seq)).map(drop)?)
    })
}

/// Moves only put a deadline off, so they leave `wake_at` alone and it is corrected on waking.
/// False if the game was not due, as when it is woken twice for one time.
pub fn wake_later(db: &Db, seq: i64, wait: Duration) -> Pending<bool> {
    let sql = "UPDATE games SET wake_at = ?1 + ?2 WHERE seq = ?3 AND wake_at <= ?1";
    db.write(move |tx| Ok(tx.run(sql, (tx.now, wait.as_millis() as i64, seq))? == 1))
}
