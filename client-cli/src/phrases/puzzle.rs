//! Puzzles, and progress with them, in words.

use catchme_protocol::{PuzzleCard, Theme};

pub fn task(card: &PuzzleCard) -> String {
    say!("puzzle-task", role = card.puzzle.role)
}

pub fn theme(theme: Theme) -> String {
    say!(format!("theme-{}", serde_json::json!(theme).as_str().unwrap_or_default()))
}

/// Its difficulty and length. Themes give the answer away, so they wait for the first try's end.
pub fn facts(card: &PuzzleCard) -> String {
    let known = card.themes.iter().filter(|it| card.solved.is_some() && Theme::ALL.contains(it));
    let length = say!("count-moves", count = card.puzzle.depth);
    let facts = [say!("puzzle-grade", grade = card.puzzle.grade), length].into_iter();
    Vec::from_iter(facts.chain(known.copied().map(theme))).join(" · ")
}

/// The rating, the puzzles solved and the streaks, a line each.
pub fn progress(card: &PuzzleCard) -> [String; 4] {
    let it = &card.progress;
    let doubt = if it.rating.provisional { "?" } else { "" };
    let change = card.rating_change.map_or(String::new(), |change| format!(" ({change:+.0})"));
    [
        say!("puzzle-rating", rating = format!("{:.0}{doubt}{change}", it.rating.value)),
        say!("puzzle-count", solved = it.solved, total = it.total),
        say!("puzzle-streak", streak = it.streak, best = it.best_streak),
        say!("puzzle-days", days = it.days),
    ]
}
