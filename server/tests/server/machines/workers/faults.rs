//! Workers, cores and brokers that come and go.

use rustix::process::Signal;

use super::*;

const PROVING: &str = "\"proof\"";

#[tokio::test]
#[ignore = "needs nats-server"]
async fn the_job_of_a_killed_worker_is_done_by_the_core() {
    let broker = Broker::start().await;
    let server = core_with(&broker, |_| {}).await;
    let mut worker = hire(&broker, &server).await;
    let kill = async {
        logs(&worker, "starting a job").await;
        worker.kill().await;
    };
    assert!(tokio::join!(analyse(&server, "castle"), kill).0["line"][0].is_u64());
    assert_eq!(counts(&server).await, [0, 1, 0]);
    reaches(&server, "workers", 0).await;
    assert_eq!(first_move(&server).await["version"], 1);
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn the_proof_of_a_frozen_worker_goes_to_another_and_the_first_drops_it_when_it_wakes() {
    let broker = Broker::start().await;
    let server = core_with(&broker, |_| {}).await;
    let first = hire(&broker, &server).await;
    let path = start_proof(&server).await;
    logs(&first, PROVING).await;
    let second = hire(&broker, &server).await;
    first.signal(Signal::STOP);
    logs(&second, PROVING).await;
    reaches(&server, "workers", 1).await;
    first.signal(Signal::CONT);
    logs(&first, "no longer wanted").await;
    reaches(&server, "workers", 2).await;

    while server.get(&format!("{path}?wait=true")).await["proving"] == true {}
    assert_eq!(server.get(&path).await["positions"][0]["exact"], true);
    assert_eq!(counts(&server).await[2], 0);
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_worker_that_is_told_to_stop_hands_its_proof_back_and_says_goodbye() {
    let broker = Broker::start().await;
    let server = core(&broker).await;
    let mut worker = hire(&broker, &server).await;
    start_proof(&server).await;
    logs(&worker, PROVING).await;
    worker.signal(Signal::TERM);
    assert!(worker.exit().await.success());
    reaches(&server, "workers", 0).await;
    reaches(&server, "worker_jobs_redone_total", 1).await;
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_worker_waits_for_a_core_and_drops_the_jobs_of_one_that_has_died() {
    let broker = Broker::start().await;
    let (worker, mut server) = (Machine::worker(&broker.url(), &[]).await, Server::stopped());
    let flags = ["--nats", &broker.url(), "--nats-timeout-ms", "60000"];
    server.spawn(&flags).await;
    reaches(&server, "workers", 1).await;
    start_proof(&server).await;
    logs(&worker, PROVING).await;
    server.stop().await;
    logs(&worker, "no longer wanted").await;

    server.spawn(&flags).await;
    reaches(&server, "workers", 1).await;
    analyse(&server, "five-rooms").await;
    assert_eq!(counts(&server).await, [1, 0, 0]);
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn the_core_works_alone_until_the_broker_is_back() {
    let mut broker = Broker::start().await;
    let server = core(&broker).await;
    let _worker = hire(&broker, &server).await;
    broker.kill().await;
    assert_eq!(first_move(&server).await["version"], 1);
    reaches(&server, "workers", 0).await;
    let alone = analyse(&server, "five-rooms").await;

    broker.revive().await;
    reaches(&server, "workers", 1).await;
    for _ in 0..3 {
        assert_eq!(analyse(&server, "five-rooms").await, alone);
    }
    assert_eq!(counts(&server).await[0], 3);
}
