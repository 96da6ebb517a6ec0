//! A measure cannot be got round, takes nothing once it is undone, and is called what it is.

use super::*;

fn credentials(name: &str) -> Value {
    json!({"name": name, "password": PASSWORD})
}

#[tokio::test]
async fn what_is_undone_while_the_server_is_stopped_costs_no_game_seat_or_lobby() {
    let mut server = Server::start().await;
    let fox = server.account("Fox").await;
    let house = text(&fox.upload("/houses", "AABBCC\nDDDEEE").await.ok()["id"]);
    let mut game = Game::between(&fox, &server.guest().await, json!({})).await;
    game.play(&[1, 4]).await;
    let lobby = game.gangster.host(json!({"house_id": house, "private": true})).await;
    let terms =
        json!({"name": "Circle", "system": "swiss", "clock": null, "house_id": "five-rooms"});
    let event = format!("/tournaments/{}", text(&fox.post("/tournaments", terms).await.ok()["id"]));
    fox.post(&format!("{event}/players"), json!({})).await.ok();

    let config = server.stop().await.unwrap();
    for [command, target] in [["ban", "Fox"], ["hide-house", &house]] {
        server.operate(&[command, target]).await.unwrap();
        server.operate(&[command, target, "--undo"]).await.unwrap();
    }
    server.run_here(config).await;
    assert_eq!(game.reconnect().await["result"], Value::Null);
    assert_eq!(ids(&fox.get("/me/lobbies").await.ok()["items"]), [lobby]);
    let shown = server.get(&event).await;
    assert_eq!(
        (&shown["status"], &shown["standings"][0]["state"]),
        (&json!("open"), &json!("active"))
    );
}

#[tokio::test]
async fn a_name_that_was_taken_away_comes_back_neither_by_registering_nor_in_a_tournament() {
    let server = Server::start().await;
    let owl = moderator(&server, "Owl").await;
    let guest = server.stranger().sign("/guests", json!({"name": "Rudeness"})).await;
    let terms = json!({"name": "Circle", "system": "swiss", "clock": null, "house_id": "five-rooms", "private": true});
    let entry = async |name: &str| {
        let event = owl.post("/tournaments", terms.clone()).await.ok();
        guest
            .post(&format!("/tournaments/{}/players", text(&event["id"])), json!({"name": name}))
            .await
    };
    entry("Nasty").await.ok();
    owl.act("rename", &guest.id, json!({})).await;
    for name in ["Rudeness", "RUDЕNESS", "Mr Rudeness 2", "nasty"] {
        guest.post("/accounts", credentials(name)).await.refused(403, "name_locked");
        entry(name).await.refused(403, "name_locked");
    }
    entry("Kind").await.ok();
    assert_eq!(guest.sign("/accounts", credentials("Kind")).await.id, guest.id);
}

#[tokio::test]
async fn the_names_that_the_server_gives_cannot_be_chosen() {
    let server = Server::start().await;
    let guest = server.guest().await;
    let terms =
        json!({"name": "Circle", "system": "swiss", "clock": null, "house_id": "five-rooms"});
    let entry = format!(
        "/tournaments/{}/players",
        text(&guest.post("/tournaments", terms).await.ok()["id"])
    );
    for name in ["Deleted player", "Olga [bot]", "Компьютер 3"] {
        for (method, path) in
            [("POST", "/guests"), ("PATCH", "/me"), ("POST", "/accounts"), ("POST", &entry)]
        {
            guest.call(method, path, credentials(name)).await.refused(409, "name_reserved");
        }
    }
    guest.post("/accounts", credentials("Guest 1234")).await.refused(409, "name_reserved");
    guest.call("PATCH", "/me", json!({"name": "Guest 1234"})).await.ok();
}

