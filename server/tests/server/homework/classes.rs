//! A class's homework: who sets it, who does it, and who must not find it.

use jiff::{SignedDuration, Timestamp};

use super::*;
use crate::updates::Page;

const NAMES: &[&str] = &["Ann", "Bob", "Cy"];

async fn set_for(class: &Classroom) -> Set {
    Set::with(&class.teacher, json!({"title": "Week one", "class_id": class.id})).await
}

async fn remove_teacher(class: &Classroom, teacher: &Person) {
    class.call("DELETE", &format!("/teachers/{}", teacher.id), json!({})).await.ok();
}

fn in_days(days: i64) -> String {
    let time = Timestamp::now() + SignedDuration::from_hours(24 * days);
    Timestamp::from_second(time.as_second()).unwrap().to_string()
}

#[tokio::test]
async fn every_pupil_has_one_row_under_their_name_in_the_class_without_starting() {
    let server = Server::start().await;
    let (class, [puzzle]) = (Classroom::with(&server, NAMES).await, Known::easy(&server).await);
    let (set, ann, bob) = (set_for(&class).await, &class.pupils[0], &class.pupils[1]);
    let task = set.add(json!({"puzzle_id": puzzle.id})).await;
    assert_eq!(ids(&bob.get("/homework?started=true").await.ok()["items"]), [set.id()]);

    puzzle.slip_at(bob, &task).await.ok();
    set.start(bob.clone(), "Batman").await;
    puzzle.win_at(bob, &task).await;
    puzzle.win_at(&class.teacher, &task).await;
    class.call("PATCH", &format!("/pupils/{}", bob.id), json!({"name": "007"})).await.ok();
    let lines = [
        "\u{feff}Name,Account,Solved,Task 1,Task 1: wrong walls",
        "Ann,,0,,",
        &format!("'007,,1,solved,wall {}", puzzle.wrong),
        "Cy,,0,,\r\n",
    ];
    assert_eq!(set.results(&class.teacher, "").await.text, lines.join("\r\n"));

    let seen = ann.get(&set.path).await;
    assert!(!seen.text.contains(&bob.id) && !seen.text.contains("winning"), "{}", seen.text);
    let seen = seen.ok();
    assert_eq!(names(&seen), ["Ann"]);
    assert_eq!((&seen["class_name"], &seen["link"]), (&json!("4B"), &Value::Null));
    set.results(ann, "").await.refused(403, "not_teacher");

    let account = json!({"name": "Bond", "password": PASSWORD});
    class.call("POST", &format!("/pupils/{}/account", bob.id), account).await.ok();
    assert!(set.results(&class.teacher, "").await.text.contains("'007,Bond,1,solved"));
    class.teacher.call("DELETE", &format!("{}/pupils/{}", set.path, bob.id), json!({})).await.ok();
    assert!(set.results(&class.teacher, "").await.text.contains("'007,Bond,0,,\r\n"));
}

#[tokio::test]
async fn the_class_counts_solved_tasks_as_the_set_does_and_forgets_a_leavers_work() {
    let server = Server::start().await;
    let class = Classroom::with(&server, NAMES).await;
    let (set, ann, bob) = (set_for(&class).await, &class.pupils[0], &class.pupils[1]);
    let [won, shown] = Known::easy(&server).await;
    let first = set.add(json!({"puzzle_id": won.id})).await;
    let second = set.add(json!({"puzzle_id": shown.id})).await;
    won.win_at(ann, &first).await;
    ann.post(&format!("{second}/solution"), json!({})).await.ok();
    shown.win_at(ann, &second).await;
    won.slip_at(bob, &first).await.ok();

    for (pupil, solved, is_done) in [(ann, 1, true), (bob, 0, false)] {
        let own = pupil.get("/classes").await.ok()["items"][0]["homework"][0].take();
        assert_eq!((&own["solved"], own["is_done"] == true), (&json!(solved), is_done));
    }
    let table = class.look().await["table"].take();
    let solved: Vec<_> = table.as_array().unwrap().iter().map(|row| &row["tasks_solved"]).collect();
    assert_eq!(solved, [1, 0, 0]);

    let account = json!({"name": "Annabel", "password": PASSWORD});
    class.call("POST", &format!("/pupils/{}/account", ann.id), account).await.ok();
    class.call("DELETE", &format!("/pupils/{}", ann.id), json!({})).await.ok();
    assert_eq!(names(&set.view().await), ["Bob", "Cy"]);
    assert_eq!(server.count("SELECT count(*) FROM task_work").await, 1);
}

