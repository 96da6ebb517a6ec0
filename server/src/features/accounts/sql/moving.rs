//! Moving all that is a guest's to the account that they have signed in to.
//!
//! What is only stored moves with the sign-in itself. Seats in tournaments and games also live in
//! memory, so they follow by an [`Order::MoveGuest`].

use catchme_protocol::{PlayerId, Role};

use crate::base::error::Result;
use crate::db::{Db, Tx, Written};
use crate::features::orders::{Order, give};
use crate::features::{homework, members, puzzles};

/// How many finished games move in one write, so that other writes do not wait long.
const GAMES_AT_ONCE: i64 = 100;

/// In each, `?1` is the guest and `?2` the account. A silence is copied, and so are mutes and blocks
/// in both directions, so that signing in is no way to be rid of one.
const MOVES: &[&str] = &[
    "UPDATE houses SET author_id = ?2 WHERE author_id = ?1",
    "UPDATE chat SET author_id = ?2 WHERE author_id = ?1",
    "UPDATE tournaments SET maker_id = ?2
        WHERE maker_id = ?1 AND id IN (SELECT tournament_id FROM organisers WHERE player_id = ?1)",
    "UPDATE OR REPLACE organisers SET player_id = ?2 WHERE player_id = ?1",
    "UPDATE OR REPLACE follows SET player_id = ?2 WHERE player_id = ?1 AND other_id <> ?2",
    "UPDATE OR REPLACE follows SET other_id = ?2 WHERE other_id = ?1 AND player_id <> ?2",
    "INSERT INTO ignores SELECT ?2, other_id, blocked FROM ignores WHERE player_id = ?1 AND other_id <> ?2
        ON CONFLICT DO UPDATE SET blocked = max(blocked, excluded.blocked)",
    "INSERT INTO ignores SELECT player_id, ?2, blocked FROM ignores WHERE other_id = ?1 AND player_id <> ?2
        ON CONFLICT DO UPDATE SET blocked = max(blocked, excluded.blocked)",
    "UPDATE players SET silenced_until = (SELECT max(silenced_until) FROM players WHERE id IN (?1, ?2))
        WHERE id = ?2 AND NOT moderator",
    "UPDATE complaints SET reporter_id = ?2 WHERE reporter_id = ?1",
    // Reports and acts about a message or a house go with it. Those about the guest's name stay.
    "UPDATE complaints SET player_id = ?2 WHERE player_id = ?1 AND subject_id <> ?1",
    "UPDATE acts SET player_id = ?2 WHERE player_id = ?1 AND target_id <> ?1",
    // The account gets an act of its own for the silence, so that a moderator can end it.
    "INSERT INTO acts (id, kind, target_id, player_id, moderator_id, detail, before, made_at)
        SELECT lower(hex(randomblob(11))), kind, ?2, ?2, moderator_id, detail, before, made_at FROM acts
        WHERE target_id = ?1 AND kind = 'silence' AND before IS NOT NULL AND NOT EXISTS
            (SELECT 1 FROM acts WHERE target_id = ?2 AND kind = 'silence' AND before IS NOT NULL)",
];

/// Does nothing unless `guest` is a guest, and is not banned.
pub fn bring_guest(tx: &Tx, guest: &PlayerId, account: &PlayerId) -> Written<()> {
    let sql = "SELECT 1 FROM players WHERE id = ? AND kind = 'guest' AND NOT banned";
    if !tx.exists(sql, [&**guest])? {
        return Ok(());
    }
    for hand_over in [puzzles::hand_over, homework::hand_over, homework::hand_over_work] {
        hand_over(tx, guest, account)?;
    }
    members::hand_over(tx, guest, account)?;
    for sql in MOVES {
        tx.run(sql, [&**guest, &**account])?;
    }
    give(tx, &Order::MoveGuest { guest_id: guest.clone(), account_id: account.clone() })
}

