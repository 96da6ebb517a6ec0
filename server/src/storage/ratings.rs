//! Glicko-2 ratings, the leaderboard and results by role.

use catchme_protocol::{ByRole, Player, PlayerStats, Rating, RatingPoint, Role, Tally};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::{Store, Transaction, parse, player_json, role, timestamp};
use crate::base::error::Result;

/// The same bound is in `player_json!` and the leaderboard's index.
const PROVISIONAL_ABOVE: f64 = 110.0;
const CHARTED_RATINGS: i64 = 200;

pub struct RatedDuel {
    /// Its second game.
    pub seq: i64,
    pub players: ByRole<String>,
    pub score: ByRole<u8>,
}

/// Counts `duel` as one result. The key of `ratings` makes a second try fail, whatever happens.
pub async fn rate(
    tx: &mut Transaction,
    duel: &RatedDuel,
    now: i64,
) -> sqlx::Result<ByRole<(Rating, f64)>> {
    let mut before = ByRole::from_fn(|_| Glicko2Rating::new());
    for role in Role::BOTH {
        let sql =
            "SELECT rating, deviation, volatility FROM players WHERE id = ? AND rating IS NOT NULL";
        let row = sqlx::query_as(sql).bind(&duel.players[role]).fetch_optional(&mut **tx).await?;
        if let Some((rating, deviation, volatility)) = row {
            before[role] = Glicko2Rating { rating, deviation, volatility };
        }
    }
    let outcome = match duel.score.gangster {
        2 => Outcomes::WIN,
        1 => Outcomes::DRAW,
        _ => Outcomes::LOSS,
    };
    let (gangster, sheriff) =
        glicko2(&before.gangster, &before.sheriff, &outcome, &Glicko2Config::new());
    let after = ByRole { gangster, sheriff };
    let change = |role| after[role].rating - before[role].rating;

    for role in Role::BOTH {
        let sql = "UPDATE players SET rating = ?2, deviation = ?3, volatility = ?4, duels = duels + 1
                WHERE id = ?1 AND rating IS NOT NULL;
            INSERT INTO ratings SELECT id, ?5, ?2, ?6 FROM players WHERE id = ?1 AND rating IS NOT NULL";
        let Glicko2Rating { rating, deviation, volatility } = after[role];
        let query = sqlx::query(sql)
            .bind(&duel.players[role])
            .bind(rating)
            .bind(deviation)
            .bind(volatility);
        query.bind(duel.seq).bind(now).execute(&mut **tx).await?;
    }
    let sql =
        "UPDATE games SET gangster_rating_change = ?, sheriff_rating_change = ? WHERE seq = ?";
    let query = sqlx::query(sql).bind(change(Role::Gangster)).bind(change(Role::Sheriff));
    query.bind(duel.seq).execute(&mut **tx).await?;

    Ok(ByRole::from_fn(|role| {
        let Glicko2Rating { rating: value, deviation, .. } = after[role];
        (Rating { value, deviation, provisional: deviation > PROVISIONAL_ABOVE }, change(role))
    }))
}

impl Store {
    /// People who have played a rated duel: the established by rating, then the provisional.
    pub async fn leaderboard(&self, limit: usize) -> Result<Vec<Player>> {
        let sql = concat!(
            "SELECT ",
            player_json!("ranked.id"),
            " FROM players ranked
            WHERE kind = 'account' AND duels > 0 AND NOT banned
            ORDER BY deviation > 110, rating DESC LIMIT ?"
        );
        let rows: Vec<String> =
            sqlx::query_scalar(sql).bind(limit as i64).fetch_all(&self.reader).await?;
        rows.iter().map(|row| parse(row)).collect()
    }

    pub async fn player_stats(&self, id: &str) -> Result<PlayerStats> {
        let sql =
            "SELECT at, value FROM ratings WHERE player_id = ? ORDER BY game_seq DESC LIMIT ?";
        let rows: Vec<(i64, f64)> =
            sqlx::query_as(sql).bind(id).bind(CHARTED_RATINGS).fetch_all(&self.reader).await?;
        let ratings =
            rows.into_iter().rev().map(|(at, value)| RatingPoint { at: timestamp(at), value });
        Ok(PlayerStats { results: self.tallies(id).await?, ratings: ratings.collect() })
    }

    /// The results by role of a player, or of a house's games between people.
    pub async fn tallies(&self, subject: &str) -> Result<ByRole<Tally>> {
        let sql = "SELECT role, won, lost FROM tallies WHERE subject = ?";
        let rows: Vec<(String, u32, u32)> =
            sqlx::query_as(sql).bind(subject).fetch_all(&self.reader).await?;
        let mut tallies = ByRole::<Tally>::default();
        for (name, won, lost) in rows {
            if let Some(role) = role(Some(&name)) {
                tallies[role] = Tally { won, lost };
            }
        }
        Ok(tallies)
    }
}
