//! Removing the guests who have left nothing and have not come back.
//!
//! The table `guest_visits` says when each guest's token was last used, to within a day.

use catchme_protocol::{Player, PlayerId, PlayerKind};

use super::tokens;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::time::now_ms;
use crate::db::{Db, Tx, Written};
use crate::features::players;

/// Guests are looked at this many at a time, so that no move waits long behind them.
const GUESTS_AT_ONCE: i64 = 20;

/// Records that a guest is here, unless their `last_visit` on record is recent enough.
pub fn note_visit_if_due(db: &Db, player: &Player, last_visit: Option<i64>) {
    let precision_ms = limits::VISIT_PRECISION.as_millis() as i64;
    let is_due = last_visit.is_none_or(|seen_at| now_ms() - seen_at > precision_ms);
    if is_due && player.kind == PlayerKind::Guest {
        note_visit(db, player.id.clone());
    }
}

/// Queues the write, and does not wait for it.
fn note_visit(db: &Db, guest: PlayerId) {
    let sql = "INSERT OR REPLACE INTO guest_visits SELECT id, ? FROM players WHERE id = ? AND kind = 'guest'";
    drop(db.write(move |tx| Ok(tx.run(sql, (tx.now, guest))?)));
}

/// A socket can stay open for longer than a guest may be idle, so a guest who `is_online` is kept.
pub async fn remove_idle_guests(db: &Db, is_online: impl Fn(&PlayerId) -> bool) -> Result<()> {
    let idle_before = now_ms() - limits::IDLE_GUESTS.as_millis() as i64;
    loop {
        let sql = "SELECT player_id FROM guest_visits WHERE seen_at < ? LIMIT ?";
        let query = sqlx::query_scalar(sql).bind(idle_before).bind(GUESTS_AT_ONCE);
        let idle: Vec<PlayerId> = query.fetch_all(&db.reader).await?;
        if idle.is_empty() {
            return Ok(());
        }
        let mut absent = Vec::new();
        for guest in idle {
            if is_online(&guest) {
                note_visit(db, guest);
            } else {
                absent.push(guest);
            }
        }
        db.write(move |tx| remove_if_they_left_nothing(tx, &absent, idle_before)).await?;
    }
}

/// A guest who has left something is kept. Their visit is forgotten all the same, so that they are not
/// looked at again until they have come back.
fn remove_if_they_left_nothing(tx: &Tx, guests: &[PlayerId], idle_before: i64) -> Written<()> {
    let has_left_nothing = query_for_guest_who_left_nothing(tx)?;
    for guest in guests {
        let sql = "DELETE FROM guest_visits WHERE player_id = ? AND seen_at < ?";
        let is_still_idle = tx.run(sql, (guest, idle_before))? == 1;
        if is_still_idle && tx.exists(&has_left_nothing, [guest])? {
            tokens::revoke_all(tx, guest)?;
            players::remove_guest(tx, guest)?;
        }
    }
    Ok(())
}

/// SQL that finds the guest `?1` only if they have no invitation, setting or penalty, and nothing but their
/// tokens refers to them. It is built from the schema, so a table that is added later counts too.
fn query_for_guest_who_left_nothing(tx: &Tx) -> Written<String> {
    let mut sql = "SELECT 1 FROM players WHERE id = ?1 AND kind = 'guest' AND invitation_id IS NULL
        AND NOT (hidden OR followed_only OR banned OR moderator)
        AND silenced_until IS NULL AND former_look IS NULL"
        .to_owned();
    let references = r#"SELECT tables.name, keys."from"
        FROM sqlite_schema tables, pragma_foreign_key_list(tables.name) keys
        WHERE tables.type = 'table' AND keys."table" = 'players' AND tables.name <> 'tokens'"#;
    for (table, column) in tx.rows::<(String, String)>(references, ())? {
        sql += &format!(" AND NOT EXISTS (SELECT 1 FROM {table} other WHERE other.{column} = ?1)");
    }
    Ok(sql)
}
