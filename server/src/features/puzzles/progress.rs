//! Ratings and streaks. Neither is stored: both follow from a player's first tries, in order. So two
//! players' progress can be merged, and no retry or crash can count a try twice.

use std::collections::{HashMap, HashSet};

use catchme_protocol::{PuzzleId, PuzzleProgress};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, glicko2};

use super::sql::PuzzleHistory;
use crate::game::ratings::{Glicko2Rating, to_wire};

pub const DAY_MS: i64 = 24 * 60 * 60 * 1000;

/// Days since 1970, in UTC.
pub fn day_of(ms: i64) -> i64 {
    ms.div_euclid(DAY_MS)
}

/// What a puzzle is rated as. The shallowest, of three plies, are a match for a newcomer.
pub fn difficulty(depth: u32) -> f64 {
    1350.0 + 50.0 * f64::from(depth)
}

pub struct Standing {
    pub progress: PuzzleProgress,
    /// By puzzle: whether it was solved, and what that did to the rating.
    pub tries: HashMap<PuzzleId, (bool, Option<f64>)>,
}

impl Standing {
    pub fn of(history: PuzzleHistory, total: usize, today: i64) -> Standing {
        let mut rating = Glicko2Rating::new();
        let mut progress = PuzzleProgress {
            rating: to_wire(rating),
            solved: 0,
            total: total as u32,
            streak: 0,
            best_streak: 0,
            days: 0,
            daily_solved: None,
        };
        let mut days: HashSet<i64> =
            history.dailies.iter().filter(|it| it.solved).map(|it| it.day).collect();
        let mut tries = HashMap::new();
        for tried in history.tries {
            progress.solved += u32::from(tried.solved);
            let change = tried.tried_at.map(|at| {
                progress.streak = if tried.solved { progress.streak + 1 } else { 0 };
                progress.best_streak = progress.best_streak.max(progress.streak);
                days.extend(tried.solved.then(|| day_of(at)));
                let before = rating.rating;
                rating = rated(rating, tried.depth, tried.solved);
                rating.rating - before
            });
            tries.insert(tried.puzzle_id, (tried.solved, change));
        }
        // Today can still be saved, so a streak that reaches yesterday stands.
        let latest = if days.contains(&today) { today } else { today - 1 };
        progress.days = (0..).take_while(|back| days.contains(&(latest - back))).count() as u32;
        progress.daily_solved =
            history.dailies.iter().find(|it| it.day == today).map(|it| it.solved);
        progress.rating = to_wire(rating);
        Standing { progress, tries }
    }
}

fn rated(before: Glicko2Rating, depth: u32, solved: bool) -> Glicko2Rating {
    let puzzle =
        Glicko2Rating { rating: difficulty(depth), deviation: 80.0, ..Glicko2Rating::new() };
    let outcome = if solved { Outcomes::WIN } else { Outcomes::LOSS };
    glicko2(&before, &puzzle, &outcome, &Glicko2Config::new()).0
}
