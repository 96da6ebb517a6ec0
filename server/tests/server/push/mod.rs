//! Web Push, through a push service of the test's own.

mod service;

use self::service::Service;
use crate::inbox::age_games;
use crate::support::*;

/// A server that may post to the service, and two players. Only Bo has subscribed.
async fn setting(endpoint: &str) -> (Server, Service, Person, Person) {
    let service = Service::start().await;
    let server = Server::with(|config| {
        config.push_origins = vec![service.origin.parse().unwrap()];
        config.waits.slow_client = PATIENCE;
    });
    let server = server.await;
    let (ada, bo) = (server.account("Ada").await, server.account("Bo").await);
    service.subscribe(&bo, endpoint).await;
    (server, service, ada, bo)
}

async fn subscriptions(server: &Server) -> i64 {
    server.count("SELECT count(*) FROM subscriptions").await
}

#[tokio::test]
async fn a_challenge_is_pushed_signed_encrypted_and_in_the_browsers_language() {
    let (mut server, mut service, ada, bo) = setting("201").await;
    let key = text(&server.get("/push").await["key"]);
    let mut russian = service.subscription("201");
    russian["language"] = json!("ru-RU");
    bo.call("PUT", "/me/push", russian).await.ok();
    let site = format!("http://{}", server.address());
    server.restart().await;

    let id = ada.connect().await.challenge(&bo, json!({"days_per_move": 3})).await;
    let post = service.next().await;
    let (title, body) = ("Ada вызывает вас на игру", "3 дня на ход. Нажмите, чтобы ответить.");
    assert_eq!(
        post.notice,
        json!({"title": title, "body": body, "path": format!("lobbies/{id}"), "tag": id})
    );
    let claims = post.claims(&key);
    assert_eq!((&claims["aud"], &claims["sub"]), (&json!(service.origin), &json!(site)));
    let lasts = claims["exp"].as_i64().unwrap() - jiff::Timestamp::now().as_second();
    assert!((1..=24 * 3600).contains(&lasts), "{lasts}");
    assert_eq!(
        (&post.headers["content-encoding"], &post.headers["ttl"]),
        (&"aes128gcm".parse().unwrap(), &86400.into())
    );
    assert_eq!(post.headers["topic"].len(), 32);
    assert!(!format!("{:?}", post.headers).contains(&id), "the service is not given the link");
}

#[tokio::test]
async fn a_start_a_turn_a_near_deadline_an_ending_and_a_rematch_are_pushed() {
    let (mut server, mut service, ada, bo) = setting("201").await;
    let terms = json!({"role": "sheriff", "days_per_move": 1});
    let id = bo.open_page().await.challenge(&ada, terms).await;
    let mut gangster = ada.connect().await;
    gangster.join(&id).await;
    assert_eq!(service.next_title().await, "Your game with Ada has started");
    gangster.cross(&id, 0, 1).await;
    let turn = service.next().await.notice;
    assert_eq!(
        (&turn["title"], &turn["path"]),
        (&json!("Your turn against Ada"), &json!(format!("games/{id}")))
    );

    age_games(&mut server, 19).await;
    assert_eq!(service.next().await.notice["body"], "Move within 6 hours.");
    let mut gangster = ada.connect().await;
    let result = "Sheriff won: Gangster resigned.";
    for (kind, title) in [("resign", "You won against Ada"), ("rematch", "Ada offers a rematch")] {
        gangster.send(json!({"type": kind, "game_id": id})).await;
        let notice = service.next().await.notice;
        assert_eq!((&notice["title"], &notice["tag"]), (&json!(title), &json!(id)));
        assert!(text(&notice["body"]).starts_with(result), "{notice}");
    }

    gangster.join(&bo.open_page().await.challenge(&ada, json!({"clock": minutes(3)})).await).await;
    assert_eq!(service.next_title().await, "Ada is waiting at the board");
}

