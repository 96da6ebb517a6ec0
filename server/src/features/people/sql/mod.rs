//! Contacts, following, and each player's settings.

pub mod ignores;
pub mod player_data;
pub mod search;

use catchme_protocol::{Challengers, GameId, Player, PlayerId, Settings, SettingsChange};
use serde::Deserialize;
use sqlx_macros::FromRow;

use crate::base::error::Result;
use crate::base::limits;
use crate::db::{Db, flag_json, to_json};
use crate::features::class_members::is_hidden_from;
use crate::features::players::{self, player_json};

/// What is stored about a player that decides how one viewer sees them.
#[derive(Deserialize)]
pub struct StoredContact {
    pub player: Player,
    pub is_hidden: bool,
    pub is_banned: bool,
    /// False if the player takes challenges only from those whom they follow.
    pub takes_any_challenge: bool,
    /// Whether the viewer follows the player.
    pub is_followed: bool,
    pub follows_viewer: bool,
    /// Whether one of the two is a pupil, and the other is not in that pupil's class.
    pub is_out_of_reach: bool,
}

/// `?1` is the viewer, and `?2` a JSON list of the players' ids.
#[rustfmt::skip]
const SELECT_CONTACTS: &str = concat!(
    "SELECT json_object('player', json(", player_json!("them.id"), "),
        'is_hidden', ", flag_json!("hidden"), ",
        'is_out_of_reach', json(iif(", is_hidden_from!("them.id", "?1"), " OR ", is_hidden_from!("?1", "them.id"), ", 'true', 'false')),
        'is_banned', ", flag_json!("banned"), ",
        'takes_any_challenge', ", flag_json!("NOT followed_only"), ",
        'is_followed', ", flag_json!("EXISTS (SELECT 1 FROM follows WHERE player_id = ?1 AND other_id = them.id)"), ",
        'follows_viewer', ", flag_json!("EXISTS (SELECT 1 FROM follows WHERE player_id = them.id AND other_id = ?1)"), ")
    FROM json_each(?2) asked CROSS JOIN players them ON them.id = asked.value ORDER BY asked.key"
);

/// The players with these ids, in the same order. Unknown ids are left out.
pub async fn read_contacts(
    db: &Db,
    viewer: Option<&PlayerId>,
    ids: &[PlayerId],
) -> Result<Vec<StoredContact>> {
    db.parsed(sqlx::query_scalar(SELECT_CONTACTS).bind(viewer).bind(to_json(&ids))).await
}

#[derive(FromRow)]
pub struct UnfinishedGame {
    pub id: GameId,
    pub private: bool,
}

/// The unfinished games among these. Timed games come first, then public ones, and then the newest.
pub async fn unfinished_among(db: &Db, games: &[GameId]) -> Result<Vec<UnfinishedGame>> {
    let sql = "SELECT id, private FROM games
        WHERE id IN (SELECT value FROM json_each(?)) AND reason IS NULL
        ORDER BY initial_s IS NULL, private, seq DESC";
    Ok(sqlx::query_as(sql).bind(to_json(&games)).fetch_all(&db.reader).await?)
}

/// Leaves out the pupils of a class that the follower has left.
pub async fn list_followed(db: &Db, follower: &PlayerId) -> Result<Vec<PlayerId>> {
    // Only a pupil has a card, and that small table is quicker to search than the players.
    let sql = concat!(
        "SELECT other_id FROM follows WHERE player_id = ?1
            AND NOT (EXISTS (SELECT 1 FROM cards WHERE cards.player_id = other_id) AND ",
        is_hidden_from!("other_id", "?1"),
        ")"
    );
    Ok(sqlx::query_scalar(sql).bind(follower).fetch_all(&db.reader).await?)
}

/// Following somebody a second time changes nothing.
pub async fn follow(db: &Db, follower: PlayerId, followed: PlayerId) -> Result<()> {
    db.write(move |tx| {
        players::check_active_in_tx(tx, &follower)?;
        players::check_active_in_tx(tx, &followed)?;
        let pair = [&follower, &followed];
        let count_others = "SELECT count(*) FROM follows WHERE player_id = ? AND other_id <> ?";
        tx.check_below_limit(count_others, pair, "followed", limits::FOLLOWED_PER_PLAYER)?;
        tx.run("INSERT OR IGNORE INTO follows (player_id, other_id) VALUES (?, ?)", pair)?;
        Ok(())
    })
    .await
}

pub async fn unfollow(db: &Db, follower: PlayerId, followed: PlayerId) -> Result<()> {
    let sql = "DELETE FROM follows WHERE player_id = ? AND other_id = ?";
    db.write(move |tx| Ok(tx.run(sql, [follower, followed])?)).await?;
    Ok(())
}

pub async fn read_settings(db: &Db, player: &PlayerId) -> Result<Settings> {
    let sql = "SELECT followed_only, hidden FROM players WHERE id = ?";
    let (followed_only, hidden) = sqlx::query_as(sql).bind(player).fetch_one(&db.reader).await?;
    let challenges = if followed_only { Challengers::Followed } else { Challengers::Anybody };
    Ok(Settings { challenges, hidden })
}

pub async fn change_settings(db: &Db, player: PlayerId, change: SettingsChange) -> Result<()> {
    db.write(move |tx| players::change_settings(tx, &player, &change)).await
}
