//! Keys, clicks and pasted text, as screens see them.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use crate::plan::Cell;
use crate::tty;

/// How far Shift with an arrow slides a plan.
const SLIDE_COLUMNS: i32 = 8;
const SLIDE_ROWS: i32 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(KeyCode),
    Click(Position),
    Paste(String),
    /// Slides a plan that is larger than the window by that many columns and rows.
    Slide(Cell),
    /// The user did nothing. It is time to draw again, and to check any timers.
    Tick,
}

impl Input {
    /// `None` for an event that no screen cares about. Unless the user `is_typing` text, a letter
    /// becomes the command that it stands for.
    pub fn from_event(event: Event, is_typing: bool) -> Option<Input> {
        match event {
            Event::Key(key) => Input::from_key(key, is_typing),
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                Some(Input::Click(Position::new(mouse.column, mouse.row)))
            }
            Event::Paste(text) => Some(Input::Paste(text)),
            Event::Resize(..) => Some(Input::Tick),
            _ => None,
        }
    }

    fn from_key(key: KeyEvent, is_typing: bool) -> Option<Input> {
        if tty::is_control(key) {
            // Some terminals send these for Backspace and Enter.
            return match key.code {
                KeyCode::Char('h') => Some(Input::Key(KeyCode::Backspace)),
                KeyCode::Char('j') => Some(Input::Key(KeyCode::Enter)),
                _ => None,
            };
        }
        let shift = key.modifiers.contains(KeyModifiers::SHIFT);
        Some(match key.code {
            KeyCode::Left if shift => Input::Slide([-SLIDE_COLUMNS, 0]),
            KeyCode::Right if shift => Input::Slide([SLIDE_COLUMNS, 0]),
            KeyCode::Up if shift => Input::Slide([0, -SLIDE_ROWS]),
            KeyCode::Down if shift => Input::Slide([0, SLIDE_ROWS]),
            KeyCode::Char(c) if !is_typing => Input::Key(KeyCode::Char(command_letter(c))),
            code => Input::Key(code),
        })
    }

    /// The key that was pressed, or `KeyCode::Null` for any other input.
    pub fn key(&self) -> KeyCode {
        if let Input::Key(key) = *self { key } else { KeyCode::Null }
    }

    pub fn is_key(&self) -> bool {
        matches!(self, Input::Key(_))
    }

    /// Whether this is Esc or `q`, which leave most screens.
    pub fn is_back(&self) -> bool {
        matches!(self.key(), KeyCode::Esc | KeyCode::Char('q'))
    }
}

/// Applies a character, a Backspace or a paste to a line of text, and cuts it to `max_chars`.
pub fn edit_line(text: &mut String, input: &Input, max_chars: usize) {
    match input {
        Input::Key(KeyCode::Backspace) => {
            text.pop();
        }
        Input::Key(KeyCode::Char(c)) => text.push(*c),
        // Spaces are not trimmed, because the text may be a password.
        Input::Paste(pasted) => {
            for c in pasted.trim_end_matches(['\r', '\n']).chars() {
                text.push(if c.is_control() { ' ' } else { c });
            }
        }
        _ => {}
    }
    *text = text.chars().take(max_chars).collect();
}

/// The small Latin letter on the same key, so that commands work in a Russian layout too.
///
/// «д» and «н» are the exceptions: they mean yes and no, as the first letters of «да» and «нет».
/// Going by the keys would turn «н» into "y".
fn command_letter(typed: char) -> char {
    const RUSSIAN: &str = "йцукегшщзфывапролячсмитьдн";
    const LATIN: &str = "qwertuiopasdfghjkzxcvbnmyn";
    let typed = typed.to_lowercase().next().unwrap_or(typed);
    for (russian, latin) in RUSSIAN.chars().zip(LATIN.chars()) {
        if typed == russian {
            return latin;
        }
    }
    typed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_russian_no_is_never_a_yes() {
        let typed = ['Д', 'н', 'й', 'с', 'Q', '7'];
        assert_eq!(typed.map(command_letter), ['y', 'n', 'q', 'c', 'q', '7']);
    }
}
