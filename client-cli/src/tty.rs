//! Taking the terminal over, and giving it back whatever happens.

use std::io::{self, IsTerminal, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::style::Print;
use crossterm::{cursor, execute, terminal};

use crate::failure::{Failure, Result};

const SAVE_TITLE: &str = "\x1b[22;0t";
const RESTORE_TITLE: &str = "\x1b[23;0t";

static FULL_SCREEN: AtomicBool = AtomicBool::new(false);
static TITLED: AtomicBool = AtomicBool::new(false);

/// Raw mode, until this is dropped, a thread panics or a signal ends the process.
pub struct Raw(());

impl Raw {
    fn enter() -> Result<Raw> {
        static GUARDS: Once = Once::new();
        GUARDS.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
                std::process::exit(101);
            }));
            #[cfg(unix)]
            leave_on_signals();
        });
        terminal::enable_raw_mode()?;
        Ok(Raw(()))
    }

    /// Raw mode on the alternate screen.
    pub fn full_screen() -> Result<Raw> {
        require()?;
        let raw = Raw::enter()?;
        FULL_SCREEN.store(true, SeqCst);
        execute!(io::stdout(), terminal::EnterAlternateScreen)?;
        // Old Windows consoles lack it, and pasting works without.
        execute!(io::stdout(), event::EnableBracketedPaste).ok();
        execute!(io::stdout(), Print(SAVE_TITLE)).ok();
        Ok(raw)
    }
}

impl Drop for Raw {
    fn drop(&mut self) {
        restore();
    }
}

/// Names the window until the full screen is left.
pub fn set_title(title: &str) -> io::Result<()> {
    TITLED.store(true, SeqCst);
    execute!(io::stdout(), terminal::SetTitle(catchme_rules::text::one_line(title)))
}

pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Fails unless somebody is at a terminal.
pub fn require() -> Result<()> {
    if is_interactive() { Ok(()) } else { Err(Failure::Said(say!("needs-terminal"))) }
}

/// Waits for the next event. Raw mode turns Ctrl-C into a key, so it is made to interrupt here.
pub fn read() -> io::Result<Event> {
    loop {
        match event::read()? {
            Event::Key(key) if key.kind == KeyEventKind::Release => {}
            Event::Key(key) if is_interrupt(key) => leave(130),
            event => return Ok(event),
        }
    }
}

/// Asks for a line without showing it, or takes one from a pipe.
pub fn password(question: &str) -> Result<String> {
    let mut password = String::new();
    if !io::stdin().is_terminal() {
        io::stdin().read_line(&mut password)?;
        return Ok(password.trim_end_matches(['\r', '\n']).to_owned());
    }
    let _raw = Raw::enter()?;
    write!(io::stderr(), "{question} ")?;
    loop {
        let Event::Key(key) = read()? else { continue };
        match (key.code, is_control(key)) {
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => break,
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => drop(password.pop()),
            (KeyCode::Char('u'), true) => password.clear(),
            (KeyCode::Char(c), false) => password.push(c),
            _ => {}
        }
    }
    write!(io::stderr(), "\r\n")?;
    Ok(password)
}

/// Whether Ctrl is held, and not as half of the AltGr that types a character.
pub fn is_control(key: KeyEvent) -> bool {
    key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT)
}

fn is_interrupt(key: KeyEvent) -> bool {
    is_control(key) && key.code == KeyCode::Char('c')
}

fn restore() {
    if FULL_SCREEN.swap(false, SeqCst) {
        execute!(io::stdout(), event::DisableMouseCapture).ok();
        execute!(io::stdout(), event::DisableBracketedPaste).ok();
        if TITLED.swap(false, SeqCst) {
            // A terminal that cannot restore its title is at least left without a stale count.
            execute!(io::stdout(), terminal::SetTitle("")).ok();
        }
        execute!(io::stdout(), Print(RESTORE_TITLE)).ok();
        execute!(io::stdout(), terminal::LeaveAlternateScreen, cursor::Show).ok();
    }
    terminal::disable_raw_mode().ok();
}

fn leave(status: i32) -> ! {
    // Held to the end, so that no other thread draws over the restored screen.
    let _stdout = io::stdout().lock();
    restore();
    std::process::exit(status)
}

#[cfg(unix)]
fn leave_on_signals() {
    use tokio::signal::unix::{SignalKind as Kind, signal};

    for kind in [Kind::hangup(), Kind::interrupt(), Kind::quit(), Kind::terminate()] {
        let Ok(mut signals) = signal(kind) else { continue };
        tokio::spawn(async move {
            if signals.recv().await.is_some() {
                leave(128 + kind.as_raw_value());
            }
        });
    }
}
