//! The tables `pupils` and `task_work`: who has started each set, and their work on each task.
//!
//! In a class's set, a pupil gets their row in `pupils` with their first work. That row has an empty
//! name, since the class has the pupil's name.

use catchme_protocol::{ClassId, HomeworkId, HomeworkSummary, PlayerId, Pupil, Slip, WorkState};

use super::sets::{Owner, check_teacher, find_owner};
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::base::names::{DistinctNames, Name};
use crate::db::{Db, Tx, Written, flag_json, from_word, parse, to_json, to_word};
use crate::features::class_members::{self, ClassRole, is_hidden_from};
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

/// SQL for the JSON of a [`Pupil`] with that name. `players` is their row, and `u` their row in
/// `pupils`, if they have one. `h` is the set.
macro_rules! pupil_json {
    ($name:literal) => {
        concat!(
            "json_object('name', ",
            $name,
            ", 'player', json(",
            player_json!("players.id"),
            "), 'work', json((
                SELECT json_group_array(json_object(
                    'task_id', task_id, 'state', state, 'slips', json(slips), 'late', ",
            flag_json!("worked_at > h.due_at"),
            ")) FROM task_work WHERE pupil_seq = u.seq)))"
        )
    };
}

/// All the pupils of the set's class, in the class's order.
#[rustfmt::skip]
const SELECT_CLASS: &str = concat!(
    "SELECT ", pupil_json!("coalesce(m.name, players.name)"), "
    FROM homework h
    CROSS JOIN class_members m ON m.class_id = h.class_id AND NOT is_teacher
    CROSS JOIN players ON players.id = m.player_id
    LEFT JOIN pupils u ON homework_id = h.id AND u.player_id = m.player_id
    WHERE h.id = ?1 AND (?2 IS NULL OR m.player_id IN (SELECT value FROM json_each(?2)))
    ORDER BY m.seq"
);

/// Those who have started the set, in that order. Banned players are left out, and so are the pupils of
/// a class that the author has left.
#[rustfmt::skip]
const SELECT_STARTERS: &str = concat!(
    "SELECT ", pupil_json!("u.name"), "
    FROM homework h
    CROSS JOIN pupils u ON homework_id = h.id
    CROSS JOIN players ON players.id = u.player_id
    WHERE h.id = ?1 AND (?2 IS NULL OR u.player_id IN (SELECT value FROM json_each(?2)))
        AND NOT banned AND NOT ", is_hidden_from!("u.player_id", "h.author_id"), "
    ORDER BY u.seq"
);

/// A set's pupils, or `only` some of them.
pub async fn list(db: &Db, set: &HomeworkSummary, only: Option<&[PlayerId]>) -> Result<Vec<Pupil>> {
    let sql = if set.class_id.is_some() { SELECT_CLASS } else { SELECT_STARTERS };
    db.parsed(sqlx::query_scalar(sql).bind(&set.id).bind(only.map(|ids| to_json(&ids)))).await
}

/// Makes the player a pupil of a set that has no class. If they are one already, it changes their name.
/// The name gets a number if it looks like another pupil's.
pub async fn add_or_rename(
    db: &Db,
    set_id: HomeworkId,
    player: PlayerId,
    name: Name,
) -> Result<()> {
    db.write(move |tx| {
        check_active_in_tx(tx, &player)?;
        let author = find_owner(tx, &set_id)?.author;
        class_members::check_may_meet(tx, &player, &author)?;
        check_unblocked(tx, &player, &author)?;
        let sql = "SELECT name FROM pupils WHERE homework_id = ? AND player_id <> ?";
        let others: Vec<(String,)> = tx.rows(sql, (&set_id, &player))?;
        if others.len() >= limits::PUPILS_PER_HOMEWORK {
            return Err(Error::too_many("pupils", limits::PUPILS_PER_HOMEWORK).into());
        }
        let mut names = DistinctNames::default();
        for (other,) in &others {
            names.note(other);
        }
        let name = names.take(&name.text);
        let sql = "INSERT INTO pupils (homework_id, player_id, name) VALUES (?, ?, ?)
            ON CONFLICT DO UPDATE SET name = excluded.name";
        tx.run(sql, (set_id, player, name))?;
        Ok(())
    })
    .await
}

/// The schema deletes the pupil's work with them. Removing a pupil who has already gone is no
/// error. Returns the set's class.
pub async fn remove(
    db: &Db,
    set_id: HomeworkId,
    teacher: PlayerId,
    pupil: PlayerId,
) -> Result<Option<ClassId>> {
    db.write(move |tx| {
        let class = check_teacher(tx, &set_id, &teacher)?;
        tx.run("DELETE FROM pupils WHERE homework_id = ? AND player_id = ?", (set_id, pupil))?;
        Ok(class)
    })
    .await
}

/// Adding the same progress twice changes nothing. Once the pupil has won or has seen the solution,
/// their work on that task is final.
pub async fn add_progress(
    db: &Db,
    set_id: HomeworkId,
    player: PlayerId,
    task_id: TaskId,
    progress: Progress,
) -> Result<()> {
    db.write(move |tx| {
        let pupil_seq = find_or_add(tx, &set_id, &player)?;
        let sql = "SELECT coalesce(state, 'trying'), coalesce(slips, '[]')
            FROM homework_tasks t LEFT JOIN task_work ON pupil_seq = ? AND task_id = t.id
            WHERE t.id = ?";
        let row = tx.row::<(String, String)>(sql, (pupil_seq, task_id))?;
        let (state, slips) = row.ok_or(Code::TaskNotFound)?;
        let mut state: WorkState = from_word(&state)?;
        let mut slips: Vec<Slip> = parse(&slips)?;
        if state != WorkState::Trying {
            return Ok(());
        }
        match progress {
            Progress::Slipped(slip) => {
                if slips.contains(&slip) || slips.len() >= limits::SLIPS_PER_TASK {
                    return Ok(());
                }
                slips.push(slip);
            }
            Progress::Won => state = WorkState::Solved,
            Progress::SawSolution => state = WorkState::Shown,
        }
        let sql = "INSERT OR REPLACE INTO task_work (pupil_seq, task_id, state, slips, worked_at)
            VALUES (?, ?, ?, ?, ?)";
        tx.run(sql, (pupil_seq, task_id, to_word(&state), to_json(&slips), tx.now))?;
        Ok(())
    })
    .await
}

/// The number of the player's row in `pupils`. Only a pupil of the set's class gets one without starting.
fn find_or_add(tx: &Tx, set_id: &HomeworkId, player: &PlayerId) -> Written<i64> {
    if let Owner { class: Some(class), .. } = find_owner(tx, set_id)? {
        if class_members::role_in_tx(tx, &class, player)? != Some(ClassRole::Pupil) {
            return Err(Code::HomeworkNotFound.into());
        }
        let sql = "INSERT OR IGNORE INTO pupils (homework_id, player_id, name) VALUES (?, ?, '')";
        tx.run(sql, (set_id, player))?;
    }
    let sql = "SELECT seq FROM pupils WHERE homework_id = ? AND player_id = ?";
    let (seq,) = tx.row(sql, (set_id, player))?.ok_or(Code::HomeworkNotStarted)?;
    Ok(seq)
}
