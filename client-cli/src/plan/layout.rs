//! Where a house's walls and their numbers go, for one size of window.

use std::collections::{HashMap, HashSet};

use catchme_rules::{House, Point, WallId};

use super::axis::Axis;
use super::cell::{Cell, X, Y, squared_distance, text_cells};
use super::floor::Floor;
use super::stroke::{Junction, Stroke};

/// The columns on each side of the house, for a token outside and for a number that sticks out.
const SIDE_MARGIN: i32 = 4;
/// The least columns and rows between two junctions. These always leave space for the number of a
/// straight wall.
const ROOMY_GAPS: Cell = [4, 2];
/// Tried in turn if the plan is too large with `ROOMY_GAPS`.
const TIGHT_GAPS: [Cell; 2] = [[3, 1], [0, 0]];
/// With this many columns for each row, a square room looks square.
const SQUARE_ASPECT: f64 = 2.0;
/// A plan is stretched to fill spare width, but to no more columns for each row than this.
const WIDEST_ASPECT: f64 = 2.6;

/// All of a plan that does not change during a game.
pub struct Layout {
    /// Columns and rows. More than was available if the house cannot be read in less.
    pub size: Cell,
    /// By [`WallId::index`].
    pub(super) walls: Vec<WallLine>,
    pub(super) junctions: HashMap<Cell, Junction>,
    pub(super) floor: Floor,
}

pub(super) struct WallLine {
    pub id: WallId,
    pub strokes: Vec<(Cell, Stroke)>,
    pub middle: Cell,
    /// The centre of the wall's number. `None` if there is no space for the number.
    pub number_at: Option<Cell>,
    /// Where `×` goes once the wall is used. `None` if it would hide another wall or a junction.
    pub used_mark_at: Option<Cell>,
}

impl Layout {
    /// A plan within the `available` size, if one can show every room and every wall's number.
    /// Otherwise a larger plan, which the user has to scroll.
    pub fn fit(house: &House, available: Cell) -> Layout {
        let roomy = Layout::new(house, available, ROOMY_GAPS);
        if roomy.is_readable_within(available) {
            return roomy;
        }
        for min_gaps in TIGHT_GAPS {
            let tight = Layout::new(house, available, min_gaps);
            if tight.is_readable_within(available) {
                return tight;
            }
        }
        roomy
    }

    /// Which of the `candidates` is drawn at `cell`, or one column beside it.
    pub fn wall_at(&self, cell: Cell, candidates: &[WallId]) -> Option<WallId> {
        let mut distances = Vec::new();
        for wall in candidates.iter().filter_map(|id| self.walls.get(id.index())) {
            for &(stroke_cell, _) in &wall.strokes {
                distances.push((squared_distance(stroke_cell, cell), wall.id));
            }
        }
        let (distance, nearest) = distances.into_iter().min_by_key(|&(distance, _)| distance)?;
        (distance <= 1).then_some(nearest)
    }

    /// Whether the plan is no larger than `size`, and shows every room and every wall's number.
    pub fn is_readable_within(&self, size: Cell) -> bool {
        self.walls.iter().all(|wall| wall.number_at.is_some())
            && self.floor.shows_every_room()
            && self.size[X] <= size[X]
            && self.size[Y] <= size[Y]
    }

