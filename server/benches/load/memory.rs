//! Resident memory over 100,000 finished games, played as fast as the server allows.

use std::cell::Cell;

use futures_util::future::join_all;

use crate::server::Server;
use crate::trio::Trio;

const GAMES: usize = 100_000;
const TRIOS: usize = 200;
/// After this many games, a trio's players leave and new guests sit down.
const SITTING: usize = 20;
const REPORT_EVERY: usize = 10_000;

pub async fn run() {
    let (server, finished) = (Server::new().await, Cell::new(0));
    println!("resident memory, by finished games:");
    let keep_playing = async |_| {
        while finished.get() < GAMES {
            let mut trio = Trio::seat(&server.address, Trio::guests(&server).await, "five-rooms")
                .await
                .unwrap();
            while trio.finished < SITTING {
                trio.advance().await.unwrap();
                finished.set(finished.get() + usize::from(trio.is_over()));
                if trio.is_over() && finished.get().is_multiple_of(REPORT_EVERY) {
                    let (all, code) = (server.process.resident_mib(), server.process.code_mib());
                    println!("  {:>7}: {all:.1} MiB, of which {code:.1} are code", finished.get());
                }
            }
        }
    };
    join_all((0..TRIOS).map(keep_playing)).await;
}
