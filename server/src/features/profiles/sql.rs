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

/// The games between the players `?1` and `?2` that `?3` may see.
macro_rules! games_between {
    () => {
        "games INDEXED BY games_by_pair WHERE gangster_id IN (?1, ?2) AND sheriff_id IN (?1, ?2)
            AND ?1 <> ?2 AND (NOT private OR ?3 IN (?1, ?2))"
    };
}

/// How often the two have met, and how many decided games each has had against anybody.
const COUNT_GAMES: &str = concat!(
    "SELECT count(*), (SELECT coalesce(sum(won + lost), 0) FROM tallies WHERE subject = ?1),
        (SELECT coalesce(sum(won + lost), 0) FROM tallies WHERE subject = ?2) FROM ",
    games_between!()
);

/// The wins and losses of `?1`, from the row of each game. The rows are scattered over the whole file.
const SCORE_FROM_ROWS: &str = concat!(
    "SELECT count(*) FILTER (WHERE winner_id = ?1), count(*) FILTER (WHERE winner_id = ?2)
    FROM (SELECT iif(winner = 'gangster', gangster_id, sheriff_id) AS winner_id FROM ",
    games_between!(),
    " AND winner IS NOT NULL)"
);

/// The same, from the list of all the games of `?1`. Only a game's row tells whether a ruling that they did
/// not win has a winner. The `+` keeps SQLite from searching the list once for each game.
const SCORE_FROM_LIST: &str = concat!(
    "SELECT count(*) FILTER (WHERE won), count(*) FILTER (WHERE NOT won AND
        (reason <> 'ruling' OR (SELECT winner IS NOT NULL FROM games WHERE seq = own.seq)))
    FROM player_games own WHERE player_id = ?1 AND house_id = '' AND reason NOT IN ('', 'aborted')
        AND +seq IN (SELECT seq FROM ",
    games_between!(),
    ")"
);

/// Reading a game's row costs about as much as going through this many entries of a player's list.
const ENTRIES_PER_ROW: i64 = 8;

/// The wins and losses of `player` against `other`. Private games count only if `viewer` is one of the two.
pub async fn count_score(
    db: &Db,
    player: &PlayerId,
    other: &PlayerId,
    viewer: Option<&PlayerId>,
) -> Result<Tally> {
    let query = sqlx::query_as(COUNT_GAMES).bind(player).bind(other).bind(viewer);
    let (shared, players, others): (i64, i64, i64) = query.fetch_one(&db.reader).await?;
    let is_list_quicker = players.min(others) < shared * ENTRIES_PER_ROW;
    let sql = if is_list_quicker { SCORE_FROM_LIST } else { SCORE_FROM_ROWS };
    let score_of =
        |one, other| sqlx::query_as(sql).bind(one).bind(other).bind(viewer).fetch_one(&db.reader);
    if players <= others {
        let (won, lost) = score_of(player, other).await?;
        Ok(Tally { won, lost })
    } else {
        let (lost, won) = score_of(other, player).await?;
        Ok(Tally { won, lost })
    }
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
