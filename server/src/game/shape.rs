//! A fingerprint of how a house plays.

use catchme_rules::{House, Space};
use sha2::{Digest, Sha256};

/// Equal for houses whose walls join the same spaces, however they are drawn, turned or lettered.
///
/// Each space is repeatedly described by its neighbours' descriptions (Weisfeiler–Leman).
pub fn of(house: &House) -> String {
    const ROUNDS: usize = 3;
    let mut looks: Vec<u64> =
        house.spaces().map(|space| u64::from(space == Space::OUTSIDE)).collect();
    for _ in 0..ROUNDS {
        let look = |space: Space| {
            let beyond =
                house.walls_of(space).iter().filter_map(|&wall| house.wall(wall)?.beyond(space));
            digest(looks[space.index()], beyond.map(|other| looks[other.index()]).collect())
        };
        looks = house.spaces().map(look).collect();
    }
    format!("{:016x}", digest(0, looks))
}

fn digest(first: u64, mut rest: Vec<u64>) -> u64 {
    rest.sort_unstable();
    let bytes: Vec<u8> = [first].into_iter().chain(rest).flat_map(u64::to_le_bytes).collect();
    Sha256::digest(bytes)[..8].iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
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
