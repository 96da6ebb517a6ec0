//! The two chats.

use crate::support::*;

async fn lines(socket: &mut Connection) -> Vec<String> {
    socket.all("chat").await.iter().map(|chat| text(&chat["line"]["text"])).collect()
}

#[tokio::test]
async fn players_see_the_spectators_chat_only_afterwards() {
    let mut server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    let mut spectator = server.guest().await.connect().await;
    spectator.watch(&game.id).await;
    game.gangster.say(&game.id, "good\u{1b}\n luck").await;
    spectator.say(&game.id, "try wall 8").await;
    assert_eq!(lines(&mut game.sheriff).await, ["good luck"]);
    assert_eq!(lines(&mut spectator).await, ["try wall 8"]);

    server.restart().await;
    assert_eq!(game.reconnect().await["chat"].as_array().unwrap().len(), 1);
    game.play(&SURRENDER).await;
    assert_eq!(game.both("chat").await["line"]["text"], "try wall 8");
    assert_eq!(game.reconnect().await["chat"].as_array().unwrap().len(), 2);
}

#[tokio::test]
async fn a_muted_player_is_not_heard_until_unmuted() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    let (listener, talker) = (game.sheriff.person.clone(), game.gangster.person.clone());
    listener.ignore(&talker, "muted").await;
    game.gangster.say(&game.id, "unheard").await;
    assert_eq!(game.sheriff.watch(&game.id).await.get("chat"), None);
    listener.call("DELETE", &format!("/me/ignored/{}", talker.id), json!({})).await.ok();
    game.gangster.say(&game.id, "heard").await;
    assert_eq!(lines(&mut game.sheriff).await, ["heard"]);
}

#[tokio::test]
async fn empty_long_and_anonymous_lines_are_refused() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    let line = |words: &str| json!({"type": "chat", "game_id": game.id, "text": words});
    assert_eq!(game.gangster.refusal(line(" \n")).await, "bad_chat");
    assert_eq!(game.gangster.refusal(line(&"я".repeat(301))).await, "bad_chat");
    assert_eq!(server.stranger().connect().await.refusal(line("hello")).await, "token_required");
}
