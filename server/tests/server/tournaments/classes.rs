//! A class's tournaments, which only its teachers and pupils can see or enter.

use super::*;

/// A tournament of the class that nobody has entered yet. Its `players` are all the pupils.
async fn event_of(class: &Classroom, mut changes: Value) -> Event {
    changes["class_id"] = json!(class.id);
    let made = class.teacher.post("/tournaments", terms(changes)).await.ok();
    let (id, code) = (text(&made["id"]), text(&made["code"]));
    Event { id, code, organiser: class.teacher.clone(), players: class.pupils.clone() }
}

async fn enter_all(event: &Event) -> Answer {
    let player_ids: Vec<_> = event.players.iter().map(|pupil| &pupil.id).collect();
    event.order("/entrants", json!({"player_ids": player_ids})).await
}

fn watch(kind: &str, event: &Event) -> Value {
    json!({"type": kind, "tournament_id": event.id, "player_id": event.players[0].id})
}

/// The tournament dismisses the socket, unless the class closes it first.
async fn wait_until_cut_off(socket: &mut Connection) {
    while let Ok(message) = socket.read().await {
        if message["code"] == "tournament_not_found" {
            return;
        }
    }
}

#[tokio::test]
async fn only_a_teacher_makes_one_and_it_is_private_and_unrated() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann"]).await;
    let in_class = terms(json!({"class_id": class.id}));
    server
        .guest()
        .await
        .post("/tournaments", in_class.clone())
        .await
        .refused(404, "class_not_found");
    class.pupils[0].post("/tournaments", in_class).await.refused(403, "not_teacher");
    for flag in ["rated", "bots"] {
        let asked =
            class.teacher.post("/tournaments", terms(json!({"class_id": class.id, flag: true})));
        assert_eq!(why(asked.await, "bad_terms"), "class");
    }
    assert_eq!(event_of(&class, json!({})).await.look().await["private"], true);
}

#[tokio::test]
async fn to_a_stranger_it_does_not_exist() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann", "Bob"]).await;
    let event = event_of(&class, json!({})).await;
    enter_all(&event).await.ok();
    let other_class = Classroom::of(&server, server.account("Other").await, &["Cat"]).await;
    let (code, listed) = (json!({"code": event.code}), format!("/tournaments?class={}", class.id));
    for stranger in [&server.stranger(), &other_class.teacher, &other_class.pupils[0]] {
        stranger.post("/codes", code.clone()).await.refused(404, "wrong_code");
        stranger.get(&listed).await.refused(404, "class_not_found");
        for list in [
            String::new(),
            format!("?player={}", class.pupils[0].id),
            format!("?player={}", class.teacher.id),
        ] {
            assert_eq!(stranger.get(&format!("/tournaments{list}")).await.ok()["items"], json!([]));
        }
        let mut socket = stranger.connect().await;
        for kind in ["watch_tournament", "watch_entrant"] {
            assert_eq!(socket.refusal(watch(kind, &event)).await, "tournament_not_found");
        }
    }
    event.enter(&server.guest().await, "X").await.refused(404, "tournament_not_found");
    for member in [&class.teacher, &class.pupils[1]] {
        assert_eq!(member.post("/codes", code.clone()).await.ok()["id"], event.id);
        assert_eq!(ids(&member.get(&listed).await.ok()["items"]), [event.id.as_str()]);
        member.connect().await.ask(watch("watch_entrant", &event), "entrant").await;
    }
    for body in [json!({}), json!({"player_id": class.pupils[0].id})] {
        assert_eq!(why(event.order("/passes", body).await, "bad_terms"), "class_pass");
    }
}

#[tokio::test]
async fn a_pupil_has_no_part_in_any_other_tournament() {
    let server = Server::start().await;
    let pupil = Classroom::with(&server, &["Ann"]).await.pupils.remove(0);
    let public = Event::with(&server, 1, json!({})).await;
    pupil.post("/tournaments", terms(json!({}))).await.refused(403, "outside_class");
    public.enter(&pupil, "Ann").await.refused(403, "outside_class");
    for body in [json!({}), json!({"player_id": public.players[0].id})] {
        let pass = public.order("/passes", body).await.ok();
        pupil.post("/codes", json!({"code": pass["code"]})).await.refused(403, "outside_class");
    }
    let group = public.order("/entrants", json!({"player_ids": [pupil.id]})).await;
    assert_eq!(why(group, "bad_terms"), "no_class");
}

#[tokio::test]
async fn a_guest_who_signs_in_by_a_card_brings_neither_a_seat_nor_an_organisers_rights() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann"]).await;
    let public = Event::with(&server, 0, json!({})).await;
    public.enter(&public.organiser, "Guest").await.ok();
    let card = json!({"card": class.cards[0], "bring_guest": true});
    let pupil = public.organiser.sign("/sessions", card).await;
    let place = public.entrant(&pupil).await;
    assert_eq!((&place["organiser"], &place["standing"]), (&json!(false), &json!(null)));
}

