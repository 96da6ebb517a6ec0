//! Lessons. Every claim is checked against the rules and the naive solver.

use std::collections::{BTreeSet, HashSet};

use catchme_engine::{Cause, CauseKind, Lesson, Limits, Mark, lesson};
use catchme_rules::{Ending, House, Position, Role, Space, WallId};

use crate::naive::Naive;
use crate::support::*;

fn safe_walls(house: &House, at: &Position) -> Vec<WallId> {
    let is_safe = |&wall: &WallId| follow(house, at, &[wall]).ending(house) != Some(Ending::Caught);
    at.legal(house).into_iter().filter(is_safe).collect()
}

fn unused(house: &House, at: &Position, space: Space) -> Vec<WallId> {
    house.walls_of(space).iter().copied().filter(|&wall| !at.is_used(wall)).collect()
}

fn assert_true(house: &House, naive: &mut Naive, mut at: Position, cause: &Cause) {
    for &wall in &cause.line {
        if at.turn(house) == Some(cause.loser) {
            assert_eq!(destinations(house, &at, safe_walls(house, &at)).len(), 1);
        }
        at = follow(house, &at, &[wall]);
    }
    assert_eq!(naive.solve(&at).winner, cause.loser.other());
    let (safe, here) = (safe_walls(house, &at), at.at(cause.loser));
    let ways = || destinations(house, &at, safe.clone());
    let named: BTreeSet<_> = cause.spaces.iter().map(|space| space.index()).collect();
    let only_dead_ends = || {
        house.spaces().all(|it| {
            safe.is_empty() || !ways().contains(&it.index()) || unused(house, &at, it).len() == 1
        })
    };
    match cause.kind {
        CauseKind::Caught => assert_eq!(at.ending(house), Some(Ending::Caught)),
        CauseKind::NoWayOut => assert!(safe.is_empty() && cause.spaces == [here]),
        CauseKind::OneWayOut => assert!(ways().len() == 1 && cause.spaces == [here]),
        CauseKind::DeadEnds => assert!(only_dead_ends() && ways() == named),
        CauseKind::Forced => {
            assert!(only_dead_ends() && cause.spaces == [here] && cause.line.len() > 3)
        }
        CauseKind::CutOff => {
            assert!(
                cause.spaces.contains(&here) && !cause.spaces.contains(&at.at(cause.loser.other()))
            );
            for wall in cause.spaces.iter().flat_map(|&space| unused(house, &at, space)) {
                assert!(
                    house.wall(wall).unwrap().between.iter().all(|it| cause.spaces.contains(it))
                );
            }
        }
    }
}

fn assert_tries_counted(house: &House, naive: &mut Naive, game: &[Position], found: &Lesson) {
    for (at, tries) in game.iter().zip(&found.tries) {
        let is_lost = at.turn(house).is_some_and(|mover| naive.solve(at).winner != mover);
        let walls: Vec<_> = tries.iter().map(|it| it.wall).collect();
        assert_eq!(walls, if is_lost { safe_walls(house, at) } else { Vec::new() });
        for tried in tries {
            let after = follow(house, at, &[tried.wall]);
            let solution = naive.solve(&after);
            let keeping = solution.moves.iter().filter(|it| it.winner == solution.winner);
            let keeping: Vec<_> = keeping.map(|it| it.wall).collect();
            assert_eq!(tried.keeping as usize, keeping.len());
            assert_eq!(tried.replies as usize, safe_walls(house, &after).len());
            assert!(!tried.is_trap || destinations(house, &after, keeping).len() == 1);
            assert!(!tried.is_trap || tried.keeping < tried.replies);
        }
    }
}

