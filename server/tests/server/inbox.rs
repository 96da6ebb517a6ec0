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
    let mut server = Server::with(|config| config.waits.tick = PATIENCE * 2).await;
    let mut game = Game::start(&server, json!({"days_per_move": 1})).await;
    game.play(&[1, 4]).await;
    let mover = game.gangster.person;
    for (hours, urgent) in [(17, false), (2, true)] {
        age_games(&mut server, hours).await;
        assert_eq!(mover.get("/me/inbox").await.ok()["items"][0]["urgent"], urgent);
    }
    age_games(&mut server, 6).await;
    eventually(async || mover.inbox().await == [format!("ended {}", game.id)]).await;
    let result = server.get(&format!("/games/{}", game.id)).await["result"].take();
    assert_eq!(result, json!({"winner": "sheriff", "reason": "timeout"}));
}

/// A slow game in which both have moved, and whose players have both gone.
async fn deserted_game(server: &Server, terms: Value) -> (String, Person, Person) {
    let mut game = Game::start(server, terms).await;
    game.play(&SURRENDER[..2]).await;
    for socket in [&mut game.gangster, &mut game.sheriff] {
        socket.send(json!({"type": "unwatch", "game_id": game.id})).await;
        socket.all("pong").await;
    }
    (game.id, game.gangster.person, game.sheriff.person)
}

#[tokio::test]
async fn whoever_was_away_hears_of_an_ending_however_it_came_and_after_a_crash() {
    let mut server = Server::process().await;
    let mut told = Vec::new();
    for way in ["move", "resign", "ban", "delete"] {
        let (id, gangster, sheriff) = deserted_game(&server, json!({"days_per_move": 3})).await;
        let mut socket = gangster.connect().await;
        match way {
            "ban" => drop(server.operate(&["ban", &gangster.id]).await.unwrap()),
            "delete" => drop(gangster.call("DELETE", "/me", json!({})).await.ok()),
            _ => socket.send(json!({"type": way, "game_id": id, "version": 2, "wall": 5})).await,
        }
        eventually(async || sheriff.inbox().await == [format!("ended {id}")]).await;
        if matches!(way, "move" | "resign") {
            assert_eq!(gangster.inbox().await, [""; 0], "he ended it himself");
        }
        told.push((id, sheriff));
    }
    server.restart().await;
    for (id, sheriff) in told {
        let item = sheriff.get("/me/inbox").await.ok()["items"][0].take();
        assert_eq!((&item["kind"], &item["game_id"]), (&json!("ended"), &json!(id)));
        assert_eq!([&item["role"], &item["result"]["winner"]], ["sheriff"; 2]);
        assert_eq!(item["days_per_move"], 3);
    }
}

#[tokio::test]
async fn an_ending_goes_for_good_once_it_is_seen_or_dismissed() {
    let mut server = Server::start().await;
    let (id, gangster, sheriff) = deserted_game(&server, json!({"days_per_move": 1})).await;
    age_games(&mut server, 25).await;
    let ended = [format!("ended {id}")];
    eventually(async || gangster.inbox().await == ended).await;

    server.guest().await.call("DELETE", &format!("/me/inbox/{id}"), json!({})).await.ok();
    let mut page = gangster.open_page().await;
    assert_eq!(listed(&page.watch_inbox().await), ended);
    gangster.open_page().await.watch(&id).await;
    page.inbox_of(&[]).await;
    assert_eq!(sheriff.inbox().await, ended);
    sheriff.call("DELETE", &format!("/me/inbox/{id}"), json!({})).await.ok();
    server.restart().await;
    assert_eq!([gangster.inbox().await, sheriff.inbox().await], [[""; 0]; 2]);
}

#[tokio::test]
async fn a_page_in_the_background_has_not_seen_an_ending_until_its_reader_is_back() {
    let server = Server::start().await;
    for (clock, is_listed) in [(Value::Null, true), (minutes(3), false)] {
        let mut game = Game::start(&server, json!({"clock": clock})).await;
        game.sheriff.send(json!({"type": "attention", "looking": false})).await;
        game.sheriff.all("pong").await;
        game.gangster.send(game.message("abort")).await;
        game.both("ended").await;
        let ended = Vec::from_iter(is_listed.then(|| format!("ended {}", game.id)));
        assert_eq!(game.sheriff.person.inbox().await, ended);
        game.sheriff.send(json!({"type": "attention", "looking": true})).await;
        let missed =
            "SELECT count(*) FROM games WHERE gangster_missed_ending OR sheriff_missed_ending";
        eventually(async || server.count(missed).await == 0).await;
    }
}

