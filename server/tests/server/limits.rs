//! Every limit refuses clearly, and leaves real use alone.

use futures_util::SinkExt;
use futures_util::future::join_all;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;

use crate::support::*;

#[tokio::test]
async fn bad_messages_get_an_error_and_only_a_huge_one_closes_the_socket() {
    let server = Server::start().await;
    let mut socket = server.guest().await.connect().await;
    let nested =
        |depth| format!("{{\"type\":\"ping\",\"x\":{}{}}}", "[".repeat(depth), "]".repeat(depth));
    let texts = [
        "",
        "{",
        "[]",
        "null",
        "{}",
        r#"{"type":"watch"}"#,
        r#"{"type":7}"#,
        &nested(20),
        &nested(1500),
    ];
    for message in texts.map(Message::text).into_iter().chain([Message::binary("{}")]) {
        socket.socket.send(message).await.unwrap();
        assert_eq!(socket.next("error").await["code"], "bad_message");
    }
    assert_eq!(socket.refusal(json!({"type": "ping", "x": "x".repeat(5000)})).await, "too_large");
    socket.send(json!({"type": "ping", "x": "x".repeat(70_000)})).await;
    assert_eq!(socket.close_code().await, 1009);
}

#[tokio::test]
async fn seeded_nonsense_in_every_field_is_answered_and_breaks_nothing() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    let schema = server.get("/socket.schema.json").await["$defs"]["ClientMessage"].to_string();
    let kinds: Vec<_> =
        schema.split("\"enum\":[\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert!(kinds.len() > 15);
    let oddities = json!([null, true, -1, 0, 1, 0.5, 65_536, u64::MAX, 1e300, "", "\u{0}", "'\"<", [], {}, {"initial_s": u32::MAX}]);
    let usual = json!({
        "game_id": game.id, "lobby_id": game.id, "house_id": "five-rooms", "version": 0, "wall": 1, "level": 1,
        "role": "random", "clock": null, "text": "hi", "private": false, "duel": false, "rated": false,
    });
    let fields: Vec<_> = usual.as_object().unwrap().keys().collect();
    let mut random = StdRng::seed_from_u64(3);
    for _ in 0..1500 {
        let mut message = usual.clone();
        message["type"] = json!(kinds.choose(&mut random));
        for field in fields.sample(&mut random, 3) {
            message[field] = oddities.as_array().unwrap().choose(&mut random).unwrap().clone();
        }
        game.gangster.send(message.clone()).await;
        game.gangster.send(json!({"type": "ping", "ref": "end"})).await;
        while let answer = game.gangster.read().await.unwrap()
            && answer["ref"] != "end"
        {
            assert!(
                answer["code"] != "internal" && answer["code"] != "storage_unavailable",
                "{message}"
            );
        }
    }
    assert_eq!(server.metric("match_panics_total").await, 0);
}

#[tokio::test]
async fn bad_requests_get_the_contracts_shape() {
    let server = Server::start().await;
    let guest = server.guest().await;
    guest.upload("/houses", vec![b'A'; 3 << 20]).await.refused(413, "too_large");
    guest.post("/guests", json!({"name": "x".repeat(20_000)})).await.refused(413, "too_large");
    guest.upload("/guests", "{\"name\":").await.refused(400, "bad_request");
    guest.post("/positions", json!({"moves": []})).await.refused(400, "bad_request");
    guest.get("/games/%ff").await.refused(400, "bad_request");
    guest.get("/ws").await.refused(400, "bad_request");
    guest.get("/nothing").await.refused(404, "not_found");
    guest.get("/guests").await.refused(405, "method_not_allowed");
}

#[tokio::test]
async fn lobbies_houses_watched_games_and_sockets_are_counted() {
    let server = Server::with(|config| config.max_sockets = 3).await;
    let (mut host, mut guest) =
        (server.guest().await.connect().await, server.guest().await.connect().await);
    let mut games = Vec::new();
    for _ in 0..101 {
        games.push(host.host(json!({})).await);
        guest.join(&games[games.len() - 1]).await;
    }
    let mut spectator = server.stranger().connect().await;
    for id in &games[..100] {
        spectator.watch(id).await;
    }
    assert_eq!(
        spectator.refusal(json!({"type": "watch", "game_id": games[100]})).await,
        "too_many"
    );
    guest.ask(json!({"type": "resign", "game_id": games[0]}), "ended").await;
    spectator.watch(&games[100]).await;
    assert_eq!(server.stranger().try_connect(&[]).await.err(), Some(503));

    for _ in 0..20 {
        host.host(json!({})).await;
    }
    assert_eq!(host.refusal(Connection::proposal("create_lobby", json!({}))).await, "too_many");
    for number in 0..200 {
        host.person.upload("/houses", format!("# {number}\nAB")).await.ok();
    }
    host.person.upload("/houses", "AB").await.refused(409, "too_many");
}

