//! The binary as its operator uses it.

use rustix::process::Signal;

use crate::support::*;

/// What the server says when it cannot start on `db`.
async fn complaint(listen: &str, db: &std::path::Path) -> String {
    let output =
        command().env("CATCHME_LISTEN", listen).env("CATCHME_DB", db).output().await.unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (output.status.code(), output.stdout.len(), said.lines().count()),
        (Some(1), 0, 1),
        "{said}"
    );
    said
}

#[tokio::test]
async fn what_keeps_it_from_starting_is_said_in_a_sentence() {
    let mut server = Server::process().await;
    let (any, folder) = ("127.0.0.1:0", server.folder.path().to_owned());
    assert!(complaint(any, &server.db()).await.contains("already running"));
    assert!(
        complaint(&server.address(), &folder.join("other.db")).await.contains("the port is in use")
    );
    assert!(
        complaint(any, &folder.join("missing/catchme.db"))
            .await
            .contains("its folder does not exist")
    );
    std::fs::write(folder.join("notes.txt"), "These are somebody's notes. ".repeat(20)).unwrap();
    assert!(complaint(any, &folder.join("notes.txt")).await.contains("not a database"));

    server.stop().await;
    server.sql("INSERT INTO _sqlx_migrations VALUES (9999, 'later', 0, 1, x'00', 0)").await;
    assert!(complaint(any, &server.db()).await.contains("newer version"));
}

#[tokio::test]
async fn sigterm_closes_sockets_with_1012_and_exits_cleanly() {
    let mut server = Server::process().await;
    let mut game = Game::start(&server, json!({"clock": minutes(3)})).await;
    game.play(&[1, 4]).await;
    let _never_answers = server.spectator(&game.id).await;
    server.signal(Signal::TERM);
    assert_eq!((game.gangster.close_code().await, game.sheriff.close_code().await), (1012, 1012));
    assert!(server.exit().await.success());
    server.spawn(&[]).await;
    assert_eq!(game.reconnect().await["moves"], json!([1, 4]));
}

#[tokio::test]
async fn a_backup_taken_during_play_restores_a_game_that_goes_on() {
    let (server, mut restored) = (Server::process().await, Server::stopped());
    let mut game = Game::start(&server, json!({"clock": minutes(3)})).await;
    game.play(&CLASSIC[..4]).await;
    let copy = restored.db().to_str().unwrap().to_owned();
    let backup = ["backup", &copy];
    tokio::join!(server.operate(&backup), game.play(&CLASSIC[4..10])).0.unwrap();
    assert!(server.operate(&backup).await.unwrap_err().contains("the file exists"));

    restored.spawn(&[]).await;
    for socket in [&mut game.gangster, &mut game.sheriff] {
        socket.person = restored.stranger().with_token(socket.person.token.as_ref().unwrap());
    }
    game.version = game.reconnect().await["version"].as_u64().unwrap();
    game.plies = game.version as usize;
    assert!(game.plies >= 4);
    game.play(&CLASSIC[game.plies..]).await;
    assert_eq!(game.both("ended").await["result"]["reason"], "escaped");
}

#[tokio::test]
async fn a_reset_password_and_a_ban_reach_open_sockets() {
    let server = Server::process().await;
    let mut socket = server.account("Fox").await.connect().await;
    let printed = server.operate(&["reset-password", "fox"]).await.unwrap();
    assert_eq!(socket.close_code().await, 4401);
    let credentials = json!({"name": "Fox", "password": printed.rsplit(' ').next()});
    let fox = server.stranger().sign("/sessions", credentials.clone()).await;

    let mut game = Game::between(&fox, &server.guest().await, json!({"duel": true})).await;
    game.play(&[1, 4]).await;
    server.operate(&["ban", &fox.id]).await.unwrap();
    assert_eq!(game.gangster.close_code().await, 4401);
    game.sheriff.until("ended", |ended| ended["duel"]["score"]["gangster"] == 2).await;
    fox.get("/me").await.refused(403, "banned");
    server.stranger().post("/sessions", credentials).await.refused(403, "banned");
    server.operate(&["ban", "Fox", "--undo"]).await.unwrap();
    fox.get("/me").await.ok();
    assert_eq!(server.operate(&["ban", "Nobody"]).await, Err("There is no such player.".into()));
}

