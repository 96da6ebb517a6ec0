//! The names of a screen's lists, which ← and → go through.

use crossterm::event::KeyCode;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

/// All the tabs if they fit in `columns`, and otherwise only the current one.
pub fn line(names: &[String], current: usize, columns: u16) -> Line<'static> {
    let mut line = Line::default();
    for (index, name) in names.iter().enumerate() {
        line.push_span(if index == current {
            highlighted(name)
        } else {
            format!("  {name}  ").dim()
        });
    }
    if line.width() <= columns.into() { line } else { highlighted(&names[current]).into() }
}

fn highlighted(name: &str) -> Span<'static> {
    format!("‹ {name} ›").cyan().bold()
}

/// Which of `count` tabs ← or → leads to, wrapping round. `None` for any other key.
pub fn after_key(key: KeyCode, current: usize, count: usize) -> Option<usize> {
    match key {
        KeyCode::Right => Some((current + 1) % count),
        KeyCode::Left => Some((current + count - 1) % count),
        _ => None,
    }
}
