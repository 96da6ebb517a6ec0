//! The table `homework`, which has a row for each set. A class's set is found only by the class's
//! members. Any other set is found by everybody, unless its author is banned.

use catchme_protocol::{ClassId, HomeworkId, HomeworkSummary, Page, PlayerId};
use sqlx_macros::FromRow;

use super::tasks;
use crate::base::error::{Code, Error, Result};
use crate::base::{ids, limits};
use crate::db::{Db, Tx, Window, Written, flag_json, parse, time_json};
use crate::features::class_members::{self, ClassRole};
use crate::features::homework::details::DetailsChange;
use crate::features::homework::task::Task;
use crate::features::players::{check_active_in_tx, player_json};

/// Which of a player's sets to list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WhichSets {
    /// Those that they are a teacher of.
    Made,
    /// Those that they are a pupil of.
    Started,
}

pub struct NewSet {
    pub author: PlayerId,
    pub class: Option<ClassId>,
    pub title: String,
    pub note: Option<String>,
    pub due_at: Option<i64>,
    pub tasks: Vec<Task>,
}

/// Whose a set is.
pub(super) struct Owner {
    pub author: PlayerId,
    pub class: Option<ClassId>,
}

#[derive(FromRow)]
struct SummaryRow {
    seq: i64,
    /// A [`HomeworkSummary`], as JSON.
    summary: String,
}

/// SQL for the [`SummaryRow`]s of the sets `h` that meet `$condition`, as the player `?1` sees
/// them.
macro_rules! select_summaries {
    ($condition:literal) => {
        concat!(
            "SELECT h.seq, json_object(
                'id', h.id,
                'title', title,
                'author', json(",
            player_json!("h.author_id"),
            "),
                'class_id', h.class_id,
                'class_name', (SELECT name FROM classes WHERE id = h.class_id),
                'note', note,
                'due_at', ",
            time_json!("due_at"),
            ", 'is_teacher', ",
            flag_json!("coalesce(me.is_teacher, h.author_id = ?1)"),
            ",
                'task_count', (SELECT count(*) FROM homework_tasks WHERE homework_id = h.id),
                'pupil_count', (SELECT count(*) FROM pupils WHERE homework_id = h.id),
                'solved_count', (SELECT count(*) FROM pupils u JOIN task_work ON pupil_seq = u.seq
                    WHERE homework_id = h.id AND player_id = ?1 AND state = 'solved')
            ) AS summary
            FROM homework h
            LEFT JOIN class_members me ON me.class_id = h.class_id AND me.player_id = ?1
            WHERE iif(h.class_id IS NULL, NOT (SELECT banned FROM players WHERE id = h.author_id),
                me.seq IS NOT NULL) AND ",
            $condition
        )
    };
}

/// The summary counts the tasks that `viewer` has solved.
pub async fn find_summary(
    db: &Db,
    id: &HomeworkId,
    viewer: Option<&PlayerId>,
) -> Result<HomeworkSummary> {
    let query = sqlx::query_as(select_summaries!("h.id = ?2")).bind(viewer).bind(id);
    let row: Option<SummaryRow> = query.fetch_optional(&db.reader).await?;
    parse(&row.ok_or(Code::HomeworkNotFound)?.summary)
}

/// A page of the player's sets, the newest first.
pub async fn list(
    db: &Db,
    player: &PlayerId,
    which: WhichSets,
    window: Window,
) -> Result<Page<HomeworkSummary>> {
    let sql = match which {
        WhichSets::Made => select_summaries!(
            "h.id IN (SELECT id FROM homework WHERE author_id = ?1 AND class_id IS NULL
                UNION ALL SELECT id FROM class_members CROSS JOIN homework USING (class_id)
                WHERE player_id = ?1 AND is_teacher)
            AND h.seq < ?2 ORDER BY h.seq DESC LIMIT ?3"
        ),
        WhichSets::Started => select_summaries!(
            "h.id IN (SELECT homework_id FROM pupils WHERE player_id = ?1
                UNION ALL SELECT id FROM class_members CROSS JOIN homework USING (class_id)
                WHERE player_id = ?1 AND NOT is_teacher)
            AND h.seq < ?2 ORDER BY h.seq DESC LIMIT ?3"
        ),
    };
    let query = sqlx::query_as(sql).bind(player).bind(window.before).bind(window.fetch());
    let rows: Vec<SummaryRow> = query.fetch_all(&db.reader).await?;
    let page = window.page(rows, |row| row.seq);
    let items = page.items.iter().map(|row| parse(&row.summary)).collect::<Result<_>>()?;
    Ok(Page { items, next: page.next })
}

