//! The tables `studies` and `study_positions`. This file reads them.

pub mod changes;
pub mod player_data;

use catchme_protocol::{Page, PlayerId, Study, StudyId, StudySummary};
use serde::Deserialize;

use super::stored_marks::name_spaces;
use crate::base::error::{Code, Result};
use crate::db::{Db, Window, flag_json, parse, time_json};
use crate::features::houses;
use crate::features::players::player_json;

/// SQL for the fields that a [`Study`] and a [`StudySummary`] share, of the study `s`.
#[rustfmt::skip]
macro_rules! shared_fields {
    () => {
        concat!(
            "'id', s.id, 'title', title, 'house_id', house_id, 'hidden', ", flag_json!("s.hidden"), ",
            'changed_at', ", time_json!("changed_at")
        )
    };
}

/// SQL for the JSON of each [`SummaryRow`], up to the end of its `FROM`.
#[rustfmt::skip]
macro_rules! select_summaries {
    () => {
        concat!(
            "SELECT json_object('seq', s.seq, 'moves', json(moves), 'comment_count', comment_count, ",
            shared_fields!(), ") FROM studies s "
        )
    };
}

/// SQL that keeps the study `?1`, if the player `?2` may read it. A deleted player's studies go a little
/// after the player, and nobody reads them meanwhile.
macro_rules! if_readable {
    () => {
        "CROSS JOIN players author ON author.id = s.author_id
        WHERE s.id = ?1 AND author.kind <> 'deleted' AND (
            NOT (s.hidden OR author.banned)
            OR s.author_id = ?2
            OR EXISTS (SELECT 1 FROM players reader WHERE reader.id = ?2 AND reader.moderator))"
    };
}

#[rustfmt::skip]
const SELECT_STUDY: &str = concat!(
    "SELECT json_object('version', version, 'positions', json('[]'),
        'author', json(", player_json!("s.author_id"), "), ", shared_fields!(), "), positions
    FROM studies s CROSS JOIN study_positions ON study_id = s.id ", if_readable!()
);

#[derive(Deserialize)]
struct SummaryRow {
    seq: i64,
    #[serde(flatten)]
    summary: StudySummary,
}

/// Refuses a pupil's study to a viewer outside its class, just as if it did not exist. Its author still
/// sees it after leaving the class, and moderators see it once it has been reported.
pub async fn check_same_class(db: &Db, viewer: Option<&PlayerId>, id: &StudyId) -> Result<()> {
    let sql = "SELECT 1 FROM studies s WHERE id = ?1 AND class_id IS NOT NULL AND author_id IS NOT ?2
        AND NOT EXISTS (SELECT 1 FROM class_members m WHERE m.class_id = s.class_id AND m.player_id = ?2)
        AND NOT EXISTS (SELECT 1 FROM players reader CROSS JOIN complaints c
            WHERE reader.id = ?2 AND reader.moderator AND c.player_id = s.author_id AND c.subject_id = s.id)";
    match sqlx::query(sql).bind(id).bind(viewer).fetch_optional(&db.reader).await? {
        Some(_) => Err(Code::StudyNotFound.into()),
        None => Ok(()),
    }
}

/// The study, as `viewer` may read it. With `None`, that is as anybody may. A study that is kept from the
/// viewer is refused just as if it did not exist. Membership of the site is the caller's to check.
pub async fn find_study(db: &Db, viewer: Option<&PlayerId>, id: &StudyId) -> Result<Study> {
    check_same_class(db, viewer, id).await?;
    let query = sqlx::query_as(SELECT_STUDY).bind(id).bind(viewer);
    let row: Option<(String, String)> = query.fetch_optional(&db.reader).await?;
    let (head, positions) = row.ok_or(Code::StudyNotFound)?;
    let mut study = Study { positions: parse(&positions)?, ..parse(&head)? };
    let house = houses::find_house(db, &study.house_id).await?;
    name_spaces(&house.plan, &mut study.positions);
    Ok(study)
}

/// Like [`find_study`], without reading the positions.
pub async fn find_summary(
    db: &Db,
    viewer: Option<&PlayerId>,
    id: &StudyId,
) -> Result<StudySummary> {
    check_same_class(db, viewer, id).await?;
    let query = sqlx::query_scalar(concat!(select_summaries!(), if_readable!()));
    let mut found: Vec<SummaryRow> = db.parsed(query.bind(id).bind(viewer)).await?;
    Ok(found.pop().ok_or(Code::StudyNotFound)?.summary)
}

/// For the operator, from whom no study is kept.
pub async fn check_exists(db: &Db, id: &StudyId) -> Result<()> {
    let query = sqlx::query("SELECT 1 FROM studies WHERE id = ?").bind(id);
    query.fetch_optional(&db.reader).await?.ok_or(Code::StudyNotFound)?;
    Ok(())
}

/// A page of the author's studies, the last changed first.
pub async fn list_summaries(
    db: &Db,
    author: &PlayerId,
    window: Window,
) -> Result<Page<StudySummary>> {
    let sql =
        concat!(select_summaries!(), "WHERE author_id = ? AND seq < ? ORDER BY seq DESC LIMIT ?");
    let query = sqlx::query_scalar(sql).bind(author).bind(window.before).bind(window.fetch());
    let page = window.page(db.parsed(query).await?, |row: &SummaryRow| row.seq);
    Ok(Page { items: page.items.into_iter().map(|row| row.summary).collect(), next: page.next })
}
