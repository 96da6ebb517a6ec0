//! The terminal's screens in a pseudo-terminal, each from its key or its command until it is drawn.

use std::io::{Read, Write};
use std::time::{Duration, Instant};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use tokio::sync::mpsc;
use tokio::time::timeout;

use super::commands::Terminal;
use super::{cpu, shown};
use crate::server::Server;

const RIGHT: &str = "\x1b[C";
const DOWN: &str = "\x1b[B";
/// A screen is complete once it has not changed for this long, and the server has nothing more to do.
const QUIET: Duration = Duration::from_millis(150);
const PATIENCE: Duration = Duration::from_secs(20);

/// A command, and then what is typed, each with a text that the screen must then show.
type Tour = (&'static str, &'static [(&'static str, &'static str)]);

#[rustfmt::skip]
const TOURS: &[Tour] = &[
    ("", &[("", "Host a game"), ("i", "Inbox  "), ("q", "Host a game"), ("a", "signed in"),
        (DOWN, "▸ Your results"), ("\r", "Gangster")]),
    ("", &[("", "Host a game"), ("t", "‹ Current ›"), (RIGHT, "‹ Yours ›"), (RIGHT, "‹ Finished ›")]),
    ("", &[("", "Host a game"), ("f", "‹ Following ›"), (RIGHT, "‹ Search ›"), ("srival\r", "▸ rival"),
        ("\r", "Gangster"), ("v", "Games · rival"), ("qq", "‹ Search ›"), (RIGHT, "‹ Bots online ›"),
        (RIGHT, "‹ Best players ›"), (RIGHT, "‹ Best bots ›")]),
    ("", &[("", "Host a game"), ("v", "‹ All ›"), (RIGHT, "‹ Won ›"), (RIGHT, "‹ Lost ›"),
        (RIGHT, "‹ Everybody's ›")]),
    ("", &[("", "Host a game"), ("b", "‹ Built in ›"), (RIGHT, "‹ Published ›"), (RIGHT, "‹ Yours ›"),
        ("scastle\r", "Castle")]),
    ("", &[("", "Host a game"), ("r", "no draws"), ("q", "Host a game"), ("h", "Your role"),
        ("q", "Quick pairing"), ("z", "to move and win"), ("n", "to move and win")]),
    ("computer castle --role gangster", &[("", "Your move"), ("1", ": 1 →"), ("\r", "Your move")]),
    ("local castle", &[("", "Your move")]),
];

#[rustfmt::skip]
const TOURS_OF_LARGE_SITE: &[Tour] = &[
    ("tournament arena", &[("", "Page 1 of"), (RIGHT, "Page 2 of")]),
    ("tournament swiss", &[("", "Page 1 of"), (RIGHT, "Page 2 of")]),
    ("tournament t1997", &[("", "Not started")]),
    ("watch g000000000000000999999", &[("", "Watching")]),
    ("replay g000000000000000500001", &[("", "Move 0 of"), (RIGHT, "Move 1 of")]),
];

struct Timing {
    /// Until the screen first shows its text.
    drawn: Duration,
    /// Until its last change, such as the arrival of a list's rows.
    complete: Duration,
    what: String,
}

pub async fn time_all(server: &Server, terminal: &Terminal, is_new: bool) {
    let mut timings = Vec::new();
    for tour in TOURS.iter().chain(if is_new { &[] } else { TOURS_OF_LARGE_SITE }) {
        timings.extend(time_tour(server, terminal, tour).await);
    }
    timings.sort_by_key(|timing| timing.complete);
    let (count, median) = (timings.len(), timings[timings.len() / 2].complete);
    println!(
        "  {count} screens of catchme are complete after a median of {median:.0?}, by the clock."
    );
    println!("  the slowest, until each is drawn and until it is complete:");
    for Timing { drawn, complete, what } in timings.iter().rev().take(shown()) {
        println!("  {:7} {:7} ms  {what}", drawn.as_millis(), complete.as_millis());
    }
}

async fn time_tour(server: &Server, terminal: &Terminal, &(words, steps): &Tour) -> Vec<Timing> {
    let mut command = CommandBuilder::new(&terminal.program);
    command.args(words.split_whitespace());
    command.env_clear();
    for (name, value) in terminal.variables() {
        command.env(name, value);
    }
    let size = PtySize::default();
    let pty = native_pty_system().openpty(size).unwrap();
    let mut screens = follow_screen(pty.master.try_clone_reader().unwrap(), size);
    let mut keyboard = pty.master.take_writer().unwrap();
    let mut began = Instant::now();
    let mut child = pty.slave.spawn_command(command).unwrap();

    let mut timings = Vec::new();
    for (keys, text) in steps {
        let what = format!("catchme {words}: {keys:?} shows {text:?}");
        keyboard.write_all(keys.as_bytes()).unwrap();
        let (mut drawn_at, mut screen) = (began, String::new());
        while !screen.contains(text) {
            let next = timeout(PATIENCE, screens.recv()).await.ok().flatten();
            (drawn_at, screen) = next.unwrap_or_else(|| panic!("{what}, but not in:\n{screen}"));
        }
        let changed_at = last_change(server, &mut screens).await.unwrap_or(drawn_at);
        timings.push(Timing { drawn: drawn_at - began, complete: changed_at - began, what });
        began = Instant::now();
    }
    child.kill().unwrap();
    child.wait().unwrap();
    timings
}

type Screens = mpsc::UnboundedReceiver<(Instant, String)>;

/// The screen's text after each change, with the time of that change.
fn follow_screen(mut output: Box<dyn Read + Send>, size: PtySize) -> Screens {
    let (sender, screens) = mpsc::unbounded_channel();
    std::thread::spawn(move || {
        let mut parser = vt100::Parser::new(size.rows, size.cols, 0);
        let (mut bytes, mut last) = ([0; 1 << 16], String::new());
        while let Ok(count @ 1..) = output.read(&mut bytes) {
            parser.process(&bytes[..count]);
            let text = parser.screen().contents();
            if text != last {
                last.clone_from(&text);
                let _ = sender.send((Instant::now(), text));
            }
        }
    });
    screens
}

/// Waits until the screen is complete. `None` if it has not changed meanwhile.
async fn last_change(server: &Server, screens: &mut Screens) -> Option<Instant> {
    let mut changed_at = None;
    loop {
        cpu::used_ms(&server.process).await;
        let Ok(Some((at, _))) = timeout(QUIET, screens.recv()).await else { return changed_at };
        changed_at = Some(at);
    }
}