pub async fn add(db: &Db, set: NewSet) -> Result<HomeworkId> {
    db.write(move |tx| {
        let NewSet { author, class, title, note, due_at, tasks } = set;
        check_active_in_tx(tx, &author)?;
        if let Some(class) = &class {
            class_members::check_teacher(tx, class, &author)?;
            let sql = "SELECT count(*) FROM homework WHERE class_id = ?";
            tx.check_below_limit(sql, [class], "class_homework", limits::HOMEWORK_PER_CLASS)?;
        } else {
            let sql = "SELECT count(*) FROM homework WHERE author_id = ? AND class_id IS NULL";
            tx.check_below_limit(sql, [&author], "homework", limits::HOMEWORK_PER_PLAYER)?;
        }
        let id = HomeworkId::from(ids::new_id());
        let sql = "INSERT INTO homework (id, author_id, class_id, title, note, due_at, created_at)
            VALUES (?, ?, ?, ?, ?, ?, ?)";
        tx.run(sql, (&id, author, class, title, note, due_at, tx.now))?;
        for task in &tasks {
            tasks::insert(tx, &id, task)?;
        }
        Ok(id)
    })
    .await
}

/// Returns the set's class.
pub async fn change(
    db: &Db,
    id: HomeworkId,
    teacher: PlayerId,
    change: DetailsChange,
) -> Result<Option<ClassId>> {
    db.write(move |tx| {
        let class = check_teacher(tx, &id, &teacher)?;
        if let Some(title) = change.title {
            tx.run("UPDATE homework SET title = ? WHERE id = ?", (title, &id))?;
        }
        if let Some(note) = change.note {
            tx.run("UPDATE homework SET note = ? WHERE id = ?", (note, &id))?;
        }
        if let Some(due_at) = change.due_at {
            tx.run("UPDATE homework SET due_at = ? WHERE id = ?", (due_at, &id))?;
        }
        Ok(class)
    })
    .await
}

/// The schema deletes the set's tasks, its pupils and their work with it. Returns the set's class.
pub async fn delete(db: &Db, id: HomeworkId, teacher: PlayerId) -> Result<Option<ClassId>> {
    db.write(move |tx| {
        let class = check_teacher(tx, &id, &teacher)?;
        tx.run("DELETE FROM homework WHERE id = ?", [id])?;
        Ok(class)
    })
    .await
}

pub(super) fn find_owner(tx: &Tx, id: &HomeworkId) -> Written<Owner> {
    let sql = "SELECT author_id, class_id FROM homework h JOIN players p ON p.id = author_id
        WHERE h.id = ? AND (class_id IS NOT NULL OR NOT banned)";
    let (author, class) = tx.row(sql, [id])?.ok_or(Code::HomeworkNotFound)?;
    Ok(Owner { author, class })
}

/// Refuses anybody but the set's teachers. Returns the set's class.
pub(super) fn check_teacher(
    tx: &Tx,
    id: &HomeworkId,
    player: &PlayerId,
) -> Written<Option<ClassId>> {
    let Owner { author, class } = find_owner(tx, id)?;
    let is_teacher = match &class {
        Some(class) => {
            let role = class_members::role_in_tx(tx, class, player)?;
            role.ok_or(Code::HomeworkNotFound)? == ClassRole::Teacher
        }
        None => author == *player,
    };
    if !is_teacher {
        return Err(not_its_teacher(class.as_ref()).into());
    }
    Ok(class)
}

/// The refusal for somebody who can see a set, and may not change it.
pub fn not_its_teacher(class: Option<&ClassId>) -> Error {
    if class.is_some() { Code::NotTeacher.into() } else { Code::NotYourHomework.into() }
}
