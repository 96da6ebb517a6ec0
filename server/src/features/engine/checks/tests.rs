//! True answers pass the checks, and answers that have been tampered with do not.

use std::time::Duration;

use catchme_engine::{self as engine, Limits, Progress};
use catchme_protocol::HouseSize;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::*;
use crate::features::engine::HouseKind;

const CLASSIC: [u16; 11] = [1, 4, 8, 5, 13, 10, 11, 14, 6, 2, 9];

fn five_rooms() -> House {
    House::read(b"AABBCC\nDDDEEE", None).unwrap().house
}

/// The value as it arrives on another machine.
fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_slice(&serde_json::to_vec(value).unwrap()).unwrap()
}

fn random_game(house: &House, seed: u64) -> Vec<WallId> {
    let mut position = Position::start();
    let level = engine::Level::new(1).unwrap();
    let next = || {
        let wall = engine::choose(house, &position, level, seed, &Limits::default())?;
        position = position.play(house, wall).unwrap();
        Some(wall)
    };
    std::iter::from_fn(next).collect()
}

/// Asserts that the job's true answer passes, and that it fails with any one of `changes`. A change
/// is a JSON pointer, and the value to put there.
#[track_caller]
fn assert_refuses<S: CheckedSearch>(job: &S, changes: &[(&str, Value)]) {
    let answer = json!(through_json(job).run(&Progress::default()).unwrap());
    let passes =
        |answer| serde_json::from_value(answer).is_ok_and(|answer| job.accept(answer).is_some());
    assert!(passes(answer.clone()));
    for (pointer, value) in changes {
        let mut changed = answer.clone();
        *changed.pointer_mut(pointer).unwrap_or_else(|| panic!("no {pointer}")) = value.clone();
        assert!(!passes(changed), "{pointer} = {value}");
    }
}

#[test]
fn true_reviews_pass_however_short_the_search_was() {
    for (id, house) in catchme_houses::all() {
        for (seed, nodes) in (0..).zip([0, 300, 30_000].repeat(4)) {
            let moves = random_game(house, seed);
            let game = ReviewGame { house: house.clone(), moves, opening: seed as usize % 2 * 2 };
            let review = through_json(&game)
                .review_within(&Limits { nodes: Some(nodes), ..Limits::default() });
            assert!(game.accept(through_json(&review.unwrap())).is_some(), "{id}, seed {seed}");
        }
    }
}

#[test]
fn a_house_crosses_without_its_authors_words_and_a_review_gets_them_back() {
    let rooms = five_rooms().rooms().to_vec().into_iter().zip(["z", "3", "1", "y", "x"]);
    let rooms = rooms.map(|(room, id)| json!({"id": id, "name": "Fox", "outline": room.outline}));
    let file = json!({"name": "Fox", "rooms": rooms.collect::<Vec<_>>()}).to_string();
    for source in [file.as_str(), "# Fox\nAABBCC\nDDDEEE"] {
        let house = House::read(source.as_bytes(), None).unwrap().house;
        let game = ReviewGame { house, moves: CLASSIC.map(WallId).to_vec(), opening: 0 };
        assert!(!json!(game).to_string().contains("Fox"));
        let [own, workers] =
            [&game, &through_json(&game)].map(|job| job.review_within(&Limits::default()));
        let own = own.unwrap();
        assert!(own.notes.iter().any(|note| note.cause.is_some()));
        assert_eq!(game.accept(workers.unwrap()), Some(own));
    }
}

#[test]
fn a_house_that_reads_as_other_walls_is_refused() {
    let mut job = json!(ReportOnHouse { house: five_rooms() });
    job["house"]["source"] = json!("AABBCC\nDDEEEE");
    assert!(serde_json::from_value::<ReportOnHouse>(job).is_err());
}

#[test]
fn moves_and_head_starts_must_be_legal() {
    let house = five_rooms();
    let moves = vec![WallId(1)];
    let job = ChooseMove { house, moves, level: 3, seed: 1, time: Duration::from_secs(1) };
    assert_refuses(
        &job,
        &[json!(null), json!(0), json!(1), json!(5), json!(17)].map(|value| ("", value)),
    );
    let openings = [json!([]), json!([1]), json!([1, 1]), json!([1, 2, 5]), json!([1, 2, 5, 6])];
    assert_refuses(
        &FindHeadStart { house: five_rooms(), seed: 1 },
        &openings.map(|value| ("", value)),
    );
}

#[test]
fn a_generated_house_must_read_and_be_what_was_asked_for() {
    let job = |head_start| GenerateHouse {
        kind: HouseKind { size: HouseSize::Small, head_start },
        seed: 1,
    };
    let too_small = json!(ReportOnHouse { house: five_rooms() })["house"].take();
    let changes = [("/plan", too_small), ("/plan/source", json!("?")), ("/opening", json!([1, 2]))];
    assert_refuses(&job(false), &changes);
    assert_refuses(&job(true), &[("/opening", json!([])), ("/opening/1", json!(99))]);
}

#[test]
fn analyses_reports_and_reviews_must_fit_their_game() {
    let house = five_rooms();
    let moves = CLASSIC.map(WallId).to_vec();
    let changes = [("/moves", json!([])), ("/line/1", json!(99)), ("/winner", json!("gangster"))];
    assert_refuses(
        &AnalysePosition { house: house.clone(), moves: Vec::new(), is_deep: false },
        &changes,
    );
    let changes = [
        ("/odd_spaces", json!(0)),
        ("/gangster_share", json!(1.5)),
        ("/typical_plies", json!(17)),
        ("/gangster_can_win", json!(false)),
    ];
    assert_refuses(&ReportOnHouse { house: house.clone() }, &changes);

    let game = ReviewGame { house, moves, opening: 0 };
    let notes = game.review_within(&Limits::default()).unwrap().notes;
    let note = notes.iter().position(|note| note.ply == 10).unwrap();
    let [ply, better, line, spaces] = ["ply", "better", "cause/line", "cause/spaces"]
        .map(|field| format!("/notes/{note}/{field}"));
    let changes = [
        ("/positions", json!([])),
        ("/positions/3/line", json!([1])),
        ("/positions/11/winner", json!("sheriff")),
        ("/tries", json!([])),
        ("/tries/0/0/wall", json!(5)),
        ("/mistakes/0/ply", json!(0)),
        ("/mistakes/0/role", json!("gangster")),
        ("/mistakes/0/wall", json!(3)),
        ("/mistakes/0/better", json!([1])),
        ("/summary/sheriff/moves", json!(6)),
        (&ply, json!(12)),
        (&better, json!([1])),
        (&line, json!([1])),
        (&spaces, json!(["attic"])),
    ];
    assert_refuses(&game, &changes);
}
