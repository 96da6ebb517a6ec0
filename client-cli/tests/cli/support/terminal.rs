//! A program in a pseudo-terminal, as its user sees it.

use std::cell::RefCell;
use std::io::{Read, Write};
use std::process::Command;
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const END: &str = "\x1b[F";
pub const ESC: &str = "\x1b";

/// The length of a lobby's id. A link with a shorter one is still being drawn.
const ID_CHARS: usize = 22;
/// The longest wait for anything to show. Only a failing test waits this long.
pub(super) const PATIENCE: Duration = Duration::from_secs(40);

/// Methods such as `sees` wait until what they name is so, and panic if it never is.
pub struct Terminal {
    /// The condition is notified whenever the display changes.
    display: Arc<(Mutex<Display>, Condvar)>,
    keyboard: RefCell<Box<dyn Write + Send>>,
    pty: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    modes_at_start: String,
}

/// What the program has drawn, and whether it has ended.
struct Display {
    parser: vt100::Parser<Window>,
    closed: bool,
}

/// What a terminal shows outside its cells.
#[derive(Default)]
struct Window {
    title: String,
    bells: usize,
}

impl vt100::Callbacks for Window {
    fn audible_bell(&mut self, _: &mut vt100::Screen) {
        self.bells += 1;
    }

    fn set_window_title(&mut self, _: &mut vt100::Screen, title: &[u8]) {
        self.title = String::from_utf8_lossy(title).into_owned();
    }
}

impl Terminal {
    pub fn running(command: CommandBuilder) -> Terminal {
        let pty = native_pty_system().openpty(size(80, 24)).unwrap();
        let modes_at_start = modes(&*pty.master);
        let child = pty.slave.spawn_command(command).unwrap();
        let display = Display {
            parser: vt100::Parser::new_with_callbacks(24, 80, 0, Window::default()),
            closed: false,
        };
        let display = Arc::new((Mutex::new(display), Condvar::new()));
        let (mut output, shared) = (pty.master.try_clone_reader().unwrap(), display.clone());
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                shared.0.lock().unwrap().parser.process(&bytes[..count]);
                shared.1.notify_all();
            }
            shared.0.lock().unwrap().closed = true;
            shared.1.notify_all();
        });
        let keyboard = RefCell::new(pty.master.take_writer().unwrap());
        Terminal { display, keyboard, pty: pty.master, child, modes_at_start }
    }

    pub fn types(&self, keys: &str) -> &Terminal {
        self.keyboard.borrow_mut().write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Clicks the first character of the first `text` on screen.
    pub fn clicks(&self, text: &str) -> &Terminal {
        let screen = self.until(text, |screen, _| screen.contains(text));
        let (row, line) = screen.lines().enumerate().find(|line| line.1.contains(text)).unwrap();
        let column = line[..line.find(text).unwrap()].chars().count();
        self.types(&format!("\x1b[<0;{};{}M", column + 1, row + 1))
    }

    pub fn resizes(&self, columns: u16, rows: u16) -> &Terminal {
        self.display.0.lock().unwrap().parser.screen_mut().set_size(rows, columns);
        self.pty.resize(size(columns, rows)).unwrap();
        self
    }

    #[track_caller]
    pub fn sees(&self, text: &str) -> &Terminal {
        self.screen_with(text);
        self
    }

    #[track_caller]
    pub fn stops_seeing(&self, text: &str) -> &Terminal {
        self.until(&format!("no {text}"), |screen, _| !screen.contains(text));
        self
    }

    /// The screen, once `text` is on it.
    #[track_caller]
    pub fn screen_with(&self, text: &str) -> String {
        self.until(text, |screen, _| screen.contains(text))
    }

    #[track_caller]
    pub fn is_titled(&self, title: &str) -> &Terminal {
        self.until_window(title, |window| window.title == title)
    }

    #[track_caller]
    pub fn has_rung(&self) -> &Terminal {
        self.until_window("a bell", |window| window.bells > 0)
    }

    #[track_caller]
    fn until_window(&self, what: &str, holds: impl Fn(&Window) -> bool) -> &Terminal {
        let waiting = |display: &mut Display| !holds(display.parser.callbacks());
        let display = self.display.0.lock().unwrap();
        let late =
            self.display.1.wait_timeout_while(display, PATIENCE, waiting).unwrap().1.timed_out();
        assert!(!late, "waited for “{what}” around:\n{}", self.screen_with(""));
        self
    }

    /// The invitation on a host's screen.
    #[track_caller]
    pub fn link(&self) -> String {
        let link = |screen: &str| {
            let whole = |word: &&str| {
                word.split_once("/lobbies/").is_some_and(|(_, id)| id.len() == ID_CHARS)
            };
            screen.split_whitespace().find(whole).map(str::to_owned)
        };
        link(&self.until("a link", |screen, _| link(screen).is_some())).unwrap()
    }

    /// Waits for the turn, and then for the choice to show before committing to it.
    #[track_caller]
    pub fn crosses(&self, wall: u16) -> &Terminal {
        let choice = format!(": {wall} →");
        self.sees("Your move").types(&wall.to_string()).sees(&choice);
        self.types("\r").stops_seeing(&choice)
    }

    /// Waits until `holds` is true of the screen's text and of whether the program has ended.
    #[track_caller]
    fn until(&self, what: &str, holds: impl Fn(&str, bool) -> bool) -> String {
        let text = |display: &Display| {
            display.parser.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
        };
        let waiting = |display: &mut Display| !display.closed && !holds(&text(display), false);
        let display = self.display.0.lock().unwrap();
        let (display, _) = self.display.1.wait_timeout_while(display, PATIENCE, waiting).unwrap();
        let (screen, closed) = (text(&display), display.closed);
        drop(display);
        assert!(holds(&screen, closed), "waited for “{what}” on:\n{screen}");
        screen
    }

    /// Sends the program the signal of that name or number.
    pub fn signals(&self, signal: impl std::fmt::Display) {
        let kill = format!("kill -{signal} {}", self.child.process_id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// The exit status, after checking that the terminal is as it was found.
    #[track_caller]
    pub fn exits(&mut self) -> u32 {
        self.until("the end", |_, closed| closed);
        let screen = self.display.0.lock().unwrap().parser.screen().clone();
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(self.display.0.lock().unwrap().parser.callbacks().title, "");
        assert_eq!(modes(&*self.pty), self.modes_at_start);
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.child.kill().ok();
            self.child.wait().ok();
        }
    }
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn modes(pty: &dyn MasterPty) -> String {
    format!("{:?}", pty.get_termios().map(|termios| (termios.local_flags, termios.output_flags)))
}
