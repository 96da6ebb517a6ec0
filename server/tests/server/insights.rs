//! What a player keeps getting wrong, their missed wins as puzzles, and history by date.

use std::io::{Cursor, read_to_string};

use crate::support::*;

/// In the classic game, the Sheriff throws the win away with this ply.
const BLUNDER: usize = 10;

async fn played(gangster: &Person, sheriff: &Person, walls: &[u16]) -> String {
    let mut game = Game::between(gangster, sheriff, json!({})).await;
    game.play(walls).await;
    game.id
}

/// Watches the path until it shows that many games as counted, and none as still to come.
async fn counted_at(reader: &Person, path: &str, games: u32) -> Value {
    let mut socket = reader.open_page().await;
    socket.send(json!({"type": "watch_paths", "paths": [path]})).await;
    let wanted = json!({"counted": games, "to_come": 0, "sealed": 0, "proving": 0, "partial": 0});
    socket.until("update", |update| update["body"]["games"] == wanted).await["body"].take()
}

async fn counted(player: &Person, games: u32) -> Value {
    counted_at(player, "/me/insights", games).await
}

/// A Sheriff who has lost the classic game, and the path of that missed win.
async fn blunderer(server: &Server) -> (Person, String) {
    let sheriff = server.guest().await;
    let game = played(&server.guest().await, &sheriff, &CLASSIC).await;
    counted(&sheriff, 1).await;
    (sheriff, format!("/me/missed-wins/{game}-{BLUNDER}"))
}

async fn next_id(player: &Person, query: &str) -> Value {
    let mut next = player.get(&format!("/me/missed-wins/next{query}")).await.ok();
    next["missed_win"]["puzzle"]["id"].take()
}

/// Plays the engine's best moves to the end, and returns the last answer.
async fn solve(player: &Person, path: &str) -> Value {
    let puzzle = player.get(path).await.ok()["puzzle"].take();
    let mut moves = Vec::new();
    loop {
        let line = [puzzle["moves"].as_array().unwrap().clone(), moves.clone()].concat();
        let position = json!({"house_id": puzzle["house_id"], "moves": line});
        moves.push(player.post("/analysis", position).await.ok()["line"][0].take());
        let answer = player.post(&format!("{path}/moves"), json!({"moves": moves})).await.ok();
        assert_eq!(answer["correct"], true);
        if !answer["position"]["result"].is_null() {
            return answer;
        }
        moves.push(answer["line"][0].clone());
    }
}

#[tokio::test]
async fn games_that_nobody_has_reviewed_are_added_up_by_role_and_reason() {
    let server = Server::start().await;
    let (fox, hare) = (server.guest().await, server.guest().await);
    let mut games = Vec::new();
    for _ in 0..4 {
        games.push(played(&fox, &hare, &CLASSIC).await);
    }
    played(&hare, &fox, &CLASSIC).await;
    let mut aborted = Game::between(&fox, &hare, json!({})).await;
    aborted.gangster.ask(aborted.message("abort"), "ended").await;
    Game::between(&fox, &hare, json!({})).await.play(&CLASSIC[..10]).await;
    assert_eq!(hare.get("/me/insights").await.ok()["games"]["to_come"], 5);

    let insights = counted(&hare, 5).await;
    assert_eq!(insights["roles"]["sheriff"], json!({"games": 4, "chances": 20, "mistakes": 4}));
    assert_eq!(insights["roles"]["gangster"], json!({"games": 1, "chances": 1, "mistakes": 0}));
    let [fault] = &insights["faults"].as_array().unwrap()[..] else { panic!("{insights}") };
    assert_eq!(fault["cause"], "no_way_out");
    assert_eq!(fault["mistakes"], json!({"gangster": 0, "sheriff": 4}));
    assert_eq!(column(&fault["examples"], "/game_id"), json!([games[3], games[2], games[1]]));
    assert_eq!(fault["examples"][0]["ply"], BLUNDER);
    assert_eq!(insights["puzzles"]["open"], 1, "one position is one puzzle");
    assert_eq!(insights["trend"], json!([]));
    server.stranger().get("/me/insights").await.refused(401, "token_required");
}

#[tokio::test]
async fn the_trend_is_a_rate_and_an_open_page_hears_of_each_new_game() {
    let server = Server::start().await;
    let (fox, hare) = (server.guest().await, server.guest().await);
    let mut page = hare.open_page().await;
    page.ask(json!({"type": "watch_paths", "paths": ["/me/insights"]}), "update").await;
    for walls in [&CLASSIC[..], &SURRENDER] {
        for _ in 0..4 {
            played(&fox, &hare, walls).await;
        }
    }
    let update = page.until("update", |update| update["body"]["games"]["counted"] == 8).await;
    assert_eq!(
        column(&update["body"]["trend"], "/rate"),
        json!([
            {"games": 4, "chances": 20, "mistakes": 4},
            {"games": 4, "chances": 4, "mistakes": 0},
        ])
    );
}

