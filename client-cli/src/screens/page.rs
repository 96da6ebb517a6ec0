//! What every page has: a title, a prompt and its keys.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, Clear, Padding, Paragraph, Widget};
use unicode_width::UnicodeWidthStr;

use crate::output::{fit, wrap};

const LEAST_COLUMNS: u16 = 24;
const LEAST_ROWS: u16 = 8;

/// A key, and the end of the name of the `key-` message that says what it does.
pub type Key = (&'static str, &'static str);

#[derive(Default)]
pub struct Page {
    pub title: String,
    /// Shown at the top right.
    pub corner: String,
    /// What is wrong with the line. It takes the place of the corner.
    pub trouble: Option<String>,
    /// How much waits in the inbox.
    pub waiting: usize,
    /// News that takes the place of the title.
    pub banner: Option<String>,
    pub prompt: Span<'static>,
    /// The most useful first: the bottom line shows those that fit, and `?` all.
    pub keys: Vec<Key>,
    /// Keys that only `?` lists.
    pub more_keys: Vec<Key>,
    /// What `?` adds about the plan or the table.
    pub legend: Option<String>,
    /// Whether nothing is lost if the user is taken from it to a game.
    pub at_leisure: bool,
    /// Whether the user waits on it for a tournament's game, and so is taken there however long ago
    /// they pressed a key.
    pub between_duels: bool,
    /// Whether letters are text rather than commands.
    pub typing: bool,
    /// Whether something on it runs by the clock.
    pub ticking: bool,
    /// Whether it takes clicks, which keeps the terminal from selecting text.
    pub mouse: bool,
}

impl Page {
    pub fn draw(&self, buffer: &mut Buffer, helping: bool, body: impl FnOnce(&mut Buffer, Rect)) {
        let area = buffer.area;
        if area.width < LEAST_COLUMNS || area.height < LEAST_ROWS {
            let lines = paragraph(&say!("too-small"), area.width, Style::new());
            return Text::from(lines).render(area, buffer);
        }
        let mut prompt = paragraph(&self.prompt.content, area.width, self.prompt.style);
        if self.typing {
            prompt = prompt.split_off(prompt.len().saturating_sub(2));
        }
        let prompt_rows = (prompt.len() as u16).clamp(1, area.height / 2 - 1);
        let rows = [Constraint::Length(1), Constraint::Fill(1), prompt_rows.into(), 1.into()];
        let [top, middle, low, bottom] = Layout::vertical(rows).areas(area);

        self.top_line(area.width.into()).render(top, buffer);
        body(buffer, middle);
        Text::from(prompt).render(low, buffer);
        self.key_line(area.width.into()).render(bottom, buffer);
        if helping {
            self.help(buffer);
        }
    }

    fn top_line(&self, columns: usize) -> Line<'static> {
        let badge = match self.waiting {
            0 => Span::default(),
            count => format!(" {} ", say!("inbox-badge", count = count)).cyan().bold().reversed(),
        };
        let columns = columns.saturating_sub(badge.width() + usize::from(self.waiting > 0));
        let gap = if self.waiting > 0 { " " } else { "" };
        if let Some(banner) = self.banner.as_ref().filter(|_| self.trouble.is_none()) {
            let banner = fit(&format!(" {banner}"), columns).yellow().bold().reversed();
            return Line::from(vec![banner, gap.into(), badge]);
        }
        let corner = match &self.trouble {
            Some(trouble) => format!(" {trouble} ").yellow().reversed(),
            None => self.corner.as_str().dim(),
        };
        let corner_columns = corner.width().min(columns / 2);
        let title = fit(&self.title, columns.saturating_sub(corner_columns + 1));
        let corner = Span::styled(fit(&corner.content, corner_columns), corner.style);
        Line::from(vec![title.bold(), " ".into(), corner, gap.into(), badge])
    }

    fn key_line(&self, columns: usize) -> Line<'static> {
        let width = |hint: &[Span]| hint.iter().map(Span::width).sum::<usize>();
        let help: Vec<Span> =
            (!self.typing).then(|| hint(&("?", "help"))).into_iter().flatten().collect();
        let mut left = (columns + 2).saturating_sub(width(&help));
        let fitting = self.keys.iter().map(hint).take_while(|hint| {
            left.checked_sub(width(hint)).inspect(|rest| left = *rest).is_some()
        });
        fitting.flatten().chain(help).collect()
    }

    fn help(&self, buffer: &mut Buffer) {
        let keys = self.keys.iter().chain(&self.more_keys).chain(&[("Ctrl-C", "exit")]);
        let width = keys.clone().map(|key| key.0.width()).max().unwrap_or(0) + 2;
        let line = |&(key, does): &Key| {
            Line::from(vec![fit(key, width).cyan().bold(), say!(format!("key-{does}")).into()])
        };
        let mut lines: Vec<Line> = keys.map(line).collect();
        let columns = buffer.area.width.min(78) - 4;
        let half = usize::from(columns) / 2;
        if let Some(legend) = &self.legend {
            if lines.iter().all(|line| line.width() < half) {
                let right = lines.split_off(lines.len().div_ceil(2));
                for (left, right) in lines.iter_mut().zip(right) {
                    left.push_span(" ".repeat(half - left.width()));
                    left.extend(right);
                }
            }
            lines.push(Line::default());
            lines.extend(paragraph(legend, columns, Style::new()));
        }
        let text = Text::from(lines);
        let size =
            [text.width() + 4, text.height() + 2].map(|cells| Constraint::Length(cells as u16));
        let area = buffer.area.centered(size[0], size[1]);
        Clear.render(area, buffer);
        let frame = Block::bordered().padding(Padding::horizontal(1));
        Paragraph::new(text).block(frame).render(area, buffer);
    }
}

/// A key and what it does, with a gap after it.
pub fn hint(&(key, does): &Key) -> [Span<'static>; 2] {
    [key.cyan().bold(), format!(" {}  ", say!(format!("key-{does}"))).dim()]
}

/// `text` in one style, broken to `columns`.
pub fn paragraph(text: &str, columns: u16, style: Style) -> Vec<Line<'static>> {
    wrap(text, columns.into()).into_iter().map(|line| Line::styled(line, style)).collect()
}
