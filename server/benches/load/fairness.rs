//! How long others wait while somebody asks for too much, and when everybody comes at once.
//!
//! Rate limits are on. `X-Forwarded-For` makes each guest sign up from a different address, and
//! gives the flood of reports an address of its own. All sockets come from one address.

use std::time::{Duration, Instant};

use catchme_protocol::{
    ClientMessage, GameId, HouseSize, QuickPair, ServerMessage, Session, Terms,
};
use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use serde_json::json;
use tokio::time::sleep;

use crate::quantile_ms;
use crate::server::Server;
use crate::socket::Socket;
use crate::trio::Trio;

const TRIES: usize = 8;
const CLASS: usize = 30;
const RUSH: usize = 1000;
const CHATTERS: usize = 140;

async fn guests(server: &Server, count: usize) -> Vec<Socket> {
    let guest = async |_| {
        let request = server.http.post(format!("http://{}/api/v1/guests", server.address));
        let from = std::net::Ipv6Addr::from_bits(0x2001_0db8 << 96 | rand::random::<u128>() >> 32);
        let response = request.header("x-forwarded-for", from.to_string()).send().await.unwrap();
        Socket::open(&server.address, Some(&response.json::<Session>().await.unwrap().token)).await
    };
    stream::iter(0..count).map(guest).buffered(16).collect().await
}

/// Has `count` new guests ask for quick pairing at once, and returns how long the last of them
/// waited.
async fn pair(server: &Server, count: usize) -> Duration {
    let mut sockets = guests(server, count).await;
    let began = Instant::now();
    let seated = sockets.iter_mut().map(async |socket| {
        socket.send(ClientMessage::QuickPair(QuickPair::default())).await.unwrap();
        loop {
            match socket.next().await.unwrap() {
                ServerMessage::Snapshot { .. } => break,
                ServerMessage::Seeking { .. } | ServerMessage::ComputerOffered { .. } => {}
                other => panic!("{other:?} instead of a game"),
            }
        }
    });
    join_all(seated).await;
    began.elapsed()
}

/// Returns the slowest review of a new game, and the slowest pairing.
async fn others(server: &Server) -> [Duration; 2] {
    let mut worst = [Duration::ZERO; 2];
    for _ in 0..TRIES {
        let mut trio =
            Trio::seat(&server.address, Trio::guests(server).await, "castle").await.unwrap();
        while !trio.is_over() {
            trio.advance().await.unwrap();
        }
        let began = Instant::now();
        server.get(&format!("/api/v1/games/{}/review", trio.game_id())).await;
        worst = [worst[0].max(began.elapsed()), worst[1].max(pair(server, 2).await)];
    }
    worst
}

/// Asks for reports for ever: 70 at once and then four a second. Each house has a new name, so the
/// server has not seen it.
async fn ask_for_reports(server: &Server) {
    let castle: serde_json::Value =
        catchme_houses::get("castle").unwrap().source().parse().unwrap();
    for number in 0.. {
        let file = json!({"name": number.to_string(), "rooms": castle["rooms"]}).to_string();
        let request = server.http.post(format!("http://{}/api/v1/houses/report", server.address));
        tokio::spawn(request.header("x-forwarded-for", "192.0.2.1").body(file).send());
        if number >= 70 {
            sleep(Duration::from_millis(250)).await;
        }
    }
}

async fn ask_for_houses(server: &Server) {
    let mut socket = guests(server, 1).await.remove(0);
    let terms = Terms { fresh_house: Some(HouseSize::Large), ..Terms::default() };
    for _ in 0..60 {
        socket.send(ClientMessage::PlayComputer { level: 1, terms: terms.clone() }).await.unwrap();
    }
    while socket.next().await.is_ok() {}
}

/// Has every spectator say a line just before a move, and returns how long each such move took to
/// reach the opponent.
async fn moves_behind_chat(server: &Server) -> Vec<Duration> {
    let mut waits = Vec::new();
    let mut crowd = guests(server, CHATTERS).await;
    for _ in 0..TRIES {
        let mut trio =
            Trio::seat(&server.address, Trio::guests(server).await, "castle").await.unwrap();
        let game_id = GameId::from(trio.game_id());
        for socket in &mut crowd {
            socket.send(ClientMessage::Watch { game_id: game_id.clone() }).await.unwrap();
            while !matches!(socket.next().await.unwrap(), ServerMessage::Snapshot { .. }) {}
        }
        for socket in &mut crowd {
            let line = ClientMessage::Chat { game_id: game_id.clone(), text: "Run!".to_owned() };
            socket.send(line).await.unwrap();
        }
        waits.push(trio.advance().await.unwrap());
    }
    waits
}

pub async fn run() {
    let flags = &["--trusted-proxy", "127.0.0.1"];
    let mut server = Server::with(flags).await;
    sleep(Duration::from_mins(1)).await;
    println!("the slowest wait for others:");
    println!(
        "  {CLASS} people, a minute after the first start: {:.2?}",
        pair(&server, CLASS).await
    );
    server.process.kill().await;
    server.start().await;
    println!("  {CLASS} more, straight after a restart: {:.2?}", pair(&server, CLASS).await);

    server.stocked().await;
    let mut waits = moves_behind_chat(&server).await;
    println!("  a move behind {CHATTERS} lines of chat: {:.0} ms", quantile_ms(&mut waits, 1.0));
    for (load, reports) in [("60 large houses", false), ("a flood of reports", true)] {
        let greedy = async {
            if reports { ask_for_reports(&server).await } else { ask_for_houses(&server).await }
        };
        let [review, pairing] = tokio::select! {
            () = greedy => unreachable!("it asks for ever"),
            worst = async { sleep(Duration::from_secs(1)).await; others(&server).await } => worst,
        };
        println!("  beside {load}: a review {review:.2?}, a pairing {pairing:.2?}");
    }

    let server = Server::with(flags).await;
    server.stocked().await;
    println!("  {RUSH} people at once, none refused: {:.0?}", pair(&server, RUSH).await);
}
