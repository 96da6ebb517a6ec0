//! The puzzles that come with the server. Mining them takes seconds, so they are kept in a file.

use std::sync::LazyLock;

use catchme_protocol::{HouseId, Theme, WallId};
use serde::{Deserialize, Serialize};

/// A puzzle without an id, which each site gives it.
#[derive(Serialize, Deserialize)]
pub struct MinedPuzzle {
    pub house_id: HouseId,
    pub depth: u32,
    /// Whether a guess is seldom right. See [`catchme_engine::is_fair`].
    pub fair: bool,
    pub themes: Vec<Theme>,
    pub moves: Vec<WallId>,
}

/// The file is the snapshot of a test in `mining.rs`, which `INSTA_UPDATE=always` writes again.
pub static MINED: LazyLock<Vec<MinedPuzzle>> = LazyLock::new(|| {
    let lines = include_str!("mined.snap").lines().filter(|line| line.starts_with('{'));
    lines.map(|line| serde_json::from_str(line).expect("a test wrote the file")).collect()
});