#[tokio::test]
async fn nothing_is_pushed_that_the_player_is_looking_at() {
    let (server, mut service, ada, bo) = setting("201").await;
    let (cy, mut page) = (server.account("Cy").await, bo.open_page().await);
    page.watch_inbox().await;
    let mut ids = Vec::new();
    for host in [&ada, &cy] {
        ids.push(host.connect().await.challenge(&bo, json!({})).await);
    }
    page.join(&ids[0]).await;
    bo.open_page().await.join(&ids[1]).await;
    eventually(async || {
        server.get(&format!("/games/{}", ids[1])).await["presence"]["present"]["sheriff"] != true
    })
    .await;

    // The page shows the inbox and the first game, so only the turn in the second is pushed.
    for (host, id) in [&ada, &cy].into_iter().zip(&ids) {
        let mut socket = host.connect().await;
        socket.cross(id, 0, 1).await;
        socket.next("moved").await;
    }
    assert_eq!(service.next_title().await, "Your turn against Cy");

    page.send(json!({"type": "attention", "looking": false})).await;
    page.cross(&ids[0], 1, 4).await;
    page.until("moved", |it| it["version"] == 2).await;
    // A socket that is dropped with unread input is reset, and its move may never be read.
    let mut socket = ada.connect().await;
    socket.cross(&ids[0], 2, 8).await;
    socket.until("moved", |it| it["version"] == 3).await;
    assert_eq!(service.next().await.notice["tag"], ids[0]);
    eventually(async || server.metric("pushes_sent_total").await >= 2).await;
    assert!(service.is_quiet());
}

#[tokio::test]
async fn a_service_that_never_answers_holds_up_no_game_and_no_other_browser() {
    let (server, mut service, ada, bo) = setting("never").await;
    let phone =
        server.stranger().sign("/sessions", json!({"name": "Bo", "password": PASSWORD})).await;
    service.subscribe(&phone, "201").await;
    let mut game = Game::between(&ada, &bo, json!({})).await;
    game.sheriff.send(json!({"type": "attention", "looking": false})).await;
    game.sheriff.all("pong").await;
    for walls in [&CLASSIC[..1], &CLASSIC[1..3]] {
        game.play(walls).await;
        let mut endpoints = [service.next().await.endpoint, service.next().await.endpoint];
        endpoints.sort();
        assert_eq!(endpoints, ["201", "never"]);
    }
    assert_eq!(server.metric("pushes_failed_total").await, 0, "both posts are still waiting");
}

#[tokio::test]
async fn what_is_gone_is_dropped_what_may_pass_is_tried_again_and_no_redirect_is_followed() {
    for (status, attempts, kept) in
        [("410", 1, 0), ("404", 1, 0), ("503", 3, 1), ("403", 1, 1), ("307", 1, 1)]
    {
        let (server, mut service, ada, bo) = setting(status).await;
        ada.connect().await.challenge(&bo, json!({})).await;
        let metric = if kept == 0 { "subscriptions_gone_total" } else { "pushes_failed_total" };
        eventually(async || server.metric(metric).await == 1).await;
        for _ in 0..attempts {
            assert_eq!(service.next().await.endpoint, status);
        }
        assert_eq!((service.is_quiet(), subscriptions(&server).await), (true, kept), "{status}");
    }
}

#[tokio::test]
async fn a_subscription_ends_with_its_token_or_when_its_browser_changes_hands() {
    let (server, service, ada, bo) = setting("201").await;
    service.subscribe(&ada, "201").await;
    let others = format!("SELECT count(*) FROM subscriptions WHERE player_id <> '{}'", ada.id);
    assert_eq!(server.count(&others).await, 0);
    service.subscribe(&bo, "202").await;
    ada.call("DELETE", "/me/push", json!({})).await.ok();
    assert_eq!(subscriptions(&server).await, 1);
    bo.call("DELETE", "/sessions", json!({})).await.ok();
    assert_eq!(subscriptions(&server).await, 0);

    service.subscribe(&ada, "201").await;
    ada.call("DELETE", "/me", json!({"password": PASSWORD})).await.ok();
    assert_eq!(subscriptions(&server).await, 0);
}

