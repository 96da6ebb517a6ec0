//! The inbox, and the deadlines of slow games.

use jiff::Timestamp;

use crate::support::*;

const HOUR_MS: u64 = 60 * 60 * 1000;

#[tokio::test]
async fn the_inbox_follows_a_game_from_challenge_to_rematch() {
    let server = Server::start().await;
    let (mut host, friend) = (server.guest().await.connect().await, server.guest().await);
    let mut page = friend.open_page().await;
    assert_eq!(
        page.watch_inbox().await,
        json!({"type": "inbox", "items": [], "sent": [], "answers": []})
    );
    let id = host.challenge(&friend, json!({})).await;
    page.inbox_of(&[format!("challenge {id}")]).await;
    host.person.call("PATCH", "/me", json!({"name": "Renamed"})).await.ok();
    page.until("inbox", |it| it["items"][0]["lobby"]["host"]["name"] == "Renamed").await;

    let mut sheriff = friend.connect().await;
    sheriff.join(&id).await;
    page.inbox_of(&[]).await;
    let mut game = Game { id: id.clone(), version: 0, plies: 0, gangster: host, sheriff };
    let (your_turn, rematch) = ([format!("your_turn {id}")], [format!("rematch {id}")]);
    game.play(&[1]).await;
    assert_eq!(page.inbox_of(&your_turn).await["items"][0]["opponent"]["name"], "Renamed");
    game.play(&[2]).await;
    page.inbox_of(&[]).await;

    game.sheriff.ask(game.message("offer_takeback"), "offers").await;
    game.gangster.send(game.message("accept_takeback")).await;
    page.inbox_of(&your_turn).await;
    game.gangster.send(game.message("resign")).await;
    page.inbox_of(&[]).await;
    game.gangster.send(game.message("rematch")).await;
    page.inbox_of(&rematch).await;

    page.send(json!({"type": "unwatch_inbox"})).await;
    let heard = page.all("inbox").await;
    assert!(heard.windows(2).all(|pair| pair[0] != pair[1]), "only changes are sent");
    game.sheriff.watch_inbox().await;
    game.gangster.send(game.message("decline")).await;
    game.sheriff.inbox_of(&[]).await;
    assert_eq!(page.all("inbox").await, heard);
}

#[tokio::test]
async fn only_a_player_has_an_inbox() {
    let server = Server::start().await;
    server.stranger().get("/me/inbox").await.refused(401, "token_required");
    let mut socket = server.stranger().connect().await;
    assert_eq!(socket.refusal(json!({"type": "watch_inbox"})).await, "token_required");
}

#[tokio::test]
async fn a_game_that_began_unseen_is_listed_until_it_is_looked_at() {
    let mut server = Server::start().await;
    let (host, friend) = (server.guest().await, server.guest().await);
    let id = host.open_page().await.challenge(&friend, json!({"role": "sheriff"})).await;
    friend.connect().await.join(&id).await;
    server.restart().await;
    let mut page = host.open_page().await;
    assert_eq!(listed(&page.watch_inbox().await), [format!("started {id}")]);
    host.open_page().await.watch(&id).await;
    page.inbox_of(&[]).await;
    server.restart().await;
    assert_eq!(host.inbox().await, [""; 0]);
}

#[tokio::test]
async fn what_cannot_wait_comes_first() {
    let server = Server::start().await;
    let (me, other) = (server.guest().await, server.guest().await);
    let computer = Connection::proposal("play_computer", json!({"level": 1, "days_per_move": 1}));
    let computer = text(&me.connect().await.ask(computer, "snapshot").await["game"]["id"]);
    let mut expected = vec![format!("your_turn {computer}")];
    for terms in [json!({}), json!({"days_per_move": 1})] {
        expected.push(format!("your_turn {}", Game::between(&me, &other, terms).await.id));
    }
    expected.push(format!("challenge {}", other.connect().await.challenge(&me, json!({})).await));
    let timed = Game::between(&me, &other, json!({"clock": minutes(3)})).await;
    expected.push(format!("your_turn {}", timed.id));
    expected.reverse();
    assert_eq!(me.inbox().await, expected);
}

#[tokio::test]
async fn a_page_in_a_timed_game_is_not_sent_the_inbox_for_each_move_but_another_page_is() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({"clock": minutes(3)})).await;
    let me = game.sheriff.person.clone();
    game.sheriff = me.open_page().await;
    game.sheriff.watch(&game.id).await;
    game.sheriff.watch_inbox().await;
    game.play(&CLASSIC[..5]).await;
    assert_eq!(game.sheriff.all("inbox").await.len(), 1);

    let mut home = me.open_page().await;
    assert_eq!(listed(&home.watch_inbox().await), [format!("your_turn {}", game.id)]);
    game.play(&CLASSIC[5..6]).await;
    home.inbox_of(&[]).await;
}

