//! Where a house's coordinates fall along one side of the screen.

use std::collections::BTreeMap;

use catchme_rules::House;

/// Cells by coordinate, to scale but for narrow gaps, which are widened to stay visible.
pub struct Axis(BTreeMap<i32, i32>);

impl Axis {
    /// The distinct coordinates of the house's junctions: x for `side` 0, and y for 1.
    pub fn stops(house: &House, side: usize) -> Vec<i32> {
        let ends = house.walls().iter().flat_map(|wall| [wall.from[side], wall.to[side]]);
        let mut stops: Vec<i32> = ends.collect();
        stops.sort_unstable();
        stops.dedup();
        stops
    }

    /// At most `scale` cells to a unit, and at least `least_gap` between stops. It is longer than
    /// `length` only if those gaps are.
    pub fn new(stops: &[i32], mut scale: f64, least_gap: i32, length: i32) -> Axis {
        let length = length.max(least_gap * (stops.len() as i32 - 1)).max(0);
        loop {
            let gap = |pair: &[i32]| (f64::from(pair[1] - pair[0]) * scale).max(least_gap.into());
            let ends = stops.windows(2).map(gap).scan(0.0, |end, gap| {
                *end += gap;
                Some(end.round() as i32)
            });
            let axis = Axis(stops.iter().copied().zip([0].into_iter().chain(ends)).collect());
            if axis.length() <= length {
                return axis;
            }
            scale *= 0.97;
        }
    }

    /// From the first stop's cell to the last one's.
    pub fn length(&self) -> i32 {
        self.0.values().next_back().copied().unwrap_or(0)
    }

    /// The cell of a stop.
    pub fn at(&self, stop: i32) -> i32 {
        self.0.range(..=stop).next_back().map_or(0, |(_, &cell)| cell)
    }
}
