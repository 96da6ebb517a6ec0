//! The games of a class.

use catchme_protocol::{ClassId, HouseId, Page, PlayerId, TournamentId};

use super::reading::find_by_seqs;
use crate::base::error::Result;
use crate::db::{Db, Tx, Window, Written, to_json};
use crate::game::scoresheet::Scoresheet;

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

/// Removes a finished game, whose chat, offers and review must have gone already. Its house's count of wins,
/// which names nobody, stays as it is.
pub fn delete_game(tx: &Tx, seq: i64) -> Written<()> {
    type Row = (PlayerId, PlayerId, HouseId, String, Option<String>);
    let sql = "SELECT gangster_id, sheriff_id, house_id, reason, winner FROM games WHERE seq = ?";
    let Some((gangster, sheriff, house, reason, winner)) = tx.row::<Row>(sql, [seq])? else {
        return Ok(());
    };
    let sql =
        "DELETE FROM player_games WHERE player_id IN (?, ?) AND house_id IN ('', ?) AND reason = ?
        AND won IN (0, 1) AND as_sheriff IN (0, 1) AND seq = ?";
    tx.run(sql, (&gangster, &sheriff, house, reason, seq))?;
    for (player, role) in [(&gangster, "gangster"), (&sheriff, "sheriff")] {
        let sql = "UPDATE tallies SET won = won - (role = ?1), lost = lost - (role <> ?1)
            WHERE ?1 IS NOT NULL AND subject = ?2 AND role = ?3";
        tx.run(sql, (&winner, player, role))?;
        tx.run("DELETE FROM tallies WHERE subject = ? AND won = 0 AND lost = 0", [player])?;
    }
    tx.run("DELETE FROM moves WHERE game_seq = ?", [seq])?;
    tx.run("DELETE FROM games WHERE seq = ?", [seq])?;
    Ok(())
}

/// For a game that outlasts its tournament.
pub fn detach_from_tournament(tx: &Tx, seq: i64) -> Written<()> {
    let sql =
        "UPDATE games SET tournament_id = NULL, gangster_entrant = NULL, sheriff_entrant = NULL
        WHERE seq = ?";
    tx.run(sql, [seq])?;
    Ok(())
}
