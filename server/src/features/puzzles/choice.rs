//! Which puzzle is offered next, and which make up a run.

use std::ops::RangeInclusive;

use catchme_protocol::{Grade, PuzzleId, Role, Theme};
use rand::seq::SliceRandom;

use super::collection::ThemedPuzzle;
use super::progress::{SolverStats, difficulty};

/// Puzzles this many points further from the player's rating than the nearest still have a chance.
const RATING_SPREAD: f64 = 250.0;
/// A player is a newcomer until they have solved this many.
const NEWCOMERS_PUZZLES: u32 = 10;
/// A player stays in small houses until they have solved this many, and have this rating.
const BEGINNERS_PUZZLES: u32 = 30;
const BEGINNERS_RATING: f64 = 1600.0;
const RUN_DEPTHS: RangeInclusive<u32> = 1..=11;
const RUN_PUZZLES_PER_DEPTH: usize = 4;

/// Which puzzles a player asks for. What is `None` does not matter to them.
pub struct PuzzleFilter {
    pub grade: Option<Grade>,
    pub role: Option<Role>,
    pub theme: Option<Theme>,
}

impl PuzzleFilter {
    pub fn fits(&self, ThemedPuzzle { puzzle, themes, .. }: &ThemedPuzzle) -> bool {
        self.grade.is_none_or(|grade| grade == puzzle.grade)
            && self.role.is_none_or(|role| role == puzzle.role)
            && self.theme.is_none_or(|theme| themes.contains(&theme))
    }
}

/// Draws a puzzle that fits the filter.
///
/// Untried puzzles come first, so that each has its turn. Among them, a beginner and whoever asks for an
/// easy one get choice puzzles. A newcomer starts with a win in one move, and goes a ply deeper with
/// every second puzzle solved. After that, and unless the filter names a grade, puzzles near the player's
/// rating are preferred. A few easy wins inflate a rating, so the depth still grows no faster than a
/// newcomer's. The puzzle that the player is `leaving` comes again only if no other fits.
pub fn next<'a>(
    all: &'a [ThemedPuzzle],
    filter: &PuzzleFilter,
    stats: &SolverStats,
    leaving: Option<&PuzzleId>,
) -> Option<&'a ThemedPuzzle> {
    let rating = stats.progress.rating.value;
    let solved = stats.progress.solved;
    let is_beginner = solved < BEGINNERS_PUZZLES || rating < BEGINNERS_RATING;
    let wants_choice = is_beginner || filter.grade == Some(Grade::Easy);
    let earned_depth = 1 + solved / 2;
    let fitting = all.iter().filter(|themed| filter.fits(themed));
    fitting.min_by_key(|ThemedPuzzle { puzzle, is_choice, .. }| {
        let is_being_left = leaving == Some(&puzzle.id);
        let is_tried = stats.first_tries.contains_key(&puzzle.id);
        let is_unsuited = wants_choice && !is_choice;
        let plies_off = match filter.grade {
            _ if is_tried => 0,
            _ if solved < NEWCOMERS_PUZZLES => puzzle.depth.abs_diff(earned_depth),
            None => puzzle.depth.saturating_sub(earned_depth),
            Some(_) => 0,
        };
        let distance = if filter.grade.is_some() || is_tried {
            0.0
        } else {
            (difficulty(puzzle.depth) - rating).abs()
        };
        let blurred_distance = distance + rand::random_range(0.0..RATING_SPREAD);
        // A key must be ordered, so it is in whole thousandths of a point.
        (is_being_left, is_tried, is_unsuited, plies_off, (1000.0 * blurred_distance) as u64)
    })
}

/// Draws the puzzles of a run: a few choice ones of each depth, the shallowest first. Today's puzzle is
/// left out, since the run would give its answer away.
pub fn for_run(all: &[ThemedPuzzle], daily: &PuzzleId) -> Vec<PuzzleId> {
    let mut drawn = Vec::new();
    for depth in RUN_DEPTHS {
        let fitting = all.iter().filter(|it| it.is_choice && it.puzzle.depth == depth);
        let mut ids: Vec<_> = fitting.map(|it| &it.puzzle.id).filter(|&id| id != daily).collect();
        ids.shuffle(&mut rand::rng());
        drawn.extend(ids.into_iter().take(RUN_PUZZLES_PER_DEPTH).cloned());
    }
    drawn
}
