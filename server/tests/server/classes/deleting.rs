//! Deleting a class with all its data.

use super::*;

/// A class with a finished tournament, one in play, homework, chat, and a game against the computer.
async fn busy_class(server: &Server) -> Classroom {
    let class = Classroom::with(server, &["Zebulon", "Quirinus"]).await;
    let (teacher, [puzzle]) = (&class.teacher, Known::easy(server).await);
    class.call("PATCH", "", json!({"name": "Xylophones"})).await.ok();
    let finished = organise(teacher, Some(&class.id)).await;
    let (_, game) = hold_duel(teacher, &finished, &class.pupils).await;
    teacher.get(&format!("/games/{game}/review?wait=true")).await.ok();
    let mut watching = teacher.connect().await;
    watching.watch(&game).await;
    watching.say(&game, "Good luck!").await;
    puzzle.win_at(&class.pupils[0], &set_homework(teacher, Some(&class.id), &puzzle).await.1).await;
    puzzle.win_at(&class.pupils[0], &puzzle.path).await;
    let against_computer = Connection::proposal("play_computer", json!({"level": 1}));
    class.pupils[0].connect().await.ask(against_computer, "snapshot").await;

    let running = organise(teacher, Some(&class.id)).await;
    let player_ids = [&class.pupils[0].id, &class.pupils[1].id];
    teacher.post(&format!("{running}/entrants"), json!({"player_ids": player_ids})).await.ok();
    teacher.post(&format!("{running}/rounds"), json!({})).await.ok();
    class
}

async fn assert_nothing_is_left(server: &Server, class: &Classroom) {
    eventually(async || server.count("SELECT count(*) FROM orders").await == 0).await;
    let tables = "classes class_members cards tournaments entrants pairings homework pupils task_work \
        games player_games moves chat reviews puzzle_tries";
    for table in tables.split(' ') {
        assert_eq!(server.count(&format!("SELECT count(*) FROM {table}")).await, 0, "{table}");
    }
    for word in ["Zebulon", "Quirinus", "Xylophones"] {
        eventually(async || !server.has_on_disk(word).await).await;
    }
    class.pupils[0].get("/me").await.refused(401, "bad_token");
}

#[tokio::test]
async fn a_deleted_class_leaves_nothing() {
    let server = Server::start().await;
    let class = busy_class(&server).await;
    let mut socket = class.pupils[0].connect().await;
    delete(&class.pupils[0], &class.path("")).await.refused(403, "not_teacher");
    delete(&class.teacher, &class.path("")).await.ok();
    assert_eq!(socket.close_code().await, 4401);
    assert_nothing_is_left(&server, &class).await;
}

#[tokio::test]
async fn a_class_goes_with_its_last_teacher() {
    let server = Server::start().await;
    let class = busy_class(&server).await;
    let colleague = server.account("Colleague").await;
    class.share_with(&colleague).await;
    class.teacher.call("DELETE", "/me", json!({"password": PASSWORD})).await.ok();
    let kept = colleague.get(&class.path("")).await.ok();
    assert_eq!((list(&kept["tournaments"]).len(), list(&kept["homework"]).len()), (2, 1));
    assert_eq!(kept["tournaments"][0]["status"], "running");

    colleague.call("DELETE", "/me", json!({"password": PASSWORD})).await.ok();
    assert_nothing_is_left(&server, &class).await;
}

#[tokio::test]
async fn a_deletion_that_a_kill_cuts_short_is_finished_and_shows_nothing_meanwhile() {
    let mut server = Server::process().await;
    let class = busy_class(&server).await;
    // This stops the deletion's order at its first tournament.
    server.sql("CREATE TRIGGER stall BEFORE DELETE ON pairings BEGIN SELECT raise(ABORT, 'stall'); END").await;
    delete(&class.teacher, &class.path("")).await.ok();
    assert!(server.count("SELECT count(*) FROM games").await > 0);
    class.pupils[0].get("/me").await.refused(401, "bad_token");
    let pupil = format!("/players/{}", class.pupils[0].id);
    class.teacher.get(&pupil).await.refused(404, "player_not_found");

    server.stop().await;
    server.sql("DROP TRIGGER stall").await;
    server.spawn(&[]).await;
    assert_nothing_is_left(&server, &class).await;
}

#[tokio::test]
async fn the_games_that_are_too_many_for_one_order_are_deleted_afterwards() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Zebulon", "Quirinus"]).await;
    let mut kept = Game::between(&class.teacher, &class.pupils[0], json!({})).await;
    kept.play(&CLASSIC).await;
    let (one, other, id) = (&class.pupils[0].id, &class.pupils[1].id, &class.id);
    server
        .sql(&format!(
            "WITH RECURSIVE up(i) AS (SELECT 101 UNION ALL SELECT i + 1 FROM up WHERE i < 700)
            INSERT INTO games (seq, id, house_id, gangster_id, sheriff_id, private, rated, started_at, class_id)
            SELECT i, i, 'five-rooms', '{one}', '{other}', 1, 0, 0, '{id}' FROM up;
            UPDATE games SET winner = 'sheriff', reason = 'caught', ended_at = 0 WHERE seq > 100"
        ))
        .await;
    delete(&class.teacher, &class.path("")).await.ok();
    eventually(async || server.count("SELECT count(*) FROM orders").await == 0).await;
    assert_eq!(server.count("SELECT count(*) FROM games").await, 1);
    assert_eq!(server.count("SELECT count(DISTINCT seq) FROM player_games").await, 1);
    let counted = "SELECT sum(won + lost) FROM tallies WHERE subject <> 'five-rooms'";
    assert_eq!(server.count(counted).await, 2);
    class.teacher.get(&format!("/games/{}", kept.id)).await.ok();
}

#[tokio::test]
async fn a_forfeited_duel_outlasts_its_class_as_one_game_for_a_pupil_with_an_account() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Zebulon", "Quirinus"]).await;
    let [staying, leaving] = [0, 1].map(|it| &class.pupils[it].id);
    let account = json!({"name": "Falcon", "password": PASSWORD});
    class.call("POST", &format!("/pupils/{staying}/account"), account).await.ok();
    let path = organise(&class.teacher, Some(&class.id)).await;
    let entrants = json!({"player_ids": [staying, leaving]});
    class.teacher.post(&format!("{path}/entrants"), entrants).await.ok();
    class.teacher.post(&format!("{path}/rounds"), json!({})).await.ok();
    delete(&class.teacher, &class.path(&format!("/pupils/{leaving}"))).await.ok();
    let forfeits = "SELECT count(*) FROM games WHERE reason = 'abandoned' AND winner IS NOT NULL";
    eventually(async || server.count(forfeits).await == 1).await;

    delete(&class.teacher, &class.path("")).await.ok();
    eventually(async || server.count("SELECT count(*) FROM orders").await == 0).await;
    let outlasting = "tournament_id IS NULL AND class_id NOT IN (SELECT id FROM classes)";
    assert_eq!(
        server.count(&format!("{forfeits} AND class_id IS NOT NULL AND {outlasting}")).await,
        1
    );
    assert_eq!(server.count("SELECT count(*) FROM games").await, 1);
}
