//! Rating duels, and results by role. The arithmetic is in `game::ratings`.

use catchme_protocol::{ByRole, PlayerStats, Rating, RatingPoint, Role, Tally};

use crate::base::error::Result;
use crate::base::time::timestamp;
use crate::db::{Db, Tx, role};
use crate::features::players;
use crate::game::ratings;
use crate::game::ratings::{Glicko2Rating, RatedDuel};
use crate::game::scoresheet::Scoresheet;

const CHARTED_RATINGS: i64 = 200;
const PERIOD_MS: i64 = ratings::PERIOD.as_millis() as i64;

/// Rates the duel that `second` has ended. Returns each rating, and how far it moved.
pub fn rate(tx: &Tx, second: &Scoresheet) -> rusqlite::Result<ByRole<(Rating, f64)>> {
    let mut before = ByRole::from_fn(|_| Glicko2Rating::new());
    for role in Role::BOTH {
        if let Some(rating) = players::read_rating(tx, &second.players[role].id)? {
            before[role] = rating;
        }
    }
    let after = ratings::after_duel(before, describe(tx, second)?);
    for role in Role::BOTH {
        let Some(rating) = after[role] else { continue };
        let id = &second.players[role].id;
        // A deleted player has no rating. The key of `ratings` keeps a duel from counting twice.
        if players::set_rating_after_duel(tx, id, rating)? {
            tx.run(
                "INSERT INTO ratings VALUES (?, ?, ?, ?)",
                (id, second.seq, rating.rating, tx.now),
            )?;
        }
    }
    let rated = ByRole::from_fn(|role| {
        let after = after[role].unwrap_or(before[role]);
        (ratings::to_wire(after), after.rating - before[role].rating)
    });
    let sql =
        "UPDATE games SET gangster_rating_change = ?, sheriff_rating_change = ? WHERE seq = ?";
    tx.run(sql, (rated.gangster.1, rated.sheriff.1, second.seq))?;
    Ok(rated)
}

fn describe(tx: &Tx, second: &Scoresheet) -> rusqlite::Result<RatedDuel> {
    let sql = "SELECT count(*) FROM moves WHERE game_seq = (SELECT previous_seq FROM games WHERE seq = ?)";
    let (first_plies,): (u32,) = tx.row(sql, [second.seq])?.unwrap_or_default();
    // Whether somebody moved in their game as the Gangster, or in the other.
    let has_moved = |as_gangster: usize, as_sheriff: usize| as_gangster >= 1 || as_sheriff >= 2;
    // Both games have the same opening, after which the Gangster moves.
    let first = (first_plies as usize).saturating_sub(second.opening.plies);
    let last = second.own_plies();
    let both_moved = has_moved(first, last) && has_moved(last, first);

    let sql = "SELECT count(DISTINCT seq) FROM ratings CROSS JOIN games ON seq = game_seq
        WHERE player_id IN (?1, ?2) AND at > ?3 AND gangster_id IN (?1, ?2) AND sheriff_id IN (?1, ?2)";
    let ByRole { gangster, sheriff } = &second.players;
    let (repeats,) =
        tx.row(sql, (&gangster.id, &sheriff.id, tx.now - PERIOD_MS))?.unwrap_or_default();
    let score = second.duel.as_ref().map(|duel| duel.score).unwrap_or_default();
    Ok(RatedDuel { score, both_moved, repeats })
}

pub async fn player_stats(db: &Db, id: &str) -> Result<PlayerStats> {
    let sql = "SELECT at, value FROM ratings WHERE player_id = ? ORDER BY game_seq DESC LIMIT ?";
    let rows: Vec<(i64, f64)> =
        sqlx::query_as(sql).bind(id).bind(CHARTED_RATINGS).fetch_all(&db.reader).await?;
    let ratings =
        rows.into_iter().rev().map(|(at, value)| RatingPoint { at: timestamp(at), value });
    Ok(PlayerStats { results: tallies(db, id).await?, ratings: ratings.collect() })
}

/// The results by role of a player, or of a house's games between people.
pub async fn tallies(db: &Db, subject: &str) -> Result<ByRole<Tally>> {
    let sql = "SELECT role, won, lost FROM tallies WHERE subject = ?";
    let rows: Vec<(String, u32, u32)> =
        sqlx::query_as(sql).bind(subject).fetch_all(&db.reader).await?;
    let mut tallies = ByRole::<Tally>::default();
    for (name, won, lost) in rows {
        if let Some(role) = role(Some(&name)) {
            tallies[role] = Tally { won, lost };
        }
    }
    Ok(tallies)
}
