//! Mapping a house's coordinates to columns, or to rows.

use std::collections::BTreeMap;

use catchme_rules::House;

/// The column or row of each *stop*, which is a coordinate at which some wall ends.
///
/// The stops are placed to scale, except that narrow gaps are widened so that they stay visible.
pub struct Axis(BTreeMap<i32, i32>);

impl Axis {
    /// The house's stops in ascending order. `dimension` is `X` or `Y`.
    pub fn stops(house: &House, dimension: usize) -> Vec<i32> {
        let mut stops = Vec::new();
        for wall in house.walls() {
            stops.extend([wall.from[dimension], wall.to[dimension]]);
        }
        stops.sort_unstable();
        stops.dedup();
        stops
    }

    /// Places the stops at least `min_gap` cells apart. `scale`, the cells for each unit of the house,
    /// is lowered until the axis is within `max_length`, or is as short as those gaps allow.
    pub fn fit(stops: &[i32], mut scale: f64, min_gap: i32, max_length: i32) -> Axis {
        let shortest_possible = min_gap * (stops.len() as i32 - 1);
        let max_length = max_length.max(shortest_possible).max(0);
        loop {
            let axis = Axis::at_scale(stops, scale, min_gap);
            if axis.length() <= max_length {
                return axis;
            }
            scale *= 0.97;
        }
    }

    fn at_scale(stops: &[i32], scale: f64, min_gap: i32) -> Axis {
        let mut cells = BTreeMap::from([(stops[0], 0)]);
        let mut offset = 0.0;
        for pair in stops.windows(2) {
            let gap = f64::from(pair[1] - pair[0]) * scale;
            offset += gap.max(min_gap.into());
            cells.insert(pair[1], offset.round() as i32);
        }
        Axis(cells)
    }

    /// The distance in cells from the first stop to the last.
    pub fn length(&self) -> i32 {
        self.0.values().next_back().copied().unwrap_or(0)
    }

    /// The column or row of a stop.
    pub fn cell_of(&self, stop: i32) -> i32 {
        self.0.range(..=stop).next_back().map_or(0, |(_, &cell)| cell)
    }
}
