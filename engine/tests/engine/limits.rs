//! Limits give "unknown", never a guess.

use std::time::Duration;

use catchme_engine::{Limits, classic_move, hint, solve, winner};
use catchme_rules::Position;

use crate::support::*;

#[test]
fn a_node_cap_or_a_deadline_gives_unknown() {
    let (house, start) = (built_in("castle"), Position::start());
    for threads in [1, 2] {
        for limits in [nodes(0), nodes(5000), Limits::within(Duration::ZERO)] {
            let limits = Limits { threads, ..limits };
            assert_eq!(winner(house, &start, &limits), None);
            assert!(limits.progress.nodes() <= limits.nodes.unwrap_or(0));
            assert_eq!(solve(house, &start, &limits), None);
            assert_eq!(hint(house, &start, 40, &limits), None);
            assert_eq!(classic_move(house, &start, 20, &limits), None);
        }
    }
}

#[test]
fn the_count_never_passes_the_cap_wherever_that_falls() {
    for (cap, threads) in (0..300).flat_map(|cap| [(cap, 1), (cap, 2)]) {
        let limits = Limits { threads, ..nodes(cap) };
        assert_eq!(winner(built_in("castle"), &Position::start(), &limits), None);
        assert!(limits.progress.nodes() <= cap, "{} of {cap}", limits.progress.nodes());
    }
}

#[test]
fn any_node_cap_gives_the_truth_or_unknown() {
    let (house, start) = (built_in("hideout"), Position::start());
    let truth = solve(house, &start, &Limits::default());
    let answers: Vec<_> = (0..45).map(|n| solve(house, &start, &nodes(n * n * n * n))).collect();
    assert!(answers.iter().all(|answer| answer.is_none() || *answer == truth));
    assert_eq!((&answers[0], &answers[44]), (&None, &truth));
}

#[test]
fn a_running_search_shows_progress_and_can_be_cancelled() {
    let [house, _] = &largest_houses();
    for threads in [1, 2] {
        let limits = Limits { threads, memory_bytes: 1 << 20, ..Limits::default() };
        std::thread::scope(|scope| {
            let search = scope.spawn(|| solve(house, &Position::start(), &limits));
            while limits.progress.nodes() == 0 {
                std::thread::yield_now();
            }
            limits.progress.cancel();
            assert_eq!(search.join().unwrap(), None);
        });
    }
}
