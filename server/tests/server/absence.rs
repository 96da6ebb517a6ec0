//! Games and rematches whose player is somewhere else.

use crate::support::*;

/// A finished game between two pages, in which the Gangster has offered a rematch.
async fn offered(server: &Server, terms: Value) -> Game {
    let mut game = Game::start(server, terms).await;
    game.play(&SURRENDER).await;
    game.gangster = game.gangster.person.open_page().await;
    game.gangster.watch(&game.id).await;
    game.gangster.send(game.message("rematch")).await;
    assert_eq!(game.both("offers").await["offers"]["rematch"], "gangster");
    game
}

#[tokio::test]
async fn no_clock_starts_until_both_players_are_at_the_board() {
    let mut server = Server::start().await;
    let (host, friend) = (server.guest().await, server.guest().await);
    let mut page = host.open_page().await;
    let id = page.challenge(&friend, json!({"clock": minutes(3), "role": "sheriff"})).await;
    let mut gangster = friend.open_page().await;
    let waiting = json!({"present": {"gangster": true, "sheriff": false}});
    assert_eq!(gangster.join(&id).await["presence"], waiting);
    assert_eq!(
        page.next("game_ready").await,
        json!({"type": "game_ready", "game_id": id, "timed": true})
    );
    assert_eq!(host.inbox().await, [format!("started {id}")]);

    // The one who accepted moves and goes elsewhere, and only then does the host come.
    gangster.cross(&id, 0, 1).await;
    gangster.next("moved").await;
    gangster.send(json!({"type": "unwatch", "game_id": id})).await;
    eventually(async || {
        server.get(&format!("/games/{id}")).await["presence"]["present"]["gangster"] != true
    })
    .await;
    assert_eq!(page.watch(&id).await["presence"].get("abort_in_ms"), None);
    gangster.next("game_ready").await;
    eventually(async || friend.inbox().await == [format!("started {id}")]).await;

    server.restart().await;
    let mut page = host.open_page().await;
    assert_eq!(page.watch(&id).await["presence"].get("abort_in_ms"), None);
    page.cross(&id, 1, 4).await;
    assert_eq!(page.next("error").await["code"], "opponent_away");

    let mut gangster = friend.open_page().await;
    assert!(gangster.watch(&id).await["presence"]["abort_in_ms"].is_u64());
    page.cross(&id, 1, 4).await;
    assert_eq!(gangster.next("moved").await["clock"]["running"], "gangster");
}

#[tokio::test]
async fn a_timed_offer_lapses_when_its_maker_leaves_or_the_server_restarts() {
    let mut server = Server::with(|config| config.waits.host = ms(50)).await;
    let mut game = offered(&server, json!({"clock": minutes(3)})).await;
    assert_eq!(listed(&game.sheriff.watch_inbox().await), [format!("rematch {}", game.id)]);
    game.gangster.send(game.message("unwatch")).await;
    assert_eq!(game.sheriff.next("offers").await["offers"]["rematch"], Value::Null);
    game.sheriff.inbox_of(&[]).await;

    // Too late to accept, so it is an offer of one's own.
    assert_eq!(
        game.sheriff.ask(game.message("rematch"), "offers").await["offers"]["rematch"],
        "sheriff"
    );
    assert_eq!(game.gangster.person.inbox().await.len(), 1);
    server.restart().await;
    assert_eq!(game.gangster.person.inbox().await, [""; 0]);
    assert_eq!(game.reconnect().await["offers"]["rematch"], Value::Null);
}

#[tokio::test]
async fn a_timed_rematch_taken_just_after_its_offerer_left_waits_and_calls_them() {
    let server = Server::with(|config| config.waits.host = PATIENCE).await;
    let mut game = offered(&server, json!({"clock": minutes(3)})).await;
    game.gangster.send(game.message("unwatch")).await;
    game.gangster.all("pong").await;
    let next = game.sheriff.ask(game.message("rematch"), "snapshot").await["game"].take();
    assert_eq!(next["presence"], json!({"present": {"gangster": true, "sheriff": false}}));
    assert_eq!(game.gangster.next("game_ready").await["game_id"], next["id"]);
    assert_eq!(game.gangster.all("snapshot").await.len(), 1);
}

#[tokio::test]
async fn a_slow_offer_waits_through_a_crash_and_its_game_keeps_the_pace() {
    let mut server = Server::process().await;
    let game = offered(&server, json!({"days_per_move": 3})).await;
    server.restart().await;
    let (offerer, other) = (&game.gangster.person, &game.sheriff.person);
    assert_eq!(other.inbox().await, [format!("rematch {}", game.id)]);
    assert_eq!(offerer.inbox().await, [""; 0]);

    let mut page = other.open_page().await;
    let next = text(&page.ask(game.message("rematch"), "snapshot").await["game"]["id"]);
    assert_eq!(page.next("deadline").await["days_per_move"], 3);
    assert_eq!(other.inbox().await, [format!("your_turn {next}")]);
    assert_eq!(offerer.inbox().await, [format!("started {next}")]);
}

#[tokio::test]
async fn offers_are_counted_across_restarts_and_a_block_hides_one() {
    let mut server = Server::start().await;
    let mut game = offered(&server, json!({})).await;
    let (offerer, other) = (game.gangster.person.clone(), game.sheriff.person.clone());
    other.ignore(&offerer, "blocked").await;
    assert_eq!(other.inbox().await, [""; 0]);
    other.ignore(&offerer, "muted").await;
    for _ in 0..2 {
        assert_eq!(other.inbox().await.len(), 1);
        other.open_page().await.ask(game.message("decline"), "offers").await;
        assert_eq!(other.inbox().await, [""; 0]);
        offerer.open_page().await.ask(game.message("rematch"), "offers").await;
    }
    other.open_page().await.ask(game.message("decline"), "offers").await;
    server.restart().await;
    game.reconnect().await;
    assert_eq!(game.gangster.refusal(game.message("rematch")).await, "too_many");
}

#[tokio::test]
async fn nobody_can_resign_their_way_into_a_second_game_against_somebody_absent() {
    let server = Server::start().await;
    let (host, friend) = (server.guest().await, server.guest().await);
    let id =
        host.open_page().await.challenge(&friend, json!({"clock": minutes(3), "duel": true})).await;
    let mut page = friend.open_page().await;
    page.join(&id).await;
    assert_eq!(page.next("actions").await["actions"], json!(["abort"]));
    let ended = page.ask(json!({"type": "resign", "game_id": id}), "ended").await;
    assert_eq!(ended["result"]["reason"], "aborted");
    assert_eq!(server.count("SELECT count(*) FROM games").await, 1);
}
