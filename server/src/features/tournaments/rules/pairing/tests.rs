//! Seeded properties of the three systems, and the Swiss against brute force.

use std::collections::{HashMap, HashSet};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::arena::FreeEntrant;
use super::swiss::Field;
use super::{arena, berger};

type Round = Vec<Vec<usize>>;

fn assert_seats_each_once(round: &Round, players: usize) {
    let mut seated = round.concat();
    seated.sort_unstable();
    assert_eq!(seated, Vec::from_iter(0..players), "{round:?}");
    assert_eq!(round.len(), players.div_ceil(2), "{round:?}");
}

/// Every way to pair them, with one left over if they are odd.
fn all_rounds(players: &[usize]) -> Vec<Round> {
    let Some((&first, others)) = players.split_first() else { return vec![Vec::new()] };
    let with = |board: Vec<usize>| {
        let rest: Vec<_> =
            others.iter().copied().filter(|player| !board.contains(player)).collect();
        all_rounds(&rest).into_iter().map(move |round| [vec![board.clone()], round].concat())
    };
    let alone = (players.len() % 2 == 1).then(|| vec![first]);
    others.iter().map(|&other| vec![first, other]).chain(alone).flat_map(with).collect()
}

/// What is wrong with a round, the worst first: an early bye, repeats, blocks, gaps between scores.
fn faults(field: &Field, round: &Round) -> [u32; 4] {
    let lowest = field.points.iter().min().unwrap();
    let fewest = field.byes.iter().min().unwrap();
    let mut faults = [0; 4];
    for board in round {
        let other = board.get(1).map_or(*lowest, |&other| field.points[other]);
        faults[3] += field.points[board[0]].abs_diff(other).pow(2);
        match board[..] {
            [one, other] => {
                faults[1] += field.meetings.get(&[one, other]).unwrap_or(&0);
                faults[2] += u32::from(field.blocks.contains(&[one, other]));
            }
            _ => faults[0] += u32::from(field.byes[board[0]] > *fewest),
        }
    }
    faults
}

/// A Swiss with random results, whose players can come and go.
#[derive(Default)]
struct Swiss {
    present: Vec<usize>,
    points: HashMap<usize, u32>,
    byes: HashMap<usize, u32>,
    meetings: HashMap<[usize; 2], u32>,
}

impl Swiss {
    fn of(players: usize) -> Swiss {
        Swiss { present: (0..players).collect(), ..Swiss::default() }
    }

    fn field(&self, later_rounds: u32) -> Field {
        let each = |of: &HashMap<usize, u32>| {
            self.present.iter().map(|player| of.get(player).copied().unwrap_or(0)).collect()
        };
        let place = |player| self.present.iter().position(|&other| other == player);
        let meetings = self
            .meetings
            .iter()
            .filter_map(|(&[one, other], &times)| Some(([place(one)?, place(other)?], times)));
        Field {
            points: each(&self.points),
            byes: each(&self.byes),
            meetings: meetings.collect(),
            later_rounds,
            ..Field::default()
        }
    }

    fn play(&mut self, round: &Round, rng: &mut StdRng) {
        assert_seats_each_once(round, self.present.len());
        for board in round {
            let one = self.present[board[0]];
            let other = board.get(1).map(|&player| self.present[player]);
            let won = if other.is_some() { rng.random_range(0..=2) } else { 1 };
            *self.points.entry(one).or_default() += won;
            if let Some(other) = other {
                *self.points.entry(other).or_default() += 2 - won;
                *self.meetings.entry([one, other]).or_default() += 1;
            } else {
                *self.byes.entry(one).or_default() += 1;
            }
        }
    }
}

