//! What changes while a game waits for its house is seen before it starts.

use crate::support::*;

fn fresh() -> Value {
    json!({"house_id": null, "fresh_house": "small"})
}

/// A socket, and another of the same player's that keeps their houses waiting until it is dropped.
async fn held_up(person: &Person) -> (Connection, Connection) {
    let hog = person.connect().await.hog_houses().await;
    (person.connect().await, hog)
}

async fn games_between_people(server: &Server) -> i64 {
    server.count("SELECT count(*) FROM games WHERE sheriff_id NOT LIKE 'computer-%'").await
}

#[tokio::test]
async fn a_pairing_that_is_cancelled_or_left_does_not_start_and_the_other_waits_on() {
    let seek = json!({"type": "quick_pair", "clock": null});
    for cancels in [true, false] {
        let server = Server::start().await;
        let (mut first, hog) = held_up(&server.guest().await).await;
        first.ask(seek.clone(), "seeking").await;
        let mut second = server.guest().await.connect().await;
        second.ask(seek.clone(), "waiting_for_house").await;
        let _still_there = match cancels {
            true => {
                Some((second.ask(json!({"type": "cancel_pairing"}), "seek_closed").await, second))
            }
            false => {
                drop(second);
                None
            }
        };
        first.next("seeking").await;
        drop(hog);

        let mut third = server.guest().await.connect().await;
        let paired = third.ask(seek.clone(), "snapshot").await;
        assert!(paired.to_string().contains(&first.person.id));
        assert_eq!(games_between_people(&server).await, 1);
        let too_late = third.ask(json!({"type": "cancel_pairing"}), "error").await;
        assert_eq!(
            (&too_late["code"], &too_late["details"]["game_id"]),
            (&json!("already_paired"), &paired["game"]["id"])
        );
    }
}

#[tokio::test]
async fn a_host_who_is_deleted_banned_or_blocks_or_cancels_meanwhile_gets_no_game() {
    for (event, refusal) in [
        ("delete", "lobby_not_found"),
        ("ban", "lobby_not_found"),
        ("cancel", "lobby_not_found"),
        ("block", "blocked"),
    ] {
        let server = Server::start().await;
        let mut host = server.guest().await.connect().await;
        let id = host.host(fresh()).await;
        let (mut guest, hog) = held_up(&server.guest().await).await;
        guest.ask(json!({"type": "join_lobby", "lobby_id": id}), "waiting_for_house").await;
        match event {
            "delete" => drop(host.person.call("DELETE", "/me", json!({})).await.ok()),
            "ban" => drop(server.operate(&["ban", &host.person.id]).await.unwrap()),
            "cancel" => drop(
                host.ask(json!({"type": "cancel_lobby", "lobby_id": id}), "lobby_closed").await,
            ),
            _ => host.person.ignore(&guest.person, "blocked").await,
        }
        drop(hog);
        assert_eq!(guest.next("error").await["code"], refusal, "{event}");
        assert_eq!(games_between_people(&server).await, 0);
    }
}

/// Storage is changed behind the server's back, as by an operator whose order is yet to be obeyed.
#[tokio::test]
async fn the_transaction_that_starts_a_game_checks_its_players_and_its_house() {
    for (change, refusal) in [
        ("UPDATE players SET banned = 1 WHERE id = 'HOST'", "lobby_not_found"),
        ("UPDATE players SET kind = 'deleted' WHERE id = 'HOST'", "lobby_not_found"),
        ("INSERT INTO ignores SELECT 'HOST', id, 1 FROM players", "blocked"),
        ("UPDATE houses SET hidden = 1", "house_not_found"),
        ("UPDATE houses SET deleted = 1", "house_not_found"),
    ] {
        let server = Server::start().await;
        let (mut host, mut guest) =
            (server.guest().await.connect().await, server.guest().await.connect().await);
        let id = host.host(json!({"clock": minutes(3)})).await;
        server.sql(&change.replace("HOST", &host.person.id)).await;
        assert_eq!(guest.join_refusal(&id).await, refusal, "{change}");
        assert_eq!(games_between_people(&server).await, 0);
        guest.ask(json!({"type": "quick_pair", "clock": minutes(3)}), "seeking").await;
    }
}

