//! Tournaments that are left without their server, or without their organiser.

use std::time::Duration;

use super::*;

const STORED_TIMES: [&str; 3] =
    ["tournaments.touched_at", "tournaments.wake_at", "tournaments.ends_at"];

#[tokio::test]
async fn a_swiss_that_runs_by_itself_goes_on_after_two_hours_without_its_server() {
    let mut server = Server::with(|config| config.waits.tick = PATIENCE).await;
    let event = Event::with(&server, 2, json!({"rounds": 3, "starts_at": in_a_minute()})).await;
    event.play_round().await;
    assert_eq!(event.look().await["playing"], 0);
    server.outage(Duration::from_hours(2), &STORED_TIMES).await;
    let mut config = server.stop().await.unwrap();
    config.waits.tick = ms(20);
    server.run_here(config).await;
    let shown = event.once(|it| it["round"] == 2 || it["status"] == "finished").await;
    assert_eq!((&shown["status"], &shown["playing"]), (&json!("running"), &json!(1)));
}

#[tokio::test]
async fn an_arena_gets_back_the_time_of_an_outage_once() {
    let mut server = Server::start().await;
    let event = Event::with(&server, 2, json!({"system": "arena", "minutes": 30})).await;
    event.next_round().await;
    server.outage(Duration::from_hours(2), &STORED_TIMES).await;
    for _ in 0..2 {
        let ends_at: jiff::Timestamp = text(&event.look().await["ends_at"]).parse().unwrap();
        let left = ends_at.duration_since(jiff::Timestamp::now()).as_mins();
        assert!((25..=30).contains(&left), "{left}");
        server.restart().await;
    }
}

#[tokio::test]
async fn a_tournament_whose_last_organiser_has_gone_finishes_its_duels_and_ends() {
    let server = Server::start().await;
    let delete = async |event: &Event| event.organiser.call("DELETE", "/me", json!({})).await.ok();
    let status = async |event: &Event| server.get(&event.path("")).await["status"].take();

    let unbegun = Event::with(&server, 2, json!({})).await;
    server.operate(&["ban", &unbegun.organiser.id]).await.unwrap();
    eventually(async || status(&unbegun).await == "finished").await;

    let running = Event::with(&server, 2, json!({"rounds": 3})).await;
    let pairings = running.next_round().await;
    delete(&running).await;
    assert_eq!(status(&running).await, "running");
    running.play(&pairings[0], 2).await;
    eventually(async || status(&running).await == "finished").await;
    assert_eq!(column(&server.get(&running.path("")).await["standings"], "/points"), json!([2, 0]));

    let (shared, colleague) = (Event::with(&server, 2, json!({})).await, server.guest().await);
    let pass = shared.order("/passes", json!({})).await.ok();
    colleague.post("/codes", json!({"code": pass["code"]})).await.ok();
    delete(&shared).await;
    colleague.post(&shared.path("/rounds"), json!({})).await.ok();

    let scheduled = Event::with(&server, 2, json!({"starts_at": in_a_minute()})).await;
    delete(&scheduled).await;
    assert_eq!(status(&scheduled).await, "open");
}
