//! Games against the computer.

use futures_util::future::join_all;

use crate::support::*;

async fn challenge(socket: &mut Connection, terms: Value) -> Value {
    socket.ask(Connection::proposal("play_computer", terms), "snapshot").await["game"].take()
}

/// Crosses the lowest wall each turn, and returns the result.
async fn play_out(socket: &mut Connection, role: &str, mut state: Value) -> Value {
    let id = text(&state["id"]);
    while state["type"] != "ended" {
        if state["turn"] == role {
            socket
                .cross(
                    &id,
                    state["version"].as_u64().unwrap(),
                    state["legal"][0].as_u64().unwrap() as u16,
                )
                .await;
        }
        state = socket.read().await.unwrap();
        assert_ne!(state["type"], "error", "{state}");
    }
    state["result"].take()
}

#[tokio::test]
async fn the_strongest_level_wins_five_rooms_as_the_sheriff_and_grants_a_rematch() {
    let server = Server::start().await;
    let mut socket = server.guest().await.connect().await;
    let game = challenge(&mut socket, json!({"level": 6})).await;
    assert_eq!(
        (&game["players"]["sheriff"]["kind"], &game["players"]["sheriff"]["level"]),
        (&json!("computer"), &json!(6))
    );
    assert_eq!(play_out(&mut socket, "gangster", game.clone()).await["winner"], "sheriff");
    assert_eq!(server.get("/houses/five-rooms/results").await["wins"]["sheriff"], 0);

    socket.ask(json!({"type": "rematch", "game_id": game["id"]}), "snapshot").await;
    assert_eq!(socket.next("moved").await["role"], "gangster");
    assert_eq!(
        socket.refusal(Connection::proposal("play_computer", json!({"level": 7}))).await,
        "bad_terms"
    );
}

#[tokio::test]
async fn a_game_against_the_computer_is_watched_and_survives_a_kill() {
    let mut server = Server::process().await;
    let person = server.guest().await;
    let terms = json!({"level": 6, "role": "sheriff", "house_id": "castle", "clock": minutes(5)});
    let id = text(&challenge(&mut person.connect().await, terms).await["id"]);
    server.restart().await;

    let (mut spectator, _) = server.spectator(&id).await;
    let mut socket = person.connect().await;
    let game = socket.watch(&id).await;
    let result = play_out(&mut socket, "sheriff", game).await;
    assert_eq!(spectator.next("ended").await["result"], result);
}

#[tokio::test]
async fn fifty_games_at_once_all_get_their_replies() {
    let server = Server::start().await;
    let replies = join_all((0..50).map(async |_| {
        let mut socket = server.guest().await.connect().await;
        challenge(
            &mut socket,
            json!({"level": 6, "role": "sheriff", "house_id": "castle", "clock": minutes(5)}),
        )
        .await;
        socket.next("moved").await
    }));
    let people = async { Game::start(&server, json!({})).await.play(&CLASSIC).await };
    let (replies, last) = tokio::join!(replies, people);
    assert!(replies.iter().all(|moved| moved["version"] == 1));
    assert_eq!(last["version"], 11);
}

#[tokio::test]
async fn a_lobby_can_ask_for_a_fresh_house() {
    let server = Server::start().await;
    let game = Game::start(&server, json!({"house_id": null, "fresh_house": "small"})).await;
    let house_id = text(&server.get(&format!("/games/{}", game.id)).await["house_id"]);
    let house = server.get(&format!("/houses/{house_id}")).await;
    assert_eq!((&house["builtin"], &house["published"]), (&json!(false), &json!(false)));
    assert!(house["walls"].as_array().unwrap().len() > 16);
}
