//! From rooms drawn as polygons to the borders between them.

use std::collections::BTreeSet;

use crate::geometry::{self, Point, Segment};
use crate::plan::Borders;
use crate::{Fault, Refusal, Space};

/// A room as its file draws it.
pub struct Outline {
    pub id: String,
    /// Never empty.
    pub corners: Vec<Point>,
}

/// Checks that outlines are simple and do not overlap, and cuts nested rooms out of theirs.
pub fn borders(rooms: &mut [Outline]) -> Result<Borders, Refusal> {
    Refusal::if_any(rooms.iter().filter_map(check_simple))?;
    for room in rooms.iter_mut().filter(|room| geometry::double_area(&room.corners) < 0) {
        room.corners.reverse();
    }
    let rooms = &*rooms;

    let corners: BTreeSet<Point> = rooms.iter().flat_map(|room| room.corners.clone()).collect();
    let pieces: Vec<Vec<Segment>> = rooms.iter().map(|room| cut_sides(room, &corners)).collect();
    let pairs = (0..rooms.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
    Refusal::if_any(pairs.filter_map(|(a, b)| {
        let at = overlap((&rooms[a], &pieces[a]), (&rooms[b], &pieces[b]))?;
        Some(Fault::Overlap { room: rooms[b].id.clone(), other: rooms[a].id.clone(), at })
    }))?;

    let mut borders = Borders::new();
    for (index, pieces) in pieces.iter().enumerate() {
        let around = (0..rooms.len())
            .filter(|&other| geometry::middle_is_inside(pieces[0], &rooms[other].corners))
            .min_by_key(|&other| geometry::double_area(&rooms[other].corners))
            .map_or(Space::OUTSIDE, Space::room);
        for &(from, to) in pieces {
            borders.insert((from, to), Space::room(index));
            borders.entry((to, from)).or_insert(around);
        }
    }
    Ok(borders)
}

fn check_simple(Outline { id, corners }: &Outline) -> Option<Fault> {
    let flat = |pair: &[Point]| geometry::cross(corners[0], pair[0], pair[1]) == 0;
    let on_one_line = corners.len() < 3 || corners.iter().all(|&point| flat(&[corners[1], point]));
    if on_one_line {
        return Some(Fault::NoArea { room: id.clone(), at: corners[0] });
    }
    let sides: Vec<Segment> = geometry::sides(corners).collect();
    let n = sides.len();
    let at = (0..n).find_map(|i| {
        // Points where it runs straight on are gone, so a corner without a turn doubles back.
        let doubles_back = geometry::cross(sides[i].0, sides[i].1, sides[(i + 1) % n].1) == 0;
        let mut not_neighbours = i + 2..if i == 0 { n - 1 } else { n };
        let met = not_neighbours.find_map(|j| geometry::meeting(sides[i], sides[j]));
        doubles_back.then_some(sides[i].1).or(met)
    })?;
    Some(Fault::CrossesItself { room: id.clone(), at })
}

/// A room's sides, cut wherever any room has a corner on them.
fn cut_sides(room: &Outline, corners: &BTreeSet<Point>) -> Vec<Segment> {
    let cut = |(from, to): Segment| {
        let between = corners.range(from.min(to)..=from.max(to)).copied();
        let mut stops: Vec<Point> = between.filter(|&p| geometry::lies_on(p, (from, to))).collect();
        if from > to {
            stops.reverse();
        }
        stops.windows(2).map(|pair| (pair[0], pair[1])).collect::<Vec<_>>()
    };
    geometry::sides(&room.corners).flat_map(cut).collect()
}

/// A point near which two rooms overlap. Outlines that share no point never do: the rooms are
/// apart, or one is cut out of the other.
fn overlap(a: (&Outline, &[Segment]), b: (&Outline, &[Segment])) -> Option<Point> {
    let mut touch = false;
    for side in geometry::sides(&a.0.corners) {
        for other in geometry::sides(&b.0.corners) {
            if let Some(at) = geometry::crossing(side, other) {
                return Some(at);
            }
            touch = touch || geometry::meeting(side, other).is_some();
        }
    }
    if !touch {
        return None;
    }
    // Both run the same way round, so a piece they share in one direction has both on one side.
    let pieces_of_b: BTreeSet<&Segment> = b.1.iter().collect();
    let shared = a.1.iter().find(|piece| pieces_of_b.contains(piece)).copied();
    let inside = |pieces: &[Segment], room: &Outline| {
        pieces.iter().copied().find(|&piece| geometry::middle_is_inside(piece, &room.corners))
    };
    shared.or_else(|| inside(a.1, b.0)).or_else(|| inside(b.1, a.0)).map(|(from, _)| from)
}
