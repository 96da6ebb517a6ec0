//! Nobody keeps the engine or the fresh houses to themselves. These show who goes first; how long
//! that takes is in the load benchmark.

use reqwest::Method;

use crate::support::*;

const QUICK_PAIR: &str = r#"{"type": "quick_pair", "clock": null}"#;

async fn pair(server: &Server) -> [Connection; 2] {
    let mut sockets = [server.guest().await.connect().await, server.guest().await.connect().await];
    for socket in &mut sockets {
        socket.send(QUICK_PAIR.parse().unwrap()).await;
    }
    for socket in &mut sockets {
        socket.next("snapshot").await;
    }
    sockets
}

#[tokio::test]
async fn a_review_goes_ahead_of_somebody_elses_long_queue() {
    let server =
        Server::with(|config| config.trusted_proxies = vec!["127.0.0.1/32".parse().unwrap()]).await;
    let mut game = Game::start(&server, json!({})).await;
    game.play(&CLASSIC).await;
    let greedy = server.guest().await;
    let analyse = |_| {
        let request = greedy.request(Method::POST, "/api/v1/analysis", &[]);
        tokio::spawn(request.json(&json!({"house_id": "castle"})).send())
    };
    let mut requests: futures_util::stream::FuturesUnordered<_> = (0..200).map(analyse).collect();
    while futures_util::StreamExt::next(&mut requests).await.unwrap().unwrap().unwrap().status()
        != 503
    {}

    let review = format!("/api/v1/games/{}/review", game.id);
    server.stranger().fetch(&review, &[("x-forwarded-for", "192.0.2.1")]).await.ok();
    game.sheriff.person.post("/analysis", json!({"house_id": "five-rooms"})).await.ok();
    assert!(server.metric("studies").await > 10, "the others had to wait for the queue");
}

#[tokio::test]
async fn somebody_who_asks_for_many_houses_holds_up_neither_a_pairing_nor_their_own_move() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    game.gangster = game.gangster.hog_houses().await;
    game.play(&[1]).await;
    let [mut first, _] = pair(&server).await;
    assert_eq!(first.all("waiting_for_house").await[0]["ahead"], 1);
    assert!(game.gangster.all("snapshot").await.len() < HOGGED);
}

#[tokio::test]
async fn the_stock_survives_a_restart_and_those_beyond_it_are_told_to_wait() {
    let mut server = Server::with(|config| config.house_stock = 2).await;
    eventually(async || server.metric("fresh_houses").await == 4).await;
    let mut config = server.stop().await.unwrap();
    config.house_stock = 0;
    server.run_here(config).await;
    for waits in [0, 0, 1] {
        for mut socket in pair(&server).await {
            assert_eq!(socket.all("waiting_for_house").await.len(), waits);
        }
    }
    server.restart().await;
    assert_eq!(server.metric("fresh_houses").await, 2, "a house that was used is back");
    assert_eq!(
        server.count("SELECT count(DISTINCT source) FROM houses WHERE NOT builtin").await,
        3
    );
}
