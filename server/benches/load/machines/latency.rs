//! What gateways add to a move in ordinary games, and what such a move costs each process.

use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::sleep;

use super::Scale;
use super::costs::Way;
use crate::network::Network;
use crate::quantile_ms;
use crate::sockets::pace;
use crate::trio::Trio;

/// Two numbers of games are measured, because moves share commits: each further move costs less
/// than the average.
const GAMES: [usize; 2] = [1000, 2000];
/// Long enough for the games to fall out of step, and so to end at different times.
const WARM_UP_S: usize = 10;
/// As long as the server takes to ping every socket once, so that pings are counted fairly.
const MEASURED_S: usize = 15;

pub async fn run(network: &Network, scale: Scale) {
    for games in GAMES.map(|games| scale.of(games)) {
        println!("{games} games with a spectator each, at a move a second:");
        let direct = measure(Way::direct(network).await, games, scale).await;
        let gateways = measure(Way::gateways(network).await, games, scale).await;
        println!("  gateways add {:.2} ms to the median move", gateways - direct);
    }
}

/// Gives the median wait, in milliseconds.
async fn measure(way: Way, games: usize, scale: Scale) -> f64 {
    let seconds = |full| Duration::from_secs(scale.of_length(full) as u64);
    let (memory, (waits, mut waited)) = (way.resident_mib(), mpsc::unbounded_channel());
    // The players are on different gateways, so that every move crosses both.
    let seat = async |number: usize| {
        let addresses = [0, 1, number].map(|socket| way.address(socket));
        let tokens = Trio::guests(way.core()).await;
        Trio::seat_apart(addresses, tokens, "cottage").await.unwrap()
    };
    let mut trios = JoinSet::new();
    let seating = stream::iter(0..games).map(seat).buffer_unordered(32);
    seating.map(|trio| _ = trios.spawn(play(trio, waits.clone()))).count().await;

    sleep(seconds(WARM_UP_S)).await;
    while waited.try_recv().is_ok() {}
    let before = way.meter();
    sleep(seconds(MEASURED_S)).await;
    let readings = [before, way.meter()];
    let mut times: Vec<_> = std::iter::from_fn(|| waited.try_recv().ok()).collect();
    assert!(trios.try_join_next().is_none(), "a trio met a wrong event");
    let [p50, p99] = [0.5, 0.99].map(|share| quantile_ms(&mut times, share));
    let rate = times.len() as f64 / seconds(MEASURED_S).as_secs_f64();
    println!("  {}: {rate:.0} moves/s, every event in order", way.name());
    println!("    from a move to the opponent: p50 {p50:.2} ms, p99 {p99:.1} ms");
    way.print_costs(&readings, times.len());
    way.print_memory(&memory, 3 * games);
    trios.shutdown().await;
    p50
}

async fn play(mut trio: Trio, waits: mpsc::UnboundedSender<Duration>) {
    let mut pace = pace();
    loop {
        pace.tick().await;
        let _ = waits.send(trio.advance().await.expect("sockets that stay open"));
    }
}