#[tokio::test]
async fn nobody_outside_the_class_finds_its_set_and_no_pupil_changes_it() {
    let server = Server::start().await;
    let (class, [puzzle]) = (Classroom::with(&server, NAMES).await, Known::easy(&server).await);
    let other = Classroom::of(&server, server.account("Other").await, NAMES).await;
    let (set, ann) = (set_for(&class).await, &class.pupils[0]);
    let task = set.add(json!({"puzzle_id": puzzle.id})).await;
    let for_teachers = [
        ("PATCH", set.path.clone(), json!({"note": "Mine"})),
        ("DELETE", set.path.clone(), json!({})),
        ("DELETE", task.clone(), json!({})),
        ("DELETE", format!("{}/pupils/{}", set.path, ann.id), json!({})),
        ("POST", format!("{}/tasks", set.path), json!({"puzzle_id": puzzle.id})),
        ("GET", format!("{}/results.csv", set.path), json!({})),
    ];
    let for_pupils = [
        ("GET", set.path.clone(), json!({})),
        ("POST", format!("{}/pupils", set.path), json!({"name": "Eve"})),
        ("POST", format!("{task}/moves"), json!({"moves": [puzzle.wrong]})),
        ("POST", format!("{task}/solution"), json!({})),
    ];
    for (method, path, body) in &for_teachers {
        ann.call(method, path, body.clone()).await.refused(403, "not_teacher");
    }
    for outsider in [&server.guest().await, &other.teacher, &other.pupils[0]] {
        for (method, path, body) in for_teachers.iter().chain(&for_pupils) {
            outsider.call(method, path, body.clone()).await.refused(404, "homework_not_found");
        }
        let page = Page::open(outsider, &[&set.path]).await;
        assert_eq!(page.copies.0[&set.path]["code"], "homework_not_found");
        let offers = format!("/homework/puzzles?class_id={}", class.id);
        outsider.get(&offers).await.refused(404, "class_not_found");
    }
    for page in ["", "/solve", "/sheet", "/qr.svg"] {
        let answer = server.stranger().fetch(&format!("{}{page}", set.path), &[]).await;
        assert!(answer.status == 404 && !answer.text.contains("Week one"), "{page}");
    }
    let new = json!({"title": "Mine", "class_id": class.id});
    other.teacher.post("/homework", new.clone()).await.refused(404, "class_not_found");
    ann.post("/homework", new).await.refused(403, "ask_teacher");
    ann.post("/homework", json!({"title": "Mine"})).await.refused(403, "ask_teacher");
}

#[tokio::test]
async fn a_pupil_does_other_homework_only_while_its_author_is_in_their_class() {
    let server = Server::start().await;
    let (class, [puzzle]) = (Classroom::with(&server, NAMES).await, Known::easy(&server).await);
    let (colleague, ann) = (server.account("Colleague").await, &class.pupils[0]);
    let set = Set::by(&colleague).await;
    let task = set.add(json!({"puzzle_id": puzzle.id})).await;
    let start = ann.post(&format!("{}/pupils", set.path), json!({"name": "Ann"})).await;
    start.refused(403, "outside_class");

    class.share_with(&colleague).await;
    puzzle.slip_at(&set.start(ann.clone(), "Ann").await, &task).await.ok();
    assert_eq!(names(&set.view().await), ["Ann"]);
    remove_teacher(&class, &colleague).await;
    puzzle.slip_at(ann, &task).await.refused(403, "outside_class");
    assert_eq!(set.view().await["pupils"], json!([]));
}

