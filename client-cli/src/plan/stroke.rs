//! The characters that walls are drawn with: box lines for straight walls, and Braille dots for
//! slanted ones.

use std::collections::BTreeMap;

use super::cell::{Cell, X, Y};

/// A Braille character is this code point plus one bit for each of its dots.
const BLANK_BRAILLE: u32 = 0x2800;
/// The bit of each dot, by its column and then its row. A character has 2 by 4 dots.
const BRAILLE_BITS: [[u8; 4]; 2] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]];

/// The part of a wall that lies in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Horizontal,
    Vertical,
    /// Braille bits: `solid` has all the dots of the line, and `dotted` every other one.
    Slanted {
        solid: u8,
        dotted: u8,
    },
}

/// How a wall's state shows even without colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Plain,
    /// The wall can be crossed now.
    Heavy,
    /// The wall is used up.
    Dotted,
}

impl Stroke {
    /// The strokes of the wall between two junctions, without the junctions' own cells.
    pub fn between(a: Cell, b: Cell) -> Vec<(Cell, Stroke)> {
        let strictly_between = |a: i32, b: i32| a.min(b) + 1..a.max(b);
        if a[X] == b[X] {
            strictly_between(a[Y], b[Y]).map(|y| ([a[X], y], Stroke::Vertical)).collect()
        } else if a[Y] == b[Y] {
            strictly_between(a[X], b[X]).map(|x| ([x, a[Y]], Stroke::Horizontal)).collect()
        } else {
            slanted_strokes(a, b)
        }
    }

    pub fn is_slanted(self) -> bool {
        matches!(self, Stroke::Slanted { .. })
    }

    pub fn symbol(self, kind: LineKind) -> char {
        match (self, kind) {
            (Stroke::Horizontal, LineKind::Plain) => '─',
            (Stroke::Horizontal, LineKind::Heavy) => '━',
            (Stroke::Horizontal, LineKind::Dotted) => '┄',
            (Stroke::Vertical, LineKind::Plain) => '│',
            (Stroke::Vertical, LineKind::Heavy) => '┃',
            (Stroke::Vertical, LineKind::Dotted) => '┆',
            (Stroke::Slanted { dotted, .. }, LineKind::Dotted) => braille(dotted),
            (Stroke::Slanted { solid, .. }, _) => braille(solid),
        }
    }
}

fn braille(bits: u8) -> char {
    char::from_u32(BLANK_BRAILLE + u32::from(bits)).expect("a Braille pattern")
}

/// Walks from the centre of `a` to the centre of `b`, one Braille dot at a time.
fn slanted_strokes(a: Cell, b: Cell) -> Vec<(Cell, Stroke)> {
    let dots_across = 2 * (b[X] - a[X]).abs();
    let dots_down = 4 * (b[Y] - a[Y]).abs();
    let steps = dots_across.max(dots_down);
    let mut bits_by_cell = BTreeMap::<Cell, (u8, u8)>::new();
    for step in 0..steps {
        let progress = (f64::from(step) + 0.5) / f64::from(steps);
        let x = f64::from(a[X]) + 0.5 + f64::from(b[X] - a[X]) * progress;
        let y = f64::from(a[Y]) + 0.5 + f64::from(b[Y] - a[Y]) * progress;
        let bit = BRAILLE_BITS[(x.fract() * 2.0) as usize][(y.fract() * 4.0) as usize];
        let (solid, dotted) = bits_by_cell.entry([x as i32, y as i32]).or_default();
        *solid |= bit;
        if step % 2 == 0 {
            *dotted |= bit;
        }
    }
    bits_by_cell.remove(&a);
    bits_by_cell.remove(&b);
    let to_stroke = |(cell, (solid, dotted))| (cell, Stroke::Slanted { solid, dotted });
    bits_by_cell.into_iter().map(to_stroke).collect()
}

/// A cell where walls end, and the directions in which straight walls leave it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Junction {
    left: bool,
    right: bool,
    up: bool,
    down: bool,
}

impl Junction {
    /// Notes a wall from this junction, which is at `from`, to `to`. A slanted wall changes nothing.
    pub fn add_wall(&mut self, from: Cell, to: Cell) {
        match [(to[X] - from[X]).signum(), (to[Y] - from[Y]).signum()] {
            [-1, 0] => self.left = true,
            [1, 0] => self.right = true,
            [0, -1] => self.up = true,
            [0, 1] => self.down = true,
            _ => {}
        }
    }

    /// Two walls in a straight line are joined by `+`, so that they do not look like one wall.
    pub fn symbol(self) -> char {
        match (self.left, self.right, self.up, self.down) {
            (true, false, true, false) => '┘',
            (false, true, true, false) => '└',
            (true, true, true, false) => '┴',
            (true, false, false, true) => '┐',
            (false, true, false, true) => '┌',
            (true, true, false, true) => '┬',
            (true, false, true, true) => '┤',
            (false, true, true, true) => '├',
            (true, true, true, true) => '┼',
            _ => '+',
        }
    }
}