#[tokio::test]
async fn a_hidden_message_or_house_leaves_open_sockets_and_lists() {
    let server = Server::process().await;
    let author = server.guest().await;
    let house = text(&author.upload("/houses", "# Rude name\nAABBCC\nDDDEEE").await.ok()["id"]);
    author.call("PATCH", &format!("/houses/{house}"), json!({"published": true})).await.ok();
    let mut game = Game::between(&author, &server.guest().await, json!({"house_id": house})).await;
    let line = text(&game.gangster.say(&game.id, "rude words").await["id"]);
    assert!(server.operate(&["show-chat", &game.id]).await.unwrap().contains(&line));
    server.operate(&["hide-message", &line]).await.unwrap();
    assert_eq!(game.both("chat_hidden").await["line_id"], line);

    game.gangster.host(json!({"house_id": house})).await;
    server.operate(&["hide-house", &house]).await.unwrap();
    game.gangster.next("lobby_closed").await;
    assert!(!game.both("snapshot").await.to_string().to_lowercase().contains("rude"));
    assert_eq!(server.get("/houses?builtin=false").await["items"], json!([]));
    assert_eq!(game.play(&CLASSIC).await["version"], 11);
}

#[tokio::test]
async fn chat_and_registration_are_switched_off_and_logs_are_json() {
    let mut server = Server::stopped();
    server.spawn(&["--no-chat", "--no-registration", "--log-format", "json"]).await;
    let credentials = json!({"name": "Fox", "password": PASSWORD});
    server.stranger().post("/accounts", credentials).await.refused(403, "registration_closed");
    let mut game = Game::start(&server, json!({})).await;
    assert_eq!(
        game.gangster.refusal(json!({"type": "chat", "game_id": game.id, "text": "hi"})).await,
        "chat_closed"
    );
    game.play(&SURRENDER).await;
    assert_eq!((server.metric("moves_total").await, server.metric("sockets").await), (3, 2));
    assert_eq!(server.metric("refusals_total{code=\"chat_closed\"}").await, 1);
    assert_eq!(server.stranger().fetch("/healthz", &[]).await.text, "ok\n");
    server.stop().await;
    let first: Value = serde_json::from_str(server.log().lines().next().unwrap()).unwrap();
    assert!(first["level"].is_string());
    assert!(!server.log().contains("can open"), "only a terminal is greeted");
}

#[tokio::test]
async fn completions_and_the_manual_need_no_database_and_show_no_settings() {
    let server = Server::stopped();
    let run = async |words: &[&str]| {
        let mut command = command();
        command.current_dir(server.folder.path()).env("CATCHME_CONTACT", "hush").args(words);
        let output = command.output().await.unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    for shell in ["bash", "zsh", "fish"] {
        let script = run(&["completions", shell]).await;
        assert!(script.contains("reset-password") && !script.contains("hush"), "{shell}");
    }
    run(&["manual", "man/man1"]).await;
    let folder = server.folder.path().join("man/man1");
    let page = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    let main = page("catchme-server.1");
    assert!(main.contains("CATCHME_CONTACT") && !main.contains("hush"));
    assert!(page("catchme-server-ban.1").contains("Lift the ban"));
    assert!(!server.db().exists());
}

#[tokio::test]
async fn the_health_command_tells_a_well_server_from_a_failing_or_absent_one() {
    let mut server =
        Server::with(|config| config.public_url = "http://a.test/sub".parse().ok()).await;
    let everywhere = server.address().replace("127.0.0.1", "0.0.0.0");
    let by_variable = command().env("CATCHME_LISTEN", &everywhere).arg("health").output().await;
    assert!(by_variable.unwrap().status.success());
    server.operate(&["--listen", &everywhere, "health"]).await.unwrap();

    let health = ["health", "--listen", &everywhere];
    let lock = server.sql("BEGIN IMMEDIATE").await;
    eventually(async || server.operate(&health).await.is_err_and(|it| it.contains("database")))
        .await;
    drop(lock);
    server.stop().await;
    let absent = server.operate(&["health", "--listen", "127.0.0.1:0"]).await.unwrap_err();
    assert!(absent.starts_with("No server answers at 127.0.0.1:0: "), "{absent}");
    let portless = server.operate(&["health", "--listen", "8080"]).await.unwrap_err();
    assert!(portless.contains("give a host and a port"));
}
