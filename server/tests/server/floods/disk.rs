//! Games and guests count against the disk, and guests who left nothing do not stay.

use super::*;
use crate::puzzles::Known;

/// A street of 80 rooms, whose games have room for many moves and so are dear.
async fn long_house(author: &Person) -> Value {
    let room = |x: i32| json!({"id": x, "outline": [[x, 0], [x + 1, 0], [x + 1, 1], [x, 1]]});
    let street = json!({"rooms": (0..80).map(room).collect::<Vec<_>>()}).to_string();
    author.upload("/houses", street).await.ok()["id"].take()
}

/// Has the player store small rows until a new game is refused. Returns that refusal.
async fn spend_allowance(player: &Person) -> Value {
    let solved = json!({"solved": ["x".repeat(16_000)]});
    for _ in 0..70 {
        player.post("/me/puzzles", solved.clone()).await.ok();
    }
    let request = Connection::proposal("play_computer", json!({"level": 1}));
    player.connect().await.ask(request, "error").await
}

#[tokio::test]
async fn games_count_against_their_players_allowance() {
    let server = limited_server().await;
    let player = server.guest().await;
    let terms = json!({"level": 1, "duel": true, "house_id": long_house(&player).await});
    // This leaves about 300 KB, which is far more than 60 requests would take without their games.
    for _ in 0..60 {
        player.post("/me/puzzles", json!({"solved": ["x".repeat(16_000)]})).await.ok();
    }
    let mut socket = player.connect().await;
    let mut games = 0;
    let refusal = loop {
        let mut request = Connection::proposal("play_computer", terms.clone());
        request["ref"] = json!(games);
        socket.send(request).await;
        let answer = socket.answer_to(games).await;
        if answer["type"] == "error" {
            break answer;
        }
        games += 1;
    };
    assert!(refusal["code"] == "allowance_spent" && games > 10, "{games}: {refusal}");
}

#[tokio::test]
async fn a_spent_allowance_stops_neither_a_neighbour_nor_a_tournaments_round() {
    let server = limited_server().await;
    let (greedy, neighbour) = (server.guest().await, server.guest().await);
    let path = format!("/tournaments/{}", text(&swiss(&neighbour).await["id"]));
    for player in [&greedy, &neighbour] {
        player.post(&format!("{path}/players"), json!({})).await.ok();
    }
    assert_eq!(spend_allowance(&greedy).await["code"], "allowance_spent");
    Game::between(&neighbour, &server.guest().await, json!({})).await;
    let round = neighbour.post(&format!("{path}/rounds"), json!({})).await.ok();
    assert!(round["pairings"][0]["game_ids"][0].is_string(), "{round}");
    greedy.ignore(&neighbour, "blocked").await;
}

#[tokio::test]
async fn a_pupil_whose_allowance_is_spent_still_finishes_their_homework() {
    let server = limited_server().await;
    let (pupil, [puzzle]) = (server.guest().await, Known::easy(&server).await);
    let new = json!({"title": "Week one", "task": {"puzzle_id": puzzle.id}});
    let set = server.guest().await.post("/homework", new).await.ok();
    let path = format!("/homework/{}", text(&set["id"]));
    pupil.post(&format!("{path}/pupils"), json!({"name": "Pupil"})).await.ok();
    assert_eq!(spend_allowance(&pupil).await["code"], "allowance_spent");
    puzzle.win_at(&pupil, &format!("{path}/tasks/{}", set["tasks"][0]["id"])).await;
    assert_eq!(pupil.get(&path).await.ok()["pupils"][0]["work"][0]["state"], "solved");
}

