//! Writing records with variations and comments, and opening them again.

use serde_json::Value;

use crate::support::*;

async fn write(person: &Person, body: Value) -> String {
    text(&person.post("/records/write", body).await.ok()["record"]).to_owned()
}

#[tokio::test]
async fn a_game_keeps_its_players_times_and_result_under_any_variations() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({"clock": minutes(3)})).await;
    game.play(&[1, 2, 5]).await;
    let reader = server.stranger();
    let plain = reader.get(&format!("/games/{}/record", game.id)).await.text;
    let own_line = json!([{"moves": [1, 2, 5]}]);
    assert_eq!(write(&reader, json!({"game_id": game.id, "positions": own_line})).await, plain);
    let before = reader.upload("/records", format!("Hi!\n{plain}Bye")).await.ok();
    let added = json!([before["title"], before["positions"], before["record"]]);
    assert_eq!(added, json!([null, [], plain]));

    let promoted = json!([{"moves": [1, 4], "comment": "Safer"}, {"moves": [1, 2, 5]}]);
    let body = json!({"game_id": game.id, "title": " A  slip ", "positions": promoted});
    let annotated = write(&reader, body).await;
    let opened = reader.upload("/records", annotated.clone()).await.ok();
    assert_eq!(opened["game"], before["game"]);
    assert_eq!((&opened["title"], &opened["positions"]), (&json!("A slip"), &promoted));

    let again = json!({"record": opened["record"], "positions": promoted});
    assert_eq!(write(&reader, again).await, annotated);
    let emptied = json!({"record": opened["record"], "title": "", "positions": []});
    assert_eq!(write(&reader, emptied).await, plain);
}

#[tokio::test]
async fn a_study_is_a_record_that_opens_with_all_its_positions() {
    let server = Server::start().await;
    let positions = json!([
        {"moves": [], "comment": "Two\nlines", "marks": [{"at": "A", "to": 5, "colour": "red"}]},
        {"moves": [1, 4]},
        {"moves": [2]},
    ]);
    let body = json!({"title": "Урок", "house_id": "five-rooms", "positions": positions});
    let id = text(&server.guest().await.post("/studies", body.clone()).await.ok()["id"]);
    let reader = server.stranger();
    let download = reader.get(&format!("/studies/{id}/record")).await;
    assert!(download.header("content-disposition").contains(&format!("catchme-{id}.txt")));
    assert_eq!(download.text, write(&reader, body).await);

    let opened = reader.upload("/records", download.text).await.ok();
    let found = json!([opened["title"], opened["house"]["id"], opened["game"]["moves"]]);
    assert_eq!((found, &opened["positions"]), (json!(["Урок", "five-rooms", [1, 4]]), &positions));
    reader.get("/studies/none/record").await.refused(404, "study_not_found");
}

#[tokio::test]
async fn what_cannot_be_written_is_refused_with_its_cause() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann", "Bob"]).await;
    let game = Game::between(&class.pupils[0], &class.pupils[1], json!({})).await.id;
    write(&class.teacher, json!({"game_id": game, "positions": []})).await;
    let house = "five-rooms";
    let bad_mark = json!([{"moves": [], "marks": [{"at": "Z"}]}]);
    for (body, status, code) in [
        (json!({"game_id": game, "positions": []}), 404, "game_not_found"),
        (json!({"house_id": "none", "positions": []}), 404, "house_not_found"),
        (json!({"positions": []}), 400, "bad_request"),
        (json!({"house_id": house, "record": "", "positions": []}), 400, "bad_request"),
        (json!({"record": "Hello", "positions": []}), 422, "bad_record"),
        (json!({"house_id": house, "positions": [{"moves": [1, 1]}]}), 422, "illegal_move"),
        (json!({"house_id": house, "positions": bad_mark}), 422, "bad_study"),
        (json!({"house_id": house, "title": "x".repeat(81), "positions": []}), 422, "bad_study"),
    ] {
        server.stranger().post("/records/write", body).await.refused(status, code);
    }
}
