//! A server that stands still, or whose time of day jumps, charges nobody for it.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod time_of_day;

use std::time::Duration;

use crate::support::*;

#[tokio::test]
async fn a_freeze_that_outlasts_the_clock_loses_no_game_and_costs_no_time() {
    let server = Server::process().await;
    let terms = json!({"clock": {"initial_s": 6, "increment_s": 0}});
    let mut moving = Game::start(&server, terms.clone()).await;
    let mut thinking = Game::start(&server, terms).await;
    moving.play(&[1]).await;
    thinking.play(&[1]).await;
    tokio::join!(moving.play(&[4]), thinking.play(&[4]));

    server.freeze(Duration::from_secs(7), moving.gangster.cross(&moving.id, 2, 8)).await;
    let moved = moving.both("moved").await;
    assert!(moved["took_ms"].as_u64().unwrap() < 6000, "{moved}");

    // The other game is told that its clock is held, and it runs again once the mover is back.
    let held = thinking.sheriff.until("clock", |it| it["clock"]["running"].is_null()).await;
    assert!(held["clock"]["gangster_ms"].as_u64().unwrap() > 0, "{held}");
    assert_eq!(thinking.reconnect().await["clock"]["running"], "gangster");
    assert_eq!(thinking.play(&[8]).await["version"], 3);
}

#[tokio::test]
async fn a_challenge_lasts_through_an_outage_and_expires_by_the_time_that_the_server_ran() {
    let mut server = Server::start().await;
    let (host, friend) = (server.guest().await, server.guest().await);
    let id = host.connect().await.challenge(&friend, json!({"clock": minutes(3)})).await;
    let path = format!("/lobbies/{id}");
    server.outage(Duration::from_hours(48), &["lobbies.created_at"]).await;
    eventually(async || {
        let expiry: jiff::Timestamp = text(&server.get(&path).await["expires_at"]).parse().unwrap();
        expiry > jiff::Timestamp::now() + Duration::from_hours(23)
    })
    .await;

    let config = server.stop().await.unwrap();
    server.sql("DELETE FROM uptimes").await;
    server.run_here(config).await;
    eventually(async || friend.get(&path).await.status == 404).await;
}
