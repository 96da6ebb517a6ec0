//! Files that are read without being stored: drafts, and records from elsewhere.

use crate::support::*;

const RECORD: &str = "Catch Me If You Can record 1
Gangster: Ann
Sheriff: Bob
Clock: none

| # Shed
| AAB
| CCB

1. Gangster 1 to A | took 1.200
2. Sheriff 2 to B | took 0.950
3. Gangster 4 to B | took 12.004
Result: Sheriff wins, caught
";

#[tokio::test]
async fn a_draft_has_the_cells_as_they_were_read_and_the_faults_or_the_house() {
    let server = Server::start().await;
    let draft =
        async |file: &str| server.stranger().upload("/houses/draft?name=plan", file).await.ok();
    let faulty = draft("The club,,\nA,B,A\nC,C,").await;
    assert_eq!(faulty["cells"], json!([["A", "B", "A"], ["C", "C", "."]]));
    assert_eq!((&faulty["name"], &faulty["house"]), (&json!("The club"), &json!(null)));
    assert_eq!([&faulty["faults"][0]["row"], &faulty["faults"][0]["column"]], [1, 3]);

    let mended = draft("AB.\r\nCC.").await;
    assert_eq!([&mended["text"], &mended["house"]["name"]], ["AB.\nCC.", "plan"]);
    assert_eq!([&mended["faults"], &mended["notices"]], [&json!([]); 2]);

    let rooms = json!([{"id": "A", "outline": [[0, 0], [1, 1]]}]);
    let flat = draft(&json!({"rooms": rooms}).to_string()).await;
    assert_eq!((&flat["rooms"], &flat["faults"][0]["code"]), (&rooms, &json!("no_area")));
    let curly = draft("{“rooms”: []}").await;
    assert!(text(&curly["faults"][0]["message"]).starts_with("Line 1, column 2: “ (U+201C)"));
}

#[tokio::test]
async fn a_mailed_record_opens_with_a_word_about_a_second() {
    let server = Server::start().await;
    let open = async |file: String| server.stranger().upload("/records", file).await.ok();
    let quoted = open(format!("Ann wrote:\n> {}", RECORD.replace('\n', "\n> "))).await;
    assert_eq!(quoted["game"]["move_times_ms"], json!([1200, 950, 12_004]));
    assert_eq!((&quoted["notices"], &quoted["house"]["id"]), (&json!([]), &json!("")));
    let two = open(RECORD.repeat(2)).await;
    assert_eq!(
        (&two["game"], &two["notices"][0]["code"]),
        (&quoted["game"], &json!("more_records"))
    );
}

#[tokio::test]
async fn a_house_file_is_played_and_analysed_like_a_stored_house() {
    let server = Server::start().await;
    let stranger = server.stranger();
    let source = text(&server.get("/houses/five-rooms").await["source"]);
    let line = json!({"house_id": "five-rooms", "moves": CLASSIC[..8]});
    for (of_file, of_stored) in [("position", "/positions"), ("analysis", "/analysis")] {
        let ask = async |moves: &str, file: &str| {
            stranger.upload(&format!("/houses/{of_file}?moves={moves}"), file).await
        };
        let expected = stranger.post(of_stored, line.clone()).await.ok();
        assert_eq!(ask("1,4,8,5,13,10,11,14", &source).await.ok(), expected);
        ask("", "AB").await.ok();
        ask("1,1", &source).await.refused(422, "illegal_move");
        ask("1,x", &source).await.refused(400, "bad_request");
        ask("", "A?").await.refused(422, "bad_house");
    }
}

#[tokio::test]
async fn a_sealed_house_is_not_analysed_as_a_file_either() {
    let server = Server::start().await;
    let (fox, hare) = tokio::join!(server.account("Fox"), server.account("Hare"));
    let game = Game::between(&fox, &hare, json!({"rated": true})).await;
    let house = text(&server.get(&format!("/games/{}", game.id)).await["house_id"]);
    let source = text(&server.get(&format!("/houses/{house}")).await["source"]);
    fox.upload("/houses/analysis", source).await.refused(403, "house_sealed");
}
