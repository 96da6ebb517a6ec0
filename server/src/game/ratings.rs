//! Ratings: Glicko-2, with each duel as one result.
//!
//! Two rules make it useless to collect points from a friend. Repeated duels against one opponent
//! count for less and less, and a duel in which somebody never moved raises nobody's rating.

use std::time::Duration;

use catchme_protocol::{ByRole, Rating};
use skillratings::Outcomes;
pub use skillratings::glicko2::Glicko2Rating;
use skillratings::glicko2::{Glicko2Config, decay_deviation, glicko2};

/// Glicko-2's rating period. Each period without a duel widens a player's deviation. Duels against
/// the same opponent within a period are repeats.
pub const PERIOD: Duration = Duration::from_hours(7 * 24);

/// A rating is provisional while its deviation is above this. It is a macro so that queries can have the same
/// number in their text. The leaderboards' indexes have it too, and a test holds them to it.
macro_rules! provisional_above {
    () => {
        110
    };
}
pub(crate) use provisional_above;

/// A finished rated duel. Roles are those of its second game.
#[derive(Clone, Copy, Debug)]
pub struct RatedDuel {
    pub score: ByRole<u8>,
    /// Whether each player made at least one move, in either game.
    pub both_moved: bool,
    /// Rated duels between the same two in the [`PERIOD`] before.
    pub repeats: u32,
}

/// What a rated duel did to one player's rating.
#[derive(Clone, Copy, Debug)]
pub struct RatingChange {
    pub new_rating: Rating,
    /// The new value less the old one.
    pub difference: f64,
}

/// Each player's new rating, or `None` if the duel does not count for them.
pub fn after_duel(before: ByRole<Glicko2Rating>, duel: RatedDuel) -> ByRole<Option<Glicko2Rating>> {
    let outcome = match duel.score.gangster {
        2 => Outcomes::WIN,
        1 => Outcomes::DRAW,
        _ => Outcomes::LOSS,
    };
    let (gangster, sheriff) =
        glicko2(&before.gangster, &before.sheriff, &outcome, &Glicko2Config::new());
    let in_full = ByRole { gangster, sheriff };
    // The first repeat counts for 1/4, the next for 1/9, and so on. That adds up to less than one duel.
    let weight = (1.0 + f64::from(duel.repeats)).powi(-2);
    let part = |old: f64, new: f64| old + (new - old) * weight;
    ByRole::from_fn(|role| {
        let old = before[role];
        let new = in_full[role];
        // A loss stands even without a move, or walking away would be free.
        let counts = duel.both_moved || new.rating < old.rating;
        counts.then(|| Glicko2Rating {
            rating: part(old.rating, new.rating),
            deviation: part(old.deviation, new.deviation),
            volatility: part(old.volatility, new.volatility),
        })
    })
}

/// The rating after that many periods without a duel.
pub fn after_idling(rating: Glicko2Rating, periods: u32) -> Glicko2Rating {
    (0..periods).fold(rating, |rating, _| decay_deviation(&rating))
}

pub fn to_wire(Glicko2Rating { rating, deviation, .. }: Glicko2Rating) -> Rating {
    Rating { value: rating, deviation, provisional: deviation > f64::from(provisional_above!()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Both ratings after the Gangster has won ten duels in a row.
    fn after_ten_wins(both_moved: bool) -> [f64; 2] {
        let mut ratings = ByRole::from_fn(|_| Glicko2Rating::new());
        for repeats in 0..10 {
            let score = ByRole { gangster: 2, sheriff: 0 };
            let after = after_duel(ratings, RatedDuel { score, both_moved, repeats });
            ratings = ByRole::from_fn(|role| after[role].unwrap_or(ratings[role]));
        }
        [ratings.gangster.rating.round(), ratings.sheriff.rating.round()]
    }

    #[test]
    fn wins_without_a_move_earn_nothing_and_repeats_little() {
        let [winner, loser] = after_ten_wins(false);
        assert!(winner == 1500.0 && loser < 1338.0, "{winner} and {loser}");
        // The first win alone gives 1662.
        assert_eq!(after_ten_wins(true), [1691.0, 1309.0]);
    }

    #[test]
    fn idle_weeks_widen_a_deviation_as_glicko_2_says() {
        let settled = Glicko2Rating { rating: 1800.0, deviation: 60.0, volatility: 0.06 };
        let idle = after_idling(settled, 52);
        let expected = (60.0_f64.powi(2) + 52.0 * (0.06 * 173.7178_f64).powi(2)).sqrt();
        assert!(idle.rating == 1800.0 && (idle.deviation - expected).abs() < 1e-6);
        assert_eq!(after_idling(settled, 2000).deviation, 350.0);
    }
}
