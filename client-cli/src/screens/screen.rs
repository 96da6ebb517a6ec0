//! The terminal, while pages are shown on it.

use std::io::{self, Stdout, Write};
use std::time::Duration;

use crossterm::event::{DisableMouseCapture, EnableMouseCapture, Event, KeyCode};
use crossterm::execute;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout_at};

use super::input::Input;
use super::page::Page;
use crate::failure::Result;
use crate::tty::{self, Raw};

const TICK: Duration = Duration::from_millis(100);
const IDLE_TICK: Duration = Duration::from_secs(1);

pub struct Screen {
    terminal: Terminal<CrosstermBackend<io::BufWriter<Stdout>>>,
    events: mpsc::Receiver<io::Result<Event>>,
    next_tick: Instant,
    helping: bool,
    typing: bool,
    mouse: bool,
    _raw: Raw,
}

impl Screen {
    pub fn open() -> Result<Screen> {
        let raw = Raw::full_screen()?;
        let (sender, events) = mpsc::channel(256);
        // A thread of its own, so that Ctrl-C works while a page waits for the server.
        std::thread::spawn(move || while sender.blocking_send(tty::read()).is_ok() {});
        let backend = CrosstermBackend::new(io::BufWriter::with_capacity(1 << 16, io::stdout()));
        Ok(Screen {
            terminal: Terminal::new(backend)?,
            events,
            next_tick: Instant::now(),
            helping: false,
            typing: false,
            mouse: false,
            _raw: raw,
        })
    }

    /// Draws `page` around whatever `body` puts in the area that is left.
    pub(super) fn show(&mut self, page: &Page, body: impl FnOnce(&mut Buffer, Rect)) -> Result<()> {
        match (self.mouse, page.mouse) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture)?,
            (true, false) => execute!(io::stdout(), DisableMouseCapture)?,
            _ => {}
        }
        (self.mouse, self.typing) = (page.mouse, page.typing);
        self.next_tick = Instant::now() + if page.ticking { TICK } else { IDLE_TICK };
        self.terminal.draw(|frame| page.draw(frame.buffer_mut(), self.helping, body))?;
        Ok(())
    }

    /// The next input, or a tick when it is time to draw again. Safe to cancel.
    pub(super) async fn next(&mut self) -> Result<Input> {
        loop {
            let Ok(event) = timeout_at(self.next_tick, self.events.recv()).await else {
                return Ok(Input::Tick);
            };
            let event = event.unwrap_or_else(|| Err(io::ErrorKind::UnexpectedEof.into()))?;
            match Input::of(event, self.typing) {
                None => continue,
                Some(Input::Key(_) | Input::Click(_)) if self.helping => self.helping = false,
                Some(Input::Key(KeyCode::Char('?'))) if !self.typing => self.helping = true,
                Some(input) => return Ok(input),
            }
            return Ok(Input::Tick);
        }
    }

    /// Calls the user back from another window.
    pub(super) fn ring(&mut self) {
        io::stdout().write_all(b"\x07").ok();
    }
}
