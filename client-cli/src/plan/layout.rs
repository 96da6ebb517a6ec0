//! Where a house's walls and their numbers go, for one size of screen.

use std::collections::{HashMap, HashSet};

use catchme_rules::{House, Point, WallId};

use super::axis::Axis;
use super::floor::Floor;
use super::stroke::{Junction, Stroke};
use super::{Cell, distance, span};

/// Columns beside the house: a player outside, and a number's overhang.
const SIDE_MARGIN: i32 = 4;
/// The least gaps between junctions to try, the roomiest first. The first always has space for
/// a number on a straight wall.
const GAPS: [Cell; 3] = [[4, 2], [3, 1], [0, 0]];
/// Columns to a row at which a square looks square, and the most that a plan is stretched to.
const ASPECTS: [f64; 2] = [2.0, 2.6];

/// All of a plan that does not change during a game.
pub struct Layout {
    /// Columns and rows. More than was asked for if the house cannot be read in less.
    pub size: Cell,
    pub(super) walls: Vec<WallLine>,
    pub(super) junctions: HashMap<Cell, Junction>,
    pub(super) floor: Floor,
}

pub(super) struct WallLine {
    pub id: WallId,
    pub strokes: Vec<(Cell, Stroke)>,
    pub middle: Cell,
    /// The centre of its number, if there is space for one.
    pub number: Option<Cell>,
    /// Beside the number, for the cross of a used wall, if that would hide no other wall.
    pub cross: Option<Cell>,
}

impl Layout {
    /// The plan within `room` if every wall's number then shows, and otherwise a larger one.
    pub fn fit(house: &House, room: Cell) -> Layout {
        let mut layouts = GAPS.into_iter().map(|gaps| Layout::new(house, room, gaps));
        let roomiest = layouts.next().expect("a first try");
        if roomiest.fits(room) {
            roomiest
        } else {
            layouts.find(|l| l.fits(room)).unwrap_or(roomiest)
        }
    }

    /// The wall drawn at `cell` or right beside it, out of `among`.
    pub fn wall_at(&self, cell: Cell, among: &[WallId]) -> Option<WallId> {
        let walls = among.iter().filter_map(|wall| self.walls.get(wall.index()));
        let cells = walls.flat_map(|wall| wall.strokes.iter().map(|stroke| (stroke.0, wall.id)));
        let nearest = cells.min_by_key(|&(at, _)| distance(at, cell));
        nearest.filter(|&(at, _)| distance(at, cell) <= 1).map(|(_, wall)| wall)
    }

    fn fits(&self, room: Cell) -> bool {
        let numbered = self.walls.iter().all(|wall| wall.number.is_some());
        numbered
            && self.floor.has_every_room()
            && self.size[0] <= room[0]
            && self.size[1] <= room[1]
    }

    fn new(house: &House, room: Cell, gaps: Cell) -> Layout {
        let stops = [0, 1].map(|side| Axis::stops(house, side));
        let free = [room[0] - 1 - 2 * SIDE_MARGIN, room[1] - 1].map(|cells| cells.max(1));
        let extent = |side: usize| f64::from(stops[side][stops[side].len() - 1] - stops[side][0]);
        let most = |side: usize, spare: i32| f64::from((free[side] - spare).max(1)) / extent(side);
        // Rows above and below the house are given up before its rooms are squeezed.
        let down = most(1, 2).min(most(0, 0) / ASPECTS[0]);
        let rows = Axis::new(&stops[1], down, gaps[1], free[1]);
        let across = most(0, 0).min(f64::from(rows.length().max(1)) / extent(1) * ASPECTS[1]);
        let columns = Axis::new(&stops[0], across, gaps[0], free[0]);

        let top = i32::from(rows.length() + 2 <= free[1] || rows.length() > free[1]);
        let size = [columns.length() + 1 + 2 * SIDE_MARGIN, rows.length() + 1 + 2 * top];
        let place = |[x, y]: Point| [columns.at(x) + SIDE_MARGIN, rows.at(y) + top];

        let mut junctions = HashMap::<Cell, Junction>::new();
        let mut walls = Vec::new();
        for wall in house.walls() {
            let (a, b) = (place(wall.from), place(wall.to));
            junctions.entry(a).or_default().join(a, b);
            junctions.entry(b).or_default().join(b, a);
            let middle = [(a[0] + b[0] + 1) / 2, (a[1] + b[1]) / 2];
            walls.push(WallLine {
                id: wall.id,
                strokes: Stroke::between(a, b),
                middle,
                number: None,
                cross: None,
            });
        }
        let numbers = number(&mut walls, &junctions);
        let lines = walls.iter().flat_map(|wall| &wall.strokes).map(|stroke| stroke.0);
        let floor =
            Floor::new(house, size, place, lines.chain(junctions.keys().copied()), &numbers);
        Layout { size, walls, junctions, floor }
    }
}

/// Puts each number as near its wall's middle as it can stand clear. Returns the cells taken.
fn number(walls: &mut [WallLine], junctions: &HashMap<Cell, Junction>) -> HashSet<Cell> {
    let mut straight = HashMap::new();
    for wall in walls.iter() {
        let strokes = wall.strokes.iter().filter(|s| !matches!(s.1, Stroke::Slant { .. }));
        straight.extend(strokes.map(|stroke| (stroke.0, wall.id)));
    }
    let mut taken = HashSet::new();
    let mut shortest_first: Vec<_> = walls.iter_mut().collect();
    shortest_first.sort_by_key(|wall| wall.strokes.len());
    for wall in shortest_first {
        let width = wall.id.to_string().len();
        let clear = |cell: Cell| {
            !junctions.contains_key(&cell) && straight.get(&cell).is_none_or(|&id| id == wall.id)
        };
        let apart = |at: Cell| span(at, width + 2).all(|cell| !taken.contains(&cell));
        let spots = wall.strokes.iter().map(|stroke| stroke.0);
        wall.number = spots
            .filter(|&at| span(at, width).all(clear) && apart(at))
            .min_by_key(|&at| distance(at, wall.middle));
        taken.extend(wall.number.into_iter().flat_map(|at| span(at, width)));
        let around: Vec<Cell> =
            wall.number.into_iter().flat_map(|at| span(at, width + 2)).collect();
        wall.cross = around.into_iter().step_by(width + 1).find(|&cell| clear(cell));
    }
    taken
}

#[cfg(test)]
mod tests {
    use catchme_engine::{Size, generate};

    use super::*;
    use crate::screens::SMALLEST_PLAN;

    #[test]
    fn built_in_and_fresh_houses_fit_a_standard_terminal_with_every_number() {
        let fresh = [Size::Small, Size::Medium, Size::Large].into_iter();
        let fresh = fresh.flat_map(|size| (0..5).map(move |seed| generate(size, seed)));
        for house in catchme_houses::all().map(|(_, house)| house.clone()).chain(fresh) {
            let drawn = crate::plan::text(&house, SMALLEST_PLAN[0] as u16);
            assert!(Layout::fit(&house, SMALLEST_PLAN).fits(SMALLEST_PLAN), "\n{drawn}");
        }
    }

    #[test]
    fn a_house_too_large_for_the_screen_keeps_every_number() {
        let layout = Layout::fit(catchme_houses::get("castle").unwrap(), [0, 0]);
        assert!(layout.fits(layout.size));
    }
}
