//! Homework: making it, doing it, its results, and what it must not give away.

mod classes;

use std::collections::HashSet;

use crate::puzzles::{Known, exported};
use crate::support::*;

/// A set, and its author.
struct Set {
    path: String,
    author: Person,
}

impl Set {
    async fn by(author: &Person) -> Set {
        Set::with(author, json!({"title": "Week one"})).await
    }

    async fn with(author: &Person, new: Value) -> Set {
        let made = author.post("/homework", new).await.ok();
        Set { path: format!("/homework/{}", text(&made["id"])), author: author.clone() }
    }

    fn id(&self) -> &str {
        self.path.trim_start_matches("/homework/")
    }

    async fn offer(&self, source: Value) -> Answer {
        self.author.post(&format!("{}/tasks", self.path), source).await
    }

    /// Returns the path of the set's last task.
    async fn add(&self, source: Value) -> String {
        let set = self.offer(source).await.ok();
        format!("{}/tasks/{}", self.path, set["tasks"].as_array().unwrap().last().unwrap()["id"])
    }

    async fn start(&self, pupil: Person, name: &str) -> Person {
        pupil.post(&format!("{}/pupils", self.path), json!({"name": name})).await.ok();
        pupil
    }

    async fn view(&self) -> Value {
        self.author.get(&self.path).await.ok()
    }

    async fn results(&self, reader: &Person, query: &str) -> Answer {
        reader.get(&format!("{}/results.csv{query}", self.path)).await
    }
}

/// The names in a set's table.
fn names(set: &Value) -> Vec<String> {
    set["pupils"].as_array().unwrap().iter().map(|pupil| text(&pupil["name"])).collect()
}

async fn classic_game(server: &Server, terms: Value) -> Game {
    let mut game = Game::start(server, terms).await;
    game.play(&CLASSIC).await;
    game
}

#[tokio::test]
async fn the_author_sees_who_solved_what_and_which_wrong_walls_they_tried() {
    let mut server = Server::start().await;
    let (set, [puzzle]) = (Set::by(&server.guest().await).await, Known::easy(&server).await);
    let game = classic_game(&server, json!({})).await;
    let first = set.add(json!({"puzzle_id": puzzle.id})).await;
    assert_eq!(set.add(json!({"puzzle_id": puzzle.id})).await, first);
    let second = set.add(json!({"game_id": game.id, "ply": 9})).await;

    let ann = server.guest().await;
    puzzle.slip_at(&ann, &first).await.refused(409, "homework_not_started");
    let ann = set.start(ann, "=Аня").await;
    let bob = set.start(server.account("Bob").await, "Bob, Jr").await;
    puzzle.win_at(&ann, &first).await;
    puzzle.slip_at(&ann, &first).await.ok();
    for moves in [json!([2]), json!([2]), json!([16]), json!([12, 2, 9])] {
        let answer = ann.post(&format!("{second}/moves"), json!({"moves": moves})).await.ok();
        assert_eq!(answer["position"]["result"]["winner"], "gangster");
    }
    bob.post(&format!("{first}/solution"), json!({})).await.ok();
    puzzle.win_at(&bob, &first).await;
    puzzle.slip_at(&set.author, &first).await.ok();
    server.restart().await;

    let lines = [
        "\u{feff}Name,Account,Solved,Task 1,Task 1: wrong walls,Task 2,Task 2: wrong walls",
        "'=Аня,,1,solved,,not solved yet,\"wall 2, wall 16, wall 9 on move 2\"",
        "\"Bob, Jr\",Bob,0,saw the solution,,,\r\n",
    ];
    assert_eq!(set.results(&set.author, "").await.text, lines.join("\r\n"));
    assert!(set.results(&set.author, "?language=ru").await.text.contains("'=Аня;;1;решена;"));
    assert_eq!(set.view().await["tasks"][1]["exercise"]["answer"]["winning"], json!([12, 15]));
    assert_eq!(ann.get("/homework?started=true").await.ok()["items"][0]["solved_count"], 1);

    set.author.call("DELETE", &second, json!({})).await.ok();
    ann.post(&format!("{second}/solution"), json!({})).await.refused(404, "task_not_found");
    assert_eq!(set.view().await["pupils"][0]["work"].as_array().unwrap().len(), 1);
}

