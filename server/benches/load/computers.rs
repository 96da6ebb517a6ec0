//! Fifty games against the strongest computer in the largest house, beside one between people.

use std::time::{Duration, Instant};

use catchme_protocol::{ClientMessage, RoleChoice, ServerMessage, Terms};
use futures_util::future::join_all;
use tokio::time::sleep;

use crate::quantile_ms;
use crate::server::Server;
use crate::socket::{Gone, Socket};
use crate::trio::{Trio, safe_wall};

const GAMES: usize = 50;
const MEASURED: Duration = Duration::from_secs(30);
const PEOPLES_PACE: Duration = Duration::from_millis(150);

/// Plays the computer without pausing to think, and returns the time from each move to the
/// computer's reply.
async fn challenge(server: &Server, until: Instant) -> Result<Vec<Duration>, Gone> {
    let [token, _] = Trio::guests(server).await;
    let (mut socket, mut replies) = (Socket::open(&server.address, Some(&token)).await, Vec::new());
    while Instant::now() < until {
        let house_id = Some("castle".into());
        let terms = Terms { house_id, role: RoleChoice::Gangster, ..Terms::default() };
        socket.send(ClientMessage::PlayComputer { level: 6, terms }).await?;
        let game = socket.snapshot().await?;
        let (mut version, mut sent) = (0, Instant::now());
        let mut wall = Some(safe_wall(&game.position.legal, &game.position.surrenders));
        loop {
            if let Some(wall) = wall.take() {
                sent = Instant::now();
                socket
                    .send(ClientMessage::Move { game_id: game.id.clone(), version, wall })
                    .await?;
            }
            match socket.next().await? {
                ServerMessage::Moved(moved) if moved.version.is_multiple_of(2) => {
                    replies.push(sent.elapsed());
                    version = moved.version;
                    wall = moved.turn.map(|_| safe_wall(&moved.legal, &moved.surrenders));
                }
                ServerMessage::Moved(_) => {}
                ServerMessage::Ended { .. } => break,
                other => panic!("{other:?} in a game against the computer"),
            }
        }
    }
    Ok(replies)
}

fn report(what: &str, mut times: Vec<Duration>) {
    let [p50, p99, worst] = [0.5, 0.99, 1.0].map(|share| quantile_ms(&mut times, share));
    println!("  {} {what}: p50 {p50:.1} ms, p99 {p99:.1} ms, worst {worst:.0} ms", times.len());
}

pub async fn run() {
    let server = Server::new().await;
    server.stocked().await;
    let until = Instant::now() + MEASURED;
    let people = async {
        let guests = Trio::guests(&server).await;
        let mut trio = Trio::seat(&server.address, guests, "cottage").await.unwrap();
        let mut waits = Vec::new();
        while Instant::now() < until {
            sleep(PEOPLES_PACE).await;
            waits.push(trio.advance().await.unwrap());
        }
        waits
    };
    let computers = join_all((0..GAMES).map(|_| challenge(&server, until)));
    let (waits, replies) = tokio::join!(people, computers);
    println!("{GAMES} games against the computer:");
    report("replies", replies.into_iter().flat_map(Result::unwrap).collect());
    report("moves between people", waits);
}