#[tokio::test]
async fn thirty_pupils_behind_one_address_sign_up_and_play() {
    let server = Server::with(|config| config.rate_limits = true).await;
    let pupil = async |name: String| {
        server.guest().await.sign("/accounts", json!({"name": name, "password": PASSWORD})).await
    };
    let tables = ('a'..='p').filter(|&desk| desk != 'l').map(async |desk| {
        let (one, other) =
            tokio::join!(pupil(format!("Left {desk}")), pupil(format!("Right {desk}")));
        Game::between(&one, &other, json!({"clock": minutes(5)})).await.play(&CLASSIC).await
    });
    assert_eq!(join_all(tables).await.iter().filter(|last| last["version"] == 11).count(), 15);
}

#[tokio::test]
async fn a_flood_of_messages_is_refused_and_the_socket_stays_open() {
    let server = Server::with(|config| config.rate_limits = true).await;
    let mut socket = server.stranger().connect().await;
    for _ in 0..2000 {
        socket.socket.feed(Message::text(r#"{"type":"ping"}"#)).await.unwrap();
    }
    socket.socket.flush().await.unwrap();
    let refusal = socket.next("error").await;
    assert_eq!(
        (&refusal["code"], &refusal["details"]["retry_after_s"]),
        (&json!("rate_limited"), &json!(1))
    );
    while socket.heard.len() < 2000 {
        socket.read().await.unwrap();
    }
}

#[tokio::test]
async fn forwarded_addresses_are_believed_only_from_a_configured_proxy() {
    for (proxy, believed) in [("127.0.0.1/32", true), ("10.0.0.0/8", false)] {
        let server = Server::with(|config| {
            (config.rate_limits, config.trusted_proxies) = (true, vec![proxy.parse().unwrap()])
        })
        .await;
        let sign_up = async |from: &str| {
            Person::send(server.stranger().request(
                reqwest::Method::POST,
                "/api/v1/guests",
                &[("x-forwarded-for", from)],
            ))
            .await
        };
        while sign_up("192.0.2.1").await.status == 200 {}
        // One more may have become due meanwhile, but not five.
        let all_pass = async |from| {
            join_all((0..5).map(|_| sign_up(from))).await.iter().all(|answer| answer.status == 200)
        };
        assert!(!all_pass("192.0.2.3, 192.0.2.1").await);
        for other in ["192.0.2.2", "192.0.2.4:5000", "[2001:db8::1]:5000", "[2001:db8:1::1]"] {
            assert_eq!(all_pass(other).await, believed, "{other}");
        }
        assert!(!all_pass("192.0.2.1:5000").await);
    }
}

#[tokio::test]
async fn slow_requests_and_silent_sockets_are_closed() {
    let server =
        Server::with(|config| (config.waits.slow_client, config.waits.ping) = (ms(500), ms(20)))
            .await;
    let answer_to = async |start: &str| {
        let (mut stream, mut answer) =
            (TcpStream::connect(server.address()).await.unwrap(), String::new());
        stream.write_all(start.as_bytes()).await.unwrap();
        tokio::time::timeout(PATIENCE, stream.read_to_string(&mut answer)).await.unwrap().unwrap();
        answer
    };
    assert_eq!(answer_to("GET / HTTP/1.1\r\nHost: x").await, "");
    assert!(
        answer_to("POST /api/v1/guests HTTP/1.1\r\nContent-Length: 9\r\n\r\n{")
            .await
            .contains("too slowly")
    );

    let _silent = server.stranger().connect().await;
    eventually(async || server.metric("sockets").await == 0).await;
}

#[tokio::test]
async fn an_idle_socket_keeps_no_more_finished_games_than_it_may_watch() {
    let server = Server::start().await;
    let person = server.guest().await;
    let (mut idle, mut busy) = (person.connect().await, person.connect().await);
    let mut games = Vec::new();
    for _ in 0..150 {
        let challenge = Connection::proposal("play_computer", json!({"level": 1}));
        games.push(text(&busy.ask(challenge, "snapshot").await["game"]["id"]));
    }
    for id in games {
        busy.ask(json!({"type": "abort", "game_id": id}), "ended").await;
    }
    drop(busy);
    eventually(async || server.metric("matches").await == 100).await;
    assert_eq!(idle.all("ended").await.len(), 150);
    let other = Game::start(&server, json!({})).await;
    assert_eq!(idle.watch(&other.id).await["id"], other.id);
}

#[tokio::test]
async fn rematches_count_as_new_games() {
    let server = Server::with(|config| config.rate_limits = true).await;
    let person = server.guest().await;
    let challenge = Connection::proposal("play_computer", json!({"level": 1}));
    let mut answer = person.connect().await.ask(challenge, "snapshot").await;
    for _ in 0..300 {
        // A new socket each time, so that the limit on messages is not the one that is met.
        let (mut socket, id) = (person.connect().await, answer["game"]["id"].take());
        socket.ask(json!({"type": "resign", "game_id": id}), "ended").await;
        socket.send(json!({"type": "rematch", "game_id": id, "ref": 1})).await;
        answer = socket.answer_to(1).await;
        if answer["type"] == "error" {
            break;
        }
    }
    assert_eq!(answer["code"], "rate_limited");
}
