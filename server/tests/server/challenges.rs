//! Challenges: lobbies that are meant for one player.

use crate::support::*;

async fn pair(server: &Server) -> (Connection, Person) {
    (server.guest().await.connect().await, server.guest().await)
}

#[tokio::test]
async fn a_challenge_outlives_a_crash_and_only_its_opponent_can_take_it() {
    let mut server = Server::process().await;
    let (mut host, friend) = pair(&server).await;
    let id = host.challenge(&friend, json!({"days_per_move": 3, "duel": true})).await;
    server.restart().await;

    assert_eq!(server.get("/lobbies").await["items"], json!([]));
    let lobby = &friend.get("/me/inbox").await.ok()["items"][0]["lobby"];
    assert_eq!((&lobby["id"], &lobby["host"]["id"]), (&json!(id), &json!(host.person.id)));
    assert_eq!((&lobby["opponent"]["id"], &lobby["days_per_move"]), (&json!(friend.id), &json!(3)));
    assert_eq!(ids(&host.person.get("/me/inbox").await.ok()["sent"]), [id.as_str()]);
    assert_eq!(friend.get("/me/lobbies").await.ok()["items"], json!([]));

    let mut stranger = server.guest().await.connect().await;
    assert_eq!(stranger.join_refusal(&id).await, "not_invited");
    assert_eq!(stranger.refusal(json!({"type": "cancel_lobby", "lobby_id": id})).await, "not_host");
    let game = friend.connect().await.join(&id).await;
    assert_eq!((&game["private"], &game["duel"]["game"]), (&json!(true), &json!(1)));
    assert_eq!(friend.inbox().await, [""; 0]);
    assert_eq!(host.person.inbox().await, [format!("your_turn {id}")]);
}

#[tokio::test]
async fn a_challenger_hears_a_refusal_at_once_or_when_they_come_back() {
    let mut server = Server::start().await;
    let (mut host, friend) = pair(&server).await;
    let id = host.challenge(&friend, json!({})).await;
    assert_eq!(friend.connect().await.close_lobby(&id).await, "declined");
    assert_eq!(host.next("lobby_closed").await["reason"], "declined");

    server.restart().await;
    let mut host = host.person.connect().await;
    let inbox = host.watch_inbox().await;
    let answer = &inbox["answers"][0];
    assert_eq!(
        (&answer["reason"], &answer["opponent"]["id"]),
        (&json!("declined"), &json!(friend.id))
    );
    assert_eq!((&inbox["sent"], friend.inbox().await.len()), (&json!([]), 0));

    friend.call("DELETE", &format!("/me/inbox/{id}"), json!({})).await.ok();
    assert_eq!(host.person.get("/me/inbox").await.ok()["answers"], inbox["answers"]);
    host.person.call("DELETE", &format!("/me/inbox/{id}"), json!({})).await.ok();
    assert_eq!(host.next("inbox").await["answers"], json!([]));
}

#[tokio::test]
async fn a_challenge_expires_and_a_slow_one_lasts_seven_times_as_long() {
    let server = Server::with(|config| config.waits.invitation = ms(100)).await;
    let (mut host, friend) = pair(&server).await;
    host.challenge(&friend, json!({"clock": minutes(3)})).await;
    assert_eq!(host.next("lobby_closed").await["reason"], "expired");
    assert_eq!(host.person.get("/me/inbox").await.ok()["answers"][0]["reason"], "expired");
    assert_eq!(friend.inbox().await, [""; 0]);

    let server = Server::start().await;
    let (mut host, friend) = pair(&server).await;
    for (clock, days) in [(minutes(3), 1), (Value::Null, 7)] {
        let id = host.challenge(&friend, json!({"clock": clock})).await;
        let lobby = server.get(&format!("/lobbies/{id}")).await;
        let [from, to] = ["created_at", "expires_at"]
            .map(|at| text(&lobby[at]).parse::<jiff::Timestamp>().unwrap());
        assert_eq!(to.duration_since(from).as_hours(), days * 24);
    }
}

