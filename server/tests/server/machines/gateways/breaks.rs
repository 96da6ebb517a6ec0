//! Messages that the broker loses, or delivers late.

use super::*;

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_lost_last_event_is_mended_by_a_snapshot_without_any_timeout() {
    let site = Site::start(PATIENCE).await;
    let mut game = Game::between(&site.guest(1).await, &site.guest(1).await, json!({})).await;
    let mut spectator = site.spectator(0, &game).await;
    site.meddler.lose("moved");
    game.play(&CLASSIC[..1]).await;
    assert_eq!(spectator.next("snapshot").await["game"]["moves"], json!([1]));
    spectator.next("resumed").await;

    game.play(&CLASSIC[1..2]).await;
    let versions = spectator.all("moved").await.into_iter().map(|it| it["version"].clone());
    assert_eq!(versions.collect::<Vec<_>>(), [2]);
    assert_eq!(site.core.metric("link_breaks_total").await, 1);
    assert_eq!(site.gateways[1].metric("link_breaks_total").await, 0);
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_move_lands_once_whether_it_or_its_answer_is_lost() {
    for (lost, answer) in [("wall", "moved"), ("moved", "snapshot")] {
        let site = Site::start(PATIENCE).await;
        let mut game = site.game().await;
        site.meddler.lose(lost);
        game.gangster.send(third_move(&game)).await;
        assert_eq!(game.gangster.answer_to(7).await["type"], answer);
        assert_eq!(game.gangster.all("resumed").await.len(), 1);
        assert!(game.gangster.heard.iter().all(|message| message["type"] != "error"));
        assert_eq!(game.sheriff.all("moved").await.len(), 3);
        assert_eq!(site.stored(&game).await["moves"], json!(CLASSIC[..3]));
    }
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn any_other_request_whose_answer_is_lost_is_not_carried_out_again() {
    let site = Site::start(PATIENCE).await;
    let host = site.guest(0).await;
    let mut socket = host.connect().await;
    site.meddler.lose("lobby_created");
    socket.send(Connection::proposal("create_lobby", json!({"ref": 1}))).await;
    assert_eq!(socket.answer_to(1).await["code"], "interrupted");
    assert_eq!(ids(&host.get("/me/lobbies").await.ok()["items"]).len(), 1);
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn late_commands_are_refused_and_the_clock_stands_meanwhile() {
    let site = Site::start(SHORT).await;
    let mut game = site.game().await;
    site.meddler.hold(true);
    game.gangster.send(third_move(&game)).await;
    game.gangster.send(json!({"type": "resign", "game_id": game.id, "ref": 8})).await;
    let held = game.sheriff.until("clock", |it| it["clock"]["running"].is_null()).await;
    game.gangster.next("paused").await;
    // The pause had lasted for that long before anybody knew of it.
    assert!(held["clock"]["gangster_ms"].as_u64().unwrap() > 300_000 - SHORT.as_millis() as u64);
    // The refusal of one that came later shows that those two are late.
    assert_eq!(game.gangster.refusal(game.message("offer_takeback")).await, "server_paused");

    site.meddler.hold(false);
    let snapshot = game.gangster.next("snapshot").await;
    assert_eq!(snapshot["game"]["clock"], held["clock"]);
    let refusals = [game.gangster.next("error").await, game.gangster.next("error").await];
    let mut references = refusals.each_ref().map(|it| it["ref"].as_u64().unwrap());
    references.sort_unstable();
    assert_eq!(references, [7, 8]);
    // The core may have forgotten the socket by now, and then cannot tell what it has done.
    assert!(refusals.iter().all(|it| it["code"] == "server_paused" || it["ref"] == 8));
    assert_eq!(site.stored(&game).await["version"], 2);
    game.play(&CLASSIC[2..]).await;
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_spectator_who_missed_a_rematch_is_handed_over_to_it() {
    let site = Site::start(PATIENCE).await;
    let mut game = Game::between(&site.guest(1).await, &site.guest(1).await, json!({})).await;
    let (mut spectator, first) = (site.spectator(0, &game).await, game.id.clone());
    game.play(&SURRENDER).await;
    spectator.next("ended").await;
    site.meddler.lose("previous_game_id");
    game.rematch().await;
    let next = spectator.until("snapshot", |it| it["game"]["id"] == game.id).await;
    assert_eq!(next["previous_game_id"], first);
    game.play(&CLASSIC[..1]).await;
    assert_eq!(spectator.next("moved").await["game_id"], game.id);
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_spectator_who_waits_to_be_resumed_hears_of_an_ending_before_the_rematch() {
    let site = Site::start(PATIENCE).await;
    let mut game = Game::between(&site.guest(1).await, &site.guest(1).await, json!({})).await;
    let mut spectator = site.core.stranger().at(&site.gateways[0]).connect().await;
    spectator.watch(&game.id).await;
    site.meddler.stall_at("all_resumed");
    site.meddler.lose("moved");
    game.play(&SURRENDER).await;
    reaches(&site.core, "link_breaks_total", 1).await;
    reaches(&site.core, "gateways", 2).await;
    game.rematch().await;
    assert_eq!(spectator.next("snapshot").await["game"]["moves"], json!(SURRENDER));
    assert_eq!(spectator.next("snapshot").await["game"]["id"], game.id);
}

#[tokio::test]
#[ignore = "needs nats-server"]
async fn a_sign_out_that_was_lost_still_closes_the_socket() {
    let site = Site::start(PATIENCE).await;
    let account = site.core.account("Reynard").await.at(&site.gateways[0]);
    let mut socket = account.connect().await;
    site.meddler.lose("signed out");
    account.call("DELETE", "/sessions", json!({})).await.ok();
    assert_eq!(socket.close_code().await, 4401);
}
