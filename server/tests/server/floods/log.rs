//! Emptying the write-ahead log after a deletion, while something reads the database.

use sqlx::Connection as _;

use super::*;

/// Holds its view of the database, as a backup does, until it is closed.
async fn long_reader(server: &Server) -> sqlx::SqliteConnection {
    server.sql("BEGIN; SELECT count(*) FROM players").await
}

async fn come_and_go(server: &Server, name: &str) {
    let leaver = server.stranger().sign("/guests", json!({"name": name})).await;
    leaver.call("DELETE", "/me", json!({})).await.ok();
}

#[tokio::test]
async fn a_long_reader_holds_up_no_order_and_the_log_is_emptied_after_it() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    let reader = long_reader(&server).await;
    for _ in 0..5 {
        come_and_go(&server, "Quagga").await;
    }
    assert_eq!(server.count("SELECT count(*) FROM orders").await, 0);
    game.play(&CLASSIC[..4]).await;
    server.operate(&["ban", &game.gangster.person.id]).await.unwrap();
    assert_eq!(game.gangster.close_code().await, 4401);
    assert!(server.has_on_disk("Quagga").await);

    reader.close().await.unwrap();
    eventually(async || !server.has_on_disk("Quagga").await).await;
}

#[tokio::test]
async fn a_log_that_a_crash_left_is_emptied_after_the_next_start() {
    let mut server = Server::process().await;
    let reader = long_reader(&server).await;
    come_and_go(&server, "Quagga").await;
    server.restart().await;
    assert!(server.has_on_disk("Quagga").await);
    reader.close().await.unwrap();
    eventually(async || !server.has_on_disk("Quagga").await).await;
}
