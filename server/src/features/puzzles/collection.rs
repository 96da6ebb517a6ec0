//! All of a server's puzzles: stored when first asked for, and then kept for good with their ids.

use catchme_protocol::{self as wire, Grade, Puzzle, Role, Theme};
use catchme_rules::{House, Position};
use futures_util::future::try_join_all;

use super::jobs::FindThemes;
use super::mined::MINED;
use super::sql;
use super::sql::StoredPuzzle;
use crate::base::client::Client;
use crate::base::error::Result;
use crate::base::ids;
use crate::base::pools::Pool;
use crate::db::Db;
use crate::features::houses;

pub struct ThemedPuzzle {
    pub puzzle: Puzzle,
    pub themes: Vec<Theme>,
}

/// Reads all puzzles, in the order in which they were stored. If there are none yet, it first stores
/// those that come with the server.
pub async fn load(db: &Db, pool: &Pool) -> Result<Vec<ThemedPuzzle>> {
    let mut stored = sql::list_puzzles(db).await?;
    if stored.is_empty() {
        stored.extend(MINED.iter().map(|mined| StoredPuzzle {
            id: ids::new_id().into(),
            house_id: mined.house_id.clone(),
            moves: mined.moves.clone(),
            depth: mined.depth,
        }));
        sql::add_puzzles(db, stored.clone()).await?;
    }
    let by_house = stored.chunk_by(|one, other| one.house_id == other.house_id);
    let searches: Vec<_> = by_house.map(|puzzles| find_themes(db, pool, puzzles)).collect();
    Ok(try_join_all(searches).await?.into_iter().flatten().collect())
}

/// Themes are not stored. This is `None` for a puzzle that only an earlier release has mined.
fn known_themes(stored: &StoredPuzzle) -> Option<Vec<Theme>> {
    let mined =
        MINED.iter().find(|it| it.house_id == stored.house_id && it.moves == stored.moves)?;
    Some(mined.themes.clone())
}

/// All of `stored` must be in one house.
async fn find_themes(db: &Db, pool: &Pool, stored: &[StoredPuzzle]) -> Result<Vec<ThemedPuzzle>> {
    let house = houses::find_house(db, &stored[0].house_id).await?;
    let positions = stored.iter().map(|puzzle| Position::after(&house.plan, &puzzle.moves));
    let positions = positions.collect::<Result<Vec<_>, _>>()?;
    let themes = match stored.iter().map(known_themes).collect() {
        Some(themes) => themes,
        None => {
            let job = FindThemes { house: house.plan.clone(), positions: positions.clone() };
            pool.run(&Client::SERVER, job).await?
        }
    };
    let mut themed = Vec::new();
    for (index, themes) in themes.into_iter().enumerate() {
        let puzzle = to_wire(stored[index].clone(), &house.plan, &positions[index]);
        themed.push(ThemedPuzzle { puzzle, themes });
    }
    Ok(themed)
}

fn to_wire(stored: StoredPuzzle, house: &House, position: &Position) -> Puzzle {
    let StoredPuzzle { id, house_id, moves, depth } = stored;
    let grade = match depth {
        ..=6 => Grade::Easy,
        7..=11 => Grade::Medium,
        _ => Grade::Hard,
    };
    let role = Role::to_move_after(moves.len());
    let position = wire::Position::new(house, position, None);
    Puzzle { id, house_id, role, moves, depth, grade, position }
}
