//! Names for generated houses and their rooms.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::Size;
use super::layout::Outline;

#[rustfmt::skip]
const STEMS: [&str; 24] = [
    "Alder", "Amber", "Ash", "Badger", "Birch", "Briar", "Cedar", "Clover", "Copper", "Elder",
    "Fern", "Fox", "Hazel", "Heron", "Holly", "Lark", "Maple", "Otter", "Raven", "Rose", "Rowan",
    "Silver", "Thorn", "Willow",
];
#[rustfmt::skip]
const PLACES: [&str; 12] = [
    "bank", "brook", "combe", "croft", "dale", "field", "ford", "gate", "hurst", "mere", "wick",
    "wood",
];
/// From the grandest to the humblest.
#[rustfmt::skip]
const ROOMS: [&str; 22] = [
    "Hall", "Ballroom", "Parlour", "Gallery", "Dining room", "Library", "Kitchen", "Music room",
    "Bedroom", "Studio", "Nursery", "Study", "Workshop", "Guest room", "Bathroom", "Laundry",
    "Scullery", "Cloakroom", "Pantry", "Larder", "Porch", "Closet",
];

pub(super) fn house(size: Size, random: &mut Pcg64Mcg) -> String {
    let kinds = match size {
        Size::Small => ["Cottage", "Lodge", "Cabin"],
        Size::Medium => ["House", "Villa", "Grange"],
        Size::Large => ["Manor", "Hall", "Court"],
    };
    let mut pick = |words: &[&'static str]| words[random.random_range(0..words.len())];
    format!("{}{} {}", pick(&STEMS), pick(&PLACES), pick(&kinds))
}

/// A different name for each room, grander for the larger ones.
pub(super) fn rooms(outlines: &[Outline], random: &mut Pcg64Mcg) -> Vec<&'static str> {
    let mut ranks: Vec<usize> = (0..ROOMS.len()).collect();
    ranks.shuffle(random);
    ranks.truncate(outlines.len());
    ranks.sort_unstable();
    let mut by_area: Vec<usize> = (0..outlines.len()).collect();
    by_area.sort_by_key(|&room| -doubled_area(&outlines[room]));
    let mut names = vec![""; outlines.len()];
    for (room, rank) in by_area.into_iter().zip(ranks) {
        names[room] = ROOMS[rank];
    }
    names
}

fn doubled_area(outline: &Outline) -> i32 {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    sides.map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum()
}
