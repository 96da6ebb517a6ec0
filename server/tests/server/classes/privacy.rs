//! Pupils are seen only in their class, whatever the site's mode.

use super::*;

#[tokio::test]
async fn a_pupil_plays_only_classmates_and_the_computer() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann", "Bob"]).await;
    let [ann, bob] = &class.pupils[..] else { panic!() };
    let stranger = server.account("Stranger").await;
    let (mut pupil, mut outsider) = (ann.connect().await, stranger.connect().await);

    assert_eq!(outsider.challenge_refusal(ann, json!({})).await["code"], "player_not_found");
    assert_eq!(pupil.challenge_refusal(&stranger, json!({})).await["code"], "outside_class");
    let contact = async |of: &Person| ann.get(&format!("/players/{}/contact", of.id)).await.ok();
    assert_eq!(contact(&stranger).await["challengeable"], false);
    assert_eq!(contact(bob).await["challengeable"], true);

    let public = outsider.host(json!({})).await;
    assert_eq!(pupil.join_refusal(&public).await, "outside_class");
    let own = pupil.host(json!({})).await;
    assert_eq!(ids(&server.get("/lobbies").await["items"]), [public]);
    assert_eq!(outsider.join_refusal(&own).await, "outside_class");
    assert_eq!(class.teacher.connect().await.join(&own).await["private"], true);

    // The stranger has waited longest, and would be paired first.
    let seek = json!({"type": "quick_pair", "clock": minutes(3)});
    for socket in [&mut outsider, &mut pupil] {
        socket.ask(seek.clone(), "seeking").await;
    }
    let paired = bob.connect().await.ask(seek, "snapshot").await;
    assert!(paired["game"]["players"].to_string().contains(&ann.id));
}

#[tokio::test]
async fn a_class_chats_in_phrases_and_a_pupil_says_nothing_outside_it() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann", "Bob"]).await;
    let mut game = Game::between(&class.pupils[0], &class.teacher, json!({})).await;
    let chat = |id: &str, words: &str| json!({"type": "chat", "game_id": id, "text": words});
    for socket in [&mut game.gangster, &mut game.sheriff] {
        assert_eq!(socket.refusal(chat(&game.id, "my number is 555")).await, "phrases_only");
    }
    game.gangster.say(&game.id, "Good luck!").await;

    let public = Game::start(&server, json!({})).await;
    game.gangster.watch(&public.id).await;
    assert_eq!(game.gangster.refusal(chat(&public.id, "Good luck!")).await, "outside_class");
}

#[tokio::test]
async fn a_pupils_house_shows_no_author_outside_the_class() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann"]).await;
    let ann = &class.pupils[0];
    let path = format!("/houses/{}", text(&ann.upload("/houses", "AB\nCD\n").await.ok()["id"]));
    ann.call("PATCH", &path, json!({"published": true})).await.refused(403, "outside_class");
    assert_eq!(class.teacher.get(&path).await.ok()["author"]["name"], "Ann");
    assert!(server.get(&path).await["author"].is_null());
}
