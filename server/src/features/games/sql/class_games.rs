//! The games of a class.

use catchme_protocol::{ClassId, HouseId, Page, PlayerId, TournamentId};

use super::reading::find_by_seqs;
use crate::base::error::Result;
use crate::db::{Db, Tx, Window, Written, to_json};
use crate::game::scoresheet::Scoresheet;

/// How many games one write deletes, so that other writes do not wait long.
const GAMES_AT_ONCE: usize = 20;

/// The games of these players that are the class's, or are in one of these tournaments. The newest come first.
pub async fn list_in_class(
    db: &Db,
    class: &ClassId,
    players: &[PlayerId],
    tournaments: &[TournamentId],
    window: Window,
) -> Result<Page<Scoresheet>> {
    // The lists are sorted first, so that only about a page of the games themselves is read.
    let sql = "SELECT seq FROM (
            SELECT DISTINCT seq FROM player_games
            WHERE player_id IN (SELECT value FROM json_each(?2)) AND house_id = '' AND seq < ?4
            ORDER BY seq DESC LIMIT -1) own
        WHERE EXISTS (SELECT 1 FROM games WHERE seq = own.seq
            AND (class_id = ?1 OR tournament_id IN (SELECT value FROM json_each(?3))))
        ORDER BY seq DESC LIMIT ?5";
    let query =
        sqlx::query_scalar(sql).bind(class).bind(to_json(&players)).bind(to_json(&tournaments));
    let seqs = query.bind(window.before).bind(window.fetch()).fetch_all(&db.reader).await?;
    let page = window.page(seqs, |&seq| seq);
    Ok(Page { items: find_by_seqs(db, &page.items).await?, next: page.next })
}

/// Removes the finished games of a deleted class. A game stays for a teacher or an account who played in
/// it, but no longer belongs to a tournament. Call it once the class's pupils, and the games' chat and
/// reviews, have been deleted. A house's count of wins, which names nobody, stays as it is.
pub async fn delete_games_of_class(db: &Db, class: &ClassId) -> Result<()> {
    loop {
        let class = class.clone();
        if db.write(move |tx| delete_some(tx, &class)).await? < GAMES_AT_ONCE {
            break;
        }
    }
    let detach = "UPDATE games SET tournament_id = NULL, gangster_entrant = NULL, sheriff_entrant = NULL
        WHERE seq IN (SELECT seq FROM games WHERE class_id = ?1 AND tournament_id IS NOT NULL LIMIT 50)";
    db.write_in_steps(detach, [class.clone()]).await
}

/// Returns how many it has deleted.
fn delete_some(tx: &Tx, class: &ClassId) -> Written<usize> {
    let sql = "SELECT seq FROM games WHERE class_id = ? AND reason IS NOT NULL AND NOT EXISTS (
            SELECT 1 FROM players WHERE id IN (gangster_id, sheriff_id) AND kind NOT IN ('deleted', 'computer'))
        LIMIT ?";
    let games: Vec<(i64,)> = tx.rows(sql, (class, GAMES_AT_ONCE as i64))?;
    for &(seq,) in &games {
        let sql =
            "SELECT gangster_id, sheriff_id, house_id, reason, winner FROM games WHERE seq = ?";
        let (gangster, sheriff, house, reason, winner): (
            PlayerId,
            PlayerId,
            HouseId,
            String,
            Option<String>,
        ) = tx.row(sql, [seq])?.unwrap_or_default();
        let sql = "DELETE FROM player_games WHERE player_id IN (?, ?) AND house_id IN ('', ?) AND reason = ?
            AND won IN (0, 1) AND as_sheriff IN (0, 1) AND seq = ?";
        tx.run(sql, (&gangster, &sheriff, house, reason, seq))?;
        let sql = "UPDATE tallies SET won = won - (role = ?1), lost = lost - (role <> ?1)
            WHERE ?1 IS NOT NULL AND (subject, role) IN (VALUES (?2, 'gangster'), (?3, 'sheriff'))";
        tx.run(sql, (winner, &gangster, &sheriff))?;
        let sql = "DELETE FROM tallies WHERE subject IN (?, ?) AND won = 0 AND lost = 0";
        tx.run(sql, (gangster, sheriff))?;
        tx.run("DELETE FROM moves WHERE game_seq = ?", [seq])?;
        tx.run("DELETE FROM games WHERE seq = ?", [seq])?;
    }
    Ok(games.len())
}
