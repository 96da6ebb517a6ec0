//! The right answers in `cases/`.

use std::fs;
use std::path::Path;

use catchme_engine::{Limits, hint, solve, winner};
use catchme_rules::{House, Position, WallId};
use serde_json::{Map, Value, json};

fn cases() -> Vec<(House, Position, Value)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let mut cases = Vec::new();
    for file in fs::read_dir(folder.join("houses")).unwrap() {
        let file = file.unwrap().path();
        let stem = file.file_stem().unwrap().to_str().unwrap();
        let house = House::read(&fs::read(&file).unwrap(), Some(stem)).unwrap().house;
        let answers = fs::read(folder.join(format!("answers/{stem}.json"))).unwrap();
        let answers: Value = serde_json::from_slice(&answers).unwrap();
        for case in answers["positions"].as_array().unwrap() {
            let moves: Vec<WallId> = serde_json::from_value(case["after"].clone()).unwrap();
            cases.push((house.clone(), Position::after(&house, &moves).unwrap(), case.clone()));
        }
    }
    assert!(!cases.is_empty());
    cases
}

#[test]
fn perfect_play_matches() {
    for (house, position, case) in cases() {
        let found = solve(&house, &position, &Limits::default()).unwrap();
        let moves = found.moves.iter();
        let moves = moves.map(|m| json!({"wall": m.wall, "winner": m.winner, "plies": m.plies}));
        assert_eq!(
            json!([found.winner, found.plies, moves.collect::<Vec<_>>()]),
            json!([case["winner"], case["plies"], case["moves"]]),
            "{} after {}",
            house.name(),
            case["after"]
        );
        assert_eq!(winner(&house, &position, &Limits::default()), Some(found.winner));
    }
}

#[test]
fn scores_match() {
    for (house, position, case) in cases() {
        for (n, expected) in case["lookahead"].as_object().unwrap() {
            let hint = hint(&house, &position, n.parse().unwrap(), &Limits::default());
            let scores = hint.iter().flat_map(|hint| &hint.scores);
            let scores: Map<_, _> = scores.map(|(wall, s)| (wall.to_string(), json!(s))).collect();
            assert_eq!(&json!(scores), expected, "{} after {}", house.name(), case["after"]);
        }
    }
}
