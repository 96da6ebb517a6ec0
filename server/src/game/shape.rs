//! A fingerprint of how a house plays.

use catchme_rules::{House, Space};
use sha2::{Digest, Sha256};

/// How many walls away a space's description looks. Shapes are stored, so this cannot change.
const ROUNDS: usize = 3;

/// Equal for houses whose walls join the same spaces, however they are drawn, turned or lettered.
///
/// In each round, a space gets a new description, which is a hash of its own and its neighbours'.
/// This is the Weisfeiler–Leman method.
pub fn of(house: &House) -> String {
    let mut descriptions: Vec<u64> =
        house.spaces().map(|space| u64::from(space == Space::OUTSIDE)).collect();
    for _ in 0..ROUNDS {
        descriptions = house.spaces().map(|space| describe(house, space, &descriptions)).collect();
    }
    format!("{:016x}", hash(0, descriptions))
}

fn describe(house: &House, space: Space, descriptions: &[u64]) -> u64 {
    let walls = house.walls_of(space).iter();
    let neighbours = walls.filter_map(|&wall| house.wall(wall)?.beyond(space));
    let of_neighbours = neighbours.map(|neighbour| descriptions[neighbour.index()]).collect();
    hash(descriptions[space.index()], of_neighbours)
}

/// The order of `others` makes no difference.
fn hash(first: u64, mut others: Vec<u64>) -> u64 {
    others.sort_unstable();
    let bytes: Vec<u8> = [first].into_iter().chain(others).flat_map(u64::to_le_bytes).collect();
    let digest = Sha256::digest(bytes);
    u64::from_be_bytes(digest[..8].try_into().expect("eight bytes"))
}

#[cfg(test)]
mod tests {
    fn shape(grid: &str) -> String {
        super::of(&catchme_rules::House::read(grid.as_bytes(), None).unwrap().house)
    }

    #[test]
    fn turning_and_relettering_keep_the_shape_and_another_wall_does_not() {
        assert_eq!(shape("AABBCC\nDDDEEE"), shape("XP\nXP\nXQ\nYQ\nYR\nYR"));
        assert_ne!(shape("AABBCC\nDDDEEE"), shape("AABBCC\nDDDDEE"));
    }
}
