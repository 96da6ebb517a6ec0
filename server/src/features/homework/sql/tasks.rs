//! The table `homework_tasks`.

use std::collections::{BTreeMap, HashMap};

use catchme_protocol::{ClassId, HomeworkId, HouseId, PlayerId, WallId};
use sqlx_macros::FromRow;

use super::sets::check_teacher;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::db::{Db, Tx, Written, parse, to_json};
use crate::features::homework::sources::Setter;
use crate::features::homework::task::{Task, TaskId, TaskPosition};
use crate::features::houses;

#[derive(FromRow)]
struct TaskRow {
    id: TaskId,
    house_id: HouseId,
    moves: String,
    is_puzzle: bool,
    answer: String,
}

/// A set's tasks. The order of their ids is the order in which they were added.
pub async fn list(db: &Db, set_id: &HomeworkId) -> Result<BTreeMap<TaskId, Task>> {
    let sql = "SELECT id, house_id, moves, is_puzzle, answer FROM homework_tasks
        WHERE homework_id = ?";
    let rows: Vec<TaskRow> = sqlx::query_as(sql).bind(set_id).fetch_all(&db.reader).await?;
    let mut tasks = BTreeMap::new();
    for TaskRow { id, house_id, moves, is_puzzle, answer } in rows {
        let position = TaskPosition { house_id, moves: parse(&moves)?, is_puzzle };
        tasks.insert(id, Task { position, answer: parse(&answer)? });
    }
    Ok(tasks)
}

/// For each position that the setter's class has had, when the latest set with it was made. Without a
/// class, that is for all the sets that the teacher has made.
pub async fn last_set(
    db: &Db,
    setter: Setter<'_>,
    except: Option<&HomeworkId>,
) -> Result<HashMap<(HouseId, Vec<WallId>), i64>> {
    let sql =
        "SELECT json_group_array(json_array(json_array(house_id, json(moves)), set_at)) FROM (
        SELECT house_id, moves, max(created_at) AS set_at
        FROM (SELECT id, created_at FROM homework WHERE class_id = ?1
            UNION ALL SELECT id, created_at FROM homework WHERE author_id = ?2 AND ?1 IS NULL) h
        CROSS JOIN homework_tasks ON homework_id = h.id
        WHERE h.id IS NOT ?3 GROUP BY house_id, moves)";
    let query = sqlx::query_scalar(sql).bind(setter.class).bind(setter.teacher).bind(except);
    Ok(db.parsed_list(query).await?.into_iter().collect())
}

/// A position that the set already has is not added again.
pub async fn add(db: &Db, set_id: HomeworkId, teacher: PlayerId, task: Task) -> Result<()> {
    db.write(move |tx| {
        check_teacher(tx, &set_id, &teacher)?;
        insert(tx, &set_id, &task)
    })
    .await
}

/// Removing a task that has already gone is no error. Returns the set's class.
pub async fn remove(
    db: &Db,
    set_id: HomeworkId,
    teacher: PlayerId,
    task_id: TaskId,
) -> Result<Option<ClassId>> {
    db.write(move |tx| {
        let class = check_teacher(tx, &set_id, &teacher)?;
        tx.run("DELETE FROM homework_tasks WHERE homework_id = ? AND id = ?", (set_id, task_id))?;
        Ok(class)
    })
    .await
}

pub(super) fn insert(tx: &Tx, set_id: &HomeworkId, task: &Task) -> Written<()> {
    let TaskPosition { house_id, moves, is_puzzle } = &task.position;
    houses::check_open(tx, house_id)?;
    let sql = "INSERT OR IGNORE INTO homework_tasks
        (homework_id, house_id, moves, is_puzzle, answer) VALUES (?, ?, ?, ?, ?)";
    tx.run(sql, (set_id, house_id, to_json(moves), is_puzzle, to_json(&task.answer)))?;
    // Counting afterwards lets a full set take a repeat of a task. A refusal undoes the insert.
    let sql = "SELECT count(*) FROM homework_tasks WHERE homework_id = ?";
    let (count,) = tx.row::<(u32,)>(sql, [set_id])?.unwrap_or_default();
    if count as usize > limits::TASKS_PER_HOMEWORK {
        return Err(Error::too_many("tasks", limits::TASKS_PER_HOMEWORK).into());
    }
    Ok(())
}
