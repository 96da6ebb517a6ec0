//! `kill -9`.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use futures_util::future::join_all;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::support::*;

#[tokio::test]
async fn a_killed_game_resumes_with_its_clock_on_hold_until_the_mover_is_back() {
    let mut server = Server::process().await;
    let mut game = Game::start(&server, json!({"clock": minutes(3)})).await;
    let before = game.play(&CLASSIC[..5]).await["clock"].take();
    server.restart().await;

    let (mut spectator, found) = server.spectator(&game.id).await;
    assert_eq!(found["moves"], json!(CLASSIC[..5]));
    assert_eq!(
        found["clock"],
        json!({"gangster_ms": before["gangster_ms"], "sheriff_ms": before["sheriff_ms"], "running": null})
    );
    game.reconnect().await;
    assert_eq!(spectator.next("clock").await["clock"]["running"], "sheriff");
    game.play(&CLASSIC[5..]).await;
    assert_eq!(spectator.next("ended").await["result"]["reason"], "escaped");
}

/// All that players were told, by game.
#[derive(Default)]
struct Told {
    moves: RefCell<HashMap<(String, u64), Value>>,
    endings: RefCell<HashMap<String, Value>>,
    count: Cell<usize>,
}

/// Plays and rematches from `game_id` on, until the server dies.
async fn play_on(person: &Person, game_id: &RefCell<String>, told: &Told) {
    let Ok(mut socket) = person.try_connect(&[]).await else { return };
    let mut role = "";
    let mut next = Some(json!({"type": "watch", "game_id": *game_id.borrow()}));
    loop {
        if let Some(message) = next.take() {
            socket.send(message).await;
        }
        let Ok(mut message) = socket.read().await else { return };
        match text(&message["type"]).as_str() {
            "snapshot" => {
                message = message["game"].take();
                game_id.replace(text(&message["id"]));
                role = if message["players"]["gangster"]["id"] == person.id {
                    "gangster"
                } else {
                    "sheriff"
                };
            }
            "moved" => {
                let key = (text(&message["game_id"]), message["version"].as_u64().unwrap());
                let earlier = told.moves.borrow_mut().insert(key, message["wall"].clone());
                assert!(earlier.is_none_or(|wall| wall == message["wall"]));
                told.count.set(told.count.get() + 1);
            }
            "ended" => {
                drop(told.endings.borrow_mut().insert(text(&message["game_id"]), message.clone()))
            }
            "error" if message["code"] == "already_continued" => {
                message = message["details"].take()
            }
            _ => continue,
        }
        let id = game_id.borrow().clone();
        next = if message["next_game_id"].is_string() {
            Some(json!({"type": "watch", "game_id": message["next_game_id"]}))
        } else if message["result"].is_object() && message["duel"]["game"] != 1 {
            Some(json!({"type": "rematch", "game_id": id}))
        } else {
            // The walk into the Sheriff keeps games short, so that many kills meet an ending.
            let wall = message["surrenders"].get(0).unwrap_or(&message["legal"][0]);
            (message["turn"] == role).then(|| json!({"type": "move", "game_id": id, "version": message["version"], "wall": wall}))
        };
    }
}

#[tokio::test]
async fn fifty_kills_under_load_lose_no_move_result_or_rating() {
    let mut server = Server::process().await;
    let mut players = Vec::new();
    for table in 0..8 {
        let game = if table < 2 {
            let (one, other) = (
                server.account(&format!("Fox {table}")).await,
                server.account(&format!("Hare {table}")).await,
            );
            Game::between(&one, &other, json!({"rated": true, "clock": minutes(60)})).await
        } else {
            Game::start(
                &server,
                json!({"duel": table % 2 == 0, "clock": (table < 5).then(|| minutes(60))}),
            )
            .await
        };
        players.extend(
            [game.gangster.person, game.sheriff.person]
                .map(|person| (person, RefCell::new(game.id.clone()))),
        );
    }
    let (told, mut random) = (Told::default(), StdRng::seed_from_u64(9));
    for _ in 0..50 {
        let enough = told.count.get() + random.random_range(1..250);
        let kill = async {
            eventually(async || told.count.get() >= enough).await;
            server.stop().await;
        };
        tokio::join!(
            kill,
            join_all(players.iter().map(|(person, game_id)| play_on(person, game_id, &told)))
        );
        server.spawn(&[]).await;
    }

    let (mut stored, mut after) = (HashMap::new(), Some(String::new()));
    while let Some(cursor) = after {
        let page = server.get(&format!("/games?limit=100&after={cursor}")).await;
        stored.extend(
            page["items"].as_array().unwrap().iter().map(|game| (text(&game["id"]), game.clone())),
        );
        after = page["next"].as_str().map(str::to_owned);
    }
    for ((id, version), wall) in told.moves.take() {
        assert_eq!(stored[&id]["moves"][version as usize - 1], wall);
    }
    let change = |duel: &Value, role| {
        duel["rating_changes"][role].as_f64().map(|change| (change * 1e6).round())
    };
    for (id, ended) in told.endings.take() {
        assert_eq!(stored[&id]["result"], ended["result"]);
        assert_eq!(change(&stored[&id]["duel"], "sheriff"), change(&ended["duel"], "sheriff"));
        assert!(
            ended["duel"]["game"] != 1 || stored.contains_key(&text(&stored[&id]["next_game_id"]))
        );
    }
    for (person, _) in &players[..4] {
        let own =
            stored.values().filter(|game| game["duel"]["game"] == 2 && game["result"].is_object());
        let seats = own.flat_map(|game| ["gangster", "sheriff"].map(|role| (game, role)));
        let seats = seats.filter(|(game, role)| game["players"][role]["id"] == person.id);
        let changes: Vec<_> = seats
            .map(|(game, role)| game["duel"]["rating_changes"][role].as_f64().unwrap())
            .collect();
        let rating = person.get("/me").await.ok()["rating"]["value"].as_f64().unwrap();
        assert!(
            !changes.is_empty() && (1500.0 + changes.iter().sum::<f64>() - rating).abs() < 1e-6
        );
    }
}

#[tokio::test]
async fn after_a_restart_the_clock_waits_for_whoever_comes_back_second_too() {
    let mut server = Server::start().await;
    let mut game = Game::start(&server, json!({"clock": minutes(3)})).await;
    game.play(&CLASSIC[..2]).await;
    server.restart().await;
    let mut first = game.gangster.person.connect().await;
    first.watch(&game.id).await;
    first.cross(&game.id, 2, CLASSIC[2]).await;
    assert_eq!(first.next("moved").await["clock"]["running"], Value::Null);

    let mut second = game.sheriff.person.connect().await;
    assert_eq!(second.watch(&game.id).await["clock"]["sheriff_ms"], 180_000);
    for socket in [&mut first, &mut second] {
        assert_eq!(socket.next("clock").await["clock"]["running"], "sheriff");
    }
}
