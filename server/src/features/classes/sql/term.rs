//! What counts for a class's term: its own tournaments and homework, and those in which its pupils took part
//! as guests.

use std::collections::HashMap;

use catchme_protocol::{ClassHomework, ClassId, ClassTournament, PlayerId};

use crate::base::error::Result;
use crate::db::{Db, time_json};

/// `?2` is whether the earlier ones are wanted too.
#[rustfmt::skip]
const SELECT_TOURNAMENTS: &str = concat!(
    "SELECT json_group_array(json_object('id', id, 'name', terms ->> 'name', 'status', status,
        'created_at', ", time_json!("created_at"), ") ORDER BY seq DESC)
    FROM tournaments WHERE seq IN (
        SELECT seq FROM tournaments WHERE class_id = ?1
        UNION SELECT t.seq FROM earlier_guests g CROSS JOIN entrants e ON e.player_id = g.guest_id
                CROSS JOIN tournaments t ON t.id = e.tournament_id
            WHERE ?2 AND g.class_id = ?1 AND t.class_id IS NULL AND EXISTS (
                SELECT 1 FROM organisers o CROSS JOIN class_members m USING (player_id)
                WHERE o.tournament_id = t.id AND m.class_id = ?1 AND is_teacher))"
);

/// `?2` is whether the earlier ones are wanted too.
#[rustfmt::skip]
const SELECT_HOMEWORK: &str = concat!(
    "SELECT json_group_array(json_object('id', id, 'title', title,
        'due_at', ", time_json!("due_at"), ", 'created_at', ", time_json!("created_at"), ",
        'tasks', (SELECT count(*) FROM homework_tasks WHERE homework_id = homework.id)) ORDER BY seq DESC)
    FROM homework WHERE seq IN (
        SELECT seq FROM homework WHERE class_id = ?1
        UNION SELECT h.seq FROM earlier_guests g CROSS JOIN pupils u ON u.player_id = g.guest_id
                CROSS JOIN homework h ON h.id = u.homework_id
            WHERE ?2 AND g.class_id = ?1 AND h.class_id IS NULL AND EXISTS (
                SELECT 1 FROM class_members m WHERE m.class_id = ?1 AND m.player_id = h.author_id AND is_teacher))"
);

/// Whether to list what the pupils did as guests, beside what is the class's own.
#[derive(Clone, Copy, PartialEq)]
pub enum Earlier {
    Included,
    LeftOut,
}

/// The newest first.
pub async fn tournaments(db: &Db, id: &ClassId, earlier: Earlier) -> Result<Vec<ClassTournament>> {
    let query = sqlx::query_scalar(SELECT_TOURNAMENTS).bind(id);
    db.parsed_list(query.bind(earlier == Earlier::Included)).await
}

/// The newest first.
pub async fn homework(db: &Db, id: &ClassId, earlier: Earlier) -> Result<Vec<ClassHomework>> {
    let query = sqlx::query_scalar(SELECT_HOMEWORK).bind(id);
    db.parsed_list(query.bind(earlier == Earlier::Included)).await
}

/// For each guest whose work is attached to a pupil, that pupil.
pub async fn pupils_by_guest(db: &Db, id: &ClassId) -> Result<HashMap<PlayerId, PlayerId>> {
    let query = sqlx::query_as("SELECT guest_id, pupil_id FROM earlier_guests WHERE class_id = ?");
    Ok(query.bind(id).fetch_all(&db.reader).await?.into_iter().collect())
}

pub async fn pupil_ids(db: &Db, id: &ClassId) -> Result<Vec<PlayerId>> {
    let sql = "SELECT player_id FROM class_members WHERE class_id = ? AND NOT is_teacher";
    Ok(sqlx::query_scalar(sql).bind(id).fetch_all(&db.reader).await?)
}
