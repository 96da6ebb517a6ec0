//! The table `homework_tasks`.

use std::collections::BTreeMap;

use catchme_protocol::{HomeworkId, HouseId, PlayerId};
use sqlx_macros::FromRow;

use super::sets::check_author;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::db::{Db, Tx, Written, parse, to_json};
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

/// A position that the set already has is not added again.
pub async fn add(db: &Db, set_id: HomeworkId, author: PlayerId, task: Task) -> Result<()> {
    db.write(move |tx| {
        check_author(tx, &set_id, &author)?;
        insert(tx, &set_id, &task)
    })
    .await
}

/// Removing a task that has already gone is no error.
pub async fn remove(db: &Db, set_id: HomeworkId, author: PlayerId, task_id: TaskId) -> Result<()> {
    db.write(move |tx| {
        check_author(tx, &set_id, &author)?;
        tx.run("DELETE FROM homework_tasks WHERE homework_id = ? AND id = ?", (set_id, task_id))?;
        Ok(())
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