#[tokio::test]
async fn the_moves_that_a_game_began_after_are_not_the_players() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({"opening": &CLASSIC[..BLUNDER]})).await;
    let path = format!("/games/{}", game.id);
    game.version = game.sheriff.person.get(&path).await.ok()["version"].as_u64().unwrap();
    game.play(&CLASSIC[BLUNDER..]).await;
    let insights = counted(&game.sheriff.person, 1).await;
    assert_eq!(insights["roles"]["sheriff"], json!({"games": 1, "chances": 0, "mistakes": 0}));
}

#[tokio::test]
async fn an_estimated_mistake_is_left_out() {
    let mut server = Server::start().await;
    let (fox, hare) = (server.guest().await, server.guest().await);
    // The castle is too large for its first moves ever to be proved.
    let mut game = Game::between(&fox, &hare, json!({"house_id": "castle"})).await;
    game.both_move().await;
    game.sheriff.send(json!({"type": "resign", "game_id": game.id})).await;
    game.both("ended").await;
    server.get(&format!("/games/{}/review", game.id)).await;
    let sql = r#"UPDATE reviews SET review = json_set(review, '$.mistakes',
        json('[{"ply": 2, "role": "sheriff", "wall": 2, "better": [], "exact": false}]'))"#;
    server.sql(sql).await;
    server.restart().await;
    let stored = server.get(&format!("/games/{}/review", game.id)).await;
    assert_eq!(stored["mistakes"][0]["exact"], false);
    eventually(async || hare.get("/me/insights").await.ok()["games"]["partial"] == 1).await;
    let insights = hare.get("/me/insights").await.ok();
    assert_eq!(insights["roles"]["sheriff"], json!({"games": 1, "chances": 0, "mistakes": 0}));
}

#[tokio::test]
async fn a_game_that_waits_for_its_proof_is_counted_again() {
    let server = Server::start().await;
    let (fox, hare) = (server.guest().await, server.guest().await);
    played(&fox, &hare, &CLASSIC).await;
    // This is what a quick review leaves if it has proved nothing.
    server.sql("INSERT INTO counted_games SELECT seq, 0, 0, 'due' FROM games").await;
    let before = hare.get("/me/insights").await.ok();
    assert_eq!([&before["games"]["counted"], &before["games"]["proving"]], [1, 1]);
    let after = counted(&hare, 1).await;
    assert_eq!(after["roles"]["sheriff"], json!({"games": 1, "chances": 5, "mistakes": 1}));
}

#[tokio::test]
async fn only_the_latest_two_hundred_games_count() {
    let server = Server::start().await;
    let (fox, hare) = (server.guest().await, server.guest().await);
    let history = format!(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 300)
        INSERT INTO games (seq, id, house_id, gangster_id, sheriff_id, private, rated, started_at)
        SELECT i, 'g' || i, 'five-rooms', '{}', '{}', i % 2, 0, i FROM n;
        INSERT INTO moves (game_seq, ply, wall, took_ms, made_at) SELECT seq, 1, 1, 0, 0 FROM games;
        UPDATE games SET winner = 'gangster', reason = iif(seq % 3, 'resigned', 'timeout');
        INSERT INTO counted_games SELECT seq, 0, seq > 100, 'whole' FROM games",
        fox.id, hare.id
    );
    server.sql(&history).await;
    let insights = hare.get("/me/insights").await.ok();
    assert_eq!(insights["roles"]["sheriff"], json!({"games": 200, "chances": 200, "mistakes": 0}));
    assert_eq!(column(&insights["trend"], "/rate/games"), json!(vec![20; 10]));
}

#[tokio::test]
async fn counting_goes_on_after_a_kill_and_counts_no_game_twice() {
    let mut server = Server::process().await;
    let (fox, hare) = (server.guest().await, server.guest().await);
    for _ in 0..8 {
        played(&fox, &hare, &CLASSIC).await;
    }
    eventually(async || hare.get("/me/insights").await.ok()["games"]["counted"] != 0).await;
    server.restart().await;
    let (insights, _) = tokio::join!(counted(&hare, 8), counted(&fox, 8));
    assert_eq!(insights["roles"]["sheriff"], json!({"games": 8, "chances": 40, "mistakes": 8}));
}

