//! Which puzzle is offered next, and which is today's.

use catchme_protocol::{Grade, Role, Theme};

use super::collection::Themed;
use super::progress::{Standing, difficulty};

/// Puzzles this much further from the player's rating than the nearest still have a chance.
const SPREAD: f64 = 250.0;

/// What a player wants of the next puzzle.
pub struct Wish {
    /// Without one, a puzzle near their rating is chosen.
    pub grade: Option<Grade>,
    pub role: Option<Role>,
    pub theme: Option<Theme>,
    /// The puzzle that they are leaving, which comes again only if no other fits.
    pub leaving: Option<String>,
}

impl Wish {
    pub fn fits(&self, Themed { puzzle, themes }: &Themed) -> bool {
        self.grade.is_none_or(|grade| grade == puzzle.grade)
            && self.role.is_none_or(|role| role == puzzle.role)
            && self.theme.is_none_or(|theme| themes.contains(&theme))
    }

    /// An untried puzzle while any fits, so that each has its turn. After that, any one.
    pub fn next<'a>(&self, all: &'a [Themed], standing: &Standing) -> Option<&'a Themed> {
        all.iter().filter(|it| self.fits(it)).min_by_key(|Themed { puzzle, .. }| {
            let is_tried = standing.tries.contains_key(&puzzle.id);
            let distance = match self.grade.is_some() || is_tried {
                true => 0.0,
                false => (difficulty(puzzle.depth) - standing.progress.rating.value).abs(),
            };
            let lot = 1000.0 * (distance + rand::random_range(0.0..SPREAD));
            (self.leaving.as_deref() == Some(&puzzle.id), is_tried, lot as u64)
        })
    }
}

/// The medium puzzles take turns. The random ends of their ids shuffle the houses.
pub fn daily(all: &[Themed], day: i64) -> Option<&Themed> {
    let mut rota: Vec<_> = all.iter().filter(|it| it.puzzle.grade == Grade::Medium).collect();
    rota.sort_by(|one, other| one.puzzle.id.bytes().rev().cmp(other.puzzle.id.bytes().rev()));
    rota.get((day as usize).checked_rem(rota.len())?).copied().or(all.first())
}
