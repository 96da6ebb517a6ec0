//! What the user does, as screens see it.

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use crate::plan::Cell;
use crate::tty;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(KeyCode),
    Click(Position),
    Paste(String),
    /// Slides a plan that is larger than the screen.
    Slide(Cell),
    /// Nothing but a reason to draw again.
    Tick,
}

impl Input {
    /// `Null` for anything but a key.
    pub fn key(&self) -> KeyCode {
        if let Input::Key(key) = *self { key } else { KeyCode::Null }
    }

    pub fn is_back(&self) -> bool {
        matches!(self.key(), KeyCode::Esc | KeyCode::Char('q'))
    }

    /// `None` for what no screen cares about. Letters are commands unless `typing`.
    pub fn of(event: Event, typing: bool) -> Option<Input> {
        match event {
            Event::Key(key) if tty::is_control(key) => match key.code {
                KeyCode::Char('h') => Some(Input::Key(KeyCode::Backspace)),
                KeyCode::Char('j') => Some(Input::Key(KeyCode::Enter)),
                _ => None,
            },
            Event::Key(key) => {
                Some(match (key.code, key.modifiers.contains(KeyModifiers::SHIFT)) {
                    (KeyCode::Left, true) => Input::Slide([-8, 0]),
                    (KeyCode::Right, true) => Input::Slide([8, 0]),
                    (KeyCode::Up, true) => Input::Slide([0, -4]),
                    (KeyCode::Down, true) => Input::Slide([0, 4]),
                    (KeyCode::Char(c), _) if !typing => Input::Key(KeyCode::Char(command(c))),
                    (code, _) => Input::Key(code),
                })
            }
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                Some(Input::Click(Position::new(mouse.column, mouse.row)))
            }
            Event::Paste(text) => Some(Input::Paste(text)),
            Event::Resize(..) => Some(Input::Tick),
            _ => None,
        }
    }
}

/// Types into a line of at most `most` characters.
pub fn edit(text: &mut String, input: &Input, most: usize) {
    match input {
        Input::Key(KeyCode::Backspace) => drop(text.pop()),
        Input::Key(KeyCode::Char(c)) => text.push(*c),
        // Spaces are kept as they are, since it may be a password.
        Input::Paste(pasted) => {
            let pasted = pasted.trim_end_matches(['\r', '\n']).chars();
            text.extend(pasted.map(|c| if c.is_control() { ' ' } else { c }));
        }
        _ => {}
    }
    *text = text.chars().take(most).collect();
}

/// The Latin letter on the same key, so that commands work in a Russian layout too.
/// «Да» and «нет» go by their meaning instead: «н» shares its key with "y".
fn command(c: char) -> char {
    const RUSSIAN: &str = "йцукегшщзфывапролячсмитьдн";
    const LATIN: &str = "qwertuiopasdfghjkzxcvbnmyn";
    let c = c.to_lowercase().next().unwrap_or(c);
    RUSSIAN.chars().zip(LATIN.chars()).find(|pair| pair.0 == c).map_or(c, |pair| pair.1)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_russian_no_is_never_a_yes() {
        assert_eq!(
            ['Д', 'н', 'й', 'с', 'Q', '7'].map(super::command),
            ['y', 'n', 'q', 'c', 'q', '7']
        );
    }
}
