//! What surrounds every screen's body: the top line, the prompt, the line of keys and the `?` help.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Widget};
use unicode_width::UnicodeWidthStr;

use crate::output::{fit, wrap};

/// A smaller window shows only a request to enlarge it.
const MIN_COLUMNS: u16 = 24;
const MIN_ROWS: u16 = 8;
const MAX_HELP_COLUMNS: u16 = 78;
/// The spaces that end each hint. After a line's last hint they need not fit.
const HINT_GAP: usize = 2;

/// A key and what it does. `("q", "back")` is shown as `q` and then the message `key-back`.
pub type KeyHint = (&'static str, &'static str);

pub const YES_OR_NO: [KeyHint; 2] = [("y", "yes"), ("n", "no")];

/// A screen describes its frame afresh each time that it is drawn.
#[derive(Default)]
pub struct ScreenFrame {
    pub title: String,
    /// Shown at the top right.
    pub corner: String,
    /// Shown under the body.
    pub prompt: Span<'static>,
    /// The most useful come first. The bottom line shows those that fit, and `?` shows all.
    pub keys: Vec<KeyHint>,
    /// Keys that only `?` lists.
    pub more_keys: Vec<KeyHint>,
    /// What `?` explains about the plan or the table.
    pub legend: Option<String>,
    /// Whether a timed game that begins takes the user away from this screen.
    pub opens_new_games: OpensNewGames,
    /// Whether letters are text rather than commands.
    pub is_typing: bool,
    /// Whether a clock or an animation is running, so that the screen must be drawn often.
    pub is_animated: bool,
    /// Whether the screen takes clicks. While it does, the terminal cannot select text.
    pub takes_clicks: bool,
}

#[derive(Clone, Copy, Default)]
pub enum OpensNewGames {
    /// The user would lose their place here, so a banner only tells them of the game.
    #[default]
    Never,
    /// Only if a key was pressed lately, because opening a game starts its clocks.
    IfAttended,
    /// The user is waiting here for a tournament's game, which they would lose by staying away.
    Always,
}

/// What the top line says about the server. Offline it is empty.
#[derive(Default)]
pub struct OnlineStatus {
    /// What is wrong with the connection. It takes the place of the corner, and hides the banner.
    pub connection_trouble: Option<String>,
    pub inbox_count: usize,
    /// News that takes the place of the title and the corner.
    pub banner: Option<String>,
}

impl ScreenFrame {
    /// Draws the frame, and calls `draw_body` with the area that is left.
    pub fn draw(
        &self,
        buffer: &mut Buffer,
        status: &OnlineStatus,
        shows_help: bool,
        draw_body: impl FnOnce(&mut Buffer, Rect),
    ) {
        let area = buffer.area;
        if area.width < MIN_COLUMNS || area.height < MIN_ROWS {
            let lines = paragraph(&say!("too-small"), area.width, Style::new());
            Text::from(lines).render(area, buffer);
            return;
        }
        let mut prompt = paragraph(&self.prompt.content, area.width, self.prompt.style);
        if self.is_typing {
            // Only the last two lines are kept, where the user is typing.
            prompt = prompt.split_off(prompt.len().saturating_sub(2));
        }
        let prompt_rows = (prompt.len() as u16).clamp(1, area.height / 2 - 1);
        let [top_area, body_area, prompt_area, keys_area] = Layout::vertical([
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(prompt_rows),
            Constraint::Length(1),
        ])
        .areas(area);

        self.top_line(status, area.width.into()).render(top_area, buffer);
        draw_body(buffer, body_area);
        Text::from(prompt).render(prompt_area, buffer);
        self.key_line(area.width.into()).render(keys_area, buffer);
        if shows_help {
            self.draw_help(buffer);
        }
    }

