//! A core, a broker or a gateway that goes away.

use std::time::Instant;

use rustix::process::Signal;

use super::*;

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_restart_of_the_core_is_a_pause_in_which_a_move_waits_and_no_clock_runs() {
    let mut site = Site::start(PATIENCE).await;
    let began = Instant::now();
    let mut game = site.game().await;
    let mut spectator = site.spectator(1, &game).await;
    let settings = site.core.stop().await.unwrap();
    let before_the_pause = began.elapsed();
    game.both("paused").await;
    spectator.next("paused").await;
    game.gangster.send(third_move(&game)).await;
    game.gangster.ask(json!({"type": "ping"}), "pong").await;
    let health = Person::of(&site.gateways[0].address()).fetch("/healthz", &[]).await;
    health.refused(503, "server_paused");

    let restarted = Instant::now();
    site.core.run_here(settings).await;
    assert_eq!(game.gangster.next("your_games").await["game_ids"], json!([game.id]));
    game.gangster.next("resumed").await;
    let moved = game.gangster.answer_to(7).await;
    let charged = ms(300_000 - moved["clock"]["gangster_ms"].as_u64().unwrap());
    assert!(charged <= before_the_pause + restarted.elapsed());
    for socket in [&mut game.sheriff, &mut spectator] {
        socket.next("resumed").await;
        socket.ask(json!({"type": "ping"}), "pong").await;
    }
    game.sheriff.cross(&game.id, 3, CLASSIC[3]).await;
    spectator.until("moved", |it| it["version"] == 4).await;
    assert_eq!(site.stored(&game).await["moves"], json!(CLASSIC[..4]));
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_new_core_takes_up_all_that_sockets_watched_and_sought() {
    let mut site = Site::start(PATIENCE).await;
    let (reader, seek) = (site.guest(0).await, json!({"type": "quick_pair", "clock": minutes(3)}));
    let (mut page, mut seeker) = (reader.open_page().await, site.guest(1).await.connect().await);
    page.watch_inbox().await;
    page.ask(json!({"type": "watch_lobbies"}), "lobbies").await;
    let mut home = reader.open_page().await;
    home.ask(json!({"type": "watch_paths", "paths": ["/me/following"]}), "update").await;
    seeker.ask(seek.clone(), "seeking").await;
    site.core.restart().await;
    page.next("resumed").await;
    seeker.next("seeking").await;

    let mut newcomer = site.guest(1).await.connect().await;
    assert_eq!(home.next("update").await["body"]["items"], json!([]));
    // The new core has another port.
    let at_new_core = site.core.stranger().with_token(reader.token.as_ref().unwrap());
    at_new_core.follow(&newcomer.person).await;
    assert_eq!(home.next("update").await["body"]["items"][0]["online"], true);
    let challenge = newcomer.challenge(&reader, json!({})).await;
    page.inbox_of(&[format!("challenge {challenge}")]).await;
    let game = newcomer.ask(seek, "snapshot").await["game"]["id"].take();
    assert_eq!(seeker.next("snapshot").await["game"]["id"], game);
    page.until("lobbies", |it| it["live"][0]["id"] == game).await;
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_killed_core_leaves_sockets_open_but_for_that_of_a_player_banned_meanwhile() {
    let (broker, mut core) = (Broker::start().await, Server::stopped());
    let flags = ["--nats", &broker.url(), "--nats-timeout-ms", "3000"];
    core.spawn(&flags).await;
    let gateway = gateway(&broker.url(), &[]).await;
    let (kept, banned) = (core.guest().await.at(&gateway), core.guest().await.at(&gateway));
    let (mut open, mut closed) = (kept.connect().await, banned.connect().await);
    core.stop().await;
    open.next("paused").await;
    assert_eq!(
        open.refusal(Connection::proposal("create_lobby", json!({}))).await,
        "server_paused"
    );
    assert_eq!(kept.try_connect(&[]).await.err(), Some(503));
    core.operate(&["ban", &banned.id]).await.unwrap();

    core.spawn(&flags).await;
    assert_eq!(closed.close_code().await, 4401);
    open.next("resumed").await;
    assert_eq!(core.get("/lobbies").await["items"], json!([]));
    open.host(json!({})).await;
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_restart_of_the_broker_is_a_pause_too() {
    let mut site = Site::start(SHORT).await;
    let mut game = site.game().await;
    site.broker.kill().await;
    game.both("paused").await;
    eventually(async || site.stored(&game).await["clock"]["running"].is_null()).await;
    let held = site.stored(&game).await["clock"].take();

    site.broker.revive().await;
    assert_eq!(game.gangster.next("snapshot").await["game"]["clock"], held);
    game.both("resumed").await;
    game.play(&CLASSIC[2..]).await;
    assert_eq!(game.both("ended").await["result"]["reason"], "escaped");
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn the_players_of_a_gateway_that_has_gone_are_away_until_they_come_through_another() {
    for (signal, code) in [(Signal::KILL, 1006), (Signal::TERM, 1012)] {
        let site = Site::start(SHORT).await;
        let mut game = site.game().await;
        let _spectator = site.spectator(0, &game).await;
        game.sheriff.until("watchers", |it| it["count"] == 1).await;
        site.gateways[0].signal(signal);
        assert_eq!(game.gangster.close_code().await, code);
        let held = game.sheriff.until("clock", |it| it["clock"]["running"].is_null()).await;
        game.sheriff.until("presence", |it| it["presence"]["present"]["gangster"] == false).await;
        reaches(&site.core, "sockets", 1).await;
        let stored = site.stored(&game).await;
        assert_eq!(
            (&stored["clock"], stored["watchers"].as_u64().unwrap_or(0)),
            (&held["clock"], 0)
        );

        game.gangster = game.gangster.person.at(&site.gateways[1]).connect().await;
        assert_eq!(game.gangster.next("your_games").await["game_ids"], json!([game.id]));
        assert_eq!(game.gangster.watch(&game.id).await["clock"], held["clock"]);
        game.gangster.until("clock", |it| it["clock"]["running"] == "gangster").await;
        game.sheriff.until("presence", |it| it["presence"]["present"]["gangster"] == true).await;
        game.play(&CLASSIC[2..]).await;
    }
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_core_that_is_restored_elsewhere_takes_the_sockets_back_to_its_backup() {
    let (mut site, mut elsewhere) = (Site::start(PATIENCE).await, Server::stopped());
    let (mut game, backup) = (site.game().await, site.core.folder.path().join("copy.db"));
    site.core.operate(&["backup", backup.to_str().unwrap()]).await.unwrap();
    game.play(&CLASSIC[2..4]).await;
    let mut newcomer = site.guest(0).await.connect().await;
    let mut settings = site.core.stop().await.unwrap();

    elsewhere.operate(&["restore", backup.to_str().unwrap()]).await.unwrap();
    settings.db = elsewhere.db();
    elsewhere.run_here(settings).await;
    assert_eq!(game.both("snapshot").await["game"]["moves"], json!(CLASSIC[..2]));
    assert_eq!(newcomer.close_code().await, 4401);
    (game.version, game.plies) = (2, 2);
    game.play(&CLASSIC[2..]).await;
}
