//! Workers.

mod answers;
mod faults;
mod versions;

use futures_util::future::join_all;

use super::*;

/// Its review is proved only after seconds.
const SLOW_TO_PROVE: &str = "AELLLCCH\nAELLLCCH\nAEMMMKKH\nBBBGGGGG\nBBBIIIII\nDDDDDDJF\nNNNNNNJF";

/// A worker with one thread, once the core has counted it.
async fn hire(broker: &Broker, server: &Server) -> Machine {
    let before = server.metric("workers").await;
    let worker = Machine::worker(&broker.url(), &["--threads", "1"]).await;
    reaches(server, "workers", before + 1).await;
    worker
}

async fn logs(machine: &Machine, words: &str) {
    eventually(async || machine.log().contains(words)).await;
}

/// The jobs that workers did, those that were done again, and the bad answers.
async fn counts(server: &Server) -> Vec<u64> {
    let names = ["worker_jobs_total", "worker_jobs_redone_total", "worker_bad_answers_total"];
    join_all(names.map(|name| server.metric(name))).await
}

async fn analyse(server: &Server, house_id: &str) -> Value {
    server.stranger().post("/analysis", json!({"house_id": house_id})).await.ok()
}

/// Starts a game against the computer, with `terms` over the usual ones.
async fn challenge(server: &Server, terms: Value) -> (Connection, Value) {
    let mut socket = server.guest().await.connect().await;
    let mut snapshot = socket.ask(Connection::proposal("play_computer", terms), "snapshot").await;
    (socket, snapshot["game"].take())
}

/// The computer's first move.
async fn first_move(server: &Server) -> Value {
    let terms = json!({"level": 3, "role": "sheriff", "clock": minutes(5)});
    challenge(server, terms).await.0.next("moved").await
}

/// Asks for a review that needs a proof, and returns its path.
async fn start_proof(server: &Server) -> String {
    let house = server.guest().await.upload("/houses", SLOW_TO_PROVE).await.ok();
    let mut game = Game::start(server, json!({"house_id": house["id"]})).await;
    game.both_move().await;
    game.sheriff.ask(game.message("resign"), "ended").await;
    let path = format!("/games/{}/review", game.id);
    assert_eq!(server.get(&path).await["proving"], true);
    path
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_worker_gives_the_answers_that_the_core_would_have() {
    let broker = Broker::start().await;
    let (server, alone) = (core(&broker).await, Server::start().await);
    let worker = hire(&broker, &server).await;
    assert_eq!((worker.ready.as_str(), server.metric("worker_threads").await), ("working", 1));
    let answers = async |server: &Server| {
        let mut game = Game::start(server, json!({})).await;
        game.play(&CLASSIC).await;
        let review = server.get(&format!("/games/{}/review", game.id)).await;
        [review, analyse(server, "five-rooms").await, server.get("/houses/five-rooms/report").await]
    };
    assert_eq!(answers(&server).await, answers(&alone).await);
    assert_eq!(counts(&server).await, [3, 0, 0]);
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_worker_generates_deals_and_moves() {
    let broker = Broker::start().await;
    let server = core(&broker).await;
    let _worker = hire(&broker, &server).await;
    let fresh = json!({"house_id": null, "fresh_house": "small", "head_start": true});
    let game = Game::start(&server, fresh).await;
    assert_ne!(server.get(&format!("/games/{}", game.id)).await["moves"], json!([]));
    assert_eq!(counts(&server).await, [1, 0, 0]);

    // On a slow machine, the core may give up waiting for a move.
    eventually(async || {
        assert_eq!(first_move(&server).await["role"], "gangster");
        counts(&server).await[0] > 1
    })
    .await;
    let before = counts(&server).await[0];
    Game::start(&server, json!({"head_start": true})).await;
    let after = counts(&server).await;
    assert!(after[0] > before && after[2] == 0, "{after:?}");
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn no_job_goes_to_a_busy_worker_and_every_worker_gets_some() {
    let broker = Broker::start().await;
    let server = core(&broker).await;
    let workers = [hire(&broker, &server).await, hire(&broker, &server).await];
    join_all((0..40).map(|_| analyse(&server, "five-rooms"))).await;
    assert!(workers.iter().all(|worker| worker.log().contains("starting a job")));
    assert_eq!(counts(&server).await[1..], [0, 0]);
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_worker_serves_only_its_own_site() {
    let broker = Broker::start().await;
    let (server, other) =
        (core(&broker).await, core_with(&broker, |nats| nats.site = "other".into()).await);
    let _worker = hire(&broker, &server).await;
    assert_eq!(analyse(&other, "five-rooms").await, analyse(&server, "five-rooms").await);
    assert_eq!([counts(&server).await, counts(&other).await], [[1, 0, 0], [0, 0, 0]]);
    assert_eq!(other.metric("workers").await, 0);
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn nothing_about_a_person_crosses_the_broker() {
    let broker = Broker::start().await;
    let server = core(&broker).await;
    let _worker = hire(&broker, &server).await;
    let mut jobs = Tap::new(&broker).await.listen("workers.jobs.*").await;
    let author = server.account("Reynard").await;
    let house = author.upload("/houses", "# Reynard's den\nAABBCC\nDDDEEE").await.ok();
    let terms = json!({"level": 1, "role": "sheriff", "house_id": house["id"]});
    let mut socket = author.connect().await;
    socket.ask(Connection::proposal("play_computer", terms), "moved").await;
    author.post("/analysis", json!({"house_id": house["id"]})).await.ok();
    for name in ["move", "analysis"] {
        let job = jobs.next().await.body;
        assert_eq!(job["name"], name);
        for secret in ["Reynard", "127.0.0.1", &author.id, author.token.as_ref().unwrap()] {
            assert!(!job.to_string().contains(secret), "{job}");
        }
    }
}
