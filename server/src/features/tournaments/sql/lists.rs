//! Finding tournaments.

use catchme_protocol::{Page, TournamentId, TournamentSummary};
use jiff::Timestamp;
use sqlx::QueryBuilder;

use super::{HeaderRow, select_headers};
use crate::base::error::Result;
use crate::base::time::now_ms;
use crate::db::{Db, Window};
use crate::features::players::player_json;

#[derive(Clone, Debug, Default)]
pub struct TournamentFilter {
    /// Only finished ones, or only the others.
    pub finished: Option<bool>,
    pub player: Option<String>,
    /// Whether `player` is who asks, and so also sees their private ones and those that they run.
    pub is_own: bool,
}

/// The newest first. The list of everybody's current ones has one page, in which those with more
/// players come first, and then the server's own.
pub async fn tournaments(
    db: &Db,
    TournamentFilter { finished, player, is_own }: TournamentFilter,
    window: Window,
) -> Result<Page<TournamentSummary>> {
    let mut query = QueryBuilder::new(select_headers!());
    match &player {
        Some(player) => {
            query.push(", final_rank FROM (SELECT tournament_id, max(final_rank) AS final_rank FROM (
                    SELECT tournament_id, final_rank FROM entrants
                    WHERE (final_rank IS NOT NULL OR state NOT IN ('withdrawn', 'removed')) AND player_id = ");
            query.push_bind(player).push(" UNION ALL SELECT tournament_id, NULL FROM organisers");
            query.push(" WHERE player_id = ").push_bind(is_own.then_some(player));
            query.push(") GROUP BY tournament_id) CROSS JOIN tournaments t ON t.id = tournament_id")
        }
        None => query.push("FROM tournaments t"),
    };
    query.push(" WHERE seq < ").push_bind(window.before);
    if !is_own {
        query.push(
            " AND NOT private AND (status <> 'finished' OR players > 1 AND round > 0)
                AND NOT EXISTS (SELECT 1 FROM players WHERE id = maker_id AND banned)",
        );
    }
    query.push(match finished {
        Some(true) => " AND status = 'finished'",
        Some(false) => " AND status IN ('open', 'running')",
        None => "",
    });
    let is_ranked = finished == Some(false) && player.is_none();
    if is_ranked {
        // One that waits for its organiser may have been forgotten, however many it has.
        query.push(" ORDER BY maker_id IS NULL DESC, iif(touched_at > ");
        query.push_bind(now_ms() - RECENT_MS).push(", players, -1) DESC, seq DESC LIMIT ");
    } else {
        query.push(" ORDER BY seq DESC LIMIT ");
    }
    let rows = query.push_bind(window.fetch()).build_query_as::<HeaderRow>();
    let Page { items, next } = window.page(rows.fetch_all(&db.reader).await?, |row| row.seq);
    let summary = |row: HeaderRow| {
        let rank = row.final_rank;
        let mut summary = row.header()?.summary(Timestamp::now());
        summary.rank = rank;
        Ok(summary)
    };
    let items = items.into_iter().map(summary).collect::<Result<_>>()?;
    Ok(Page { items, next: next.filter(|_| !is_ranked) })
}

/// The id of the unfinished tournament that has this code.
pub async fn tournament_with_code(db: &Db, code: &str) -> Result<Option<TournamentId>> {
    let sql = "SELECT id FROM tournaments WHERE code = ? AND status <> 'finished'";
    Ok(sqlx::query_scalar(sql).bind(code).fetch_optional(&db.reader).await?)
}

/// The ids of those that have something to do.
pub async fn tournaments_to_wake(db: &Db) -> Result<Vec<TournamentId>> {
    let sql = "SELECT id FROM tournaments WHERE wake_at <= ?";
    Ok(sqlx::query_scalar(sql).bind(now_ms()).fetch_all(&db.reader).await?)
}

/// The ids of the unfinished ones that the player may run, and whose organisers have all been
/// deleted or banned.
pub async fn tournaments_without_organisers(db: &Db, player_id: &str) -> Result<Vec<String>> {
    let sql = "SELECT t.id FROM organisers CROSS JOIN tournaments t ON t.id = tournament_id
            WHERE player_id = ? AND status <> 'finished' AND NOT EXISTS (
                SELECT 1 FROM organisers o CROSS JOIN players p ON p.id = o.player_id
                WHERE o.tournament_id = t.id AND p.kind <> 'deleted' AND NOT p.banned)";
    Ok(sqlx::query_scalar(sql).bind(player_id).fetch_all(&db.reader).await?)
}

/// The ids of all that the player has entered or may run.
pub async fn tournaments_of(db: &Db, player_id: &str) -> Result<Vec<TournamentId>> {
    let sql = "SELECT tournament_id FROM entrants WHERE player_id = ?1
            UNION SELECT tournament_id FROM organisers WHERE player_id = ?1";
    Ok(sqlx::query_scalar(sql).bind(player_id).fetch_all(&db.reader).await?)
}

const RECENT_MS: i64 = 24 * 60 * 60 * 1000;