#[tokio::test]
async fn an_arena_pairs_a_player_in_debt_but_not_one_who_owes_a_whole_allowance() {
    let server = limited_server().await;
    let [organiser, debtor, bankrupt] =
        [server.guest().await, server.guest().await, server.guest().await];
    let terms =
        json!({"name": "Cup", "system": "arena", "house_id": "five-rooms", "clock": minutes(5)});
    let path =
        format!("/tournaments/{}", text(&organiser.post("/tournaments", terms).await.ok()["id"]));
    for player in [&bankrupt, &debtor] {
        player.post(&format!("{path}/players"), json!({})).await.ok();
    }
    for player in [&debtor, &bankrupt, &bankrupt] {
        spend_allowance(player).await;
    }
    let started = organiser.post(&format!("{path}/rounds"), json!({})).await.ok();
    assert_eq!(started["pairings"], json!([]));
    organiser.post(&format!("{path}/players"), json!({})).await.ok();
    eventually(async || server.get(&path).await["playing"] == 1).await;
    let paired = server.get(&path).await["pairings"][0]["player_ids"].to_string();
    assert!(paired.contains(&debtor.id) && paired.contains(&organiser.id), "{paired}");
}

#[tokio::test]
async fn an_address_that_has_spent_its_allowance_makes_no_more_guests() {
    let server = limited_server().await;
    let mut players = Vec::new();
    for _ in 0..9 {
        players.push(server.guest().await);
    }
    for player in &players {
        spend_allowance(player).await;
    }
    server.stranger().post("/guests", json!({})).await.refused(429, "allowance_spent");
    post_from("192.0.2.1", &server.stranger(), "/guests", json!({})).await.ok();
}

#[tokio::test]
async fn only_guests_who_have_nothing_and_have_not_come_for_long_are_removed() {
    let mut server = Server::start().await;
    let [empty, returner, author, followed, shy, member, entrant] =
        futures_util::future::join_all((0..7).map(|_| server.guest()))
            .await
            .try_into()
            .ok()
            .unwrap();
    let (account, game) = (server.account("Fox").await, Game::start(&server, json!({})).await);
    author.upload("/houses", "AB").await.ok();
    account.follow(&followed).await;
    shy.call("PATCH", "/me/settings", json!({"hidden": true})).await.ok();
    server
        .sql("INSERT INTO invitations (id, code, label, created_at) VALUES ('i', 'c', '', 0)")
        .await;
    member.post("/members", json!({"code": "c"})).await.ok();
    let path = format!("/tournaments/{}/players", text(&swiss(&account).await["id"]));
    entrant.post(&path, json!({})).await.ok();
    let days_pass = |days| format!("UPDATE guest_visits SET seen_at = seen_at - {days} * 86400000");
    server.sql(&days_pass(2)).await;
    let recent = server.guest().await;
    server.sql(&days_pass(179)).await;
    returner.get("/me").await.ok();

    server.restart().await;
    eventually(async || server.count("SELECT count(*) FROM guest_visits").await == 2).await;
    empty.get("/me").await.refused(401, "bad_token");
    account.get(&format!("/players/{}", empty.id)).await.refused(404, "player_not_found");
    let players = [game.gangster.person, game.sheriff.person];
    let others = [returner, recent, author, followed, shy, member, entrant, account];
    for kept in players.iter().chain(&others) {
        kept.get("/me").await.ok();
    }
}

#[tokio::test]
async fn a_browser_in_use_keeps_the_guests_that_it_remembers() {
    let server = Server::start().await;
    let mut cookies = String::new();
    for _ in 0..2 {
        let headers =
            [("cookie", cookies.as_str()), ("origin", &format!("http://{}", server.address()))];
        let answer =
            Person::send(server.stranger().request(Method::POST, "/api/v1/guests", &headers)).await;
        let set = answer.headers.get_all("set-cookie").iter();
        let pairs = set.filter_map(|cookie| cookie.to_str().unwrap().split(';').next());
        cookies = pairs.collect::<Vec<_>>().join("; ");
    }
    server.sql("UPDATE guest_visits SET seen_at = seen_at - 170 * 86400000").await;
    server.stranger().fetch("/api/v1/device", &[("cookie", &cookies)]).await.ok();
    let seen_today =
        "SELECT count(*) FROM guest_visits WHERE seen_at > (unixepoch() - 86400) * 1000";
    eventually(async || server.count(seen_today).await == 2).await;
}
