//! Putting the terminal into raw mode, and restoring it however the program ends.

use std::io::{self, IsTerminal, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::style::Print;
use crossterm::{cursor, execute, terminal};

use crate::failure::{Failure, Result};

/// xterm's sequences for pushing the window's title onto a stack, and popping it.
const SAVE_TITLE: &str = "\x1b[22;0t";
const RESTORE_TITLE: &str = "\x1b[23;0t";

/// The exit statuses that Rust and shells use for a panic and for Ctrl-C.
const PANIC_STATUS: i32 = 101;
const INTERRUPT_STATUS: i32 = 130;

// What `restore` has to undo. These are global because a panic hook or a signal may call it.
static IS_FULL_SCREEN: AtomicBool = AtomicBool::new(false);
static HAS_SET_TITLE: AtomicBool = AtomicBool::new(false);

/// Keeps the terminal in raw mode until it is dropped, a thread panics or a signal ends the process.
pub struct RawMode(());

impl RawMode {
    fn enter() -> Result<RawMode> {
        static HOOKS: Once = Once::new();
        HOOKS.call_once(|| {
            exit_on_panic();
            #[cfg(unix)]
            exit_on_signals();
        });
        terminal::enable_raw_mode()?;
        Ok(RawMode(()))
    }

    /// Also changes to the alternate screen, which leaves the shell's own output untouched.
    pub fn enter_full_screen() -> Result<RawMode> {
        require_interactive()?;
        let raw_mode = RawMode::enter()?;
        IS_FULL_SCREEN.store(true, SeqCst);
        execute!(io::stdout(), terminal::EnterAlternateScreen)?;
        // Old Windows consoles lack bracketed paste. A paste then arrives as keys, which also works.
        execute!(io::stdout(), event::EnableBracketedPaste).ok();
        execute!(io::stdout(), Print(SAVE_TITLE)).ok();
        Ok(raw_mode)
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        restore();
    }
}

/// Sets the window's title, until the full screen is left.
pub fn set_title(title: &str) -> io::Result<()> {
    HAS_SET_TITLE.store(true, SeqCst);
    execute!(io::stdout(), terminal::SetTitle(catchme_rules::text::one_line(title)))
}

/// Calls the user back from another window.
pub fn ring_bell() {
    io::stdout().write_all(b"\x07").ok();
}

/// Whether both input and output are a terminal, rather than a pipe or a file.
pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub fn require_interactive() -> Result<()> {
    if is_interactive() { Ok(()) } else { Err(Failure::Other(say!("needs-terminal"))) }
}

/// Blocks until the next event. In raw mode Ctrl-C is only a key, so this exits on it.
pub fn read_event() -> io::Result<Event> {
    loop {
        match event::read()? {
            Event::Key(key) if key.kind == KeyEventKind::Release => {}
            Event::Key(key) if is_control(key) && key.code == KeyCode::Char('c') => {
                restore_and_exit(INTERRUPT_STATUS);
            }
            event => return Ok(event),
        }
    }
}

/// Asks for a line without showing what is typed. From a pipe, it takes the next line.
pub fn read_secret(question: &str) -> Result<String> {
    let mut secret = String::new();
    if !io::stdin().is_terminal() {
        io::stdin().read_line(&mut secret)?;
        return Ok(secret.trim_end_matches(['\r', '\n']).to_owned());
    }
    let _raw_mode = RawMode::enter()?;
    write!(io::stderr(), "{question} ")?;
    loop {
        let Event::Key(key) = read_event()? else { continue };
        // Some terminals send Ctrl-J for Enter, and Ctrl-H for Backspace.
        match (key.code, is_control(key)) {
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => break,
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => {
                secret.pop();
            }
            (KeyCode::Char('u'), true) => secret.clear(),
            (KeyCode::Char(c), false) => secret.push(c),
            _ => {}
        }
    }
    write!(io::stderr(), "\r\n")?;
    Ok(secret)
}

/// Whether Ctrl is held. Ctrl with Alt does not count: that is how AltGr, which types characters,
/// is reported.
pub fn is_control(key: KeyEvent) -> bool {
    key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT)
}

fn restore() {
    if IS_FULL_SCREEN.swap(false, SeqCst) {
        execute!(io::stdout(), event::DisableMouseCapture).ok();
        execute!(io::stdout(), event::DisableBracketedPaste).ok();
        if HAS_SET_TITLE.swap(false, SeqCst) {
            // A terminal that ignores `RESTORE_TITLE` would otherwise keep the inbox's last count.
            execute!(io::stdout(), terminal::SetTitle("")).ok();
        }
        execute!(io::stdout(), Print(RESTORE_TITLE)).ok();
        execute!(io::stdout(), terminal::LeaveAlternateScreen, cursor::Show).ok();
    }
    terminal::disable_raw_mode().ok();
}

fn restore_and_exit(status: i32) -> ! {
    // The lock is held to the end, so that no other thread draws over the restored screen.
    let _stdout = io::stdout().lock();
    restore();
    std::process::exit(status)
}

/// Makes a panic in any thread end the process, with its message on the restored screen.
fn exit_on_panic() {
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        print_panic(panic);
        std::process::exit(PANIC_STATUS);
    }));
}

#[cfg(unix)]
fn exit_on_signals() {
    use tokio::signal::unix::{SignalKind as Kind, signal};

    for kind in [Kind::hangup(), Kind::interrupt(), Kind::quit(), Kind::terminate()] {
        let Ok(mut signals) = signal(kind) else { continue };
        tokio::spawn(async move {
            if signals.recv().await.is_some() {
                restore_and_exit(128 + kind.as_raw_value());
            }
        });
    }
}
