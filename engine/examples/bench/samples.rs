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
fn split_plot(size: [usize; 2], rooms: usize, seed: u64) -> Option<House> {
    read(blocks(size, rooms, seed).into_iter().map(rectangle))
}

/// The least and the greatest corner of each of `rooms` rectangles that fill a plot of `size`.
fn blocks(size: [usize; 2], rooms: usize, seed: u64) -> Vec<[[usize; 2]; 2]> {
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
    blocks
}

/// Three letter grids with `rooms` rooms, on plots of different sizes: one of rectangles, one with
/// a corner left out, and one in which the middle room is joined with a neighbour. The solver is
/// measured on these, so never tune it on them.
pub fn fresh_grids(rooms: usize) -> [String; 3] {
    const PLOTS: [[usize; 2]; 5] = [[9, 6], [7, 7], [12, 5], [8, 8], [10, 7]];
    [0, 1, 2].map(|shape| {
        let size @ [width, height] = PLOTS[(rooms + 2 * shape) % PLOTS.len()];
        let blocks = blocks(size, rooms + shape.min(1), (7000 + 10 * rooms + shape) as u64);
        let letter = |[x, y]: [usize; 2]| {
            let holds = |[low, high]: &[[usize; 2]; 2]| {
                (low[0]..high[0]).contains(&x) && (low[1]..high[1]).contains(&y)
            };
            char::from(b'A' + blocks.iter().position(holds).expect("blocks fill the plot") as u8)
        };
        let rows = (0..height).map(|y| (0..width).map(|x| letter([x, y])).collect::<String>());
        let grid = rows.collect::<Vec<_>>().join("\n");
        let middle = letter([width / 2, height / 2]);
        let mut below =
            (height / 2..height).chain((0..height / 2).rev()).map(|y| letter([width / 2, y]));
        match (shape, below.find(|&room| room != middle)) {
            (0, _) => grid,
            (2, Some(neighbour)) => grid.replace(neighbour, &middle.to_string()),
            _ => grid.replace(letter([0, 0]), "."),
        }
    })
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
