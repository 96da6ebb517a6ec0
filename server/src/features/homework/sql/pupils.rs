//! The tables `pupils` and `task_work`: who has started each set, and their work on each task.

use catchme_protocol::{HomeworkId, PlayerId, Pupil, Slip, WorkState};

use super::sets::{check_author, find_author};
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::db::{Db, from_word, parse, to_json, to_word};
use crate::features::homework::task::TaskId;
use crate::features::players::{check_active_in_tx, check_unblocked, player_json};

/// What a pupil has just done in a task.
#[derive(Clone, Copy)]
pub enum Progress {
    /// They made a wrong move.
    Slipped(Slip),
    Won,
    SawSolution,
}

/// SQL for the pupils `u` that meet `$condition`, each as the JSON of a [`Pupil`]. Banned players
/// are left out.
macro_rules! select_pupils {
    ($condition:literal) => {
        concat!(
            "SELECT json_object(
                'player', json(",
            player_json!("u.player_id"),
            "),
                'name', u.name,
                'work', json((
                    SELECT json_group_array(
                        json_object('task_id', task_id, 'state', state, 'slips', json(slips)))
                    FROM task_work WHERE pupil_seq = u.seq)))
            FROM pupils u
            WHERE NOT (SELECT banned FROM players WHERE id = u.player_id) AND ",
            $condition
        )
    };
}

/// A set's pupils, or `only` some of them, in the order in which they started it.
pub async fn list(db: &Db, set_id: &HomeworkId, only: Option<&[PlayerId]>) -> Result<Vec<Pupil>> {
    let sql = select_pupils!(
        "homework_id = ?1 AND (?2 IS NULL OR u.player_id IN (SELECT value FROM json_each(?2)))
        ORDER BY u.seq"
    );
    db.parsed(sqlx::query_scalar(sql).bind(set_id).bind(only.map(|ids| to_json(&ids)))).await
}

/// `None` if the player has not started the set.
pub async fn find(db: &Db, set_id: &HomeworkId, player: &PlayerId) -> Result<Option<Pupil>> {
    let sql = select_pupils!("homework_id = ? AND player_id = ?");
    Ok(db.parsed(sqlx::query_scalar(sql).bind(set_id).bind(player)).await?.pop())
}

/// Makes the player a pupil under that name. If they are one already, it changes their name.
pub async fn add_or_rename(
    db: &Db,
    set_id: HomeworkId,
    player: PlayerId,
    name: String,
) -> Result<()> {
    db.write(move |tx| {
        check_active_in_tx(tx, &player)?;
        check_unblocked(tx, &player, &find_author(tx, &set_id)?)?;
        let sql = "UPDATE pupils SET name = ? WHERE homework_id = ? AND player_id = ?";
        let was_renamed = tx.run(sql, (&name, &set_id, &player))? > 0;
        if was_renamed {
            return Ok(());
        }
        let sql = "SELECT count(*) FROM pupils WHERE homework_id = ?";
        tx.check_below_limit(sql, [&set_id], "pupils", limits::PUPILS_PER_HOMEWORK)?;
        let sql = "INSERT INTO pupils (homework_id, player_id, name) VALUES (?, ?, ?)";
        tx.run(sql, (set_id, player, name))?;
        Ok(())
    })
    .await
}

/// The schema deletes the pupil's work with them. Removing a pupil who has already gone is no
/// error.
pub async fn remove(db: &Db, set_id: HomeworkId, author: PlayerId, pupil: PlayerId) -> Result<()> {
    db.write(move |tx| {
        check_author(tx, &set_id, &author)?;
        tx.run("DELETE FROM pupils WHERE homework_id = ? AND player_id = ?", (set_id, pupil))?;
        Ok(())
    })
    .await
}

/// Adding the same progress twice changes nothing. Once the pupil has won or has seen the solution,
/// their work on that task is final.
pub async fn add_progress(
    db: &Db,
    player: PlayerId,
    task_id: TaskId,
    progress: Progress,
) -> Result<()> {
    db.write(move |tx| {
        let sql = "SELECT u.seq, coalesce(state, 'trying'), coalesce(slips, '[]')
            FROM homework_tasks t
            LEFT JOIN pupils u ON u.homework_id = t.homework_id AND player_id = ?
            LEFT JOIN task_work ON pupil_seq = u.seq AND task_id = t.id
            WHERE t.id = ?";
        let row = tx.row::<(Option<i64>, String, String)>(sql, (player, task_id))?;
        let (pupil_seq, state, slips) = row.ok_or(Code::TaskNotFound)?;
        let pupil_seq = pupil_seq.ok_or(Code::HomeworkNotStarted)?;
        let mut state: WorkState = from_word(&state)?;
        let mut slips: Vec<Slip> = parse(&slips)?;
        if state != WorkState::Trying {
            return Ok(());
        }
        match progress {
            Progress::Slipped(slip) => {
                if !slips.contains(&slip) && slips.len() < limits::SLIPS_PER_TASK {
                    slips.push(slip);
                }
            }
            Progress::Won => state = WorkState::Solved,
            Progress::SawSolution => state = WorkState::Shown,
        }
        let sql = "INSERT OR REPLACE INTO task_work (pupil_seq, task_id, state, slips)
            VALUES (?, ?, ?, ?)";
        tx.run(sql, (pupil_seq, task_id, to_word(&state), to_json(&slips)))?;
        Ok(())
    })
    .await
}