#[test]
fn every_note_try_and_cause_is_true_and_every_kind_comes_up() {
    let (mut random, mut marks, mut kinds) = (random(13), HashSet::new(), HashSet::new());
    for house in ["five-rooms", "hideout", "lighthouse"].map(built_in) {
        let mut naive = Naive::new(house);
        for seed in 0..60 {
            let moves = match seed % 2 {
                0 => random_game(house, &mut random),
                _ => game(house, [level(3), level(2)], seed),
            };
            let (game, found) =
                (positions(house, &moves), lesson(house, &moves, 0, &Limits::default()).unwrap());
            assert!(found.is_whole);
            assert_tries_counted(house, &mut naive, &game, &found);
            let mistakes = found.notes.iter().filter(|note| note.mark == Mark::Mistake);
            assert!(
                mistakes.map(|note| note.ply).eq(found.review.mistakes.iter().map(|it| it.ply))
            );
            for note in &found.notes {
                let (before, mover) =
                    (naive.solve(&game[note.ply - 1]), Role::to_move_after(note.ply - 1));
                let value =
                    |wall: &WallId| before.moves.iter().find(|it| it.wall == *wall).unwrap();
                let (played, tries) = (value(&moves[note.ply - 1]), &found.tries[note.ply - 1]);
                let is_trap = |wall: &WallId| tries.iter().any(|it| it.wall == *wall && it.is_trap);
                let winning = before.moves.iter().filter(|it| it.winner == mover).map(|it| it.wall);
                let holds = match note.mark {
                    Mark::Mistake => played.winner != mover && winning.eq(note.better.clone()),
                    Mark::OnlyMove => {
                        played.winner == mover
                            && destinations(house, &game[note.ply - 1], winning).len() == 1
                    }
                    _ if before.winner == mover => false,
                    Mark::Trap => is_trap(&played.wall),
                    Mark::MissedTrap => !is_trap(&played.wall) && note.better.iter().all(is_trap),
                    Mark::BestTry => {
                        tries.iter().any(|it| it.wall == played.wall && it.keeping < it.replies)
                    }
                    Mark::GaveUp => {
                        note.better.iter().all(|wall| value(wall).plies >= played.plies + 4)
                    }
                };
                assert!(holds, "{note:?} in {moves:?}");
                let is_bad = matches!(note.mark, Mark::Mistake | Mark::MissedTrap | Mark::GaveUp);
                assert_eq!(note.better.is_empty(), !is_bad);
                marks.insert(note.mark);
                if let Some(cause) = &note.cause {
                    assert_true(house, &mut naive, game[note.ply], cause);
                    kinds.insert(cause.kind);
                }
            }
        }
    }
    assert_eq!((marks.len(), kinds.len()), (6, 5), "{marks:?} {kinds:?}");
}

#[test]
fn walking_into_the_sheriff_gives_up() {
    let found =
        lesson(built_in("five-rooms"), &[1, 2, 5].map(WallId), 0, &Limits::default()).unwrap();
    let last = found.notes.last().unwrap();
    assert_eq!((last.ply, last.cause.as_ref().unwrap().kind), (3, CauseKind::Caught));
    assert!(!last.better.is_empty());
}

#[test]
fn the_opening_is_proved_but_not_blamed_on_anybody() {
    let (house, moves) = (built_in("five-rooms"), CLASSIC_GAME.map(WallId));
    let [with_mistake, without] =
        [9, 10].map(|opening| lesson(house, &moves, opening, &Limits::default()).unwrap());
    assert_eq!((with_mistake.notes[0].ply, with_mistake.review.mistakes.len()), (10, 1));
    assert!(without.review.mistakes.is_empty() && without.notes.iter().all(|note| note.ply > 10));
    assert!(without.review.positions.iter().all(|position| position.exact));
}

#[test]
fn a_lesson_that_is_cut_short_says_so_and_still_notes_every_mistake() {
    let house = built_in("manor");
    let found = lesson(house, &random_game(house, &mut random(2)), 0, &nodes(20_000)).unwrap();
    assert!(!found.is_whole && !found.review.mistakes.is_empty());
    for mistake in &found.review.mistakes {
        assert!(
            found.notes.iter().any(|note| (note.ply, note.mark) == (mistake.ply, Mark::Mistake))
        );
    }
}

#[test]
fn a_lesson_is_whole_only_once_it_has_its_distances_too() {
    let house = built_in("farm");
    let moves = random_game(house, &mut random(2));
    let mut seen = Vec::new();
    for step in 20..48 {
        let found = lesson(house, &moves, 0, &nodes(1.4_f64.powi(step) as u64)).unwrap();
        let has_all =
            |test: fn(&catchme_engine::Analysis) -> bool| found.review.positions.iter().all(test);
        seen.push((has_all(|it| it.exact), has_all(|it| it.plies.is_some()), found.is_whole));
    }
    seen.dedup();
    assert_eq!(seen, [(false, false, false), (true, false, false), (true, true, true)]);
}
