//! Reviews, analyses, reports and puzzles.

use catchme_engine::{Level, Limits, choose, lesson, winner};
use catchme_protocol::{CauseKind, Mark, Review};
use catchme_rules::Position;

use crate::support::*;

#[tokio::test]
async fn the_classic_game_is_lost_by_the_sheriffs_wall_2_and_reviewed_only_once_over() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    let (review, record) =
        (format!("/games/{}/review", game.id), format!("/games/{}/record", game.id));
    game.play(&CLASSIC[..10]).await;
    server.stranger().get(&review).await.refused(409, "game_not_over");
    let unfinished = server.stranger().get(&record).await.bytes;
    server.stranger().upload("/records/review", unfinished).await.refused(409, "game_not_over");

    game.play(&CLASSIC[10..]).await;
    let review = server.get(&review).await;
    let [mistake] = &review["mistakes"].as_array().unwrap()[..] else { panic!("{review}") };
    assert_eq!(
        (&mistake["ply"], &mistake["role"], &mistake["wall"]),
        (&json!(10), &json!("sheriff"), &json!(2))
    );
    assert!(
        review["positions"].as_array().unwrap().iter().all(|position| position["exact"] == true)
    );
    let stored: i64 = sqlx::query_scalar("SELECT count(*) FROM reviews")
        .fetch_one(&mut server.sql("").await)
        .await
        .unwrap();
    assert_eq!(stored, 1);
    let finished = server.stranger().get(&record).await.bytes;
    assert_eq!(
        server.stranger().upload("/records/review", finished).await.ok()["mistakes"],
        review["mistakes"]
    );
}

#[tokio::test]
async fn any_position_is_analysed_and_any_house_reported_on() {
    let server = Server::start().await;
    let analysis = server
        .stranger()
        .post("/analysis", json!({"house_id": "five-rooms", "moves": []}))
        .await
        .ok();
    assert_eq!((&analysis["winner"], &analysis["plies"]), (&json!("sheriff"), &json!(14)));
    assert_eq!(server.get("/houses/five-rooms/report").await["gangster_can_win"], true);
    assert_eq!(
        server.stranger().upload("/houses/report", "AB\nCD").await.ok()["gangster_can_win"],
        false
    );
}

#[tokio::test]
async fn a_new_server_has_puzzles_checks_each_answer_and_defends() {
    let mut server = Server::start().await;
    let visitor = server.stranger();
    for role in ["gangster", "sheriff"] {
        let puzzle = server.get(&format!("/puzzles?role={role}&grade=easy&limit=1")).await["items"]
            [0]
        .take();
        let path = format!("/puzzles/{}", text(&puzzle["id"]));
        let (mut moves, mut position, mut wrong) = (Vec::new(), puzzle["position"].clone(), 0);
        while position["result"].is_null() {
            let mut right = None;
            for wall in position["legal"].as_array().unwrap() {
                let attempt = [&moves[..], std::slice::from_ref(wall)].concat();
                let answer =
                    visitor.post(&format!("{path}/attempts"), json!({"moves": attempt})).await.ok();
                if answer["correct"] == true {
                    right = Some((attempt, answer));
                } else {
                    wrong += 1;
                    assert!(!answer["winning"].as_array().unwrap().contains(wall));
                }
            }
            let (attempt, answer) = right.expect("a wall that keeps the win");
            assert_eq!(answer["solved"], !answer["position"]["result"].is_null());
            (moves, position) =
                ([attempt, vec![answer["reply"].clone()]].concat(), answer["position"].clone());
        }
        assert_eq!(position["result"]["winner"], role);
        assert!(wrong > 0);
        server.restart().await;
        assert_eq!(server.get(&path).await, puzzle);
    }
}

#[tokio::test]
async fn a_review_in_a_house_of_forty_walls_ends_up_proved_and_replaces_an_old_estimate() {
    let mut server = Server::start().await;
    let plan = "AABBBCCDD\nEEEFFCCDD\nEEEFFGGGH\nIIJJJGGGH\nIIKKLLMMM";
    let house = server.guest().await.upload("/houses", plan).await.ok();
    assert_eq!(house["walls"].as_array().unwrap().len(), 40);
    let mut game = Game::start(&server, json!({"house_id": house["id"]})).await;
    game.both_move().await;
    game.sheriff.ask(game.message("resign"), "ended").await;
    let old = r#"{"positions": [], "mistakes": []}"#;
    server.sql(&format!("INSERT INTO reviews VALUES ('{}', '{old}')", game.id)).await;

    let path = format!("/games/{}/review", game.id);
    let mut review = server.get(&path).await;
    assert_eq!(review["positions"].as_array().unwrap().len(), 3);
    while review["proving"] == true {
        review = server.get(&format!("{path}?wait=true")).await;
    }
    for position in review["positions"].as_array().unwrap() {
        assert!(position["moves"].as_array().unwrap().iter().all(|wall| wall["exact"] == true));
    }
    server.restart().await;
    assert_eq!(server.get(&path).await, review);
}

