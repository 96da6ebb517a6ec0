//! Storage that fails, and clients that stall.

use crate::support::*;

/// A move during an outage is refused, and stops the clock. Returns the mover's time left.
async fn refused_move(server: &Server, game: &mut Game) -> Value {
    game.gangster.cross(&game.id, 2, 8).await;
    assert_eq!(game.gangster.next("error").await["code"], "storage_unavailable");
    let stopped = game.both("clock").await["clock"].take();
    assert_eq!(stopped["running"], json!(null));
    assert_eq!(server.stranger().fetch("/healthz", &[]).await.status, 503);
    stopped["gangster_ms"].clone()
}

/// The server notices by itself, and the move then costs what it had cost before the outage.
async fn recovered(server: &Server, game: &mut Game, left_ms: Value) {
    eventually(async || server.stranger().fetch("/healthz", &[]).await.status == 200).await;
    let moved = game.play(&[8]).await;
    assert_eq!(moved["version"], 3);
    assert!(moved["clock"]["gangster_ms"].as_u64() >= left_ms.as_u64());
}

#[tokio::test]
async fn a_locked_database_refuses_moves_charges_no_clock_and_recovers() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({"clock": minutes(3)})).await;
    game.play(&[1, 4]).await;
    let lock = server.sql("BEGIN IMMEDIATE").await;
    let left_ms = refused_move(&server, &mut game).await;
    assert_eq!(server.get(&format!("/games/{}", game.id)).await["moves"], json!([1, 4]));
    drop(lock);
    recovered(&server, &mut game, left_ms).await;
}

/// A limit on file size fails writes as a full disk does, and needs no privileges.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_refuses_moves_charges_no_clock_and_recovers() {
    use rustix::process::{Resource, Rlimit, prlimit};
    let mut server = Server::process().await;
    let mut game = Game::start(&server, json!({"clock": minutes(3)})).await;
    game.play(&[1, 4]).await;
    let before =
        prlimit(Some(server.pid()), Resource::Fsize, Rlimit { current: Some(0), maximum: None })
            .unwrap();
    let left_ms = refused_move(&server, &mut game).await;
    server.stranger().post("/guests", json!({})).await.refused(503, "storage_unavailable");
    prlimit(Some(server.pid()), Resource::Fsize, before).unwrap();
    recovered(&server, &mut game, left_ms).await;
    server.restart().await;
    assert_eq!(game.reconnect().await["moves"], json!([1, 4, 8]));
}

/// That this also holds within one batch is tested on the group commit itself.
#[tokio::test]
async fn a_bad_write_is_refused_and_is_no_outage() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    server.sql("CREATE TRIGGER bad BEFORE INSERT ON moves WHEN new.wall = 2 BEGIN SELECT raise(ABORT, 'bad'); END").await;
    game.gangster.cross(&game.id, 0, 2).await;
    assert_eq!(game.gangster.next("error").await["code"], "storage_unavailable");
    assert_eq!(server.metric("storage_failing").await, 0);
    assert_eq!(game.play(&[1]).await["version"], 1);
}

/// Makes the server send more than `socket` reads, until that metric says it has had an effect.
async fn stall(server: &Server, socket: &mut Connection, game_id: &str, metric: &str) {
    // Each answer echoes its `ref`, which fills the kernel's buffers far sooner than moves would.
    let request = json!({"type": "watch", "game_id": game_id, "ref": "x".repeat(3500)});
    let flood = async {
        loop {
            socket.send(request.clone()).await;
            tokio::task::yield_now().await;
        }
    };
    tokio::select! {
        () = flood => {}
        () = eventually(async || server.metric(metric).await == 1) => {}
    }
}

#[tokio::test]
async fn a_whole_game_is_played_while_a_watcher_is_stalled() {
    let server = Server::with(|config| config.waits.slow_client = 10 * PATIENCE).await;
    let mut game = Game::start(&server, json!({})).await;
    let (mut stalled, _) = server.spectator(&game.id).await;
    stall(&server, &mut stalled, &game.id, "sockets_stalled").await;
    assert_eq!(game.play(&CLASSIC).await["version"], 11);
    assert_eq!(server.metric("sockets_dropped_total").await, 0);
    assert_eq!(stalled.next("ended").await["result"]["reason"], "escaped");
}

#[tokio::test]
async fn a_watcher_who_stays_stalled_is_dropped() {
    let server = Server::with(|config| config.waits.slow_client = ms(1000)).await;
    let game = Game::start(&server, json!({})).await;
    let (mut stalled, _) = server.spectator(&game.id).await;
    stall(&server, &mut stalled, &game.id, "sockets_dropped_total").await;
    eventually(async || server.metric("sockets").await == 2).await;
}
