//! The table `challenges`: who has challenged whom, and what became of it.
//!
//! A challenge is open while it also has a row in `lobbies`. Its row here outlasts that, to be counted
//! against the host's limits and to keep the *answer*, which the host's inbox shows.
//!
//! A row whose opponent is its host is no challenge. It keeps the answer to an invitation by link that
//! the start of a timed game has withdrawn.

use std::time::Duration;

use catchme_protocol::{GameId, LobbyEnd, PlayerId};
use rusqlite::Params;

use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::db::{Db, Pending, Tx, Written, to_word};
use crate::features::{class_members, players};

/// How long a challenge counts against its host's limit.
const COUNTED_FOR_MS: i64 = 24 * 60 * 60 * 1000;
const IS_FOLLOWING: &str = "SELECT 1 FROM follows WHERE player_id = ? AND other_id = ?";

pub async fn is_following(db: &Db, follower: &PlayerId, followed: &PlayerId) -> Result<bool> {
    let query = sqlx::query(IS_FOLLOWING).bind(follower).bind(followed);
    Ok(query.fetch_optional(&db.reader).await?.is_some())
}

/// Records a challenge whose lobby is about to be stored. Refuses one that is unwelcome.
pub fn add(tx: &Tx, lobby_id: &GameId, host: &PlayerId, opponent: &PlayerId) -> Written<()> {
    players::check_active_in_tx(tx, opponent)?;
    players::check_unblocked(tx, host, opponent)?;
    class_members::check_may_meet(tx, host, opponent)?;
    if tx.exists(IS_FOLLOWING, [opponent, host])? {
        restart_count(tx, host, opponent)?;
    } else {
        check_stranger(tx, host, opponent)?;
    }
    let open_to_them = "SELECT count(*) FROM challenges JOIN lobbies ON id = lobby_id
        WHERE challenges.host_id = ? AND opponent_id = ?";
    check_count(tx, open_to_them, [host, opponent], "open_challenges", limits::OPEN_CHALLENGES)?;

    // Challenging somebody invites their challenges.
    restart_count(tx, opponent, host)?;
    let sql =
        "INSERT INTO challenges (lobby_id, host_id, opponent_id, created_at) VALUES (?, ?, ?, ?)";
    tx.run(sql, (lobby_id, host, opponent, tx.now))?;
    Ok(())
}

/// The limits on a host whom the opponent does not follow.
fn check_stranger(tx: &Tx, host: &PlayerId, opponent: &PlayerId) -> Written<()> {
    if tx.exists("SELECT 1 FROM players WHERE id = ? AND followed_only", [opponent])? {
        return Err(Code::ChallengesClosed.into());
    }
    let sent_today = "SELECT count(*) FROM challenges
        WHERE host_id = ? AND opponent_id = ? AND created_at > ? AND counted";
    let params = (host, opponent, tx.now - COUNTED_FOR_MS);
    check_count(tx, sent_today, params, "challenges", limits::UNTAKEN_CHALLENGES)?;

    let open_from_anybody =
        "SELECT count(*) FROM challenges JOIN lobbies ON id = lobby_id WHERE opponent_id = ?";
    check_count(tx, open_from_anybody, [opponent], "their_challenges", limits::WAITING_CHALLENGES)
}

/// Refuses with `too_many` of `what` if the count that `sql` selects has reached `limit`.
fn check_count(tx: &Tx, sql: &str, params: impl Params, what: &str, limit: usize) -> Written<()> {
    let (count,): (u32,) = tx.row(sql, params)?.unwrap_or_default();
    if count as usize >= limit {
        return Err(Error::too_many(what, limit).into());
    }
    Ok(())
}

/// Stops counting `host`'s closed challenges to `opponent`. Answers that the host has not read stay.
pub fn restart_count(tx: &Tx, host: &PlayerId, opponent: &PlayerId) -> Written<()> {
    let sql = "DELETE FROM challenges WHERE host_id = ? AND opponent_id = ? AND answer IS NULL
        AND lobby_id NOT IN (SELECT id FROM lobbies)";
    tx.run(sql, [host, opponent])?;
    let sql = "UPDATE challenges SET counted = 0 WHERE host_id = ? AND opponent_id = ? AND counted
        AND lobby_id NOT IN (SELECT id FROM lobbies)";
    tx.run(sql, [host, opponent])?;
    Ok(())
}

/// Gives an invitation by link a row, so that it can have an answer. A challenge has its row already.
pub fn ensure_row(tx: &Tx, lobby_id: &GameId, host: &PlayerId, created_at: i64) -> Written<()> {
    let sql =
        "INSERT OR IGNORE INTO challenges (lobby_id, host_id, opponent_id, created_at, counted)
        VALUES (?1, ?2, ?2, ?3, 0)";
    tx.run(sql, (lobby_id, host, created_at))?;
    Ok(())
}

/// Does nothing if the lobby has no row here.
pub fn set_answer(tx: &Tx, lobby_id: &GameId, answer: LobbyEnd) -> Written<()> {
    let sql = "UPDATE challenges SET answer = ?, answered_at = ? WHERE lobby_id = ?";
    tx.run(sql, (to_word(&answer), tx.now, lobby_id))?;
    Ok(())
}

/// The host has read the answer. Does nothing for anybody else.
pub fn dismiss_answer(tx: &Tx, lobby_id: &GameId, host: &PlayerId) -> Written<()> {
    let sql = "UPDATE challenges SET answer = NULL WHERE lobby_id = ? AND host_id = ?";
    tx.run(sql, (lobby_id, host))?;
    Ok(())
}

/// Forgets closed challenges that no longer count, and answers that are older than `answers_kept`.
pub fn forget_old_challenges(db: &Db, answers_kept: Duration) -> Pending<()> {
    db.write(move |tx| {
        let sql = "DELETE FROM challenges
            WHERE iif(answer IS NULL, created_at < ?, answered_at < ?)
                AND lobby_id NOT IN (SELECT id FROM lobbies)";
        tx.run(sql, (tx.now - COUNTED_FOR_MS, tx.now - answers_kept.as_millis() as i64))?;
        Ok(())
    })
}
