//! What goes with a deleted class.

use catchme_protocol::ClassId;

use crate::base::error::Result;
use crate::db::Db;

/// Deletes all that was said and offered at the class's games. After a crash, call it again.
pub async fn delete_chat_and_offers_of_class(db: &Db, class: &ClassId) -> Result<()> {
    let steps = [
        "DELETE FROM chat WHERE seq IN (
            SELECT chat.seq FROM games g CROSS JOIN chat ON game_seq = g.seq WHERE class_id = ? LIMIT 200)",
        "DELETE FROM rematch_offers WHERE game_seq IN (
            SELECT game_seq FROM games g CROSS JOIN rematch_offers ON game_seq = g.seq WHERE class_id = ? LIMIT 200)",
    ];
    for statement in steps {
        db.write_in_steps(statement, [class.clone()]).await?;
    }
    Ok(())
}
