//! What is stored about a player, as they download it.
//!
//! Each field is named here, so that no secret comes along by accident. Other people's private data
//! is left out: who follows, blocks or has reported the player, and which moderator acted.

use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use serde_json::Value;

use crate::base::error::Result;
use crate::db::{Db, flag_json, parse, time_json};
use crate::features::players::{is_member, player_json};

/// How many rows of a long list are read at a time.
const PAGE: i64 = 500;

/// The rows of a list in pages, each row as JSON.
type Pages<'a> = BoxStream<'a, Result<Vec<String>>>;

/// SQL for a JSON list with an object for each row.
macro_rules! list_json {
    ($fields:expr, $rows:literal) => {
        concat!("json((SELECT json_group_array(json_object(", $fields, ")) FROM ", $rows, "))")
    };
}

#[rustfmt::skip]
const PROFILE: &str = concat!(
    "SELECT json_object('player', json(", player_json!("?1"), "),
    'created_at', ", time_json!("created_at"), ",
    'last_visit', ", time_json!("SELECT seen_at FROM guest_visits WHERE player_id = ?1"), ",
    'settings', json_object('hidden', ", flag_json!("hidden"), ",
        'challenges', iif(followed_only, 'followed', 'anybody')),
    'member', json(iif(", is_member!(), ", 'true', 'false')),
    'moderator', ", flag_json!("moderator"), ",
    'silenced_until', ", time_json!("silenced_until"), ",
    'rated_duels', duels, 'rating_volatility', volatility,
    'has_recovery_code', ", flag_json!("EXISTS (SELECT 1 FROM recovery_codes WHERE player_id = ?1)"), ",
    'results', ", list_json!("'role', role, 'won', won, 'lost', lost", "tallies WHERE subject = ?1"), ",
    'devices', ", list_json!(
        concat!("'signed_in_at', ", time_json!("created_at")),
        "tokens WHERE player_id = ?1"), ",
    'alerts', ", list_json!(
        concat!("'language', language, 'site', site, 'created_at', ", time_json!("created_at")),
        "subscriptions WHERE player_id = ?1"), ",
    'following', ", list_json!(
        concat!("'player', json(", player_json!("other_id"), ")"),
        "follows WHERE player_id = ?1"), ",
    'ignored', ", list_json!(
        concat!("'player', json(", player_json!("other_id"), "), 'distance', iif(blocked, 'blocked', 'muted')"),
        "ignores WHERE player_id = ?1"), ",
    'houses', ", list_json!(
        concat!("'id', id, 'published', ", flag_json!("published"), ", 'hidden', ", flag_json!("hidden"),
            ", 'deleted', ", flag_json!("deleted"), ", 'created_at', ", time_json!("created_at")),
        "houses WHERE author_id = ?1"), ",
    'lobbies', ", list_json!(
        concat!("'terms', json(terms), 'created_at', ", time_json!("created_at")),
        "lobbies WHERE host_id = ?1"), ",
    'challenges', ", list_json!(
        concat!("'from', host_id, 'to', opponent_id, 'answer', answer, 'created_at', ", time_json!("created_at")),
        "challenges WHERE host_id = ?1 OR opponent_id = ?1"), ",
    'rematch_offers', ", list_json!(
        concat!("'game_id', g.id, 'by', role, 'open', ", flag_json!("open"), ", 'at', ", time_json!("made_at")),
        "rematch_offers CROSS JOIN games g ON g.seq = game_seq WHERE ?1 IN (gangster_id, sheriff_id)"), ",
    'reports', ", list_json!(
        concat!("'subject', subject, 'subject_id', subject_id, 'note', note, 'created_at', ", time_json!("created_at")),
        "complaints WHERE reporter_id = ?1"), ",
    'moderation', ", list_json!(
        concat!("'kind', kind, 'detail', detail, 'undone', ", flag_json!("undone"), ", 'at', ", time_json!("made_at")),
        "acts WHERE player_id = ?1 AND kind <> 'close_report' AND NOT is_undoing"), ",
    'acts_as_moderator', ", list_json!(
        concat!("'kind', kind, 'at', ", time_json!("made_at")),
        "acts WHERE moderator_id = ?1"), "
    ) FROM players WHERE id = ?1"
);

/// The lists that have no limit. Each query gives up to `?3` rows of player `?1` beyond number `?2`.
#[rustfmt::skip]
const LISTS: [(&str, &str); 3] = [
    ("chat", concat!(
        "SELECT chat.seq, json_object('game_id', g.id, 'room', iif(from_player, 'players', 'spectators'),
            'text', text, 'hidden', ", flag_json!("hidden"), ", 'at', ", time_json!("created_at"), ")
        FROM chat CROSS JOIN games g ON g.seq = game_seq
        WHERE author_id = ?1 AND chat.seq > ?2 ORDER BY chat.seq LIMIT ?3")),
    ("ratings", concat!(
        "SELECT game_seq, json_object('game_id', (SELECT id FROM games WHERE seq = game_seq),
            'value', value, 'at', ", time_json!("at"), ")
        FROM ratings WHERE player_id = ?1 AND game_seq > ?2 ORDER BY game_seq LIMIT ?3")),
    ("tournaments", concat!(
        "SELECT t.seq, json_object('id', t.id, 'terms', json(terms), 'status', status,
            'maker', ", flag_json!("maker_id = ?1"), ",
            'organiser', ", flag_json!("t.id IN (SELECT tournament_id FROM organisers WHERE player_id = ?1)"), ",
            'entry', json((SELECT json_object('name', name, 'state', state, 'final_rank', final_rank)
                FROM entrants WHERE player_id = ?1 AND tournament_id = t.id)))
        FROM tournaments t WHERE t.seq > ?2 AND t.id IN (
            SELECT tournament_id FROM entrants WHERE player_id = ?1
            UNION SELECT tournament_id FROM organisers WHERE player_id = ?1
            UNION SELECT id FROM tournaments WHERE maker_id = ?1)
        ORDER BY t.seq LIMIT ?3")),
];

/// All but their games, house files, puzzles, homework and [lists](Db::personal_lists).
pub async fn personal_profile(db: &Db, player: &str) -> Result<Value> {
    let json: String = sqlx::query_scalar(PROFILE).bind(player).fetch_one(&db.reader).await?;
    parse(&json)
}

/// Their chat, ratings and tournaments, each under its name and oldest first.
pub fn personal_lists<'a>(db: &'a Db, player: &'a str) -> Vec<(String, Pages<'a>)> {
    let list = |(name, sql): (&str, &'static str)| {
        let pages = stream::try_unfold(0, move |after: i64| async move {
            let query = sqlx::query_as(sql).bind(player).bind(after).bind(PAGE);
            let rows: Vec<(i64, String)> = query.fetch_all(&db.reader).await?;
            let Some(&(last, _)) = rows.last() else { return Ok(None) };
            Ok(Some((rows.into_iter().map(|(_, json)| json).collect(), last)))
        });
        (name.to_owned(), pages.boxed())
    };
    LISTS.into_iter().map(list).collect()
}

/// The numbers, ids and sources of a few of the author's houses beyond number `after`. A house
/// that is hidden, or deleted and kept for its games, is as its author wrote it.
pub async fn house_files(db: &Db, author: &str, after: i64) -> Result<Vec<(i64, String, String)>> {
    let sql = "SELECT seq, id, source FROM houses
            WHERE author_id = ? AND seq > ? AND source <> '' ORDER BY seq LIMIT 10";
    Ok(sqlx::query_as(sql).bind(author).bind(after).fetch_all(&db.reader).await?)
}
