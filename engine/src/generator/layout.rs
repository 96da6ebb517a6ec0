//! Floor plans: a rectangle split into rooms, with corners notched or bevelled.

use catchme_rules::Point;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::Size;

/// No room is narrower. A plan is at most 10 units wide.
const LEAST_SIDE: i32 = 2;

/// A room's corners, in order.
pub(super) type Outline = Vec<Point>;

/// A rectangle, by its least and greatest corner.
#[derive(Clone, Copy)]
struct Block {
    low: Point,
    high: Point,
}

impl Block {
    fn side(self, axis: usize) -> i32 {
        self.high[axis] - self.low[axis]
    }

    fn outline(self) -> Outline {
        let ([left, top], [right, bottom]) = (self.low, self.high);
        vec![[left, top], [right, top], [right, bottom], [left, bottom]]
    }

    fn holds(self, point: Point) -> bool {
        (0..2).all(|axis| (self.low[axis]..=self.high[axis]).contains(&point[axis]))
    }
}

/// The rooms of a random plan, in reading order.
pub(super) fn draw(size: Size, random: &mut Pcg64Mcg) -> Vec<Outline> {
    let (plots, rooms): (&[Point], _) = match size {
        Size::Small => (&[[7, 6], [8, 6], [7, 7]], 6..=8),
        Size::Medium => (&[[9, 7], [9, 8], [10, 8]], 10..=13),
        Size::Large => (&[[10, 10], [10, 9]], 16..=20),
    };
    let plot = Block { low: [0, 0], high: *plots.choose(random).expect("there are plots") };
    let mut blocks = vec![plot];
    for _ in 1..random.random_range(rooms) {
        split_one(&mut blocks, random);
    }
    // One time in five, a small room in a corner of the plot is left out, which notches the house.
    for corner in plot.outline() {
        if random.random_bool(0.2) {
            blocks.retain(|block| !block.holds(corner) || block.side(0) * block.side(1) > 9);
        }
    }
    blocks.sort_by_key(|block| [block.low[1], block.low[0]]);
    blocks.iter().map(|&block| bevelled(block, &blocks, random)).collect()
}

/// Splits one of the larger blocks, usually across its length.
fn split_one(blocks: &mut Vec<Block>, random: &mut Pcg64Mcg) {
    let cuts = (0..blocks.len()).flat_map(|index| [(index, 0), (index, 1)]);
    let urge = |(index, axis): (usize, usize)| {
        let (length, width) = (blocks[index].side(axis), blocks[index].side(1 - axis));
        let urge = length * length * width * random.random_range(4..12);
        (length >= 2 * LEAST_SIDE).then_some((urge, index, axis))
    };
    let Some((_, index, axis)) = cuts.filter_map(urge).max() else { return };
    let mut far = blocks[index];
    far.low[axis] = random.random_range(far.low[axis] + LEAST_SIDE..=far.high[axis] - LEAST_SIDE);
    blocks[index].high[axis] = far.low[axis];
    blocks.push(far);
}

/// The block's outline, with some of the corners that jut into the outside cut off.
fn bevelled(block: Block, blocks: &[Block], random: &mut Pcg64Mcg) -> Outline {
    let corners = block.outline();
    let juts = |corner| blocks.iter().filter(|other| other.holds(corner)).count() == 1;
    let shorter = block.side(0).min(block.side(1));
    let jutting = corners.iter().filter(|&&corner| juts(corner)).count();
    let cut = if jutting == 1 && shorter <= 3 && random.random_bool(0.6) { shorter } else { 1 };
    let bevel = random.random_bool(0.6);
    let mut outline = Outline::new();
    for (index, &corner) in corners.iter().enumerate() {
        if bevel && juts(corner) {
            for toward in [corners[(index + 3) % 4], corners[(index + 1) % 4]] {
                outline.push(
                    [0, 1].map(|axis| corner[axis] + cut * (toward[axis] - corner[axis]).signum()),
                );
            }
        } else {
            outline.push(corner);
        }
    }
    outline.dedup();
    outline
}