#[tokio::test]
async fn a_set_belongs_to_whoever_teaches_the_class_and_outlives_its_author() {
    let server = Server::start().await;
    let (class, [puzzle]) = (Classroom::with(&server, NAMES).await, Known::easy(&server).await);
    let (set, colleague) = (set_for(&class).await, server.account("Colleague").await);
    class.share_with(&colleague).await;
    assert_eq!(ids(&colleague.get("/homework").await.ok()["items"]), [set.id()]);
    let shared = Set { path: set.path.clone(), author: colleague.clone() };
    puzzle.win_at(&class.pupils[0], &shared.add(json!({"puzzle_id": puzzle.id})).await).await;

    let mut socket = class.teacher.open_page().await;
    remove_teacher(&class, &class.teacher).await;
    assert_eq!(socket.close_code().await, 1013);
    let page = Page::open(&class.teacher, &[&set.path]).await;
    assert_eq!(page.copies.0[&set.path]["code"], "homework_not_found");
    let change = class.teacher.call("PATCH", &set.path, json!({"title": "Mine"})).await;
    change.refused(404, "homework_not_found");
    assert_eq!(class.teacher.get("/homework").await.ok()["items"], json!([]));

    class.teacher.call("DELETE", "/me", json!({"password": PASSWORD})).await.ok();
    let seen = shared.view().await;
    assert_eq!(seen["author"]["id"], colleague.id);
    assert_eq!(seen["pupils"][0]["work"][0]["state"], "solved");

    colleague.call("DELETE", &class.path(""), json!({})).await.ok();
    for table in ["homework", "homework_tasks", "pupils", "task_work"] {
        assert_eq!(server.count(&format!("SELECT count(*) FROM {table}")).await, 0, "{table}");
    }
}

#[tokio::test]
async fn late_work_is_taken_and_marked_until_the_date_is_put_off() {
    let server = Server::start().await;
    let (class, [puzzle]) = (Classroom::with(&server, NAMES).await, Known::easy(&server).await);
    let (due_at, ann, bob) = (in_days(7), &class.pupils[0], &class.pupils[1]);
    let note = " Page 3,\r\n\tthen\u{200b} rest. ";
    let new = json!({"title": "Week one", "class_id": class.id, "due_at": due_at, "note": note});
    let set = Set::with(&class.teacher, new).await;
    let task = set.add(json!({"puzzle_id": puzzle.id})).await;
    let change = async |body| class.teacher.call("PATCH", &set.path, body).await;
    change(json!({"title": "Week 1"})).await.ok();
    let seen = ann.get(&set.path).await.ok();
    assert_eq!((&seen["due_at"], &seen["note"]), (&json!(due_at), &json!("Page 3,\nthen rest.")));

    puzzle.win_at(ann, &task).await;
    server.sql("UPDATE task_work SET worked_at = worked_at - 2 * 86400000").await;
    change(json!({"due_at": in_days(-1)})).await.ok();
    puzzle.win_at(ann, &task).await;
    puzzle.win_at(bob, &task).await;
    let table = set.results(&class.teacher, "").await.text;
    assert!(table.contains("Ann,,1,solved,\r\nBob,,1,\"solved, late\",\r\n"), "{table}");

    let cleared = change(json!({"due_at": null, "note": null})).await.ok();
    assert_eq!((&cleared["due_at"], &cleared["note"]), (&Value::Null, &Value::Null));
    assert!(!set.results(&class.teacher, "").await.text.contains("late"));
    for (why, value) in [("note", "я".repeat(501)), ("due_at", in_days(400))] {
        let refusal = change(json!({"title": "Lost", why: value})).await;
        assert_eq!(refusal.refused(422, "bad_homework")["details"]["why"], why);
    }
    assert_eq!(change(json!({"note": "я".repeat(500)})).await.ok()["title"], "Week 1");
}

