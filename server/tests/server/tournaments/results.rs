//! What goes home, and the questions for the class.

use std::io::{Cursor, Read};

use super::*;

#[tokio::test]
async fn the_csv_keeps_cyrillic_and_runs_no_name_as_a_formula() {
    let server = Server::start().await;
    let mut event = Event::with(&server, 0, json!({"system": "round_robin"})).await;
    for name in ["Маша", "=1+1", "a;@b,-\"c\""] {
        event.add(server.guest().await, name).await;
    }
    for _ in 0..3 {
        event.play_round().await;
    }
    for (query, delimiter, first, round, bye) in [
        ("", b',', "\u{feff}Place,Name,Points,Sonneborn-Berger,Duels,", "Round", "bye"),
        ("?language=ru", b';', "\u{feff}Место;", "Тур", "без пары"),
    ] {
        let file = server.stranger().get(&event.path(&format!("/standings.csv{query}"))).await;
        assert!(file.text.starts_with(first), "{}", file.text);
        let reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(&file.bytes[..]);
        let rows = reader.into_records().map(|row| Vec::from_iter(&row.unwrap()).join(" "));
        assert_eq!(
            Vec::from_iter(rows),
            [
                format!("1 Маша 4 4 2 0 2 2 {round} 1: {bye}"),
                format!("2 '=1+1 2 0 2 2 0 0 {round} 3: {bye}"),
                format!("3 a;'@b,'-\"c\" 0 0 2 0 0 0 {round} 2: {bye}"),
            ]
        );
    }
}

#[tokio::test]
async fn the_zip_has_a_record_of_each_game_under_the_entrants_names() {
    let server = Server::start().await;
    let event = Event::with(&server, 2, json!({"private": true})).await;
    event.play_round().await;
    let file = server.stranger().get(&event.path("/games.zip")).await.bytes;
    let mut zip = zip::ZipArchive::new(Cursor::new(file)).unwrap();
    assert_eq!(zip.len(), 2);
    for index in 0..2 {
        let mut bytes = Vec::new();
        zip.by_index(index).unwrap().read_to_end(&mut bytes).unwrap();
        let game = &server.stranger().upload("/records", bytes).await.ok()["game"];
        assert_eq!(game["players"][text(&game["result"]["winner"])]["name"], "A");
    }
}

#[tokio::test]
async fn each_question_is_a_win_that_was_thrown_away() {
    let server = Server::start().await;
    let event = Event::with(&server, 4, json!({"rounds": 1})).await;
    event.organiser.get(&event.path("/questions")).await.refused(409, "tournament_not_over");
    event.play_round().await;
    event.once(|it| it["status"] == "finished").await;
    let ask = async || server.get(&event.path("/questions")).await;
    eventually(async || ask().await["games_left"] == 0).await;
    let questions = ask().await;
    assert_eq!(questions["items"][0]["times"], 2, "{questions}");
    for question in list(&questions["items"]) {
        let position = json!({"house_id": question["house_id"], "moves": question["moves"]});
        let analysis = server.stranger().post("/analysis", position).await.ok();
        let wins = list(&analysis["moves"]).iter().filter(|it| it["winner"] == question["role"]);
        assert_eq!(question["winning"], wins.map(|it| it["wall"].clone()).collect::<Value>());
        assert!(!list(&question["winning"]).contains(&question["played"]));
        assert!(list(&question["winning"]).contains(&question["line"][0]));
    }
}
