//! How much one client's flood, large downloads, or deletions during a backup delay other people's
//! moves and reads.

mod deletions;
mod downloads;
mod sockets;

use std::pin::pin;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, SqliteConnection};
use tokio::time::sleep;

use crate::quantile_ms;
use crate::server::Server;
use crate::trio::Trio;

const PAUSE: Duration = Duration::from_millis(50);

pub async fn run(is_asked: impl Fn(&str) -> bool) {
    let is_asked = |part| is_asked("floods") || is_asked(part);
    if is_asked("messages") {
        sockets::run().await;
    }
    if is_asked("downloads") {
        downloads::run().await;
    }
    if is_asked("deletions") {
        deletions::run().await;
    }
}

/// A server with the default rate limits. It keeps no fresh houses, since making them would slow
/// everything else.
async fn server() -> Server {
    Server::with(&["--house-stock", "0"]).await
}

async fn database(server: &Server) -> SqliteConnection {
    SqliteConnectOptions::new().filename(server.db()).connect().await.unwrap()
}

/// Does `load` on a thread of its own, while a game goes on and somebody reads the list of games, all
/// from one address. Prints how long they waited, and the most memory that the server has had so far.
async fn beside<T: Send + 'static, F: Future<Output = T>>(
    server: &Server,
    what: &str,
    load: impl FnOnce() -> F + Send + 'static,
) -> T {
    let mut trio = Trio::seat(&server.address, Trio::guests(server).await, "castle").await.unwrap();
    let mut loading = pin!(tokio::task::spawn_blocking(|| {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.unwrap().block_on(load())
    }));
    let (mut moves, mut reads) = (Vec::new(), Vec::new());
    let outcome = loop {
        moves.push(trio.advance().await.unwrap());
        let began = Instant::now();
        server.get("/api/v1/games?limit=1").await;
        reads.push(began.elapsed());
        sleep(PAUSE).await;
        if let Some(outcome) = loading.as_mut().now_or_never() {
            break outcome.unwrap();
        }
    };
    let (moves, reads, peak) = (spread(moves), spread(reads), server.process.peak_mib());
    println!("  {what}: a move {moves}; a read {reads}; {peak:.0} MiB at most");
    outcome
}

fn spread(mut times: Vec<Duration>) -> String {
    let [median, worst] = [0.5, 1.0].map(|share| quantile_ms(&mut times, share));
    format!("{median:.1} ms, at worst {worst:.1}")
}
