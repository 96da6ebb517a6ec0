//! Painting a position on a layout.

use catchme_protocol::Verdict;
use catchme_rules::{ByRole, House, Position, Role, Space, WallId};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use super::cell::{Cell, X, Y, text_cells};
use super::layout::Layout;
use super::stroke::LineKind;
use crate::phrases;

/// The columns that `(G)[S]` covers.
const BOTH_TOKENS_WIDTH: usize = 6;

/// What to show in a house. The default is the empty house.
#[derive(Clone, Copy, Default)]
pub struct Scene<'a> {
    /// The walls crossed so far. `None` leaves the players out.
    pub moves: Option<&'a [WallId]>,
    /// The walls to highlight as possible moves.
    pub legal: &'a [WallId],
    /// The wall that the user is about to cross.
    pub chosen: Option<WallId>,
    /// A legal wall that has a verdict takes the colour of whoever wins after it.
    pub verdicts: &'a [Verdict],
}

pub fn role_colour(role: Role) -> Color {
    match role {
        Role::Gangster => Color::Green,
        Role::Sheriff => Color::Red,
    }
}

pub fn token_style(role: Role) -> Style {
    Style::new().fg(role_colour(role)).bold().reversed()
}

/// A player's mark on the plan.
struct Token {
    centre: Cell,
    text: String,
}

impl Token {
    fn cells(&self) -> impl Iterator<Item = Cell> {
        text_cells(self.centre, self.text.width())
    }
}

/// The visible part of a layout.
struct Canvas<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
    /// The layout's cell that is at the top left of `area`.
    origin: Cell,
}

impl Canvas<'_> {
    /// Writes nothing if part of `text` is out of sight, since half of `12` would read as wall 1.
    fn write_centred(&mut self, centre: Cell, text: &str, style: Style) {
        let width = text.width() as i32;
        let x = centre[X] - width / 2 - self.origin[X];
        let y = centre[Y] - self.origin[Y];
        let is_within_columns = x >= 0 && x + width <= self.area.width.into();
        let is_within_rows = y >= 0 && y < self.area.height.into();
        if is_within_columns && is_within_rows {
            let (x, y) = (self.area.x + x as u16, self.area.y + y as u16);
            self.buffer.set_string(x, y, text, Style::reset().patch(style));
        }
    }
}

impl Layout {
    /// Paints into `area`, whose top left shows the layout's cell `origin`.
    pub fn paint(
        &self,
        house: &House,
        scene: &Scene,
        buffer: &mut Buffer,
        area: Rect,
        origin: Cell,
    ) {
        let mut canvas = Canvas { buffer, area, origin };
        self.paint_walls(scene, &mut canvas);
        self.paint_numbers(scene, &mut canvas);

        let mut token_cells = Vec::new();
        if let Some(moves) = scene.moves {
            let tokens = self.place_tokens(house, moves);
            for role in Role::BOTH {
                let token = &tokens[role];
                canvas.write_centred(token.centre, &token.text, token_style(role));
                token_cells.extend(token.cells());
            }
        }
        for (centre, caption) in self.floor.captions() {
            let is_covered =
                text_cells(*centre, caption.width()).any(|cell| token_cells.contains(&cell));
            if !is_covered {
                canvas.write_centred(*centre, caption, Style::new().dim());
            }
        }
    }

    fn paint_walls(&self, scene: &Scene, canvas: &mut Canvas) {
        // Straight walls go second, so that they show in a cell that a slanted wall shares.
        for slanted in [true, false] {
            for wall in &self.walls {
                let look = WallLook::of(wall.id, scene);
                for &(cell, stroke) in &wall.strokes {
                    if stroke.is_slanted() == slanted {
                        let symbol = stroke.symbol(look.line_kind).to_string();
                        canvas.write_centred(cell, &symbol, look.line_style);
                    }
                }
            }
        }
        for (&cell, junction) in &self.junctions {
            canvas.write_centred(cell, &junction.symbol().to_string(), Style::new());
        }
    }

    /// A used wall's number gets a `×` beside it, or is struck through if there is no space for one.
    fn paint_numbers(&self, scene: &Scene, canvas: &mut Canvas) {
        for wall in &self.walls {
            let Some(number_at) = wall.number_at else { continue };
            let look = WallLook::of(wall.id, scene);
            let mut style = look.number_style;
            if look.line_kind == LineKind::Dotted {
                match wall.used_mark_at {
                    Some(cell) => canvas.write_centred(cell, "×", style),
                    None => style = style.crossed_out(),
                }
            }
            canvas.write_centred(number_at, &wall.id.to_string(), style);
        }
    }

