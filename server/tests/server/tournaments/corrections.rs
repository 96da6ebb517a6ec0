//! Setting a duel's result, and playing a duel again.

use super::*;

async fn replay(event: &Event, pairing: &Value) -> Answer {
    let replay = json!({"pairing": pairing["number"], "game_id": pairing["game_ids"][0]});
    event.order("/replays", replay).await
}

#[tokio::test]
async fn a_correction_ends_the_game_in_play_and_can_be_sent_twice() {
    let server = Server::start().await;
    let event = Event::with(&server, 2, json!({"rounds": 2})).await;
    let pairing = &event.next_round().await[0];
    let mut game = event.sit(pairing).await;
    game.both_move().await;
    let first = event.correct(pairing, [0, 2]).await;
    assert_eq!(game.both("ended").await["result"], json!({"winner": null, "reason": "ruling"}));
    let shown = &first["pairings"][0];
    assert_eq!((&shown["points"], &shown["decided"]), (&json!([0, 2]), &json!("ruling")));
    assert_eq!((&shown["void"], &first["can_start"]), (&json!(false), &json!(true)));

    let second = event.correct(pairing, [0, 2]).await;
    assert_eq!(
        (&second["standings"], &second["revision"]),
        (&first["standings"], &first["revision"])
    );
    assert_eq!(server.count("SELECT count(*) FROM games").await, 1);
}

#[tokio::test]
async fn a_correction_after_the_end_stores_a_new_table() {
    let mut server = Server::start().await;
    let event = Event::with(&server, 2, json!({"rounds": 1})).await;
    let pairing = &event.play_round().await[0];
    let before = event.once(|it| it["status"] == "finished").await;
    assert_eq!(before["pairings"][0]["decided"], "played");
    server.restart().await;
    let a_comes_first = event.number(&pairing["player_ids"][0]) == 0;
    let after = event.correct(pairing, if a_comes_first { [0, 2] } else { [2, 0] }).await;
    assert!(after["revision"].as_u64() > before["revision"].as_u64());
    assert_eq!(list(&after["pairings"][0]["game_ids"]).len(), 2);
    server.restart().await;
    assert_eq!(event.table().await, ["1 B 2", "2 A 0"]);
    let own = server.get(&format!("/tournaments?player={}", event.players[1].id)).await;
    assert_eq!(own["items"][0]["rank"], 1);
}

#[tokio::test]
async fn impossible_results_and_rated_ones_are_refused() {
    let server = Server::start().await;
    let event = Event::with(&server, 3, json!({})).await;
    event.next_round().await;
    for (body, reason) in [
        (json!({"pairing": 1, "points": [2, 1]}), "points"),
        (json!({"pairing": 1, "points": [u32::MAX, 1]}), "points"),
        (json!({"pairing": 1, "points": [2]}), "points"),
        (json!({"pairing": 1, "points": [1, 1], "forfeit": true}), "forfeit"),
        (json!({"pairing": 2, "points": [1, 1]}), "bye"),
        (json!({"pairing": 2, "points": [3]}), "bye"),
    ] {
        assert_eq!(why(event.order("/corrections", body).await, "bad_correction"), reason);
    }
    for body in [json!({"pairing": 0, "points": [2, 0]}), json!({"pairing": 1, "points": [-1, 2]})]
    {
        event.order("/corrections", body).await.refused(400, "bad_request");
    }
    assert_eq!(event.look().await["playing"], 1);

    let rated = Event::with(&server, 0, json!({"rated": true})).await;
    for route in ["/corrections", "/replays"] {
        let answer = rated.order(route, json!({"pairing": 1, "points": [2, 0]})).await;
        assert_eq!(why(answer, "bad_correction"), "rated");
    }
}

