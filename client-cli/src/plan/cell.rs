//! Positions and sizes, counted in character cells.

/// `[column, row]`, from the top left of a layout. It also serves as a size.
pub type Cell = [i32; 2];

/// The indexes of a [`Cell`], and of a house's own points.
pub const X: usize = 0;
pub const Y: usize = 1;

/// The square of the distance that the eye sees. A cell is twice as tall as it is wide, so one row
/// counts as two columns.
pub fn squared_distance(a: Cell, b: Cell) -> i32 {
    (a[X] - b[X]).pow(2) + (2 * (a[Y] - b[Y])).pow(2)
}

/// The cells that a text `width` columns wide covers when it is centred on `centre`.
pub fn text_cells(centre: Cell, width: usize) -> impl Iterator<Item = Cell> + Clone {
    let start = centre[X] - width as i32 / 2;
    (start..start + width as i32).map(move |x| [x, centre[Y]])
}
