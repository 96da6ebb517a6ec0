//! Rating duels, and results by role. The arithmetic is in `game::ratings`.

use catchme_protocol::{ByRole, HouseId, PlayerId, PlayerStats, RatingPoint, Role, Tally};

use crate::base::error::Result;
use crate::base::time::timestamp;
use crate::db::{Db, Tx, Written, role};
use crate::features::players;
use crate::game::ratings::{self, Glicko2Rating, RatedDuel, RatingChange};
use crate::game::scoresheet::Scoresheet;

/// How many of a player's latest ratings their chart has.
const CHARTED_RATINGS: i64 = 200;

/// Rates the duel that the game `second` has just ended.
pub fn rate_duel(tx: &Tx, second: &Scoresheet) -> Written<ByRole<RatingChange>> {
    let mut before = ByRole::from_fn(|_| Glicko2Rating::new());
    for role in Role::BOTH {
        if let Some(rating) = players::read_rating(tx, &second.players[role].id)? {
            before[role] = rating;
        }
    }
    let duel = RatedDuel {
        score: second.duel.as_ref().map(|duel| duel.score).unwrap_or_default(),
        both_moved: has_each_player_moved(tx, second)?,
        repeats: count_recent_duels(tx, second)?,
    };
    let after = ratings::after_duel(before, duel);
    for role in Role::BOTH {
        let Some(rating) = after[role] else { continue };
        let player_id = &second.players[role].id;
        // A deleted player has no rating. The key of `ratings` keeps a duel from counting twice.
        if players::set_rating_after_duel(tx, player_id, rating)? {
            let sql = "INSERT INTO ratings (player_id, game_seq, value, at) VALUES (?, ?, ?, ?)";
            tx.run(sql, (player_id, second.seq, rating.rating, tx.now))?;
        }
    }
    let changes = ByRole::from_fn(|role| {
        let new = after[role].unwrap_or(before[role]);
        RatingChange {
            new_rating: ratings::to_wire(new),
            difference: new.rating - before[role].rating,
        }
    });
    let sql =
        "UPDATE games SET gangster_rating_change = ?, sheriff_rating_change = ? WHERE seq = ?";
    tx.run(sql, (changes.gangster.difference, changes.sheriff.difference, second.seq))?;
    Ok(changes)
}

/// Whether each player made a move of their own, in either game of the duel.
fn has_each_player_moved(tx: &Tx, second: &Scoresheet) -> Written<bool> {
    let sql = "SELECT count(*) FROM moves
        WHERE game_seq = (SELECT previous_seq FROM games WHERE seq = ?)";
    let (first_plies,): (u32,) = tx.row(sql, [second.seq])?.unwrap_or_default();
    // Both games have the same opening. After it, the Gangster makes move 1 and the Sheriff move 2.
    let in_first = (first_plies as usize).saturating_sub(second.opening_plies);
    let in_second = second.own_plies();
    let first_gangster_moved = in_first >= 1 || in_second >= 2;
    let first_sheriff_moved = in_first >= 2 || in_second >= 1;
    Ok(first_gangster_moved && first_sheriff_moved)
}

/// How many rated duels the same two players have had in the last rating period.
fn count_recent_duels(tx: &Tx, second: &Scoresheet) -> Written<u32> {
    let ByRole { gangster, sheriff } = &second.players;
    let since = tx.now - ratings::PERIOD.as_millis() as i64;
    let sql = "SELECT count(DISTINCT seq) FROM ratings CROSS JOIN games ON seq = game_seq
        WHERE player_id IN (?1, ?2) AND at > ?3 AND gangster_id IN (?1, ?2) AND sheriff_id IN (?1, ?2)";
    let (count,) = tx.row(sql, (&gangster.id, &sheriff.id, since))?.unwrap_or_default();
    Ok(count)
}

/// A player's results by role, and their latest ratings, oldest first.
pub async fn player_stats(db: &Db, player_id: &PlayerId) -> Result<PlayerStats> {
    let sql = "SELECT at, value FROM ratings WHERE player_id = ? ORDER BY game_seq DESC LIMIT ?";
    let query = sqlx::query_as::<_, (i64, f64)>(sql).bind(player_id).bind(CHARTED_RATINGS);
    let mut ratings = Vec::new();
    for (at, value) in query.fetch_all(&db.reader).await?.into_iter().rev() {
        ratings.push(RatingPoint { at: timestamp(at), value });
    }
    Ok(PlayerStats { results: read_tallies(db, player_id).await?, ratings })
}

/// How often each role has won in a house, in games between people.
pub async fn house_tallies(db: &Db, house_id: &HouseId) -> Result<ByRole<Tally>> {
    read_tallies(db, house_id).await
}

/// `subject` is a player's id or a house's.
async fn read_tallies(db: &Db, subject: &str) -> Result<ByRole<Tally>> {
    let sql = "SELECT role, won, lost FROM tallies WHERE subject = ?";
    let query = sqlx::query_as::<_, (String, u32, u32)>(sql).bind(subject);
    let mut tallies = ByRole::<Tally>::default();
    for (role_name, won, lost) in query.fetch_all(&db.reader).await? {
        if let Some(role) = role(Some(&role_name)) {
            tallies[role] = Tally { won, lost };
        }
    }
    Ok(tallies)
}