#[tokio::test]
async fn a_new_name_is_no_way_to_chat_for_whoever_may_not() {
    for limit in ["children", "no chat", "silence"] {
        let server = Server::with(|config| {
            (config.children, config.chat) = (limit == "children", limit != "no chat");
        })
        .await;
        let talker = server.guest().await;
        if limit == "silence" {
            moderator(&server, "Owl")
                .await
                .act("silence", &talker.id, json!({"minutes": 10}))
                .await;
        }
        let house = text(&talker.upload("/houses", "AABBCC\nDDDEEE").await.ok()["id"]);
        let mut game =
            Game::between(&talker, &server.guest().await, json!({"house_id": house})).await;
        let words = json!({"name": "Where do you live"});
        for path in ["/me".to_owned(), format!("/houses/{house}")] {
            talker.call("PATCH", &path, words.clone()).await.refused(403, "rename_in_game");
        }
        game.play(&SURRENDER).await;
        talker.call("PATCH", "/me", words).await.ok();
        // The match answers this after whatever the renaming has sent it.
        game.sheriff.watch(&game.id).await;
        assert!(!json!(game.sheriff.heard).to_string().contains("Where"), "{limit}");
    }
}

#[tokio::test]
async fn a_new_name_reaches_an_inbox_at_once_only_from_a_moderator_or_whoever_may_chat() {
    let server = Server::start().await;
    let owl = moderator(&server, "Owl").await;
    let talker = server.guest().await;
    let mut reader = server.guest().await.connect().await;
    let challenge = reader.challenge(&talker, json!({})).await;
    talker.connect().await.close_lobby(&challenge).await;
    assert_eq!(reader.watch_inbox().await["answers"][0]["opponent"]["id"], talker.id);

    owl.act("silence", &talker.id, json!({"minutes": 10})).await;
    talker.call("PATCH", "/me", json!({"name": "Where do you live"})).await.ok();
    owl.act("rename", &talker.id, json!({"name": "Quiet"})).await;
    reader.until("inbox", |inbox| inbox["answers"][0]["opponent"]["name"] == "Quiet").await;
    assert!(!json!(reader.heard).to_string().contains("Where"));
}

#[tokio::test]
async fn a_childs_games_against_the_computer_are_in_no_public_list() {
    let server = Server::with(|config| config.children = true).await;
    let mut child = server.guest().await.connect().await;
    let request = Connection::proposal("play_computer", json!({"level": 1, "private_game": false}));
    assert_eq!(child.ask(request, "snapshot").await["game"]["private"], true);
    assert_eq!(server.get("/games").await["items"], json!([]));
    child.person.call("PATCH", "/me", json!({"name": "Masha"})).await.ok();
}

#[tokio::test]
async fn a_house_says_that_it_is_hidden_or_deleted() {
    let server = Server::start().await;
    let author = server.guest().await;
    let id = text(&author.upload("/houses", "AABBCC\nDDDEEE").await.ok()["id"]);
    let (path, own) =
        (format!("/houses/{id}"), format!("/houses?author={}&with_hidden=true", author.id));
    let _game = Game::between(&author, &server.guest().await, json!({"house_id": id})).await;
    assert_eq!(server.get(&path).await["hidden"], Value::Null);

    moderator(&server, "Owl").await.act("hide_house", &id, json!({})).await;
    assert_eq!(column(&author.get(&own).await.ok()["items"], "/hidden"), json!([true]));
    assert_eq!(server.get(&own).await["items"], json!([]));
    author.call("PATCH", &path, json!({"published": true})).await.refused(403, "house_hidden");
    author.call("DELETE", &path, json!({})).await.ok();
    assert_eq!(server.get(&path).await["deleted"], true);
}

#[tokio::test]
async fn a_silence_follows_a_guest_into_an_account_and_so_does_a_rematch() {
    let server = Server::start().await;
    let (owl, account) = (moderator(&server, "Owl").await, server.account("Fox").await);
    let mut game = Game::start(&server, json!({})).await;
    game.play(&SURRENDER).await;
    let guest = game.gangster.person.clone();
    owl.act("silence", &guest.id, json!({"minutes": 10})).await;
    let bringing = json!({"name": "Fox", "password": PASSWORD, "bring_guest": true});
    game.gangster = guest.sign("/sessions", bringing).await.connect().await;
    assert_eq!(game.gangster.watch(&game.id).await["players"]["gangster"]["id"], account.id);
    assert_eq!(game.gangster.refusal(chat(&game, "hello")).await, "silenced");

    let dossier = owl.get(&format!("/moderation/players/{}", account.id)).await.ok();
    owl.undo(&dossier["acts"][0]).await.ok();
    game.gangster.say(&game.id, "sorry").await;
    game.sheriff.all("snapshot").await;
    assert_eq!(game.rematch().await["players"]["sheriff"]["id"], account.id);
}
