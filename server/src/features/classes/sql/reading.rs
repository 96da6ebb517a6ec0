//! Reading classes.

use catchme_protocol::{Class, ClassId, ClassSummary, PlayerId};

use crate::base::error::{Code, Result};
use crate::base::time::now_ms;
use crate::db::{Db, flag_json, time_json};
use crate::features::players::player_json;

/// `?1` is the class, and `?2` the time.
#[rustfmt::skip]
const SELECT_CLASS: &str = concat!(
    "SELECT json_object('id', id, 'name', name, 'code', code,
        'open_until', ", time_json!("iif(open_until > ?2, open_until, NULL)"), ",
        'teachers', json((SELECT json_group_array(json(", player_json!("m.player_id"), ") ORDER BY m.seq)
            FROM class_members m WHERE class_id = c.id AND is_teacher)),
        'pupils', json((SELECT json_group_array(json_object(
                'player', json(", player_json!("m.player_id"), "),
                'name', coalesce(m.name, (SELECT name FROM players WHERE id = m.player_id)),
                'has_come', ", flag_json!("c.open_until > ?2 AND came_at >= c.opened_at"), ",
                'online', json('false')) ORDER BY m.seq)
            FROM class_members m LEFT JOIN cards USING (player_id) WHERE class_id = c.id AND NOT is_teacher)),
        'is_teacher', json('false'), 'table', json('[]'), 'tournaments', json('[]'), 'homework', json('[]'))
    FROM classes c WHERE id = ?1"
);

#[rustfmt::skip]
const SELECT_SUMMARIES: &str = concat!(
    "SELECT json_object('id', c.id, 'name', c.name, 'is_teacher', ", flag_json!("own.is_teacher"), ",
        'size', (SELECT count(*) FROM class_members WHERE class_id = c.id AND NOT is_teacher),
        'tournaments', json('[]'), 'homework', json('[]'))
    FROM class_members own CROSS JOIN classes c ON c.id = own.class_id WHERE player_id = ? ORDER BY c.seq DESC"
);

/// Only what this feature stores. The caller fills in the reader's role, who is online, and the term.
pub async fn find(db: &Db, id: &ClassId) -> Result<Class> {
    let mut found = db.parsed(sqlx::query_scalar(SELECT_CLASS).bind(id).bind(now_ms())).await?;
    Ok(found.pop().ok_or(Code::ClassNotFound)?)
}

/// The newest first. The caller fills in their tournaments and homework.
pub async fn classes_of(db: &Db, member: &PlayerId) -> Result<Vec<ClassSummary>> {
    db.parsed(sqlx::query_scalar(SELECT_SUMMARIES).bind(member)).await
}
