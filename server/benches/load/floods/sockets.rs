//! Sockets from one address that name made-up ids, each within its own rate.

use std::time::Duration;

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use tokio::task::yield_now;
use tokio::time::{MissedTickBehavior, interval, sleep, timeout};

use super::{beside, server};
use crate::server::Server;
use crate::socket::Socket;

const SOCKETS: usize = 600;
/// A little under one address's limits on sockets, to leave room for the game that goes on beside
/// the flood.
const MOST_WITHOUT_TOKEN: usize = 990;
const MOST_WITH_TOKEN: usize = 1190;
const SOCKETS_OF_A_GUEST: usize = 35;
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
        // The driver cannot keep up with the largest messages, and every socket must get its turn.
        yield_now().await;
    }
}

/// Floods `server` from one socket for each of `tokens`.
async fn measure(server: &Server, what: &str, tokens: Vec<Option<String>>, message: Naming) {
    let address = server.address.clone();
    beside(server, what, async move || {
        let opening = stream::iter(&tokens).map(|token| Socket::open(&address, token.as_ref()));
        let sockets: Vec<_> = opening.buffered(16).collect().await;
        let _ = timeout(LENGTH, join_all(sockets.into_iter().map(|it| flood(it, message)))).await;
    })
    .await;
}

pub async fn run() {
    println!("beside {SOCKETS} sockets that name made-up ids:");
    beside(&server().await, "no flood", || sleep(LENGTH / 4)).await;
    for (what, message) in FLOODS {
        measure(&server().await, what, vec![None; SOCKETS], message).await;
    }
    println!("beside nearly all the sockets that one address may have:");
    for (what, message) in FLOODS {
        let server = server().await;
        let mut tokens = vec![None; MOST_WITHOUT_TOKEN];
        for _ in 0..MOST_WITH_TOKEN / SOCKETS_OF_A_GUEST {
            tokens.extend(vec![Some(server.guest().await.token); SOCKETS_OF_A_GUEST]);
        }
        measure(&server, what, tokens, message).await;
    }
}
