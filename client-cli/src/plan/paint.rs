//! A position, painted on a layout.

use catchme_protocol::Verdict;
use catchme_rules::{ByRole, House, Position, Role, Space, WallId};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use super::layout::WallLine;
use super::stroke::{Stroke, Weight};
use super::{Cell, Layout, span};
use crate::phrases;

/// What to show in a house.
#[derive(Clone, Copy, Default)]
pub struct Scene<'a> {
    /// The walls crossed so far. `None` leaves the players out.
    pub moves: Option<&'a [WallId]>,
    /// The walls that invite a move.
    pub legal: &'a [WallId],
    /// The one that is about to be crossed.
    pub chosen: Option<WallId>,
    /// Colours legal walls by who wins after them.
    pub verdicts: &'a [Verdict],
}

pub fn colour(role: Role) -> Color {
    match role {
        Role::Gangster => Color::Green,
        Role::Sheriff => Color::Red,
    }
}

pub fn token_style(role: Role) -> Style {
    Style::new().fg(colour(role)).bold().reversed()
}

struct Canvas<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
    origin: Cell,
}

impl Canvas<'_> {
    /// Writes `text` centred on `at`, unless part of it is out of sight: half a number misleads.
    fn write(&mut self, at: Cell, text: &str, style: Style) {
        let width = text.width() as i32;
        let (x, y) = (at[0] - width / 2 - self.origin[0], at[1] - self.origin[1]);
        if x >= 0
            && x + width <= self.area.width.into()
            && (0..self.area.height.into()).contains(&y)
        {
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
        // Where a slanted wall shares a cell with a straight one, the straight one shows.
        for slanted in [true, false] {
            for wall in &self.walls {
                let (weight, style, _) = look(wall.id, scene);
                for &(cell, stroke) in &wall.strokes {
                    if matches!(stroke, Stroke::Slant { .. }) == slanted {
                        canvas.write(cell, &stroke.symbol(weight).to_string(), style);
                    }
                }
            }
        }
        for (&cell, junction) in &self.junctions {
            canvas.write(cell, &junction.symbol().to_string(), Style::new());
        }
        for wall in &self.walls {
            let (weight, _, style) = look(wall.id, scene);
            if let (Weight::Dotted, Some(at)) = (weight, wall.cross) {
                canvas.write(at, "×", style);
            }
            let bare = weight == Weight::Dotted && wall.cross.is_none();
            let style = if bare { style.crossed_out() } else { style };
            wall.number.inspect(|&at| canvas.write(at, &wall.id.to_string(), style));
        }
        let tokens = scene.moves.map(|moves| self.tokens(house, moves));
        let covered: Vec<Cell> = Role::BOTH
            .iter()
            .filter_map(|&role| tokens.as_ref().map(|tokens| &tokens[role]))
            .flat_map(|(at, text)| span(*at, text.width()))
            .collect();
        for (at, caption) in self.floor.captions() {
            if !span(*at, caption.width()).any(|cell| covered.contains(&cell)) {
                canvas.write(*at, caption, Style::new().dim());
            }
        }
        for role in Role::BOTH {
            tokens.iter().for_each(|t| canvas.write(t[role].0, &t[role].1, token_style(role)));
        }
    }

    /// What must stay in sight when not everything can: the chosen wall, or else the mover.
    pub fn focus(&self, house: &House, scene: &Scene) -> Cell {
        let moves = scene.moves.unwrap_or_default();
        let chosen = scene.chosen.and_then(|wall| self.walls.get(wall.index()));
        let mover = || self.tokens(house, moves)[Role::to_move_after(moves.len())].0;
        chosen.map_or_else(mover, |wall| wall.middle)
    }

    /// Each player's spot and piece: in the heart of a room, or outside by the wall they left by.
    fn tokens(&self, house: &House, moves: &[WallId]) -> ByRole<(Cell, String)> {
        let position = Position::after(house, moves).unwrap_or(Position::start());
        let space = position.at(Role::Gangster);
        if space == position.at(Role::Sheriff)
            && space != Space::OUTSIDE
            && let Some([x, y]) = self.floor.spot(space, self.floor.heart(space), 6, &[])
        {
            let spots = ByRole { gangster: [x - 2, y], sheriff: [x + 1, y] };
            return ByRole::from_fn(|role| (spots[role], phrases::token(role)));
        }
        let mut taken = Vec::new();
        ByRole::from_fn(|role| {
            let last = (0..moves.len()).rfind(|&ply| Role::to_move_after(ply) == role);
            let exit: Option<&WallLine> = last.and_then(|ply| self.walls.get(moves[ply].index()));
            let near = match position.at(role) {
                Space::OUTSIDE => exit.map_or([0, self.size[1] / 2], |wall| wall.middle),
                room => self.floor.heart(room),
            };
            let spot = |text: String| {
                Some((self.floor.spot(position.at(role), near, text.width(), &taken)?, text))
            };
            let beside = [near[0] + i32::from(taken.contains(&near)), near[1]];
            let token = spot(phrases::token(role)).or_else(|| spot(phrases::letter(role)));
            let token = token.unwrap_or((beside, phrases::letter(role)));
            taken.extend(span(token.0, token.1.width()));
            token
        })
    }
}

/// A wall's weight, the style of its line, and the style of its number.
fn look(wall: WallId, scene: &Scene) -> (Weight, Style, Style) {
    let moves = scene.moves.unwrap_or_default();
    if let Some(ply) = moves.iter().position(|&crossed| crossed == wall) {
        let line = Style::new().fg(colour(Role::to_move_after(ply)));
        let mark = if ply + 1 == moves.len() { line.bold().reversed() } else { line };
        return (Weight::Dotted, line, mark);
    }
    if scene.chosen == Some(wall) {
        let line = Style::new().cyan().bold();
        return (Weight::Heavy, line, line.reversed().underlined());
    }
    if scene.legal.contains(&wall) {
        let verdict = scene.verdicts.iter().find(|verdict| verdict.wall == wall);
        let line = Style::new().fg(verdict.map_or(Color::Yellow, |verdict| colour(verdict.winner)));
        return (Weight::Heavy, line, line.bold().reversed());
    }
    (Weight::Plain, Style::new(), Style::new())
}
