//! Ratings, the leaderboard and results by role. The arithmetic is in `game::ratings`.

use catchme_protocol::{ByRole, Player, PlayerStats, Rating, RatingPoint, Role, Tally};

use crate::base::error::Result;
use crate::base::time::{now_ms, timestamp};
use crate::db::{Db, Tx, parse, role};
use crate::features::players::player_json;
use crate::game::ratings;
use crate::game::ratings::{Glicko2Rating, RatedDuel};
use crate::game::scoresheet::Scoresheet;

const CHARTED_RATINGS: i64 = 200;
const PERIOD_MS: i64 = ratings::PERIOD.as_millis() as i64;
/// Idle players are updated this many at a time, so that no move waits long behind them.
const WIDENED_AT_ONCE: i64 = 200;

/// Rates the duel that `second` has ended. Returns each rating, and how far it moved.
pub fn rate(tx: &Tx, second: &Scoresheet) -> rusqlite::Result<ByRole<(Rating, f64)>> {
    let mut before = ByRole::from_fn(|_| Glicko2Rating::new());
    for role in Role::BOTH {
        let sql =
            "SELECT rating, deviation, volatility FROM players WHERE id = ? AND rating IS NOT NULL";
        if let Some((rating, deviation, volatility)) = tx.row(sql, [&second.players[role].id])? {
            before[role] = Glicko2Rating { rating, deviation, volatility };
        }
    }
    let after = ratings::after_duel(before, describe(tx, second)?);
    for role in Role::BOTH {
        let Some(Glicko2Rating { rating, deviation, volatility }) = after[role] else { continue };
        let id = &second.players[role].id;
        let sql = "UPDATE players SET rating = ?, deviation = ?, volatility = ?, idle_since = ?, duels = duels + 1
            WHERE id = ? AND rating IS NOT NULL";
        // A deleted player has no rating. The key of `ratings` keeps a duel from counting twice.
        if tx.run(sql, (rating, deviation, volatility, tx.now, id))? == 1 {
            tx.run("INSERT INTO ratings VALUES (?, ?, ?, ?)", (id, second.seq, rating, tx.now))?;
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

fn widen_some(tx: &Tx) -> rusqlite::Result<()> {
    let sql = "SELECT id, rating, deviation, volatility, idle_since FROM players WHERE idle_since <= ? LIMIT ?";
    let idle: Vec<(String, f64, f64, f64, i64)> =
        tx.rows(sql, (tx.now - PERIOD_MS, WIDENED_AT_ONCE))?;
    for (id, rating, deviation, volatility, since) in idle {
        let periods = (tx.now - since) / PERIOD_MS;
        let widened =
            ratings::after_idling(Glicko2Rating { rating, deviation, volatility }, periods as u32);
        let can_widen = widened.deviation < Glicko2Rating::new().deviation;
        let sql = "UPDATE players SET deviation = ?, idle_since = ? WHERE id = ?";
        tx.run(sql, (widened.deviation, can_widen.then_some(since + periods * PERIOD_MS), id))?;
    }
    Ok(())
}

/// Widens the deviation of everybody who has gone another rating period without a duel.
pub async fn widen_idle_ratings(db: &Db) -> Result<()> {
    let is_due = || {
        sqlx::query("SELECT 1 FROM players WHERE idle_since <= ? LIMIT 1")
            .bind(now_ms() - PERIOD_MS)
    };
    while is_due().fetch_optional(&db.reader).await?.is_some() {
        db.write(|tx| Ok(widen_some(tx)?)).await?;
    }
    Ok(())
}

/// People or bots who have played a rated duel: the established by rating, then the provisional.
pub async fn leaderboard(db: &Db, bots: bool, limit: usize) -> Result<Vec<Player>> {
    // Each kind has an index, which is used only if the kind is spelled out.
    macro_rules! ranked {
        ($kind:literal) => {
            concat!(
                "SELECT ",
                player_json!("ranked.id"),
                " FROM players ranked
                    WHERE kind = '",
                $kind,
                "' AND duels > 0 AND NOT banned
                    ORDER BY deviation > 110, rating DESC LIMIT ?"
            )
        };
    }
    let sql = if bots { ranked!("bot") } else { ranked!("account") };
    let rows: Vec<String> =
        sqlx::query_scalar(sql).bind(limit as i64).fetch_all(&db.reader).await?;
    rows.iter().map(|row| parse(row)).collect()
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
