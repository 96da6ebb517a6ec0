//! Ratings and streaks. Neither is stored: both follow from a player's first tries, in order. So
//! two players' progress can be merged, and no retry or crash can count a try twice.

use std::collections::HashMap;

use catchme_protocol::{PuzzleId, PuzzleProgress};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, glicko2};

use super::days::{Moment, date_of, days_in_a_row};
use super::sql::PuzzleHistory;
use crate::game::ratings::{Glicko2Rating, to_wire};

/// A puzzle's rating. One of three plies has a newcomer's 1500.
pub fn difficulty(depth: u32) -> f64 {
    1350.0 + 50.0 * f64::from(depth)
}

/// All that follows from one player's stored tries.
pub struct SolverStats {
    pub progress: PuzzleProgress,
    pub first_tries: HashMap<PuzzleId, FirstTry>,
    /// The day on the player's clock.
    pub today: i64,
}

pub struct FirstTry {
    pub solved: bool,
    /// `None` if the try was carried over from a device, and so counts for no rating or streak.
    pub rating_change: Option<f64>,
}

impl SolverStats {
    /// `total` is how many puzzles the site has.
    pub fn from_history(history: &PuzzleHistory, total: usize, now: Moment) -> SolverStats {
        let mut rating = Glicko2Rating::new();
        let mut streak = 0;
        let mut best_streak = 0;
        let mut first_tries = HashMap::new();
        for tried in &history.tries {
            let mut rating_change = None;
            if tried.tried_at.is_some() {
                streak = if tried.solved { streak + 1 } else { 0 };
                best_streak = best_streak.max(streak);
                let after = rating_after(rating, tried.depth, tried.solved);
                rating_change = Some(after.rating - rating.rating);
                rating = after;
            }
            first_tries
                .insert(tried.puzzle_id.clone(), FirstTry { solved: tried.solved, rating_change });
        }
        let todays_daily = history.dailies.iter().find(|daily| daily.day == now.day());
        let progress = PuzzleProgress {
            rating: to_wire(rating),
            solved: history.tries.iter().filter(|tried| tried.solved).count() as u32,
            total: total as u32,
            streak,
            best_streak,
            days: days_in_a_row(history, now),
            today: date_of(now.day()),
            best_run: history.runs.iter().map(|run| run.score).max().unwrap_or(0),
            daily_solved: todays_daily.map(|daily| daily.solved),
        };
        SolverStats { progress, first_tries, today: now.day() }
    }
}

/// A try is rated as a game against the puzzle.
fn rating_after(before: Glicko2Rating, depth: u32, solved: bool) -> Glicko2Rating {
    let puzzle =
        Glicko2Rating { rating: difficulty(depth), deviation: 80.0, ..Glicko2Rating::new() };
    let outcome = if solved { Outcomes::WIN } else { Outcomes::LOSS };
    glicko2(&before, &puzzle, &outcome, &Glicko2Config::new()).0
}