    fn new(house: &House, available: Cell, min_gaps: Cell) -> Layout {
        // An axis of length 10 covers 11 cells, so each has one less than is available.
        let max_width = (available[X] - 1 - 2 * SIDE_MARGIN).max(1);
        let max_height = (available[Y] - 1).max(1);
        let (columns, rows) = fit_axes(house, [max_width, max_height], min_gaps);

        // A row above and below the house is for tokens outside. Both are left out only if the
        // house fits without them and not with them.
        let fits_with_margins = rows.length() + 2 <= max_height;
        let scrolls_anyway = rows.length() > max_height;
        let top_margin = if fits_with_margins || scrolls_anyway { 1 } else { 0 };
        let size = [columns.length() + 1 + 2 * SIDE_MARGIN, rows.length() + 1 + 2 * top_margin];
        let to_cell =
            |[x, y]: Point| [columns.cell_of(x) + SIDE_MARGIN, rows.cell_of(y) + top_margin];

        let mut junctions = HashMap::<Cell, Junction>::new();
        let mut walls = Vec::new();
        for wall in house.walls() {
            let (from, to) = (to_cell(wall.from), to_cell(wall.to));
            junctions.entry(from).or_default().add_wall(from, to);
            junctions.entry(to).or_default().add_wall(to, from);
            walls.push(WallLine {
                id: wall.id,
                strokes: Stroke::between(from, to),
                middle: [(from[X] + to[X] + 1) / 2, (from[Y] + to[Y]) / 2],
                number_at: None,
                used_mark_at: None,
            });
        }
        let number_cells = place_numbers(&mut walls, &junctions);
        let stroke_cells = walls.iter().flat_map(|wall| &wall.strokes).map(|&(cell, _)| cell);
        let wall_cells = stroke_cells.chain(junctions.keys().copied());
        let floor = Floor::new(house, size, to_cell, wall_cells, &number_cells);
        Layout { size, walls, junctions, floor }
    }
}

/// The columns and the rows of the largest plan within `max_lengths` that keeps the house's shape.
fn fit_axes(house: &House, max_lengths: Cell, min_gaps: Cell) -> (Axis, Axis) {
    let stops = [X, Y].map(|dimension| Axis::stops(house, dimension));
    let [house_width, house_height] =
        stops.each_ref().map(|stops| f64::from(stops[stops.len() - 1] - stops[0]));
    let max_column_scale = f64::from(max_lengths[X]) / house_width;
    // The scale leaves two rows for margins. The least gaps may use those rows up.
    let max_row_scale = f64::from((max_lengths[Y] - 2).max(1)) / house_height;

    let row_scale = max_row_scale.min(max_column_scale / SQUARE_ASPECT);
    let rows = Axis::fit(&stops[Y], row_scale, min_gaps[Y], max_lengths[Y]);
    let actual_row_scale = f64::from(rows.length().max(1)) / house_height;
    let column_scale = max_column_scale.min(actual_row_scale * WIDEST_ASPECT);
    let columns = Axis::fit(&stops[X], column_scale, min_gaps[X], max_lengths[X]);
    (columns, rows)
}

/// Puts each number on its wall, as near the middle as it can be without hiding a junction or another
/// straight wall, or touching another number. Returns the cells that the numbers cover.
fn place_numbers(walls: &mut [WallLine], junctions: &HashMap<Cell, Junction>) -> HashSet<Cell> {
    let mut straight_wall_at = HashMap::new();
    for wall in walls.iter() {
        for &(cell, stroke) in &wall.strokes {
            if !stroke.is_slanted() {
                straight_wall_at.insert(cell, wall.id);
            }
        }
    }
    let mut number_cells = HashSet::new();
    // Short walls have the fewest spots, so they choose first.
    let mut shortest_first: Vec<_> = walls.iter_mut().collect();
    shortest_first.sort_by_key(|wall| wall.strokes.len());
    for wall in shortest_first {
        let width = wall.id.to_string().len();
        let hides_nothing = |cell: Cell| {
            let has_other_wall = straight_wall_at.get(&cell).is_some_and(|&id| id != wall.id);
            !has_other_wall && !junctions.contains_key(&cell)
        };
        let is_good_spot = |&spot: &Cell| {
            let touches_number =
                text_cells(spot, width + 2).any(|cell| number_cells.contains(&cell));
            text_cells(spot, width).all(hides_nothing) && !touches_number
        };
        let spots = wall.strokes.iter().map(|&(cell, _)| cell).filter(is_good_spot);
        let Some(spot) = spots.min_by_key(|&spot| squared_distance(spot, wall.middle)) else {
            continue;
        };
        wall.number_at = Some(spot);
        number_cells.extend(text_cells(spot, width));

        let padded: Vec<Cell> = text_cells(spot, width + 2).collect();
        let left_and_right = [padded[0], padded[width + 1]];
        wall.used_mark_at = left_and_right.into_iter().find(|&cell| hides_nothing(cell));
    }
    number_cells
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_house_too_large_for_the_window_keeps_every_number() {
        let layout = Layout::fit(catchme_houses::get("castle").unwrap(), [0, 0]);
        assert!(layout.is_readable_within(layout.size));
    }
}