#[tokio::test]
async fn nobody_else_sees_answers_or_results_or_changes_a_set() {
    let server = Server::start().await;
    let (set, [puzzle]) = (Set::by(&server.guest().await).await, Known::easy(&server).await);
    let task = set.add(json!({"puzzle_id": puzzle.id})).await;
    let ann = set.start(server.guest().await, "Annabel").await;
    let bob = set.start(server.guest().await, "Bob").await;
    for reader in [&bob, &server.stranger()] {
        let seen = reader.get(&set.path).await;
        assert!(!seen.text.contains("Annabel") && !seen.text.contains("winning"), "{}", seen.text);
        assert_eq!(seen.ok()["task_count"], 1);
    }
    set.results(&bob, "").await.refused(403, "not_your_homework");
    let changes = [
        ("PATCH", set.path.clone(), json!({"title": "Mine"})),
        ("DELETE", set.path.clone(), json!({})),
        ("DELETE", task, json!({})),
        ("DELETE", format!("{}/pupils/{}", set.path, ann.id), json!({})),
        ("POST", format!("{}/tasks", set.path), json!({"puzzle_id": puzzle.id})),
    ];
    for (method, path, body) in changes {
        bob.call(method, &path, body).await.refused(403, "not_your_homework");
    }
    set.author.call("PATCH", &set.path, json!({"title": "<b>Week</b>"})).await.ok();
    let page = server.stranger().fetch(&set.path, &[]).await.text;
    assert!(page.contains("Week") && !page.contains("<b>"));
    assert!(
        server.stranger().fetch(&format!("{}/qr.svg", set.path), &[]).await.text.contains("<svg")
    );
    set.author.call("DELETE", &set.path, json!({})).await.ok();
    ann.get(&set.path).await.refused(404, "homework_not_found");
    assert_eq!(server.count("SELECT count(*) FROM pupils").await, 0);
}

#[tokio::test]
async fn a_position_that_makes_no_task_is_refused_with_the_reason() {
    let server = Server::start().await;
    let set = Set::by(&server.guest().await).await;
    let mut game = Game::start(&server, json!({})).await;
    let at = |game: &Game, ply| json!({"game_id": game.id, "ply": ply});
    game.play(&CLASSIC[..10]).await;
    set.offer(at(&game, 9)).await.refused(409, "game_not_over");
    game.play(&CLASSIC[10..]).await;
    let sources = [(at(&game, 8), "lost"), (at(&game, 11), "over"), (at(&game, 12), "ply")];
    for (source, why) in sources.into_iter().chain([(json!({"game_id": game.id}), "source")]) {
        assert_eq!(set.offer(source).await.refused(422, "bad_task")["details"]["why"], why);
    }
    let new = json!({"title": "Another", "task": at(&game, 8)});
    set.author.post("/homework", new).await.refused(422, "bad_task");
    let new = json!({"title": "Another", "tasks": [at(&game, 9), at(&game, 8)]});
    set.author.post("/homework", new).await.refused(422, "bad_task");
    set.author.post("/homework", json!({"title": " "})).await.refused(422, "bad_name");
    assert_eq!(server.count("SELECT count(*) FROM homework").await, 1);

    let mut large = Game::start(&server, json!({"house_id": "castle"})).await;
    large.both_move().await;
    large.sheriff.ask(large.message("resign"), "ended").await;
    set.offer(at(&large, 1)).await.refused(422, "too_hard");

    let puzzles = ids(&server.get("/puzzles?grade=easy&limit=51").await["items"]);
    for id in &puzzles[..50] {
        set.add(json!({"puzzle_id": id})).await;
    }
    set.offer(json!({"puzzle_id": puzzles[50]})).await.refused(409, "too_many");
    assert_eq!(set.view().await["task_count"], 50);
}

#[tokio::test]
async fn only_its_players_share_a_private_games_position_and_it_names_neither_them_nor_the_game() {
    let server = Server::start().await;
    let game = classic_game(&server, json!({"private": true})).await;
    let source = json!({"game_id": game.id, "ply": 9});
    Set::by(&server.guest().await).await.offer(source.clone()).await.refused(403, "private_game");
    let set = Set::by(&game.sheriff.person).await;
    set.add(source).await;
    let seen = server.get(&set.path).await.to_string();
    assert!(
        seen.contains("five-rooms")
            && !seen.contains(&game.id)
            && !seen.contains(&game.gangster.person.id)
    );
}

