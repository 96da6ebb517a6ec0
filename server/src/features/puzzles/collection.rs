//! All of a server's puzzles: mined from self-play when first asked for, then stored.

use catchme_protocol::{self as wire, Grade, Puzzle, Role, Theme};
use catchme_rules::{House, Position};
use futures_util::future::try_join_all;

use super::jobs::{FindThemes, MinePuzzles};
use super::sql;
use super::sql::StoredPuzzle;
use crate::base::client::Client;
use crate::base::error::Result;
use crate::base::ids;
use crate::base::pools::Pool;
use crate::db::Db;
use crate::features::houses;

pub struct Themed {
    pub puzzle: Puzzle,
    pub themes: Vec<Theme>,
}

/// In the order in which they were stored.
pub async fn load(db: &Db, pool: &Pool) -> Result<Vec<Themed>> {
    let mut stored = sql::puzzles(&db).await?;
    if stored.is_empty() {
        let mining = catchme_houses::all().map(|(id, house)| mine(pool, id, house));
        stored = try_join_all(mining.collect::<Vec<_>>()).await?.concat();
        sql::add_puzzles(&db, stored.clone()).await?;
    }
    let by_house = stored.chunk_by(|one, other| one.house_id == other.house_id);
    let describing: Vec<_> = by_house.map(|puzzles| describe_all(db, pool, puzzles)).collect();
    Ok(try_join_all(describing).await?.into_iter().flatten().collect())
}

async fn mine(pool: &Pool, house_id: &str, house: &House) -> Result<Vec<StoredPuzzle>> {
    let found = pool.run(&Client::SERVER, MinePuzzles(house.clone())).await?;
    let stored = found.into_iter().map(|puzzle| StoredPuzzle {
        id: ids::fresh().into(),
        house_id: house_id.into(),
        moves: puzzle.moves,
        depth: puzzle.depth,
    });
    Ok(stored.collect())
}

/// `stored` are all in one house.
async fn describe_all(db: &Db, pool: &Pool, stored: &[StoredPuzzle]) -> Result<Vec<Themed>> {
    let house = houses::find_house(&db, &stored[0].house_id).await?;
    let positions = stored.iter().map(|puzzle| Position::after(&house.plan, &puzzle.moves));
    let positions = positions.collect::<Result<Vec<_>, _>>()?;
    let job = FindThemes { house: house.plan.clone(), positions: positions.clone() };
    let themes = pool.run(&Client::SERVER, job).await?;
    let themed = stored.iter().zip(positions).zip(themes).map(|((stored, position), themes)| {
        Themed { puzzle: describe(stored.clone(), &house.plan, &position), themes }
    });
    Ok(themed.collect())
}

fn describe(stored: StoredPuzzle, house: &House, position: &Position) -> Puzzle {
    let StoredPuzzle { id, house_id, moves, depth } = stored;
    let grade = match depth {
        ..=6 => Grade::Easy,
        7..=11 => Grade::Medium,
        _ => Grade::Hard,
    };
    let (role, position) =
        (Role::to_move_after(moves.len()), wire::Position::new(house, position, None));
    Puzzle { id, house_id, role, moves, depth, grade, position }
}
