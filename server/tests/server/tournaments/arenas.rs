//! Arenas, and the operator's schedule of them.

use super::*;

/// The pairing with that index, once it has a game.
async fn started(event: &Event, index: usize) -> Value {
    let now = event.once(|it| it["pairings"][index]["game_ids"][0].is_string()).await;
    now["pairings"][index].clone()
}

#[tokio::test]
async fn of_three_players_whoever_sat_out_plays_next() {
    let server = Server::start().await;
    let event = Event::with(&server, 3, json!({"system": "arena"})).await;
    event.next_round().await;
    let mut last = started(&event, 0).await;
    for index in 1..5 {
        event.play(&last, 1).await;
        let next = started(&event, index).await;
        let is_new = |id: &&Value| !list(&last["player_ids"]).contains(id);
        assert_eq!(list(&next["player_ids"]).iter().filter(is_new).count(), 1, "{last} {next}");
        last = next;
    }
}

#[tokio::test]
async fn a_paused_player_is_passed_over_and_two_alone_meet_again() {
    let server = Server::start().await;
    let event = Event::with(&server, 3, json!({"system": "arena"})).await;
    let resting = &event.players[2];
    event.set_state(resting, resting, "paused").await.ok();
    event.next_round().await;
    event.play(&started(&event, 0).await, 1).await;
    let second = started(&event, 1).await;
    assert!(event.entrant(resting).await["pairing"].is_null());
    event.set_state(resting, resting, "active").await.ok();
    event.play(&second, 1).await;
    assert!(list(&started(&event, 2).await["player_ids"]).contains(&json!(resting.id)));
}

#[tokio::test]
async fn the_fresh_house_changes_and_a_duel_stays_in_its_own() {
    let server = Server::with(|config| config.waits.tick = ms(3)).await;
    let fresh = json!({"system": "arena", "house_id": null, "fresh_house": "small"});
    let event = Event::with(&server, 2, fresh).await;
    event.next_round().await;
    let first = started(&event, 0).await;
    event.once(|it| it["round"] == 2).await;
    let mut game = event.sit(&first).await;
    game.gangster.send(game.message("resign")).await;
    assert_eq!(game.swap().await["house_id"], first["house_id"]);
    game.gangster.send(game.message("resign")).await;
    assert_ne!(started(&event, 1).await["house_id"], first["house_id"]);
}

#[tokio::test]
async fn when_time_is_up_the_last_duels_are_played_out_and_count() {
    let mut server = Server::start().await;
    let event = Event::with(&server, 2, json!({"system": "arena"})).await;
    event.next_round().await;
    let last = started(&event, 0).await;
    let config = server.stop().await.unwrap();
    server.sql("UPDATE tournaments SET ends_at = created_at").await;
    server.run_here(config).await;
    assert_eq!(event.look().await["pairs_more"], false);
    event.enter(&server.guest().await, "Late").await.refused(403, "entry_closed");
    assert_eq!(event.look().await["status"], "running");
    event.play(&last, 2).await;
    let after = event.once(|it| it["status"] == "finished").await;
    assert_eq!(column(&after["pairings"], "/points"), json!([[2, 0]]));
}

#[tokio::test]
async fn four_players_whose_duels_end_at_different_times_change_partners() {
    let server = Server::with(|config| config.waits.tick = ms(50)).await;
    let event = Event::with(&server, 4, json!({"system": "arena"})).await;
    event.next_round().await;
    let (quick, slow) = (started(&event, 0).await, started(&event, 1).await);
    event.correct(&quick, [2, 0]).await;
    // While the slow duel lasts, the quick two meet once more, and then wait.
    event.correct(&started(&event, 2).await, [2, 0]).await;
    // Two who are alone in an arena have waited long enough to meet again, and these two no less.
    let alone = Event::with(&server, 2, json!({"system": "arena"})).await;
    alone.next_round().await;
    alone.correct(&started(&alone, 0).await, [2, 0]).await;
    started(&alone, 1).await;
    event.correct(&slow, [2, 0]).await;
    for index in [3, 4] {
        let next = started(&event, index).await;
        let was_quick = |id: &&Value| list(&quick["player_ids"]).contains(id);
        assert_eq!(list(&next["player_ids"]).iter().filter(was_quick).count(), 1, "{next}");
    }
}

/// An arena without a clock whose time ran out `ago`, with one duel in which both have moved.
async fn overtime(starts_at: Value, ago: &str, patience_ms: u64) -> (Server, Event, Value) {
    let mut server = Server::start().await;
    let event = Event::with(&server, 2, json!({"system": "arena", "starts_at": starts_at})).await;
    event.next_round().await;
    let last = started(&event, 0).await;
    event.sit(&last).await.both_move().await;
    let mut config = server.stop().await.unwrap();
    server
        .sql(&format!("UPDATE tournaments SET ends_at = unixepoch('now', '-{ago}') * 1000"))
        .await;
    config.waits.first_move = ms(patience_ms);
    server.run_here(config).await;
    (server, event, last)
}

#[tokio::test]
async fn a_leaver_does_not_keep_an_arena_without_a_clock_from_ending() {
    for starts_at in [json!(null), in_a_minute()] {
        let (_server, event, last) = overtime(starts_at, "0 seconds", 2000).await;
        let mut stayer = event.sides(&last)[1].open_page().await;
        stayer.watch(&text(&last["game_ids"][0])).await;
        let after = event.once(|it| it["status"] == "finished").await;
        assert_eq!(after["pairings"][0]["points"], json!([0, 2]));
    }
}

#[tokio::test]
async fn five_minutes_after_its_end_an_arena_without_a_clock_calls_off_what_is_left() {
    let (_server, event, _) = overtime(json!(null), "5 minutes", 30_000).await;
    let after = event.once(|it| it["status"] == "finished").await;
    assert_eq!(after["pairings"][0]["decided"], "called_off");
}

#[tokio::test]
async fn a_scheduled_arena_comes_again_until_it_is_removed() {
    let server = Server::start().await;
    let add = "add-arena --at 19:00 --on sat --zone Europe/Moscow --name Evening --clock 5+3";
    let added = server.operate(&add.split(' ').collect::<Vec<_>>()).await.unwrap();
    assert!(added.starts_with("1: Evening, weekly for 60 minutes, next on Sat "), "{added}");
    assert_eq!(server.operate(&["list-arenas"]).await, Ok(added));
    let current = async || server.get("/tournaments?status=current").await["items"].take();
    eventually(async || current().await[0].is_object()).await;
    let first = current().await[0].take();
    assert!(text(&first["starts_at"]).ends_with("T16:00:00Z"), "{first}");
    assert_eq!((&first["organiser"], &first["clock"]["increment_s"]), (&json!(null), &json!(3)));

    server.operate(&["end-tournament", &text(&first["id"])]).await.unwrap();
    let is_other = |it: &Value| it.is_object() && it["id"] != first["id"];
    eventually(async || is_other(&current().await[0])).await;
    server.operate(&["remove-arena", "1"]).await.unwrap();
    assert_eq!(server.operate(&["list-arenas"]).await.unwrap(), "No arena is scheduled.");
    eventually(async || current().await == json!([])).await;
    let refusal = server.operate(&["add-arena", "--at", "7pm"]).await.unwrap_err();
    assert!(refusal.contains("such as 19:00"), "{refusal}");
}
