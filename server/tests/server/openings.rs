//! Games that begin some moves in: from a head start, or from a position of the host's choice.

use crate::support::*;

/// The game as it is stored, once `game` has been told where it starts.
async fn opened(server: &Server, game: &mut Game) -> Value {
    let stored = server.get(&format!("/games/{}", game.id)).await;
    let plies = stored["opening"].as_array().unwrap().len();
    assert_eq!((&stored["moves"], &stored["version"]), (&stored["opening"], &json!(plies)));
    (game.plies, game.version) = (plies, plies as u64);
    stored
}

#[tokio::test]
async fn clocks_first_moves_and_takebacks_start_after_the_opening_and_survive_a_kill() {
    let mut server = Server::process().await;
    let mut game =
        Game::start(&server, json!({"opening": CLASSIC[..3], "clock": minutes(3)})).await;
    let start = opened(&server, &mut game).await;
    assert_eq!((&start["opening"], &start["turn"]), (&json!(CLASSIC[..3]), &json!("sheriff")));
    assert_eq!(
        start["clock"],
        json!({"gangster_ms": 180_000, "sheriff_ms": 180_000, "running": null})
    );
    assert_eq!(game.gangster.refusal(game.message("offer_takeback")).await, "no_takeback");

    assert_eq!(game.play(&CLASSIC[3..4]).await["clock"]["running"], Value::Null);
    server.restart().await;
    assert_eq!(game.reconnect().await["opening"], start["opening"]);
    game.gangster.actions_with(|actions| actions.contains("abort")).await;
    assert_eq!(game.gangster.refusal(game.message("offer_takeback")).await, "no_takeback");
    assert_eq!(game.play(&CLASSIC[4..5]).await["clock"]["running"], "sheriff");
    assert_eq!(game.gangster.refusal(game.message("abort")).await, "too_late_to_abort");

    game.sheriff.ask(game.message("offer_takeback"), "offers").await;
    game.gangster.send(game.message("accept_takeback")).await;
    assert_eq!(game.both("snapshot").await["game"]["moves"], start["opening"]);
    game.version += 1;
    assert_eq!(game.sheriff.refusal(game.message("offer_takeback")).await, "no_takeback");
}

#[tokio::test]
async fn a_first_move_that_never_comes_aborts_and_its_record_reads_back() {
    let server = Server::with(|config| config.waits.first_move = ms(50)).await;
    let mut game =
        Game::start(&server, json!({"opening": CLASSIC[..4], "clock": minutes(3)})).await;
    assert_eq!(game.both("ended").await["result"]["reason"], "aborted");
    let record = server.stranger().get(&format!("/games/{}/record", game.id)).await.bytes;
    assert!(String::from_utf8_lossy(&record).ends_with("Result: aborted\n"));
    let read = server.stranger().upload("/records", record).await.ok();
    assert_eq!(read["game"]["opening"], json!(CLASSIC[..4]));
}

#[tokio::test]
async fn a_mistake_in_the_opening_is_nobodys_and_a_rematch_starts_from_the_same_position() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({"opening": CLASSIC[..10]})).await;
    opened(&server, &mut game).await;
    game.play(&CLASSIC[10..]).await;
    let record = server.stranger().get(&format!("/games/{}/record", game.id)).await.bytes;
    let stored = server.get(&format!("/games/{}/review", game.id)).await;
    assert_eq!(server.stranger().upload("/records/review", record).await.ok(), stored);
    assert_eq!(
        (&stored["mistakes"], &stored["summary"]["gangster"]["moves"]),
        (&json!([]), &json!(1))
    );
    assert_eq!(game.rematch().await["opening"], json!(CLASSIC[..10]));
}

#[tokio::test]
async fn an_opening_that_cannot_be_played_is_refused_by_its_cause() {
    let server = Server::start().await;
    let mut host = server.account("Fox").await.connect().await;
    let hopeless = host.person.upload("/houses", "AB\nCD").await.ok()["id"].take();
    for (terms, why) in [
        (json!({"opening": [1], "head_start": true}), "opening_dealt"),
        (json!({"opening": [1], "rated": true}), "opening_rated"),
        (json!({"opening": [1], "house_id": null, "fresh_house": "small"}), "opening_house"),
        (json!({"opening": CLASSIC}), "opening_over"),
        (json!({"head_start": true, "house_id": hopeless}), "no_head_start"),
    ] {
        let error = host.ask(Connection::proposal("create_lobby", terms), "error").await;
        assert_eq!((&error["code"], &error["details"]["why"]), (&json!("bad_terms"), &json!(why)));
    }
    let illegal = Connection::proposal("create_lobby", json!({"opening": [1, 1]}));
    assert_eq!(host.refusal(illegal).await, "illegal_move");
    assert_eq!(server.get("/lobbies").await["items"], json!([]));
}