#[tokio::test]
async fn an_estimate_that_was_stored_for_a_large_house_is_shown_and_then_proved() {
    let mut server = Server::start().await;
    let plan = "ABBCDDDEF\nAGGCDDDEF\nAGGCHHIIF\nAJJJHHIIK\nALLLMMNNK\nAOOOMMNNK";
    let house = server.guest().await.upload("/houses", plan).await.ok();
    assert_eq!(house["walls"].as_array().unwrap().len(), 44);
    let mut game = Game::start(&server, json!({"house_id": house["id"]})).await;
    game.play(&[1, 2]).await;
    game.sheriff.ask(game.message("resign"), "ended").await;
    let path = format!("/games/{}/review", game.id);
    let moves = [1, 2].map(catchme_rules::WallId);
    let plan = catchme_rules::House::read(plan.as_bytes(), None).unwrap().house;
    let found = lesson(&plan, &moves, 0, &Limits { nodes: Some(1000), ..Limits::default() });
    let old = json!(Review { proving: false, ..Review::from_engine(found.unwrap(), &plan, 0) });
    server.sql(&format!("INSERT INTO reviews VALUES ('{}', '{old}')", game.id)).await;

    let mut review = server.get(&path).await;
    assert_eq!((&review["proving"], &review["positions"]), (&json!(true), &old["positions"]));
    while review["proving"] == true {
        review = server.get(&format!("{path}?wait=true")).await;
    }
    assert!(serde_json::from_value::<Review>(review.clone()).unwrap().is_exact());
    server.restart().await;
    assert_eq!(server.get(&path).await, review);
}

#[tokio::test]
async fn a_deep_analysis_gives_every_wall_its_proof_and_its_distance() {
    let server = Server::start().await;
    let line = json!({"house_id": "five-rooms", "moves": [1]});
    let deep = server.stranger().post("/analysis?deep=true", line).await.ok();
    assert_eq!([&deep["winner"], &deep["exact"]], [&json!("sheriff"), &json!(true)]);
    let walls = deep["moves"].as_array().unwrap();
    assert_eq!(walls.len(), 8);
    assert!(walls.iter().all(|wall| wall["exact"] == true && wall["plies"].is_u64()), "{deep}");
}

#[tokio::test]
async fn a_mistake_that_was_stored_without_a_cause_gets_the_winning_reply() {
    let mut server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    game.play(&CLASSIC).await;
    let path = format!("/games/{}/review", game.id);
    let mut old = server.get(&path).await;
    for note in old["notes"].as_array_mut().unwrap() {
        note.as_object_mut().unwrap().remove("cause");
    }
    server.sql(&format!("UPDATE reviews SET review = '{old}'")).await;
    server.restart().await;
    let review = server.get(&path).await;
    let mistake = review["notes"].as_array().unwrap().iter().find(|note| note["mark"] == "mistake");
    let reply = json!({"kind": "winning_reply", "loser": "sheriff", "line": [9], "spaces": []});
    assert_eq!(mistake.unwrap()["cause"], reply);
}

/// The budgets are for whole reviews, for ones that are partly estimated, and for hardly any search.
#[test]
fn every_mistake_in_many_games_says_why() {
    let mut replies = [0; 2];
    for seed in 0..240 {
        let id = ["five-rooms", "hideout", "cottage", "farm"][seed as usize % 4];
        let house = catchme_houses::get(id).unwrap();
        let level = Level::new(1 + (seed / 4 % 5) as u8).unwrap();
        let (mut end, mut moves) = (Position::start(), Vec::new());
        while let Some(wall) = choose(house, &end, level, seed, &Limits::default()) {
            end = end.play(house, wall).unwrap();
            moves.push(wall);
        }
        let nodes = [None, Some(3000), Some(10)][seed as usize % 3];
        let found = lesson(house, &moves, 0, &Limits { nodes, ..Limits::default() }).unwrap();
        let review = Review::from_engine(found, house, 0);
        let bad = review.notes.iter().filter(|it| matches!(it.mark, Mark::Mistake | Mark::GaveUp));
        assert!(review.mistakes.iter().all(|it| bad.clone().any(|note| note.ply == it.ply)));
        for note in bad {
            let cause = note.cause.as_ref().unwrap_or_else(|| panic!("{note:?} in {moves:?}"));
            assert_eq!(cause.loser, note.role);
            if cause.kind != CauseKind::WinningReply {
                continue;
            }
            assert!(!cause.line.is_empty() && (nodes.is_some() || !cause.estimate));
            replies[usize::from(cause.estimate)] += 1;
            let mut at = Position::after(house, &moves[..note.ply as usize]).unwrap();
            for (index, &wall) in cause.line.iter().enumerate() {
                at = at.play(house, wall).unwrap();
                // A search that was cut short may have proved the reply and not the rest.
                let is_proved = nodes.is_none() || (index == 0 && !cause.estimate);
                let is_won = winner(house, &at, &Limits::default()) == Some(note.role.other());
                assert!(is_won || !is_proved, "{note:?} in {moves:?}");
            }
            assert!(at.ending(house).is_some() || nodes.is_some());
        }
    }
    assert!(replies.iter().all(|&count| count >= 20), "{replies:?}");
}

#[tokio::test]
async fn the_first_game_of_an_unrated_duel_is_reviewed_only_after_the_second() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({"duel": true})).await;
    let path = format!("/games/{}/review", game.id);
    game.play(&CLASSIC).await;
    game.swap().await;
    server.stranger().get(&path).await.refused(403, "house_sealed");
    game.gangster.ask(game.message("resign"), "ended").await;
    let review = server.get(&path).await;
    let sheriff = &review["summary"]["sheriff"];
    assert_eq!([&sheriff["moves"], &sheriff["winning"], &sheriff["mistakes"]], [5, 5, 1]);
    let mistake = review["notes"].as_array().unwrap().iter().find(|note| note["mark"] == "mistake");
    assert_eq!(mistake.unwrap()["cause"]["kind"], "no_way_out");
}
