//! `kill -9` in the middle of a tournament.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use futures_util::future::join_all;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use reqwest::Method;

use super::*;

/// What the players have been told.
#[derive(Default)]
struct Told {
    /// The winner's role, by game.
    winners: RefCell<HashMap<String, Value>>,
    count: Cell<usize>,
}

/// Plays every game that the player has or gets, briefly, until the server dies.
async fn play_on(person: &Person, told: &Told) {
    let Ok(mut socket) = person.try_connect(&[]).await else { return };
    let mut roles = HashMap::new();
    while let Ok(mut message) = socket.read().await {
        match text(&message["type"]).as_str() {
            "your_games" => {
                for id in list(&message["game_ids"]) {
                    socket.send(json!({"type": "watch", "game_id": id})).await;
                }
            }
            "snapshot" => {
                message = message["game"].take();
                message["game_id"] = message["id"].clone();
                let is_gangster = message["players"]["gangster"]["id"] == person.id;
                roles
                    .insert(text(&message["id"]), if is_gangster { "gangster" } else { "sheriff" });
            }
            "ended" | "moved" => {}
            _ => continue,
        }
        told.count.set(told.count.get() + 1);
        let Some(id) = message["game_id"].as_str() else { continue };
        if message["result"].is_object() {
            told.winners.borrow_mut().insert(id.to_owned(), message["result"]["winner"].clone());
            if let Some(next) = message["next_game_id"].as_str() {
                socket.send(json!({"type": "watch", "game_id": next})).await;
            }
        } else if message["turn"] == roles[id] {
            let wall = message["surrenders"].get(0).unwrap_or(&message["legal"][0]);
            socket
                .cross(id, message["version"].as_u64().unwrap(), wall.as_u64().unwrap() as u16)
                .await;
        }
    }
}

/// Presses for the next round again and again, also where the answer was lost.
async fn press_on(event: &Event, round: &Cell<u64>) {
    loop {
        let path = format!("/api/v1{}", event.path("/rounds"));
        let press = event.organiser.request(Method::POST, &path, &[]);
        match press.json(&json!({"round": round.get()})).send().await {
            Ok(answer) if answer.status() == 200 => round.set(round.get() + 1),
            Ok(_) => tokio::time::sleep(ms(5)).await,
            Err(_) => return,
        }
    }
}

#[tokio::test]
async fn kills_at_any_moment_lose_no_result_and_double_no_game_or_round() {
    const ROUNDS: usize = 9;
    let (mut server, mut rng) = (Server::process().await, StdRng::seed_from_u64(12));
    let event = Event::with(&server, 9, json!({"rounds": ROUNDS, "clock": minutes(30)})).await;
    let (told, round, mut kills) = (Told::default(), Cell::new(1), 0);
    let is_over = async || event.look().await["status"] == "finished";
    while !is_over().await {
        // One kill in four comes as the organiser's press arrives.
        let enough = told.count.get() + rng.random_range(0..80_usize).saturating_sub(20);
        let delay = ms(rng.random_range(0..15));
        let players = join_all(event.players.iter().map(|player| play_on(player, &told)));
        let kill = async {
            eventually(async || told.count.get() >= enough || is_over().await).await;
            tokio::time::sleep(delay).await;
            server.stop().await;
        };
        tokio::join!(players, press_on(&event, &round), kill);
        server.restart().await;
        kills += 1;
    }
    assert!(kills >= 5, "{kills} kills");

    let (after, winners) = (event.look().await, told.winners.take());
    assert_eq!(list(&after["pairings"]).len(), 5 * ROUNDS);
    assert_eq!(server.count("SELECT count(*) FROM games").await, 8 * ROUNDS as i64);
    assert_eq!(column(&after["standings"], "/duels"), json!(vec![8; 9]));
    for pairing in list(&after["pairings"]).iter().filter(|it| it["player_ids"][1].is_string()) {
        let mut points = [0, 0];
        for id in list(&pairing["game_ids"]).iter().map(text) {
            let game = server.get(&format!("/games/{id}")).await;
            let winner = &game["result"]["winner"];
            assert!(winners.get(&id).is_none_or(|told| told == winner), "{game}");
            points[usize::from(game["players"][text(winner)]["id"] != pairing["player_ids"][0])] +=
                1;
        }
        assert_eq!((&pairing["points"], points[0] + points[1]), (&json!(points), 2));
    }
}

#[tokio::test]
async fn an_order_to_rename_an_entrant_is_done_if_the_tournament_has_gone_meanwhile() {
    let mut server = Server::process().await;
    let entries = json!([{"tournament_id": "gone", "name": "Bob"}]);
    let order =
        json!({"order": "rename", "player_id": server.guest().await.id, "entries": entries});
    server.sql(&format!("INSERT INTO orders (body) VALUES ('{order}')")).await;
    server.restart().await;
    eventually(async || server.count("SELECT count(*) FROM orders").await == 0).await;
}
