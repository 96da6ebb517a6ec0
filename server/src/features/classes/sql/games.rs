//! Deleting the games of a class that is gone.

use catchme_protocol::{ClassId, GameId};

use crate::base::error::Result;
use crate::db::Db;
use crate::features::{games, matches, reviews};

/// One write takes this many games, so that moves do not wait long behind it.
const GAMES_AT_ONCE: u32 = 20;

/// How far a call of [`delete_some`] has come.
pub enum Progress {
    /// Every game up to this `seq` has been dealt with, and there may be more.
    Reached(i64),
    /// The game after this `seq` is a deleted pupil's, and has yet to be forfeited.
    WaitsAfter(i64),
    Done,
}

/// Deletes the class's next few games after `after_seq`. A game stays for a teacher or an account who
/// played in it.
pub async fn delete_some(db: &Db, id: ClassId, mut after_seq: i64) -> Result<Progress> {
    db.write(move |tx| {
        let sql = "SELECT seq, id, reason IS NULL, EXISTS (SELECT 1 FROM players
                WHERE id IN (gangster_id, sheriff_id) AND kind NOT IN ('deleted', 'computer'))
            FROM games WHERE class_id = ? AND seq > ? ORDER BY seq LIMIT ?";
        let rows: Vec<(i64, GameId, bool, bool)> = tx.rows(sql, (id, after_seq, GAMES_AT_ONCE))?;
        if rows.is_empty() {
            return Ok(Progress::Done);
        }
        for (seq, game_id, is_live, stays) in rows {
            if stays {
                games::detach_from_tournament(tx, seq)?;
            } else if is_live {
                return Ok(Progress::WaitsAfter(after_seq));
            } else {
                matches::delete_chat_and_offers(tx, seq)?;
                reviews::delete_review(tx, &game_id)?;
                games::delete_game(tx, seq)?;
            }
            after_seq = seq;
        }
        Ok(Progress::Reached(after_seq))
    })
    .await
}
