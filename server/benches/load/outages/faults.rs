//! Each fault, with the proof that it was felt and that every game went on afterwards.

use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::crowd::Crowd;
use crate::network::{GATEWAYS, Network};
use crate::process::Process;
use crate::site::{PATIENCE, Site};

const CUT: Duration = Duration::from_secs(10);

pub async fn cut_gateway(crowd: &Crowd, network: &Network) {
    // For each client, whether the cut should leave it playing: it is on the second gateway, and
    // its game has no player on the first.
    let mut is_unharmed = Vec::new();
    for table in &crowd.tables {
        let clients = || table.iter().map(|client| client.borrow());
        let can_play = clients().all(|client| client.gateway == 1 || client.player.is_none());
        is_unharmed.extend(clients().map(|client| can_play && client.gateway == 1));
    }
    network.cut(GATEWAYS[0]);
    let began = Instant::now();
    crowd.until_each("pause", |_, it| it.gateway == 1 || it.paused_at.is_some()).await;
    crowd.until_playing(|number| is_unharmed[number]).await;
    sleep_until(began + CUT).await;
    network.mend(GATEWAYS[0]);
    recover(crowd, "a gateway cut off for 10 s", began).await;

    let spared: usize = crowd.clients().filter_map(|it| Some(it.player.as_ref()?.spared)).sum();
    let refusals: usize = crowd.clients().map(|client| client.refusals).sum();
    assert!(spared > 0, "the cut outlasted nobody's clock, and so shows nothing");
    assert!(refusals > 0, "nobody tried to play during the cut");
    println!("    it outlasted {spared} running clocks, and {refusals} requests were refused");
}

pub async fn kill_core(crowd: &Crowd, site: &mut Site) {
    let began = Instant::now();
    site.core.process.kill().await;
    crowd.until_each("pause", |_, client| client.paused_at.is_some()).await;
    site.core.start().await;
    recover(crowd, "the core killed, and started once all were told", began).await;
}

pub async fn kill_broker(crowd: &Crowd, site: &mut Site) {
    let began = Instant::now();
    site.broker.process.kill().await;
    crowd.until_each("pause", |_, client| client.paused_at.is_some()).await;
    site.broker.start().await;
    recover(crowd, "the broker killed, and started once all were told", began).await;
}

/// Kills the only worker during a search, so that the core must then do the work itself.
pub async fn kill_worker(crowd: &Crowd, site: &Site, worker: &mut Process) {
    // First, the worker must be getting jobs again after the earlier faults.
    let done = site.metric("worker_jobs_total").await;
    site.until_metric("worker_jobs_total", |jobs| jobs > done).await;
    let searching = async {
        loop {
            let before = worker.cpu_seconds();
            sleep(Duration::from_millis(50)).await;
            if worker.cpu_seconds() - before > 0.015 {
                break;
            }
        }
    };
    timeout(PATIENCE, searching).await.expect("a job for the worker");
    let began = Instant::now();
    worker.kill().await;
    recover(crowd, "the only worker killed in a search", began).await;
}

pub async fn kill_gateway(crowd: &Crowd, site: &mut Site) {
    let began = Instant::now();
    crowd.hall.killed_gateway.set(Some(0));
    site.gateways[0].process.kill().await;
    crowd.until_each("move to the other gateway", |_, client| client.gateway == 1).await;
    recover(crowd, "a gateway killed", began).await;
}

/// Waits for every game to go on, and prints the pauses since the fault `began`.
async fn recover(crowd: &Crowd, fault: &str, began: Instant) {
    let mended = Instant::now();
    crowd.until_each("end of the pause", |_, client| client.paused_at.is_none()).await;
    crowd.until_playing(|_| true).await;
    let pauses: Vec<_> = crowd
        .clients()
        .flat_map(|client| client.pauses.clone())
        .filter(|&(from, _)| from >= began)
        .collect();
    println!("  {fault}: two more moves in every game {:.1?} later", mended.elapsed());
    let Some(told) = pauses.iter().map(|&(from, _)| from - began).max() else {
        return println!("    no pause");
    };
    let longest = pauses.iter().map(|&(from, to)| to - from).max().unwrap();
    let over = pauses.iter().map(|&(_, to)| to - began).max().unwrap();
    println!(
        "    {} pauses, all begun {told:.2?} after the fault and over after {over:.2?}; the longest {longest:.2?}",
        pauses.len()
    );
}
