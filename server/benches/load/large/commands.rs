//! The operator's commands and the terminal's, each from its start to its exit.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Instant;

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::Command;

use super::fill::token;
use crate::server::Server;

const SHOWN: usize = 4;

/// `ADDRESS` stands for the server's.
const OPERATORS: &str = "health --listen ADDRESS; list-moderators; add-moderator rival; remove-moderator rival;
    invite Class; reset-password secretive; ban rival; ban rival --undo; hide-house castle;
    hide-house castle --undo; add-arena --at 19:00 --zone UTC; list-arenas; remove-arena 1; completions bash";
const OPERATORS_ON_LARGE_SITE: &str =
    "show-chat g000000000000000000001; hide-message m000000000000000000007; end-tournament t1998;
    hide-study study1; hide-study study1 --undo";

/// Those that print and exit. The others open one of the [screens](super::screens).
const TERMINALS: &str = "whoami; inbox; settings; history --limit 100; history --all --limit 100;
    history --player rival --result timeout; history --house bank; leaderboard; leaderboard --bots;
    players layer; players --bots; player rival; follow rival; unfollow rival; report rival; guests;
    house list --limit 100; house list nobody; house list --mine; house show castle; puzzle --json;
    puzzle --daily --json; tournaments; tournaments --finished; tournaments --mine; rules";
const TERMINALS_ON_LARGE_SITE: &str = "tournament arena; tournament swiss --limit 100;
    export g000000000000000500009; replay g000000000000000500009 --json";

pub async fn time_operators(server: &Server, program: &Path, is_new: bool) {
    let more = if is_new { "" } else { OPERATORS_ON_LARGE_SITE };
    let lines = format!("{OPERATORS};{more}").replace("ADDRESS", &server.address);
    time_each(program, &lines, &[("CATCHME_DB", server.db().to_str().unwrap())]).await;
}

/// The terminal client, with a profile that is signed in.
pub struct Terminal {
    pub program: PathBuf,
    home: TempDir,
    url: String,
}

impl Terminal {
    /// `None` if the program has not been built.
    pub async fn of_busy_player(server: &Server, program: &Path) -> Option<Terminal> {
        if !program.exists() {
            println!(
                "  catchme is not timed: `cargo build --profile bench -p catchme-cli` makes it"
            );
            return None;
        }
        let (home, url) = (TempDir::new().unwrap(), format!("http://{}", server.address));
        let player: Value =
            serde_json::from_str(&server.get("/api/v1/players/busy").await).unwrap();
        let profile = home.path().join(".config/catchme/default");
        let file: String = url::form_urlencoded::byte_serialize(url.as_bytes()).collect();
        let identity = json!({"account": {"player": player, "token": token("busy")}});
        std::fs::create_dir_all(&profile).unwrap();
        std::fs::write(profile.join(file + ".json"), identity.to_string()).unwrap();
        Some(Terminal { program: program.to_owned(), home, url })
    }

    pub fn variables(&self) -> [(&str, &str); 2] {
        [("HOME", self.home.path().to_str().unwrap()), ("CATCHME_SERVER", &self.url)]
    }
}

pub async fn time_terminals(terminal: &Terminal, is_new: bool) {
    let lines = format!("{TERMINALS};{}", if is_new { "" } else { TERMINALS_ON_LARGE_SITE });
    time_each(&terminal.program, &lines, &terminal.variables()).await;
}

/// Runs the program with each of the `lines`, which semicolons separate, and prints the slowest.
async fn time_each(program: &Path, lines: &str, variables: &[(&str, &str)]) {
    let mut times = Vec::new();
    for line in lines.split(';').map(str::trim).filter(|line| !line.is_empty()) {
        let mut command = Command::new(program);
        command.args(line.split(' ')).env_clear().envs(variables.iter().copied());
        let began = Instant::now();
        let output = command.stdin(Stdio::null()).output().await.unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        times.push((began.elapsed(), line));
    }
    times.sort();
    let name = program.file_name().unwrap().display();
    println!("  the slowest of {} commands of {name}, by the clock:", times.len());
    for (time, line) in times.iter().rev().take(SHOWN) {
        println!("  {:7} ms  {line}", time.as_millis());
    }
}
