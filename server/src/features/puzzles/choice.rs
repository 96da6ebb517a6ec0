//! Which puzzle is offered next, and which is today's.

use catchme_protocol::{Grade, PuzzleId, Role, Theme};

use super::collection::ThemedPuzzle;
use super::progress::{SolverStats, difficulty};

/// Puzzles this many points further from the player's rating than the nearest still have a chance.
const RATING_SPREAD: f64 = 250.0;

/// Which puzzles a player asks for. What is `None` does not matter to them.
pub struct PuzzleFilter {
    pub grade: Option<Grade>,
    pub role: Option<Role>,
    pub theme: Option<Theme>,
}

impl PuzzleFilter {
    pub fn fits(&self, ThemedPuzzle { puzzle, themes }: &ThemedPuzzle) -> bool {
        self.grade.is_none_or(|grade| grade == puzzle.grade)
            && self.role.is_none_or(|role| role == puzzle.role)
            && self.theme.is_none_or(|theme| themes.contains(&theme))
    }
}

/// Draws a puzzle that fits the filter.
///
/// Untried puzzles come first, so that each has its turn. Unless the filter names a grade, those
/// near the player's rating are preferred among them. The puzzle that the player is `leaving` comes
/// again only if no other fits.
pub fn next<'a>(
    all: &'a [ThemedPuzzle],
    filter: &PuzzleFilter,
    stats: &SolverStats,
    leaving: Option<&PuzzleId>,
) -> Option<&'a ThemedPuzzle> {
    let fitting = all.iter().filter(|themed| filter.fits(themed));
    fitting.min_by_key(|ThemedPuzzle { puzzle, .. }| {
        let is_being_left = leaving == Some(&puzzle.id);
        let is_tried = stats.first_tries.contains_key(&puzzle.id);
        let distance = if filter.grade.is_some() || is_tried {
            0.0
        } else {
            (difficulty(puzzle.depth) - stats.progress.rating.value).abs()
        };
        let blurred_distance = distance + rand::random_range(0.0..RATING_SPREAD);
        // A key must be ordered, so it is in whole thousandths of a point.
        (is_being_left, is_tried, (1000.0 * blurred_distance) as u64)
    })
}

/// The puzzle of that day. The medium puzzles take turns.
pub fn daily(all: &[ThemedPuzzle], day: i64) -> Option<&ThemedPuzzle> {
    let mut rota: Vec<_> =
        all.iter().filter(|themed| themed.puzzle.grade == Grade::Medium).collect();
    if rota.is_empty() {
        return None;
    }
    // The ends of ids are random. So sorting by the ids backwards mixes the houses, and gives the
    // same order after every restart.
    rota.sort_by(|one, other| one.puzzle.id.bytes().rev().cmp(other.puzzle.id.bytes().rev()));
    Some(rota[day as usize % rota.len()])
}