#[tokio::test]
async fn a_lobby_is_not_taken_by_a_socket_that_has_gone() {
    let server = Server::start().await;
    let mut host = server.guest().await.connect().await;
    let id = host.host(fresh()).await;
    let leaver = server.guest().await;
    let (mut gone, hog) = held_up(&leaver).await;
    gone.ask(json!({"type": "join_lobby", "lobby_id": id}), "waiting_for_house").await;
    drop(gone);
    eventually(async || server.metric("sockets").await == 2).await;
    drop(hog);
    // A player's houses come in order, so after this one the lobby would have been taken.
    let mut challenge = Connection::proposal("play_computer", fresh());
    (challenge["level"], challenge["ref"]) = (json!(1), json!(1));
    let mut back = leaver.connect().await;
    back.send(challenge).await;
    back.answer_to(1).await;
    assert_eq!(server.guest().await.connect().await.join(&id).await["id"], id);
}

#[tokio::test]
async fn a_rated_rematch_that_waits_for_its_house_can_be_declined_or_left() {
    let server = Server::start().await;
    let (fox, hare) = tokio::join!(server.account("Fox"), server.account("Hare"));
    let mut game = Game::between(&fox, &hare, json!({"rated": true})).await;
    game.gangster.send(game.message("abort")).await;
    game.both("ended").await;
    let _hog = hare.connect().await.hog_houses().await;
    for declines in [true, false] {
        game.gangster.send(game.message("rematch")).await;
        game.both("offers").await;
        game.sheriff.send(game.message("rematch")).await;
        game.both("waiting_for_house").await;
        game.gangster.send(game.message(if declines { "decline" } else { "unwatch" })).await;
        assert_eq!(game.sheriff.next("offers").await["offers"]["rematch"], json!(null));
    }
    assert_eq!(games_between_people(&server).await, 1);
}

#[tokio::test]
async fn a_hidden_house_gets_no_rematch() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    game.play(&SURRENDER).await;
    game.gangster.ask(game.message("rematch"), "offers").await;
    server.operate(&["hide-house", "five-rooms"]).await.unwrap();
    assert_eq!(game.sheriff.refusal(game.message("rematch")).await, "house_not_found");
}

#[tokio::test]
async fn a_block_holds_though_its_sender_hangs_up_while_it_is_stored() {
    use tokio::io::AsyncWriteExt;
    let server = Server::start().await;
    let (person, pest) = (server.guest().await, server.guest().await);
    let body = r#"{"distance": "blocked"}"#;
    let request = format!(
        "PUT /api/v1/me/ignored/{} HTTP/1.1\r\nAuthorization: Bearer {}\r\nContent-Length: {}\r\n\r\n{body}",
        pest.id,
        person.token.as_ref().unwrap(),
        body.len()
    );
    // The block is stored slowly, and holds the write lock meanwhile: that shows when to hang up.
    let slow = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000000) SELECT count(*) FROM n";
    let mut db = server.sql(&format!("CREATE VIEW slow AS {slow}; CREATE TRIGGER slowly AFTER INSERT ON ignores BEGIN SELECT * FROM slow; END; PRAGMA busy_timeout = 0")).await;
    let mut stream = tokio::net::TcpStream::connect(server.address()).await.unwrap();
    stream.write_all(request.as_bytes()).await.unwrap();
    let stored = async || server.count("SELECT count(*) FROM ignores").await == 1;
    let mut locked = 0;
    while locked < 3 && !stored().await {
        let is_free = sqlx::raw_sql("BEGIN IMMEDIATE; COMMIT").execute(&mut db).await.is_ok();
        locked = if is_free { 0 } else { locked + 1 };
    }
    drop(stream);
    eventually(async || person.get("/me/ignored").await.ok()["items"] != json!([])).await;
    let lobby = person.connect().await.host(json!({"private": true})).await;
    assert_eq!(pest.connect().await.join_refusal(&lobby).await, "blocked");
}
