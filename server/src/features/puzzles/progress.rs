//! Ratings and streaks. Neither is stored: both follow from a player's first tries, in order. So
//! two players' progress can be merged, and no retry or crash can count a try twice.

use std::collections::{HashMap, HashSet};

use catchme_protocol::{PuzzleId, PuzzleProgress};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, glicko2};

use super::sql::PuzzleHistory;
use crate::base::time::{now_ms, timestamp};
use crate::game::ratings::{Glicko2Rating, to_wire};

const DAY_MS: i64 = 24 * 60 * 60 * 1000;

/// Days are counted from 1970, in UTC.
pub fn today() -> i64 {
    day_of(now_ms())
}

fn day_of(ms: i64) -> i64 {
    ms.div_euclid(DAY_MS)
}

/// A day as a date, such as `2026-03-01`.
pub fn date_of(day: i64) -> String {
    timestamp(day * DAY_MS).strftime("%F").to_string()
}

/// A puzzle's rating. The shallowest puzzles have three plies, and so a newcomer's 1500.
pub fn difficulty(depth: u32) -> f64 {
    1350.0 + 50.0 * f64::from(depth)
}

/// All that follows from one player's stored tries.
pub struct SolverStats {
    pub progress: PuzzleProgress,
    pub first_tries: HashMap<PuzzleId, FirstTry>,
}

pub struct FirstTry {
    pub solved: bool,
    /// `None` if the try was carried over from a device, and so counts for no rating or streak.
    pub rating_change: Option<f64>,
}

impl SolverStats {
    /// `total` is how many puzzles the site has.
    pub fn from_history(history: PuzzleHistory, total: usize, today: i64) -> SolverStats {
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
        let todays_daily = history.dailies.iter().find(|daily| daily.day == today);
        let progress = PuzzleProgress {
            rating: to_wire(rating),
            solved: history.tries.iter().filter(|tried| tried.solved).count() as u32,
            total: total as u32,
            streak,
            best_streak,
            days: days_in_a_row(&history, today),
            daily_solved: todays_daily.map(|daily| daily.solved),
        };
        SolverStats { progress, first_tries }
    }
}

/// On how many days in a row the player has solved a puzzle. They can still solve one today, so a
/// run that reaches yesterday stands.
fn days_in_a_row(history: &PuzzleHistory, today: i64) -> u32 {
    let mut days = HashSet::new();
    for daily in &history.dailies {
        if daily.solved {
            days.insert(daily.day);
        }
    }
    for tried in &history.tries {
        if tried.solved
            && let Some(at) = tried.tried_at
        {
            days.insert(day_of(at));
        }
    }
    let latest = if days.contains(&today) { today } else { today - 1 };
    (0..).take_while(|days_back| days.contains(&(latest - days_back))).count() as u32
}

/// A try is rated as a game against the puzzle.
fn rating_after(before: Glicko2Rating, depth: u32, solved: bool) -> Glicko2Rating {
    let puzzle =
        Glicko2Rating { rating: difficulty(depth), deviation: 80.0, ..Glicko2Rating::new() };
    let outcome = if solved { Outcomes::WIN } else { Outcomes::LOSS };
    glicko2(&before, &puzzle, &outcome, &Glicko2Config::new()).0
}
