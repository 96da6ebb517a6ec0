//! Finding tournaments.

use catchme_protocol::{ClassId, Page, PlayerId, TournamentId, TournamentSummary};
use jiff::Timestamp;
use sqlx::{QueryBuilder, Sqlite};

use super::{HeaderRow, select_headers};
use crate::base::error::Result;
use crate::base::time::now_ms;
use crate::db::{Db, Window, to_json};
use crate::features::players::player_json;

/// A tournament that has not changed for this long is listed below the others, however many players
/// it has. Its organiser may have forgotten it.
const RECENT_MS: i64 = 24 * 60 * 60 * 1000;

#[derive(Clone, Debug, Default)]
pub struct TournamentFilter {
    /// Only the finished tournaments, or only the others.
    pub finished: Option<bool>,
    /// Only the tournaments that this player has entered.
    pub player: Option<PlayerId>,
    /// Whether `player` is who asks. They then also get their private tournaments, and those that
    /// they run.
    pub is_own: bool,
}

/// A page of tournaments, the newest first.
///
/// The list of everybody's current tournaments is different. It has only one page, in which the
/// operator's scheduled arenas come first, and then the tournaments with the most players.
pub async fn list_tournaments(
    db: &Db,
    TournamentFilter { finished, player, is_own }: TournamentFilter,
    window: Window,
) -> Result<Page<TournamentSummary>> {
    let mut query = QueryBuilder::new(select_headers!());
    match &player {
        Some(player) => push_from_own(&mut query, player, is_own),
        None => {
            query.push("FROM tournaments t");
        }
    }
    query.push(" WHERE seq < ").push_bind(window.before);
    if !is_own {
        query.push(
            " AND NOT private AND (status <> 'finished' OR players > 1 AND round > 0)
            AND NOT EXISTS (SELECT 1 FROM players WHERE id = maker_id AND banned)",
        );
    } else {
        // Whoever has left a class no longer sees its tournaments.
        query.push(
            " AND (t.class_id IS NULL OR EXISTS (
                SELECT 1 FROM class_members m WHERE m.class_id = t.class_id AND m.player_id = ",
        );
        query.push_bind(&player).push("))");
    }
    query.push(status_condition(finished));
    let is_by_size = finished == Some(false) && player.is_none();
    if is_by_size {
        query.push(" ORDER BY maker_id IS NULL DESC, iif(touched_at > ");
        query.push_bind(now_ms() - RECENT_MS).push(", players, -1) DESC, seq DESC");
    } else if player.is_some() {
        query.push(" ORDER BY own_seq DESC");
    } else {
        query.push(" ORDER BY seq DESC");
    }
    let page = read_page(db, query, window).await?;
    Ok(if is_by_size { Page { next: None, ..page } } else { page })
}

/// A page of a class's tournaments, the newest first.
pub async fn list_of_class(
    db: &Db,
    class: &ClassId,
    finished: Option<bool>,
    window: Window,
) -> Result<Page<TournamentSummary>> {
    let mut query = QueryBuilder::new(select_headers!());
    query.push("FROM tournaments t WHERE class_id = ").push_bind(class);
    query.push(" AND seq < ").push_bind(window.before);
    query.push(status_condition(finished)).push(" ORDER BY seq DESC");
    read_page(db, query, window).await
}

fn status_condition(finished: Option<bool>) -> &'static str {
    match finished {
        Some(true) => " AND status = 'finished'",
        Some(false) => " AND status IN ('open', 'running')",
        None => "",
    }
}

async fn read_page(
    db: &Db,
    mut query: QueryBuilder<Sqlite>,
    window: Window,
) -> Result<Page<TournamentSummary>> {
    query.push(" LIMIT ").push_bind(window.fetch());
    let rows = query.build_query_as::<HeaderRow>().fetch_all(&db.reader).await?;
    let page = window.page(rows, |row| row.seq);
    let mut items = Vec::new();
    for row in page.items {
        let rank = row.final_rank;
        items.push(TournamentSummary { rank, ..row.into_header()?.summary(Timestamp::now()) });
    }
    Ok(Page { items, next: page.next })
}