#[tokio::test]
async fn any_moves_in_a_house_make_a_task() {
    let server = Server::start().await;
    let set = Set::by(&server.guest().await).await;
    let source = |moves: &[u16]| json!({"house_id": "five-rooms", "moves": moves});
    set.add(source(&CLASSIC[..9])).await;
    let exercise = set.view().await["tasks"][0]["exercise"].take();
    assert_eq!((&exercise["moves"], &exercise["role"]), (&json!(CLASSIC[..9]), &json!("sheriff")));

    set.offer(source(&[1, 1])).await.refused(422, "illegal_move");
    set.offer(json!({"house_id": "nowhere"})).await.refused(404, "house_not_found");
    for (why, source) in [
        ("lost", json!({"house_id": "five-rooms"})),
        ("over", source(&CLASSIC)),
        ("source", json!({"moves": [1]})),
        ("source", json!({"house_id": "five-rooms", "ply": 1})),
    ] {
        assert_eq!(set.offer(source).await.refused(422, "bad_task")["details"]["why"], why);
    }
}

#[tokio::test]
async fn a_task_is_withheld_while_a_round_is_played_in_its_house() {
    let server = Server::start().await;
    let (set, game) =
        (Set::by(&server.guest().await).await, classic_game(&server, json!({})).await);
    let task = set.add(json!({"game_id": game.id, "ply": 9})).await;
    let ann = set.start(server.guest().await, "Ann").await;
    let slip = async || ann.post(&format!("{task}/moves"), json!({"moves": [2]})).await;
    slip().await.ok();

    let terms = json!({"name": "Cup", "system": "swiss", "clock": null, "house_id": "five-rooms"});
    let cup =
        format!("/tournaments/{}", text(&set.author.post("/tournaments", terms).await.ok()["id"]));
    for (player, name) in [(&ann, "Ann"), (&server.guest().await, "Bob")] {
        player.post(&format!("{cup}/players"), json!({"name": name})).await.ok();
    }
    set.author.post(&format!("{cup}/rounds"), json!({})).await.ok();

    slip().await.refused(403, "house_sealed");
    ann.post(&format!("{task}/solution"), json!({})).await.refused(403, "house_sealed");
    for ply in [7, 8] {
        set.offer(json!({"game_id": game.id, "ply": ply})).await.refused(403, "house_sealed");
    }
    for moves in [&CLASSIC[..7], &CLASSIC[..8]] {
        let source = json!({"house_id": "five-rooms", "moves": moves});
        set.offer(source).await.refused(403, "house_sealed");
    }
    let seen = set.view().await;
    assert_eq!(
        (&seen["tasks"][0]["exercise"], &seen["tasks"][0]["withheld"]),
        (&Value::Null, &json!("house_sealed"))
    );
    assert!(set.results(&set.author, "").await.text.ends_with("Ann,,0,not solved yet,\r\n"));
}

#[tokio::test]
async fn a_guests_sets_and_work_follow_them_into_an_account_its_export_and_its_end() {
    let server = Server::start().await;
    let (theirs, [puzzle]) = (Set::by(&server.guest().await).await, Known::easy(&server).await);
    let task = theirs.add(json!({"puzzle_id": puzzle.id})).await;
    let account = theirs.start(server.account("Fox").await, "Quillfeather").await;
    puzzle.slip_at(&account, &task).await.ok();
    let guest = theirs.start(server.guest().await, "On a phone").await;
    puzzle.win_at(&guest, &task).await;
    let own = Set::by(&guest).await;
    own.start(server.guest().await, "Somebody else").await;

    guest
        .post("/sessions", json!({"name": "Fox", "password": PASSWORD, "bring_guest": true}))
        .await
        .ok();
    assert_eq!(account.get(&own.path).await.ok()["author"]["id"], account.id);
    let [pupil] = &theirs.view().await["pupils"].as_array().unwrap().clone()[..] else { panic!() };
    assert_eq!(
        (&pupil["name"], &pupil["work"][0]["state"]),
        (&json!("Quillfeather"), &json!("solved"))
    );
    assert_eq!(pupil["work"][0]["slips"][0]["wall"], puzzle.wrong);

    let export = exported(&account, "homework.json").await;
    assert_eq!(
        (&export["made"][0]["title"], &export["started"][0]["pupils"][0]),
        (&json!("Week one"), pupil)
    );
    assert!(!export.to_string().contains("Somebody else"));

    account.call("DELETE", "/me", json!({"password": PASSWORD})).await.ok();
    guest.get(&own.path).await.refused(404, "homework_not_found");
    assert_eq!(theirs.view().await["pupils"], json!([]));
    assert_eq!(server.count("SELECT count(*) FROM task_work").await, 0);
}

