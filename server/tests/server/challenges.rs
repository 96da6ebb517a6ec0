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

#[tokio::test]
async fn a_challenge_that_is_sent_again_is_said_to_be_open_already() {
    let server = Server::start().await;
    let (mut host, friend) = pair(&server).await;
    let request = Connection::proposal("create_lobby", json!({"opponent_id": friend.id}));
    let first = host.ask(request.clone(), "lobby_created").await;
    let again = host.ask(request, "lobby_created").await;
    assert_eq!((&first["already_open"], &again["already_open"]), (&Value::Null, &json!(true)));
    assert_eq!((&again["lobby_id"], friend.inbox().await.len()), (&first["lobby_id"], 1));
}

#[tokio::test]
async fn an_unread_answer_outlasts_other_challenges_and_games() {
    let server = Server::start().await;
    let (mut host, friend) = pair(&server).await;
    let mut friend = friend.open_page().await;
    let declined = host.challenge(&friend.person, json!({"days_per_move": 1})).await;
    let accepted = host.challenge(&friend.person, json!({"days_per_move": 3})).await;
    friend.close_lobby(&declined).await;
    friend.join(&accepted).await;
    friend.person.follow(&host.person).await;
    host.challenge(&friend.person, json!({})).await;
    friend.challenge(&host.person, json!({})).await;
    let answers = host.person.get("/me/inbox").await.ok()["answers"].take();
    assert_eq!((&answers[0]["lobby_id"], &answers[1]), (&json!(declined), &Value::Null));
}

#[tokio::test]
async fn invitations_outlast_a_timed_game_against_the_computer() {
    let mut server = Server::start().await;
    let (mut host, friend) = pair(&server).await;
    let challenge = host.challenge(&friend, json!({"clock": minutes(3)})).await;
    let link = host.host(json!({"clock": minutes(3), "private": true})).await;
    let public = host.host(json!({"clock": minutes(3)})).await;
    let request = Connection::proposal("play_computer", json!({"level": 1, "clock": minutes(3)}));
    let game = host.ask(request, "snapshot").await["game"]["id"].take();
    assert_eq!(host.next("lobby_closed").await["lobby_id"], public);
    for _ in 0..2 {
        assert_eq!(ids(&host.person.get("/me/lobbies").await.ok()["items"]).len(), 2);
        assert_eq!(friend.connect().await.join_refusal(&link).await, "opponent_busy");
        server.restart().await;
    }
    host.person.connect().await.ask(json!({"type": "abort", "game_id": game}), "ended").await;
    friend.connect().await.join(&challenge).await;
}

#[tokio::test]
async fn a_host_is_told_what_a_timed_game_has_withdrawn() {
    let mut server = Server::start().await;
    let (mut host, friend) = pair(&server).await;
    let challenge = host.challenge(&friend, json!({"clock": minutes(3)})).await;
    let link = host.host(json!({"clock": minutes(3), "private": true})).await;
    let taken = host.host(json!({"clock": minutes(5), "private": true})).await;
    host.watch_inbox().await;
    server.guest().await.connect().await.join(&taken).await;
    host.until("inbox", |inbox| inbox["withdrawn"] == json!([link])).await;

    server.restart().await;
    let inbox = host.person.get("/me/inbox").await.ok();
    let answer = &inbox["answers"][0];
    assert_eq!([&answer["lobby_id"], &answer["reason"]], [&challenge, "withdrawn"]);
    assert_eq!(
        (&answer["opponent"]["id"], &inbox["answers"][1]),
        (&json!(friend.id), &Value::Null)
    );
    host.person.call("DELETE", &format!("/me/inbox/{link}"), json!({})).await.ok();
    assert_eq!(host.person.get("/me/inbox").await.ok()["withdrawn"], Value::Null);
}

#[tokio::test]
async fn a_challenge_sent_as_its_hosts_game_starts_is_refused_or_withdrawn_for_good() {
    let server = Server::start().await;
    let race = async |delay: usize| {
        let (mut host, friend) = pair(&server).await;
        let mut guest = server.guest().await.connect().await;
        let lobby = host.host(json!({"clock": minutes(3)})).await;
        let terms = json!({"clock": minutes(3), "opponent_id": friend.id, "ref": 1});
        guest.send(json!({"type": "join_lobby", "lobby_id": lobby})).await;
        // Each ping shifts the challenge against the start.
        for _ in 0..delay % 3 {
            host.send(json!({"type": "ping"})).await;
        }
        host.send(Connection::proposal("create_lobby", terms)).await;
        let answer = host.answer_to(1).await;
        guest.next("snapshot").await;
        eventually(async || friend.inbox().await.is_empty()).await;
        if answer["type"] == "error" {
            assert_eq!(answer["code"], "already_playing");
        } else {
            let inbox = host.person.get("/me/inbox").await.ok();
            assert_eq!(inbox["answers"][0]["lobby_id"], answer["lobby_id"]);
        }
    };
    futures_util::future::join_all((0..60).map(race)).await;
    assert_eq!(server.count("SELECT count(*) FROM lobbies").await, 0);
}
