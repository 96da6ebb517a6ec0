//! Every read, write, command and screen on a new site, and on one with a million games, 100,000 players
//! and 2,000 tournaments. Then the changes that reach all that a player has.
//!
//! | Option | |
//! |---|---|
//! | `--programs=FOLDER` | Where `catchme-server` and `catchme` are, to time another build |
//! | `--keep=FILE` | Keeps the large site there, or takes it from there, instead of making it in each run |
//! | `--only=TEXT` | Times only the reads with that in their path, or only the `writes` or the `screens` |
//! | `--shown=N` | How many of the slowest routes to print |

mod changes;
mod commands;
mod cpu;
mod fill;
mod inputs;
mod reads;
mod screens;
mod script;
mod writes;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tokio::net::TcpListener;

use self::commands::Terminal;
use self::inputs::Request;
use crate::option;
use crate::process::{CATCHME, Process};
use crate::server::Server;

pub async fn run() {
    let built = Path::new(CATCHME).parent().unwrap();
    let programs = option("programs").map_or(built.to_owned(), PathBuf::from);
    let program = programs.join("catchme-server");
    // A subscription to alerts must name a push service. This one never answers.
    let push_service = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let push_origin = format!("http://{}", push_service.local_addr().unwrap());
    let mut words = vec![program.to_str().unwrap(), "--no-rate-limits"];
    // Making fresh houses would be counted as the cost of the requests beside it.
    words.extend(["--house-stock", "0", "--push-origin", &push_origin]);
    let mut server = Server::with_database(Process::new(&words), "127.0.0.1").await;

    println!("a new site:");
    time_first_puzzles(&server).await;
    fill::add_named_players(&mut server).await;
    let new_site = std::fs::read(server.db()).unwrap();
    time_site(&mut server, &programs, &push_origin, true).await;
    server.process.terminate().await;
    std::fs::write(server.db(), new_site).unwrap();

    println!("a large site:");
    make_large(&mut server).await;
    time_site(&mut server, &programs, &push_origin, false).await;
    if option("only").is_none() {
        changes::time_all(&server).await;
    }
}

/// A file of this folder. It is read at run time, so that a change needs no build.
fn read_beside(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/load/large");
    std::fs::read_to_string(folder.join(name)).unwrap()
}

/// How many of the slowest things to print.
fn shown() -> usize {
    option("shown").map_or(10, |shown| shown.parse().expect("a number"))
}

async fn time_first_puzzles(server: &Server) {
    let request = Request { address: "/api/v1/puzzles".to_owned(), viewer: "-" };
    let ms = reads::time(server, &request).await.unwrap();
    println!("  the first list of puzzles: {ms:.1} ms of CPU");
}

/// The server must be stopped, and is left so.
async fn make_large(server: &mut Server) {
    let kept = option("keep").map(PathBuf::from);
    if let Some(kept) = kept.as_ref().filter(|kept| kept.exists()) {
        std::fs::copy(kept, server.db()).unwrap();
    } else {
        let began = Instant::now();
        server.start().await;
        fill::add_history(server).await;
        let mib = server.db().metadata().unwrap().len() >> 20;
        println!("  it has {mib} MiB, and took {:.0?} to make", began.elapsed());
        if let Some(kept) = kept {
            std::fs::copy(server.db(), kept).unwrap();
        }
    }
    // Otherwise the server's first sync would have to write the whole file.
    std::fs::File::open(server.db()).unwrap().sync_all().unwrap();
}

/// Starts the server, so that each route's first request finds nothing in memory.
async fn time_site(server: &mut Server, programs: &Path, push_origin: &str, is_new: bool) {
    let began = Instant::now();
    server.start().await;
    let listening = began.elapsed();
    // Every chore runs once at a start, the hourly ones too. A new guest's write queues behind theirs.
    server.guest().await;
    let first_write = began.elapsed() - listening;
    tokio::time::sleep(Duration::from_secs(2)).await;
    let ms = cpu::used_ms(&server.process).await;
    println!("  it listens after {listening:.0?}, and a first write takes {first_write:.0?} more");
    println!("  its start and all its chores take {ms:.0} ms of CPU");

    let terminal = Terminal::of_busy_player(server, &programs.join("catchme")).await;
    match option("only").as_deref() {
        Some("writes") => writes::time_all(server, push_origin, is_new).await,
        Some("screens") => screens::time_all(server, &terminal.expect("catchme"), is_new).await,
        Some(path) => reads::time_all(server, path, is_new).await,
        None => {
            reads::time_all(server, "", is_new).await;
            if !is_new {
                reads::time_heavy(server).await;
            }
            if let Some(terminal) = &terminal {
                commands::time_terminals(terminal, is_new).await;
                screens::time_all(server, terminal, is_new).await;
            }
            writes::time_all(server, push_origin, is_new).await;
            commands::time_operators(server, &programs.join("catchme-server"), is_new).await;
        }
    }
}
