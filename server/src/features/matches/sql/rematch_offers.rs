//! Offers of a rematch. They are stored so that one can wait for an opponent who is away.
//!
//! A game has one row for each player who has made an offer, which counts how often they have.

use std::time::Duration;

use catchme_protocol::Role;

use crate::base::error::Result;
use crate::base::time::now_ms;
use crate::db::{Db, Pending, Tx, Written, role};
use crate::game::scoresheet::Scoresheet;
use crate::game::state::RematchOffers;

/// Offers that are older than `kept` do not count.
pub async fn read_rematch_offers(db: &Db, game_seq: i64, kept: Duration) -> Result<RematchOffers> {
    let oldest = now_ms() - kept.as_millis() as i64;
    let sql = "SELECT role, times, open FROM rematch_offers WHERE game_seq = ? AND made_at >= ?";
    let query = sqlx::query_as::<_, (String, u8, bool)>(sql).bind(game_seq).bind(oldest);
    let mut offers = RematchOffers::default();
    for (offerer, times, is_open) in query.fetch_all(&db.reader).await? {
        let Some(offerer) = role(Some(&offerer)) else { continue };
        offers.made[offerer] = times;
        if is_open {
            offers.open = Some(offerer);
        }
    }
    Ok(offers)
}

/// Closes the game's open offer, and opens one by `offerer` if that is given.
pub fn set_open(db: &Db, sheet: &Scoresheet, offerer: Option<Role>) -> Pending<()> {
    let game_seq = sheet.seq;
    let players = sheet.players.clone();
    db.write(move |tx| {
        tx.run("UPDATE rematch_offers SET open = 0 WHERE game_seq = ? AND open", [game_seq])?;
        if let Some(offerer) = offerer {
            let sql =
                "INSERT INTO rematch_offers (game_seq, role, opponent_id, times, open, made_at)
                VALUES (?, ?, ?, 1, 1, ?)
                ON CONFLICT DO UPDATE SET times = times + 1, open = 1, made_at = excluded.made_at";
            tx.run(sql, (game_seq, offerer.as_str(), &players[offerer.other()].id, tx.now))?;
        }
        Ok(())
    })
}

/// The game's successor has started, so its offers have no more use.
pub fn remove_all(tx: &Tx, game_seq: i64) -> Written<()> {
    tx.run("DELETE FROM rematch_offers WHERE game_seq = ?", [game_seq])?;
    Ok(())
}

/// The offer of a timed rematch lasts only while its maker is there. After a restart, nobody is.
pub fn close_timed(db: &Db) -> Pending<()> {
    db.write(|tx| {
        let sql = "UPDATE rematch_offers INDEXED BY open_rematch_offers SET open = 0
            WHERE open AND (SELECT initial_s IS NOT NULL FROM games WHERE seq = game_seq)";
        tx.run(sql, ())?;
        Ok(())
    })
}

pub fn forget_old_rematch_offers(db: &Db, kept: Duration) -> Pending<()> {
    db.write(move |tx| {
        let oldest = tx.now - kept.as_millis() as i64;
        tx.run("DELETE FROM rematch_offers WHERE made_at < ?", [oldest])?;
        Ok(())
    })
}
