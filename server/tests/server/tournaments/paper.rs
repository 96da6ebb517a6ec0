//! Tournaments whose duels are played on paper.

use super::*;

/// Adds a duel between the players with these places in the order of entry.
async fn add(event: &Event, players: [usize; 2], points: [u32; 2], after: u32) -> Answer {
    let player_ids = players.map(|number| &event.players[number].id);
    let duel = json!({"player_ids": player_ids, "points": points, "after": after});
    event.order("/pairings", duel).await
}

async fn take_back(event: &Event, number: u32) -> Answer {
    event.organiser.call("DELETE", &event.path(&format!("/pairings/{number}")), json!({})).await
}

/// A round robin of four, whose first round pairs A with D, and B with C.
async fn four(server: &Server) -> Event {
    let event = Event::with(server, 4, json!({"system": "round_robin", "on_paper": true})).await;
    event.next_round().await;
    event
}

#[tokio::test]
async fn rounds_are_paired_without_games_and_scored_afterwards() {
    let mut server = Server::start().await;
    let fresh = json!({"on_paper": true, "rounds": 2, "house_id": null, "fresh_house": "small"});
    let event = Event::with(&server, 2, fresh).await;
    for _ in 0..2 {
        let pairing = &event.next_round().await[0];
        server.get(&format!("/houses/{}", text(&pairing["house_id"]))).await;
        server.restart().await;
        event.order("/rounds", json!({})).await.refused(409, "round_in_play");
        event.correct(pairing, [1, 1]).await;
    }
    let after = event.look().await;
    assert_eq!(after["status"], "finished");
    assert_eq!(column(&after["pairings"], "/decided"), json!(["on_paper", "on_paper"]));
    assert_eq!(server.count("SELECT count(*) FROM games").await, 0);
}

#[tokio::test]
async fn an_added_duel_takes_the_first_free_round_and_counts_once() {
    let mut server = Server::start().await;
    let event = four(&server).await;
    // A round on paper can take weeks, so it does not silence the engine.
    server.stranger().post("/analysis", json!({"house_id": "five-rooms"})).await.ok();
    for _ in 0..2 {
        add(&event, [3, 0], [2, 0], 2).await.ok();
        add(&event, [0, 1], [2, 0], 2).await.ok();
    }
    let after = add(&event, [0, 1], [2, 0], 4).await.ok();
    assert_eq!(column(&after["pairings"], "/number"), json!([2, 3, 4, 5]));
    assert_eq!(column(&after["pairings"], "/round"), json!([1, 1, 2, 3]));
    assert_eq!(event.table().await, ["1 A 4", "2 D 2", "3 B 0", "3 C 0"]);

    // B has played others instead of C, so their pairing goes.
    event.order("/end", json!({})).await.ok();
    server.restart().await;
    for _ in 0..2 {
        assert_eq!(take_back(&event, 5).await.ok()["played"], 2);
    }
    add(&event, [1, 2], [0, 2], 4).await.ok();
    server.restart().await;
    assert_eq!(event.table().await, ["1 D 2", "2 A 2", "2 C 2", "4 B 0"]);
    let listed = server.get(&event.path("/pairings")).await;
    assert_eq!(column(&listed["items"], "/number"), json!([3, 4, 6]));
    assert_eq!(column(&listed["items"], "/round"), json!([1, 2, 1]));
}

#[tokio::test]
async fn what_cannot_be_on_paper_is_refused() {
    let server = Server::start().await;
    let event = four(&server).await;
    assert_eq!(why(add(&event, [0, 0], [1, 1], 2).await, "bad_correction"), "players");
    assert_eq!(why(add(&event, [0, 1], [2, 2], 2).await, "bad_correction"), "points");
    take_back(&event, 3).await.refused(400, "bad_request");
    assert_eq!(why(event.change(json!({"paused": true})).await, "bad_terms"), "not_running");

    let unbegun = Event::with(&server, 2, json!({"on_paper": true})).await;
    assert_eq!(why(add(&unbegun, [0, 1], [1, 1], 0).await, "bad_correction"), "not_begun");
    let online = Event::with(&server, 2, json!({})).await;
    online.next_round().await;
    assert_eq!(why(add(&online, [0, 1], [1, 1], 1).await, "bad_correction"), "not_paper");
    assert_eq!(why(take_back(&online, 1).await, "bad_correction"), "not_paper");
    for mut fault in
        [json!({"system": "arena"}), json!({"rated": true}), json!({"starts_at": in_a_minute()})]
    {
        fault["on_paper"] = json!(true);
        assert_eq!(
            why(event.organiser.post("/tournaments", terms(fault)).await, "bad_terms"),
            "paper"
        );
    }
}
