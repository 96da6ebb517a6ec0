//! All of a server's puzzles: stored when first asked for, and then kept for good with their ids.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use catchme_protocol::{self as wire, Grade, Puzzle, PuzzleId, Role, Theme};
use catchme_rules::{House, Position};

use super::jobs::FindThemes;
use super::mined::MINED;
use super::sql;
use super::sql::StoredPuzzle;
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::ids;
use crate::base::pools::Pool;
use crate::db::Db;
use crate::features::houses;

/// A house with more walls than this is hard to take in on a phone.
const SMALL_HOUSE_WALLS: usize = 22;
/// The plies of a daily puzzle: enough to think about, and few enough for a child.
const DAILY_DEPTHS: RangeInclusive<u32> = 5..=9;

pub struct ThemedPuzzle {
    pub puzzle: Puzzle,
    pub themes: Vec<Theme>,
    /// Whether it is in a small house, and a guess is seldom right. Beginners, the daily puzzle and
    /// runs get these.
    pub is_choice: bool,
}

pub struct Collection {
    /// From the easiest grade to the hardest. In each, the choice puzzles come first, by depth and
    /// then by the size of their houses.
    pub all: Vec<ThemedPuzzle>,
    /// Each id's index in `all`.
    indexes: HashMap<PuzzleId, usize>,
    /// The indexes of the puzzles that take turns as the daily one.
    dailies: Vec<usize>,
}

impl Collection {
    /// Reads the site's puzzles, after storing those that come with the server and that it lacks.
    pub async fn load(db: &Db, pool: &Pool) -> Result<Collection> {
        let mut stored = sql::list_puzzles(db).await?;
        let missing = missing_from(&stored);
        sql::add_puzzles(db, &missing).await?;
        stored.extend(missing);

        let mut all = Vec::new();
        stored.sort_by_cached_key(|it| (wall_count(&it.house_id), it.house_id.clone()));
        for in_one_house in stored.chunk_by(|one, other| one.house_id == other.house_id) {
            all.extend(describe(db, pool, in_one_house).await?);
        }
        all.sort_by_key(|it| (it.puzzle.grade as u8, !it.is_choice, it.puzzle.depth));
        let indexes = all.iter().enumerate().map(|(index, it)| (it.puzzle.id.clone(), index));
        Ok(Collection { indexes: indexes.collect(), dailies: dailies_among(&all), all })
    }

    pub fn find(&self, id: &PuzzleId) -> Result<&ThemedPuzzle> {
        Ok(&self.all[*self.indexes.get(id).ok_or(Code::PuzzleNotFound)?])
    }

    /// The puzzle of a date, which is counted in days from 1970.
    pub fn daily(&self, day: i64) -> &ThemedPuzzle {
        &self.all[self.dailies[day as usize % self.dailies.len()]]
    }
}

pub fn is_small_house(id: &str) -> bool {
    wall_count(id).is_some_and(|count| count <= SMALL_HOUSE_WALLS)
}

fn wall_count(builtin_id: &str) -> Option<usize> {
    catchme_houses::get(builtin_id).map(|house| house.walls().len())
}

pub fn grade_of(depth: u32) -> Grade {
    match depth {
        ..=6 => Grade::Easy,
        7..=11 => Grade::Medium,
        _ => Grade::Hard,
    }
}

/// The puzzles that come with the server and are not among `stored`, each with a new id.
fn missing_from(stored: &[StoredPuzzle]) -> Vec<StoredPuzzle> {
    let present: HashSet<_> = stored.iter().map(|it| (&it.house_id, &it.moves)).collect();
    let missing = MINED.iter().filter(|it| !present.contains(&(&it.house_id, &it.moves)));
    missing
        .map(|mined| StoredPuzzle {
            id: ids::new_id().into(),
            house_id: mined.house_id.clone(),
            moves: mined.moves.clone(),
            depth: mined.depth,
        })
        .collect()
}

/// Adds what is not stored about puzzles, which must all be in one house. Only a puzzle that an earlier
/// release has mined, and that is not in today's file, needs a search.
async fn describe(db: &Db, pool: &Pool, stored: &[StoredPuzzle]) -> Result<Vec<ThemedPuzzle>> {
    let house = houses::find_house(db, &stored[0].house_id).await?;
    let is_small = is_small_house(&house.id);
    let mined = MINED.iter().filter(|it| it.house_id == house.id);
    let mined: HashMap<_, _> = mined.map(|it| (&it.moves, it)).collect();
    let mut themed = Vec::new();
    for puzzle in stored {
        let position = Position::after(&house.plan, &puzzle.moves)?;
        let (themes, is_choice) = match mined.get(&puzzle.moves) {
            Some(mined) => (mined.themes.clone(), mined.fair && is_small),
            None => {
                let job = FindThemes { house: house.plan.clone(), position };
                (pool.run(&Client::SERVER, job).await?, false)
            }
        };
        let puzzle = to_wire(puzzle.clone(), &house.plan, &position);
        themed.push(ThemedPuzzle { puzzle, themes, is_choice });
    }
    Ok(themed)
}

/// An order that mixes the houses and the depths, and is the same after every restart. It compares
/// the ids backwards, since their ends are random.
pub fn mixed_order(one: &Puzzle, other: &Puzzle) -> Ordering {
    one.id.bytes().rev().cmp(other.id.bytes().rev())
}

fn dailies_among(all: &[ThemedPuzzle]) -> Vec<usize> {
    let fits = |it: &ThemedPuzzle| it.is_choice && DAILY_DEPTHS.contains(&it.puzzle.depth);
    let mut dailies: Vec<_> = (0..all.len()).filter(|&index| fits(&all[index])).collect();
    dailies.sort_by(|&one, &other| mixed_order(&all[one].puzzle, &all[other].puzzle));
    dailies
}

fn to_wire(stored: StoredPuzzle, house: &House, position: &Position) -> Puzzle {
    let StoredPuzzle { id, house_id, moves, depth } = stored;
    let role = Role::to_move_after(moves.len());
    let position = wire::Position::new(house, position, None);
    Puzzle { id, house_id, role, moves, depth, grade: grade_of(depth), position }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_daily_puzzle_comes_twice_in_a_year() {
        let choice = MINED.iter().filter(|it| it.fair && is_small_house(&it.house_id));
        let count = choice.filter(|it| DAILY_DEPTHS.contains(&it.depth)).count();
        assert!(count >= 366, "{count}");
    }
}
