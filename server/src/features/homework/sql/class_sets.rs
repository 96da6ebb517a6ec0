//! Queries about all of a class's sets at once.

use catchme_protocol::{ClassId, HomeworkId, PlayerId};

use crate::base::error::Result;
use crate::db::{Db, to_json};
use crate::features::homework::SetResult;

/// SQL for a list of the [`SetResult`]s in the sets `?1`, of the pupils `u` that meet `$condition`.
macro_rules! select_results {
    ($condition:literal) => {
        concat!(
            "SELECT json_group_array(json((
                SELECT json_object('set_id', u.homework_id, 'player_id', u.player_id,
                    'solved', json_group_array(task_id) FILTER (WHERE state = 'solved'),
                    'finished', count(*))
                FROM task_work WHERE pupil_seq = u.seq AND state <> 'trying')))
            FROM pupils u WHERE homework_id IN (SELECT value FROM json_each(?1)) AND ",
            $condition
        )
    };
}

pub async fn results(
    db: &Db,
    sets: &[HomeworkId],
    players: Option<&[PlayerId]>,
) -> Result<Vec<SetResult>> {
    let sql = match players {
        Some(_) => select_results!("player_id IN (SELECT value FROM json_each(?2))"),
        None => select_results!("?2 IS NULL"),
    };
    let query = sqlx::query_scalar(sql).bind(to_json(&sets));
    db.parsed_list(query.bind(players.map(|ids| to_json(&ids)))).await
}

/// The pupils go first, since their work is most of a set's rows.
pub async fn delete(db: &Db, class: &ClassId) -> Result<()> {
    let steps = [
        "DELETE FROM pupils WHERE seq IN (SELECT u.seq FROM homework h
            CROSS JOIN pupils u ON homework_id = h.id WHERE class_id = ? LIMIT 20)",
        "DELETE FROM homework WHERE seq IN (SELECT seq FROM homework WHERE class_id = ? LIMIT 5)",
    ];
    for statement in steps {
        db.write_in_steps(statement, [class.clone()]).await?;
    }
    Ok(())
}

pub async fn delete_work(db: &Db, class: &ClassId, player: &PlayerId) -> Result<()> {
    let statement = "DELETE FROM pupils WHERE seq IN (SELECT u.seq FROM pupils u
        CROSS JOIN homework h ON h.id = homework_id WHERE class_id = ? AND player_id = ? LIMIT 20)";
    db.write_in_steps(statement, (class.clone(), player.clone())).await
}
