//! Timed games on two gateways, while one is cut off and then each kind of process is killed.
//!
//! The benchmark and `tests/outages` both run this. It checks no speed, and only prints it.

mod client;
mod crowd;
mod faults;
mod player;
mod view;

use std::collections::HashMap;
use std::time::Duration;

use catchme_protocol::Game;
use tokio::task::LocalSet;

use self::crowd::Crowd;
use self::view::View;
use crate::network::{Network, WORKERS};
use crate::server::Server;
use crate::site::Site;

#[derive(Clone, Copy)]
pub struct Size {
    /// The number of games between people. Every game has two spectators, also against the
    /// computer.
    pub games: usize,
    pub computer_games: usize,
}

pub async fn run(network: &Network, size: Size) {
    let mut site = Site::start(network).await;
    let mut worker = site.worker(network, WORKERS[0]).await;
    let scenario = async {
        let crowd = Crowd::seat(&site, size).await;
        crowd.until_playing(|_| true).await;
        println!(
            "outages under {} games between people and {} against the computer, on {} sockets:",
            size.games,
            size.computer_games,
            crowd.clients().count()
        );
        faults::cut_gateway(&crowd, network).await;
        faults::kill_core(&crowd, &mut site).await;
        faults::kill_broker(&crowd, &mut site).await;
        faults::kill_worker(&crowd, &site, &mut worker).await;
        let mut worker = site.worker(network, WORKERS[1]).await;
        faults::kill_gateway(&crowd, &mut site).await;
        crowd.finish().await;
        assert!(worker.is_running(), "the second worker has ended");
        // The core is restarted, so that the games are compared with what is on the disk.
        site.core.process.kill().await;
        site.core.start().await;
        compare(&crowd, &site.core).await;
    };
    LocalSet::new().run_until(scenario).await;
}

/// Checks each client's view of each game against the stored game. Nothing is ever taken out of a
/// view, so if it is right at the end, everything that the client was told was right.
async fn compare(crowd: &Crowd, core: &Server) {
    let ids = crowd
        .clients()
        .flat_map(|it| it.views.iter().map(|view| view.id.clone()).collect::<Vec<_>>());
    let mut stored = HashMap::new();
    for id in ids.collect::<std::collections::HashSet<_>>() {
        let game: Game =
            serde_json::from_str(&core.get(&format!("/api/v1/games/{id}")).await).unwrap();
        stored.insert(id, game);
    }
    for client in crowd.clients() {
        for view in &client.views {
            assert_eq!(
                *view,
                View::of(&stored[&view.id]),
                "what a client was told, and what is stored"
            );
        }
        for pair in client.views.windows(2) {
            assert_eq!(
                stored[&pair[0].id].next_game_id.as_ref(),
                Some(&pair[1].id),
                "a missed game"
            );
        }
    }
    let moves: usize = stored.values().map(|game| game.moves.len()).sum();
    // First moves come off no clock.
    let charged = stored.values().flat_map(|game| game.move_times_ms.iter().skip(2));
    println!(
        "  all {moves} moves of {} games are stored as every client was told them",
        stored.len()
    );
    println!(
        "  nobody lost on time: players think for up to 2 s, and the most charged was {:.1?}",
        Duration::from_millis(*charged.max().unwrap())
    );
}
