//! Pausing all of a tournament's clocks.

use std::time::Duration;

use jiff::Timestamp;

use super::*;

const PAUSED_GAMES: &str = "SELECT count(*) FROM games WHERE reason IS NULL AND paused";

fn time(value: &Value) -> Timestamp {
    text(value).parse().unwrap()
}

#[tokio::test]
async fn a_pause_reaches_every_game_also_after_a_crash_halfway() {
    let mut server = Server::process().await;
    let event = Event::with(&server, 4, json!({"rounds": 2, "clock": minutes(3)})).await;
    assert_eq!(why(event.change(json!({"paused": true})).await, "bad_terms"), "not_running");
    let pairings = event.next_round().await;
    let since = event.change(json!({"paused": true})).await.ok()["paused_at"].take();
    assert_eq!(server.count(PAUSED_GAMES).await, 2);
    assert_eq!(event.change(json!({"paused": true})).await.ok()["paused_at"], since);

    server.stop().await;
    server.sql("UPDATE games SET paused = 0").await;
    server.restart().await;
    eventually(async || server.count(PAUSED_GAMES).await == 2).await;
    assert!(event.change(json!({"paused": false})).await.ok()["paused_at"].is_null());
    assert_eq!(server.count(PAUSED_GAMES).await, 0);
    event.play(&pairings[0], 1).await;
}

#[tokio::test]
async fn during_a_pause_no_round_starts_by_itself_and_new_games_start_paused() {
    let server = Server::start().await;
    let terms = json!({"rounds": 3, "clock": minutes(3), "starts_at": in_a_minute()});
    let (paused, running) =
        (Event::with(&server, 2, terms.clone()).await, Event::with(&server, 2, terms).await);
    let duel = &paused.next_round().await[0];
    paused.change(json!({"paused": true})).await.ok();
    assert!(paused.correct(duel, [1, 1]).await["next_round_at"].is_null());
    running.correct(&running.next_round().await[0], [1, 1]).await;
    running.once(|it| it["round"] == 2).await;
    assert_eq!(paused.look().await["round"], 1);

    let duel = &paused.next_round().await[0];
    assert_eq!(server.count(PAUSED_GAMES).await, 1);
    paused.correct(duel, [1, 1]).await;
    paused.change(json!({"paused": false})).await.ok();
    paused.once(|it| it["round"] == 3).await;
}

#[tokio::test]
async fn an_arena_gets_back_the_time_of_a_pause_once_even_with_an_outage_in_it() {
    let mut server = Server::start().await;
    let event = Event::with(&server, 2, json!({"system": "arena", "minutes": 30})).await;
    event.next_round().await;
    event.change(json!({"paused": true})).await.ok();
    let times =
        ["touched_at", "wake_at", "ends_at", "paused_at"].map(|it| format!("tournaments.{it}"));
    server.outage(Duration::from_hours(2), &times.each_ref().map(String::as_str)).await;
    let paused = event.look().await;
    assert_eq!((&paused["status"], &paused["pairs_more"]), (&json!("running"), &json!(true)));
    let left = time(&paused["ends_at"]).duration_since(time(&paused["paused_at"]));
    assert_eq!(left.as_mins(), 29);
    event.change(json!({"paused": false})).await.ok();
    server.restart().await;
    let resumed = event.look().await;
    assert_eq!(time(&resumed["ends_at"]).duration_since(time(&resumed["now"])).as_mins(), 29);
}

#[tokio::test]
async fn a_long_pause_between_rounds_does_not_count_as_a_lack_of_players() {
    let mut server = Server::start().await;
    let event = Event::with(&server, 2, json!({"rounds": 2, "starts_at": in_a_minute()})).await;
    let duel = &event.next_round().await[0];
    event.change(json!({"paused": true})).await.ok();
    event.correct(duel, [1, 1]).await;
    let config = server.stop().await.unwrap();
    server.sql("UPDATE tournaments SET touched_at = touched_at - 2 * 3600000").await;
    server.run_here(config).await;
    // Once another tournament has moved on by itself, this one has been looked at too.
    let other = Event::with(&server, 2, json!({"rounds": 2, "starts_at": in_a_minute()})).await;
    other.correct(&other.next_round().await[0], [1, 1]).await;
    other.once(|it| it["round"] == 2).await;
    assert_eq!(event.look().await["status"], "running");
}

#[tokio::test]
async fn a_pause_that_is_forgotten_for_a_day_frees_its_players_and_costs_them_nothing() {
    let mut server = Server::start().await;
    let event = Event::with(&server, 3, json!({"clock": minutes(3)})).await;
    event.next_round().await;
    event.change(json!({"paused": true})).await.ok();
    server.outage(Duration::from_hours(24), &["tournaments.paused_at"]).await;
    let after = event.once(|it| it["playing"] == 0).await;
    assert_eq!((&after["paused_at"], &after["can_start"]), (&json!(null), &json!(true)));
    assert_eq!(event.table().await, ["1 A 0", "1 B 0", "1 C 0"]);
}
