//! The time of day is set forward under a running server, as it seems to be after a laptop's sleep.

use tokio::process::Command;

use crate::support::*;

/// A server whose time of day [`set_forward`] can change.
async fn server_with_settable_clock() -> Server {
    let mut server = Server::stopped();
    let library = server.folder.path().join("time_of_day.so");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/server/freezes/time_of_day.c");
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC", source, "-o"]).arg(&library);
    assert!(compiler.status().await.unwrap().success());
    let mut program = command();
    program.env("LD_PRELOAD", library).env("STEP_FILE", server.folder.path().join("step"));
    server.spawn_from(program, &[]).await;
    server
}

fn set_forward(server: &Server, minutes: u64) {
    std::fs::File::create(server.folder.path().join("step")).unwrap().set_len(minutes).unwrap();
}

#[tokio::test]
async fn two_days_forward_forfeit_no_slow_game_and_end_no_challenge_or_arena() {
    let server = server_with_settable_clock().await;
    let mut game = Game::start(&server, json!({"days_per_move": 1})).await;
    game.play(&[1, 4]).await;
    let (id, players) =
        (game.id.clone(), [&game.gangster, &game.sheriff].map(|it| it.person.clone()));
    let challenge = game.gangster.challenge(&players[1], json!({"clock": minutes(3)})).await;
    drop(game);
    eventually(async || server.metric("matches").await == 0).await;
    let terms = json!({"name": "Hour", "system": "arena", "minutes": 60, "clock": null, "house_id": "five-rooms"});
    let arena =
        format!("/tournaments/{}", text(&players[0].post("/tournaments", terms).await.ok()["id"]));
    for _ in 0..2 {
        server.guest().await.post(&format!("{arena}/players"), json!({})).await.ok();
    }
    players[0].post(&format!("{arena}/rounds"), json!({})).await.ok();

    set_forward(&server, 2 * 24 * 60);
    let mut mover = players[0].connect().await;
    assert_eq!(mover.watch(&id).await["result"], Value::Null);
    let left_ms = mover.until("deadline", |it| it["game_id"] == id).await["left_ms"].take();
    assert!((23 * 3_600_000..=24 * 3_600_000).contains(&left_ms.as_u64().unwrap()), "{left_ms}");

    let time = |value: &Value| text(value).parse::<jiff::Timestamp>().unwrap();
    let shown = server.get(&arena).await;
    let now = time(&shown["now"]);
    assert!(now.duration_since(jiff::Timestamp::now()).as_hours() >= 47, "the clock was not set");
    assert!((55..=60).contains(&time(&shown["ends_at"]).duration_since(now).as_mins()), "{shown}");
    eventually(async || {
        time(&server.get(&format!("/lobbies/{challenge}")).await["expires_at"]) > now
    })
    .await;
}
