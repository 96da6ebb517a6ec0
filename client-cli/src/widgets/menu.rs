//! A list in sections, with a cursor.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use super::frame::paragraph;
use crate::output::{COLUMN_GAP, column_widths, fit};

const MAX_COLUMNS: usize = 120;
/// Three columns on the left are for the cursor, and one on the right stays empty.
const MARGIN_COLUMNS: usize = 4;
/// How far Page Up and Page Down move the cursor.
const PAGE_ROWS: usize = 10;

pub struct Row<Entry> {
    /// What the row stands for, such as a game's id.
    pub entry: Entry,
    pub cells: Vec<String>,
    pub style: Style,
}

impl<Entry> Row<Entry> {
    pub fn new(entry: Entry, cells: impl Into<Vec<String>>) -> Row<Entry> {
        Row { entry, cells: cells.into(), style: Style::new() }
    }
}

pub struct Section<Entry> {
    heading: Option<String>,
    column_titles: Vec<String>,
    rows: Vec<Row<Entry>>,
    empty_text: Option<String>,
}

impl<Entry> Section<Entry> {
    pub fn new(rows: impl IntoIterator<Item = Row<Entry>>) -> Section<Entry> {
        let rows = rows.into_iter().collect();
        Section { heading: None, column_titles: Vec::new(), rows, empty_text: None }
    }

    pub fn heading(self, heading: String) -> Section<Entry> {
        Section { heading: Some(heading), ..self }
    }

    /// The titles are shown only if there are rows under them.
    pub fn column_titles(self, column_titles: Vec<String>) -> Section<Entry> {
        Section { column_titles, ..self }
    }

    /// What to show while there are no rows. Without it, an empty section is left out.
    pub fn if_empty(self, text: String) -> Section<Entry> {
        Section { empty_text: Some(text), ..self }
    }

    /// The widths of the columns, narrowed until a row fits in `available`. The widest column is
    /// narrowed first, but the last counts as only half as wide, since it has the longest texts.
    fn fitted_widths(&self, available: usize) -> Vec<usize> {
        let all_cells = self.rows.iter().map(|row| &row.cells).chain([&self.column_titles]);
        let mut widths = column_widths(all_cells);
        let last = widths.len().saturating_sub(1);
        let available = available.saturating_sub(COLUMN_GAP * last);
        while widths.iter().sum::<usize>() > available {
            let weight =
                |&index: &usize| if index == last { widths[index] } else { 2 * widths[index] };
            let widest = (0..=last).max_by_key(weight).expect("a column");
            widths[widest] -= 1;
        }
        widths
    }
}

pub struct Menu<Entry> {
    sections: Vec<Section<Entry>>,
    /// The cursor is on an entry and not on a row's number, so it stays put while others come and go.
    /// If its own entry goes, nothing is chosen: a key must not act on a neighbour by surprise.
    cursor: Option<Entry>,
}

impl<Entry> Default for Menu<Entry> {
    fn default() -> Self {
        Menu { sections: Vec::new(), cursor: None }
    }
}

impl<Entry: Clone + PartialEq> Menu<Entry> {
    /// Replaces all the rows. The cursor starts on the first row that the menu ever has.
    pub fn set_sections(&mut self, sections: impl Into<Vec<Section<Entry>>>) {
        self.sections = sections.into();
        if self.cursor.is_none() {
            self.set_cursor(0);
        }
    }

    /// The row under the cursor.
    pub fn chosen_row(&self) -> Option<&Row<Entry>> {
        self.rows().nth(self.cursor_index()?)
    }

    /// The entry under the cursor.
    pub fn chosen(&self) -> Option<Entry> {
        self.chosen_row().map(|row| row.entry.clone())
    }

    /// Whether the cursor is so near the last row that it is time to fetch more.
    pub fn is_near_end(&self) -> bool {
        self.cursor_index().is_some_and(|index| index + PAGE_ROWS >= self.rows().count())
    }

