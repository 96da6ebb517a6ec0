//! The live list of games, and the number of people online.

use crate::support::*;

async fn onlooker(server: &Server) -> Connection {
    let mut socket = server.stranger().connect().await;
    socket.send(json!({"type": "watch_lobbies"})).await;
    socket
}

async fn against_computer(socket: &mut Connection) -> String {
    let request = Connection::proposal("play_computer", json!({"level": 1}));
    text(&socket.ask(request, "snapshot").await["game"]["id"])
}

async fn sees(server: &Server, expected: &[String]) {
    onlooker(server).await.until("lobbies", |lists| ids(&lists["live"]) == expected).await;
}

#[tokio::test]
async fn games_being_played_come_first_and_peoples_before_the_computers() {
    let server = Server::start().await;
    let people = Game::start(&server, json!({})).await;
    let Game { id: half, gangster: _stays, sheriff, .. } = Game::start(&server, json!({})).await;
    drop(sheriff);
    let mut soloist = server.guest().await.connect().await;
    let solo = against_computer(&mut soloist).await;
    let left = Game::start(&server, json!({})).await.id.clone();
    let _private = Game::start(&server, json!({"private": true})).await;
    let (mut leaver, mut abandoned) = (server.guest().await.connect().await, Vec::new());
    for _ in 0..12 {
        abandoned.insert(0, against_computer(&mut leaver).await);
    }
    drop(leaver);
    let shown = [people.id.clone(), half, solo, left];
    sees(&server, &[&shown, &abandoned[..8]].concat()).await;

    let first = server.get("/games?status=live&limit=12").await;
    let more = server.get(&format!("/games?status=live&after={}", text(&first["next"]))).await;
    assert_eq!(ids(&first["items"]), abandoned);
    assert_eq!(Vec::from_iter(ids(&more["items"]).into_iter().rev()), shown);
}

#[tokio::test]
async fn a_game_counts_as_played_for_a_while_after_a_move() {
    for (wait, is_played) in [(PATIENCE * 10, true), (ms(0), false)] {
        let server = Server::with(|config| config.waits.recent_move = wait).await;
        let mut game = Game::start(&server, json!({})).await;
        game.play(&[1]).await;
        let (moved, newer) = (game.id.clone(), Game::start(&server, json!({})).await.id.clone());
        drop(game);
        eventually(async || server.metric("matches").await == 0).await;
        sees(&server, &if is_played { [moved, newer] } else { [newer, moved] }).await;
    }
}

#[tokio::test]
async fn each_person_online_counts_once_and_no_bot_does() {
    let server = Server::start().await;
    let mut first = onlooker(&server).await;
    assert_eq!(first.next("online").await["people"], 1);

    let bot = json!({"name": "Beep", "password": PASSWORD, "bot": true});
    let (bot, guest) = (server.stranger().sign("/accounts", bot).await, server.guest().await);
    let sockets = (bot.connect().await, guest.connect().await, guest.connect().await);
    assert_eq!(first.next("online").await["people"], 2);
    assert_eq!(onlooker(&server).await.next("online").await["people"], 2);
    drop(sockets);
    assert_eq!(first.next("online").await["people"], 1);
}