#[tokio::test]
async fn deleting_the_class_ends_its_tournaments_and_leaves_no_row() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann", "Bob"]).await;
    let (finished, running) =
        (event_of(&class, json!({})).await, event_of(&class, json!({})).await);
    for event in [&finished, &running] {
        enter_all(event).await.ok();
    }
    finished.play_round().await;
    running.next_round().await;
    running.change(json!({"paused": true})).await.ok();
    let mut socket = class.teacher.connect().await;
    socket.ask(watch("watch_tournament", &running), "tournament").await;
    class.call("DELETE", "", json!({})).await.ok();
    wait_until_cut_off(&mut socket).await;
    eventually(async || server.count("SELECT count(*) FROM tournaments").await == 0).await;
    for left in ["entrants", "pairings", "games WHERE reason IS NULL"] {
        assert_eq!(server.count(&format!("SELECT count(*) FROM {left}")).await, 0, "{left}");
    }
}

#[tokio::test]
async fn its_organisers_are_whoever_teaches_the_class_now() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann", "Bob"]).await;
    let event = event_of(&class, json!({"rounds": 3})).await;
    enter_all(&event).await.ok();
    let (colleague, third) = (server.account("Colleague").await, server.account("Third").await);
    for teacher in [&colleague, &third] {
        class.share_with(teacher).await;
    }
    let own = async |who: &Person| {
        ids(&who.get(&format!("/tournaments?player={}", who.id)).await.ok()["items"])
    };
    assert_eq!(own(&third).await, [event.id.as_str()]);
    event.enter(&third, "ignored").await.ok();
    let mut socket = third.connect().await;
    socket.ask(watch("watch_tournament", &event), "tournament").await;

    class.call("DELETE", &format!("/teachers/{}", third.id), json!({})).await.ok();
    wait_until_cut_off(&mut socket).await;
    let again = third.connect().await.refusal(watch("watch_tournament", &event)).await;
    assert_eq!(again, "tournament_not_found");
    third.post(&event.path("/end"), json!({})).await.refused(404, "tournament_not_found");
    assert!(own(&third).await.is_empty());

    class.teacher.call("DELETE", "/me", json!({"password": PASSWORD})).await.ok();
    let begun = colleague.post(&event.path("/rounds"), json!({})).await.ok();
    assert_eq!((&begun["name"], &begun["players"]), (&json!("Circle"), &json!(2)));
    assert_eq!(begun["pairs_more"], true);
}

#[tokio::test]
async fn pupils_play_under_their_names_in_the_class_and_follow_renames() {
    let mut server = Server::start().await;
    let class = Classroom::with(&server, &["Ann", "Bob"]).await;
    let event = event_of(&class, json!({"rounds": 1})).await;
    let [ann, bob] = [0, 1].map(|it| format!("/pupils/{}", class.pupils[it].id));
    event.enter(&class.pupils[0], "Queen").await.ok();
    enter_all(&event).await.ok();
    let rename =
        class.teacher.call("PATCH", &event.seat(&class.pupils[0]), json!({"name": "X"})).await;
    rename.refused(403, "name_fixed");
    let game = format!("/games/{}", text(&event.play_round().await[0]["game_ids"][0]));
    event.once(|it| it["status"] == "finished").await;
    class.call("PATCH", &ann, json!({"name": "Anna"})).await.ok();
    assert_eq!(event.table().await, ["1 Anna 2", "2 Bob 0"]);

    server.restart().await;
    let account = json!({"name": "bobby2015", "password": PASSWORD});
    class.call("POST", &format!("{bob}/account"), account).await.ok();
    class.call("PATCH", &bob, json!({"name": "Robert"})).await.ok();
    let shown = class.teacher.get(&game).await.ok()["players"].to_string();
    assert!(shown.contains("Robert") && !shown.contains("bobby"), "{shown}");
    assert_eq!(event.table().await, ["1 Anna 2", "2 Robert 0"]);
}

#[tokio::test]
async fn a_teacher_enters_everybody_at_once_and_they_are_called_to_their_games() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann", "Bob"]).await;
    let event = event_of(&class, json!({})).await;
    let (ann, stranger) = (&class.pupils[0], server.guest().await);
    let mixed = event.order("/entrants", json!({"player_ids": [ann.id, stranger.id]})).await;
    mixed.refused(404, "player_not_found");
    assert_eq!(event.look().await["players"], 0);
    event.order("/entrants", json!({"player_ids": [ann.id, ann.id]})).await.ok();
    event.set_state(ann, ann, "paused").await.ok();
    for _ in 0..2 {
        let entered = enter_all(&event).await.ok();
        assert_eq!(column(&entered["standings"], "/state"), json!(["active", "active"]));
    }
    let mut page = ann.open_page().await;
    let pairing = &event.next_round().await[0];
    assert_eq!(page.next("game_ready").await["game_id"], pairing["game_ids"][0]);
}

#[tokio::test]
async fn a_term_of_unfinished_tournaments_in_two_classes_fits_the_default_limits() {
    let server = Server::with(|config| config.rate_limits = true).await;
    let names: Vec<_> = (0..30).map(|number| format!("Pupil {number}")).collect();
    let teacher = server.account("Teacher").await;
    for _ in 0..2 {
        let made = teacher.post("/classes", json!({"name": "4B", "pupils": names})).await.ok();
        let everybody = json!({"player_ids": column(&made["pupils"], "/player/id")});
        for _ in 0..14 {
            let event =
                teacher.post("/tournaments", terms(json!({"class_id": made["id"]}))).await.ok();
            let path = format!("/tournaments/{}/entrants", text(&event["id"]));
            assert_eq!(teacher.post(&path, everybody.clone()).await.ok()["players"], 30);
        }
    }
}