#[tokio::test]
async fn a_sealed_house_has_no_examples_or_puzzles_and_its_games_wait() {
    let server = Server::start().await;
    let (sheriff, puzzle) = blunderer(&server).await;
    let (fox, hare) = (server.account("Fox").await, server.account("Hare").await);
    played(&fox, &sheriff, &CLASSIC).await;
    let mut duel = Game::between(&fox, &hare, json!({})).await;
    let set_rated = |rated| format!("UPDATE games SET rated = {rated} WHERE id = '{}'", duel.id);
    server.sql(&set_rated(1)).await;

    let mut page = sheriff.open_page().await;
    page.send(json!({"type": "watch_paths", "paths": ["/me/insights"]})).await;
    let insights =
        page.until("update", |it| it["body"]["games"]["sealed"] == 1).await["body"].take();
    assert_eq!([&insights["games"]["counted"], &insights["games"]["to_come"]], [1, 1]);
    assert_eq!(insights["faults"][0]["examples"], json!([]));
    assert_eq!(next_id(&sheriff, "").await, Value::Null);
    sheriff.get(&puzzle).await.refused(403, "house_sealed");
    sheriff.post(&format!("{puzzle}/solution"), json!({})).await.refused(403, "house_sealed");
    let attempt = json!({"moves": [2]});
    sheriff.post(&format!("{puzzle}/moves"), attempt).await.refused(403, "house_sealed");

    duel.gangster.ask(duel.message("abort"), "ended").await;
    let update = page.until("update", |it| it["body"]["games"]["counted"] == 2).await;
    assert_eq!(update["body"]["faults"][0]["examples"].as_array().unwrap().len(), 2);
}

#[tokio::test]
async fn a_failed_missed_win_comes_back_and_a_solved_one_only_if_it_is_missed_again() {
    let server = Server::start().await;
    let (sheriff, path) = blunderer(&server).await;
    let missed_win = sheriff.get("/me/missed-wins/next").await.ok()["missed_win"].take();
    assert_eq!(missed_win, sheriff.get(&path).await.ok());
    assert_eq!(missed_win["puzzle"]["moves"], json!(CLASSIC[..BLUNDER - 1]));
    assert_eq!((&missed_win["played"], &missed_win["state"]), (&json!(2), &json!("open")));

    let answer = sheriff.post(&format!("{path}/moves"), json!({"moves": [2]})).await.ok();
    assert_eq!((&answer["correct"], &answer["line"]), (&json!(false), &json!([9])));
    assert!(answer["missed_win"]["progress"]["next_due_at"].is_string());
    assert_eq!(solve(&sheriff, &path).await["missed_win"]["state"], "failed");
    assert_eq!(next_id(&sheriff, "").await, Value::Null);

    server
        .sql(
            "UPDATE missed_win_tries SET tried_at = tried_at - 13 * 3600000;
            UPDATE games SET started_at = started_at - 13 * 3600000",
        )
        .await;
    assert_eq!(next_id(&sheriff, "").await, missed_win["puzzle"]["id"]);
    let progress = solve(&sheriff, &path).await["missed_win"]["progress"].take();
    assert_eq!(progress, json!({"open": 0, "solved": 1, "failed": 0, "next_due_at": null}));
    let shown = sheriff.post(&format!("{path}/solution"), json!({})).await.ok();
    assert_eq!(shown["missed_win"]["state"], "solved");
    assert_eq!(sheriff.get("/me/puzzles").await.ok()["solved"], 0);

    let again = played(&server.guest().await, &sheriff, &CLASSIC).await;
    counted(&sheriff, 2).await;
    let id = format!("{again}-{BLUNDER}");
    assert_eq!(next_id(&sheriff, &format!("?leaving={id}")).await, id);
}

#[tokio::test]
async fn a_missed_win_is_only_its_own_players() {
    let server = Server::start().await;
    let (fox, hare) = (server.guest().await, server.guest().await);
    let game = played(&fox, &hare, &CLASSIC).await;
    counted(&hare, 1).await;
    let path = format!("/me/missed-wins/{game}-{BLUNDER}");
    for other in [&fox, &server.guest().await] {
        other.get(&path).await.refused(404, "puzzle_not_found");
    }
    for id in [&format!("{game}-8"), &game, "nothing-10", "-"] {
        hare.get(&format!("/me/missed-wins/{id}")).await.refused(404, "puzzle_not_found");
    }
    hare.post(&format!("{path}/moves"), json!({"moves": [1]})).await.refused(422, "illegal_move");
    assert_eq!(hare.get(&path).await.ok()["state"], "open");
}

