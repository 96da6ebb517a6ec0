//! Each act, its undoing, and the log.

use super::*;

#[tokio::test]
async fn a_message_and_a_house_are_hidden_and_shown_again_on_open_sockets() {
    let server = Server::start().await;
    let (owl, author) = (moderator(&server, "Owl").await, server.guest().await);
    let house = text(&author.upload("/houses", "# Rude name\nAABBCC\nDDDEEE").await.ok()["id"]);
    let mut game = Game::between(&author, &server.guest().await, json!({"house_id": house})).await;
    let line = text(&game.gangster.say(&game.id, "bad words").await["id"]);

    let hiding = owl.act("hide_message", &line, json!({})).await;
    assert_eq!(game.both("chat_hidden").await["line_id"], line);
    assert_eq!(
        (&hiding["detail"], &hiding["player"]["id"]),
        (&json!("bad words"), &json!(author.id))
    );
    assert_eq!(owl.act("hide_message", &line, json!({})).await, hiding);
    for _ in 0..2 {
        assert_eq!(owl.undo(&hiding).await.ok()["undone"], true);
    }
    assert!(game.both("snapshot").await.to_string().contains("bad words"));

    let hiding = owl.act("hide_house", &house, json!({})).await;
    assert!(!game.both("snapshot").await.to_string().contains("Rude"));
    let dossier = owl.get(&format!("/moderation/players/{}", author.id)).await.ok();
    assert_eq!(dossier["houses"], json!([{"id": house, "name": "Rude name", "hidden": true}]));
    assert_eq!(column(&dossier["lines"], "/text"), json!(["bad words"]));
    assert_eq!(column(&dossier["acts"], "/can_undo"), json!([true, false, false]));
    owl.undo(&hiding).await.ok();
    assert!(game.both("snapshot").await.to_string().contains("Rude name"));
    assert_eq!(
        owl.log().await[1..],
        ["Owl hide_message", "Owl undo hide_message", "Owl hide_house", "Owl undo hide_house"]
    );
    owl.try_act("hide_message", "none", json!({})).await.refused(404, "message_not_found");
}

#[tokio::test]
async fn a_new_name_reaches_games_and_tournaments_and_the_old_one_still_signs_in() {
    let server = Server::start().await;
    let (owl, rude) = (moderator(&server, "Owl").await, server.account("Rude").await);
    let terms = json!({"name": "Circle", "system": "swiss", "clock": null, "house_id": "five-rooms", "private": true});
    let event = format!("/tournaments/{}", text(&owl.post("/tournaments", terms).await.ok()["id"]));
    rude.post(&format!("{event}/players"), json!({"name": "Ruder"})).await.ok();
    let entered = async || column(&owl.get(&event).await.ok()["standings"], "/player/name");
    let mut game = Game::between(&rude, &server.guest().await, json!({})).await;

    owl.try_act("rename", &rude.id, json!({"name": "owl"})).await.refused(409, "name_taken");
    let first = owl.act("rename", &rude.id, json!({})).await;
    let plain = text(&game.both("snapshot").await["game"]["players"]["gangster"]["name"]);
    assert!(plain.starts_with("Player "), "{plain}");
    assert_eq!(
        (entered().await, &first["detail"]),
        (json!([plain]), &json!(format!("Rude → {plain}")))
    );

    let second = owl.act("rename", &rude.id, json!({"name": "Kind"})).await;
    for name in ["rude", "Kind"] {
        assert_eq!(sign_in(&server, name, PASSWORD).await.id, rude.id);
    }
    owl.undo(&first).await.refused(409, "cannot_undo");
    owl.undo(&second).await.ok();
    assert_eq!(
        (entered().await, &rude.get("/me").await.ok()["name"]),
        (json!(["Ruder"]), &json!("Rude"))
    );

    // Whoever takes the freed name has it, for signing in too.
    let third = owl.act("rename", &rude.id, json!({})).await;
    let newcomer = server.account("Rude").await;
    assert_eq!(sign_in(&server, "Rude", PASSWORD).await.id, newcomer.id);
    owl.undo(&third).await.refused(409, "name_taken");
}

#[tokio::test]
async fn a_renamed_guest_cannot_change_the_name_back() {
    let server = Server::start().await;
    let (owl, guest) = (moderator(&server, "Owl").await, server.guest().await);
    let rename = async || guest.call("PATCH", "/me", json!({"name": "Rude"})).await;
    let act = owl.act("rename", &guest.id, json!({"name": "Kind"})).await;
    rename().await.refused(403, "name_locked");
    owl.undo(&act).await.ok();
    rename().await.ok();
}

#[tokio::test]
async fn a_silence_stops_chat_and_not_play_until_it_is_undone_or_runs_out() {
    let mut server = Server::start().await;
    let owl = moderator(&server, "Owl").await;
    let mut game = Game::start(&server, json!({})).await;
    let (id, hello) = (game.gangster.person.id.clone(), chat(&game, "hello"));
    for minutes in [Value::Null, json!(0), json!(43_201)] {
        owl.try_act("silence", &id, json!({"minutes": minutes})).await.refused(422, "bad_silence");
    }
    owl.act("silence", &id, json!({"minutes": 10})).await;
    let longer = owl.act("silence", &id, json!({"minutes": 600})).await;
    server.restart().await;
    game.reconnect().await;
    let refusal = game.gangster.ask(hello, "error").await;
    assert_eq!(refusal["code"], "silenced");
    assert!((590..=600).contains(&refusal["details"]["minutes"].as_u64().unwrap()));
    game.play(&[1, 4]).await;
    owl.undo(&longer).await.ok();
    game.gangster.say(&game.id, "sorry").await;

    owl.act("silence", &id, json!({"minutes": 10})).await;
    server.sql("UPDATE players SET silenced_until = silenced_until - 600000").await;
    game.gangster.say(&game.id, "back again").await;
    assert_eq!(owl.list("acts").await[0]["can_undo"], false);
    assert_eq!(owl.list(&format!("players?q={id}")).await[0]["silenced_until"], Value::Null);
}

