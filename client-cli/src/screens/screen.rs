//! The terminal, while pages are shown on it, and what all online pages share: the inbox's count,
//! its news and its two keys.

use std::io::{self, Stdout, Write};
use std::time::Duration;

use catchme_protocol::ServerMessage;
use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, KeyCode};
use crossterm::execute;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout_at};

use super::inbox;
use super::input::Input;
use super::outing::Outing;
use super::page::Page;
use super::places::Place;
use crate::failure::Result;
use crate::link::News;
use crate::server::Member;
use crate::session::Session;
use crate::tty::{self, Raw};
use crate::words::catalog;

const TICK: Duration = Duration::from_millis(100);
const IDLE_TICK: Duration = Duration::from_secs(1);

pub struct Screen {
    terminal: Terminal<CrosstermBackend<io::BufWriter<Stdout>>>,
    events: mpsc::Receiver<io::Result<event::Event>>,
    /// `None` offline.
    pub(super) session: Option<Session>,
    /// Takes the place of any page's prompt until the next key.
    pub(super) notice: Option<String>,
    /// The count in the window's title.
    titled: Option<usize>,
    next_tick: Instant,
    helping: bool,
    /// As the last page was.
    typing: bool,
    mouse: bool,
    at_leisure: bool,
    between_duels: bool,
    has_own_g: bool,
    _raw: Raw,
}

/// What a page is woken by.
pub(super) enum Event {
    Input(Input),
    News(News),
    /// The user wants to be there, or is called there.
    Go(Place),
}

const TICKED: Event = Event::Input(Input::Tick);

impl Screen {
    /// Online as `me`, if there is anybody.
    pub fn open(me: Option<Member>) -> Result<Screen> {
        let raw = Raw::full_screen()?;
        let (sender, events) = mpsc::channel(256);
        // A thread of its own, so that Ctrl-C works while a page waits for the server.
        std::thread::spawn(move || while sender.blocking_send(tty::read()).is_ok() {});
        let backend = CrosstermBackend::new(io::BufWriter::with_capacity(1 << 16, io::stdout()));
        Ok(Screen {
            terminal: Terminal::new(backend)?,
            events,
            session: me.map(Session::open),
            notice: None,
            titled: None,
            next_tick: Instant::now(),
            helping: false,
            typing: false,
            mouse: false,
            at_leisure: false,
            between_duels: false,
            has_own_g: false,
            _raw: raw,
        })
    }

    /// For the pages that are only reached online.
    pub(super) fn session(&mut self) -> &mut Session {
        self.session.as_mut().expect("an online page")
    }

    pub(super) fn me(&self) -> &Member {
        &self.session.as_ref().expect("an online page").me
    }

    pub(super) fn say(&mut self, notice: impl ToString) {
        self.notice = Some(notice.to_string());
    }

    /// Draws `page` around whatever `body` puts in the area that is left.
    pub(super) fn show(
        &mut self,
        mut page: Page,
        body: impl FnOnce(&mut Buffer, Rect),
    ) -> Result<()> {
        match (self.mouse, page.mouse) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture)?,
            (true, false) => execute!(io::stdout(), DisableMouseCapture)?,
            _ => {}
        }
        (self.mouse, self.typing, self.at_leisure) = (page.mouse, page.typing, page.at_leisure);
        self.between_duels = page.between_duels;
        self.next_tick = Instant::now() + if page.ticking { TICK } else { IDLE_TICK };
        if let Some(notice) = &self.notice {
            page.prompt = notice.clone().yellow();
        }
        self.add_inbox(&mut page)?;
        self.terminal.draw(|frame| page.draw(frame.buffer_mut(), self.helping, body))?;
        Ok(())
    }

    fn add_inbox(&mut self, page: &mut Page) -> Result<()> {
        let Some(session) = &mut self.session else { return Ok(()) };
        let has = |page: &Page, letter| page.keys.iter().any(|key| key.0 == letter);
        let call = session.calling().map(|call| call.1);
        self.has_own_g = has(page, "g") && call.is_none();
        (page.trouble, page.waiting) = (session.link.trouble(), session.count());
        let keys = if page.typing { say!("call-keys-typing") } else { say!("call-keys") };
        page.banner =
            session.tiding().map(str::to_owned).or(call.map(|call| format!("{keys} {call}")));
        if !page.typing {
            if session.next_game().is_some() && !has(page, "g") {
                let place = page.keys.iter().position(|key| key.0 == "q");
                page.keys.insert(place.unwrap_or(page.keys.len()), ("g", "next-game"));
            }
            page.more_keys.push(("i", "inbox"));
        }
        if self.titled.replace(page.waiting) != Some(page.waiting) {
            tty::set_title(&match page.waiting {
                0 => say!("game-title"),
                count => format!("({count}) {}", say!("game-title")),
            })?;
        }
        if session.take_bell() {
            self.ring();
        }
        Ok(())
    }

    /// The next event, or a tick when it is time to draw again. Safe to cancel.
    pub(super) async fn next(&mut self) -> Result<Event> {
        // Taking somebody who is not there to the board would start their clock. A tournament's
        // game would be lost without them anyway. A line that is being typed is finished first, or
        // its last letters would be commands at the board.
        if let Some(session) = &mut self.session
            && !self.typing
            && let Some(game_id) = session.take_new_call()
            && (self.between_duels || self.at_leisure && session.is_attended())
        {
            return Ok(Event::Go(Place::Outing(Outing::Watch(game_id))));
        }
        loop {
            let event = tokio::select! {
                // Keys act on the latest position.
                biased;
                Some(news) = async { Some(self.session.as_mut()?.next().await) } => {
                    self.session().keep_up(false);
                    return Ok(news?.map_or(TICKED, Event::News));
                }
                event = timeout_at(self.next_tick, self.events.recv()) => event,
            };
            let input = match event {
                Ok(Some(event)) => Input::of(event?, self.typing),
                Ok(None) => return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into()),
                Err(_) => Some(Input::Tick),
            };
            if let Some(input) = input {
                return Ok(self.interpret(input));
            }
        }
    }

    fn interpret(&mut self, input: Input) -> Event {
        let pressed = input != Input::Tick;
        self.session.iter_mut().for_each(|session| session.keep_up(pressed));
        self.notice.take_if(|_| pressed);
        match (&input, &self.session) {
            (Input::Key(_) | Input::Click(_), _) if self.helping => self.helping = false,
            _ if self.typing => return Event::Input(input),
            (Input::Key(KeyCode::Char('?')), _) => self.helping = true,

            (Input::Key(KeyCode::Char('i')), Some(_)) => return Event::Go(inbox::place()),
            (Input::Key(KeyCode::Char('g')), Some(session)) if !self.has_own_g => {
                match session.next_game() {
                    Some(id) => return Event::Go(Place::Outing(Outing::Watch(id.to_owned()))),
                    None => self.say(say!("no-next-game")),
                }
            }
            _ => return Event::Input(input),
        }
        TICKED
    }

    /// Deals with news that the page has no use for.
    pub(super) fn overhear(&mut self, news: News) {
        match news {
            News::Message(ServerMessage::Error { problem, .. }) => {
                self.say(catalog().problem(&problem))
            }
            News::Message(ServerMessage::Snapshot { game, .. }) => self.session().stray(&game),
            _ => {}
        }
    }

    /// Calls the user back from another window.
    pub(super) fn ring(&mut self) {
        io::stdout().write_all(b"\x07").ok();
    }
}
