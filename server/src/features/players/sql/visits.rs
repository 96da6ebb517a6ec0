//! Removing the guests who left nothing and have not come back.

use catchme_protocol::{Player, PlayerId, PlayerKind};

use crate::base::error::Result;
use crate::base::limits;
use crate::base::time::now_ms;
use crate::db::{Db, Tx, Written};

/// Guests are looked at this many at a time, so that no move waits long behind them.
const AT_ONCE: i64 = 20;

const NOTE_VISIT: &str = "INSERT OR REPLACE INTO guest_visits
    SELECT id, ? FROM players WHERE id = ? AND kind = 'guest'";

/// Records a guest's visit, unless the last one on record, at `seen_at`, is recent enough.
pub fn note_return(db: &Db, player: &Player, seen_at: i64) {
    let is_old = now_ms() - seen_at > limits::VISIT_PRECISION.as_millis() as i64;
    if is_old && player.kind == PlayerKind::Guest {
        note_visit(db, player.id.clone());
    }
}

/// Nobody waits for the write.
fn note_visit(db: &Db, guest: PlayerId) {
    drop(db.write(move |tx| Ok(tx.run(NOTE_VISIT, (tx.now, guest))?)));
}

/// A socket can stay open for longer than a guest may be idle, so those who are online are kept.
pub async fn remove_idle_guests(db: &Db, is_online: impl Fn(&str) -> bool) -> Result<()> {
    let since = now_ms() - limits::IDLE_GUESTS.as_millis() as i64;
    loop {
        let sql = "SELECT player_id FROM guest_visits WHERE seen_at < ? LIMIT ?";
        let query = sqlx::query_scalar::<_, PlayerId>(sql).bind(since).bind(AT_ONCE);
        let idle = query.fetch_all(&db.reader).await?;
        if idle.is_empty() {
            return Ok(());
        }
        let (online, gone): (Vec<_>, Vec<_>) = idle.into_iter().partition(|id| is_online(id));
        online.into_iter().for_each(|id| note_visit(db, id));
        db.write(move |tx| remove_empty(tx, &gone, since)).await?;
    }
}

/// A guest who has something is kept, and is not looked at again until after their next visit.
fn remove_empty(tx: &Tx, guests: &[PlayerId], since: i64) -> Written<()> {
    let has_nothing = has_nothing(tx)?;
    for id in guests {
        let sql = "DELETE FROM guest_visits WHERE player_id = ? AND seen_at < ?";
        let is_still_idle = tx.run(sql, (id, since))? == 1;
        if is_still_idle && tx.exists(&has_nothing, [id])? {
            tx.run("DELETE FROM tokens WHERE player_id = ?", [id])?;
            tx.run("DELETE FROM players WHERE id = ?", [id])?;
        }
    }
    Ok(())
}

/// SQL that finds a guest only if they have no invitation, setting or penalty, and no row but their
/// token names them. It is built from the schema, so a table that is added later counts too.
fn has_nothing(tx: &Tx) -> Written<String> {
    let mut sql = "SELECT 1 FROM players WHERE id = ?1 AND kind = 'guest' AND invitation_id IS NULL
        AND NOT (hidden OR followed_only OR banned OR moderator)
        AND silenced_until IS NULL AND former_look IS NULL"
        .to_owned();
    let references = "SELECT tables.name, keys.\"from\"
        FROM sqlite_schema tables, pragma_foreign_key_list(tables.name) keys
        WHERE tables.type = 'table' AND keys.\"table\" = 'players' AND tables.name <> 'tokens'";
    for (table, column) in tx.rows::<(String, String)>(references, ())? {
        sql += &format!(" AND NOT EXISTS (SELECT 1 FROM {table} other WHERE other.{column} = ?1)");
    }
    Ok(sql)
}
