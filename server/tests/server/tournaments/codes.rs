//! Codes, and passes for another device.

use reqwest::Method;

use super::*;

async fn follow(person: &Person, code: &str) -> Answer {
    person.post("/codes", json!({"code": code})).await
}

async fn pass(event: &Event, player: Option<&Person>) -> String {
    let request = json!({"player_id": player.map(|player| &player.id)});
    text(&event.order("/passes", request).await.ok()["code"])
}

#[tokio::test]
async fn a_code_works_as_people_type_it_until_the_tournament_is_over() {
    let server = Server::start().await;
    let event = Event::with(&server, 0, json!({"private": true})).await;
    let (head, tail) = event.code.split_at(3);
    for typed in [event.code.clone(), format!(" {head}\u{a0}{tail}\n"), format!("{head}–{tail}")]
    {
        assert_eq!(follow(&server.stranger(), &typed).await.ok()["id"], event.id);
    }
    event.order("/end", json!({})).await.ok();
    follow(&server.stranger(), &event.code).await.refused(404, "wrong_code");
}

#[tokio::test]
async fn guessing_is_slowed_and_still_thirty_pupils_behind_one_address_enter() {
    let server = Server::with(|config| {
        (config.rate_limits, config.trusted_proxies) =
            (true, vec!["127.0.0.1/32".parse().unwrap()]);
    })
    .await;
    let mut event = Event::with(&server, 0, json!({"private": true})).await;
    let from = async |headers: &[(&'static str, &str)], code: &str| {
        let request = server.stranger().request(Method::POST, "/api/v1/codes", headers);
        Person::send(request.json(&json!({"code": code}))).await.status
    };
    // A guesser elsewhere learns nothing even from the right code. One in the class shuts nobody out.
    for (headers, for_the_right_one) in [(&[("x-forwarded-for", "192.0.2.1")][..], 429), (&[], 200)]
    {
        let mut guesses = 0;
        while from(headers, "12345").await == 404 {
            guesses += 1;
            assert!(guesses < 150);
        }
        assert!(guesses >= 100, "{guesses}");
        // One more guess may have become due meanwhile.
        from(headers, "12345").await;
        assert_eq!(from(headers, &event.code).await, for_the_right_one);
    }
    for _ in 0..30 {
        let pupil = server.guest().await;
        follow(&pupil, &event.code).await.ok();
        event.add(pupil, "Саша").await;
    }
    assert_eq!(
        event.next_round().await.iter().filter(|it| it["game_ids"][0].is_string()).count(),
        15
    );
}

#[tokio::test]
async fn a_pass_moves_a_seat_to_a_new_tablet_in_the_middle_of_a_game() {
    let mut server = Server::start().await;
    let event = Event::with(&server, 2, json!({"clock": minutes(5), "rounds": 2})).await;
    let pairing = &event.next_round().await[0];
    let mut game = event.sit(pairing).await;
    game.play(&CLASSIC[..4]).await;
    let (old, new) = (event.sides(pairing)[0], server.guest().await);
    // The pupil tries entering again before asking for help.
    event.enter(&new, "Me again").await.ok();
    let code = pass(&event, Some(old)).await;
    follow(&server.stranger(), &code).await.refused(401, "token_required");
    follow(&new, &code).await.ok();
    follow(&new, &code).await.ok();
    follow(&server.guest().await, &code).await.refused(404, "wrong_code");

    let stale = json!({"type": "move", "game_id": game.id, "version": 4, "wall": CLASSIC[4]});
    assert_eq!(game.gangster.refusal(stale).await, "not_a_player");
    assert_eq!(new.inbox().await, [format!("your_turn {}", game.id)]);
    assert!(old.inbox().await.is_empty());
    server.restart().await;
    game.gangster.person = new.clone();
    assert_eq!(
        game.reconnect().await["players"]["gangster"]["name"],
        pairing["players"][0]["name"]
    );
    game.play(&CLASSIC[4..]).await;
    game.swap().await;
    game.play(&SURRENDER).await;
    let entrant = event.entrant(&new).await;
    assert_eq!(
        (&entrant["standing"]["points"], &entrant["tournament"]["players"]),
        (&json!(2), &json!(2))
    );
}

#[tokio::test]
async fn a_new_tablet_finds_its_game_in_the_inbox_while_the_opponent_is_to_move() {
    let server = Server::start().await;
    let event = Event::with(&server, 2, json!({})).await;
    let pairing = &event.next_round().await[0];
    let mut game = event.sit(pairing).await;
    game.both_move().await;
    let new = server.guest().await;
    follow(&new, &pass(&event, Some(event.sides(pairing)[1])).await).await.ok();
    eventually(async || new.inbox().await == [format!("started {}", game.id)]).await;
}

#[tokio::test]
async fn no_pass_takes_an_accounts_seat_or_gives_a_player_two() {
    let server = Server::start().await;
    let mut event = Event::with(&server, 3, json!({})).await;
    event.add(server.account("Fox").await, "Fox").await;
    event.next_round().await;
    let for_fox = event.order("/passes", json!({"player_id": event.players[3].id})).await;
    assert_eq!(for_fox.refused(422, "bad_terms")["details"]["why"], "account_seat");
    let code = pass(&event, Some(&event.players[0])).await;
    follow(&event.players[1], &code).await.refused(409, "already_entered");
    follow(&server.guest().await, &code).await.ok();
}

#[tokio::test]
async fn a_pass_makes_a_second_device_an_organiser_and_reaches_no_log() {
    let mut server = Server::process().await;
    let event = Event::with(&server, 2, json!({})).await;
    let (phone, code) = (server.guest().await, pass(&event, None).await);
    let picture = event.organiser.fetch(&event.path(&format!("/qr.svg?pass={code}")), &[]).await;
    assert_eq!(picture.header("content-type"), "image/svg+xml");
    follow(&phone, &code).await.ok();
    server.restart().await;
    assert_eq!(phone.post(&event.path("/rounds"), json!({})).await.ok()["round"], 1);
    assert!(!server.log().contains(&code));
}

#[tokio::test]
async fn the_address_says_when_no_other_machine_can_open_it() {
    let server = Server::start().await;
    let event = Event::with(&server, 0, json!({})).await;
    let site = format!("http://{}", server.address());
    assert_eq!(
        server.get(&event.path("/address")).await,
        json!({"join": format!("{site}/join"), "link": site + &event.path(""), "local_only": true})
    );
}
