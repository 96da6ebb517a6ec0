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

/// The borders between the rooms. An outline that crosses itself, or overlaps another, is refused.
/// A room that lies wholly inside another is cut out of it.
pub fn borders(rooms: &mut [Outline]) -> Result<Borders, Refusal> {
    Refusal::if_any(rooms.iter().filter_map(check_simple))?;
    // Every outline is turned the same way, with its room on the left.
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
        // Beyond a side that no neighbour shares lies the smallest room around this one, or else
        // the outside.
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

/// The fault of an outline that has no area, or that touches or crosses itself.
fn check_simple(Outline { id, corners }: &Outline) -> Option<Fault> {
    let flat = |pair: &[Point]| geometry::cross(corners[0], pair[0], pair[1]) == 0;
    let on_one_line = corners.len() < 3 || corners.iter().all(|&point| flat(&[corners[1], point]));
    if on_one_line {
        return Some(Fault::NoArea { room: id.clone(), at: corners[0] });
    }
    let sides: Vec<Segment> = geometry::sides(corners).collect();

    for (index, &(from, to)) in sides.iter().enumerate() {
        // Points where the outline runs straight on have been removed. So three corners on one line
        // mean that it doubles back.
        let (_, after_next) = sides[(index + 1) % sides.len()];
        if geometry::cross(from, to, after_next) == 0 {
            return Some(Fault::CrossesItself { room: id.clone(), at: to });
        }
        // Neighbouring sides always meet, and the last side is a neighbour of the first.
        let end = if index == 0 { sides.len() - 1 } else { sides.len() };
        for &other in sides[..end].iter().skip(index + 2) {
            if let Some(at) = geometry::meeting((from, to), other) {
                return Some(Fault::CrossesItself { room: id.clone(), at });
            }
        }
    }
    None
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

/// A point near which two rooms overlap, if they do. Each is given with its [cut sides](cut_sides).
/// Outlines that share no point never overlap: the rooms are apart, or one is cut out of the other.
fn overlap(
    (a, a_pieces): (&Outline, &[Segment]),
    (b, b_pieces): (&Outline, &[Segment]),
) -> Option<Point> {
    let mut touch = false;
    for side in geometry::sides(&a.corners) {
        for other in geometry::sides(&b.corners) {
            if let Some(at) = geometry::crossing(side, other) {
                return Some(at);
            }
            touch = touch || geometry::meeting(side, other).is_some();
        }
    }
    if !touch {
        return None;
    }
    // Both outlines have their room on the left. So if both have a piece in the same direction,
    // both rooms lie on the same side of it.
    let b_piece_set: BTreeSet<&Segment> = b_pieces.iter().collect();
    let shared = a_pieces.iter().find(|piece| b_piece_set.contains(piece)).copied();
    let inside = |pieces: &[Segment], room: &Outline| {
        pieces.iter().copied().find(|&piece| geometry::middle_is_inside(piece, &room.corners))
    };
    shared.or_else(|| inside(a_pieces, b)).or_else(|| inside(b_pieces, a)).map(|(from, _)| from)
}
