//! Sets of homework, and their tasks. A banned author's sets cannot be found.

pub mod player_data;
pub mod pupils;

use catchme_protocol::{ExerciseAnswer, HomeworkSummary, HouseId, Page, PlayerId, WallId};
use sqlx::FromRow;

use crate::base::error::{Code, Error, Result};
use crate::base::{ids, limits};
use crate::db::{Db, Tx, Window, Written, parse, to_json};
use crate::features::houses;
use crate::features::players::{check_active_in_tx, player_json};

pub struct NewTask {
    pub house_id: HouseId,
    pub moves: Vec<WallId>,
    pub is_puzzle: bool,
    pub answer: ExerciseAnswer,
}

pub struct StoredTask {
    pub id: i64,
    pub task: NewTask,
}

#[derive(FromRow)]
struct Listing {
    seq: i64,
    summary: String,
}

/// Selects listings as ?1 sees them.
macro_rules! select_listings {
    () => {
        concat!(
            "SELECT h.seq, json_object('id', h.id, 'title', title, 'author', json(",
            player_json!("h.author_id"),
            "), 'task_count', (SELECT count(*) FROM homework_tasks WHERE homework_id = h.id),
                'pupil_count', (SELECT count(*) FROM pupils WHERE homework_id = h.id),
                'solved_count', (SELECT count(*) FROM pupils u JOIN task_work ON pupil_seq = u.seq
                    WHERE homework_id = h.id AND player_id = ?1 AND state = 'solved')) AS summary
            FROM homework h WHERE NOT (SELECT banned FROM players WHERE id = h.author_id) AND "
        )
    };
}

pub async fn homework(db: &Db, id: &str, viewer: Option<&str>) -> Result<HomeworkSummary> {
    let query = sqlx::query_as(concat!(select_listings!(), "h.id = ?2")).bind(viewer).bind(id);
    let row: Option<Listing> = query.fetch_optional(&db.reader).await?;
    parse(&row.ok_or(Code::HomeworkNotFound)?.summary)
}

/// The sets that a player has `started`, or else those that they have made.
pub async fn homework_of(
    db: &Db,
    player: &str,
    started: bool,
    window: Window,
) -> Result<Page<HomeworkSummary>> {
    let sql = concat!(
        select_listings!(),
        "h.id IN (SELECT id FROM homework WHERE author_id = ?1 AND NOT ?2
                UNION ALL SELECT homework_id FROM pupils WHERE player_id = ?1 AND ?2)
            AND h.seq < ?3 ORDER BY h.seq DESC LIMIT ?4"
    );
    let query = sqlx::query_as(sql).bind(player).bind(started).bind(window.before);
    let rows: Vec<Listing> = query.bind(window.fetch()).fetch_all(&db.reader).await?;
    let Page { items, next } = window.page(rows, |row| row.seq);
    Ok(Page { items: items.iter().map(|row| parse(&row.summary)).collect::<Result<_>>()?, next })
}

pub async fn homework_tasks(db: &Db, id: &str) -> Result<Vec<StoredTask>> {
    let sql = "SELECT id, house_id, moves, is_puzzle, answer FROM homework_tasks
            WHERE homework_id = ? ORDER BY id";
    let rows = sqlx::query_as(sql).bind(id).fetch_all(&db.reader).await?;
    let task = |(id, house_id, moves, is_puzzle, answer): (i64, HouseId, String, bool, String)| {
        let (moves, answer) = (parse(&moves)?, parse(&answer)?);
        Ok(StoredTask { id, task: NewTask { house_id, moves, is_puzzle, answer } })
    };
    rows.into_iter().map(task).collect()
}

pub async fn is_organiser(db: &Db, tournament_id: &str, player: &str) -> Result<bool> {
    let query = sqlx::query("SELECT 1 FROM organisers WHERE tournament_id = ? AND player_id = ?");
    Ok(query.bind(tournament_id).bind(player).fetch_optional(&db.reader).await?.is_some())
}

