//! Whose stars they are: a guest's, an account's, and a pupil's.

use super::games::StopGame;
use super::*;
use crate::puzzles::exported;

#[tokio::test]
async fn stars_move_with_a_guest_are_in_the_download_and_go_with_a_deletion() {
    let server = Server::start().await;
    let (account, guest) = (server.account("Fox").await, server.guest().await);
    finish_first_stop(&account, 1).await;
    finish_first_stop(&guest, 2).await;
    answer(&guest, "counting", json!({"step": 0, "choice": 5})).await.ok();
    StopGame::start(&guest, "first-lesson-sheriff", json!({})).await.play_best_to_the_end().await;

    let credentials = json!({"name": "Fox", "password": PASSWORD, "bring_guest": true});
    guest.post("/sessions", credentials).await.ok();
    eventually(async || stars_at(&account, "first-lesson-sheriff").await == 3).await;
    assert_eq!(stars_at(&account, "two-ways").await, 2);
    let begun = account.get("/journey/stops/counting").await.ok();
    assert_eq!(begun["latest_try"]["solved"], json!([true, false, false]));

    let file = exported(&account, "journey.json").await;
    assert_eq!(column(&file["finished"], "/stars"), json!([3, 2]));
    assert_eq!(column(&file["tries"], "/stop"), json!(["counting", "two-ways"]));

    account.call("DELETE", "/me", json!({"password": PASSWORD})).await.ok();
    let rows = "SELECT (SELECT count(*) FROM journey_stars) + (SELECT count(*) FROM journey_tries)";
    assert_eq!(server.count(rows).await, 0);
}

#[tokio::test]
async fn a_teacher_sees_each_pupils_stars_and_a_classmate_does_not() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann", "Bob"]).await;
    let (ann, bob) = (&class.pupils[0], &class.pupils[1]);
    finish_first_stop(ann, 1).await;
    StopGame::start(ann, "first-lesson-sheriff", json!({})).await.play_best_to_the_end().await;

    assert_eq!(column(&class.look().await["table"], "/stars"), json!([5, 0]));
    let report = class.teacher.get(&class.path(&format!("/pupils/{}", ann.id))).await.ok();
    assert_eq!([&report["stars"], &report["journey"]["stops"][0]["stars"]], [5, 2]);
    let classmates = bob.get(&class.path("")).await.ok();
    let rows = &classmates["table"];
    assert_eq!([&rows[0]["stars"], &rows[1]["stars"]], [&Value::Null, &json!(0)]);

    class.call("DELETE", "", json!({})).await.ok();
    let rows = "SELECT (SELECT count(*) FROM journey_stars) + (SELECT count(*) FROM journey_games)";
    eventually(async || server.count(rows).await == 0).await;
}
