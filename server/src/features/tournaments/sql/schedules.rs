//! The operator's recurring arenas.

use catchme_protocol::TournamentTerms;
use jiff::{Timestamp, ToSpan, ZonedDateTime};

use crate::base::error::{Error, Result};
use crate::db::{Db, parse, to_json};
use crate::features::orders::{Order, give};

#[derive(Clone, Debug)]
pub struct Schedule {
    /// Given by storage.
    pub seq: i64,
    pub terms: TournamentTerms,
    pub first_start: ZonedDateTime,
    pub every_days: u8,
}

impl Schedule {
    pub fn start_after(&self, now: Timestamp) -> Result<ZonedDateTime> {
        let mut starts = (0..)
            .step_by(self.every_days.into())
            .map(|days: i32| self.first_start.checked_add(days.days()).map_err(Error::internal));
        let is_next =
            |start: &Result<ZonedDateTime>| !matches!(start, Ok(it) if it.timestamp() <= now);
        starts.find(is_next).expect("days without end")
    }
}

/// Returns its `seq`.
pub async fn add_schedule(db: &Db, schedule: &Schedule) -> Result<i64> {
    let sql = "INSERT INTO schedules VALUES (NULL, ?, ?, ?) RETURNING seq";
    let row = (to_json(&schedule.terms), schedule.first_start.to_string(), schedule.every_days);
    db.write(move |tx| Ok(tx.rows::<(i64,)>(sql, row)?[0].0)).await
}

/// Calls off its next arena too, unless that has begun. False if there is no such schedule.
pub async fn remove_schedule(db: &Db, seq: i64) -> Result<bool> {
    db.write(move |tx| {
        let sql = "SELECT id FROM tournaments WHERE schedule_seq = ? AND status = 'open'";
        for (tournament_id,) in tx.rows(sql, [seq])? {
            give(tx, &Order::EndTournament { tournament_id })?;
        }
        Ok(tx.run("DELETE FROM schedules WHERE seq = ?", [seq])? == 1)
    })
    .await
}

/// Each, with whether its next arena has been made.
pub async fn schedules(db: &Db) -> Result<Vec<(Schedule, bool)>> {
    let sql = "SELECT *, EXISTS (SELECT 1 FROM tournaments
            WHERE schedule_seq = s.seq AND status <> 'finished') FROM schedules s ORDER BY seq";
    let rows: Vec<(i64, String, String, u8, bool)> =
        sqlx::query_as(sql).fetch_all(&db.reader).await?;
    let schedule = |(seq, terms, start, every_days, is_made): (_, String, String, _, _)| {
        let (terms, first_start) = (parse(&terms)?, start.parse().map_err(Error::internal)?);
        Ok((Schedule { seq, terms, first_start, every_days }, is_made))
    };
    rows.into_iter().map(schedule).collect()
}
