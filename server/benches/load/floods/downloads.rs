//! One player's many downloads at once of a large tournament's table, and of its games.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use reqwest::Client;

use super::{beside, database, server};

const DOWNLOADS: [(&str, usize); 3] = [("/standings.csv", 100), ("/games.zip", 3), ("", 1000)];

/// Downloads `url` that many times at once. Returns how long all took together, and the size of one
/// download.
async fn download(url: String, token: String, times: usize) -> (Duration, usize) {
    let (http, began) = (Client::builder().no_proxy().tls_certs_only([]).build(), Instant::now());
    let http = http.unwrap();
    let sizes = join_all((0..times).map(async |_| {
        let request = http.get(&url).bearer_auth(&token).header("accept-encoding", "gzip");
        let response = request.send().await.unwrap();
        response.error_for_status().unwrap().bytes().await.unwrap().len()
    }));
    let size = sizes.await[0];
    (began.elapsed(), size)
}

pub async fn run() {
    let mut server = server().await;
    server.process.kill().await;
    sqlx::raw_sql(include_str!("swiss.sql")).execute(&mut database(&server).await).await.unwrap();
    server.start().await;
    println!("beside downloads from a Swiss of 1,000 players and 9,000 games:");
    for (file, times) in DOWNLOADS {
        let url = format!("http://{}/api/v1/tournaments/swiss{file}", server.address);
        let token = server.guest().await.token;
        let what = format!("{times} of /tournaments/ID{file}");
        let (took, bytes) = beside(&server, &what, move || download(url, token, times)).await;
        println!("    they took {took:.1?} together, and {} KB each", bytes / 1000);
    }
}
