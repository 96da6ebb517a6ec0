//! Signing out, and coming back.

use super::*;

#[tokio::test]
async fn guests_take_turns_and_each_comes_back_as_they_were() {
    let (mut server, mut jar) = (Server::start().await, Jar::default());
    let ann = jar.become_guest(&server, "Ann").await;
    sign_out(&mut jar, &server).await;
    assert_eq!(jar.me(&server).await, json!(null));
    assert!(jar.open(&server, "/puzzles").await.text.contains("Who is there?"));
    let bob = jar.become_guest(&server, "Bob").await;
    assert!(!jar.open(&server, "/puzzles").await.text.contains("Who is there?"));

    server.restart().await;
    jar.come_back(&server, &ann.id).await.ok();
    assert_eq!(jar.me(&server).await, ann.id);
    assert_eq!(jar.guests(&server).await, ["Ann", "Bob"]);
    Jar::default().come_back(&server, &bob.id).await.refused(404, "player_not_found");

    for _ in 0..2 {
        jar.api(&server, &format!("DELETE /device/guests/{}", bob.id), json!({})).await.ok();
    }
    assert_eq!((jar.me(&server).await, jar.guests(&server).await.len()), (json!(ann.id), 1));
    bob.get("/me").await.refused(401, "bad_token");
}

#[tokio::test]
async fn a_nameless_guest_is_known_by_the_name_on_their_homework() {
    let (server, mut jar) = (Server::start().await, Jar::default());
    let set = server.guest().await.post("/homework", json!({"title": "Week one"})).await.ok();
    jar.api(&server, "POST /guests", json!({})).await.ok();
    let start = format!("POST /homework/{}/pupils", text(&set["id"]));
    jar.api(&server, &start, json!({"name": "Vera"})).await.ok();
    sign_out(&mut jar, &server).await;
    assert_eq!(
        jar.api(&server, "GET /device", json!({})).await.ok()["guests"][0]["known_as"],
        "Vera"
    );
}

#[tokio::test]
async fn a_class_tablet_remembers_its_latest_sixty_guests_in_headers_that_a_proxy_takes() {
    let (server, mut jar) = (Server::start().await, Jar::default());
    for number in 1..=62 {
        jar.become_guest(&server, &format!("Pupil {number}")).await;
    }
    let answer = jar.api(&server, "DELETE /sessions", json!({})).await;
    let lines = answer.headers.iter().map(|(name, value)| name.as_str().len() + value.len() + 4);
    assert!(lines.sum::<usize>() < 4000);
    let guests = jar.guests(&server).await;
    assert_eq!((guests.len(), &*guests[0], &*guests[59]), (60, "Pupil 62", "Pupil 3"));
}

#[tokio::test]
async fn a_sign_out_whose_answer_is_lost_still_signs_out_and_loses_nobody() {
    let (server, mut jar) = (Server::start().await, Jar::default());
    let ann = jar.become_guest(&server, "Ann").await;
    sign_out(&mut jar.clone(), &server).await;
    assert_eq!(jar.me(&server).await, json!(null));
    jar.become_guest(&server, "Bob").await;
    jar.come_back(&server, &ann.id).await.ok();
    assert_eq!(jar.me(&server).await, ann.id);
}

#[tokio::test]
async fn whoever_leaves_in_any_way_loses_their_sockets_and_alerts() {
    let (server, mut jar) = (Server::start().await, Jar::default());
    server.account("Fox").await;
    let ann = jar.become_guest(&server, "Ann").await;
    let ways = [
        ("POST /sessions".to_owned(), json!({"name": "Fox", "password": PASSWORD})),
        (format!("POST /device/guests/{}", ann.id), json!({})),
        ("POST /guests".to_owned(), json!({})),
        (
            "POST /accounts".to_owned(),
            json!({"name": "Owl", "password": PASSWORD, "bring_guest": false}),
        ),
        ("POST /guests".to_owned(), json!({})),
        ("DELETE /sessions".to_owned(), json!({})),
    ];
    for (route, body) in ways {
        let subscribe = format!(
            "INSERT INTO subscriptions (token, player_id, endpoint, p256dh, auth, language, site, created_at)
            SELECT hash, player_id, id, x'', x'', 'en', '', 0 FROM tokens WHERE player_id = '{}'
            ORDER BY created_at DESC LIMIT 1",
            text(&jar.me(&server).await)
        );
        server.sql(&subscribe).await;
        let mut socket = jar.connect(&server).await;
        jar.api(&server, &route, body).await.ok();
        assert_eq!(socket.close_code().await, 4401, "{route}");
        assert_eq!(server.count("SELECT count(*) FROM subscriptions").await, 0, "{route}");
    }
}

#[tokio::test]
async fn a_page_cannot_act_for_whoever_has_come_since_it_was_opened() {
    let (server, mut jar) = (Server::start().await, Jar::default());
    let ann = jar.become_guest(&server, "Ann").await;
    let bob = jar.become_guest(&server, "Bob").await;
    let from_page_of = |reader: &Person, route| {
        let request = jar.request(&server, route).header("catchme-player", &reader.id);
        Person::send(request.json(&json!({"name": "Cat"})))
    };
    for route in ["PATCH /me", "DELETE /me", "DELETE /sessions"] {
        from_page_of(&ann, route).await.refused(401, "bad_token");
    }
    assert_eq!(from_page_of(&bob, "PATCH /me").await.ok()["id"], bob.id);
}

#[tokio::test]
async fn signing_out_with_a_bearer_token_revokes_a_guests_too() {
    let server = Server::start().await;
    let guest = server.guest().await;
    guest.call("DELETE", "/sessions", json!({})).await.ok();
    guest.get("/me").await.refused(401, "bad_token");
    server.stranger().call("DELETE", "/sessions", json!({})).await.refused(401, "token_required");
}

#[tokio::test]
async fn a_ban_stops_only_the_banned_player_at_their_browser() {
    let (server, mut jar) = (Server::start().await, Jar::default());
    let fox = server.account("Fox").await;
    let rude = jar.become_guest(&server, "Rude").await;
    server.operate(&["ban", &rude.id]).await.unwrap();
    jar.api(&server, "PATCH /me", json!({"name": "Kind"})).await.refused(403, "banned");
    assert!(!jar.open(&server, "/").await.text.contains("banned"));
    let position = json!({"house_id": "five-rooms", "moves": []});
    jar.api(&server, "POST /positions", position).await.ok();

    let mut signing_in = jar.clone();
    signing_in.api(&server, "POST /sessions", bringing("Fox")).await.ok();
    assert_eq!(signing_in.me(&server).await, fox.id);
    let owl = jar.clone().api(&server, "POST /accounts", bringing("Owl")).await.ok();
    assert_ne!(owl["player"]["id"], rude.id);
    assert_ne!(owl["token"], json!(rude.token));

    let next = jar.become_guest(&server, "Next").await;
    jar.come_back(&server, &rude.id).await.refused(403, "banned");
    assert_eq!(jar.me(&server).await, next.id);
    server.operate(&["ban", &rude.id, "--undo"]).await.unwrap();
    jar.come_back(&server, &rude.id).await.ok();
}
