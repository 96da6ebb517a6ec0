//! Searches among 100,000 players, half of whom have Cyrillic names.

use std::time::Instant;

use super::{database, spread};
use crate::server::Server;

const PLAYERS: &str = "
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100000),
        named(i, name) AS (SELECT i, iif(i % 2, 'player', 'игрок') || (i * 7919 % 1000003) FROM n)
    INSERT INTO players (id, name, search_name, kind, look_as_typed, look_in_capitals, created_at)
    SELECT hex(randomblob(11)), name, name, iif(i % 5, 'guest', 'account'), i, i, unixepoch() * 1000
    FROM named";
/// Common and rare names, whole and in part. A query that matches nobody is the worst case, since
/// it is compared with every name.
const QUERIES: [&str; 9] = ["player7919", "play", "layer", "7919", "nobody", "q", "ок", "ъ", "ъё"];
const TRIES: usize = 30;

pub async fn run() {
    let mut server = Server::with(&["--no-rate-limits", "--house-stock", "0"]).await;
    server.process.kill().await;
    sqlx::raw_sql(PLAYERS).execute(&mut database(&server).await).await.unwrap();
    server.start().await;
    let search = async |query| {
        let began = Instant::now();
        server.get(&format!("/api/v1/players?q={query}")).await;
        began.elapsed()
    };
    println!("a search among 100,000 players:");
    println!("  straight after a start: {:.0?}", search("nobody").await);
    for query in QUERIES {
        let mut times = Vec::new();
        for _ in 0..TRIES {
            times.push(search(query).await);
        }
        println!("  {query}: {}", spread(times));
    }
    let mut times = Vec::new();
    for _ in 0..TRIES {
        server.guest().await;
        times.push(search("nobody").await);
    }
    println!("  nobody, after a new guest each time: {}", spread(times));
    println!("  the server has {:.0} MiB", server.process.resident_mib());
}