/// The player's unfinished games outside tournaments, each with their role in it.
pub async fn seats_outside_tournaments(db: &Db, player_id: &str) -> Result<Vec<(String, Role)>> {
    let sql = "SELECT id, as_sheriff FROM player_games own CROSS JOIN games USING (seq)
            WHERE player_id = ? AND own.house_id = '' AND own.reason = '' AND tournament_id IS NULL";
    let rows: Vec<(String, bool)> =
        sqlx::query_as(sql).bind(player_id).fetch_all(&db.reader).await?;
    let role = |as_sheriff| if as_sheriff { Role::Sheriff } else { Role::Gangster };
    Ok(rows.into_iter().map(|(id, as_sheriff)| (id, role(as_sheriff))).collect())
}

/// Whether the player still has a seat in an unfinished game or tournament.
pub async fn has_seat(db: &Db, player_id: &str) -> Result<bool> {
    let sql = "SELECT 1 FROM player_games WHERE player_id = ?1 AND house_id = '' AND reason = ''
            UNION ALL SELECT 1 FROM entrants CROSS JOIN tournaments ON id = tournament_id
            WHERE player_id = ?1 AND state NOT IN ('withdrawn', 'removed') AND status <> 'finished' LIMIT 1";
    Ok(sqlx::query(sql).bind(player_id).fetch_optional(&db.reader).await?.is_some())
}

/// Moves some of the guest's finished games, and returns whether there were any. A game between
/// the two stays, and so does one for a tournament seat that is not the account's.
pub async fn move_some_games(db: &Db, guest: PlayerId, account: PlayerId) -> Result<bool> {
    db.write(move |tx| {
        let sql = "SELECT seq, as_sheriff, won, winner IS NOT NULL, g.house_id, g.reason
                FROM player_games own CROSS JOIN games g USING (seq)
                WHERE player_id = ?1 AND own.house_id = '' AND own.reason <> ''
                    AND ?2 NOT IN (gangster_id, sheriff_id)
                    AND (g.tournament_id IS NULL OR EXISTS (SELECT 1 FROM entrants e
                        WHERE e.tournament_id = g.tournament_id AND e.player_id = ?2
                            AND e.number = iif(as_sheriff, sheriff_entrant, gangster_entrant)))
                LIMIT ?3";
        let games = tx.rows(sql, (&*guest, &*account, GAMES_AT_ONCE))?;
        for game in &games {
            move_game(tx, game, &guest, &account)?;
        }
        Ok(!games.is_empty())
    })
    .await
}

fn move_game(
    tx: &Tx,
    (seq, as_sheriff, won, is_counted, house_id, reason): &(i64, bool, bool, bool, String, String),
    guest: &str,
    account: &str,
) -> Written<()> {
    let (sql, role) = match as_sheriff {
        true => ("UPDATE games SET sheriff_id = ? WHERE seq = ?", Role::Sheriff),
        false => ("UPDATE games SET gangster_id = ? WHERE seq = ?", Role::Gangster),
    };
    tx.run(sql, (account, seq))?;
    let sql = "UPDATE rematch_offers SET opponent_id = ? WHERE game_seq = ? AND opponent_id = ?";
    tx.run(sql, (account, seq, guest))?;
    let sql = "UPDATE player_games SET player_id = ?
        WHERE player_id = ? AND house_id IN ('', ?) AND reason = ? AND won = ? AND as_sheriff = ? AND seq = ?";
    tx.run(sql, (account, guest, house_id, reason, won, as_sheriff, seq))?;
    if *is_counted {
        let sql = "INSERT INTO tallies VALUES (?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET won = won + excluded.won, lost = lost + excluded.lost";
        let (wins, losses) = (i64::from(*won), i64::from(!won));
        tx.run(sql, (account, role.as_str(), wins, losses))?;
        tx.run(sql, (guest, role.as_str(), -wins, -losses))?;
        tx.run("DELETE FROM tallies WHERE subject = ? AND won = 0 AND lost = 0", [guest])?;
    }
    Ok(())
}
