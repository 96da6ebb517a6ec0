//! The full-screen terminal that screens draw on and take their events from.
//!
//! It also adds what all online screens share: the inbox's count, its news on the top line, and the
//! keys `i` and `g`.

mod navigation;

use std::io::{self, BufWriter, Stdout};
use std::time::Duration;

use catchme_protocol::{ClientMessage, ServerMessage};
use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, KeyCode};
use crossterm::execute;
use futures_util::future::OptionFuture;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout_at};

pub use self::navigation::{Destination, GameRequest, Navigation, NewGameKind, StoredHouse};
use crate::connection::{Connection, ConnectionEvent};
use crate::failure::Result;
use crate::server::User;
use crate::session::OnlineSession;
use crate::tty::{self, RawMode};
use crate::widgets::frame::{OnlineStatus, OpensNewGames, ScreenFrame, offers_key};
use crate::widgets::input::Input;
use crate::words::catalog;

/// How long a screen waits for an event before it is drawn again anyway.
const ANIMATED_TICK: Duration = Duration::from_millis(100);
const IDLE_TICK: Duration = Duration::from_secs(1);

/// What wakes a screen that listens to the server.
pub enum Event {
    Input(Input),
    Connection(ConnectionEvent),
    /// The user has pressed `i` or `g`, or a game of theirs has begun. The screen should let them go.
    GoTo(Destination),
}

/// What wakes a screen that has no use for the server's messages. See [`Event`].
pub enum UserEvent {
    Input(Input),
    GoTo(Destination),
}

/// How [`Ui::load`] has ended.
pub enum Loaded<T> {
    Done(T),
    /// The user did not wait. They have gone back, or else to this destination.
    Left(Option<Destination>),
}

pub struct Ui {
    /// `None` offline.
    pub session: Option<OnlineSession>,
    /// Takes the place of any screen's prompt until the next key.
    pub notice: Option<String>,
    terminal: Terminal<CrosstermBackend<BufWriter<Stdout>>>,
    terminal_events: mpsc::Receiver<io::Result<event::Event>>,
    /// The frame that was last drawn. It decides how the next input is understood.
    frame: ScreenFrame,
    /// Whether that frame's screen has its own meaning for `g`.
    screen_handles_g: bool,
    shows_help: bool,
    count_in_window_title: Option<usize>,
    next_tick_at: Instant,
    _raw_mode: RawMode,
}