#[tokio::test]
async fn an_offer_of_a_rematch_stands_in_for_the_ending_and_has_its_result() {
    let server = Server::start().await;
    let (id, gangster, sheriff) = deserted_game(&server, json!({})).await;
    let message = |kind| json!({"type": kind, "game_id": id});
    let mut socket = gangster.connect().await;
    socket.ask(message("resign"), "ended").await;
    socket.ask(message("rematch"), "offers").await;
    let inbox = sheriff.get("/me/inbox").await.ok();
    assert_eq!(listed(&inbox), [format!("rematch {id}")]);
    assert_eq!(inbox["items"][0]["result"], json!({"winner": "sheriff", "reason": "resigned"}));

    socket.ask(message("decline"), "offers").await;
    assert_eq!(sheriff.inbox().await, [format!("ended {id}")]);
    socket.ask(message("rematch"), "offers").await;
    sheriff.connect().await.ask(message("decline"), "offers").await;
    assert_eq!(sheriff.inbox().await, [""; 0], "the offer that he declined had the result");
}

#[tokio::test]
async fn the_most_pressing_of_thousands_of_games_comes_first() {
    let server = Server::start().await;
    let (me, other) = (server.guest().await, server.guest().await);
    let pressing = Game::between(&other, &me, json!({"days_per_move": 1})).await.play(&[1]).await;
    let copies = format!(
        "WITH RECURSIVE numbers(n) AS (SELECT 1000 UNION ALL SELECT n + 1 FROM numbers WHERE n < 4000)
        INSERT INTO games (seq, id, house_id, gangster_id, sheriff_id, private, rated, started_at)
        SELECT n, 'copy' || n, house_id, '{}', '{}', 1, 0, started_at + n FROM numbers, games",
        me.id, other.id
    );
    server.sql(&copies).await;
    let inbox = me.inbox().await;
    assert_eq!(inbox[0], format!("your_turn {}", text(&pressing["game_id"])));
    assert_eq!((inbox.len(), &*inbox[99]), (100, "your_turn copy1098"));
}

#[tokio::test]
async fn a_slow_game_has_its_days_in_lists_and_in_its_record() {
    let server = Server::start().await;
    let game = Game::start(&server, json!({"days_per_move": 3})).await;
    Game::start(&server, json!({"clock": minutes(3)})).await;
    let list = server.get("/games").await;
    assert_eq!([0, 1].map(|it| list["items"][it]["days_per_move"].as_u64()), [None, Some(3)]);
    let record = server.stranger().get(&format!("/games/{}/record", game.id)).await.text;
    assert!(record.contains("\nDays a move: 3\n"), "{record}");
    assert_eq!(server.stranger().upload("/records", record).await.ok()["game"]["days_per_move"], 3);
}

#[tokio::test]
async fn only_the_latest_offer_of_each_of_the_latest_hundred_opponents_is_listed() {
    let server = Server::start().await;
    let me = server.guest().await;
    // Each of 150 opponents has two offers, and a game's number is its offer's age.
    let offers = format!(
        "CREATE TEMP TABLE n AS WITH RECURSIVE up(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM up WHERE i < 301)
            SELECT i FROM up;
        INSERT INTO players (id, name, kind, look_as_typed, look_in_capitals, created_at)
            SELECT 'p' || i, i, 'account', i, i, 0 FROM n;
        INSERT INTO games (seq, id, house_id, gangster_id, sheriff_id, private, rated, started_at)
            SELECT i, 'game' || i, 'five-rooms', 'p' || (i / 2 * 2), '{}', 0, 0, 0 FROM n;
        UPDATE games SET reason = 'resigned', winner = 'sheriff', ended_at = 0;
        INSERT INTO rematch_offers (game_seq, role, opponent_id, times, open, made_at)
            SELECT seq, 'gangster', sheriff_id, 1, 1, unixepoch() * 1000 - seq FROM games",
        me.id
    );
    server.sql(&offers).await;
    let latest: Vec<_> = (1..=100).map(|number| format!("rematch game{}", 2 * number)).collect();
    assert_eq!(me.inbox().await, latest);
}
