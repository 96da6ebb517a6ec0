//! Puzzles, and the user's progress with them, in words.

use catchme_protocol::{Grade, PuzzleCard, Theme};

use super::rating;
use crate::words::variant_key;

/// For example, "The Sheriff to move and win".
pub fn task(card: &PuzzleCard) -> String {
    say!("puzzle-task", role = card.puzzle.role)
}

pub fn grade(grade: Grade) -> String {
    say!("puzzle-grade", grade = grade)
}

pub fn theme(theme: Theme) -> String {
    say!(variant_key("theme", theme))
}

/// The puzzle's difficulty and length. Its themes would give the answer away, so they are added only
/// once the first try is over.
pub fn description(card: &PuzzleCard) -> String {
    let mut parts = vec![grade(card.puzzle.grade), say!("count-moves", count = card.puzzle.depth)];
    if card.solved.is_some() {
        let themes = card.themes.iter().copied().filter(|&theme| theme != Theme::Unknown);
        parts.extend(themes.map(theme));
    }
    parts.join(" · ")
}

/// A line each for the rating, the puzzles solved, the streak of puzzles and the streak of days.
pub fn progress(card: &PuzzleCard) -> [String; 4] {
    let progress = &card.progress;
    let mut rating = rating(progress.rating);
    if let Some(change) = card.rating_change {
        rating += &format!(" ({change:+.0})");
    }
    [
        say!("puzzle-rating", rating = rating),
        say!("puzzle-count", solved = progress.solved, total = progress.total),
        say!("puzzle-streak", streak = progress.streak, best = progress.best_streak),
        say!("puzzle-days", days = progress.days),
    ]
}
