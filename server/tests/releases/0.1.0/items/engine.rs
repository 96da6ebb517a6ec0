//! `catchme-engine`.

use std::fmt::Debug;
use std::hash::Hash;
use std::time::{Duration, Instant};

use catchme_engine::{
    Analysis, Hint, Level, Limits, Mistake, MoveValue, Progress, Puzzle, Report, Review, Size,
    Solution, Verdict, analyse, choose, classic_move, generate, hint, puzzles, report, review,
    solve, winner,
};
use catchme_rules::{House, IllegalLine, Position, Role, WallId};

const _: fn(&House, &Position, &Limits) -> Analysis = analyse;
const _: fn(&House, &Position, Level, u64, &Limits) -> Option<WallId> = choose;
const _: fn(&House, &Position, u32, &Limits) -> Option<WallId> = classic_move;
const _: fn(Size, u64) -> House = generate;
const _: fn(&House, &Position, u32, &Limits) -> Option<Hint> = hint;
const _: fn(&House, u64, usize, &Limits) -> Vec<Puzzle> = puzzles;
const _: fn(&House, &Limits) -> Report = report;
const _: fn(&House, &[WallId], &Limits) -> Result<Review, IllegalLine> = review;
const _: fn(&House, &Position, &Limits) -> Option<Solution> = solve;
const _: fn(&House, &Position, &Limits) -> Option<Role> = winner;

const _: fn(u8) -> Option<Level> = Level::new;
const _: fn() -> Box<dyn Iterator<Item = Level> + Send + Sync> = || Box::new(Level::all().clone());
const _: fn(Level) -> u8 = Level::number;

fields!(Limits {
    deadline: Option<Instant>, nodes: Option<u64>, memory_bytes: usize, threads: usize,
    progress: Progress,
});
const _: fn(Duration) -> Limits = Limits::within;

const _: fn(&Progress) = Progress::cancel;
const _: fn(&Progress) -> u64 = Progress::nodes;

fields!(Analysis {
    winner: Role, exact: bool, plies: Option<u32>, moves: Vec<Verdict>, line: Vec<WallId>,
});
fields!(Hint { wall: WallId, scores: Vec<(WallId, u32)> });
fields!(Mistake { ply: usize, role: Role, wall: WallId, better: Vec<WallId>, exact: bool });
fields!(MoveValue { wall: WallId, winner: Role, plies: u32 });
fields!(Puzzle { moves: Vec<WallId>, role: Role, depth: u32 });
fields!(Report {
    winner: Option<Role>, games: u32, gangster_wins: u32, typical_plies: u32, odd_spaces: u32,
    gangster_can_win: bool,
});
fields!(Review { positions: Vec<Analysis>, mistakes: Vec<Mistake> });
variants!(Size { Small, Medium, Large });
fields!(Solution { winner: Role, plies: u32, moves: Vec<MoveValue> });
fields!(Verdict { wall: WallId, winner: Role, exact: bool, plies: Option<u32> });

implement! {
    Analysis, Hint, Level, Limits, Mistake, MoveValue, Progress, Puzzle, Report, Review, Size,
    Solution, Verdict
    => Clone + Debug + Send + Sync + Unpin
}
implement! {
    Analysis, Hint, Level, Mistake, MoveValue, Puzzle, Report, Review, Size, Solution, Verdict
    => Eq + PartialEq
}
implement!(Level, MoveValue, Size, Verdict => Copy);
implement!(Level, Size => Hash);
implement!(Limits, Progress => Default);
implement!(Level => Ord + PartialOrd);