#[tokio::test]
async fn a_timed_game_that_a_page_was_told_of_leaves_its_inbox_when_it_ends() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({"clock": minutes(3)})).await;
    let mut page = game.gangster.person.open_page().await;
    assert_eq!(listed(&page.watch_inbox().await), [format!("your_turn {}", game.id)]);
    page.watch(&game.id).await;
    game.sheriff.send(game.message("resign")).await;
    page.inbox_of(&[]).await;

    game.sheriff.ask(game.message("rematch"), "offers").await;
    page.send(game.message("unwatch")).await;
    page.inbox_of(&[format!("rematch {}", game.id)]).await;
}

/// A page that found it there would take it for a game elsewhere, and leave for it.
#[tokio::test]
async fn a_second_game_or_a_rematch_is_not_listed_before_its_snapshot() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({"clock": minutes(3), "duel": true})).await;
    for page in [&mut game.gangster, &mut game.sheriff] {
        *page = page.person.open_page().await;
        page.watch(&game.id).await;
    }
    for is_first_game in [true, false].repeat(30) {
        game.play(&CLASSIC[..2]).await;
        game.gangster.send(game.message("resign")).await;
        if !is_first_game {
            game.both("ended").await;
            game.sheriff.ask(game.message("rematch"), "offers").await;
            game.gangster.send(game.message("rematch")).await;
        }
        // The gap is brief, so the inbox of whoever will move first is read without a pause.
        let next = loop {
            game.sheriff.send(json!({"type": "watch_inbox"})).await;
            let message = game.sheriff.read().await.unwrap();
            if message["type"] == "snapshot" {
                break text(&message["game"]["id"]);
            }
        };
        let heard = game.sheriff.all("inbox").await;
        assert!(!heard.iter().flat_map(listed).any(|item| item.ends_with(&next)));
        let snapshot = game.gangster.next("snapshot").await;
        game.swap_to(&snapshot);
    }
}

#[tokio::test]
async fn each_pace_has_its_deadline_and_its_warning() {
    let server = Server::start().await;
    for (days, warning_hours) in [(1, 6), (3, 18), (7, 24), (14, 24)] {
        let game = Game::start(&server, json!({"days_per_move": days})).await;
        let (mut spectator, shown) = server.spectator(&game.id).await;
        let told = spectator.next("deadline").await;
        assert_eq!(
            (&told["days_per_move"], &told["warning_ms"]),
            (&json!(days), &json!(warning_hours * HOUR_MS))
        );
        assert_eq!(told["left_ms"].as_u64().unwrap().div_ceil(HOUR_MS), days * 24);

        let item = game.gangster.person.get("/me/inbox").await.ok()["items"][0].take();
        let [start, deadline] = [&shown["started_at"], &item["deadline"]]
            .map(|at| text(at).parse::<Timestamp>().unwrap());
        assert_eq!(
            (deadline.duration_since(start).as_hours(), &item["urgent"]),
            (days as i64 * 24, &json!(false))
        );
    }
}

/// Makes every game and its last move that many hours older, as if the server had run meanwhile.
pub async fn age_games(server: &mut Server, hours: u64) {
    let (config, by) = (server.stop().await.unwrap(), hours * HOUR_MS);
    let sql = format!(
        "UPDATE games SET started_at = started_at - {by}, wake_at = wake_at - {by};
        UPDATE moves SET made_at = made_at - {by}"
    );
    server.sql(&sql).await;
    server.run_here(config).await;
}

#[tokio::test]
async fn a_day_a_move_is_urgent_after_eighteen_hours_and_lost_after_twenty_four() {
    // Rounds so long that a game is woken only at a start, and that once must be enough.
    let mut server = Server::with(|config| config.waits.round = PATIENCE * 2).await;
    let mut game = Game::start(&server, json!({"days_per_move": 1})).await;
    game.play(&[1, 4]).await;
    let mover = game.gangster.person;
    for (hours, urgent) in [(17, false), (2, true)] {
        age_games(&mut server, hours).await;
        assert_eq!(mover.get("/me/inbox").await.ok()["items"][0]["urgent"], urgent);
    }
    age_games(&mut server, 6).await;
    eventually(async || mover.inbox().await.is_empty()).await;
    let result = server.get(&format!("/games/{}", game.id)).await["result"].take();
    assert_eq!(result, json!({"winner": "sheriff", "reason": "timeout"}));
}
