//! A house's floor plan, drawn in character cells.

mod axis;
mod floor;
mod layout;
mod paint;
mod stroke;

use catchme_rules::House;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

pub use layout::Layout;
pub use paint::{Scene, colour, token_style};

/// `[column, row]`, from the top left of a layout.
pub type Cell = [i32; 2];

/// Rows for a printed plan. One that cannot be read in as few gets more.
const PRINTED_ROWS: i32 = 23;

/// The empty house as plain text, in `columns` if it can be read in as few.
pub fn text(house: &House, columns: u16) -> String {
    let layout = Layout::fit(house, [columns.into(), PRINTED_ROWS]);
    let area = Rect::new(0, 0, layout.size[0] as u16, layout.size[1] as u16);
    let mut buffer = Buffer::empty(area);
    layout.paint(house, &Scene::default(), &mut buffer, area, [0, 0]);
    let row = |y| {
        let (mut line, mut x) = (String::new(), 0);
        while let Some(cell) = buffer.cell((x, y)) {
            line += cell.symbol();
            x += cell.symbol().width().max(1) as u16;
        }
        line.trim_end().to_owned() + "\n"
    };
    (0..area.height).map(row).collect::<String>().trim_matches('\n').to_owned()
}

/// The square of the distance that the eye sees, a cell being twice as tall as it is wide.
fn distance(a: Cell, b: Cell) -> i32 {
    (a[0] - b[0]).pow(2) + (2 * (a[1] - b[1])).pow(2)
}

/// The cells of a text `width` columns wide that is centred on `at`.
fn span(at: Cell, width: usize) -> impl Iterator<Item = Cell> + Clone {
    let start = at[0] - width as i32 / 2;
    (start..start + width as i32).map(move |x| [x, at[1]])
}