#[tokio::test]
async fn a_task_is_withheld_once_its_house_is_deleted() {
    let server = Server::start().await;
    let builder = server.guest().await;
    let house = text(&builder.upload("/houses", "# My flat\nAABBCC\nDDDEEE").await.ok()["id"]);
    let mut game = Game::between(&builder, &server.guest().await, json!({"house_id": house})).await;
    game.play(&CLASSIC).await;
    let set = Set::by(&builder).await;
    let task = set.add(json!({"game_id": game.id, "ply": 9})).await;
    builder.call("DELETE", &format!("/houses/{house}"), json!({})).await.ok();
    assert_eq!(server.get(&set.path).await["tasks"][0]["withheld"], "house_not_found");
    builder.post(&format!("{task}/solution"), json!({})).await.refused(404, "house_not_found");
}

#[tokio::test]
async fn namesakes_are_numbered_and_keep_their_numbers() {
    let server = Server::start().await;
    let set = Set::by(&server.guest().await).await;
    let mut pupils = Vec::new();
    for name in ["Боря", "Аня", "аня", "Аня"] {
        pupils.push(set.start(server.guest().await, name).await);
    }
    for pupil in pupils {
        set.start(pupil, "Аня").await;
    }
    assert_eq!(names(&set.view().await), ["Аня 4", "Аня", "Аня 2", "Аня 3"]);
}

#[tokio::test]
async fn namesakes_that_an_earlier_release_stored_are_numbered() {
    let mut server = Server::stopped();
    let pinned = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/releases/0.2.0/catchme.sqlite");
    std::fs::create_dir_all(server.db().parent().unwrap()).unwrap();
    std::fs::copy(pinned, server.db()).unwrap();
    let long = "x".repeat(32);
    let stored = json!(["Ann", "Аня", "ann", "Ann 2", "Аня", "Ann", long, long]);
    let fill = format!(
        "INSERT INTO homework SELECT 99, 'old', author_id, 'Old', 0 FROM homework LIMIT 1;
        INSERT INTO pupils (homework_id, player_id, name) SELECT 'old', p.id, value
        FROM json_each('{stored}')
        JOIN (SELECT id, row_number() OVER () - 1 AS place FROM players) p ON place = key ORDER BY key"
    );
    drop(server.sql(&fill).await);
    server.spawn(&[]).await;

    let query = "SELECT name FROM pupils WHERE homework_id = 'old' ORDER BY seq";
    let mut db = server.sql("SELECT 1").await;
    let names: Vec<String> = sqlx::query_scalar(query).fetch_all(&mut db).await.unwrap();
    let cut = format!("{} 2", &long[..28]);
    assert_eq!(names, ["Ann", "Аня", "ann 3", "Ann 2", "Аня 2", "Ann 4", &long, &cut]);
}

#[tokio::test]
async fn puzzles_that_an_author_has_set_are_marked_and_come_last() {
    let server = Server::start().await;
    let set = Set::by(&server.guest().await).await;
    let offers = async |reader: &Person, query: &str| {
        reader.get(&format!("/homework/puzzles?grade=hard&role=sheriff&{query}")).await.ok()
    };
    let before = offers(&set.author, "limit=100").await;
    let mut order = ids(&before["items"]);
    set.add(json!({"puzzle_id": order[0]})).await;

    let after = offers(&set.author, "limit=100").await["items"].take();
    let marked = after.as_array().unwrap().iter().position(|it| it["last_set_at"].is_string());
    assert_eq!((marked, ids(&after).last()), (Some(order.len() - 1), order.first()));
    assert_eq!(offers(&server.guest().await, "limit=100").await, before);

    // The set that is being filled does not move what comes on the next page.
    let query = format!("limit=3&except={}", set.id());
    let cursor = text(&offers(&set.author, &query).await["next"]);
    let second_page = offers(&set.author, &format!("{query}&after={cursor}")).await;
    order.truncate(6);
    assert_eq!(ids(&second_page["items"]), order[3..]);
}
