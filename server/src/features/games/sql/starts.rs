//! Storing a new game.

use std::time::Duration;

use catchme_protocol::{ByRole, Role};
use rusqlite::named_params;

use super::changes::add_move;
use crate::base::error::Result;
use crate::db::{Db, Tx, Written};
use crate::features::game_setup::FreshHouseRow;
use crate::features::{class_members, houses, players};
use crate::game::scoresheet::Scoresheet;

/// A game to be stored.
pub struct Start {
    pub sheet: Scoresheet,
    /// The `seq` of the game before it, if this is a duel's second game or a rematch.
    pub previous_seq: Option<i64>,
    /// How soon its first deadline or warning can come, if it leaves memory.
    pub wake_after: Duration,
    /// Its house, if that has yet to be stored.
    pub fresh_house: Option<FreshHouseRow>,
}

/// The highest `seq` of any game, or 0 if there is no game.
pub async fn last_seq(db: &Db) -> Result<i64> {
    let sql = "SELECT coalesce(max(seq), 0) FROM games";
    Ok(sqlx::query_scalar(sql).fetch_one(&db.reader).await?)
}

impl Start {
    /// Refuses if a player has been deleted or banned (`player_not_found`), if one has blocked the
    /// other, if one is a pupil and the other a stranger, or if the house is closed. A game against the
    /// computer is also refused in a sealed house.
    pub fn write(&self, tx: &Tx) -> Written<()> {
        let sheet = &self.sheet;
        if let Some(fresh_house) = &self.fresh_house {
            fresh_house.store(tx)?;
        }
        // A duel's second game starts whatever has happened, so that the duel gets its result.
        if !sheet.is_second_game() {
            self.check(tx)?;
        }
        houses::note_played(tx, &sheet.house.id)?;
        self.insert_row(tx)?;
        for (number, &ply) in (1..).zip(&sheet.plies) {
            add_move(tx, sheet.seq, number, ply)?;
        }
        if let Some(previous_seq) = self.previous_seq {
            tx.run("UPDATE games SET next_game_id = ? WHERE seq = ?", (&sheet.id, previous_seq))?;
        }
        Ok(())
    }

    /// Whatever the caller checked may have changed since, so this is the check that counts.
    fn check(&self, tx: &Tx) -> Written<()> {
        let sheet = &self.sheet;
        let ByRole { gangster, sheriff } = &sheet.players;
        players::check_active_in_tx(tx, &gangster.id)?;
        players::check_active_in_tx(tx, &sheriff.id)?;
        // A tournament has chosen the opponents and the house already, and its round must be played.
        if sheet.tournament.is_some() {
            return Ok(());
        }
        players::check_unblocked(tx, &gangster.id, &sheriff.id)?;
        if sheet.class_id.is_some() && sheet.computer_role().is_none() {
            class_members::check_may_meet(tx, &gangster.id, &sheriff.id)?;
        }
        houses::check_open(tx, &sheet.house.id)?;
        // The computer's strongest level would give away what an analysis of a sealed house must not.
        if self.fresh_house.is_none()
            && let Some(computer) = sheet.computer_role()
        {
            let person = &sheet.players[computer.other()];
            houses::check_unsealed_in_tx(tx, &sheet.house.id, &person.id)?;
        }
        Ok(())
    }

    fn insert_row(&self, tx: &Tx) -> Written<()> {
        let sheet = &self.sheet;
        let duel = sheet.duel.as_ref();
        let duel_leader = duel.and_then(|duel| duel.score.find(|&wins| wins > 0));
        let tournament = sheet.tournament.as_ref();
        let started_at = sheet.started_at.as_millisecond();
        let sql = "INSERT INTO games (seq, id, house_id, gangster_id, sheriff_id,
                initial_s, increment_s, days_per_move, private, class_id, awaited, unseen,
                duel_id, duel_leader, rated, previous_seq, started_at, wake_at,
                tournament_id, gangster_entrant, sheriff_entrant, waits_for_absent, paused,
                opening, dealt)
            VALUES (:seq, :id, :house_id, :gangster_id, :sheriff_id,
                :initial_s, :increment_s, :days_per_move, :private, :class_id, :awaited, :unseen,
                :duel_id, :duel_leader, :rated, :previous_seq, :started_at, :wake_at,
                :tournament_id, :gangster_entrant, :sheriff_entrant, :waits_for_absent, :paused,
                :opening, :dealt)";
        let row = named_params! {
            ":seq": sheet.seq,
            ":id": sheet.id,
            ":house_id": sheet.house.id,
            ":gangster_id": sheet.players.gangster.id,
            ":sheriff_id": sheet.players.sheriff.id,
            ":initial_s": sheet.time_control.map(|clock| clock.initial_s),
            ":increment_s": sheet.time_control.map(|clock| clock.increment_s),
            ":days_per_move": (!sheet.is_timed()).then_some(sheet.days_per_move.0),
            ":private": sheet.private,
            ":class_id": sheet.class_id,
            ":awaited": sheet.absences.awaited.map(Role::as_str),
            ":unseen": sheet.absences.unseen.map(Role::as_str),
            ":duel_id": duel.map(|duel| &duel.id),
            ":duel_leader": duel_leader.map(Role::as_str),
            ":rated": sheet.is_rated(),
            ":previous_seq": self.previous_seq,
            ":started_at": started_at,
            ":wake_at": started_at + self.wake_after.as_millis() as i64,
            ":tournament_id": tournament.map(|tournament| &tournament.id),
            ":gangster_entrant": tournament.map(|tournament| tournament.entrants.gangster),
            ":sheriff_entrant": tournament.map(|tournament| tournament.entrants.sheriff),
            ":waits_for_absent": sheet.waits_for_absent(),
            ":paused": sheet.is_paused(),
            ":opening": sheet.opening_plies as i64,
            ":dealt": sheet.has_head_start,
        };
        tx.run(sql, row)?;
        Ok(())
    }
}
