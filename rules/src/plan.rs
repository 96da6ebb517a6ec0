//! From the borders between spaces to rooms and walls. Both file formats end here.

use std::collections::{BTreeMap, HashMap};

use crate::geometry::{self, Point, Segment};
use crate::{Fault, House, Refusal, Room, Space, Wall, WallId, limits};

/// Every piece of border between two spaces. Each is listed in both directions, with the space on
/// its left. Pieces meet only at their ends.
pub(crate) type Borders = BTreeMap<Segment, Space>;

/// A floor plan whose rooms do not overlap, and which is otherwise unchecked.
pub(crate) struct Plan {
    pub name: String,
    pub source: String,
    /// Each room's id and name.
    pub rooms: Vec<(String, Option<String>)>,
    pub borders: Borders,
}

/// An area that makes a plan invalid. A grid names its place by a cell and JSON by a point, so each
/// format makes its own [`Fault`] of it.
pub(crate) enum Stray<'a> {
    /// A second piece of `room`, with its top left corner `at`.
    Piece { room: &'a str, at: Point },
    /// An enclosed part of the outside, next to `room`.
    Gap { room: &'a str, at: Point },
}

impl Plan {
    /// Checks that each room is one piece and that no part of the outside is enclosed, and numbers
    /// the walls.
    pub fn build(self, to_fault: impl Fn(Stray) -> Fault) -> Result<House, Refusal> {
        // A ring with its space on the inside is a piece of that space's floor. Any other is a hole
        // in it. Both lists go by the index of the space, so the outside comes first.
        let mut floors = vec![Vec::new(); self.rooms.len() + 1];
        let mut holes = floors.clone();
        for (space, ring) in self.rings() {
            let kind = if geometry::double_area(&ring) > 0 { &mut floors } else { &mut holes };
            kind[space.index()].push(ring);
        }
        floors.iter_mut().for_each(|pieces| pieces.sort_by_key(|ring| reading_order(ring[0])));

        let gaps = floors[0].iter().map(|ring| {
            let neighbour = self.borders[&(ring[1], ring[0])];
            Stray::Gap { room: &self.rooms[neighbour.index() - 1].0, at: ring[0] }
        });
        let pieces =
            self.rooms.iter().zip(&floors[1..]).filter_map(|((room, _), pieces)| {
                Some(Stray::Piece { room, at: pieces.get(1)?[0] })
            });
        Refusal::if_any(pieces.chain(gaps).map(to_fault))?;

        let mut stretches = self.stretches();
        if stretches.len() > limits::WALLS {
            return Err(Fault::TooManyWalls { found: stretches.len(), limit: limits::WALLS }.into());
        }
        // Walls are numbered in the reading order of their midpoints.
        stretches.sort_by_key(|&((a, b), _)| reading_order([a[0] + b[0], a[1] + b[1]]));

        let rooms = self.rooms.into_iter().enumerate().map(|(index, (id, name))| Room {
            id,
            name,
            outline: geometry::corners(&floors[index + 1][0]),
            holes: holes[index + 1].iter().map(|ring| geometry::corners(ring)).collect(),
        });
        let mut house = House {
            name: self.name,
            source: self.source,
            rooms: rooms.collect(),
            walls: Vec::new(),
            walls_by_space: vec![Vec::new(); floors.len()],
        };
        for (id, ((from, to), mut between)) in (1..).map(WallId).zip(stretches) {
            between.sort_by_key(|&space| house.space_id(space));
            between.iter().for_each(|space| house.walls_by_space[space.index()].push(id));
            house.walls.push(Wall { id, from, to, between });
        }
        Ok(house)
    }

    /// The far ends of the borders that leave `point`.
    fn leaving(&self, point: Point) -> impl Iterator<Item = Point> {
        let range = (point, [i32::MIN; 2])..=(point, [i32::MAX; 2]);
        self.borders.range(range).map(|(&(_, to), _)| to)
    }

    /// Every space's boundary as simple rings, each starting at its top left corner.
    fn rings(&self) -> Vec<(Space, Vec<Point>)> {
        let mut rings = Vec::new();
        let mut untraced = self.borders.clone();
        while let Some((&first, &space)) = untraced.first_key_value() {
            let mut walk = vec![first.0];
            let (mut from, mut at) = first;
            while untraced.remove(&(from, at)).is_some() {
                walk.push(at);
                // The tightest turn keeps apart floors that touch only at a corner.
                let next = self.leaving(at).max_by(|&a, &b| geometry::by_left_turn(at, from, a, b));
                (from, at) = (at, next.expect("borders run both ways"));
            }
            rings.extend(simple_rings(walk).into_iter().map(|ring| (space, ring)));
        }
        rings
    }

    /// The walls, each with the spaces on its two sides. Pieces of border are joined into one wall
    /// wherever they run straight on and no third piece meets them.
    fn stretches(&self) -> Vec<(Segment, [Space; 2])> {
        let straight_on = |from: Point, via: Point| {
            let mut others = self.leaving(via).filter(|&to| to != from);
            others
                .next()
                .filter(|&to| others.next().is_none() && geometry::runs_straight(from, via, to))
        };
        let starts =
            self.borders.iter().filter(|&(&(a, b), _)| a < b && straight_on(b, a).is_none());
        starts
            .map(|(&(start, second), &left)| {
                let (mut from, mut end) = (start, second);
                while let Some(next) = straight_on(from, end) {
                    (from, end) = (end, next);
                }
                ((start, end), [left, self.borders[&(second, start)]])
            })
            .collect()
    }
}

fn reading_order([x, y]: Point) -> (i32, i32) {
    (y, x)
}

/// Splits a closed walk into rings that visit no point twice. A walk returns to a point where a
/// room touches itself at a corner, as when it is wrapped around another room.
fn simple_rings(walk: Vec<Point>) -> Vec<Vec<Point>> {
    let mut rings = Vec::new();
    let mut path = Vec::new();
    let mut places: HashMap<Point, usize> = HashMap::new();
    for point in walk {
        if let Some(&place) = places.get(&point) {
            let mut ring = path.split_off(place);
            for passed in &ring {
                places.remove(passed);
            }
            let top_left = (0..ring.len()).min_by_key(|&i| reading_order(ring[i])).unwrap_or(0);
            ring.rotate_left(top_left);
            rings.push(ring);
        }
        places.insert(point, path.len());
        path.push(point);
    }
    rings
}