/// Returns its id.
pub async fn add_homework(
    db: &Db,
    author: PlayerId,
    title: String,
    first: Option<NewTask>,
) -> Result<String> {
    db.write(move |tx| {
        check_active_in_tx(tx, &author)?;
        let sql = "SELECT count(*) FROM homework WHERE author_id = ?";
        let (count,) = tx.row::<(u32,)>(sql, [&*author])?.unwrap_or_default();
        if count as usize >= limits::HOMEWORK_PER_PLAYER {
            return Err(Error::too_many("homework", limits::HOMEWORK_PER_PLAYER).into());
        }
        let id = ids::fresh();
        let sql = "INSERT INTO homework (id, author_id, title, created_at) VALUES (?, ?, ?, ?)";
        tx.run(sql, (&id, &*author, title, tx.now))?;
        first.iter().try_for_each(|task| insert_task(tx, &id, task))?;
        Ok(id)
    })
    .await
}

pub async fn rename_homework(db: &Db, id: &str, author: PlayerId, title: String) -> Result<()> {
    change_homework(db, id, author, move |tx, id| {
        Ok(tx.run("UPDATE homework SET title = ? WHERE id = ?", [&title, id]).map(drop)?)
    })
    .await
}

/// With its tasks, and all work on them.
pub async fn delete_homework(db: &Db, id: &str, author: PlayerId) -> Result<()> {
    change_homework(db, id, author, |tx, id| {
        Ok(tx.run("DELETE FROM homework WHERE id = ?", [id]).map(drop)?)
    })
    .await
}

/// A position that the set already has is not added again.
pub async fn add_task(db: &Db, id: &str, author: PlayerId, task: NewTask) -> Result<()> {
    change_homework(db, id, author, move |tx, id| insert_task(tx, id, &task)).await
}

/// One that has already gone is no error.
pub async fn remove_task(db: &Db, id: &str, author: PlayerId, task_id: i64) -> Result<()> {
    let sql = "DELETE FROM homework_tasks WHERE homework_id = ? AND id = ?";
    change_homework(db, id, author, move |tx, id| Ok(tx.run(sql, (id, task_id)).map(drop)?)).await
}

/// Makes a change that only the set's author may make.
pub async fn change_homework(
    db: &Db,
    id: &str,
    author: PlayerId,
    change: impl FnOnce(&Tx, &str) -> Written<()> + Send + 'static,
) -> Result<()> {
    let id = id.to_owned();
    db.write(move |tx| {
        if author_of(tx, &id)? != *author {
            return Err(Code::NotYourHomework.into());
        }
        change(tx, &id)
    })
    .await
}

pub fn author_of(tx: &Tx, id: &str) -> Written<String> {
    let sql = "SELECT author_id FROM homework h JOIN players p ON p.id = author_id
        WHERE h.id = ? AND NOT banned";
    Ok(tx.row::<(String,)>(sql, [id])?.ok_or(Code::HomeworkNotFound)?.0)
}

fn insert_task(tx: &Tx, id: &str, task: &NewTask) -> Written<()> {
    houses::check_open(tx, &task.house_id)?;
    let sql =
        "INSERT OR IGNORE INTO homework_tasks (homework_id, house_id, moves, is_puzzle, answer)
        VALUES (?, ?, ?, ?, ?)";
    tx.run(sql, (id, &task.house_id, to_json(&task.moves), task.is_puzzle, to_json(&task.answer)))?;
    let sql = "SELECT count(*) FROM homework_tasks WHERE homework_id = ?";
    let (count,) = tx.row::<(u32,)>(sql, [id])?.unwrap_or_default();
    if count as usize > limits::TASKS_PER_HOMEWORK {
        return Err(Error::too_many("tasks", limits::TASKS_PER_HOMEWORK).into());
    }
    Ok(())
}
