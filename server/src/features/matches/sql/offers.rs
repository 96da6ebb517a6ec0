//! Offers of a rematch. They are stored so that one can wait for an opponent who is away.

use std::time::Duration;

use catchme_protocol::{ByRole, Role};

use crate::base::error::Result;
use crate::base::time::now_ms;
use crate::db::{Db, Pending, role};
use crate::game::scoresheet::Scoresheet;

/// Makes `offerer`'s the game's open offer, or with `None` leaves it without one.
pub fn set_rematch_offer(db: &Db, game: &Scoresheet, offerer: Option<Role>) -> Pending<()> {
    let seq = game.seq;
    let offer = offerer.map(|role| (role.as_str(), game.players[role.other()].id.clone()));
    db.write(move |tx| {
        tx.run("UPDATE rematch_offers SET open = 0 WHERE game_seq = ? AND open", [seq])?;
        if let Some((role, opponent)) = offer {
            let sql = "INSERT INTO rematch_offers VALUES (?, ?, ?, 1, 1, ?)
                    ON CONFLICT DO UPDATE SET times = times + 1, open = 1, made_at = excluded.made_at";
            tx.run(sql, (seq, role, opponent, tx.now))?;
        }
        Ok(())
    })
}

/// Whose offer is open, and how many each player has made. Offers older than `kept` are gone.
pub async fn rematch_offers(
    db: &Db,
    seq: i64,
    kept: Duration,
) -> Result<(Option<Role>, ByRole<u8>)> {
    let sql = "SELECT role, times, open FROM rematch_offers WHERE game_seq = ? AND made_at >= ?";
    let query = sqlx::query_as(sql).bind(seq).bind(now_ms() - kept.as_millis() as i64);
    let rows: Vec<(String, u8, bool)> = query.fetch_all(&db.reader).await?;
    let of = |offerer| rows.iter().find(|(name, ..)| role(Some(name)) == Some(offerer));
    let open = Role::BOTH.into_iter().find(|&role| of(role).is_some_and(|row| row.2));
    Ok((open, ByRole::from_fn(|role| of(role).map_or(0, |row| row.1))))
}

/// An offer with a clock lasts only while its maker is there, and at a start nobody is.
pub async fn close_timed_offers(db: &Db) -> Result<()> {
    let sql = "UPDATE rematch_offers INDEXED BY open_rematch_offers SET open = 0
            WHERE open AND (SELECT initial_s IS NOT NULL FROM games WHERE seq = game_seq)";
    db.write(move |tx| Ok(tx.run(sql, ()).map(drop)?)).await
}

pub async fn forget_old_offers(db: &Db, kept: Duration) -> Result<()> {
    let (sql, kept) = ("DELETE FROM rematch_offers WHERE made_at < ?", kept.as_millis() as i64);
    db.write(move |tx| Ok(tx.run(sql, [tx.now - kept]).map(drop)?)).await
}
