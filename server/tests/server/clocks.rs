//! Time, as the running server keeps it. The arithmetic is tested on the state machine, without waiting.

use std::time::Duration;

use crate::support::*;

#[tokio::test]
async fn clocks_start_once_both_have_moved_and_add_the_increment() {
    let server = Server::start().await;
    let mut game =
        Game::start(&server, json!({"clock": {"initial_s": 600, "increment_s": 120}})).await;
    assert_eq!(
        game.play(&[1]).await["clock"],
        json!({"gangster_ms": 600_000, "sheriff_ms": 600_000, "running": null})
    );
    assert_eq!(
        game.play(&[4]).await["clock"],
        json!({"gangster_ms": 600_000, "sheriff_ms": 600_000, "running": "gangster"})
    );
    let moved = game.play(&[8]).await;
    assert_eq!(moved["clock"]["gangster_ms"], 720_000 - moved["took_ms"].as_u64().unwrap());
    assert_eq!(server.get(&format!("/games/{}", game.id)).await["clock"]["running"], "sheriff");
}

#[tokio::test]
async fn the_flag_falls_with_nobody_connected() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({"clock": {"initial_s": 5, "increment_s": 0}})).await;
    game.play(&[1, 4]).await;
    let path = format!("/games/{}", game.id);
    drop(game);
    eventually(async || server.metric("games_ended_total").await == 1).await;
    let ended = server.get(&path).await;
    assert_eq!(ended["result"], json!({"winner": "sheriff", "reason": "timeout"}));
    assert_eq!(ended["clock"], json!({"gangster_ms": 0, "sheriff_ms": 5000, "running": null}));
}

#[tokio::test]
async fn a_no_show_aborts_a_timed_game_and_frees_both_players() {
    let server = Server::with(|config| config.waits.first_move = ms(50)).await;
    let mut game = Game::start(&server, json!({"clock": minutes(3)})).await;
    assert_eq!(game.both("ended").await["result"]["reason"], "aborted");
    game.sheriff.host(json!({"clock": minutes(3)})).await;
}

#[tokio::test]
async fn a_mover_who_stays_away_can_be_claimed_against() {
    let server = Server::with(|config| config.waits.claim = ms(50)).await;
    let mut game = Game::start(&server, json!({"clock": minutes(3)})).await;
    game.play(&[1, 4]).await;
    let claim = game.message("claim");
    assert_eq!(game.sheriff.refusal(claim.clone()).await, "cannot_claim");
    drop(game.gangster);
    game.sheriff.until("presence", |told| told["presence"]["claim_in_ms"].is_u64()).await;
    game.sheriff.actions_with(|actions| actions.contains("claim")).await;
    assert_eq!(
        game.sheriff.ask(claim, "ended").await["result"],
        json!({"winner": "sheriff", "reason": "abandoned"})
    );
}

#[tokio::test]
async fn an_untimed_game_that_has_left_memory_ends_after_fourteen_days() {
    let mut server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    game.play(&[1, 4, 8]).await;
    let path = format!("/games/{}", game.id);
    server.restart().await;
    let age = async |days: u64| {
        let ms = days * 86_400_000;
        server
            .sql(&format!(
                "UPDATE moves SET made_at = made_at - {ms}; UPDATE games SET wake_at = 0"
            ))
            .await
    };
    age(13).await;
    eventually(async || {
        let due = sqlx::query_scalar("SELECT wake_at = 0 FROM games")
            .fetch_one(&mut server.sql("").await)
            .await;
        !due.unwrap_or(true) && server.metric("matches").await == 0
    })
    .await;
    assert_eq!(server.get(&path).await["result"], json!(null));
    age(2).await;
    eventually(async || {
        server.get(&path).await["result"] == json!({"winner": "gangster", "reason": "timeout"})
    })
    .await;
}

#[tokio::test]
async fn a_move_that_loads_an_overdue_slow_game_before_its_waking_is_too_late() {
    let mut server = Server::start().await;
    let mut game = Game::start(&server, json!({"days_per_move": 1})).await;
    game.play(&[1, 4]).await;
    server.restart().await;
    // `wake_at` stays in the future, so nothing but the move loads the game.
    server.sql("UPDATE moves SET made_at = made_at - 2 * 86400000").await;

    let mut mover = game.gangster.person.connect().await;
    let late_move = json!({"type": "move", "game_id": game.id, "version": 2, "wall": 8});
    assert_eq!(mover.refusal(late_move).await, "game_over");
    let stored = server.get(&format!("/games/{}", game.id)).await;
    assert_eq!(stored["result"], json!({"winner": "sheriff", "reason": "timeout"}));
}

#[tokio::test]
async fn downtime_does_not_count_towards_the_fourteen_days() {
    let mut server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    game.play(&[1, 4]).await;
    server.outage(Duration::from_hours(30 * 24), &["moves.made_at", "games.wake_at"]).await;
    assert_eq!(game.reconnect().await["result"], json!(null));
}

#[tokio::test]
async fn a_clock_out_of_range_is_refused() {
    let server = Server::start().await;
    let mut host = server.guest().await.connect().await;
    for clock in
        [json!({"initial_s": 4, "increment_s": 0}), json!({"initial_s": 60, "increment_s": 181})]
    {
        assert_eq!(
            host.refusal(Connection::proposal("create_lobby", json!({"clock": clock}))).await,
            "bad_clock"
        );
    }
}

#[tokio::test]
async fn a_takeback_to_the_first_move_leaves_the_clock_running_and_sets_no_other_limit() {
    let mut server = Server::start().await;
    let mut game = Game::start(&server, json!({"clock": minutes(3)})).await;
    game.play(&[1, 4]).await;
    game.gangster.send(game.message("offer_takeback")).await;
    game.both("offers").await;
    game.sheriff.send(game.message("accept_takeback")).await;
    let taken_back = game.both("snapshot").await["game"].take();
    server.restart().await;
    for shown in [taken_back, game.reconnect().await] {
        assert_eq!((&shown["moves"], &shown["clock"]["running"]), (&json!([]), &json!("gangster")));
        assert_eq!(shown["presence"]["abort_in_ms"], Value::Null);
    }
}
