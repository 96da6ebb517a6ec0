//! Players who do not show up, are busy elsewhere, or leave.

use super::*;

/// Starts the round, and lets the wait for first moves pass once those that `came` are at the board.
async fn after_waiting(came: impl AsyncFnOnce(&Event, &Value)) -> (Event, Value, Server) {
    let mut server = Server::start().await;
    let event = Event::with(&server, 2, json!({"rounds": 2, "starts_at": in_a_minute()})).await;
    let pairing = event.next_round().await.remove(0);
    came(&event, &pairing).await;
    let mut config = server.stop().await.unwrap();
    // A game that is not in memory is looked at only at its stored time, which the old wait set.
    let old_wait_ms = config.waits.first_move.as_millis();
    server.sql(&format!("UPDATE games SET wake_at = wake_at - {old_wait_ms}")).await;
    config.waits.first_move = ms(50);
    config.waits.outage = ms(50);
    server.run_here(config).await;
    let after = event.once(|it| it["playing"] == 0).await;
    (event, after, server)
}

#[tokio::test]
async fn two_who_do_not_show_up_get_nothing_and_are_paused() {
    let (event, after, _server) = after_waiting(async |_, _| {}).await;
    assert_eq!(after["pairings"][0]["points"], json!([0, 0]));
    assert_eq!(column(&after["standings"], "/state"), json!(["paused", "paused"]));
    event.order("/rounds", json!({})).await.refused(409, "too_few_players");
    for player in &event.players {
        event.set_state(player, player, "active").await.ok();
    }
    event.order("/rounds", json!({"round": 2})).await.ok();
    assert_eq!(list(&event.look().await["pairings"]).len(), 2);
}

#[tokio::test]
async fn whoever_does_not_show_up_loses_both_games_and_is_paused() {
    let (_, after, _server) = after_waiting(async |event, pairing| {
        let (mut gangster, id) =
            (event.sides(pairing)[0].connect().await, text(&pairing["game_ids"][0]));
        gangster.watch(&id).await;
        gangster.cross(&id, 0, 1).await;
        gangster.next("moved").await;
    })
    .await;
    assert_eq!(after["pairings"][0]["points"], json!([2, 0]));
    assert_eq!(after["pairings"][0]["decided"], "forfeit");
    assert_eq!(list(&after["pairings"][0]["game_ids"]).len(), 1);
    assert_eq!(column(&after["standings"], "/state"), json!(["active", "paused"]));
}

#[tokio::test]
async fn a_player_in_another_timed_game_is_waited_for() {
    let server = Server::start().await;
    let event = Event::with(&server, 2, json!({"clock": minutes(3)})).await;
    let busy = &event.players[0];
    let mut other = Game::between(busy, &server.guest().await, json!({"clock": minutes(3)})).await;
    let pairing = &event.next_round().await[0];
    assert_eq!((&pairing["game_ids"], &pairing["waiting_for"]), (&json!([]), &json!([busy.id])));
    other.play(&SURRENDER).await;
    let started = event.once(|it| it["pairings"][0]["game_ids"][0].is_string()).await;
    event.play(&started["pairings"][0], 1).await;
    assert_eq!(event.table().await, ["1 A 1", "1 B 1"]);
}

#[tokio::test]
async fn a_player_who_stays_busy_loses_that_duel_and_holds_nobody_up() {
    let mut server = Server::start().await;
    let event = Event::with(&server, 2, json!({"rounds": 2})).await;
    let clock = json!({"clock": minutes(30)});
    Game::between(&event.players[0], &server.guest().await, clock).await.both_move().await;
    let mut config = server.stop().await.unwrap();
    config.waits.first_move = ms(5);
    server.run_here(config).await;
    event.next_round().await;
    let after = event.once(|it| it["playing"] == 0).await;
    assert_eq!(event.table().await, ["1 B 2", "2 A 0"]);
    assert_eq!(column(&after["standings"], "/state"), json!(["active", "active"]));
}

