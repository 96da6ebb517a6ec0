//! Tokenless sockets from one address that name made-up ids, each within its own rate.

use std::time::Duration;

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use tokio::time::{MissedTickBehavior, interval, sleep, timeout};

use super::{beside, server};
use crate::socket::Socket;

const SOCKETS: usize = 600;
const LENGTH: Duration = Duration::from_secs(8);
const PAUSE: Duration = Duration::from_millis(21);

/// Makes a message that names an id.
type Naming = fn(String) -> Value;

const FLOODS: [(&str, Naming); 4] = [
    ("move", |id| json!({"type": "move", "game_id": id, "version": 0, "wall": 1})),
    ("watch", |id| json!({"type": "watch", "game_id": id})),
    ("watch_tournament", |id| json!({"type": "watch_tournament", "tournament_id": id})),
    ("60 KB ids", |id| json!({"type": "watch", "game_id": format!("{id:x<60000}")})),
];

async fn flood(mut socket: Socket, message: Naming) {
    let mut ticks = interval(PAUSE);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        let went = tokio::select! {
            _ = ticks.tick() => socket.send(message(rand::random::<u64>().to_string())).await,
            answer = socket.text() => answer.map(drop),
        };
        went.expect("a socket that stays open");
    }
}

pub async fn run() {
    println!("beside {SOCKETS} sockets that name made-up ids:");
    beside(&server().await, "no flood", || sleep(LENGTH / 4)).await;
    for (what, message) in FLOODS {
        let server = server().await;
        let address = server.address.clone();
        beside(&server, what, async move || {
            let opening = stream::iter(0..SOCKETS).map(|_| Socket::open(&address, None));
            let sockets: Vec<_> = opening.buffered(16).collect().await;
            let _ =
                timeout(LENGTH, join_all(sockets.into_iter().map(|it| flood(it, message)))).await;
        })
        .await;
    }
}
