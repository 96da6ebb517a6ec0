//! The games of a class.

use catchme_protocol::ClassId;

use crate::base::error::Result;
use crate::db::Db;

/// Removes the finished games of a deleted class. A game stays for a teacher or an account who played in
/// it, but no longer belongs to a tournament. Call it once the class's pupils have been deleted.
pub async fn delete_games_of_class(db: &Db, class: &ClassId) -> Result<()> {
    let remove = "DELETE FROM games WHERE seq IN (
        SELECT seq FROM games WHERE class_id = ?1 AND reason IS NOT NULL AND NOT EXISTS (
            SELECT 1 FROM players WHERE id IN (gangster_id, sheriff_id) AND kind NOT IN ('deleted', 'computer'))
        LIMIT 10)";
    db.write_in_steps(remove, [class.clone()]).await?;
    let detach = "UPDATE games SET tournament_id = NULL, gangster_entrant = NULL, sheriff_entrant = NULL
        WHERE seq IN (SELECT seq FROM games WHERE class_id = ?1 AND tournament_id IS NOT NULL LIMIT 50)";
    db.write_in_steps(detach, [class.clone()]).await
}