#[tokio::test]
async fn terms_that_cannot_be_played_are_refused_with_their_cause() {
    let server = Server::start().await;
    let (me, guest) = (server.account("Ada").await, server.guest().await);
    let mut host = me.connect().await;
    let named = |id: &str| {
        let mut other = guest.clone();
        other.id = id.to_owned();
        other
    };
    for (opponent, terms, why) in [
        (&me, json!({}), "opponent"),
        (&named("computer-1"), json!({}), "opponent"),
        (&guest, json!({"rated": true}), "rated_guest"),
        (&guest, json!({"days_per_move": 2}), "days"),
        (&guest, json!({"days_per_move": 1, "clock": minutes(1)}), "days"),
    ] {
        assert_eq!(host.challenge_refusal(opponent, terms).await["details"]["why"], why);
    }
    assert_eq!(
        host.challenge_refusal(&named("nobody"), json!({})).await["code"],
        "player_not_found"
    );
    assert_eq!(server.metric("lobbies").await, 0);
}

#[tokio::test]
async fn a_block_a_ban_or_a_deletion_withdraws_a_challenge_and_refuses_the_next() {
    let server = Server::start().await;
    for (removal, code) in
        [("block", "blocked"), ("ban", "player_not_found"), ("delete", "player_not_found")]
    {
        let (mut host, friend) = pair(&server).await;
        host.challenge(&friend, json!({})).await;
        match removal {
            "block" => friend.ignore(&host.person, "blocked").await,
            "ban" => drop(server.operate(&["ban", &friend.id]).await.unwrap()),
            _ => drop(friend.call("DELETE", "/me", json!({})).await.ok()),
        }
        assert_eq!(host.next("lobby_closed").await["reason"], "withdrawn");
        assert_eq!(host.challenge_refusal(&friend, json!({})).await["code"], code);
    }
    assert_eq!(server.count("SELECT count(*) FROM lobbies").await, 0);
}

#[tokio::test]
async fn a_player_can_take_challenges_only_from_those_they_follow() {
    let server = Server::start().await;
    let (mut host, shy) = pair(&server).await;
    shy.call("PATCH", "/me/settings", json!({"challenges": "followed"})).await.ok();
    host.person.follow(&shy).await;
    let contact = format!("/players/{}/contact", shy.id);
    assert_eq!(host.person.get(&contact).await.ok()["challengeable"], false);
    assert_eq!(host.challenge_refusal(&shy, json!({})).await["code"], "challenges_closed");

    shy.follow(&host.person).await;
    assert_eq!(host.person.get(&contact).await.ok()["challengeable"], true);
    let id = host.challenge(&shy, json!({})).await;
    assert_eq!(shy.inbox().await, [format!("challenge {id}")]);
}

#[tokio::test]
async fn one_player_cannot_pester_another() {
    let mut server = Server::start().await;
    let (mut host, other) = pair(&server).await;
    let mut open = Vec::new();
    for days in [1, 1, 3, 7] {
        open.push(host.challenge(&other, json!({"days_per_move": days})).await);
    }
    assert_eq!(
        (&open[0], other.inbox().await.len()),
        (&open[1], 3),
        "a double tap is one challenge"
    );
    assert_eq!(
        host.challenge_refusal(&other, json!({})).await["details"]["what"],
        "open_challenges"
    );

    for id in &open[1..] {
        host.close_lobby(id).await;
    }
    for _ in 0..2 {
        let id = host.challenge(&other, json!({})).await;
        other.connect().await.close_lobby(&id).await;
    }
    server.restart().await;
    let mut host = host.person.connect().await;
    assert_eq!(host.challenge_refusal(&other, json!({})).await["details"]["what"], "challenges");

    // Those who do play each other never meet the limit.
    let mut other = other.connect().await;
    host.join(&other.challenge(&host.person, json!({})).await).await;
    for _ in 0..7 {
        let id = host.challenge(&other.person, json!({})).await;
        other.send(json!({"type": "join_lobby", "lobby_id": id})).await;
        host.until("snapshot", |it| it["game"]["id"] == id).await;
    }
}

#[tokio::test]
async fn nor_can_many_guests_from_one_address_but_a_friend_there_gets_through() {
    let server = Server::with(|config| config.rate_limits = true).await;
    let teacher = server.guest().await;
    for _ in 0..40 {
        server.guest().await.connect().await.challenge(&teacher, json!({})).await;
    }
    let mut last = server.guest().await.connect().await;
    assert_eq!(last.challenge_refusal(&teacher, json!({})).await["code"], "rate_limited");
    teacher.follow(&last.person).await;
    last.challenge(&teacher, json!({})).await;
    assert_eq!(teacher.inbox().await.len(), 41);
}
