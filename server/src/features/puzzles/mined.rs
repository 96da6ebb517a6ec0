//! The puzzles that come with the server. Mining them takes a second, so they are kept in a file.

use std::sync::LazyLock;

use catchme_protocol::{HouseId, Theme, WallId};
use serde::{Deserialize, Serialize};

/// A puzzle without an id, which each site gives it.
#[derive(Serialize, Deserialize)]
pub struct MinedPuzzle {
    pub house_id: HouseId,
    pub depth: u32,
    pub themes: Vec<Theme>,
    pub moves: Vec<WallId>,
}

/// The file is the snapshot of the test below, which `INSTA_UPDATE=always` writes again.
pub static MINED: LazyLock<Vec<MinedPuzzle>> = LazyLock::new(|| {
    let lines = include_str!("mined.snap").lines().filter(|line| line.starts_with('{'));
    lines.map(|line| serde_json::from_str(line).expect("a test wrote the file")).collect()
});

#[cfg(test)]
mod tests {
    use catchme_engine::Limits;
    use catchme_rules::Position;

    use super::*;
    use crate::base::pools::Job;
    use crate::db::to_json;
    use crate::features::puzzles::jobs::FindThemes;

    const PUZZLES_PER_HOUSE: usize = 24;

    #[test]
    fn the_file_has_what_the_engine_mines() {
        let mut file = String::new();
        for (id, house) in catchme_houses::all() {
            let found = catchme_engine::puzzles(house, 1, PUZZLES_PER_HOUSE, &Limits::default());
            let positions = found.iter().map(|it| Position::after(house, &it.moves).unwrap());
            let themes = FindThemes { house: house.clone(), positions: positions.collect() }.run();
            for (catchme_engine::Puzzle { moves, depth, .. }, themes) in
                found.into_iter().zip(themes)
            {
                file += &to_json(&MinedPuzzle { house_id: id.into(), depth, themes, moves });
                file.push('\n');
            }
        }
        insta::with_settings!({snapshot_path => "", prepend_module_to_snapshot => false}, {
            insta::assert_snapshot!("mined", file);
        });
    }
}