    fn top_line(&self, status: &OnlineStatus, columns: usize) -> Line<'static> {
        let mut badge = Line::default();
        if status.inbox_count > 0 {
            let count = say!("inbox-badge", count = status.inbox_count);
            badge.extend([" ".into(), format!(" {count} ").cyan().bold().reversed()]);
        }
        let columns = columns.saturating_sub(badge.width());
        let mut line = match (&status.connection_trouble, &status.banner) {
            (Some(trouble), _) => {
                self.title_and_corner(format!(" {trouble} ").yellow().reversed(), columns)
            }
            (None, Some(banner)) => {
                Line::from(fit(&format!(" {banner}"), columns).yellow().bold().reversed())
            }
            (None, None) => self.title_and_corner(self.corner.as_str().dim(), columns),
        };
        line.extend(badge);
        line
    }

    /// The corner gets at most half of the `columns`.
    fn title_and_corner(&self, corner: Span, columns: usize) -> Line<'static> {
        let corner_columns = corner.width().min(columns / 2);
        let title = fit(&self.title, columns.saturating_sub(corner_columns + 1));
        let corner = Span::styled(fit(&corner.content, corner_columns), corner.style);
        Line::from(vec![title.bold(), " ".into(), corner])
    }

    /// As many keys as fit, and then `?`, unless that would be typed as text.
    fn key_line(&self, columns: usize) -> Line<'static> {
        let help = if self.is_typing { Line::default() } else { hint(&("?", "help"), true) };
        let mut line = Line::default();
        for key in &self.keys {
            let hint = hint(key, true);
            if line.width() + hint.width() + help.width() > columns + HINT_GAP {
                break;
            }
            line.extend(hint);
        }
        line.extend(help);
        line
    }

    /// Draws a box in the middle of the window, with all the keys and the legend.
    fn draw_help(&self, buffer: &mut Buffer) {
        // A border and a space, on each side.
        const BOX_COLUMNS: u16 = 4;
        const BOX_ROWS: u16 = 2;

        let keys = [&self.keys[..], &self.more_keys, &[("Ctrl-C", "exit")]].concat();
        let key_columns = keys.iter().map(|(key, _)| key.width()).max().unwrap_or(0) + HINT_GAP;
        let mut lines = Vec::new();
        for (key, action) in keys {
            let key = fit(key, key_columns).cyan().bold();
            lines.push(Line::from(vec![key, say!(format!("key-{action}")).into()]));
        }
        if let Some(legend) = &self.legend {
            let columns = buffer.area.width.min(MAX_HELP_COLUMNS) - BOX_COLUMNS;
            lines = in_two_columns_if_they_fit(lines, usize::from(columns) / 2);
            lines.push(Line::default());
            lines.extend(paragraph(legend, columns, Style::new()));
        }
        let text = Text::from(lines);
        let area = buffer.area.centered(
            Constraint::Length(text.width() as u16 + BOX_COLUMNS),
            Constraint::Length(text.height() as u16 + BOX_ROWS),
        );
        Clear.render(area, buffer);
        let border = Block::bordered().padding(Padding::horizontal(1));
        Paragraph::new(text).block(border).render(area, buffer);
    }
}

fn in_two_columns_if_they_fit(mut lines: Vec<Line>, column_width: usize) -> Vec<Line> {
    if lines.iter().all(|line| line.width() < column_width) {
        let right_column = lines.split_off(lines.len().div_ceil(2));
        for (left, right) in lines.iter_mut().zip(right_column) {
            left.push_span(" ".repeat(column_width - left.width()));
            left.extend(right);
        }
    }
    lines
}

fn hint(&(key, action): &KeyHint, is_dim: bool) -> Line<'static> {
    let action = format!(" {}{}", say!(format!("key-{action}")), " ".repeat(HINT_GAP));
    let action = if is_dim { action.dim() } else { action.into() };
    Line::from(vec![key.cyan().bold(), action])
}

/// Hints for a screen's body, on as many lines as they need.
pub fn hint_lines(keys: &[KeyHint], columns: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    let mut line = Line::default();
    for key in keys {
        let hint = hint(key, false);
        if line.width() + hint.width() > usize::from(columns) + HINT_GAP {
            lines.push(std::mem::take(&mut line));
        }
        line.extend(hint);
    }
    lines.push(line);
    lines
}

/// Whether one of the `hints` is for the key `letter`.
pub fn offers_key(hints: &[KeyHint], letter: char) -> bool {
    hints.iter().any(|(key, _)| key.chars().eq([letter]))
}

/// The hints whose condition is true, in their order.
pub fn enabled_keys(hints: impl IntoIterator<Item = (bool, KeyHint)>) -> Vec<KeyHint> {
    hints.into_iter().filter(|&(is_enabled, _)| is_enabled).map(|(_, hint)| hint).collect()
}

/// The prompt for a line that the user is typing: its label, the text so far and a cursor.
pub fn typing_prompt(label: &str, text: &str) -> Span<'static> {
    format!("{label} {text}_").into()
}

/// `text` in one style, broken into lines of at most `columns`.
pub fn paragraph(text: &str, columns: u16, style: Style) -> Vec<Line<'static>> {
    wrap(text, columns.into()).into_iter().map(|line| Line::styled(line, style)).collect()
}

/// Draws each text in its style, with an empty line before it.
pub fn draw_paragraphs(buffer: &mut Buffer, area: Rect, paragraphs: &[(String, Style)]) {
    let mut lines = Vec::new();
    for (text, style) in paragraphs {
        lines.push(Line::default());
        lines.extend(paragraph(text, area.width, *style));
    }
    Text::from(lines).render(area, buffer);
}
