use std::collections::HashSet;

use catchme_rules::{House, IllegalMove, Position, WallId};
use serde_json::{Value, json};

use crate::{cases, house};

fn answered() -> impl Iterator<Item = (String, House, Value)> {
    let answers = cases("answers");
    cases("houses").into_iter().map(move |(name, file)| {
        let stem = name.split('.').next().unwrap();
        let (_, answer) = answers.iter().find(|(name, _)| *name == format!("{stem}.json")).unwrap();
        let house = House::read(&file, None).unwrap().house;
        (name, house, serde_json::from_slice(answer).unwrap())
    })
}

#[test]
fn walls_match() {
    for (name, house, answer) in answered() {
        let walls = house.walls().iter().map(|wall| {
            let between = wall.between.map(|space| house.space_id(space));
            json!({"id": wall.id, "from": wall.from, "to": wall.to, "between": between})
        });
        assert_eq!(walls.collect::<Value>(), answer["walls"], "{name}");
    }
}

fn count_lines(house: &House, position: Position, counts: &mut [u64]) {
    let Some((count, deeper)) = counts.split_first_mut() else { return };
    for wall in position.legal(house) {
        *count += 1;
        count_lines(house, position.play(house, wall).unwrap(), deeper);
    }
}

#[test]
fn move_counts_match() {
    for (name, house, answer) in answered() {
        let mut counts = [0; 8];
        count_lines(&house, Position::start(), &mut counts);
        assert_eq!(json!(counts), answer["perft"], "{name}");
    }
}

#[test]
fn games_end_as_recorded_in_all_four_ways() {
    let mut endings = HashSet::new();
    for (name, house, answer) in answered() {
        for game in answer["games"].as_array().unwrap() {
            let moves: Vec<WallId> = serde_json::from_value(game["moves"].clone()).unwrap();
            let ending = Position::after(&house, &moves).unwrap().ending(&house).unwrap();
            assert_eq!(
                json!([ending.winner(), ending]),
                json!([game["winner"], game["reason"]]),
                "{name}"
            );
            endings.insert(ending);
        }
    }
    assert_eq!(endings.len(), 4);
}

#[test]
fn an_illegal_move_says_why() {
    let house = house("AABBCC\nDDDEEE");
    let why = |moves: &[u16]| {
        let moves: Vec<_> = moves.iter().copied().map(WallId).collect();
        Position::after(&house, &moves).map_err(|line| (line.ply, line.why)).unwrap_err()
    };
    assert_eq!(why(&[0]), (1, IllegalMove::NoSuchWall));
    assert_eq!(why(&[17]), (1, IllegalMove::NoSuchWall));
    assert_eq!(why(&[5]), (1, IllegalMove::OutOfReach));
    assert_eq!(why(&[1, 1]), (2, IllegalMove::Used));
    assert_eq!(why(&[1, 2, 5, 6]), (4, IllegalMove::GameOver));
}

#[test]
fn a_surrender_is_needless_only_when_another_wall_is_left() {
    let five_rooms = house("AABBCC\nDDDEEE");
    let position = Position::after(&five_rooms, &[1, 4, 8, 5].map(WallId)).unwrap();
    assert!(position.is_needless_surrender(&five_rooms, WallId(9)));
    assert!(!position.is_needless_surrender(&five_rooms, WallId(13)));

    // The Gangster goes from A to B and the Sheriff through A and out, where all B's walls lead.
    let row = house("AB");
    let forced = Position::after(&row, &[1, 3, 4, 6].map(WallId)).unwrap();
    assert_eq!(forced.legal(&row), [2, 5, 7].map(WallId));
    assert!(!forced.is_needless_surrender(&row, WallId(2)));
}
