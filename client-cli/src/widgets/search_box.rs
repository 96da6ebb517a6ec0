//! Typing a search into a screen's prompt.

use crossterm::event::KeyCode;

use super::frame::{ScreenFrame, typing_prompt};
use super::input::{Input, edit_line};

pub struct SearchBox {
    /// `None` while the box is closed.
    text: Option<String>,
    max_chars: usize,
}

impl SearchBox {
    pub fn closed(max_chars: usize) -> SearchBox {
        SearchBox { text: None, max_chars }
    }

    pub fn open(&mut self) {
        self.text = Some(String::new());
    }

    pub fn is_open(&self) -> bool {
        self.text.is_some()
    }

    /// Enter closes the box and returns the text. Esc only closes it.
    pub fn handle_input(&mut self, input: &Input) -> Option<String> {
        match input.key() {
            KeyCode::Enter => return self.text.take(),
            KeyCode::Esc => self.text = None,
            _ => edit_line(self.text.as_mut()?, input, self.max_chars),
        }
        None
    }

    /// While the box is open, it takes the place of the frame's own prompt and keys.
    pub fn show_in(&self, frame: &mut ScreenFrame) {
        if let Some(text) = &self.text {
            frame.prompt = typing_prompt(&say!("search-prompt"), text);
            frame.keys = vec![("Enter", "search"), ("Esc", "cancel")];
            frame.is_typing = true;
        }
    }
}