    /// The cell to keep in sight when the plan is too large for the window: the middle of the chosen
    /// wall, or else the token of the player to move.
    pub fn focus(&self, house: &House, scene: &Scene) -> Cell {
        if let Some(wall) = scene.chosen.and_then(|id| self.walls.get(id.index())) {
            return wall.middle;
        }
        let moves = scene.moves.unwrap_or_default();
        self.place_tokens(house, moves)[Role::to_move_after(moves.len())].centre
    }

    fn place_tokens(&self, house: &House, moves: &[WallId]) -> ByRole<Token> {
        let position = Position::after(house, moves).unwrap_or(Position::start());
        let space = position.at(Role::Gangster);
        let share_a_room = space == position.at(Role::Sheriff) && space != Space::OUTSIDE;
        if share_a_room
            && let Some([x, y]) =
                self.floor.free_spot(space, self.floor.centre(space), BOTH_TOKENS_WIDTH, &[])
        {
            let centres = ByRole { gangster: [x - 2, y], sheriff: [x + 1, y] };
            return ByRole::from_fn(|role| Token {
                centre: centres[role],
                text: phrases::token(role),
            });
        }
        let mut taken = Vec::new();
        ByRole::from_fn(|role| {
            let space = position.at(role);
            let token = self.place_token(role, space, self.ideal_spot(role, space, moves), &taken);
            taken.extend(token.cells());
            token
        })
    }

    /// The centre of a room. Outside, it is by the wall that the player last crossed, or to the left
    /// of the house before their first move.
    fn ideal_spot(&self, role: Role, space: Space, moves: &[WallId]) -> Cell {
        if space != Space::OUTSIDE {
            return self.floor.centre(space);
        }
        let last_ply = (0..moves.len()).rfind(|&ply| Role::to_move_after(ply) == role);
        match last_ply.and_then(|ply| self.walls.get(moves[ply].index())) {
            Some(wall) => wall.middle,
            None => [0, self.size[Y] / 2],
        }
    }

    /// The whole token if it fits in `space`, and otherwise only its letter.
    fn place_token(&self, role: Role, space: Space, near: Cell, taken: &[Cell]) -> Token {
        for text in [phrases::token(role), phrases::role_initial(role)] {
            if let Some(centre) = self.floor.free_spot(space, near, text.width(), taken) {
                return Token { centre, text };
            }
        }
        // No cell is free. The letter may cover a wall, but not the other player.
        let centre = if taken.contains(&near) { [near[X] + 1, near[Y]] } else { near };
        Token { centre, text: phrases::role_initial(role) }
    }
}

/// How a wall is drawn in one scene.
struct WallLook {
    line_kind: LineKind,
    line_style: Style,
    number_style: Style,
}

impl WallLook {
    fn of(wall: WallId, scene: &Scene) -> WallLook {
        let moves = scene.moves.unwrap_or_default();
        if let Some(ply) = moves.iter().position(|&crossed| crossed == wall) {
            let line_style = Style::new().fg(role_colour(Role::to_move_after(ply)));
            let is_last_move = ply + 1 == moves.len();
            let number_style = if is_last_move { line_style.bold().reversed() } else { line_style };
            return WallLook { line_kind: LineKind::Dotted, line_style, number_style };
        }
        if scene.chosen == Some(wall) {
            let line_style = Style::new().cyan().bold();
            let number_style = line_style.reversed().underlined();
            return WallLook { line_kind: LineKind::Heavy, line_style, number_style };
        }
        if scene.legal.contains(&wall) {
            let colour = match scene.verdicts.iter().find(|verdict| verdict.wall == wall) {
                Some(verdict) => role_colour(verdict.winner),
                None => Color::Yellow,
            };
            let line_style = Style::new().fg(colour);
            let number_style = line_style.bold().reversed();
            return WallLook { line_kind: LineKind::Heavy, line_style, number_style };
        }
        WallLook {
            line_kind: LineKind::Plain,
            line_style: Style::new(),
            number_style: Style::new(),
        }
    }
}