impl Ui {
    /// Takes over the terminal until this is dropped. With a `user`, it also connects to their server.
    pub fn open(user: Option<User>) -> Result<Ui> {
        let raw_mode = RawMode::enter_full_screen()?;
        let (sender, terminal_events) = mpsc::channel(256);
        // Keys are read on their own thread, so that Ctrl-C works while a screen waits for the server.
        std::thread::spawn(move || while sender.blocking_send(tty::read_event()).is_ok() {});
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout()));
        Ok(Ui {
            terminal: Terminal::new(backend)?,
            session: user.map(OnlineSession::open),
            notice: None,
            terminal_events,
            frame: ScreenFrame::default(),
            screen_handles_g: false,
            shows_help: false,
            count_in_window_title: None,
            next_tick_at: Instant::now(),
            _raw_mode: raw_mode,
        })
    }

    /// The session, for screens that are only reached online. It panics offline.
    pub fn online(&mut self) -> &mut OnlineSession {
        self.session.as_mut().expect("an online screen")
    }

    /// The user, for screens that are only reached online. It panics offline.
    pub fn me(&self) -> &User {
        &self.session.as_ref().expect("an online screen").me
    }

    /// The connection to the server, for screens that are only reached online. It panics offline.
    pub fn connection(&self) -> &Connection {
        &self.session.as_ref().expect("an online screen").connection
    }

    /// Sends a message and returns true, or tells the user that there is no connection.
    pub fn send_if_connected(&mut self, message: ClientMessage) -> bool {
        let is_connected = self.online().is_greeted();
        if is_connected {
            self.connection().send(message);
        } else {
            self.notify(say!("not-sent"));
        }
        is_connected
    }

    /// Shows a notice or a failure in place of the prompt, until the next key.
    pub fn notify(&mut self, notice: impl ToString) {
        self.notice = Some(notice.to_string());
    }

    /// Draws `frame`, and calls `draw_body` with the area inside it.
    pub fn draw(
        &mut self,
        mut frame: ScreenFrame,
        draw_body: impl FnOnce(&mut Buffer, Rect),
    ) -> Result<()> {
        match (self.frame.takes_clicks, frame.takes_clicks) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture)?,
            (true, false) => execute!(io::stdout(), DisableMouseCapture)?,
            _ => {}
        }
        if let Some(notice) = &self.notice {
            frame.prompt = notice.clone().yellow();
        }
        let mut status = OnlineStatus::default();
        if let Some(session) = &mut self.session {
            // An urgent game takes `g` over even from a screen that has its own use for it.
            self.screen_handles_g = offers_key(&frame.keys, 'g') && session.urgent_game().is_none();
            add_online_keys(&mut frame, session);
            status = online_status(session, frame.is_typing);
            if session.take_bell() {
                tty::ring_bell();
            }
            self.update_window_title(status.inbox_count)?;
        }
        self.terminal
            .draw(|target| frame.draw(target.buffer_mut(), &status, self.shows_help, draw_body))?;
        let tick = if frame.is_animated { ANIMATED_TICK } else { IDLE_TICK };
        self.next_tick_at = Instant::now() + tick;
        self.frame = frame;
        Ok(())
    }

    fn update_window_title(&mut self, inbox_count: usize) -> io::Result<()> {
        if self.count_in_window_title == Some(inbox_count) {
            return Ok(());
        }
        self.count_in_window_title = Some(inbox_count);
        match inbox_count {
            0 => tty::set_title(&say!("game-title")),
            count => tty::set_title(&format!("({count}) {}", say!("game-title"))),
        }
    }

    /// Waits for the next event. It is [`Input::Tick`] when there is nothing to do but draw again.
    /// A connection's event that the screen does not want goes to [`Ui::handle_unwanted`]. Safe to
    /// cancel.
    pub async fn next_event(&mut self) -> Result<Event> {
        if let Some(destination) = self.game_to_open() {
            return Ok(Event::GoTo(destination));
        }
        loop {
            let from_server = OptionFuture::from(self.session.as_mut().map(OnlineSession::receive));
            let from_terminal = tokio::select! {
                // The server goes first, so that a key always acts on the latest position.
                biased;
                Some(received) = from_server => {
                    self.online().send_due_messages();
                    return Ok(received?.map_or(Event::Input(Input::Tick), Event::Connection));
                }
                event = timeout_at(self.next_tick_at, self.terminal_events.recv()) => event,
            };
            let input = match from_terminal {
                Ok(Some(event)) => Input::from_event(event?, self.frame.is_typing),
                Ok(None) => return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into()),
                Err(_timed_out) => Some(Input::Tick),
            };
            if let Some(input) = input {
                return Ok(self.handle_shared_keys(input));
            }
        }
    }

    /// Like [`Ui::next_event`], but it deals with all the connection's events itself. Safe to cancel.
    pub async fn next_user_event(&mut self) -> Result<UserEvent> {
        Ok(match self.next_event().await? {
            Event::Input(input) => UserEvent::Input(input),
            Event::GoTo(destination) => UserEvent::GoTo(destination),
            Event::Connection(event) => {
                self.handle_unwanted(event);
                UserEvent::Input(Input::Tick)
            }
        })
    }

    /// Deals with an event that the screen has no use for. A refusal is shown, and a game that the
    /// socket has begun to watch is let go.
    pub fn handle_unwanted(&mut self, event: ConnectionEvent) {
        match event {
            ConnectionEvent::Message(ServerMessage::Error { problem, .. }) => {
                self.notify(catalog().problem(&problem));
            }
            ConnectionEvent::Message(ServerMessage::Snapshot { game, .. }) => {
                self.online().unwatch_game_off_screen(&game);
            }
            _ => {}
        }
    }

    /// Shows "Loading" while waiting for something that a screen cannot be drawn without.
    pub async fn load<T>(&mut self, work: impl Future<Output = Result<T>>) -> Result<Loaded<T>> {
        let mut work = std::pin::pin!(work);
        loop {
            let frame = ScreenFrame {
                prompt: say!("loading").dim(),
                keys: vec![("Esc", "cancel")],
                ..ScreenFrame::default()
            };
            self.draw(frame, |_, _| {})?;
            tokio::select! {
                result = &mut work => return result.map(Loaded::Done),
                event = self.next_user_event() => match event? {
                    UserEvent::Input(input) if input.is_back() => return Ok(Loaded::Left(None)),
                    UserEvent::Input(_) => {}
                    UserEvent::GoTo(destination) => return Ok(Loaded::Left(Some(destination))),
                },
            }
        }
    }

    /// An urgent game that has just begun, if the screen lets the user be taken to it.
    fn game_to_open(&mut self) -> Option<Destination> {
        // A line that is being typed is finished first, or its last letters would be commands at
        // the board. The game stays new until then.
        if self.frame.is_typing {
            return None;
        }
        let session = self.session.as_mut()?;
        let game_id = session.take_new_urgent_game()?;
        let should_open = match self.frame.opens_new_games {
            OpensNewGames::Never => false,
            OpensNewGames::IfAttended => session.is_attended(),
            OpensNewGames::Always => true,
        };
        should_open.then(|| Destination::board(&game_id))
    }

    /// Acts on `?`, `i` and `g`, and passes any other input on to the screen.
    fn handle_shared_keys(&mut self, input: Input) -> Event {
        let is_from_user = input != Input::Tick;
        if is_from_user {
            self.notice = None;
        }
        if let Some(session) = &mut self.session {
            if is_from_user {
                session.note_user_input();
            }
            session.send_due_messages();
        }
        if self.shows_help && matches!(input, Input::Key(_) | Input::Click(_)) {
            self.shows_help = false;
            return Event::Input(Input::Tick);
        }
        if self.frame.is_typing {
            return Event::Input(input);
        }
        match (input.key(), &self.session) {
            (KeyCode::Char('?'), _) => self.shows_help = true,
            (KeyCode::Char('i'), Some(_)) => return Event::GoTo(Destination::Inbox),
            (KeyCode::Char('g'), Some(session)) if !self.screen_handles_g => {
                match session.next_game() {
                    Some(game_id) => return Event::GoTo(Destination::board(game_id)),
                    None => self.notify(say!("no-next-game")),
                }
            }
            _ => return Event::Input(input),
        }
        Event::Input(Input::Tick)
    }
}

/// Lists `i`, and `g` if a game is waiting. `g` goes before `q`, or else last.
fn add_online_keys(frame: &mut ScreenFrame, session: &OnlineSession) {
    if frame.is_typing {
        return;
    }
    if session.next_game().is_some() && !offers_key(&frame.keys, 'g') {
        let index = frame.keys.iter().position(|&(key, _)| key == "q").unwrap_or(frame.keys.len());
        frame.keys.insert(index, ("g", "next-game"));
    }
    frame.more_keys.push(("i", "inbox"));
}

fn online_status(session: &OnlineSession, is_typing: bool) -> OnlineStatus {
    let banner = match (session.inbox_news(), session.urgent_game()) {
        (Some(news), _) => Some(news.to_owned()),
        (None, Some((_, text))) => {
            let how_to_go =
                if is_typing { say!("urgent-game-keys-typing") } else { say!("urgent-game-keys") };
            Some(format!("{how_to_go} {text}"))
        }
        (None, None) => None,
    };
    OnlineStatus {
        connection_trouble: session.connection.trouble(),
        inbox_count: session.inbox_count(),
        banner,
    }
}
