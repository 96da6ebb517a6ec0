//! The table `homework`, which has a row for each set. A banned author's sets cannot be found.

use catchme_protocol::{HomeworkId, HomeworkSummary, Page, PlayerId};
use sqlx_macros::FromRow;

use super::tasks;
use crate::base::error::{Code, Result};
use crate::base::{ids, limits};
use crate::db::{Db, Tx, Window, Written, parse};
use crate::features::homework::task::Task;
use crate::features::players::{check_active_in_tx, player_json};

/// Which of a player's sets to list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WhichSets {
    /// Those that they are the author of.
    Made,
    /// Those that they are a pupil of.
    Started,
}

#[derive(FromRow)]
struct SummaryRow {
    seq: i64,
    /// A [`HomeworkSummary`], as JSON.
    summary: String,
}

/// SQL for the [`SummaryRow`]s of the sets `h` that meet `$condition`. The parameter `?1` is the
/// player whose solved tasks are counted.
macro_rules! select_summaries {
    ($condition:literal) => {
        concat!(
            "SELECT h.seq, json_object(
                'id', h.id,
                'title', title,
                'author', json(",
            player_json!("h.author_id"),
            "),
                'task_count', (SELECT count(*) FROM homework_tasks WHERE homework_id = h.id),
                'pupil_count', (SELECT count(*) FROM pupils WHERE homework_id = h.id),
                'solved_count', (SELECT count(*) FROM pupils u JOIN task_work ON pupil_seq = u.seq
                    WHERE homework_id = h.id AND player_id = ?1 AND state = 'solved')
            ) AS summary
            FROM homework h
            WHERE NOT (SELECT banned FROM players WHERE id = h.author_id) AND ",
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
            "h.id IN (SELECT id FROM homework WHERE author_id = ?1)
            AND h.seq < ?2 ORDER BY h.seq DESC LIMIT ?3"
        ),
        WhichSets::Started => select_summaries!(
            "h.id IN (SELECT homework_id FROM pupils WHERE player_id = ?1)
            AND h.seq < ?2 ORDER BY h.seq DESC LIMIT ?3"
        ),
    };
    let query = sqlx::query_as(sql).bind(player).bind(window.before).bind(window.fetch());
    let rows: Vec<SummaryRow> = query.fetch_all(&db.reader).await?;
    let page = window.page(rows, |row| row.seq);
    let items = page.items.iter().map(|row| parse(&row.summary)).collect::<Result<_>>()?;
    Ok(Page { items, next: page.next })
}

pub async fn add(
    db: &Db,
    author: PlayerId,
    title: String,
    first_task: Option<Task>,
) -> Result<HomeworkId> {
    db.write(move |tx| {
        check_active_in_tx(tx, &author)?;
        let sql = "SELECT count(*) FROM homework WHERE author_id = ?";
        tx.check_below_limit(sql, [&author], "homework", limits::HOMEWORK_PER_PLAYER)?;
        let id = HomeworkId::from(ids::new_id());
        let sql = "INSERT INTO homework (id, author_id, title, created_at) VALUES (?, ?, ?, ?)";
        tx.run(sql, (&id, &author, title, tx.now))?;
        if let Some(task) = &first_task {
            tasks::insert(tx, &id, task)?;
        }
        Ok(id)
    })
    .await
}

pub async fn rename(db: &Db, id: HomeworkId, author: PlayerId, title: String) -> Result<()> {
    db.write(move |tx| {
        check_author(tx, &id, &author)?;
        tx.run("UPDATE homework SET title = ? WHERE id = ?", (title, id))?;
        Ok(())
    })
    .await
}

/// The schema deletes the set's tasks, its pupils and their work with it.
pub async fn delete(db: &Db, id: HomeworkId, author: PlayerId) -> Result<()> {
    db.write(move |tx| {
        check_author(tx, &id, &author)?;
        tx.run("DELETE FROM homework WHERE id = ?", [id])?;
        Ok(())
    })
    .await
}

pub(super) fn find_author(tx: &Tx, id: &HomeworkId) -> Written<PlayerId> {
    let sql = "SELECT author_id FROM homework h JOIN players p ON p.id = author_id
        WHERE h.id = ? AND NOT banned";
    let (author,) = tx.row(sql, [id])?.ok_or(Code::HomeworkNotFound)?;
    Ok(author)
}

/// Refuses anybody but the set's author.
pub(super) fn check_author(tx: &Tx, id: &HomeworkId, player: &PlayerId) -> Written<()> {
    if find_author(tx, id)? != *player {
        return Err(Code::NotYourHomework.into());
    }
    Ok(())
}
