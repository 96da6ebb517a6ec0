//! How a pupil becomes themselves on any device.

use super::*;

#[tokio::test]
async fn a_card_signs_its_pupil_in_until_it_is_replaced() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann", "Bob"]).await;
    let [ann, bob] = &class.pupils[..] else { panic!() };
    let card = &class.cards[0];
    let me = ann.get("/me").await.ok();
    assert_eq!((&me["name"], &me["kind"]), (&json!("Ann"), &json!("pupil")));
    let as_printed = format!(" {} {}-{}", &card[..4], &card[4..8], &card[8..]);
    assert_eq!(server.stranger().sign("/sessions", json!({"card": as_printed})).await.id, ann.id);
    assert!(!class.look().await.to_string().contains(card));
    assert!(!server.has_on_disk(card).await);

    let mut socket = ann.connect().await;
    let replaced = class.call("POST", "/cards", json!({"player_id": ann.id})).await.ok();
    assert!(replaced["pupils"][1].get("card").is_none());
    assert_eq!(socket.close_code().await, 4401);
    ann.get("/me").await.refused(401, "bad_token");
    bob.get("/me").await.ok();
    server.stranger().post("/sessions", json!({"card": card})).await.refused(401, "wrong_card");
    let again =
        server.stranger().sign("/sessions", json!({"card": replaced["pupils"][0]["card"]})).await;
    assert_eq!(again.id, ann.id);
    server.stranger().post("/sessions", json!({"name": "Ann"})).await.refused(400, "bad_request");
}

#[tokio::test]
async fn the_code_works_only_while_the_class_is_open_and_shows_who_has_come() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann", "Bob"]).await;
    let other = Classroom::of(&server, class.teacher.clone(), &["Vera"]).await;
    let tablet = server.stranger();
    let code = text(&class.look().await["code"]);
    let as_pupil = |pupil: &Person| json!({"class_code": code, "pupil_id": pupil.id});
    tablet.post("/class-codes", json!({"code": code})).await.refused(403, "class_closed");
    tablet.post("/sessions", as_pupil(&class.pupils[1])).await.refused(403, "class_closed");

    class.open().await;
    let offered = tablet.post("/class-codes", json!({"code": code})).await.ok();
    assert_eq!(column(&offered["pupils"], "/name"), json!(["Ann", "Bob"]));
    for outsider in [&other.pupils[0], &class.teacher] {
        tablet.post("/sessions", as_pupil(outsider)).await.refused(404, "player_not_found");
    }
    let bob = tablet.sign("/sessions", as_pupil(&class.pupils[1])).await;
    assert_eq!(bob.id, class.pupils[1].id);
    // Handing the tablet on does not make Bob absent, and nor does making the lesson longer.
    delete(&bob, "/sessions").await.ok();
    class.open().await;
    assert_eq!(column(&class.look().await["pupils"], "/has_come"), json!([false, true]));

    server.sql("UPDATE classes SET open_until = 1").await;
    tablet.post("/sessions", as_pupil(&bob)).await.refused(403, "class_closed");
    assert!(class.look().await.get("open_until").is_none());
    class.open().await;
    assert_eq!(column(&class.look().await["pupils"], "/has_come"), json!([false, false]));
}

#[tokio::test]
async fn signing_the_class_out_closes_it_and_keeps_the_cards() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann", "Bob"]).await;
    let code = class.open().await;
    let mut socket = class.pupils[0].connect().await;
    assert_eq!(column(&class.look().await["pupils"], "/online"), json!([true, false]));
    delete(&class.pupils[0], &class.path("/sessions")).await.refused(403, "not_teacher");

    delete(&class.teacher, &class.path("/sessions")).await.ok();
    assert_eq!(socket.close_code().await, 4401);
    class.pupils[1].get("/me").await.refused(401, "bad_token");
    server
        .stranger()
        .post("/class-codes", json!({"code": code}))
        .await
        .refused(403, "class_closed");
    server.stranger().sign("/sessions", json!({"card": class.cards[1]})).await;
}

#[tokio::test]
async fn guessing_is_slowed_and_cannot_lock_a_lesson_out() {
    let server = Server::with(|config| config.rate_limits = true).await;
    let class = Classroom::with(&server, &["Ann"]).await;
    let guesser = server.stranger();
    let mut wrong_guesses = 0;
    while guesser.post("/sessions", json!({"card": "000000000000"})).await.status == 401 {
        wrong_guesses += 1;
        assert!(wrong_guesses < 200, "guessing is not limited");
    }
    assert!(wrong_guesses >= 120);
    // Each wrong guess that comes back with time is spent at once, so the right card is the next try.
    let right_card = json!({"card": class.cards[0]});
    eventually(async || {
        guesser.post("/class-codes", json!({"code": "000000000"})).await;
        guesser.post("/sessions", right_card.clone()).await.status == 429
    })
    .await;

    let code = class.open().await;
    guesser.post("/sessions", right_card).await.ok();
    guesser.post("/class-codes", json!({"code": code})).await.ok();
}

#[tokio::test]
async fn on_a_site_for_members_pupils_get_in_while_their_teacher_does() {
    let server = Server::with(|config| config.members_only = true).await;
    server.sql("INSERT INTO invitations (id, code, label, created_at) VALUES ('i', 'school', 'School', 0)").await;
    let guest = server.stranger().sign("/members", json!({"code": "school"})).await;
    let teacher = guest.sign("/accounts", json!({"name": "Teacher", "password": PASSWORD})).await;
    let class = Classroom::of(&server, teacher, &["Ann"]).await;
    let code = class.open().await;
    server.stranger().post("/class-codes", json!({"code": code})).await.ok();
    class.pupils[0].get("/houses").await.ok();

    server.sql("UPDATE invitations SET revoked = 1").await;
    class.pupils[0].get("/houses").await.refused(403, "members_only");
}

#[tokio::test]
async fn a_pupil_cannot_take_over_their_own_identity() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann"]).await;
    let ann = &class.pupils[0];
    for (method, path, body) in [
        ("PATCH", "/me", json!({"name": "Rude"})),
        ("DELETE", "/me", json!({})),
        ("POST", "/me/tokens", json!({})),
        ("POST", "/accounts", json!({"name": "Annie", "password": PASSWORD})),
        ("POST", "/classes", json!({"name": "Mine"})),
    ] {
        ann.call(method, path, body).await.refused(403, "ask_teacher");
    }
    // Signing in over a pupil takes nothing of theirs along.
    let sign_in = json!({"name": "Teacher", "password": PASSWORD, "bring_guest": true});
    ann.sign("/sessions", sign_in).await;
    assert_eq!(ann.get("/me").await.ok()["kind"], "pupil");
}
