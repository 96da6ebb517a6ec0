//! What an organiser can do, and nobody else.

use super::*;

#[tokio::test]
async fn a_player_can_give_none_of_the_organisers_orders() {
    let server = Server::start().await;
    let event = Event::with(&server, 2, json!({})).await;
    let (pupil, other) = (&event.players[0], &event.players[1]);
    for (method, path, body) in [
        ("POST", event.path("/rounds"), json!({})),
        ("POST", event.path("/rulings"), json!({"pairing": 1})),
        ("POST", event.path("/corrections"), json!({"pairing": 1, "points": [2, 0]})),
        ("POST", event.path("/replays"), json!({"pairing": 1})),
        ("POST", event.path("/entrants"), json!({"player_ids": []})),
        ("POST", event.path("/pairings"), json!({"player_ids": [], "points": []})),
        ("DELETE", event.path("/pairings/1"), json!({})),
        ("POST", event.path("/passes"), json!({})),
        ("POST", event.path("/end"), json!({})),
        ("PATCH", event.path(""), json!({"locked": true})),
        ("PATCH", event.seat(pupil), json!({"name": "Boss"})),
        ("PATCH", event.seat(other), json!({"state": "paused"})),
        ("DELETE", event.seat(other), json!({})),
    ] {
        pupil.call(method, &path, body.clone()).await.refused(403, "not_organiser");
        server.stranger().call(method, &path, body).await.refused(401, "token_required");
    }
}

#[tokio::test]
async fn whoever_is_locked_out_held_or_removed_comes_back_only_through_the_organiser() {
    let server = Server::start().await;
    let event = Event::with(&server, 1, json!({})).await;
    let (teacher, pupil) = (&event.organiser, &event.players[0]);
    let why = |answer: Answer| answer.refused(403, "entry_closed")["details"]["why"].take();
    event.set_state(teacher, pupil, "paused").await.ok();
    assert_eq!(why(event.set_state(pupil, pupil, "active").await), "held");
    pupil.call("DELETE", &event.seat(pupil), json!({})).await.ok();
    assert_eq!(why(event.enter(pupil, "A").await), "removed");
    assert_eq!(column(&event.look().await["removed"], "/name"), json!(["A"]));

    teacher.call("PATCH", &event.path(""), json!({"locked": true})).await.ok();
    assert_eq!(why(event.enter(&server.guest().await, "B").await), "locked");
    event.set_state(teacher, pupil, "active").await.ok();
    event.enter(teacher, "Teacher").await.ok();
    assert_eq!(event.table().await, ["1 A 0", "1 Teacher 0"]);
}

#[tokio::test]
async fn a_new_name_and_chat_off_reach_a_game_in_play() {
    let server = Server::start().await;
    let event = Event::with(&server, 2, json!({})).await;
    let pairing = &event.next_round().await[0];
    let mut game = event.sit(pairing).await;
    let rename = json!({"name": "Polite"});
    event.organiser.call("PATCH", &event.seat(event.sides(pairing)[0]), rename).await.ok();
    let renamed = game.sheriff.next("snapshot").await;
    assert_eq!(renamed["game"]["players"]["gangster"]["name"], "Polite");
    assert_eq!(game.gangster.say(&game.id, "Hello").await["author"]["name"], "Polite");

    event.organiser.call("PATCH", &event.path(""), json!({"chat": false})).await.ok();
    let line = json!({"type": "chat", "game_id": game.id, "text": "Hello"});
    assert_eq!(game.gangster.refusal(line).await, "chat_closed");
}

#[tokio::test]
async fn a_ruling_that_is_sent_twice_ends_one_game() {
    let server = Server::start().await;
    let event = Event::with(&server, 2, json!({"rounds": 2})).await;
    let pairing = &event.next_round().await[0];
    let rule = async |game_id: &Value, winner_id: &Value| {
        let ruling = json!({"pairing": 1, "game_id": game_id, "winner_id": winner_id});
        event.order("/rulings", ruling.clone()).await.ok();
        event.order("/rulings", ruling).await.ok()["pairings"][0].take()
    };
    let sheriff = &pairing["player_ids"][1];
    let after = rule(&pairing["game_ids"][0], sheriff).await;
    assert_eq!((list(&after["game_ids"]).len(), &after["points"]), (2, &json!(null)));
    let after = rule(&after["game_ids"][1], sheriff).await;
    assert_eq!((&after["points"], &after["decided"]), (&json!([0, 2]), &json!("ruling")));
    event.order("/rulings", json!({"pairing": 9})).await.refused(400, "bad_request");
}

#[tokio::test]
async fn ending_an_arena_keeps_the_games_that_were_won_and_calls_off_the_rest() {
    let server = Server::start().await;
    let event = Event::with(&server, 2, json!({"system": "arena"})).await;
    let mut game = event.sit(&event.next_round().await[0]).await;
    game.play(&CLASSIC).await;
    game.swap().await;
    game.both_move().await;
    for _ in 0..2 {
        let after = event.order("/end", json!({})).await.ok();
        assert_eq!(after["status"], "finished");
        assert_eq!(after["pairings"][0]["points"], json!([1, 0]));
        assert_eq!(column(&after["standings"], "/state"), json!(["active", "active"]));
    }
    assert_eq!(game.both("ended").await["result"]["reason"], "ruling");
    let record = event.organiser.get(&format!("/games/{}/record", game.id)).await;
    assert_eq!(catchme_protocol::Record::read(&record.bytes).unwrap().moves.len(), 2);
}

#[tokio::test]
async fn there_is_no_abort_takeback_rematch_or_review_while_the_round_is_played() {
    let server = Server::start().await;
    let event = Event::with(&server, 4, json!({"rounds": 2})).await;
    let pairings = event.next_round().await;
    let mut game = event.sit(&pairings[0]).await;
    assert_eq!(game.gangster.refusal(game.message("abort")).await, "tournament_game");
    game.play(&SURRENDER[..2]).await;
    assert_eq!(game.sheriff.refusal(game.message("offer_takeback")).await, "no_takeback");
    game.play(&SURRENDER[2..]).await;
    game.swap().await;
    game.play(&SURRENDER).await;
    assert_eq!(game.gangster.refusal(game.message("rematch")).await, "tournament_game");

    let (player, review) = (&game.gangster.person, format!("/games/{}/review", game.id));
    player.get(&review).await.refused(403, "house_sealed");
    let analysis = json!({"house_id": "five-rooms"});
    server.stranger().post("/analysis", analysis).await.refused(403, "house_sealed");
    // Somebody who has nothing to do with it can still review their own game in that house.
    let mut other = Game::start(&server, json!({})).await;
    other.play(&SURRENDER).await;
    other.sheriff.person.get(&format!("/games/{}/review", other.id)).await.ok();

    event.play(&pairings[1], 1).await;
    player.get(&review).await.ok();
}
