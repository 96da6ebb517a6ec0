//! The tables `journey_stars` and `journey_tries`.

pub mod games;
pub mod player_data;

use std::collections::HashMap;

use catchme_protocol::{ClassId, PlayerId};

use super::progress::{FEWEST_STARS, FinishedStop, Outcome, Try};
use super::stops::StopPlan;
use crate::base::changes::Subject;
use crate::base::error::Result;
use crate::db::{Db, Tx, Written, to_json};
use crate::features::players::check_active_in_tx;

const SELECT_TRY: &str =
    "SELECT solved, mistakes, last_mistake FROM journey_tries WHERE player_id = ? AND stop = ?";

fn try_of((solved, mistakes, last_mistake): (u32, u32, Option<String>)) -> Try {
    Try { solved, mistakes, last_mistake }
}

pub async fn read_finished(db: &Db, player: &PlayerId) -> Result<Vec<FinishedStop>> {
    let sql = "SELECT stop, stars, finished_at FROM journey_stars WHERE player_id = ?";
    Ok(sqlx::query_as(sql).bind(player).fetch_all(&db.reader).await?)
}

pub async fn star_totals(db: &Db, players: &[PlayerId]) -> Result<HashMap<PlayerId, u32>> {
    let sql = "SELECT player_id, sum(stars) FROM journey_stars
        WHERE player_id IN (SELECT value FROM json_each(?)) GROUP BY player_id";
    let rows = sqlx::query_as(sql).bind(to_json(&players)).fetch_all(&db.reader).await?;
    Ok(rows.into_iter().collect())
}

/// A blank try if the player has made none.
pub async fn read_try(db: &Db, player: &PlayerId, plan: &StopPlan) -> Result<Try> {
    let query = sqlx::query_as(SELECT_TRY).bind(player).bind(&plan.id);
    Ok(query.fetch_optional(&db.reader).await?.map(try_of).unwrap_or_default())
}

/// Each of the player's tries, with its stop's id.
pub async fn read_tries(db: &Db, player: &PlayerId) -> Result<Vec<(String, Try)>> {
    let sql = "SELECT stop, solved, mistakes, last_mistake FROM journey_tries WHERE player_id = ?";
    let rows: Vec<(String, u32, u32, Option<String>)> =
        sqlx::query_as(sql).bind(player).fetch_all(&db.reader).await?;
    Ok(rows.into_iter().map(|row| (row.0, try_of((row.1, row.2, row.3)))).collect())
}

/// Adds an answer to the player's try, and the try's stars if it is now complete. Returns the try.
pub async fn add_answer(
    db: &Db,
    player: PlayerId,
    plan: &'static StopPlan,
    step: usize,
    outcome: Outcome,
) -> Result<Try> {
    let (tried, classes) = db
        .write(move |tx| {
            check_active_in_tx(tx, &player)?;
            let before = tx.row(SELECT_TRY, (&player, &plan.id))?.map(try_of).unwrap_or_default();
            let tried = before.after(plan.steps.len(), step, outcome);
            store_try(tx, &player, plan, &tried)?;
            let classes = match tried.stars(plan.steps.len()) {
                Some(stars) => add_stars(tx, &player, plan, stars)?,
                None => Vec::new(),
            };
            Ok((tried, classes))
        })
        .await?;
    note_stars_in(db, classes);
    Ok(tried)
}

/// Adds solved steps, given as bits, to the player's tries. A stop that they complete gets the fewest stars,
/// since nobody has counted the mistakes in them. A stop that is finished already is left alone.
pub async fn add_solved_steps(
    db: &Db,
    player: PlayerId,
    solved_by_stop: Vec<(&'static StopPlan, u32)>,
) -> Result<()> {
    let writing = db.write(move |tx| {
        check_active_in_tx(tx, &player)?;
        let mut classes = Vec::new();
        for (plan, solved) in solved_by_stop {
            let sql = "SELECT 1 FROM journey_stars WHERE player_id = ? AND stop = ?";
            if tx.exists(sql, (&player, &plan.id))? {
                continue;
            }
            let mut tried =
                tx.row(SELECT_TRY, (&player, &plan.id))?.map(try_of).unwrap_or_default();
            tried.solved |= solved;
            if tried.stars(plan.steps.len()).is_some() {
                classes.extend(add_stars(tx, &player, plan, FEWEST_STARS)?);
                tried = Try::default();
            }
            store_try(tx, &player, plan, &tried)?;
        }
        Ok(classes)
    });
    note_stars_in(db, writing.await?);
    Ok(())
}

fn store_try(tx: &Tx, player: &PlayerId, plan: &StopPlan, tried: &Try) -> Written<()> {
    let sql = "INSERT OR REPLACE INTO journey_tries VALUES (?, ?, ?, ?, ?)";
    tx.run(sql, (player, &plan.id, tried.solved, tried.mistakes, &tried.last_mistake))?;
    Ok(())
}

/// Keeps the better of these stars and the player's earlier ones. Returns the classes whose tables show them.
fn add_stars(tx: &Tx, player: &PlayerId, plan: &StopPlan, stars: u32) -> Written<Vec<ClassId>> {
    let sql = "INSERT INTO journey_stars VALUES (?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET stars = max(stars, excluded.stars)";
    tx.run(sql, (player, &plan.id, stars, tx.now))?;
    let sql = "SELECT class_id FROM class_members WHERE player_id = ? AND NOT is_teacher";
    Ok(tx.rows::<(ClassId,)>(sql, [player])?.into_iter().map(|(class,)| class).collect())
}

/// Has the open pages of these classes show their pupils' new stars.
fn note_stars_in(db: &Db, classes: Vec<ClassId>) {
    db.changes().note(classes.into_iter().map(Subject::WorkIn));
}