#[tokio::test]
async fn an_unlisted_service_or_bad_keys_are_refused_and_plain_http_offers_nothing() {
    let (mut server, service, _, bo) = setting("201").await;
    let why = async |subscription: Value| {
        let answer = bo.call("PUT", "/me/push", subscription).await;
        answer.refused(422, "bad_subscription")["details"]["why"].take()
    };
    assert_eq!(why(Service::start().await.subscription("201")).await, "host");
    assert_eq!(why(service.subscription(&"a".repeat(3000))).await, "host");
    for key in ["auth", "p256dh"] {
        let mut damaged = service.subscription("201");
        damaged["keys"][key] = json!("AAAA");
        assert_eq!(why(damaged).await, "keys");
    }

    server.stop().await;
    server.spawn(&[]).await;
    assert_eq!(server.get("/push").await, json!({"key": null}));
    server.stop().await;
    server.spawn(&["--push-origin", &service.origin, "--no-push"]).await;
    assert_eq!(server.get("/push").await, json!({"key": null}));
    assert_eq!(why(service.subscription("201")).await, "off");
}

#[tokio::test]
async fn no_endpoint_reaches_the_log() {
    let (mut server, mut service, ada, bo) = setting("400").await;
    server.stop().await;
    server.spawn(&["--push-origin", &service.origin]).await;
    service.subscribe(&bo, "400?the-secret-part").await;
    ada.connect().await.challenge(&bo, json!({})).await;
    service.next().await;
    eventually(async || server.log().contains("a push was refused")).await;
    assert!(!server.log().contains("the-secret-part"));
}

#[tokio::test]
async fn nothing_is_pushed_to_somebody_who_is_not_a_member() {
    let (mut server, mut service, ada, bo) = setting("201").await;
    let cy = server.account("Cy").await;
    service.subscribe(&cy, "202").await;
    for member in ["Ada", "Cy"] {
        server.operate(&["add-moderator", member]).await.unwrap();
    }
    let mut config = server.stop().await.unwrap();
    config.members_only = true;
    server.run_here(config).await;

    let mut socket = ada.connect().await;
    socket.challenge(&bo, json!({})).await;
    let to_member = socket.challenge(&cy, json!({})).await;
    assert_eq!(service.next().await.notice["tag"], to_member);
}

#[tokio::test]
async fn a_pause_that_a_service_asks_for_is_kept_by_every_post_and_they_share_a_signature() {
    let (server, mut service, ada, bo) = setting("429-2").await;
    ada.connect().await.challenge(&bo, json!({})).await;
    let (first, second) = (service.next().await, service.next().await);
    assert!(second.at - first.at >= ms(2000));
    assert_eq!(second.headers["authorization"], first.headers["authorization"]);

    // The pause after the last attempt holds for the next alert too.
    let last = service.next().await;
    eventually(async || server.metric("pushes_failed_total").await == 1).await;
    ada.connect().await.challenge(&bo, json!({"days_per_move": 1})).await;
    let next = service.next().await;
    assert!(next.at - last.at >= ms(2000) && next.notice != last.notice);
}

#[tokio::test]
async fn a_post_is_given_up_if_it_would_have_to_wait_for_hours() {
    let (server, mut service, ada, bo) = setting("503-90000").await;
    ada.connect().await.challenge(&bo, json!({})).await;
    service.next().await;
    eventually(async || server.metric("pushes_failed_total").await == 1).await;
    assert_eq!((service.is_quiet(), subscriptions(&server).await), (true, 1));
}

#[tokio::test]
async fn a_subscription_that_names_no_language_gets_that_of_the_browsers_pages() {
    let (_server, mut service, ada, bo) = setting("201").await;
    let request = bo.request(reqwest::Method::PUT, "/api/v1/me/push", &[("accept-language", "ru")]);
    Person::send(request.json(&service.subscription("202"))).await.ok();
    ada.connect().await.challenge(&bo, json!({})).await;
    assert_eq!(service.next_title().await, "Ada вызывает вас на игру");
}
