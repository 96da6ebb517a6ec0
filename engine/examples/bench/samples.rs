//! Seeded houses and games to measure on.

use catchme_engine::{Level, Limits, choose};
use catchme_rules::{House, Position, WallId, limits};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

fn read(outlines: impl IntoIterator<Item = Value>) -> Option<House> {
    let room = |(id, outline): (usize, Value)| json!({"id": id.to_string(), "outline": outline});
    let rooms: Vec<_> = outlines.into_iter().enumerate().map(room).collect();
    Some(House::read(json!({"rooms": rooms}).to_string().as_bytes(), None).ok()?.house)
}

fn rectangle([[left, top], [right, bottom]]: [[usize; 2]; 2]) -> Value {
    json!([[left, top], [right, top], [right, bottom], [left, bottom]])
}

/// A plot of `size` cut at random into `rooms` rectangles, unless that makes too many walls.
pub fn split_plot(size: [usize; 2], rooms: usize, seed: u64) -> Option<House> {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut blocks = vec![[[0, 0], size]];
    while blocks.len() < rooms {
        let (at, axis) = (size.map(|side| random.random_range(0..side)), random.random_range(0..2));
        let holds =
            |[low, high]: [[usize; 2]; 2]| (0..2).all(|i| (low[i]..high[i]).contains(&at[i]));
        let block = blocks.iter_mut().find(|block| holds(**block)).expect("blocks fill the plot");
        if block[0][axis] < at[axis] {
            let mut far = *block;
            (block[1][axis], far[0][axis]) = (at[axis], at[axis]);
            blocks.push(far);
        }
    }
    read(blocks.into_iter().map(rectangle))
}

/// Split plots of exactly `walls` walls.
pub fn plots_with(walls: usize) -> impl Iterator<Item = House> {
    let side = walls.isqrt() + 2;
    let rooms = move |seed| walls / 3 + seed as usize % (walls / 12 + 1);
    let plot = move |seed| split_plot([side, side], rooms(seed), seed);
    (0..100_000).filter_map(plot).filter(move |house| house.walls().len() == walls)
}

/// Houses of very different shapes, each with as many walls as the rules allow.
pub fn largest() -> [(&'static str, House); 3] {
    let cells = (0..84).map(|n| [n % 42, n / 42 * 2]);
    let cells = cells.map(|[x, y]| rectangle([[x, y], [x + 1, y + 1]]));
    let corridor = read(cells.chain([rectangle([[0, 1], [42, 2]])]));
    let teeth = (0..limits::WALLS - 2).map(|x| [x, 1 + x % 2]);
    let saw: Vec<_> = teeth.chain([[limits::WALLS - 3, 0], [0, 0]]).collect();
    let houses = [
        ("Split plot", plots_with(limits::WALLS).next()),
        ("Corridor past 84 rooms", corridor),
        ("One jagged room", read([json!(saw)])),
    ];
    houses.map(|(name, house)| (name, house.expect("the samples are valid")))
}

pub fn level(number: u8) -> Level {
    Level::new(number).expect("there is such a level")
}

/// A whole game of `level` against itself.
pub fn game(house: &House, level: Level, seed: u64) -> Vec<WallId> {
    let (mut position, mut moves) = (Position::start(), Vec::new());
    while let Some(wall) = choose(house, &position, level, seed, &Limits::default()) {
        position = position.play(house, wall).expect("levels pick legal walls");
        moves.push(wall);
    }
    moves
}
