//! The queries that only classes' tournaments need.

use catchme_protocol::{ClassId, PlayerId, TournamentId};

use crate::base::error::Result;
use crate::db::{Db, to_json};
use crate::features::tournaments::EntrantResult;
use crate::features::tournaments::rules::{ClassMember, Row};

/// The class's teachers and pupils, always in the same order.
pub async fn members_of(db: &Db, class: &ClassId) -> Result<Vec<ClassMember>> {
    let sql = "SELECT json_group_array(
            json_array(player_id, json(iif(is_teacher, 'true', 'false')), name) ORDER BY seq)
        FROM class_members WHERE class_id = ?";
    db.parsed_list(sqlx::query_scalar(sql).bind(class)).await
}

pub async fn tournaments_of_class(db: &Db, class: &ClassId) -> Result<Vec<TournamentId>> {
    let sql = "SELECT id FROM tournaments WHERE class_id = ?";
    Ok(sqlx::query_scalar(sql).bind(class).fetch_all(&db.reader).await?)
}

/// The tournaments in which the player's name is not the one that their class now calls them by.
pub async fn tournaments_with_old_name(db: &Db, player: &PlayerId) -> Result<Vec<TournamentId>> {
    let sql = "SELECT t.id FROM class_members m
            CROSS JOIN tournaments t ON t.class_id = m.class_id
            CROSS JOIN entrants e ON e.player_id = m.player_id AND e.tournament_id = t.id
        WHERE m.player_id = ? AND e.name IS NOT m.name";
    Ok(sqlx::query_scalar(sql).bind(player).fetch_all(&db.reader).await?)
}

/// The results of those of the tournaments that are not running, and the ids of the others. Both
/// come from one query, so that a tournament that finishes meanwhile is in exactly one of them.
pub async fn stored_results(
    db: &Db,
    ids: &[TournamentId],
) -> Result<(Vec<EntrantResult>, Vec<TournamentId>)> {
    let sql = "SELECT json_group_array(json_array(t.id, e.player_id, coalesce(e.final_rank, 0),
            coalesce(e.points, 0), coalesce(e.duels, 0)))
        FROM json_each(?) CROSS JOIN tournaments t ON t.id = value
            LEFT JOIN entrants e ON e.tournament_id = t.id AND t.status <> 'running'
        WHERE t.status = 'running' OR e.final_rank IS NOT NULL OR e.state NOT IN ('withdrawn', 'removed')";
    let rows: Vec<(TournamentId, Option<PlayerId>, u32, u32, u32)> =
        db.parsed_list(sqlx::query_scalar(sql).bind(to_json(&ids))).await?;
    let (mut results, mut running) = (Vec::new(), Vec::new());
    for (id, player, rank, points, duels) in rows {
        let row = Row { rank, points, duels, ..Row::default() };
        match player {
            Some(player) => results.push(EntrantResult::new(id, player, row)),
            None => running.push(id),
        }
    }
    Ok((results, running))
}

/// Deletes a class's tournament, which must be finished. A crash can leave it with only some of its
/// pairings, and it is then enough to call this again.
pub async fn delete_tournament(db: &Db, id: &TournamentId) -> Result<()> {
    let sql = "DELETE FROM pairings WHERE rowid IN
        (SELECT rowid FROM pairings WHERE tournament_id = ? ORDER BY number DESC LIMIT 100)";
    db.write_in_steps(sql, [id.clone()]).await?;
    let id = id.clone();
    db.write(move |tx| {
        tx.run("DELETE FROM entrants WHERE tournament_id = ?", [&id])?;
        tx.run("DELETE FROM tournaments WHERE id = ?", [&id])?;
        Ok(())
    })
    .await
}
