//! Reading a class's members.

use catchme_protocol::{ByRole, ClassId, PlayerId, TournamentId};

use super::{ClassPupil, ClassRole};
use crate::base::error::{Code, Result};
use crate::db::{Db, Tx, Written};
use crate::features::players::player_json;

const IS_TEACHER: &str =
    "SELECT is_teacher FROM class_members WHERE class_id = ? AND player_id = ?";

/// Finds a row if the player `?1` is a pupil, and the player `?2` is not in that pupil's class.
const IS_HIDDEN_FROM: &str =
    "SELECT 1 FROM players WHERE id = ?1 AND kind = 'pupil' AND NOT EXISTS (
    SELECT 1 FROM class_members own CROSS JOIN class_members other USING (class_id)
    WHERE own.player_id = ?1 AND other.player_id = ?2)";

fn to_role(is_teacher: bool) -> ClassRole {
    if is_teacher { ClassRole::Teacher } else { ClassRole::Pupil }
}

/// `None` if the player is not in the class, or if there is no such class.
pub async fn role_in(db: &Db, class: &ClassId, player: &PlayerId) -> Result<Option<ClassRole>> {
    let query = sqlx::query_scalar(IS_TEACHER).bind(class).bind(player);
    Ok(query.fetch_optional(&db.reader).await?.map(to_role))
}

pub fn role_in_tx(tx: &Tx, class: &ClassId, player: &PlayerId) -> Written<Option<ClassRole>> {
    Ok(tx.row(IS_TEACHER, (class, player))?.map(|(is_teacher,)| to_role(is_teacher)))
}

/// Refuses everybody but the class's teachers. A stranger does not learn that the class exists.
pub fn check_teacher(tx: &Tx, class: &ClassId, player: &PlayerId) -> Written<()> {
    match role_in_tx(tx, class, player)? {
        Some(ClassRole::Teacher) => Ok(()),
        Some(ClassRole::Pupil) => Err(Code::NotTeacher.into()),
        None => Err(Code::ClassNotFound.into()),
    }
}

/// The class's pupils, in the order in which they were added.
pub async fn pupils_of(db: &Db, class: &ClassId) -> Result<Vec<ClassPupil>> {
    let sql = concat!(
        "SELECT json_group_array(json_object('name', coalesce(m.name, players.name), 'player', json(",
        player_json!("m.player_id"),
        ")) ORDER BY m.seq)
        FROM class_members m CROSS JOIN players ON players.id = m.player_id
        WHERE class_id = ? AND NOT is_teacher"
    );
    db.parsed_list(sqlx::query_scalar(sql).bind(class)).await
}

/// The class's teachers, in the order in which they joined it.
pub async fn teachers_of(db: &Db, class: &ClassId) -> Result<Vec<PlayerId>> {
    let sql = "SELECT player_id FROM class_members WHERE class_id = ? AND is_teacher ORDER BY seq";
    Ok(sqlx::query_scalar(sql).bind(class).fetch_all(&db.reader).await?)
}

/// The class in which the player is a pupil, with or without an account.
pub async fn class_of_pupil(db: &Db, player: &PlayerId) -> Result<Option<ClassId>> {
    let sql = "SELECT class_id FROM class_members WHERE player_id = ? AND NOT is_teacher";
    Ok(sqlx::query_scalar(sql).bind(player).fetch_optional(&db.reader).await?)
}

/// The class that a game belongs to: its tournament's, or that of a pupil who plays in it.
pub async fn class_of_new_game(
    db: &Db,
    players: ByRole<&PlayerId>,
    tournament: Option<&TournamentId>,
) -> Result<Option<ClassId>> {
    let sql = "SELECT class_id FROM tournaments WHERE id = ? AND class_id IS NOT NULL
        UNION ALL SELECT class_id FROM class_members WHERE player_id IN (?, ?) AND card_hash IS NOT NULL";
    let query = sqlx::query_scalar(sql).bind(tournament);
    Ok(query.bind(players.gangster).bind(players.sheriff).fetch_optional(&db.reader).await?)
}

/// False only if `player` is a pupil, and `viewer` is not in that pupil's class.
pub async fn may_see_player(db: &Db, viewer: Option<&PlayerId>, player: &PlayerId) -> Result<bool> {
    let query = sqlx::query(IS_HIDDEN_FROM).bind(player).bind(viewer);
    Ok(query.fetch_optional(&db.reader).await?.is_none())
}

/// Refuses two people of whom one is a pupil, and the other is not in that pupil's class.
pub fn check_may_meet(tx: &Tx, one: &PlayerId, other: &PlayerId) -> Written<()> {
    if tx.exists(IS_HIDDEN_FROM, [one, other])? || tx.exists(IS_HIDDEN_FROM, [other, one])? {
        return Err(Code::OutsideClass.into());
    }
    Ok(())
}
