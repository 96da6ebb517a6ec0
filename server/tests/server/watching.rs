//! Spectators and presence.

use crate::support::*;

#[tokio::test]
async fn whoever_joins_during_play_gets_every_later_move_once() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    let id = game.id.clone();
    let arrivals = async {
        let mut spectators = Vec::new();
        for _ in 0..15 {
            spectators.push(server.spectator(&id).await);
        }
        spectators
    };
    for (mut spectator, found) in tokio::join!(arrivals, game.play(&CLASSIC)).0 {
        let later = spectator.all("moved").await.into_iter().map(|mut moved| moved["wall"].take());
        let seen: Vec<_> =
            found["moves"].as_array().unwrap().iter().cloned().chain(later).collect();
        assert_eq!(json!(seen), json!(CLASSIC));
    }
}

#[tokio::test]
async fn spectators_are_counted_and_can_stop_watching() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    let (mut first, _) = server.spectator(&game.id).await;
    let (mut second, found) = server.spectator(&game.id).await;
    assert_eq!(found["watchers"], 2);
    first.until("watchers", |told| told["count"] == 2).await;

    second.send(json!({"type": "unwatch", "game_id": game.id})).await;
    first.until("watchers", |told| told["count"] == 1).await;
    game.play(&[1]).await;
    first.next("moved").await;
    assert!(second.all("moved").await.is_empty());
}

#[tokio::test]
async fn one_socket_follows_several_games() {
    let server = Server::start().await;
    let (mut one, mut other) =
        (Game::start(&server, json!({})).await, Game::start(&server, json!({})).await);
    let (mut spectator, _) = server.spectator(&one.id).await;
    spectator.watch(&other.id).await;
    other.play(&[2]).await;
    one.play(&[1]).await;
    assert_eq!(spectator.next("moved").await["game_id"], other.id);
    assert_eq!(spectator.next("moved").await["game_id"], one.id);
}

#[tokio::test]
async fn closing_one_of_two_tabs_is_not_leaving() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    let mut tab = game.gangster.person.connect().await;
    assert_eq!(tab.next("your_games").await["game_ids"], json!([game.id]));
    tab.watch(&game.id).await;

    game.gangster = tab;
    eventually(async || server.metric("sockets").await == 2).await;
    game.play(&[1]).await;
    assert!(game.sheriff.all("presence").await.is_empty());

    let person = game.gangster.person.clone();
    drop(game.gangster);
    assert_eq!(game.sheriff.next("presence").await["presence"]["present"]["gangster"], false);
    let mut back = person.connect().await;
    back.watch(&game.id).await;
    assert_eq!(game.sheriff.next("presence").await["presence"]["present"]["gangster"], true);
}

#[tokio::test]
async fn a_phone_that_slept_plays_on_while_its_old_socket_lingers() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({"clock": minutes(3)})).await;
    let woken = game.gangster.person.connect().await;
    let _asleep = std::mem::replace(&mut game.gangster, woken);
    game.gangster.watch(&game.id).await;
    assert_eq!(game.play(&CLASSIC).await["version"], 11);
}

#[tokio::test]
async fn a_match_that_nobody_follows_leaves_memory_and_comes_back() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    game.play(&[1, 4]).await;
    let unwatch = game.message("unwatch");
    game.gangster.send(unwatch.clone()).await;
    game.sheriff.send(unwatch).await;
    eventually(async || server.metric("matches").await == 0).await;
    assert_eq!(game.reconnect().await["moves"], json!([1, 4]));
    assert_eq!(game.play(&[8]).await["to"], "D");
}