/// Adds the column `final_rank`, and a `FROM` with only the tournaments `t` that the player is in
/// or has a rank in. With `and_organised`, it has the tournaments that they may run too.
///
/// They are sorted by `own_seq` before their rows are read, so that a page reads only its own rows. The
/// `LIMIT -1` keeps SQLite from dropping that order.
fn push_from_own(query: &mut QueryBuilder<Sqlite>, player: &PlayerId, and_organised: bool) {
    query.push(
        ", final_rank FROM (SELECT (SELECT seq FROM tournaments WHERE id = tournament_id) AS own_seq,
            max(final_rank) AS final_rank FROM (
            SELECT tournament_id, final_rank FROM entrants
            WHERE (final_rank IS NOT NULL OR state NOT IN ('withdrawn', 'removed')) AND player_id = ",
    );
    query.push_bind(player);
    if and_organised {
        query.push(" UNION ALL SELECT tournament_id, NULL FROM organisers WHERE player_id = ");
        query.push_bind(player).push(
            " UNION ALL SELECT id, NULL FROM class_members CROSS JOIN tournaments USING (class_id)
            WHERE is_teacher AND player_id = ",
        );
        query.push_bind(player);
    }
    query.push(") GROUP BY tournament_id ORDER BY own_seq DESC LIMIT -1) CROSS JOIN tournaments t ON t.seq = own_seq");
}

/// The id of the unfinished tournament that has this code. A class's tournament is found only for
/// that class's members.
pub async fn tournament_with_code(
    db: &Db,
    code: &str,
    asker: Option<&PlayerId>,
) -> Result<Option<TournamentId>> {
    let sql = "SELECT id FROM tournaments t WHERE code = ? AND status <> 'finished' AND (class_id IS NULL
        OR EXISTS (SELECT 1 FROM class_members m WHERE m.class_id = t.class_id AND m.player_id = ?))";
    Ok(sqlx::query_scalar(sql).bind(code).bind(asker).fetch_optional(&db.reader).await?)
}

/// The tournaments that need a director now.
pub async fn tournaments_to_wake(db: &Db) -> Result<Vec<TournamentId>> {
    let sql = "SELECT id FROM tournaments WHERE wake_at <= ?";
    Ok(sqlx::query_scalar(sql).bind(now_ms()).fetch_all(&db.reader).await?)
}

/// The unfinished tournaments that the player may run, and whose organisers have all been deleted
/// or banned. With them come those of any class that has lost all its teachers in that way.
pub async fn tournaments_without_organisers(
    db: &Db,
    player_id: &PlayerId,
) -> Result<Vec<TournamentId>> {
    let sql = "SELECT t.id FROM organisers CROSS JOIN tournaments t ON t.id = tournament_id
            WHERE player_id = ? AND status <> 'finished' AND NOT EXISTS (
                SELECT 1 FROM organisers o CROSS JOIN players p ON p.id = o.player_id
                WHERE o.tournament_id = t.id AND p.kind <> 'deleted' AND NOT p.banned)
        UNION ALL SELECT id FROM tournaments t INDEXED BY tournaments_by_code
            WHERE status <> 'finished' AND class_id IS NOT NULL AND NOT EXISTS (
                SELECT 1 FROM class_members m CROSS JOIN players p ON p.id = m.player_id
                WHERE m.class_id = t.class_id AND is_teacher AND p.kind <> 'deleted' AND NOT p.banned)";
    Ok(sqlx::query_scalar(sql).bind(player_id).fetch_all(&db.reader).await?)
}

/// All tournaments that the player has entered or may run.
pub async fn tournaments_of(db: &Db, player_id: &PlayerId) -> Result<Vec<TournamentId>> {
    let sql = "SELECT tournament_id FROM entrants WHERE player_id = ?1
            UNION SELECT tournament_id FROM organisers WHERE player_id = ?1
            UNION SELECT id FROM class_members CROSS JOIN tournaments USING (class_id)
                WHERE player_id = ?1 AND is_teacher";
    Ok(sqlx::query_scalar(sql).bind(player_id).fetch_all(&db.reader).await?)
}

/// Which of these tournaments are not finished.
pub async fn unfinished_among(db: &Db, ids: &[TournamentId]) -> Result<Vec<TournamentId>> {
    let sql = "SELECT t.id FROM json_each(?) CROSS JOIN tournaments t ON t.id = value
        WHERE status <> 'finished'";
    Ok(sqlx::query_scalar(sql).bind(to_json(&ids)).fetch_all(&db.reader).await?)
}
