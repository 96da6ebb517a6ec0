//! Guests, accounts and tokens.

use std::io::{Cursor, Read};

use crate::support::*;

fn credentials(name: &str, password: &str) -> Value {
    json!({"name": name, "password": password})
}

#[tokio::test]
async fn no_token_or_password_is_stored_or_logged() {
    let mut server = Server::process().await;
    let guest = server.stranger().sign("/guests", json!({"name": "  Шериф  李 "})).await;
    let account = server.account("Fox").await;
    Game::between(&guest, &account, json!({})).await.play(&SURRENDER).await;
    server.restart().await;
    assert_eq!(guest.get("/me").await.ok()["name"], "Шериф 李");

    for file in std::fs::read_dir(server.folder.path()).unwrap() {
        let content =
            String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap()).into_owned();
        for secret in [guest.token.as_deref().unwrap(), account.token.as_deref().unwrap(), PASSWORD]
        {
            assert!(!content.contains(secret));
        }
    }
}

#[tokio::test]
async fn a_bad_token_is_refused_even_for_reading() {
    let server = Server::start().await;
    let impostor = server.stranger().with_token("catchme_guess");
    impostor.get("/houses").await.refused(401, "bad_token");
    assert_eq!(impostor.try_connect(&[]).await.err(), Some(401));
}

#[tokio::test]
async fn a_guest_who_registers_keeps_their_games_and_houses() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    let guest = game.gangster.person.clone();
    let house = guest.upload("/houses", "AAB\nCCB").await.ok();
    assert_eq!(guest.sign("/accounts", credentials("Fox", PASSWORD)).await.id, guest.id);
    assert_eq!(game.sheriff.next("snapshot").await["game"]["players"]["gangster"]["name"], "Fox");

    let elsewhere = server.stranger().sign("/sessions", credentials("fOX", PASSWORD)).await;
    assert_eq!(elsewhere.connect().await.next("your_games").await["game_ids"], json!([game.id]));
    assert_eq!(
        elsewhere.get(&format!("/houses?author={}", guest.id)).await.ok()["items"][0]["id"],
        house["id"]
    );
    let rating = server.get(&format!("/players/{}", guest.id)).await["rating"].take();
    assert_eq!(rating, json!({"value": 1500.0, "deviation": 350.0, "provisional": true}));
    elsewhere
        .post("/accounts", credentials("Vixen", PASSWORD))
        .await
        .refused(409, "already_registered");
}

#[tokio::test]
async fn nobody_poses_as_an_account() {
    let server = Server::start().await;
    let earlier = server.stranger().sign("/guests", json!({"name": "boxer"})).await;
    server.account("Boxer").await;
    assert!(text(&earlier.get("/me").await.ok()["name"]).starts_with("Guest "));
    for name in ["BOXER", "Вохеr", "B0xer", "Computer 3"] {
        server.stranger().post("/guests", json!({"name": name})).await.refused(409, "name_taken");
        earlier.call("PATCH", "/me", json!({"name": name})).await.refused(409, "name_taken");
        server
            .stranger()
            .post("/accounts", credentials(name, PASSWORD))
            .await
            .refused(409, "name_taken");
    }
    server
        .stranger()
        .post("/accounts", credentials("Hare", "short"))
        .await
        .refused(422, "bad_password");
    server.stranger().post("/guests", json!({"name": "a\u{1b}[2J"})).await.refused(422, "bad_name");
}

#[tokio::test]
async fn signing_out_closes_one_device_and_a_new_password_closes_all() {
    let server = Server::start().await;
    let laptop = server.account("Fox").await;
    let phone = server.stranger().sign("/sessions", credentials("Fox", PASSWORD)).await;
    let (mut on_laptop, mut on_phone) = (laptop.connect().await, phone.connect().await);
    phone.call("DELETE", "/sessions", json!({})).await.ok();
    assert_eq!(on_phone.close_code().await, 4401);
    phone.get("/me").await.refused(401, "bad_token");
    on_laptop.ask(json!({"type": "ping"}), "pong").await;

    let change = |password| json!({"password": password, "new_password": "battery staple"});
    laptop.post("/me/password", change("a wrong one")).await.refused(401, "wrong_password");
    let renewed = laptop.sign("/me/password", change(PASSWORD)).await;
    assert_eq!(on_laptop.close_code().await, 4401);
    laptop.get("/me").await.refused(401, "bad_token");
    renewed.get("/me").await.ok();
    server
        .stranger()
        .post("/sessions", credentials("Fox", PASSWORD))
        .await
        .refused(401, "wrong_password");
}

#[tokio::test]
async fn wrong_passwords_slow_one_name_and_not_its_neighbours() {
    let server = Server::with(|config| config.rate_limits = true).await;
    tokio::join!(server.account("Fox"), server.account("Hare"));
    let guesses = (0..20).map(async |_| {
        server.stranger().post("/sessions", credentials("Fox", "a wrong one")).await.status
    });
    let statuses = futures_util::future::join_all(guesses).await;
    assert!(statuses.contains(&401) && statuses.contains(&429), "{statuses:?}");
    server.stranger().post("/sessions", credentials("Hare", PASSWORD)).await.ok();
}

#[tokio::test]
async fn a_player_downloads_their_games_and_leaves_the_opponents_history_whole() {
    let server = Server::start().await;
    let (leaver, stayer) = (server.account("Fox").await, server.guest().await);
    let mut game = Game::between(&leaver, &stayer, json!({"private": true})).await;
    game.play(&CLASSIC).await;
    game.rematch().await;
    game.play(&[1, 4]).await;

    let mut zip =
        zip::ZipArchive::new(Cursor::new(leaver.get("/me/games.zip").await.bytes)).unwrap();
    let mut oldest = Vec::new();
    zip.by_index(1).unwrap().read_to_end(&mut oldest).unwrap();
    assert_eq!((zip.len(), catchme_protocol::Record::read(&oldest).unwrap().moves.len()), (3, 11));

    leaver
        .call("DELETE", "/me", json!({"password": "a wrong one"}))
        .await
        .refused(401, "wrong_password");
    leaver.call("DELETE", "/me", json!({"password": PASSWORD})).await.ok();
    assert_eq!(game.sheriff.close_code().await, 4401);
    assert_eq!(
        game.gangster.next("ended").await["result"],
        json!({"winner": "gangster", "reason": "abandoned"})
    );
    let history = stayer.get(&format!("/games?player={}", stayer.id)).await;
    assert!(!history.text.contains("Fox"));
    assert_eq!(history.ok()["items"][1]["moves"], json!(CLASSIC));
    assert_ne!(server.account("Fox").await.id, leaver.id);
}

#[tokio::test]
async fn a_bot_is_labelled_and_its_token_can_be_revoked() {
    let server = Server::start().await;
    let owner = server
        .stranger()
        .sign("/accounts", json!({"name": "Beep", "password": PASSWORD, "bot": true}))
        .await;
    let program = owner.sign("/me/tokens", json!({})).await;
    let mut game = Game::between(&program, &server.guest().await, json!({})).await;
    assert_eq!(server.spectator(&game.id).await.1["players"]["gangster"]["kind"], "bot");

    let tokens = owner.get("/me/tokens").await.ok()["items"].take();
    let issued = tokens.as_array().unwrap().iter().find(|token| token["current"] == false).unwrap();
    let path = format!("/me/tokens/{}", text(&issued["id"]));
    server.guest().await.call("DELETE", &path, json!({})).await.refused(404, "not_found");
    owner.call("DELETE", &path, json!({})).await.ok();
    assert_eq!(game.gangster.close_code().await, 4401);
}
