//! A house's floor plan, drawn in character cells.
//!
//! A [`Layout`] places the walls, their numbers and the rooms' captions for one size of window. A
//! [`Scene`], which is a position in that house, is then painted on it as often as need be.

mod axis;
mod cell;
mod floor;
mod layout;
mod paint;
mod stroke;

use catchme_rules::House;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

pub use self::cell::{Cell, X, Y};
pub use self::layout::Layout;
pub use self::paint::{Scene, role_colour, token_style};

/// The height of a printed plan. A house that cannot be read in so few rows gets more.
const PRINTED_ROWS: i32 = 23;

/// The empty house as plain text. It is wider than `columns` only if it could not be read otherwise.
pub fn to_text(house: &House, columns: u16) -> String {
    let layout = Layout::fit(house, [columns.into(), PRINTED_ROWS]);
    let area = Rect::new(0, 0, layout.size[X] as u16, layout.size[Y] as u16);
    let mut buffer = Buffer::empty(area);
    layout.paint(house, &Scene::default(), &mut buffer, area, [0, 0]);

    let mut text = String::new();
    for y in 0..area.height {
        let mut line = String::new();
        let mut x = 0;
        while let Some(cell) = buffer.cell((x, y)) {
            line += cell.symbol();
            // A wide character also covers the cell after its own.
            x += cell.symbol().width().max(1) as u16;
        }
        text += line.trim_end();
        text.push('\n');
    }
    text.trim_matches('\n').to_owned()
}
