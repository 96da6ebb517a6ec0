//! The panel beside a game's plan: a line for each player, and the list of moves.

use catchme_protocol::{Game, Mistake, Role, WallId};
use catchme_rules::{House, Position};
use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, Borders, Widget};

use crate::output::fit;
use crate::{phrases, plan};

/// The least height of the list, with the borders above and below it.
const MIN_LIST_ROWS: u16 = 6;
/// A clock that has less left than this turns red.
const LOW_TIME_MS: u64 = 10_000;

/// Whether a panel is tall enough for the lines that it can do without.
pub fn is_tall(panel: Rect) -> bool {
    panel.height > 12
}

/// A player's token, name and clock. The player who `is_to_move` stands out.
pub fn player_line(
    game: &Game,
    role: Role,
    ms_left: Option<u64>,
    is_to_move: bool,
    columns: u16,
) -> Line<'static> {
    let mut clock = Span::default();
    if let Some(ms_left) = ms_left {
        clock = format!(" {} ", phrases::clock(ms_left)).into();
        if ms_left < LOW_TIME_MS {
            clock = clock.red();
        }
    }
    let mut line = Line::from(vec![
        if is_to_move { "▸".bold() } else { " ".into() },
        Span::styled(phrases::token(role), plan::token_style(role)),
        " ".into(),
    ]);
    let name_columns = usize::from(columns).saturating_sub(line.width() + clock.width());
    let name = fit(&phrases::rated_name(&game.players[role]), name_columns);
    if is_to_move {
        line.extend([name.bold(), clock.bold().reversed()]);
    } else {
        line.extend([name.into(), clock]);
    }
    line
}

/// The ply that ←, →, Home or End leads to from `ply`. `None` for any other key.
pub fn ply_after_key(key: KeyCode, ply: usize, last_ply: usize) -> Option<usize> {
    match key {
        KeyCode::Left => Some(ply.saturating_sub(1)),
        KeyCode::Right => Some(last_ply.min(ply + 1)),
        KeyCode::Home => Some(0),
        KeyCode::End => Some(last_ply),
        _ => None,
    }
}

pub struct MoveList<'a> {
    pub house: &'a House,
    pub moves: &'a [WallId],
    /// How many of the moves are on the board.
    pub shown_plies: usize,
    pub mistakes: &'a [Mistake],
}

impl MoveList<'_> {
    /// Fills a panel with the `header`, the moves around the one on the board, and the `footer`. A
    /// footer that is too long loses its first lines. A panel too short for the list leaves it out.
    pub fn draw(&self, buffer: &mut Buffer, area: Rect, header: Vec<Line>, mut footer: Vec<Line>) {
        let mut footer_rows = area.height.saturating_sub(header.len() as u16);
        if footer_rows >= MIN_LIST_ROWS {
            footer_rows -= MIN_LIST_ROWS;
        }
        let footer = footer.split_off(footer.len().saturating_sub(footer_rows.into()));
        let [header_area, list_area, footer_area] = Layout::vertical([
            Constraint::Length(header.len() as u16),
            Constraint::Fill(1),
            Constraint::Length(footer.len() as u16),
        ])
        .areas(area);
        Text::from(header).render(header_area, buffer);
        Text::from(footer).render(footer_area, buffer);
        if list_area.height >= MIN_LIST_ROWS {
            self.draw_list(buffer, list_area);
        }
    }

    fn draw_list(&self, buffer: &mut Buffer, area: Rect) {
        let borders =
            Block::new().borders(Borders::TOP | Borders::BOTTOM).border_style(Style::new().dim());
        let inner = borders.inner(area);
        borders.render(area, buffer);

        let lines = self.lines(inner.width.into());
        let height = usize::from(inner.height);
        let current_line = self.shown_plies / 2;
        let max_scroll = lines.len().saturating_sub(height);
        let scrolled = current_line.saturating_sub(height / 2).min(max_scroll);
        Text::from_iter(lines.into_iter().skip(scrolled)).render(inner, buffer);
    }

    /// Two moves on each line, such as ` 1.  1 A`. They are numbered by ply, as in records and reviews.
    fn lines(&self, columns: usize) -> Vec<Line<'static>> {
        let mut position = Position::start();
        let mut entries = Vec::new();
        for (index, &wall) in self.moves.iter().enumerate() {
            let ply = index + 1;
            let role = Role::to_move_after(index);
            position = position.play(self.house, wall).unwrap_or(position);
            let mark = match self.mistakes.iter().find(|mistake| mistake.ply as usize == ply) {
                Some(mistake) if mistake.exact => "??",
                Some(_) => "?",
                None => "",
            };
            let destination = phrases::space_id(self.house, position.at(role));
            let mut style = Style::new().fg(plan::role_colour(role));
            if ply == self.shown_plies {
                style = style.reversed();
            }
            // One column parts the line's halves, and the ply's number takes four of its half.
            let text = format!("{wall:>2}{mark} {destination}");
            let text = fit(&text, (columns.saturating_sub(1) / 2).saturating_sub(4));
            entries.push(vec![format!("{ply:>2}. ").dim(), Span::styled(text, style)]);
        }
        entries.chunks(2).map(|pair| Line::from(pair.join(&Span::raw(" ")))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_that_fills_its_half_does_not_touch_the_next_number() {
        let house = catchme_houses::get("five-rooms").unwrap();
        let moves = [1, 2, 4, 10, 12, 14, 13, 3, 16, 6].map(WallId);
        let list = MoveList { house, moves: &moves, shown_plies: 0, mistakes: &[] };
        for columns in 12..40 {
            let last_line = list.lines(columns)[4].to_string();
            assert!(last_line.contains(" 10. "), "{last_line}");
            assert!(last_line.chars().count() <= columns, "{last_line}");
        }
    }
}
