//! The benchmark's outages at a small size: `cargo test --workspace --test outages -- --ignored`.

#![cfg(target_os = "linux")]

#[path = "../../benches/load/network.rs"]
mod network;
#[path = "../../benches/load/outages/mod.rs"]
mod outages;
#[path = "../../benches/load/process.rs"]
#[allow(dead_code, reason = "the benchmark uses the rest")]
mod process;
#[path = "../../benches/load/server.rs"]
#[allow(dead_code, reason = "the benchmark uses the rest")]
mod server;
#[path = "../../benches/load/site.rs"]
mod site;
#[path = "../../benches/load/socket.rs"]
mod socket;
#[path = "../../benches/load/trio.rs"]
#[allow(dead_code, reason = "the benchmark uses the rest")]
mod trio;

/// The only test here, since the whole program is run again inside the namespaces.
#[tokio::test]
#[ignore = "needs nats-server and root"]
async fn no_outage_loses_a_move_or_a_game() {
    let Some(network) = network::isolate(&["--ignored", "--nocapture"]) else { return };
    process::prepare();
    outages::run(&network, outages::Size { games: 24, computer_games: 4 }).await;
}
