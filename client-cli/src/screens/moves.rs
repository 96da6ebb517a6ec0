//! The panel's parts that play and replay share: the seats and the list of moves.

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

/// The move list and its two rules keep this many rows, in a panel that has them.
const LEAST_LIST_ROWS: u16 = 6;

/// A player's piece, name and clock. The player `to_move` stands out.
pub fn seat(
    game: &Game,
    role: Role,
    ms: Option<u64>,
    to_move: bool,
    columns: u16,
) -> Line<'static> {
    let mut clock = Span::from(ms.map_or(String::new(), |ms| format!(" {} ", phrases::clock(ms))));
    if to_move {
        clock = clock.bold().reversed();
    }
    if ms.is_some_and(|ms| ms < 10_000) {
        clock = clock.red();
    }
    let name_columns = usize::from(columns).saturating_sub(clock.width() + 5);
    let name = fit(&phrases::player(&game.players[role]), name_columns);
    Line::from(vec![
        if to_move { "▸".bold() } else { " ".into() },
        Span::styled(phrases::token(role), plan::token_style(role)),
        " ".into(),
        if to_move { name.bold() } else { name.into() },
        clock,
    ])
}

/// The ply that `key` steps to from `ply`, in a game of `last`.
pub fn step(key: KeyCode, ply: usize, last: usize) -> Option<usize> {
    match key {
        KeyCode::Left => Some(ply.saturating_sub(1)),
        KeyCode::Right => Some(last.min(ply + 1)),
        KeyCode::Home => Some(0),
        KeyCode::End => Some(last),
        _ => None,
    }
}

pub struct MoveList<'a> {
    pub house: &'a House,
    pub moves: &'a [WallId],
    /// How many of them are on the board.
    pub shown: usize,
    pub mistakes: &'a [Mistake],
}

impl MoveList<'_> {
    /// Fills the panel: `head`, the moves around the one shown, and as much of `foot` as fits.
    pub fn draw(&self, buffer: &mut Buffer, area: Rect, head: Vec<Line>, mut foot: Vec<Line>) {
        let spare = area.height.saturating_sub(head.len() as u16);
        let spare = spare.checked_sub(LEAST_LIST_ROWS).unwrap_or(spare);
        foot = foot.split_off(foot.len().saturating_sub(spare.into()));
        let rows = [(head.len() as u16).into(), Constraint::Fill(1), (foot.len() as u16).into()];
        let [top, middle, bottom] = Layout::vertical(rows).areas(area);
        Text::from(head).render(top, buffer);
        Text::from(foot).render(bottom, buffer);

        if middle.height < LEAST_LIST_ROWS {
            return;
        }
        let rules =
            Block::new().borders(Borders::TOP | Borders::BOTTOM).border_style(Style::new().dim());
        let list = rules.inner(middle);
        rules.render(middle, buffer);
        let lines = self.lines(list.width.into());
        let last_top = lines.len().saturating_sub(list.height.into());
        let top = (self.shown / 2).saturating_sub(usize::from(list.height) / 2).min(last_top);
        Text::from_iter(lines.into_iter().skip(top)).render(list, buffer);
    }

    /// Numbered by ply, as records and reviews number them.
    fn lines(&self, columns: usize) -> Vec<Line<'static>> {
        let mut position = Position::start();
        let mut entries = Vec::new();
        for (index, &wall) in self.moves.iter().enumerate() {
            let (ply, role) = (index + 1, Role::to_move_after(index));
            position = position.play(self.house, wall).unwrap_or(position);
            let mistake = self.mistakes.iter().find(|mistake| mistake.ply as usize == ply);
            let mark = mistake.map_or("", |mistake| if mistake.exact { "??" } else { "?" });
            let to = phrases::space_id(self.house, position.at(role));
            let style = Style::new().fg(plan::colour(role));
            let text = fit(&format!("{wall:>2}{mark} {to}"), (columns / 2).saturating_sub(4));
            let text = Span::styled(text, if ply == self.shown { style.reversed() } else { style });
            entries.push([format!("{ply:>2}. ").dim(), text]);
        }
        entries.chunks(2).map(|pair| Line::from(pair.concat())).collect()
    }
}