#[tokio::test]
async fn leaving_a_ban_and_a_deletion_each_forfeit_the_duel_in_play() {
    let server = Server::process().await;
    for (way, state) in [("leave", "withdrawn"), ("ban", "removed"), ("delete", "removed")] {
        let event = Event::with(&server, 2, json!({"rounds": 2})).await;
        let pairing = &event.next_round().await[0];
        let mut game = event.sit(pairing).await;
        game.both_move().await;
        let leaver = event.sides(pairing)[0];
        match way {
            "leave" => drop(leaver.call("DELETE", &event.seat(leaver), json!({})).await.ok()),
            "ban" => drop(server.operate(&["ban", &leaver.id]).await.unwrap()),
            _ => drop(leaver.call("DELETE", "/me", json!({})).await.ok()),
        }
        let after = event.once(|it| it["playing"] == 0).await;
        assert_eq!(after["pairings"][0]["points"], json!([0, 2]), "{way}");
        assert_eq!(column(&after["standings"], "/state"), json!(["active", state]), "{way}");
    }
}

#[tokio::test]
async fn a_game_without_a_clock_still_comes_first_in_the_inbox() {
    let server = Server::start().await;
    let event = Event::with(&server, 2, json!({})).await;
    let pairing = &event.next_round().await[0];
    let gangster = event.sides(pairing)[0];
    let lobby = server.guest().await.connect().await.challenge(gangster, json!({})).await;
    let game = text(&pairing["game_ids"][0]);
    assert_eq!(gangster.inbox().await, [format!("your_turn {game}"), format!("challenge {lobby}")]);
}

#[tokio::test]
async fn run_by_hand_a_game_waits_and_the_organiser_is_told_who_is_missing() {
    let server = Server::with(|config| config.waits.first_move = ms(200)).await;
    let by_hand = Event::with(&server, 2, json!({"rounds": 2, "clock": minutes(3)})).await;
    let pairing = &by_hand.next_round().await[0];
    let [came, missing] = by_hand.sides(pairing);
    let mut page = came.open_page().await;
    page.watch(&text(&pairing["game_ids"][0])).await;
    // By the time that a later game has been forfeited, this one would have been too.
    let timed = Event::with(&server, 2, json!({"starts_at": in_a_minute()})).await;
    timed.next_round().await;
    timed.once(|it| it["playing"] == 0).await;

    let waiting = by_hand.once(|it| it["pairings"][0]["missing"][0].is_string()).await;
    assert_eq!(waiting["playing"], 1);
    assert!(ids(&waiting["missing"]).contains(&missing.id), "{waiting}");
    let after = by_hand.forfeit(pairing, [2, 0]).await;
    assert_eq!(
        (&after["missing"], &after["pairings"][0]["decided"]),
        (&json!(null), &json!("forfeit"))
    );
    assert_eq!(column(&after["standings"], "/state"), json!(["active", "paused"]));
    assert_eq!(column(&after["standings"], "/duels"), json!([0, 0]));
}

#[tokio::test]
async fn whoever_comes_to_their_game_is_no_longer_missing() {
    let server = Server::start().await;
    let event = Event::with(&server, 2, json!({"clock": minutes(3)})).await;
    let pairing = &event.next_round().await[0];
    let waiting = event.once(|it| it["missing"][1].is_object()).await;
    assert_eq!(column(&waiting["missing"], "/name"), json!(["A", "B"]));
    let mut game = event.sit(pairing).await;
    event.once(|it| it["missing"].is_null()).await;
    game.both_move().await;
    drop(game.gangster);
    let waiting = event.once(|it| it["missing"][0].is_object()).await;
    assert_eq!(waiting["pairings"][0]["missing"], json!([pairing["player_ids"][0]]));
}

#[tokio::test]
async fn in_a_round_robin_a_paused_player_gets_their_game_and_a_held_one_forfeits() {
    let server = Server::start().await;
    let event = Event::with(&server, 4, json!({"system": "round_robin"})).await;
    let (paused, held) = (&event.players[0], &event.players[1]);
    event.set_state(paused, paused, "paused").await.ok();
    event.set_state(&event.organiser, held, "paused").await.ok();
    let pairings = event.next_round().await;
    assert_eq!(column(&json!(pairings), "/points"), json!([null, [0, 2]]));
    event.play(&pairings[0], 2).await;
    assert_eq!(event.entrant(paused).await["standing"]["points"], 2);
}
