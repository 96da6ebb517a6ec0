//! The characters that walls are drawn with: box lines, and Braille dots on a slant.

use std::collections::BTreeMap;

use super::Cell;

/// A wall's part of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Across,
    Down,
    /// The bits of a Braille pattern: the whole line, and every other dot of it.
    Slant {
        full: u8,
        dotted: u8,
    },
}

/// How a wall's state shows without colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    Plain,
    Heavy,
    Dotted,
}

impl Stroke {
    /// The cells between two junctions.
    pub fn between(a: Cell, b: Cell) -> Vec<(Cell, Stroke)> {
        let inner = |side: usize| a[side].min(b[side]) + 1..a[side].max(b[side]);
        match (a[0] == b[0], a[1] == b[1]) {
            (true, _) => inner(1).map(|y| ([a[0], y], Stroke::Down)).collect(),
            (_, true) => inner(0).map(|x| ([x, a[1]], Stroke::Across)).collect(),
            _ => slant(a, b),
        }
    }

    pub fn symbol(self, weight: Weight) -> char {
        match self {
            Stroke::Across => ['─', '━', '┄'][weight as usize],
            Stroke::Down => ['│', '┃', '┆'][weight as usize],
            Stroke::Slant { full, dotted } => {
                let dots = if weight == Weight::Dotted { dotted } else { full };
                char::from_u32(0x2800 + u32::from(dots)).expect("a Braille pattern")
            }
        }
    }
}

fn slant(a: Cell, b: Cell) -> Vec<(Cell, Stroke)> {
    const DOTS: [[u8; 4]; 2] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]];
    let steps = (2 * (b[0] - a[0]).abs()).max(4 * (b[1] - a[1]).abs());
    let mut cells = BTreeMap::<Cell, (u8, u8)>::new();
    for step in 0..steps {
        let along = (f64::from(step) + 0.5) / f64::from(steps);
        let at = |side: usize| f64::from(a[side]) + 0.5 + f64::from(b[side] - a[side]) * along;
        let (x, y) = (at(0), at(1));
        let dot = DOTS[(x.fract() * 2.0) as usize][(y.fract() * 4.0) as usize];
        let (full, dotted) = cells.entry([x as i32, y as i32]).or_default();
        *full |= dot;
        *dotted |= if step % 2 == 0 { dot } else { 0 };
    }
    cells.retain(|cell, _| ![a, b].contains(cell));
    cells.into_iter().map(|(cell, (full, dotted))| (cell, Stroke::Slant { full, dotted })).collect()
}

/// The straight walls that leave a junction: left, right, up and down, from the lowest bit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Junction(u8);

impl Junction {
    pub fn join(&mut self, at: Cell, towards: Cell) {
        self.0 |= match [0, 1].map(|side| (towards[side] - at[side]).signum()) {
            [-1, 0] => 1,
            [1, 0] => 2,
            [0, -1] => 4,
            [0, 1] => 8,
            _ => 0,
        };
    }

    /// Never a straight line, since one wall ends here and another begins.
    pub fn symbol(self) -> char {
        const SYMBOLS: [char; 16] =
            ['+', '+', '+', '+', '+', '┘', '└', '┴', '+', '┐', '┌', '┬', '+', '┤', '├', '┼'];
        SYMBOLS[usize::from(self.0)]
    }
}
