//! Workers and cores that cannot work together.

use super::*;
use crate::machines::tap::hello;

const REFUSAL: &str = "cannot work with a core of version 99.0.0: upgrade the worker.";

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_worker_refuses_a_newer_core_before_it_offers_a_thread() {
    let broker = Broker::start().await;
    let (tap, url) = (Tap::new(&broker).await, broker.url());
    let mut hellos = tap.listen("workers.hello").await;
    let greet = async {
        let hello = hellos.next().await;
        assert_eq!(hello.body["threads"], json!({}));
        tap.answer(&hello, json!({"version": future()})).await;
    };
    let words = ["worker", "--nats", &url];
    let said = tokio::join!(Machine::try_start(&words), greet).0.err().unwrap();
    assert!(said.lines().any(|line| line.ends_with(REFUSAL)), "{said}");
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_worker_whose_core_is_upgraded_takes_no_job_and_exits() {
    let broker = Broker::start().await;
    let (mut worker, tap) = (Machine::worker(&broker.url(), &[]).await, Tap::new(&broker).await);
    let mut hellos = tap.listen("workers.hello").await;
    let hello = hellos.next().await;
    let answer = tap.ask("workers.jobs.moves", json!({"version": future()})).await;
    assert!(text(&answer["unable"]).ends_with(REFUSAL), "{answer}");

    tap.answer(&hello, json!({"version": future()})).await;
    loop {
        tokio::select! {
            status = worker.exit() => break assert_eq!(status.code(), Some(1)),
            hello = hellos.next() => tap.answer(&hello, json!({"version": future()})).await,
        }
    }
    assert!(worker.log().contains(REFUSAL));
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn the_core_tells_a_worker_of_another_version_its_own_and_does_not_count_it() {
    let broker = Broker::start().await;
    let (server, tap) = (core(&broker).await, Tap::new(&broker).await);
    let own = tap.own_version().await;
    assert_eq!(tap.ask("workers.hello", hello(future())).await["version"], own);
    assert_eq!(server.metric("workers").await, 0);

    let same_wire = json!({"wire": own["wire"], "release": "99.0.0"});
    tap.ask("workers.hello", hello(same_wire)).await;
    assert_eq!(server.metric("workers").await, 1);
}