#[tokio::test]
async fn a_replay_restarts_a_duel_in_play_once() {
    let server = Server::start().await;
    let event = Event::with(&server, 2, json!({"rounds": 2, "clock": minutes(3)})).await;
    let pairing = &event.next_round().await[0];
    let mut game = event.sit(pairing).await;
    game.play(&CLASSIC).await;
    game.swap().await;
    let again = replay(&event, pairing).await.ok()["pairings"][0].take();
    assert_eq!(replay(&event, pairing).await.ok()["pairings"][0]["game_ids"], again["game_ids"]);
    event.order("/replays", json!({"pairing": 1})).await.ok();
    assert_eq!(server.count("SELECT count(*) FROM games").await, 3);
    event.play(&again, 0).await;
    let after = event.look().await["pairings"][0].take();
    assert_eq!((&after["points"], &after["decided"]), (&json!([0, 2]), &json!("played")));
}

#[tokio::test]
async fn replaying_a_forfeit_that_ended_the_tournament_opens_it_until_that_duel_is_over() {
    let mut server = Server::start().await;
    let event = Event::with(&server, 2, json!({"rounds": 1})).await;
    let pairing = &event.next_round().await[0];
    assert_eq!(event.forfeit(pairing, [2, 0]).await["status"], "finished");
    // Another tournament has drawn its code meanwhile.
    let other = Event::with(&server, 0, json!({})).await;
    server.sql(&format!("UPDATE tournaments SET code = '{}'", event.code)).await;

    let reopened = replay(&event, pairing).await.ok();
    assert_eq!((&reopened["status"], &reopened["pairs_more"]), (&json!("running"), &json!(false)));
    assert_eq!(column(&reopened["standings"], "/state"), json!(["active", "active"]));
    for (code, id) in [(&json!(event.code), &other.id), (&reopened["code"], &event.id)] {
        assert_eq!(server.stranger().post("/codes", json!({"code": code})).await.ok()["id"], *id);
    }
    server.restart().await;
    event.play(&reopened["pairings"][0], 1).await;
    event.once(|it| it["status"] == "finished").await;
    assert_eq!(event.table().await, ["1 A 1", "1 B 1"]);
}

#[tokio::test]
async fn a_duel_is_not_replayed_once_its_players_have_moved_on() {
    let server = Server::start().await;
    let event = Event::with(&server, 2, json!({"rounds": 3})).await;
    let first = &event.next_round().await[0];
    event.correct(first, [1, 1]).await;
    let second = &event.next_round().await[0];
    assert_eq!(why(replay(&event, first).await, "bad_correction"), "paired_since");
    let leaver = &event.players[0];
    leaver.call("DELETE", &event.seat(leaver), json!({})).await.ok();
    assert_eq!(why(replay(&event, second).await, "bad_correction"), "gone");
    let unknown = json!({"pairing": 2, "game_id": "nowhere"});
    event.order("/replays", unknown).await.refused(404, "game_not_found");
}

#[tokio::test]
async fn a_tournament_that_opens_again_has_nobody_who_was_banned_or_deleted_since_its_end() {
    let mut server = Server::start().await;
    let event = Event::with(&server, 4, json!({"rounds": 1})).await;
    let pairings = event.next_round().await;
    for pairing in &pairings {
        event.correct(pairing, [1, 1]).await;
    }
    server.restart().await;
    let [banned, deleted] = event.sides(&pairings[0]);
    server.operate(&["ban", &banned.id]).await.unwrap();
    deleted.call("DELETE", "/me", json!({})).await.ok();
    assert_eq!(why(replay(&event, &pairings[0]).await, "bad_correction"), "gone");
    let mut socket = event.organiser.connect().await;
    let own = format!("/tournaments?status=current&player={}", event.organiser.id);
    socket.ask(json!({"type": "watch_paths", "paths": [own]}), "update").await;
    let reopened = replay(&event, &pairings[1]).await.ok();
    socket.until("update", |it| it.to_string().contains(&event.id)).await;
    assert_eq!(
        column(&reopened["standings"], "/state"),
        json!(["removed", "removed", "active", "active"])
    );
}
