//! Floods of messages, and of sockets.

use futures_util::future::join_all;

use super::*;

/// Each kind of message that names something, with the refusal that a made-up id gets.
fn made_up(id: &str) -> [(Value, &'static str); 8] {
    [
        (json!({"type": "move", "game_id": id, "version": 0, "wall": 1}), "game_not_found"),
        (json!({"type": "watch", "game_id": id}), "game_not_found"),
        (json!({"type": "chat", "game_id": id, "text": "hi"}), "game_not_found"),
        (json!({"type": "rematch", "game_id": id}), "game_not_found"),
        (json!({"type": "watch_tournament", "tournament_id": id}), "tournament_not_found"),
        (json!({"type": "watch_entrant", "tournament_id": id}), "tournament_not_found"),
        (json!({"type": "join_lobby", "lobby_id": id}), "lobby_not_found"),
        (json!({"type": "cancel_lobby", "lobby_id": id}), "lobby_not_found"),
    ]
}

#[tokio::test]
async fn made_up_ids_start_no_match_and_each_is_refused_while_a_game_goes_on() {
    let server = limited_server().await;
    let mut game = Game::start(&server, json!({})).await;
    let senders = [server.stranger(), server.guest().await];
    let flood = join_all((0..40).map(async |number| {
        let sender = &senders[number % 2];
        let mut socket = sender.connect().await;
        let messages = (0..10).flat_map(|round| made_up(&format!("none{number}x{round}")));
        let mut expected = Vec::new();
        for (index, (mut message, code)) in messages.enumerate() {
            let needs_token = code == "lobby_not_found" && sender.token.is_none();
            expected.push(json!(if needs_token { "token_required" } else { code }));
            message["ref"] = json!(index);
            socket.send(message).await;
        }
        for _ in &expected {
            let refusal = socket.next("error").await;
            assert_eq!(refusal["code"], expected[refusal["ref"].as_u64().unwrap() as usize]);
        }
    }));
    let watch_matches = async {
        loop {
            assert_eq!(server.metric("matches").await, 1);
        }
    };
    tokio::select! {
        _ = async { tokio::join!(flood, game.play(&CLASSIC)) } => {}
        () = watch_matches => {}
    }
}

#[tokio::test]
async fn an_oversized_message_is_not_echoed() {
    let server = Server::start().await;
    let long = "x".repeat(30_000);
    let message = json!({"type": "watch", "game_id": long, "ref": long});
    let refusal = server.stranger().connect().await.ask(message, "error").await;
    assert!(refusal["code"] == "too_large" && refusal.to_string().len() < 300, "{refusal}");
}

#[tokio::test]
async fn an_address_has_a_thousand_tokenless_sockets_and_its_players_still_connect() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let files = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files }).unwrap();
    let server = limited_server().await;
    let (stranger, mut sockets) = (server.stranger(), Vec::new());
    for _ in 0..1000 {
        sockets.push(stranger.connect().await);
    }
    assert_eq!(stranger.try_connect(&[]).await.err(), Some(409));
    assert!(stranger.try_connect(&[("x-forwarded-for", "192.0.2.1")]).await.is_ok());
    server.guest().await.connect().await;
    sockets.pop();
    eventually(async || stranger.try_connect(&[]).await.is_ok()).await;
}

#[tokio::test]
async fn an_address_cannot_bring_every_stored_game_into_memory() {
    let server = limited_server().await;
    let game = Game::start(&server, json!({})).await;
    server
        .sql(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 101)
            INSERT INTO games (seq, id, house_id, gangster_id, sheriff_id, private, rated, started_at)
            SELECT 1000 + i, 'game' || i, house_id, gangster_id, sheriff_id, 0, 0, started_at FROM n, games",
        )
        .await;
    let mut sockets = join_all((0..30).map(async |_| {
        let mut socket = server.stranger().connect().await;
        for number in 1..=100 {
            socket.watch(&format!("game{number}")).await;
        }
        socket
    }))
    .await;
    let mut last = server.stranger().connect().await;
    for id in [&game.id, "game1", "game2"] {
        last.watch(id).await;
    }
    let refusal = last.ask(json!({"type": "watch", "game_id": "game101"}), "error").await;
    assert_eq!(refusal["details"], json!({"what": "network_games", "limit": 3000}));
    sockets.push(server.spectator("game101").await.0);
}
