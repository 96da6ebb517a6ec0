//! Lobbies and invitations.

use futures_util::future::join_all;

use crate::support::*;

#[tokio::test]
async fn the_public_list_is_live_and_leaves_invitations_out() {
    let server = Server::start().await;
    let (mut host, mut onlooker) =
        (server.guest().await.connect().await, server.stranger().connect().await);
    assert_eq!(
        onlooker.ask(json!({"type": "watch_lobbies"}), "lobbies").await["lobbies"],
        json!([])
    );
    let private = host.host(json!({"private": true})).await;
    let public = host.host(json!({})).await;
    assert_eq!(ids(&onlooker.next("lobbies").await["lobbies"]), [public.as_str()]);
    assert_eq!(
        ids(&host.person.get("/me/lobbies").await.ok()["items"]),
        [public.as_str(), &private]
    );

    let mut guest = server.guest().await.connect().await;
    guest.join(&private).await;
    guest.join(&public).await;
    let lists = onlooker.until("lobbies", |lists| lists["live"] != json!([])).await;
    assert_eq!((ids(&lists["live"]), ids(&lists["lobbies"])), (vec![public], vec![]));
}

#[tokio::test]
async fn twenty_people_joining_at_once_make_one_game() {
    let server = Server::start().await;
    let mut host = server.guest().await.connect().await;
    let id = host.host(json!({"clock": minutes(3)})).await;
    let guests = join_all((0..20).map(async |_| server.guest().await.connect().await)).await;
    let answers = join_all(guests.into_iter().map(async |mut guest| {
        guest.next("your_games").await;
        guest.send(json!({"type": "join_lobby", "lobby_id": id})).await;
        guest.read().await.unwrap()
    }));
    let answers = answers.await;
    assert_eq!(answers.iter().filter(|answer| answer["type"] == "snapshot").count(), 1);
    assert_eq!(answers.iter().filter(|answer| answer["code"] == "lobby_taken").count(), 19);
    assert_eq!(ids(&server.get("/games").await["items"]), [id]);
}

#[tokio::test]
async fn only_its_host_cancels_a_lobby_and_nobody_plays_themselves() {
    let server = Server::start().await;
    let (mut host, mut guest) =
        (server.guest().await.connect().await, server.guest().await.connect().await);
    let id = host.host(json!({})).await;
    assert_eq!(host.person.connect().await.join_refusal(&id).await, "own_lobby");
    let cancel = json!({"type": "cancel_lobby", "lobby_id": id});
    assert_eq!(guest.refusal(cancel.clone()).await, "not_host");
    assert_eq!(host.ask(cancel, "lobby_closed").await["reason"], "cancelled");
    assert_eq!(guest.join_refusal(&id).await, "lobby_not_found");
    let nowhere = Connection::proposal("create_lobby", json!({"house_id": "nowhere"}));
    assert_eq!(host.refusal(nowhere).await, "house_not_found");
}

#[tokio::test]
async fn a_timed_game_withdraws_timed_lobbies_and_bars_another() {
    let mut server = Server::start().await;
    let (busy, other) = (server.guest().await, server.guest().await);
    let mut tab = busy.connect().await;
    let timed = tab.host(json!({"clock": minutes(3), "private": true})).await;
    let untimed = tab.host(json!({"private": true})).await;
    let others = other.connect().await.host(json!({"clock": minutes(3), "private": true})).await;

    Game::between(&server.guest().await, &busy, json!({"clock": minutes(3)})).await;
    let closed = tab.next("lobby_closed").await;
    assert_eq!((&closed["lobby_id"], &closed["reason"]), (&json!(timed), &json!("withdrawn")));
    assert_eq!(tab.join_refusal(&others).await, "already_playing");

    server.restart().await;
    assert_eq!(busy.connect().await.join_refusal(&others).await, "already_playing");
    assert_eq!(other.connect().await.join_refusal(&timed).await, "lobby_not_found");
    other.connect().await.join(&untimed).await;
}

#[tokio::test]
async fn two_timed_lobbies_taken_at_once_seat_their_host_once() {
    let server = Server::start().await;
    let mut host = server.guest().await.connect().await;
    let lobbies = [
        host.host(json!({"clock": minutes(3)})).await,
        host.host(json!({"clock": minutes(5)})).await,
    ];
    join_all(lobbies.map(async |id| {
        let mut guest = server.guest().await.connect().await;
        guest.next("your_games").await;
        guest.send(json!({"type": "join_lobby", "lobby_id": id})).await;
        guest.read().await.unwrap();
    }))
    .await;
    assert_eq!(ids(&server.get("/games").await["items"]).len(), 1);
}

#[tokio::test]
async fn a_public_lobby_goes_with_its_host_and_a_private_one_stays() {
    let server = Server::with(|config| config.waits.host = ms(0)).await;
    let mut host = server.guest().await.connect().await;
    let (public, private) = (host.host(json!({})).await, host.host(json!({"private": true})).await);
    drop(host);
    eventually(async || server.metric("lobbies").await == 1).await;
    server.stranger().get(&format!("/lobbies/{public}")).await.refused(404, "lobby_not_found");
    assert_eq!(server.get(&format!("/lobbies/{private}")).await["house_name"], "Five rooms");
}

#[tokio::test]
async fn an_invitation_expires() {
    let server = Server::with(|config| config.waits.invitation = ms(500)).await;
    let mut host = server.guest().await.connect().await;
    host.host(json!({"private": true})).await;
    assert_eq!(host.next("lobby_closed").await["reason"], "expired");
}

#[tokio::test]
async fn an_invitation_survives_a_restart_and_starts_no_clock_against_an_absent_host() {
    let mut server = Server::start().await;
    let host = server.guest().await;
    let id = host.connect().await.host(json!({"private": true, "clock": minutes(3)})).await;
    server.restart().await;

    let mut guest = server.guest().await.connect().await;
    assert_eq!(
        guest.join(&id).await["presence"],
        json!({"present": {"gangster": false, "sheriff": true}})
    );
    let mut back = host.connect().await;
    assert_eq!(back.next("your_games").await["game_ids"], json!([id]));
    back.watch(&id).await;
    assert!(guest.next("presence").await["presence"]["abort_in_ms"].is_u64());
}