#[tokio::test]
async fn a_ban_is_one_thing_in_the_browser_and_in_a_command() {
    let server = Server::start().await;
    let (owl, fox) = (moderator(&server, "Owl").await, server.account("Sly Fox").await);
    fox.call("PATCH", "/me/settings", json!({"hidden": true})).await.ok();
    let mut game = Game::between(&fox, &server.guest().await, json!({})).await;
    game.play(&[1, 4]).await;
    assert_eq!(owl.list("players?q=FOX").await[0]["online"], true);
    owl.act("ban", &fox.id, json!({})).await;
    assert_eq!(game.gangster.close_code().await, 4401);
    assert_eq!(game.sheriff.next("ended").await["result"]["winner"], "sheriff");
    assert_eq!(column(&json!(owl.list("players?q=fox").await), "/banned"), json!([true]));

    server.operate(&["ban", "Sly Fox", "--undo"]).await.unwrap();
    server.operate(&["ban", "Sly Fox"]).await.unwrap();
    fox.get("/me").await.refused(403, "banned");
    owl.undo(&owl.list("acts").await[0]).await.ok();
    fox.get("/me").await.ok();
    assert_eq!(
        owl.log().await,
        ["operator add_moderator", "Owl ban", "operator undo ban", "operator ban", "Owl undo ban"]
    );
}

#[tokio::test]
async fn a_reset_password_is_shown_once_and_undone_until_its_owner_chooses_another() {
    let server = Server::process().await;
    let owl = moderator(&server, "Owl").await;
    let own = json!({"name": "Fox", "password": PASSWORD});
    let made = server.stranger().post("/accounts", own.clone()).await.ok();
    let id = text(&made["player"]["id"]);
    let recovery =
        json!({"name": "Fox", "recovery_code": made["recovery_code"], "new_password": PASSWORD});
    let reset = async || owl.try_act("reset_password", &id, json!({})).await.ok();

    let mut socket = sign_in(&server, "Fox", PASSWORD).await.connect().await;
    reset().await;
    let again = reset().await;
    assert_eq!(socket.close_code().await, 4401);
    server.stranger().post("/sessions", own).await.refused(401, "wrong_password");
    server
        .stranger()
        .post("/recoveries", recovery.clone())
        .await
        .refused(401, "wrong_recovery_code");
    let borrower = sign_in(&server, "Fox", &text(&again["password"])).await;
    owl.undo(&again["act"]).await.ok();
    borrower.get("/me").await.refused(401, "bad_token");
    sign_in(&server, "Fox", PASSWORD).await;
    server.stranger().post("/recoveries", recovery).await.ok();

    let last = reset().await;
    let password = text(&last["password"]);
    let change = json!({"password": password, "new_password": "one of my own"});
    sign_in(&server, "Fox", &password).await.post("/me/password", change).await.ok();
    owl.undo(&last["act"]).await.refused(409, "cannot_undo");
    let shown = owl.get(&format!("/moderation/players/{id}")).await.text + &server.log();
    for secret in [&password, "argon2", &text(&made["recovery_code"])] {
        assert!(!shown.contains(secret), "{secret}");
    }
    assert!(!server.has_on_disk(&password).await);
    let guest = server.guest().await;
    owl.try_act("reset_password", &guest.id, json!({})).await.refused(403, "protected");
}

#[tokio::test]
async fn what_the_first_release_banned_or_hid_is_in_the_log_and_can_be_undone() {
    let mut server = Server::stopped();
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/releases/0.1.0/catchme.sqlite");
    std::fs::write(server.db(), std::fs::read(released).unwrap()).unwrap();
    let earlier = "UPDATE players SET banned = name = 'Hare';
        UPDATE chat SET hidden = seq = (SELECT min(seq) FROM chat);
        UPDATE houses SET hidden = id = 'five-rooms'";
    sqlx::Connection::close(server.sql(earlier).await).await.unwrap();
    server.spawn(&[]).await;
    let owl = moderator(&server, "Badger").await;
    assert_eq!(
        owl.log().await[..3],
        ["operator ban", "operator hide_house", "operator hide_message"]
    );
    for act in &owl.list("acts").await[1..] {
        assert_eq!(
            (&act["made_at"], &owl.undo(act).await.ok()["undone"]),
            (&Value::Null, &json!(true))
        );
    }
    sign_in(&server, "Hare", PASSWORD).await;
    let hidden = "SELECT (SELECT sum(hidden) FROM chat) + (SELECT sum(hidden) FROM houses)";
    assert_eq!(server.count(hidden).await, 0);
}

#[tokio::test]
async fn a_ban_goes_on_until_hundreds_of_games_are_forfeited() {
    let server = Server::start().await;
    let (owl, game) = (moderator(&server, "Owl").await, Game::start(&server, json!({})).await);
    server
        .sql(
            "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 450)
            INSERT INTO games (seq, id, house_id, gangster_id, sheriff_id, private, rated, started_at)
            SELECT i, 'game' || i, house_id, gangster_id, sheriff_id, 0, 0, started_at FROM n, games",
        )
        .await;
    owl.act("ban", &game.gangster.person.id, json!({})).await;
    eventually(async || server.count("SELECT count(*) FROM orders").await == 0).await;
    assert_eq!(server.count("SELECT count(*) FROM games WHERE reason IS NULL").await, 0);
}
