//! The leaderboards, and the score between two players.

use catchme_protocol::{Player, PlayerId, Tally};

use crate::base::error::Result;
use crate::db::Db;
use crate::features::players::player_json;
use crate::game::ratings::provisional_above;

#[derive(Clone, Copy)]
pub enum Leaderboard {
    People,
    Bots,
}

/// A query for the best `?` players of one kind. Each kind has an index, which SQLite uses only if the query
/// spells out the same kind and the same bound for a provisional rating.
#[rustfmt::skip]
macro_rules! select_ranked {
    ($kind:literal) => {
        concat!(
            "SELECT ", player_json!("ranked.id"), " FROM players ranked
            WHERE kind = '", $kind, "' AND duels > 0 AND NOT banned
            ORDER BY deviation > ", provisional_above!(), ", rating DESC LIMIT ?"
        )
    };
}

/// The best of those who have played a rated duel. Established ratings come before provisional ones.
pub async fn read_leaderboard(db: &Db, board: Leaderboard, limit: usize) -> Result<Vec<Player>> {
    let sql = match board {
        Leaderboard::People => select_ranked!("account"),
        Leaderboard::Bots => select_ranked!("bot"),
    };
    db.parsed(sqlx::query_scalar(sql).bind(limit as i64)).await
}

/// The wins and losses of `player` against `other`. Private games count only if `viewer` is one of the two.
pub async fn count_score(
    db: &Db,
    player: &PlayerId,
    other: &PlayerId,
    viewer: Option<&PlayerId>,
) -> Result<Tally> {
    let sql =
        "SELECT count(*) FILTER (WHERE winner_id = ?1), count(*) FILTER (WHERE winner_id = ?2)
        FROM (SELECT iif(winner = 'gangster', gangster_id, sheriff_id) AS winner_id
            FROM games INDEXED BY games_by_pair
            WHERE gangster_id IN (?1, ?2) AND sheriff_id IN (?1, ?2) AND winner IS NOT NULL
                AND ?1 <> ?2 AND (NOT private OR ?3 IN (?1, ?2)))";
    let query = sqlx::query_as(sql).bind(player).bind(other).bind(viewer);
    let (won, lost) = query.fetch_one(&db.reader).await?;
    Ok(Tally { won, lost })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether SQLite has to sort the rows of a query, because no index has them in order.
    async fn needs_sorting(db: &Db, query: &str) -> bool {
        db.plan(query).await.contains("TEMP B-TREE FOR ORDER BY")
    }

    /// If this fails after a change to `provisional_above!`, add a migration that makes the indexes
    /// `players_ranked` and `bots_ranked` again.
    #[tokio::test]
    async fn the_leaderboards_indexes_have_the_bound_for_a_provisional_rating() {
        let (db, _folder) = Db::temporary().await;
        for query in [select_ranked!("account"), select_ranked!("bot")] {
            assert!(!needs_sorting(&db, query).await, "{query}");
            let with_other_bound = query.replace(&provisional_above!().to_string(), "1");
            assert!(needs_sorting(&db, &with_other_bound).await);
        }
    }
}
