//! What a move costs with 10,000 spectators, in ten games or in one. Rematches are part of it.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use catchme_protocol::{Game, ServerMessage};
use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::Scale;
use super::costs::Way;
use crate::network::Network;
use crate::site::PATIENCE;
use crate::socket::Socket;
use crate::sockets::pace;
use crate::trio::Trio;

const SPECTATORS: usize = 10_000;
/// The moves measured in each game. They last as long as the server takes to ping every socket
/// twice.
const MOVES: usize = 30;
const WARM_UP: usize = 3;

pub async fn run(network: &Network, scale: Scale) {
    let (spectators, moves) = (scale.of(SPECTATORS), scale.of_length(MOVES));
    for games in [10, 1] {
        println!("{spectators} spectators in {games} games, at a move a second in each:");
        let direct = measure(Way::direct(network).await, games, spectators, moves).await;
        let gateways = measure(Way::gateways(network).await, games, spectators, moves).await;
        println!("  with gateways, a move costs the core {:.3} of what it did", gateways / direct);
    }
}

async fn measure(way: Way, games: usize, spectators: usize, moves: usize) -> f64 {
    let mut trios = Vec::new();
    for number in 0..games {
        let addresses = [0, 1, number].map(|socket| way.address(socket));
        let tokens = Trio::guests(way.core()).await;
        let mut trio = Trio::seat_apart(addresses, tokens, "cottage").await.unwrap();
        // Both players move now, or the game could be aborted while the spectators are still
        // arriving.
        for _ in 0..2 {
            trio.advance().await.unwrap();
        }
        trios.push(trio);
    }

    let (memory, heard) = (way.resident_mib(), Arc::new(AtomicUsize::new(0)));
    // Each game has spectators on both gateways.
    let arrive = async |number: usize| {
        let mut socket = Socket::open(way.address(number / games), None).await;
        let game = socket.watch(trios[number % games].game_id()).await.unwrap();
        (socket, game)
    };
    let mut audience = JoinSet::new();
    let arrivals = stream::iter(0..spectators).map(arrive).buffer_unordered(64);
    arrivals
        .map(|(socket, game)| _ = audience.spawn(watch(socket, game, heard.clone())))
        .count()
        .await;

    // Gives the number of games that ended, once every spectator has had every move.
    let mut play = async |moves: usize| {
        let table = async |trio: &mut Trio| {
            let (mut pace, before) = (pace(), trio.finished);
            for _ in 0..moves {
                pace.tick().await;
                trio.advance().await.unwrap();
            }
            trio.finished - before
        };
        let endings: usize = join_all(trios.iter_mut().map(table)).await.iter().sum();
        let played = Instant::now();
        while heard.load(Relaxed) < moves * spectators {
            assert!(audience.try_join_next().is_none(), "a spectator met a wrong event");
            assert!(played.elapsed() < PATIENCE, "a spectator missed a move");
            sleep(Duration::from_millis(10)).await;
        }
        heard.store(0, Relaxed);
        endings
    };
    play(WARM_UP).await;
    let before = way.meter();
    let endings = play(moves).await;
    println!("  {}: {} moves and {endings} endings, all heard in order", way.name(), games * moves);
    let core = way.print_costs(&[before, way.meter()], games * moves);
    way.print_memory(&memory, spectators);
    audience.shutdown().await;
    core
}

async fn watch(
    mut socket: Socket,
    Game { mut id, mut version, .. }: Game,
    heard: Arc<AtomicUsize>,
) {
    loop {
        match socket.next().await.expect("a socket that stays open") {
            ServerMessage::Moved(moved) if moved.game_id == id && moved.version == version + 1 => {
                version += 1;
                heard.fetch_add(1, Relaxed);
            }
            ServerMessage::Ended { game_id, .. } if game_id == id => {}
            ServerMessage::Snapshot { game, previous_game_id: Some(last) } if last == id => {
                (id, version) = (game.id, game.version);
            }
            other => panic!("{other:?} after version {version} of {id}"),
        }
    }
}
