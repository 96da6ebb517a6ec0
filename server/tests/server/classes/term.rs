//! The term's table, and each pupil's page.

use super::*;
use crate::updates::Page;

#[tokio::test]
async fn the_table_adds_up_and_follows_a_correction() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["007", "7-1", "Vera"]).await;
    let (teacher, [puzzle]) = (&class.teacher, Known::easy(&server).await);
    let path = class.path("");
    let mut page = Page::open(teacher, &[&path]).await;
    let mut home = Page::open(&class.pupils[0], &["/classes"]).await;

    let tournament = organise(teacher, Some(&class.id)).await;
    home.shows("/classes", "/items/0/tournaments/0/status", "open").await;
    let (winner, game) = hold_duel(teacher, &tournament, &class.pupils[..2]).await;
    page.shows(&path, "/table/0/points", 2).await;
    page.shows(&path, "/table/0/player/id", &*winner).await;
    home.shows("/classes", "/items/0/tournaments", json!([])).await;
    teacher
        .post(&format!("{tournament}/corrections"), json!({"pairing": 1, "points": [1, 1]}))
        .await
        .ok();
    page.shows(&path, "/table/0/points", 1).await;

    let (_, task) = set_homework(teacher, Some(&class.id), &puzzle).await;
    home.shows("/classes", "/items/0/homework/0/tasks", 1).await;
    puzzle.win_at(&class.pupils[0], &task).await;
    home.shows("/classes", "/items/0/homework/0/is_done", true).await;
    page.shows(&path, "/table/0/tasks_solved", 1).await;
    assert_eq!(rows(&class.look().await), ["007 1 1 1", "7-1 1 1 0", "Vera 0 0 0"]);

    let file = teacher.get(&class.path("/table.csv")).await.text;
    let lines: Vec<_> = file.lines().collect();
    assert!(
        lines[0]
            .contains("Name,Points,Tournaments,Tasks solved,Journey stars,Tournament: Circle ("),
        "{file}"
    );
    assert_eq!(lines[1..], ["'007,1,1,1,0,1,1", "'7-1,1,1,0,0,1,", "Vera,0,0,0,0,,"]);

    let own = class.path(&format!("/pupils/{}", class.pupils[0].id));
    for reader in [teacher, &class.pupils[0]] {
        let report = reader.get(&own).await.ok();
        assert_eq!(
            (&report["results"][0]["points"], &report["homework"][0]["solved"]),
            (&json!(1), &json!(1))
        );
        let games = reader.get(&format!("{own}/games?limit=1")).await.ok();
        assert_eq!(ids(&games["items"]), [&*game]);
        let earlier = reader.get(&format!("{own}/games?after={}", text(&games["next"]))).await.ok();
        assert_eq!((list(&earlier["items"]).len(), &earlier["next"]), (1, &Value::Null));
    }

    let classmate = &class.pupils[1];
    assert_eq!(
        rows(&classmate.get(&path).await.ok()),
        ["007 1 1 null", "7-1 1 1 0", "Vera 0 0 null"]
    );
    for rest in
        [own.clone(), format!("{own}/games"), class.path("/table"), class.path("/table.csv")]
    {
        classmate.get(&rest).await.refused(403, "not_teacher");
    }
}

#[tokio::test]
async fn an_earlier_guests_work_counts_for_a_pupil_until_that_is_undone() {
    let server = Server::start().await;
    let (teacher, [puzzle]) = (server.account("Teacher").await, Known::easy(&server).await);
    let guests = [server.guest().await, server.guest().await];
    let tournament = organise(&teacher, None).await;
    let (winner, game) = hold_duel(&teacher, &tournament, &guests).await;
    let winner = guests.iter().find(|guest| guest.id == winner).unwrap();
    // One child did the same homework twice, on two tablets.
    let (set, task) = set_homework(&teacher, None, &puzzle).await;
    let again = server.guest().await;
    for guest in [winner, &again] {
        guest.post(&format!("{set}/pupils"), json!({"name": "Annie"})).await.ok();
        puzzle.win_at(guest, &task).await;
    }
    // What the guest did for somebody else is not this class's business.
    let (other_set, other_task) = set_homework(&server.guest().await, None, &puzzle).await;
    let bystander = server.guest().await;
    for guest in [winner, &bystander] {
        guest.post(&format!("{other_set}/pupils"), json!({"name": "Annie"})).await.ok();
        puzzle.win_at(guest, &other_task).await;
    }

    let class = Classroom::of(&server, teacher, &["Ann", "Bob"]).await;
    let ann = &class.pupils[0];
    let attach = async |guest: &Person| {
        class.call("PUT", &format!("/guests/{}", guest.id), json!({"pupil_id": ann.id})).await
    };
    assert_eq!(list(&class.teacher.get(&class.path("/guests")).await.ok()["items"]).len(), 3);
    attach(&bystander).await.refused(404, "player_not_found");
    attach(winner).await.ok();
    attach(&again).await.ok();
    assert_eq!(rows(&class.look().await), ["Ann 2 1 1", "Bob 0 0 0"]);
    let games = ann.get(&class.path(&format!("/pupils/{}/games", ann.id))).await.ok();
    assert_eq!(games["items"][0]["id"], game);
    assert!(!server.get(&tournament).await.to_string().contains(&ann.id));

    delete(&class.teacher, &class.path(&format!("/guests/{}", winner.id))).await.ok();
    assert_eq!(rows(&class.look().await), ["Ann 0 0 1", "Bob 0 0 0"]);
    delete(&again, "/me").await.ok();
    assert_eq!(rows(&class.look().await), ["Ann 0 0 0", "Bob 0 0 0"]);
}
