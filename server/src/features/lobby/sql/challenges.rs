//! Challenges: who may send one, and what became of it. Its terms are in its [lobby](super::lobbies).
//!
//! A row whose opponent is its host is no challenge. It is the answer to an invitation by link that
//! the start of a timed game has withdrawn.

use std::time::Duration;

use catchme_protocol::LobbyEnd;

use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::db::{Db, Tx, Written};
use crate::features::players;

const DAY_MS: i64 = 24 * 60 * 60 * 1000;
const FOLLOWS: &str = "SELECT 1 FROM follows WHERE player_id = ? AND other_id = ?";

/// Records a challenge whose lobby is about to be stored, unless it is unwelcome.
pub fn add(tx: &Tx, lobby_id: &str, host: &str, opponent: &str) -> Written<()> {
    players::check_active_in_tx(tx, &opponent.into())?;
    players::check_unblocked(tx, &host.into(), &opponent.into())?;
    if tx.exists(FOLLOWS, [opponent, host])? {
        forget_closed(tx, host, opponent)?;
    } else {
        check_stranger(tx, host, opponent)?;
    }
    let sql = "SELECT count(*) FROM challenges JOIN lobbies ON id = lobby_id
        WHERE challenges.host_id = ? AND opponent_id = ?";
    check_below(tx.row(sql, [host, opponent])?, "open_challenges", limits::OPEN_CHALLENGES)?;

    // Challenging somebody invites their challenges.
    forget_closed(tx, opponent, host)?;
    let sql =
        "INSERT INTO challenges (lobby_id, host_id, opponent_id, created_at) VALUES (?, ?, ?, ?)";
    tx.run(sql, (lobby_id, host, opponent, tx.now))?;
    Ok(())
}

/// The limits on a host whom the opponent does not follow.
fn check_stranger(tx: &Tx, host: &str, opponent: &str) -> Written<()> {
    if tx.exists("SELECT 1 FROM players WHERE id = ? AND followed_only", [opponent])? {
        return Err(Code::ChallengesClosed.into());
    }
    let sql = "SELECT count(*) FROM challenges
        WHERE host_id = ? AND opponent_id = ? AND created_at > ? AND counted";
    let today = tx.row(sql, (host, opponent, tx.now - DAY_MS))?;
    check_below(today, "challenges", limits::UNTAKEN_CHALLENGES)?;
    let sql = "SELECT count(*) FROM challenges JOIN lobbies ON id = lobby_id WHERE opponent_id = ?";
    check_below(tx.row(sql, [opponent])?, "their_challenges", limits::WAITING_CHALLENGES)
}

fn check_below(count: Option<(u32,)>, what: &str, limit: usize) -> Written<()> {
    let is_full = count.is_some_and(|(count,)| count as usize >= limit);
    if is_full { Err(Error::too_many(what, limit).into()) } else { Ok(()) }
}

/// Starts the count of `host`'s challenges to `opponent` afresh. Their unread answers stay.
pub fn forget_closed(tx: &Tx, host: &str, opponent: &str) -> rusqlite::Result<()> {
    let sql = "DELETE FROM challenges WHERE host_id = ? AND opponent_id = ? AND answer IS NULL
        AND lobby_id NOT IN (SELECT id FROM lobbies)";
    tx.run(sql, [host, opponent])?;
    let sql = "UPDATE challenges SET counted = 0 WHERE host_id = ? AND opponent_id = ? AND counted
        AND lobby_id NOT IN (SELECT id FROM lobbies)";
    tx.run(sql, [host, opponent]).map(drop)
}

/// Keeps the reason for the host, unless it was their own doing or nobody's.
pub fn close(tx: &Tx, lobby_id: &str, reason: LobbyEnd) -> rusqlite::Result<()> {
    let answer = match reason {
        LobbyEnd::Declined => "declined",
        LobbyEnd::Expired => "expired",
        _ => return Ok(()),
    };
    let sql = "UPDATE challenges SET answer = ?, answered_at = ? WHERE lobby_id = ?";
    tx.run(sql, (answer, tx.now, lobby_id)).map(drop)
}

pub async fn follows(db: &Db, who: &str, whom: &str) -> Result<bool> {
    Ok(sqlx::query(FOLLOWS).bind(who).bind(whom).fetch_optional(&db.reader).await?.is_some())
}

/// Forgets closed challenges that no longer count, and answers older than `kept`.
pub async fn forget_old_challenges(db: &Db, kept: Duration) -> Result<()> {
    let sql = "DELETE FROM challenges
            WHERE iif(answer IS NULL, created_at < ?, answered_at < ?)
                AND lobby_id NOT IN (SELECT id FROM lobbies)";
    let kept = kept.as_millis() as i64;
    db.write(move |tx| Ok(tx.run(sql, (tx.now - DAY_MS, tx.now - kept)).map(drop)?)).await
}