#[test]
fn a_swiss_round_is_the_best_that_brute_force_finds_as_players_come_and_go() {
    let mut unavoidable = [0; 4];
    for seed in 0..150 {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut swiss = Swiss::of(rng.random_range(2..=8));
        for newcomer in 100..108 {
            if swiss.present.len() < 9 && rng.random_bool(0.25) {
                swiss.present.push(newcomer);
            }
            if swiss.present.len() > 2 && rng.random_bool(0.25) {
                swiss.present.remove(rng.random_range(0..swiss.present.len()));
            }
            let mut field = swiss.field(0);
            let players = swiss.present.len();
            let pairs = (0..players).flat_map(|other| (0..other).map(move |one| [one, other]));
            field.blocks = pairs.filter(|_| rng.random_bool(0.1)).collect();

            let round = field.pair();
            let rounds = all_rounds(&Vec::from_iter(0..players));
            let best = rounds.iter().map(|round| faults(&field, round)).min().unwrap();
            assert_eq!(faults(&field, &round), best, "seed {seed}: {field:?}");
            for (total, count) in unavoidable.iter_mut().zip(best) {
                *total += count;
            }
            swiss.play(&round, &mut rng);
        }
    }
    assert_eq!(unavoidable.map(|count| count > 0), [false, true, true, true]);
}

#[test]
fn a_small_swiss_can_last_until_everybody_has_met_everybody_once() {
    for (players, seeds) in (2..=8).map(|players| (players, 60)).chain([(9, 5), (10, 5), (13, 1)]) {
        for seed in 0..seeds {
            let mut swiss = Swiss::of(players);
            let mut rng = StdRng::seed_from_u64(seed);
            for later_rounds in (0..players.next_multiple_of(2) as u32 - 1).rev() {
                swiss.play(&swiss.field(later_rounds).pair(), &mut rng);
            }
            let case = format!("{players} players, seed {seed}");
            assert_eq!(swiss.meetings.len(), players * (players - 1) / 2, "{case}");
            assert_eq!(swiss.byes.len(), players * (players % 2), "{case}");
        }
    }
}

#[test]
fn a_swiss_with_more_rounds_than_opponents_shares_out_the_repeats_and_the_byes() {
    let mut swiss = Swiss::of(3);
    let mut rng = StdRng::seed_from_u64(1);
    for later_rounds in (0..9).rev() {
        swiss.play(&swiss.field(later_rounds).pair(), &mut rng);
    }
    assert_eq!(Vec::from_iter(swiss.meetings.into_values()), [3, 3, 3]);
    assert_eq!(Vec::from_iter(swiss.byes.into_values()), [3, 3, 3]);
}

#[test]
fn in_a_large_swiss_nobody_meets_twice_and_close_scores_meet() {
    let mut swiss = Swiss::of(101);
    let mut rng = StdRng::seed_from_u64(2);
    for later_rounds in (0..7).rev() {
        let field = swiss.field(later_rounds);
        let round = field.pair();
        let [early_byes, repeats, _, gaps] = faults(&field, &round);
        assert_eq!([early_byes, repeats], [0, 0]);
        assert!(gaps <= 20, "{gaps} over 50 boards");
        swiss.play(&round, &mut rng);
    }
}

#[test]
fn a_round_robin_follows_the_berger_table() {
    let as_printed = |round| {
        let board = |board: &Vec<usize>| format!("{}-{}", board[0] + 1, board[1] + 1);
        berger::round(6, round).iter().map(board).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        [1, 2, 3, 4, 5].map(as_printed),
        ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]
    );
    for players in 2..=16_usize {
        let mut boards = HashSet::new();
        for number in 1..players.next_multiple_of(2) as u32 {
            let round = berger::round(players, number);
            assert_seats_each_once(&round, players);
            for mut board in round {
                board.sort_unstable();
                assert!(boards.insert(board), "{players} players, round {number}");
            }
        }
    }
}

fn free(entrant: usize, last_opponent: Option<usize>, waited_s: u32) -> FreeEntrant {
    FreeEntrant { entrant, points: 0, duels: 0, last_opponent, has_repeated: false, waited_s }
}

#[test]
fn last_opponents_in_an_arena_meet_again_only_when_nobody_else_comes() {
    let pair = |free: &[FreeEntrant]| arena::pair(free.to_vec(), false, |_, _| false);
    let after = |waited_s| [free(0, Some(1), waited_s), free(1, Some(0), waited_s)];
    assert!(pair(&after(5)).is_empty());
    assert_eq!(pair(&after(6)), [[0, 1]]);
    // Somebody else is free, though still resting.
    assert!(pair(&[after(60)[0], after(60)[1], free(2, Some(3), 0)]).is_empty());
    let [pair] = pair(&[after(60)[0], after(60)[1], free(2, Some(3), 3)])[..] else { panic!() };
    assert!(pair.contains(&2));
}

