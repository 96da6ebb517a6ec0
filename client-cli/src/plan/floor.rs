//! The free cells of each room and of the outside, where captions and players' tokens can stand.

use std::cmp::Reverse;
use std::collections::HashSet;

use catchme_rules::{House, Point, Space};
use unicode_width::UnicodeWidthStr;

use super::cell::{Cell, X, Y, squared_distance, text_cells};
use crate::phrases;

/// A cell this many rows from every wall is clear enough. Among such cells, the one nearest to the
/// middle of the room is preferred.
const ENOUGH_CLEARANCE: i32 = 6;

/// The floor of each space, by [`Space::index`]. The outside comes first.
pub struct Floor(Vec<SpaceFloor>);

#[derive(Default)]
struct SpaceFloor {
    /// The cells of this space that show no wall and no wall's number.
    cells: HashSet<Cell>,
    /// The cell that is furthest from the walls. In an L-shaped room, that is not the middle.
    centre: Cell,
    caption: Option<(Cell, String)>,
}

impl Floor {
    /// `size` is the whole layout's, and `to_cell` places a point of the house in it.
    pub fn new(
        house: &House,
        size: Cell,
        to_cell: impl Fn(Point) -> Cell,
        wall_cells: impl Iterator<Item = Cell>,
        number_cells: &HashSet<Cell>,
    ) -> Floor {
        // Each room takes its cells out of these, and what is left is the outside.
        let mut unclaimed: HashSet<Cell> = cells_in_rectangle([0, 0], size).collect();
        for cell in wall_cells {
            unclaimed.remove(&cell);
        }
        let mut floors = vec![SpaceFloor::default()];
        for (room, space) in house.rooms().iter().zip(house.spaces().skip(1)) {
            let mut rings = Vec::new();
            for ring in [&room.outline].into_iter().chain(&room.holes) {
                rings.push(ring.iter().map(|&corner| to_cell(corner)).collect());
            }
            let mut floor = SpaceFloor::claim(&rings, &mut unclaimed);
            floor.cells.retain(|cell| !number_cells.contains(cell));
            floor.caption = floor.place_caption(phrases::space(house, space), &room.id);
            floors.push(floor);
        }
        floors[Space::OUTSIDE.index()].cells = &unclaimed - number_cells;
        Floor(floors)
    }

    /// False if the plan is so small that some room has no free cell.
    pub fn shows_every_room(&self) -> bool {
        self.0.iter().all(|floor| !floor.cells.is_empty())
    }

    /// Each caption's centre and text.
    pub fn captions(&self) -> impl Iterator<Item = &(Cell, String)> {
        self.0.iter().filter_map(|floor| floor.caption.as_ref())
    }

    pub fn centre(&self, space: Space) -> Cell {
        self.0[space.index()].centre
    }

    /// Where to centre a text `width` columns wide in `space`: as close to `near` as it can be
    /// without covering the `taken` cells. It covers the caption only if there is no other spot.
    pub fn free_spot(
        &self,
        space: Space,
        near: Cell,
        width: usize,
        taken: &[Cell],
    ) -> Option<Cell> {
        let floor = &self.0[space.index()];
        let mut taken_or_caption = taken.to_vec();
        if let Some((centre, text)) = &floor.caption {
            taken_or_caption.extend(text_cells(*centre, text.width() + 2));
        }
        floor
            .free_spot(near, width, &taken_or_caption)
            .or_else(|| floor.free_spot(near, width, taken))
    }
}

impl SpaceFloor {
    /// Takes a room's cells out of `unclaimed`. The first ring is its outline, and the rest are holes.
    fn claim(rings: &[Vec<Cell>], unclaimed: &mut HashSet<Cell>) -> SpaceFloor {
        let coordinates = |dimension: usize| rings[0].iter().map(move |corner| corner[dimension]);
        let top_left = [X, Y].map(|dimension| coordinates(dimension).min().unwrap_or(0));
        let bottom_right = [X, Y].map(|dimension| coordinates(dimension).max().unwrap_or(0));

        let mut floor = SpaceFloor::default();
        for cell in cells_in_rectangle(top_left, bottom_right) {
            if is_inside(rings, cell) && unclaimed.remove(&cell) {
                floor.cells.insert(cell);
            }
        }
        let middle = [(top_left[X] + bottom_right[X] + 1) / 2, (top_left[Y] + bottom_right[Y]) / 2];
        // The cell itself breaks ties, so that the order of the hash set does not matter.
        let merit = |&cell: &Cell| {
            (floor.clearance(cell), Reverse(squared_distance(cell, middle)), Reverse(cell))
        };
        floor.centre = floor.cells.iter().copied().max_by_key(merit).unwrap_or(middle);
        floor
    }

    fn free_spot(&self, near: Cell, width: usize, taken: &[Cell]) -> Option<Cell> {
        let is_free = |cell| self.cells.contains(&cell) && !taken.contains(&cell);
        let spots = self.cells.iter().copied().filter(|&spot| text_cells(spot, width).all(is_free));
        // Of equally near spots, the lowest is taken, and then the leftmost.
        spots.min_by_key(|&spot| (squared_distance(spot, near), Reverse(spot[Y]), spot[X]))
    }

    /// The room's name, or else its id, if that fits with a free cell on each side. Otherwise as
    /// much of the id as fits at all.
    fn place_caption(&self, name: String, id: &str) -> Option<(Cell, String)> {
        for text in [name, id.to_owned()] {
            if let Some(spot) = self.free_spot(self.centre, text.width() + 2, &[]) {
                return Some((spot, text));
            }
        }
        let mut text = id.to_owned();
        while !text.is_empty() {
            if let Some(spot) = self.free_spot(self.centre, text.width(), &[]) {
                return Some((spot, text));
            }
            text.pop();
        }
        None
    }

    /// How many rows of floor there are on all four sides of a cell. Two columns count as one row.
    fn clearance(&self, [x, y]: Cell) -> i32 {
        let is_clear_at = |rows: &i32| {
            let around = [[x - 2 * rows, y], [x + 2 * rows, y], [x, y - rows], [x, y + rows]];
            around.iter().all(|cell| self.cells.contains(cell))
        };
        (1..=ENOUGH_CLEARANCE).take_while(is_clear_at).count() as i32
    }
}

/// The row and the column of `end` are left out.
fn cells_in_rectangle(start: Cell, end: Cell) -> impl Iterator<Item = Cell> {
    (start[Y]..end[Y]).flat_map(move |y| (start[X]..end[X]).map(move |x| [x, y]))
}

/// Whether a horizontal ray from the cell crosses the rings an odd number of times. That is so inside
/// the outline, but not inside a hole.
fn is_inside(rings: &[Vec<Cell>], [x, y]: Cell) -> bool {
    let mut crossings = 0;
    for ring in rings {
        for (a, b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let spans_the_row = (a[Y] > y) != (b[Y] > y);
            let cross_product = (b[X] - a[X]) * (y - a[Y]) - (b[Y] - a[Y]) * (x - a[X]);
            let is_right_of_cell = (cross_product > 0) == (b[Y] > a[Y]);
            if spans_the_row && is_right_of_cell {
                crossings += 1;
            }
        }
    }
    crossings % 2 == 1
}
