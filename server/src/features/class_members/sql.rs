//! Reading a class's members.

use catchme_protocol::{ByRole, ClassId, PlayerId, TournamentId};

use super::{ClassPupil, ClassRole, Thing};
use crate::base::error::{Code, Result};
use crate::db::{Db, Tx, Written};
use crate::features::players::player_json;

const IS_TEACHER: &str =
    "SELECT is_teacher FROM class_members WHERE class_id = ? AND player_id = ?";

/// SQL for whether `$player` is a pupil, and `$viewer` is not in that pupil's class.
#[rustfmt::skip]
macro_rules! is_hidden_from {
    ($player:literal, $viewer:literal) => {
        concat!(
            "EXISTS (SELECT 1 FROM players seen WHERE seen.id = ", $player, " AND seen.kind = 'pupil' AND NOT EXISTS (
                SELECT 1 FROM class_members own CROSS JOIN class_members other USING (class_id)
                WHERE own.player_id = seen.id AND other.player_id = ", $viewer, "))"
        )
    };
}
pub(crate) use is_hidden_from;

const IS_HIDDEN_FROM: &str = concat!("SELECT 1 WHERE ", is_hidden_from!("?1", "?2"));

/// SQL that finds a row if the row `?1` of `$table` is a class's, and the player `?2` is not in that class.
#[rustfmt::skip]
macro_rules! select_if_hidden {
    ($table:literal) => {
        concat!(
            "SELECT 1 FROM ", $table, " t WHERE id = ?1 AND class_id IS NOT NULL AND NOT EXISTS
                (SELECT 1 FROM class_members m WHERE m.class_id = t.class_id AND m.player_id = ?2)"
        )
    };
}

/// Somebody who has left the class still sees the studies that they made in it. Moderators see one that
/// has been reported to them.
const IS_STUDY_HIDDEN_FROM: &str = concat!(
    select_if_hidden!("studies"),
    " AND ?2 IS NOT author_id AND NOT EXISTS (SELECT 1 FROM players reader CROSS JOIN complaints c
        WHERE reader.id = ?2 AND reader.moderator AND c.player_id = t.author_id AND c.subject_id = t.id)"
);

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
        UNION ALL SELECT class_id FROM players p CROSS JOIN class_members ON player_id = p.id
            WHERE p.id IN (?, ?) AND kind = 'pupil'";
    let query = sqlx::query_scalar(sql).bind(tournament);
    Ok(query.bind(players.gangster).bind(players.sheriff).fetch_optional(&db.reader).await?)
}

/// False only if `player` is a pupil, and `viewer` is not in that pupil's class.
pub async fn may_see_player(db: &Db, viewer: Option<&PlayerId>, player: &PlayerId) -> Result<bool> {
    let query = sqlx::query(IS_HIDDEN_FROM).bind(player).bind(viewer);
    Ok(query.fetch_optional(&db.reader).await?.is_none())
}

/// Refuses a viewer who is outside the thing's class, just as if the thing did not exist. What belongs
/// to no class, or does not exist, is not refused here.
pub async fn check_may_see(
    db: &Db,
    viewer: Option<&PlayerId>,
    thing: Thing,
    id: &str,
) -> Result<()> {
    let (sql, refusal) = match thing {
        Thing::Player => (IS_HIDDEN_FROM, Code::PlayerNotFound),
        Thing::Tournament => (select_if_hidden!("tournaments"), Code::TournamentNotFound),
        Thing::Homework => (select_if_hidden!("homework"), Code::HomeworkNotFound),
        // Somebody who has left the class still sees the games that they played in it.
        Thing::Game => (
            concat!(
                select_if_hidden!("games"),
                " AND ?2 IS NOT gangster_id AND ?2 IS NOT sheriff_id"
            ),
            Code::GameNotFound,
        ),
        Thing::Study => (IS_STUDY_HIDDEN_FROM, Code::StudyNotFound),
    };
    match sqlx::query(sql).bind(id).bind(viewer).fetch_optional(&db.reader).await? {
        Some(_) => Err(refusal.into()),
        None => Ok(()),
    }
}

/// The pupils of all the classes that the player teaches.
pub async fn pupils_taught_by(db: &Db, teacher: &PlayerId) -> Result<Vec<PlayerId>> {
    let sql = "SELECT pupil.player_id FROM class_members own CROSS JOIN class_members pupil USING (class_id)
        WHERE own.player_id = ? AND own.is_teacher AND NOT pupil.is_teacher";
    Ok(sqlx::query_scalar(sql).bind(teacher).fetch_all(&db.reader).await?)
}

/// Refuses two people of whom one is a pupil, and the other is not in that pupil's class.
pub fn check_may_meet(tx: &Tx, one: &PlayerId, other: &PlayerId) -> Written<()> {
    if tx.exists(IS_HIDDEN_FROM, [one, other])? || tx.exists(IS_HIDDEN_FROM, [other, one])? {
        return Err(Code::OutsideClass.into());
    }
    Ok(())
}
