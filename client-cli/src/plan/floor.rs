//! The open floor of each space, where captions and players can stand.

use std::cmp::Reverse;
use std::collections::HashSet;

use catchme_rules::{House, Point, Space};
use unicode_width::UnicodeWidthStr;

use super::{Cell, distance, span};
use crate::phrases;

/// No spot counts as roomier than one this many rows from every wall.
const AMPLE: i32 = 6;

/// By [`Space::index`].
pub struct Floor(Vec<Patch>);

#[derive(Default)]
struct Patch {
    cells: HashSet<Cell>,
    /// Its roomiest spot.
    heart: Cell,
    caption: Option<(Cell, String)>,
}

impl Floor {
    pub fn new(
        house: &House,
        size: Cell,
        place: impl Fn(Point) -> Cell,
        lines: impl Iterator<Item = Cell>,
        numbers: &HashSet<Cell>,
    ) -> Floor {
        let mut outside: HashSet<Cell> = cells([0, 0], size).collect();
        for cell in lines {
            outside.remove(&cell);
        }
        let mut patches = vec![Patch::default()];
        for (room, space) in house.rooms().iter().zip(house.spaces().skip(1)) {
            let rings = [&room.outline].into_iter().chain(&room.holes);
            let rings: Vec<Vec<Cell>> =
                rings.map(|ring| ring.iter().map(|&p| place(p)).collect()).collect();
            let corners = |side: usize| rings[0].iter().map(move |corner| corner[side]);
            let low = [0, 1].map(|side| corners(side).min().unwrap_or(0));
            let high = [0, 1].map(|side| corners(side).max().unwrap_or(0));
            let cells =
                cells(low, high).filter(|&cell| encloses(&rings, cell) && outside.remove(&cell));
            let mut patch = Patch { cells: cells.collect(), ..Patch::default() };
            let centre = [(low[0] + high[0] + 1) / 2, (low[1] + high[1]) / 2];
            let roominess = |&at: &Cell| (patch.clearance(at), Reverse((distance(at, centre), at)));
            patch.heart = patch.cells.iter().copied().max_by_key(roominess).unwrap_or(centre);
            patch.cells.retain(|cell| !numbers.contains(cell));
            patch.caption = patch.caption(phrases::space(house, space), &room.id);
            patches.push(patch);
        }
        patches[0].cells = &outside - numbers;
        Floor(patches)
    }

    pub fn has_every_room(&self) -> bool {
        self.0.iter().all(|patch| !patch.cells.is_empty())
    }

    pub fn captions(&self) -> impl Iterator<Item = &(Cell, String)> {
        self.0.iter().filter_map(|patch| patch.caption.as_ref())
    }

    pub fn heart(&self, space: Space) -> Cell {
        self.0[space.index()].heart
    }

    /// The spot nearest to `near` with `width` cells of floor clear of `taken`, and of the caption
    /// too if there is one.
    pub fn spot(&self, space: Space, near: Cell, width: usize, taken: &[Cell]) -> Option<Cell> {
        let patch = &self.0[space.index()];
        let caption = patch.caption.iter().flat_map(|(at, text)| span(*at, text.width() + 2));
        let both: Vec<Cell> = caption.chain(taken.iter().copied()).collect();
        patch.spot(near, width, &both).or_else(|| patch.spot(near, width, taken))
    }
}

impl Patch {
    fn spot(&self, near: Cell, width: usize, taken: &[Cell]) -> Option<Cell> {
        let open = |cell| self.cells.contains(&cell) && !taken.contains(&cell);
        let spots = self.cells.iter().copied().filter(|&at| span(at, width).all(open));
        spots.min_by_key(|&at| (distance(at, near), Reverse(at[1]), at[0]))
    }

    /// The name if it fits with air around it, and else as much of the id as does.
    fn caption(&self, name: String, id: &str) -> Option<(Cell, String)> {
        let airy = [name, id.to_owned()].into_iter().map(|text| (text.width() + 2, text));
        let cut = (1..=id.chars().count()).rev().map(|kept| id.chars().take(kept).collect());
        let mut tries = airy.chain(cut.map(|text: String| (text.width(), text)));
        tries.find_map(|(width, text)| Some((self.spot(self.heart, width, &[])?, text)))
    }

    /// Rows to the nearest wall, two columns counting as one.
    fn clearance(&self, [x, y]: Cell) -> i32 {
        let clear = |d: &i32| {
            let around = [[x - 2 * d, y], [x + 2 * d, y], [x, y - d], [x, y + d]];
            around.iter().all(|cell| self.cells.contains(cell))
        };
        (1..=AMPLE).take_while(clear).count() as i32
    }
}

fn cells(low: Cell, high: Cell) -> impl Iterator<Item = Cell> {
    (low[1]..high[1]).flat_map(move |y| (low[0]..high[0]).map(move |x| [x, y]))
}

/// By the even-odd rule, so holes are left out.
fn encloses(rings: &[Vec<Cell>], [x, y]: Cell) -> bool {
    let sides = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    let crossed = sides.filter(|(a, b)| {
        let side = (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
        (a[1] > y) != (b[1] > y) && (side > 0) == (b[1] > a[1])
    });
    crossed.count() % 2 == 1
}
