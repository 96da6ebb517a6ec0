//! A site has one core, in whatever order its cores and its broker start.

use rustix::process::Signal;

use super::*;

const REFUSAL: &str = "Another core is serving the site \"main\"";

async fn spawn_core(broker: &Broker) -> Server {
    let mut core = Server::stopped();
    core.spawn(&["--nats", &broker.url()]).await;
    core
}

async fn until_on_broker(broker: &Broker) {
    let tap = Tap::new(broker).await;
    eventually(async || tap.is_heard("core.present").await).await;
}

/// `loser` exits with an error, and a gateway then serves the players of `winner`.
async fn only_one_is_left(broker: &Broker, winner: &Server, loser: &mut Server) {
    let exit = tokio::time::timeout(PATIENCE, loser.exit()).await.expect("both cores run");
    assert_eq!(exit.code(), Some(1));
    assert!(loser.log().contains(REFUSAL));
    let gateway = gateway(&broker.url(), &[]).await;
    winner.guest().await.at(&gateway).connect().await.next("your_games").await;
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn of_two_cores_that_start_before_the_broker_one_stops() {
    let mut broker = Broker::start().await;
    broker.kill().await;
    let mut cores = [spawn_core(&broker).await, spawn_core(&broker).await];
    broker.revive().await;
    eventually(async || cores.iter().any(|core| core.log().contains(REFUSAL))).await;
    cores.sort_by_key(|core| core.log().contains(REFUSAL));
    let [winner, loser] = &mut cores;
    only_one_is_left(&broker, winner, loser).await;
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_core_that_reaches_the_broker_late_gives_way_though_it_started_first() {
    let mut broker = Broker::start().await;
    broker.kill().await;
    let mut late = spawn_core(&broker).await;
    late.signal(Signal::STOP);
    broker.revive().await;
    let serving = spawn_core(&broker).await;
    until_on_broker(&broker).await;
    late.signal(Signal::CONT);
    only_one_is_left(&broker, &serving, &mut late).await;
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_core_that_came_while_the_sites_own_was_away_gives_way_when_that_is_back() {
    let mut broker = Broker::start().await;
    let own = spawn_core(&broker).await;
    until_on_broker(&broker).await;
    own.signal(Signal::STOP);
    broker.kill().await;
    let mut stray = spawn_core(&broker).await;
    broker.revive().await;
    until_on_broker(&broker).await;
    own.signal(Signal::CONT);
    only_one_is_left(&broker, &own, &mut stray).await;
}