#[tokio::test]
async fn a_challenges_head_start_outlasts_a_restart_and_both_games_of_the_duel_share_it() {
    let mut server = Server::start().await;
    let (host, guest) = (server.guest().await, server.guest().await);
    let terms = json!({"head_start": true, "duel": true, "house_id": "cottage"});
    let id = host.connect().await.challenge(&guest, terms).await;
    assert_eq!(server.count("SELECT count(*) FROM deals").await, 1);
    server.restart().await;
    assert_eq!(server.get(&format!("/lobbies/{id}")).await["head_start"], true);

    let (mut gangster, mut sheriff) = (host.connect().await, guest.connect().await);
    sheriff.join(&id).await;
    gangster.next("snapshot").await;
    let mut game = Game { id, version: 0, plies: 0, gangster, sheriff };
    let first = opened(&server, &mut game).await;
    assert!(game.plies >= 2 && first["turn"] == "gangster");
    game.sheriff.send(game.message("resign")).await;
    assert_eq!(game.swap().await["opening"], first["opening"]);
    // Drawing one has the next dealt ahead.
    eventually(async || server.count("SELECT count(*) FROM deals").await > 1).await;
}

#[tokio::test]
async fn only_a_deleted_houses_head_starts_are_forgotten() {
    let mut server = Server::start().await;
    let author = server.guest().await;
    let house_id = text(&author.upload("/houses", "AABBCC\nDDDEEE").await.ok()["id"]);
    server
        .sql(&format!("INSERT INTO deals VALUES ('{house_id}', '[1,2]'), ('cottage', '[1,2]')"))
        .await;
    author.call("DELETE", &format!("/houses/{house_id}"), json!(null)).await.ok();
    // Tidying is seldom done, but always at a start.
    server.restart().await;
    eventually(async || server.count("SELECT count(*) FROM deals").await == 1).await;
    assert_eq!(server.count("SELECT count(*) FROM deals WHERE house_id = 'cottage'").await, 1);
}

#[tokio::test]
async fn a_rated_duel_takes_its_house_and_its_head_start_from_the_stock() {
    let server = Server::with(|config| config.house_stock = 1).await;
    let stocked = r#"SELECT count(*) FROM stock WHERE size = '"medium"' AND opening <> '[]'"#;
    eventually(async || server.count(stocked).await == 1).await;
    let (fox, hare) = tokio::join!(server.account("Fox"), server.account("Hare"));
    let mut game = Game::between(&fox, &hare, json!({"rated": true, "head_start": true})).await;
    assert_eq!(game.sheriff.all("waiting_for_house").await, [] as [Value; 0]);
    opened(&server, &mut game).await;
    assert!(game.plies >= 2);
    // The opening's moves are not theirs, so a duel that one of them never moved in wins nothing.
    game.sheriff.send(game.message("resign")).await;
    game.swap().await;
    game.gangster.send(game.message("resign")).await;
    assert_eq!(game.both("ended").await["duel"]["rating_changes"]["sheriff"], 0.0);
}

#[tokio::test]
async fn quick_pairing_deals_a_head_start_only_if_both_allow_it() {
    let server = Server::start().await;
    for allowed in [[true, false], [false, true], [true, true]] {
        let [first, second] = allowed.map(|it| json!({"type": "quick_pair", "head_start": it}));
        let mut waiting = server.guest().await.connect().await;
        waiting.ask(first, "seeking").await;
        let paired = server.guest().await.connect().await.ask(second, "snapshot").await;
        assert_eq!(paired["game"]["opening"] != json!([]), allowed == [true; 2]);
    }
}

#[tokio::test]
async fn the_computer_plays_on_from_a_head_start_or_a_named_position() {
    let server = Server::start().await;
    for terms in [
        json!({"level": 4, "role": "sheriff", "head_start": true, "house_id": "cottage"}),
        json!({"level": 4, "role": "gangster", "opening": CLASSIC[..3]}),
    ] {
        let mut player = server.guest().await.connect().await;
        let game = player.ask(Connection::proposal("play_computer", terms), "snapshot").await;
        let plies = game["game"]["opening"].as_array().unwrap().len();
        assert!(plies >= 2 && player.next("moved").await["version"] == plies + 1);
    }
    let dealt = server.stranger().post("/houses/cottage/deal", json!({})).await.ok();
    assert_ne!(dealt["moves"], json!([]));
    assert_eq!(server.stranger().post("/positions", dealt).await.ok()["turn"], "gangster");
}
