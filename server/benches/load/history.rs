//! Start-up and pages with 10,000 stored games, and with a million.

use std::time::{Duration, Instant};

use sqlx::ConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;

use crate::quantile_ms;
use crate::server::Server;

const STARTS: usize = 15;
const REQUESTS: usize = 200;

/// `p0` has a tenth of all games. `castle` has one game in 100, and no timeout; `bank` one in 1,000.
const PAGES: [&str; 24] = [
    "/api/v1/games",
    "/api/v1/games?after=5000",
    "/api/v1/games?status=live",
    "/api/v1/games?result=timeout",
    "/api/v1/games?result=gangster",
    "/api/v1/games?player=p7",
    "/api/v1/games?player=p0",
    "/api/v1/games?player=p0&result=lost",
    "/api/v1/games?player=p0&result=abandoned",
    "/api/v1/games?player=p0&house=bank",
    "/api/v1/games?player=p0&house=bank&result=won",
    "/api/v1/games?player=p0&house=five-rooms",
    "/api/v1/games?house=castle",
    "/api/v1/games?house=castle&result=timeout",
    "/api/v1/games/g5000",
    "/api/v1/players/p0/stats",
    "/api/v1/players/p0/score/p2",
    "/api/v1/players?q=player",
    "/api/v1/players?q=nobody",
    "/api/v1/leaderboard",
    "/api/v1/houses?builtin=true",
    "/api/v1/houses/five-rooms/results",
    "/players/p0",
    "/houses/five-rooms",
];

async fn filled(games: i64) -> Server {
    let mut server = Server::new().await;
    server.stocked().await;
    server.process.kill().await;
    let mut db = SqliteConnectOptions::new()
        .filename(server.db())
        .pragma("cache_size", "-1000000")
        .pragma("temp_store", "MEMORY")
        .connect()
        .await
        .unwrap();
    sqlx::query(include_str!("history.sql")).bind(games).execute(&mut db).await.unwrap();
    sqlx::Connection::close(db).await.unwrap();
    server.start().await;
    server
}

fn report(what: &str, times: &mut [Vec<Duration>; 2]) {
    let [few, many] = [0, 1].map(|size| quantile_ms(&mut times[size], 0.5));
    println!("  {what:<44} {few:>7.2} {many:>7.2} {:>6.2}", many / few);
}

/// The two servers take turns, so that a busy moment slows both.
pub async fn run() {
    let mut servers = [filled(10_000).await, filled(1_000_000).await];
    println!("median ms with 10,000 games, with 1,000,000, and their ratio:");
    let mut times = [Vec::new(), Vec::new()];
    for size in (0..2 * STARTS).map(|turn| turn % 2) {
        servers[size].process.kill().await;
        let began = Instant::now();
        servers[size].start().await;
        times[size].push(began.elapsed());
    }
    report("start-up", &mut times);
    for page in PAGES {
        let mut times = [Vec::new(), Vec::new()];
        for size in (0..2 * REQUESTS).map(|turn| turn % 2) {
            let began = Instant::now();
            servers[size].get(page).await;
            times[size].push(began.elapsed());
        }
        report(page, &mut times);
    }
}