    /// Moves the cursor if `key` is one that does. Up and Down wrap round.
    pub fn move_cursor(&mut self, key: KeyCode) {
        let count = self.rows().count();
        let Some(last) = count.checked_sub(1) else { return };
        let current = self.cursor_index();
        let next = match key {
            KeyCode::Down | KeyCode::Tab => current.map(|index| (index + 1) % count),
            KeyCode::Up | KeyCode::BackTab => current.map(|index| (index + count - 1) % count),
            KeyCode::PageDown => current.map(|index| last.min(index + PAGE_ROWS)),
            KeyCode::PageUp => current.map(|index| index.saturating_sub(PAGE_ROWS)),
            KeyCode::Home => Some(0),
            KeyCode::End => Some(last),
            _ => return,
        };
        // A cursor whose entry has gone starts again from the top.
        self.set_cursor(next.unwrap_or(0));
    }

    /// Draws the `header`, which does not scroll, and under it the rows around the cursor.
    pub fn draw(&self, buffer: &mut Buffer, area: Rect, header: Vec<Line<'static>>) {
        let columns = usize::from(area.width).min(MAX_COLUMNS).saturating_sub(MARGIN_COLUMNS);
        let (lines, cursor_line) = self.lines(columns);
        let visible_lines = usize::from(area.height).saturating_sub(header.len());
        // The list scrolls just far enough to show the cursor's line and the one after it.
        let lines_to_reach = (cursor_line + 2).min(lines.len());
        let scrolled = lines_to_reach.saturating_sub(visible_lines).min(cursor_line);
        let shown = header.into_iter().chain(lines.into_iter().skip(scrolled));
        Text::from_iter(shown).render(area, buffer);
    }

    /// All the lines of the menu, and the index of the one with the cursor.
    fn lines(&self, columns: usize) -> (Vec<Line<'static>>, usize) {
        let mut lines = Vec::new();
        let mut cursor_line = 0;
        for section in &self.sections {
            if section.rows.is_empty() && section.empty_text.is_none() {
                continue;
            }
            lines.push(Line::default());
            if let Some(heading) = &section.heading {
                lines.push(heading.clone().bold().into());
            }
            if section.rows.is_empty()
                && let Some(text) = &section.empty_text
            {
                for line in paragraph(text, columns as u16, Style::new()) {
                    lines.push(format!("   {line}").dim().into());
                }
                continue;
            }
            let widths = section.fitted_widths(columns);
            if !section.column_titles.is_empty() {
                let titles = align(&section.column_titles, &widths, columns);
                lines.push(format!("   {titles}").dim().into());
            }
            for row in &section.rows {
                let text = Span::styled(align(&row.cells, &widths, columns), row.style);
                if self.has_cursor(row) {
                    cursor_line = lines.len();
                    lines.push(Line::from(vec![" ▸ ".cyan(), text.reversed()]));
                } else {
                    lines.push(Line::from(vec!["   ".into(), text]));
                }
            }
        }
        (lines, cursor_line)
    }

    fn rows(&self) -> impl Iterator<Item = &Row<Entry>> {
        self.sections.iter().flat_map(|section| &section.rows)
    }

    fn has_cursor(&self, row: &Row<Entry>) -> bool {
        self.cursor.as_ref() == Some(&row.entry)
    }

    fn cursor_index(&self) -> Option<usize> {
        self.rows().position(|row| self.has_cursor(row))
    }

    fn set_cursor(&mut self, index: usize) {
        let entry = self.rows().nth(index).map(|row| row.entry.clone());
        self.cursor = entry;
    }
}

/// One row's `cells`, each in its width, as a text exactly `columns` wide.
fn align(cells: &[String], widths: &[usize], columns: usize) -> String {
    let fitted: Vec<_> = cells.iter().zip(widths).map(|(cell, &width)| fit(cell, width)).collect();
    fit(fitted.join(&" ".repeat(COLUMN_GAP)).trim_end(), columns)
}
