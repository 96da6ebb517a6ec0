//! Finding and following players, their settings, and the score between two.

use catchme_protocol::{Challengers, Contact, GameId, PlayerId, Settings, SettingsChange, Tally};

use crate::base::error::{Error, Result};
use crate::base::ids::Topic;
use crate::base::limits;
use crate::db::{Db, parse, to_json};
use crate::features::players;
use crate::features::players::player_json;

/// How closely a name fits a query, the best first.
#[derive(Clone, Copy)]
pub enum Fit {
    Whole,
    Start,
    Part,
}

/// SQL for the players who fit and let themselves be found, accounts before guests.
macro_rules! search {
    ($test:literal) => {
        concat!(
            "SELECT id FROM players INDEXED BY players_by_name
            WHERE kind IN ('account', 'bot', 'guest') AND ",
            $test,
            " AND NOT hidden AND NOT banned ORDER BY kind, search_name LIMIT ?2"
        )
    };
}

/// Those who can be found by exactly `name`, which is already folded.
pub async fn players_named(db: &Db, name: &str, limit: usize) -> Result<Vec<PlayerId>> {
    let query = sqlx::query_scalar(search!("search_name = ?1"));
    Ok(query.bind(name).bind(limit as i64).fetch_all(&db.reader).await?)
}

/// Likewise for the longer names that begin with `start`.
pub async fn players_named_from(db: &Db, start: &str, limit: usize) -> Result<Vec<PlayerId>> {
    let sql = search!("search_name > ?1 AND search_name < ?1 || char(0x10FFFF)");
    Ok(sqlx::query_scalar(sql).bind(start).bind(limit as i64).fetch_all(&db.reader).await?)
}

/// Those of `ids` who exist, in the same order, each with whether they are hidden. All are
/// offline, and blocks are not considered.
pub async fn contacts(
    db: &Db,
    viewer: Option<&str>,
    ids: &[PlayerId],
) -> Result<Vec<(Contact, bool)>> {
    let sql = concat!(
        "SELECT ",
        player_json!("them.id"),
        ", hidden,
                EXISTS (SELECT 1 FROM follows WHERE player_id = ?1 AND other_id = them.id),
                kind IN ('account', 'bot', 'guest') AND NOT banned AND them.id IS NOT ?1
                    AND (NOT followed_only
                        OR EXISTS (SELECT 1 FROM follows WHERE player_id = them.id AND other_id = ?1))
            FROM json_each(?2) asked CROSS JOIN players them ON them.id = asked.value ORDER BY asked.key"
    );
    let query = sqlx::query_as(sql).bind(viewer).bind(to_json(&ids));
    let rows: Vec<(String, bool, bool, bool)> = query.fetch_all(&db.reader).await?;
    let contact = |(player, hidden, followed, challengeable): (String, _, _, _)| {
        let contact = Contact {
            player: parse(&player)?,
            online: false,
            playing: false,
            game_id: None,
            followed,
            challengeable,
        };
        Ok((contact, hidden))
    };
    rows.into_iter().map(contact).collect()
}

/// The unfinished ones among `games`, each with whether it is private. Timed ones come first.
pub async fn live_among(db: &Db, games: &[&Topic]) -> Result<Vec<(GameId, bool)>> {
    let sql = "SELECT id, private FROM games
            WHERE id IN (SELECT value FROM json_each(?)) AND reason IS NULL
            ORDER BY initial_s IS NULL, private, seq DESC";
    Ok(sqlx::query_as(sql).bind(to_json(&games)).fetch_all(&db.reader).await?)
}

pub async fn followed(db: &Db, who: &str) -> Result<Vec<PlayerId>> {
    let sql = "SELECT other_id FROM follows WHERE player_id = ?";
    Ok(sqlx::query_scalar(sql).bind(who).fetch_all(&db.reader).await?)
}

pub async fn set_following(db: &Db, who: PlayerId, whom: PlayerId, follows: bool) -> Result<()> {
    db.write(move |tx| {
        let pair = [&*who, &*whom];
        tx.run("DELETE FROM follows WHERE player_id = ? AND other_id = ?", pair)?;
        if !follows {
            return Ok(());
        }
        pair.into_iter().try_for_each(|id| players::check_active_in_tx(tx, id))?;
        let limit = limits::FOLLOWED_PER_PLAYER;
        let sql = "SELECT 1 FROM follows WHERE player_id = ? LIMIT 1 OFFSET ?";
        if tx.exists(sql, (&*who, limit as i64 - 1))? {
            return Err(Error::too_many("followed", limit).into());
        }
        Ok(tx.run("INSERT INTO follows VALUES (?, ?)", pair).map(drop)?)
    })
    .await
}

pub async fn settings(db: &Db, player: &str) -> Result<Settings> {
    let sql = "SELECT followed_only, hidden FROM players WHERE id = ?";
    let (followed_only, hidden) = sqlx::query_as(sql).bind(player).fetch_one(&db.reader).await?;
    let challenges = if followed_only { Challengers::Followed } else { Challengers::Anybody };
    Ok(Settings { challenges, hidden })
}

pub async fn change_settings(db: &Db, player: PlayerId, change: SettingsChange) -> Result<()> {
    let sql = "UPDATE players
            SET followed_only = coalesce(?, followed_only), hidden = coalesce(?, hidden) WHERE id = ?";
    let followed_only = change.challenges.map(|from| from == Challengers::Followed);
    db.write(move |tx| Ok(tx.run(sql, (followed_only, change.hidden, &*player)).map(drop)?)).await
}

/// `player`'s games against `other`. Private ones count only for the two themselves.
pub async fn score(db: &Db, player: &str, other: &str, viewer: Option<&str>) -> Result<Tally> {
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
