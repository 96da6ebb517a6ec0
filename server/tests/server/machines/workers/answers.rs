//! Answers that are wrong, too large, or never come.

use super::*;

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_wrong_answer_is_counted_and_the_core_does_the_job() {
    let broker = Broker::start().await;
    let (server, tap) = (core(&broker).await, Tap::new(&broker).await);
    let truth = analyse(&server, "five-rooms").await;
    let (mut jobs, _posing) = tap.pose(&server).await;
    let mut lie = async |answer| tap.answer(&jobs.next().await, answer).await;

    let mut illegal = truth.clone();
    illegal["line"] = json!([1, 1]);
    for answer in [json!({"done": illegal}), json!("nonsense")] {
        assert_eq!(tokio::join!(analyse(&server, "five-rooms"), lie(answer)).0, truth);
    }
    let house =
        json!({"plan": {"source": "A", "walls": [[0, 1], [0, 1], [0, 1], [0, 1]]}, "opening": []});
    let fresh = Game::start(&server, json!({"house_id": null, "fresh_house": "small"}));
    let (game, ()) = tokio::join!(fresh, lie(json!({"done": house})));
    let house_id = text(&server.get(&format!("/games/{}", game.id)).await["house_id"]);
    assert!(server.get(&format!("/houses/{house_id}")).await["walls"][17].is_object());
    assert_eq!(counts(&server).await, [0, 3, 3]);

    let (moved, ()) = tokio::join!(first_move(&server), lie(json!({"done": 5})));
    assert_ne!(moved["wall"], 5);
    assert_eq!(counts(&server).await[..2], [0, 4]);
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn the_computer_moves_though_its_worker_never_answers() {
    let broker = Broker::start().await;
    let server = core(&broker).await;
    let _silent = Tap::new(&broker).await.pose(&server).await;
    assert_eq!(first_move(&server).await["version"], 1);
    assert_eq!(counts(&server).await, [0, 1, 0]);
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_job_that_is_lost_twice_stays_on_the_core() {
    let broker = Broker::start().await;
    let (server, tap) = (core(&broker).await, Tap::new(&broker).await);
    let (mut jobs, _posing) = tap.pose(&server).await;
    let leave_twice = async {
        for _ in 0..2 {
            tap.answer(&jobs.next().await, json!("leaving")).await;
        }
    };
    assert_eq!(tokio::join!(analyse(&server, "five-rooms"), leave_twice).0["plies"], 14);
    assert_eq!(counts(&server).await, [0, 2, 0]);
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_job_or_an_answer_that_is_too_large_for_the_broker_is_the_cores() {
    let settings = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&settings, "max_payload: 2048").unwrap();
    let broker = Broker::with(&["--config", settings.path().to_str().unwrap()]).await;
    let server = core(&broker).await;
    let _worker = hire(&broker, &server).await;

    let wide = format!("{}{}\n", "A".repeat(100), "B".repeat(100)).repeat(20);
    assert!(server.stranger().upload("/houses/report", wide).await.ok()["games"].is_u64());
    assert_eq!(counts(&server).await, [0, 0, 0]);
    let mut game = Game::start(&server, json!({})).await;
    game.play(&CLASSIC).await;
    assert_eq!(server.get(&format!("/games/{}/review", game.id)).await["mistakes"][0]["ply"], 10);
    analyse(&server, "five-rooms").await;
    assert_eq!(counts(&server).await, [1, 1, 0]);
}
