//! A list in sections. Its cursor stays on its entry while others come and go.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::page::paragraph;
use crate::output::fit;

const WIDEST: usize = 120;
const PAGE_ROWS: usize = 10;

pub struct Row<E> {
    pub entry: E,
    pub cells: Vec<String>,
    pub style: Style,
}

impl<E> Row<E> {
    pub fn new(entry: E, cells: impl Into<Vec<String>>) -> Row<E> {
        Row { entry, cells: cells.into(), style: Style::new() }
    }
}

pub struct Section<E> {
    pub heading: Option<String>,
    /// Stand over the columns, if there are any rows.
    pub titles: Vec<String>,
    pub rows: Vec<Row<E>>,
    /// Stands for the rows when there are none. Without it, an empty section is left out.
    pub if_empty: Option<String>,
}

impl<E> Section<E> {
    pub fn new(heading: Option<String>, rows: impl IntoIterator<Item = Row<E>>) -> Section<E> {
        Section { heading, titles: Vec::new(), rows: rows.into_iter().collect(), if_empty: None }
    }

    pub fn titled(self, titles: Vec<String>) -> Section<E> {
        Section { titles, ..self }
    }

    pub fn or(self, if_empty: String) -> Section<E> {
        Section { if_empty: Some(if_empty), ..self }
    }
}

pub struct Menu<E> {
    sections: Vec<Section<E>>,
    /// It may name an entry that has gone. A key then acts on nothing, rather than on a neighbour.
    cursor: Option<E>,
}

impl<E> Default for Menu<E> {
    fn default() -> Self {
        Menu { sections: Vec::new(), cursor: None }
    }
}

impl<E: Clone + PartialEq> Menu<E> {
    pub fn fill(&mut self, sections: impl Into<Vec<Section<E>>>) {
        self.sections = sections.into();
        if self.cursor.is_none() {
            self.point_at(0);
        }
    }

    fn rows(&self) -> impl Iterator<Item = &Row<E>> {
        self.sections.iter().flat_map(|section| &section.rows)
    }

    fn place(&self) -> Option<usize> {
        self.rows().position(|row| Some(&row.entry) == self.cursor.as_ref())
    }

    fn point_at(&mut self, place: usize) {
        let entry = self.rows().nth(place).map(|row| row.entry.clone());
        self.cursor = entry;
    }

    pub fn row(&self) -> Option<&Row<E>> {
        self.rows().nth(self.place()?)
    }

    pub fn chosen(&self) -> Option<E> {
        self.row().map(|row| row.entry.clone())
    }

    /// Whether it is time to fetch more rows.
    pub fn is_near_end(&self) -> bool {
        self.place().is_some_and(|place| place + PAGE_ROWS >= self.rows().count())
    }

    /// Moves the cursor, if `key` is one that does.
    pub fn steer(&mut self, key: KeyCode) {
        let Some(last) = self.rows().count().checked_sub(1) else { return };
        let place = self.place();
        self.point_at(match key {
            KeyCode::Down | KeyCode::Tab => place.map_or(0, |place| (place + 1) % (last + 1)),
            KeyCode::Up | KeyCode::BackTab => {
                place.map_or(0, |place| place.checked_sub(1).unwrap_or(last))
            }
            KeyCode::PageDown => place.map_or(0, |place| last.min(place + PAGE_ROWS)),
            KeyCode::PageUp => place.map_or(0, |place| place.saturating_sub(PAGE_ROWS)),
            KeyCode::Home => 0,
            KeyCode::End => last,
            _ => return,
        });
    }

    /// Draws `head`, which stays put, and under it the rows round the cursor.
    pub fn draw(&self, buffer: &mut Buffer, area: Rect, mut head: Vec<Line<'static>>) {
        let columns = usize::from(area.width).min(WIDEST).saturating_sub(4);
        let (mut lines, mut cursor_line) = (Vec::new(), 0);
        for section in
            self.sections.iter().filter(|it| !it.rows.is_empty() || it.if_empty.is_some())
        {
            lines.push(Line::default());
            lines.extend(section.heading.clone().map(|heading| heading.bold().into()));
            for text in section.if_empty.iter().filter(|_| section.rows.is_empty()) {
                let text = paragraph(text, columns as u16, Style::new());
                lines.extend(text.into_iter().map(|line| format!("   {line}").dim().into()));
            }
            let widths = widths(section, columns);
            let aligned = |cells: &[String]| {
                let cells = cells.iter().zip(&widths).map(|(cell, &width)| fit(cell, width));
                fit(cells.collect::<Vec<_>>().join("  ").trim_end(), columns)
            };
            if !section.titles.is_empty() && !section.rows.is_empty() {
                lines.push(format!("   {}", aligned(&section.titles)).dim().into());
            }
            for row in &section.rows {
                let text = Span::styled(aligned(&row.cells), row.style);
                if Some(&row.entry) == self.cursor.as_ref() {
                    cursor_line = lines.len();
                    lines.push(Line::from(vec![" ▸ ".cyan(), text.reversed()]));
                } else {
                    lines.push(Line::from(vec!["   ".into(), text]));
                }
            }
        }
        let room = usize::from(area.height).saturating_sub(head.len());
        let hidden = (cursor_line + 2).min(lines.len()).saturating_sub(room);
        head.extend(lines.into_iter().skip(hidden.min(cursor_line)));
        Text::from(head).render(area, buffer);
    }
}

/// Each column's width. The widest give way until all fit, the last column latest.
fn widths<E>(section: &Section<E>, columns: usize) -> Vec<usize> {
    let rows = || section.rows.iter().map(|row| &row.cells).chain([&section.titles]);
    let widest =
        |index| rows().filter_map(|cells| cells.get(index)).map(|it: &String| it.width()).max();
    let mut widths: Vec<usize> = (0..).map_while(widest).collect();
    let count = widths.len();
    while widths.iter().sum::<usize>() > columns.saturating_sub(2 * count.saturating_sub(1)) {
        let excess = |index: &usize| widths[*index] * if index + 1 == count { 1 } else { 2 };
        let index = (0..count).max_by_key(excess).expect("a column");
        widths[index] -= 1;
    }
    widths
}

/// The names of a page's lists, which ← and → go through. Just the current one if they do not fit.
pub fn tabs(names: &[String], current: usize, columns: u16) -> Line<'static> {
    let tab = |(index, name)| match index == current {
        true => format!("‹ {name} ›").cyan().bold(),
        false => format!("  {name}  ").dim(),
    };
    let line = Line::from_iter(names.iter().enumerate().map(tab));
    if line.width() <= columns.into() { line } else { tab((current, &names[current])).into() }
}

/// The tab that `key` leads to, if it leads to any.
pub fn turn(key: KeyCode, current: usize, count: usize) -> Option<usize> {
    match key {
        KeyCode::Right => Some((current + 1) % count),
        KeyCode::Left => Some((current + count - 1) % count),
        _ => None,
    }
}