#[tokio::test]
async fn a_classs_game_makes_tasks_only_for_that_class() {
    let server = Server::start().await;
    let class = Classroom::with(&server, NAMES).await;
    let mut game = Game::between(&class.pupils[0], &class.pupils[1], json!({})).await;
    let outsider = Set::by(&server.guest().await).await;
    let source = json!({"game_id": game.id, "ply": 9});
    let missing = outsider.offer(json!({"game_id": "none", "ply": 9})).await;
    assert_eq!(outsider.offer(source.clone()).await.text, missing.text);
    game.play(&CLASSIC).await;
    outsider.offer(source.clone()).await.refused(404, "game_not_found");

    let other_class = Classroom::of(&server, class.teacher.clone(), NAMES).await;
    for set in [Set::by(&class.teacher).await, set_for(&other_class).await] {
        set.offer(source.clone()).await.refused(403, "outside_class");
    }
    let task = set_for(&class).await.add(source).await;
    class.pupils[2].post(&format!("{task}/moves"), json!({"moves": [12]})).await.ok();
}

#[tokio::test]
async fn a_class_is_offered_new_puzzles_every_week_until_it_has_had_them_all() {
    let server = Server::with(|config| config.rate_limits = false).await;
    let class = Classroom::with(&server, NAMES).await;
    let offers = async |class: &Classroom, query: &str| {
        let path = format!("/homework/puzzles?class_id={}&{query}", class.id);
        class.teacher.get(&path).await.ok()["items"].as_array().unwrap().clone()
    };
    let first_week = offers(&class, "limit=5").await;
    let houses: HashSet<_> = first_week.iter().map(|puzzle| &puzzle["house_id"]).collect();
    assert!(houses.len() == 5 && first_week.iter().all(|puzzle| puzzle["grade"] == "easy"));

    let mut had = HashSet::new();
    loop {
        let mut week = offers(&class, "limit=50").await;
        week.retain(|puzzle| puzzle["last_set_at"].is_null());
        if week.is_empty() {
            break;
        }
        assert!(week.iter().all(|puzzle| had.insert(text(&puzzle["id"]))));
        let tasks: Vec<_> = week.iter().map(|puzzle| json!({"puzzle_id": puzzle["id"]})).collect();
        let new = json!({"title": "Week", "class_id": class.id, "tasks": tasks});
        let set = class.teacher.post("/homework", new).await.ok();
        assert_eq!(set["task_count"], week.len());
        // The browser relies on this: it asks whether every wall wins only before adding a game's position.
        for task in set["tasks"].as_array().unwrap() {
            let walls = |pointer| task.pointer(pointer).unwrap().as_array().unwrap().len();
            assert!(walls("/exercise/answer/winning") < walls("/exercise/position/legal"));
        }
    }
    assert_eq!(class.teacher.get("/me/puzzles").await.ok()["total"], had.len());
    assert_eq!(ids(&json!(offers(&class, "limit=5").await)), ids(&json!(first_week)));
    let other_class = Classroom::of(&server, class.teacher.clone(), NAMES).await;
    assert_eq!(offers(&other_class, "limit=5").await, first_week);
}

#[tokio::test]
async fn a_classs_sets_have_a_limit_of_their_own() {
    let server = Server::with(|config| config.rate_limits = false).await;
    let class = Classroom::with(&server, NAMES).await;
    for _ in 0..300 {
        set_for(&class).await;
    }
    let new = json!({"title": "One more", "class_id": class.id});
    let refusal = class.teacher.post("/homework", new).await.refused(409, "too_many");
    assert_eq!(refusal["details"], json!({"what": "class_homework", "limit": 300}));
    set_for(&Classroom::of(&server, class.teacher.clone(), NAMES).await).await;
    Set::by(&class.teacher).await;
}
