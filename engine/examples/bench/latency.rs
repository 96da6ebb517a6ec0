//! How long the calls take that somebody waits for.

use std::time::Duration;

use catchme_engine::{Analysis, Level, Limits, Size, choose, generate, lesson};
use catchme_rules::{House, Position, Role};

use crate::samples::{game, largest, level, plots_with};
use crate::{heading, spread, timed};

const REPLY_TIME: Duration = Duration::from_millis(800);
const REVIEW_TIME: Duration = Duration::from_millis(900);
/// Positions to ask about, spread over a game.
const POSITIONS: usize = 12;
const REVIEWED_GAMES: usize = 10;
/// How many houses of so many walls [`long_proofs`] takes.
const LONG_PROOFS: [(usize, usize); 2] = [(48, 3), (54, 1)];

/// The slowest reply of any level in the largest houses.
pub fn replies() {
    heading(&["House", "Walls", "Slowest of levels 1 to 5", "Slowest of level 6"]);
    for (name, house) in largest() {
        let moves = game(&house, level(3), 1);
        let slowest = |level| {
            let reply = |plies| {
                let position = Position::after(&house, &moves[..plies]).expect("the game is legal");
                let (wall, ms) =
                    timed(|| choose(&house, &position, level, 1, &Limits::within(REPLY_TIME)));
                assert!(wall.is_some());
                ms
            };
            // An odd step asks both roles.
            (0..moves.len()).step_by((moves.len() / POSITIONS) | 1).map(reply).fold(0.0, f64::max)
        };
        let mut times: Vec<_> = Level::all().map(slowest).collect();
        let top = times.pop().expect("there are levels");
        println!("| {name} | {} | {:.0} ms | {top:.0} ms |", house.walls().len(), spread(times)[2]);
    }
}

/// The first answers for reviews of level 3's games, each in a different split plot.
pub fn reviews() {
    heading(&["Walls", "Games exact throughout", "Positions exact", "With distances", "Slowest"]);
    for walls in [32, 40, 60, 256] {
        let (mut whole, mut exact, mut measured, mut positions, mut slowest) = (0, 0, 0, 0, 0.0);
        for (house, seed) in plots_with(walls).take(REVIEWED_GAMES).zip(0..) {
            let moves = game(&house, level(3), seed);
            let (found, ms) = timed(|| lesson(&house, &moves, 0, &Limits::within(REVIEW_TIME)));
            let found = found.expect("the game is legal").review.positions;
            whole += usize::from(found.iter().all(is_exact));
            exact += found.iter().filter(|at| is_exact(at)).count();
            measured += found.iter().filter(|at| at.plies.is_some()).count();
            positions += found.len();
            slowest = ms.max(slowest);
        }
        let [exact, measured] = [exact, measured].map(|count| 100 * count / positions);
        println!(
            "| {walls} | {whole} of {REVIEWED_GAMES} | {exact}% | {measured}% | {slowest:.0} ms |"
        );
    }
}

/// Whole reviews of level 5's games, in the memory that a server gives one.
pub fn proofs() {
    heading(&["Walls", "Games exact throughout", "The loser has a note", "Median", "Slowest"]);
    for walls in [32, 36, 40] {
        let (mut whole, mut taught, mut times) = (0, 0, Vec::new());
        for (house, seed) in plots_with(walls).take(REVIEWED_GAMES).zip(0..) {
            let moves = game(&house, level(5), seed);
            let limits = Limits { memory_bytes: 64 << 20, ..Limits::default() };
            let (found, ms) = timed(|| lesson(&house, &moves, 0, &limits));
            let found = found.expect("the game is legal");
            let end = found.review.positions.last().expect("there is a start");
            whole += usize::from(found.review.positions.iter().all(is_exact));
            let mut noted = found.notes.iter().map(|note| Role::to_move_after(note.ply - 1));
            taught += usize::from(noted.any(|role| role != end.winner));
            times.push(ms);
        }
        let [_, median, slowest] = spread(times);
        let [whole, taught] = [whole, taught].map(|count| format!("{count} of {REVIEWED_GAMES}"));
        println!("| {walls} | {whole} | {taught} | {median:.0} ms | {slowest:.0} ms |");
    }
}

/// Whole reviews of level 5's games in large generated houses, with the threads and the memory that
/// a server gives one.
pub fn long_proofs() {
    heading(&["Walls", "Seed", "Exact throughout", "Nodes", "Time"]);
    for (walls, count) in LONG_PROOFS {
        let houses = (0..).map(|seed| (generate(Size::Large, seed), seed));
        for (house, seed) in houses.filter(|(house, _)| house.walls().len() == walls).take(count) {
            let moves = game(&house, level(5), seed);
            let limits = Limits { memory_bytes: 64 << 20, threads: 2, ..Limits::default() };
            let (found, ms) = timed(|| lesson(&house, &moves, 0, &limits));
            let is_whole = found.expect("the game is legal").review.positions.iter().all(is_exact);
            let (whole, nodes) = (if is_whole { "Yes" } else { "No" }, limits.progress.nodes());
            println!(
                "| {walls} | {seed} | {whole} | {} M | {:.0} s |",
                nodes / 1_000_000,
                ms / 1e3
            );
        }
    }
}

fn is_exact(at: &Analysis) -> bool {
    at.exact && at.moves.iter().all(|verdict| verdict.exact)
}

/// Mining 24 puzzles in a small, a medium and a large built-in house.
pub fn puzzles() {
    heading(&["House", "Puzzles", "For the Gangster", "Depths", "Time"]);
    for id in ["cottage", "bank", "castle"] {
        let house: &House = catchme_houses::get(id).expect("it is built in");
        let (found, ms) = timed(|| catchme_engine::puzzles(house, 1, 24, &Limits::default()));
        let gangsters = found.iter().filter(|puzzle| puzzle.role == Role::Gangster).count();
        let [least, _, most] = spread(found.iter().map(|puzzle| puzzle.depth.into()).collect());
        println!("| `{id}` | {} | {gangsters} | {least} to {most} | {ms:.0} ms |", found.len());
    }
}