#[tokio::test]
async fn the_figures_and_tries_move_to_an_account_are_in_its_download_and_go_with_it() {
    let server = Server::start().await;
    let account = server.account("Fox").await;
    let (guest, path) = blunderer(&server).await;
    solve(&guest, &path).await;
    let credentials = json!({"name": "Fox", "password": PASSWORD, "bring_guest": true});
    guest.post("/sessions", credentials).await.ok();
    assert_eq!(counted(&account, 1).await["puzzles"]["solved"], 1);

    let download = account.get("/me/games.zip").await.bytes;
    let mut zip = zip::ZipArchive::new(Cursor::new(download)).unwrap();
    let mut file = |name| -> Value {
        serde_json::from_str(&read_to_string(zip.by_name(name).unwrap()).unwrap()).unwrap()
    };
    assert_eq!(file("mistakes.json")[0]["mistakes"], json!([{"ply": 10, "cause": "no_way_out"}]));
    assert_eq!(file("missed-win-tries.json")[0]["solved"], true);

    account.call("DELETE", "/me", json!({"password": PASSWORD})).await.ok();
    eventually(async || server.count("SELECT count(*) FROM missed_win_tries").await == 0).await;
}

#[tokio::test]
async fn a_pupils_figures_are_for_the_pupil_and_their_teachers_and_go_with_the_class() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann", "Bob"]).await;
    let [ann, bob] = &class.pupils[..] else { unreachable!() };
    played(bob, ann, &CLASSIC).await;
    let path = class.path(&format!("/pupils/{}/insights", ann.id));
    let seen = counted_at(&class.teacher, &path, 1).await;
    assert_eq!(seen["roles"]["sheriff"]["mistakes"], 1);
    assert_eq!(ann.get(&path).await.ok(), seen);
    bob.get(&path).await.refused(403, "not_teacher");
    assert_eq!(server.guest().await.get(&path).await.status, 404);
    let watch = json!({"type": "watch_paths", "paths": [path]});
    let update = bob.open_page().await.ask(watch, "update").await;
    assert_eq!(
        (&update["problem"]["code"], &update["body"]),
        (&json!("not_teacher"), &Value::Null)
    );

    let outside = played(bob, ann, &CLASSIC).await;
    server.sql(&format!("UPDATE games SET class_id = NULL WHERE id = '{outside}'")).await;
    counted(ann, 2).await;
    assert_eq!(class.teacher.get(&path).await.ok()["roles"], seen["roles"]);

    class.call("DELETE", "", json!({"password": PASSWORD})).await.ok();
    eventually(async || server.count("SELECT count(*) FROM missed_wins").await == 1).await;
}

#[tokio::test]
async fn games_are_found_by_the_days_on_the_readers_clock() {
    let server = Server::start().await;
    let (fox, hare) = (server.guest().await, server.guest().await);
    // The server's clock was wrong during the third game, so the games are not in the order of time.
    let starts =
        ["2026-02-28 23:59:59", "2026-03-01 00:00", "2020-01-01 12:00", "2026-03-01 22:30"];
    let mut games = Vec::new();
    for start in starts {
        let id = played(&fox, &hare, &SURRENDER).await;
        let sql = format!("UPDATE games SET started_at = unixepoch('{start}') * 1000");
        server.sql(&format!("{sql} WHERE id = '{id}'")).await;
        games.push(id);
    }
    let own = format!("player={}", fox.id);
    let scopes = ["", "house=five-rooms", &own, &format!("{own}&opponent={}&result=lost", hare.id)];
    for (dates, expected) in [
        ("from=2026-03-01", &[3, 1][..]),
        ("to=2026-02-28", &[2, 0]),
        ("from=2026-03-01&to=2026-03-01", &[3, 1]),
        ("from=2026-03-01&to=2026-03-01&utc_offset=180", &[1, 0]),
        ("from=2026-03-01&to=2026-03-01&utc_offset=180&end_utc_offset=60", &[3, 1, 0]),
        ("from=2026-03-02&to=9999-12-31", &[]),
        ("from=&to=", &[3, 2, 1, 0]),
    ] {
        let expected: Vec<_> = expected.iter().map(|&index: &usize| games[index].clone()).collect();
        for scope in scopes {
            let page = server.get(&format!("/games?{dates}&{scope}")).await;
            assert_eq!(ids(&page["items"]), expected, "{dates}&{scope}");
        }
    }
    let first = server.get("/games?from=2026-03-01&limit=1").await;
    let second =
        server.get(&format!("/games?from=2026-03-01&after={}", text(&first["next"]))).await;
    assert_eq!((ids(&second["items"]), &second["next"]), (vec![games[1].clone()], &Value::Null));

    for (dates, why) in [
        ("from=2026-03-02&to=2026-03-01", "reversed"),
        ("from=2026-02-30", "day"),
        ("to=01.03.2026", "day"),
        ("to=2026-03-01T10:00", "day"),
        ("to=2026-03-01&utc_offset=900", "offset"),
    ] {
        let problem = fox.get(&format!("/games?{dates}")).await.refused(400, "bad_dates");
        assert_eq!(problem["details"]["why"], why);
    }
}
