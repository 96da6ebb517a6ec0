//! The tables `chat` and `rematch_offers`, and the transactions in which a match stores its game.

pub mod chat;
pub mod player_data;
pub mod rematch_offers;

use catchme_protocol::ByRole;

use super::{AfterStart, StartHook};
use crate::db::{Db, Pending, Tx, Written};
use crate::features::games::{Change, Start};
use crate::game::ratings::RatingChange;

/// Returns what became of the players' ratings, if the change ends a rated duel.
pub fn store_change(db: &Db, change: Change) -> Pending<Option<Box<ByRole<RatingChange>>>> {
    db.write(move |tx| change.write(tx))
}

/// Stores a game's start, with all that goes with it, or nothing at all.
///
/// For a duel's second game, `first_games_ending` is stored too. So no crash leaves half a duel.
pub fn store_start(
    db: &Db,
    first_games_ending: Option<Change>,
    start: Start,
    hook: StartHook,
) -> Pending<AfterStart> {
    db.write(move |tx| {
        if let Some(ending) = first_games_ending {
            ending.write(tx)?;
        }
        start.write(tx)?;
        if let Some(previous_seq) = start.previous_seq {
            rematch_offers::remove_all(tx, previous_seq)?;
        }
        hook(tx, &start)
    })
}

/// Deletes all that was said and offered at a game, so that the game itself can be deleted.
pub fn delete_chat_and_offers(tx: &Tx, game_seq: i64) -> Written<()> {
    tx.run("DELETE FROM chat WHERE game_seq = ?", [game_seq])?;
    rematch_offers::remove_all(tx, game_seq)
}
