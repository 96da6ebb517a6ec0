//! Making a class, and keeping its list of pupils and teachers.

use super::*;

#[tokio::test]
async fn a_class_is_made_from_a_pasted_list() {
    let server = Server::start().await;
    let teacher = server.account("Ann").await;
    let pasted = json!({"text": "Name\n1. Ann\n\n2. Bob\n3. Ann"});
    let read = teacher.post("/name-lists", pasted).await.ok();
    assert_eq!(column(&read["names"], "/name"), json!(["Ann", "Bob", "Ann 2"]));
    assert_eq!(read["skipped"], json!(["Name"]));

    let new = json!({"name": " 4B ", "pupils": ["Ann", " ", "Bob", "ANN"]});
    server.guest().await.post("/classes", new.clone()).await.refused(403, "account_required");
    let class = teacher.post("/classes", new).await.ok();
    assert_eq!(class["name"], "4B");
    assert_eq!(column(&class["pupils"], "/player/name"), json!(["Ann", "Bob", "ANN 2"]));
    assert_eq!(ids(&teacher.get("/classes").await.ok()["items"]), [text(&class["id"])]);

    let too_long = json!({"name": "5A", "pupils": ["Ann", "", "x".repeat(33)]});
    let problem = teacher.post("/classes", too_long).await.refused(422, "bad_pupil");
    assert_eq!(problem["details"]["number"], 3);
    let too_many = json!({"name": "5A", "pupils": vec!["Ann"; 101]});
    teacher.post("/classes", too_many).await.refused(409, "too_many");
    assert_eq!(server.count("SELECT count(*) FROM classes").await, 1);
}

#[tokio::test]
async fn pupils_are_added_renamed_and_removed() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann", "Zebulon"]).await;
    let [ann, zebulon] = &class.pupils[..] else { panic!() };
    let added = class.call("POST", "/pupils", json!({"pupils": ["Ann"]})).await.ok();
    assert_eq!(column(&added["pupils"], "/name"), json!(["Ann", "Zebulon", "Ann 2"]));
    assert!(added["pupils"][0].get("card").is_none() && added["pupils"][2]["card"].is_string());
    let over_limit = json!({"pupils": vec!["Bob"; 98]});
    class.call("POST", "/pupils", over_limit).await.refused(409, "too_many");

    let mut game = Game::between(ann, zebulon, json!({})).await;
    let own = format!("/pupils/{}", ann.id);
    ann.call("PATCH", &class.path(&own), json!({"name": "Queen"}))
        .await
        .refused(403, "not_teacher");
    class.call("PATCH", &own, json!({"name": "Ann Lee"})).await.ok();
    assert_eq!(game.both("snapshot").await["game"]["players"]["gangster"]["name"], "Ann Lee");

    let old_code = class.open().await;
    delete(&class.teacher, &class.path(&format!("/pupils/{}", zebulon.id))).await.ok();
    let after = class.look().await;
    assert_eq!(column(&after["pupils"], "/name"), json!(["Ann Lee", "Ann 2"]));
    assert_ne!(after["code"], old_code);
    game.gangster.next("ended").await;
    server
        .stranger()
        .post("/sessions", json!({"card": class.cards[1]}))
        .await
        .refused(401, "wrong_card");
    assert!(!server.has_on_disk("Zebulon").await);
}

#[tokio::test]
async fn a_pupil_with_an_account_stays_in_the_class_and_outlasts_it() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann Lee", "Bob"]).await;
    let [ann, bob] = &class.pupils[..] else { panic!() };
    let mut game = Game::between(ann, bob, json!({})).await;
    game.play(&CLASSIC).await;

    let path = format!("/pupils/{}/account", ann.id);
    let taken = json!({"name": "Teacher", "password": PASSWORD});
    class.call("POST", &path, taken).await.refused(409, "name_taken");
    assert_eq!(ann.get("/me").await.ok()["kind"], "pupil");
    let account = json!({"name": "Fox", "password": PASSWORD});
    bob.post(&class.path(&path), account.clone()).await.refused(403, "not_teacher");
    assert!(class.call("POST", &path, account.clone()).await.ok()["recovery_code"].is_string());
    class.call("POST", &path, account.clone()).await.refused(409, "already_registered");

    ann.get("/me").await.refused(401, "bad_token");
    server
        .stranger()
        .post("/sessions", json!({"card": class.cards[0]}))
        .await
        .refused(401, "wrong_card");
    let fox = server.stranger().sign("/sessions", account).await;
    assert_eq!(fox.id, ann.id);
    let seen = fox.get(&class.path("")).await.ok();
    assert_eq!(column(&seen["pupils"], "/name"), json!(["Ann Lee", "Bob"]));
    assert_eq!(server.get(&format!("/players/{}", fox.id)).await["name"], "Fox");
    let game_path = format!("/games/{}", game.id);
    server.stranger().get(&game_path).await.refused(404, "game_not_found");

    delete(&class.teacher, &class.path("")).await.ok();
    assert_eq!(fox.get(&game_path).await.ok()["players"]["sheriff"]["kind"], "deleted");
}

#[tokio::test]
async fn a_class_is_shared_by_a_link_that_works_once() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann"]).await;
    let (colleague, other) = (server.account("Colleague").await, server.account("Other").await);
    let own_seat = class.path(&format!("/teachers/{}", class.teacher.id));
    delete(&class.teacher, &own_seat).await.refused(409, "last_teacher");

    let invitation = class.call("POST", "/invitations", json!({})).await.ok();
    let accept =
        async |person: &Person| person.post("/class-invitations", invitation.clone()).await;
    accept(&server.guest().await).await.refused(403, "account_required");
    for person in [&class.teacher, &colleague, &colleague] {
        assert_eq!(accept(person).await.ok()["is_teacher"], true);
    }
    accept(&other).await.refused(404, "bad_invitation");
    assert_eq!(column(&class.look().await["teachers"], "/name"), json!(["Teacher", "Colleague"]));

    class.teacher.follow(&class.pupils[0]).await;
    delete(&colleague, &own_seat).await.ok();
    class.teacher.get(&class.path("")).await.refused(404, "class_not_found");
    assert_eq!(class.teacher.get("/me/following").await.ok()["items"], json!([]));
    accept(&class.teacher).await.refused(404, "bad_invitation");
}
