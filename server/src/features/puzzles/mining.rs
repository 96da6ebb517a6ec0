//! Mines the puzzles that come with the server, and proves those in the file.

use std::collections::HashSet;

use catchme_engine::{Limits, Puzzle, Wanted, fair_puzzles, is_fair, puzzles, shape, solve};
use catchme_protocol::Grade;
use catchme_rules::Role::{Gangster, Sheriff};
use catchme_rules::{House, Position, Role};

use super::collection::{grade_of, is_small_house};
use super::jobs::FindThemes;
use super::mined::{MINED, MinedPuzzle};
use crate::base::pools::Job;
use crate::db::to_json;

/// The file begins with the puzzles that sites have had from the first release on.
const FIRST_PUZZLES: usize = 243;

/// Each is a role, a depth and a count. The Gangster always wins by a move of his own, so his depths
/// are odd. He has no win in one, since wherever one wall would win at once, every wall would.
#[rustfmt::skip]
const IN_A_SMALL_HOUSE: &[(Role, u32, usize)] = &[
    (Sheriff, 1, 10), (Sheriff, 2, 12), (Sheriff, 3, 8), (Sheriff, 4, 16), (Sheriff, 5, 12),
    (Sheriff, 6, 18), (Sheriff, 7, 10), (Sheriff, 8, 14), (Sheriff, 9, 6), (Sheriff, 10, 6),
    (Gangster, 3, 22), (Gangster, 5, 26), (Gangster, 7, 20), (Gangster, 9, 12), (Gangster, 11, 6),
];
#[rustfmt::skip]
const IN_A_MEDIUM_HOUSE: &[(Role, u32, usize)] = &[
    (Sheriff, 8, 10), (Sheriff, 10, 8), (Sheriff, 12, 8), (Sheriff, 14, 6),
    (Gangster, 7, 10), (Gangster, 9, 8), (Gangster, 11, 6), (Gangster, 13, 8), (Gangster, 15, 6),
];

fn mine() -> Vec<MinedPuzzle> {
    let mut mined = Vec::new();
    let mut taken = HashSet::new();
    for (id, house) in catchme_houses::all() {
        for puzzle in puzzles(house, 1, 24, &Limits::default()) {
            taken.insert(shape(house, &Position::after(house, &puzzle.moves).unwrap()));
            mined.push(describe(id, house, puzzle));
        }
    }
    for (id, house) in catchme_houses::all() {
        let kinds = match id {
            _ if is_small_house(id) => IN_A_SMALL_HOUSE,
            "farm" | "bank" | "manor" => IN_A_MEDIUM_HOUSE,
            _ => continue,
        };
        let wanted: Vec<_> =
            kinds.iter().map(|&(role, depth, count)| Wanted { role, depth, count }).collect();
        for puzzle in fair_puzzles(house, 1, &wanted, &mut taken) {
            mined.push(describe(id, house, puzzle));
        }
    }
    mined
}

fn describe(id: &str, house: &House, Puzzle { moves, depth, .. }: Puzzle) -> MinedPuzzle {
    let position = Position::after(house, &moves).unwrap();
    let fair = is_fair(house, &position, &solve(house, &position, &Limits::default()).unwrap());
    let themes = FindThemes { house: house.clone(), position }.run();
    MinedPuzzle { house_id: id.into(), depth, fair, themes, moves }
}

fn position_of(puzzle: &MinedPuzzle) -> (&'static House, Position) {
    let house = catchme_houses::get(&puzzle.house_id).unwrap();
    (house, Position::after(house, &puzzle.moves).unwrap())
}

#[test]
#[ignore = "it mines for half a minute; docs/engine.md says when to run it"]
fn the_file_has_what_the_engine_mines() {
    let file: String = mine().iter().map(|puzzle| to_json(puzzle) + "\n").collect();
    insta::with_settings!({snapshot_path => "", prepend_module_to_snapshot => false}, {
        insta::assert_snapshot!("mined", file);
    });
}

#[test]
fn the_solver_proves_every_puzzle() {
    for puzzle in MINED.iter() {
        let (house, position) = position_of(puzzle);
        let (name, mover) = (to_json(puzzle), position.turn(house).unwrap());
        let solution = solve(house, &position, &Limits::default()).unwrap();
        assert_eq!((solution.winner, solution.plies), (mover, puzzle.depth), "{name}");
        let winning: Vec<_> = solution.moves.iter().filter(|it| it.winner == mover).collect();
        let spaces: HashSet<_> =
            winning.iter().map(|it| position.play(house, it.wall).unwrap().at(mover)).collect();
        assert!(spaces.len() == 1 && winning.len() < solution.moves.len(), "{name}");
        assert_eq!(puzzle.fair, is_fair(house, &position, &solution), "{name}");
        assert!(!puzzle.fair || 3 * winning.len() <= solution.moves.len(), "{name}");
    }
}

#[test]
fn there_are_enough_for_a_year_and_for_beginners() {
    assert!(MINED.len() >= 1000);
    let is_for_beginners = |it: &&MinedPuzzle| {
        it.fair && grade_of(it.depth) == Grade::Easy && is_small_house(&it.house_id)
    };
    let easy: Vec<_> = MINED.iter().filter(is_for_beginners).collect();
    assert!(easy.len() >= 300, "{}", easy.len());
    for (role, depth) in [(Sheriff, 1), (Sheriff, 2), (Gangster, 3)] {
        let kind = |it: &MinedPuzzle| (Role::to_move_after(it.moves.len()), it.depth);
        let count = easy.iter().filter(|it| kind(it) == (role, depth)).count();
        assert!(count >= 30, "{count} for {role:?} at depth {depth}");
    }
}

/// The first puzzles stay as they are, twins or not, because sites have stored tries at them.
#[test]
fn no_later_puzzle_is_the_twin_of_another() {
    let mut shapes = HashSet::new();
    for (index, puzzle) in MINED.iter().enumerate() {
        let (house, position) = position_of(puzzle);
        let is_new = shapes.insert(shape(house, &position));
        assert!(is_new || index < FIRST_PUZZLES, "{}", to_json(puzzle));
    }
}