#[test]
fn while_others_play_in_an_arena_two_repeat_once_after_a_minute_and_then_wait_for_them() {
    let meet_again = |has_repeated, waited_s| {
        let two = [0, 1].map(|it| FreeEntrant { has_repeated, ..free(it, Some(1 - it), waited_s) });
        !arena::pair(two.to_vec(), true, |_, _| false).is_empty()
    };
    assert_eq!([59, 60].map(|waited_s| meet_again(false, waited_s)), [false, true]);
    assert_eq!([599, 600].map(|waited_s| meet_again(true, waited_s)), [false, true]);
}

#[test]
fn an_arena_pairs_close_scores_and_never_those_who_are_kept_apart() {
    let scored = |(entrant, points)| FreeEntrant { points, ..free(entrant, None, 60) };
    let field: Vec<_> = [9, 0, 8, 1].into_iter().enumerate().map(scored).collect();
    assert_eq!(arena::pair(field.clone(), false, |_, _| false), [[0, 2], [3, 1]]);
    assert_eq!(arena::pair(field.clone(), false, |one, other| one + other == 2), [[0, 3], [2, 1]]);
    assert!(arena::pair(field, false, |_, _| true).is_empty());
}

/// An entrant of a made-up arena.
#[derive(Clone, Copy)]
struct ArenaPlayer {
    /// The second at which their latest duel ends.
    free_from: u32,
    entrant: FreeEntrant,
}

/// Plays an arena second by second. Returns the longest that two waited side by side, and
/// everybody's count of duels.
fn run_arena(players: usize, rng: &mut StdRng) -> (u32, Vec<u32>) {
    let newcomer = |number| ArenaPlayer { free_from: 0, entrant: free(number, None, 0) };
    let mut all: Vec<_> = (0..players).map(newcomer).collect();
    let mut longest = 0;
    for now in 0..900 {
        let waiting: Vec<_> = all
            .iter()
            .filter(|player| player.free_from <= now)
            .map(|player| FreeEntrant { waited_s: now - player.free_from, ..player.entrant })
            .collect();
        let pairs = arena::pair(waiting.clone(), waiting.len() < players, |_, _| false);
        for &[one, other] in &pairs {
            assert!(
                all[one].free_from.max(all[other].free_from) <= now,
                "somebody is in two games"
            );
            if all[one].entrant.last_opponent == Some(other) {
                assert_eq!(players, 2, "another would soon have been free");
            }
            let ends_at = now + rng.random_range(20..60);
            let won = rng.random_range(0..=2);
            for (number, opponent, won) in [(one, other, won), (other, one, 2 - won)] {
                let player = &mut all[number];
                player.free_from = ends_at;
                player.entrant.points += won;
                player.entrant.duels += 1;
                player.entrant.has_repeated = player.entrant.last_opponent == Some(opponent);
                player.entrant.last_opponent = Some(opponent);
            }
        }
        let unpaired = waiting.iter().filter(|free| all[free.entrant].free_from <= now);
        let mut waits: Vec<_> = unpaired.map(|free| free.waited_s).collect();
        waits.sort_unstable();
        if let [.., second_longest, _] = waits[..] {
            longest = longest.max(second_longest);
        }
    }
    (longest, all.iter().map(|player| player.entrant.duels).collect())
}

#[test]
fn in_an_arena_of_any_size_nobody_waits_long_and_all_get_their_share() {
    for (players, seeds) in [(2, 3), (3, 20), (4, 20), (5, 20), (13, 5), (131, 1)] {
        for seed in 0..seeds {
            let (longest, duels) = run_arena(players, &mut StdRng::seed_from_u64(seed));
            // Of four or five, two may have to wait for another duel, which takes under a minute.
            let most = if matches!(players, 4 | 5) { 63 } else { 10 };
            assert!(longest <= most, "{players} players, seed {seed}: {longest} s");
            assert!(
                duels.iter().all(|&count| count >= 8),
                "{players} players, seed {seed}: {duels:?}"
            );
        }
    }
}
