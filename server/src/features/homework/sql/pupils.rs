//! Those who do homework, and their work on each task.

use catchme_protocol::{PlayerId, Pupil, Slip};

use super::author_of;
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::db::{Db, parse, to_json};
use crate::features::players::{check_active_in_tx, check_unblocked, player_json};

/// What a pupil has done about a task.
#[derive(Clone, Copy)]
pub enum Deed {
    Slipped(Slip),
    Won,
    Looked,
}

/// A set's pupils in the order in which they started, or `only` one. Banned ones are left out.
pub async fn pupils(db: &Db, id: &str, only: Option<&str>) -> Result<Vec<Pupil>> {
    let sql = concat!(
        "SELECT json_object('player', json(",
        player_json!("u.player_id"),
        "), 'name', u.name, 'work', json((
                SELECT json_group_array(json_object('task_id', task_id, 'state', state, 'slips', json(slips)))
                FROM task_work WHERE pupil_seq = u.seq)))
            FROM pupils u WHERE homework_id = ?1 AND (?2 IS NULL OR player_id = ?2)
                AND NOT (SELECT banned FROM players WHERE id = u.player_id) ORDER BY u.seq"
    );
    let query = sqlx::query_scalar(sql).bind(id).bind(only);
    let rows: Vec<String> = query.fetch_all(&db.reader).await?;
    rows.iter().map(|row| parse(row)).collect()
}

/// Starts a set under that name, or changes the name.
pub async fn add_pupil(db: &Db, id: String, player: PlayerId, name: String) -> Result<()> {
    db.write(move |tx| {
        check_active_in_tx(tx, &player)?;
        check_unblocked(tx, &player, &author_of(tx, &id)?.into())?;
        let sql = "UPDATE pupils SET name = ?3 WHERE homework_id = ?1 AND player_id = ?2";
        if tx.run(sql, [&id, &*player, &name])? > 0 {
            return Ok(());
        }
        let sql = "SELECT count(*) FROM pupils WHERE homework_id = ?";
        let (count,) = tx.row::<(u32,)>(sql, [&id])?.unwrap_or_default();
        if count as usize >= limits::PUPILS_PER_HOMEWORK {
            return Err(Error::too_many("pupils", limits::PUPILS_PER_HOMEWORK).into());
        }
        let sql = "INSERT INTO pupils (homework_id, player_id, name) VALUES (?, ?, ?)";
        Ok(tx.run(sql, [&id, &*player, &name]).map(drop)?)
    })
    .await
}

/// With their work. One who has already gone is no error.
pub async fn remove_pupil(db: &Db, id: &str, author: PlayerId, pupil: String) -> Result<()> {
    let sql = "DELETE FROM pupils WHERE homework_id = ? AND player_id = ?";
    super::change_homework(db, id, author, move |tx, id| Ok(tx.run(sql, [id, &pupil]).map(drop)?))
        .await
}

/// Repeating a deed changes nothing, and neither does any after a win or a look at the solution.
pub async fn add_deed(db: &Db, player: PlayerId, task_id: i64, deed: Deed) -> Result<()> {
    db.write(move |tx| {
        let sql = "SELECT u.seq, coalesce(state, 'trying'), coalesce(slips, '[]')
                FROM homework_tasks t LEFT JOIN pupils u ON u.homework_id = t.homework_id AND player_id = ?
                LEFT JOIN task_work ON pupil_seq = u.seq AND task_id = t.id WHERE t.id = ?";
        let row = tx.row::<(Option<i64>, String, String)>(sql, (&*player, task_id))?;
        let (pupil, state, slips) = row.ok_or(Code::TaskNotFound)?;
        let pupil = pupil.ok_or(Code::HomeworkNotStarted)?;
        if state != "trying" {
            return Ok(());
        }
        let mut slips: Vec<Slip> = parse(&slips)?;
        let state = match deed {
            Deed::Slipped(slip) => {
                if !slips.contains(&slip) && slips.len() < limits::SLIPS_PER_TASK {
                    slips.push(slip);
                }
                "trying"
            }
            Deed::Won => "solved",
            Deed::Looked => "shown",
        };
        let sql = "INSERT OR REPLACE INTO task_work VALUES (?, ?, ?, ?)";
        Ok(tx.run(sql, (pupil, task_id, state, to_json(&slips))).map(drop)?)
    })
    .await
}
