//! Exact geometry on whole numbers.
//!
//! A *ring* is a polygon's points in order, without the first repeated at the end. "Left" is meant
//! as in mathematics, with y growing upward. On a screen, where y grows downward, it is right.

use std::cmp::Ordering;

/// `[x, y]`, with y growing downward.
pub type Point = [i32; 2];

pub(crate) type Segment = (Point, Point);

fn vector(from: Point, to: Point) -> [i64; 2] {
    [i64::from(to[0] - from[0]), i64::from(to[1] - from[1])]
}

/// Positive if `c` is left of the line from `a` to `b`, and zero if it is on it.
pub(crate) fn cross(a: Point, b: Point, c: Point) -> i64 {
    let (u, v) = (vector(a, b), vector(a, c));
    u[0] * v[1] - u[1] * v[0]
}

fn dot(origin: Point, a: Point, b: Point) -> i64 {
    let (u, v) = (vector(origin, a), vector(origin, b));
    u[0] * v[0] + u[1] * v[1]
}

/// Whether `point` is on the segment, ends included.
pub(crate) fn lies_on(point: Point, (a, b): Segment) -> bool {
    cross(a, b, point) == 0 && dot(point, a, b) <= 0
}

/// Whether a path through the three points does not turn at `via`.
pub(crate) fn runs_straight(from: Point, via: Point, to: Point) -> bool {
    cross(from, via, to) == 0 && dot(via, from, to) < 0
}

/// Where two segments pass through each other away from their ends, rounded to a whole point.
pub(crate) fn crossing((a, b): Segment, (c, d): Segment) -> Option<Point> {
    // These are in proportion to how far each end of the first segment is from the second's line.
    let (a_offset, b_offset) = (cross(c, d, a), cross(c, d, b));
    let on_opposite_sides = |p: i64, q: i64| p.signum() * q.signum() < 0;
    if !on_opposite_sides(a_offset, b_offset) || !on_opposite_sides(cross(a, b, c), cross(a, b, d))
    {
        return None;
    }
    let way_along = vector(a, b).map(|length| length * a_offset / (a_offset - b_offset));
    Some([a[0] + way_along[0] as i32, a[1] + way_along[1] as i32])
}

/// A point that two segments share, if there is one.
pub(crate) fn meeting(first: Segment, second: Segment) -> Option<Point> {
    [(first.0, second), (first.1, second), (second.0, first), (second.1, first)]
        .into_iter()
        .find_map(|(end, other)| lies_on(end, other).then_some(end))
        .or_else(|| crossing(first, second))
}

/// The sides of a closed ring.
pub(crate) fn sides(ring: &[Point]) -> impl Iterator<Item = Segment> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Twice a ring's area: positive if its inside is on the left.
pub(crate) fn double_area(ring: &[Point]) -> i64 {
    sides(ring).map(|(a, b)| cross([0, 0], a, b)).sum()
}

/// Whether the middle of a segment is inside `ring`, and not on it.
pub(crate) fn middle_is_inside((a, b): Segment, ring: &[Point]) -> bool {
    // Doubling everything keeps the middle a whole point.
    let middle = [a[0] + b[0], a[1] + b[1]];
    // The point is inside if a horizontal ray from it crosses the ring an odd number of times.
    let mut inside = false;
    for (p, q) in sides(ring) {
        let (p, q) = (p.map(|c| c * 2), q.map(|c| c * 2));
        if lies_on(middle, (p, q)) {
            return false;
        }
        let spans = (p[1] > middle[1]) != (q[1] > middle[1]);
        inside ^= spans && (cross(p, q, middle) > 0) == (q[1] > p[1]);
    }
    inside
}

/// Standing at `centre` and facing `start`, compares how far one must turn left to face `a` and to
/// face `b`.
pub(crate) fn by_left_turn(centre: Point, start: Point, a: Point, b: Point) -> Ordering {
    let past_half = |p| cross(centre, start, p) < 0 || runs_straight(start, centre, p);
    past_half(a).cmp(&past_half(b)).then_with(|| 0.cmp(&cross(centre, a, b)))
}

/// A ring without its repeated points and those where it runs straight on.
pub(crate) fn corners(ring: &[Point]) -> Vec<Point> {
    let mut ring = ring.to_vec();
    ring.dedup();
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    let n = ring.len();
    (0..n)
        .filter(|&i| !runs_straight(ring[(i + n - 1) % n], ring[i], ring[(i + 1) % n]))
        .map(|i| ring[i])
        .collect()
}
