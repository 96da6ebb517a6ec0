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

#[tokio::test]
async fn a_crowds_lines_do_not_push_out_the_players_own() {
    let mut server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    game.gangster.say(&game.id, "good luck").await;
    let mut spectator = server.guest().await.connect().await;
    for number in 0..140 {
        spectator
            .send(json!({"type": "chat", "game_id": game.id, "text": number.to_string()}))
            .await;
    }
    spectator.until("chat", |chat| chat["line"]["text"] == "139").await;
    for _ in 0..2 {
        assert_eq!(game.reconnect().await["chat"][0]["text"], "good luck");
        let heard = server.spectator(&game.id).await.1["chat"].take();
        assert_eq!((&heard[0]["text"], &heard[99]["text"]), (&json!("40"), &json!("139")));
        server.restart().await;
    }
}

#[tokio::test]
async fn a_match_answers_while_its_chat_waits_for_the_disk() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    let _lock = server.sql("BEGIN IMMEDIATE").await;
    game.gangster.send(json!({"type": "chat", "game_id": game.id, "text": "hello"})).await;
    // If the match waited for the line, the line's refusal would come first.
    assert_eq!(game.gangster.refusal(game.message("rematch")).await, "game_not_over");
    assert_eq!(game.gangster.next("error").await["code"], "storage_unavailable");
}

#[tokio::test]
async fn spectators_are_heard_only_once_the_whole_duel_is_over() {
    let mut server = Server::start().await;
    let mut game = Game::start(&server, json!({"duel": true})).await;
    let (first, mut coach) = (game.id.clone(), server.guest().await.connect().await);
    coach.watch(&first).await;
    coach.say(&first, "during").await;
    game.play(&SURRENDER).await;
    game.swap().await;
    assert_eq!(game.gangster.watch(&first).await.get("chat"), None);
    coach.say(&first, "between").await;
    assert!(lines(&mut game.gangster).await.is_empty());

    server.restart().await;
    game.reconnect().await;
    let mut tab = game.gangster.person.connect().await;
    assert_eq!(tab.watch(&first).await.get("chat"), None);
    game.play(&SURRENDER).await;
    tab.until("chat", |chat| chat["line"]["text"] == "between").await;
    assert_eq!(lines(&mut tab).await, ["during", "between"]);
}

#[tokio::test]
async fn muting_can_leave_a_block_as_it_is() {
    let server = Server::start().await;
    let (me, pest) = (server.guest().await, server.guest().await);
    let mute = async |query| {
        let path = format!("/me/ignored/{}{query}", pest.id);
        me.call("PUT", &path, json!({"distance": "muted"})).await.ok();
        me.get("/me/ignored").await.ok()["items"][0]["distance"].take()
    };
    assert_eq!(mute("?keep_block=true").await, "muted");
    me.ignore(&pest, "blocked").await;
    assert_eq!(mute("?keep_block=true").await, "blocked");
    let lobby = me.connect().await.host(json!({"private": true})).await;
    assert_eq!(pest.connect().await.join_refusal(&lobby).await, "blocked");
    assert_eq!(mute("").await, "muted");
}

#[tokio::test]
async fn a_pupil_cannot_chat_at_a_game_outside_their_class() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann"]).await;
    let game = Game::start(&server, json!({})).await;
    let mut pupil = class.pupils[0].connect().await;
    pupil.watch(&game.id).await;
    let line = json!({"type": "chat", "game_id": game.id, "text": "Hello"});
    assert_eq!(pupil.refusal(line).await, "outside_class");
}
