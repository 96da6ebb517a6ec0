//! Each level against the one below, and each classic N against the one before it.
//!
//! `cargo run --release -p catchme-engine --example ladder [-- levels|classic]`
//!
//! Games are seeded and budgets count nodes, so every run prints the same. It fails if a level
//! scores too little.

use std::process::ExitCode;
use std::sync::Mutex;

use catchme_engine::{Level, Limits, choose, classic_move, hint};
use catchme_rules::{ByRole, House, Position, Role, WallId};

const LEAST_PERCENT: f64 = 57.0;
/// Games in each role on each house.
const SEEDS: u64 = 100;
/// The top level thinks for a good part of a second.
const TOP_SEEDS: u64 = 10;
const DEEPEST_N: u32 = 6;
/// The classic strategies never vary, so their games start with this many random plies.
const OPENING_PLIES: usize = 4;

/// Picks a wall, given the game's seed.
type Player<'a> = &'a (dyn Fn(&House, &Position, u64) -> Option<WallId> + Sync);
type Strategy = fn(&House, &Position, u32) -> Option<WallId>;

/// One player's wins in each role, out of `games` in each.
struct Score {
    wins: ByRole<u32>,
    games: u32,
}

impl Score {
    fn percent(&self) -> f64 {
        50.0 * f64::from(self.wins.gangster + self.wins.sheriff) / f64::from(self.games)
    }

    fn print(&self, label: &str) {
        let shares = Role::BOTH.map(|role| f64::from(self.wins[role]) / f64::from(self.games));
        let variance = shares.map(|p| p * (1.0 - p) / f64::from(self.games)).iter().sum::<f64>();
        println!(
            "| {label} | {} | {:.1}% ± {:.1} | {:.0}% | {:.0}% |",
            2 * self.games,
            self.percent(),
            1.96 * 50.0 * variance.sqrt(),
            100.0 * shares[0],
            100.0 * shares[1],
        );
    }
}

fn heading(first: &str) {
    println!("\n| {first} | Games | Score | As Gangster | As Sheriff |\n|---|---|---|---|---|");
}

fn winner(house: &House, players: &ByRole<Player>, seed: u64) -> Role {
    let mut position = Position::start();
    while let Some(turn) = position.turn(house) {
        let wall = players[turn](house, &position, seed).expect("a live game has a move");
        position = position.play(house, wall).expect("players pick legal walls");
    }
    position.ending(house).expect("the game is over").winner()
}

/// Plays `seeds` games in each role on each built-in house, on all cores.
fn contest(player: Player, opponent: Player, seeds: u64) -> Score {
    let houses: Vec<_> = catchme_houses::all().map(|(_, house)| house).collect();
    let games = houses.len() as u64 * seeds;
    let seeds = Mutex::new(0..games);
    let next_seed = || seeds.lock().unwrap().next();
    let wins = Mutex::new(ByRole::from_fn(|_| 0));
    let work = || {
        while let Some(seed) = next_seed() {
            let house = houses[seed as usize % houses.len()];
            for role in Role::BOTH {
                let won = winner(house, &ByRole::seat(role, player, opponent), seed) == role;
                wins.lock().unwrap()[role] += u32::from(won);
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });
    Score { wins: wins.into_inner().unwrap(), games: games as u32 }
}

fn at_level(level: Level) -> impl Fn(&House, &Position, u64) -> Option<WallId> {
    move |house, position, seed| choose(house, position, level, seed, &Limits::default())
}

/// Whether every step scores enough.
fn levels() -> bool {
    heading("Levels");
    let mut enough = true;
    for (lower, upper) in Level::all().zip(Level::all().skip(1)) {
        let seeds = if Some(upper) == Level::all().last() { TOP_SEEDS } else { SEEDS };
        let score = contest(&at_level(upper), &at_level(lower), seeds);
        score.print(&format!("{} against {}", upper.number(), lower.number()));
        enough &= score.percent() >= LEAST_PERCENT;
    }
    enough
}

fn classic() {
    let strategies: [(&str, Strategy); 2] = [
        ("N, scores alone", |house, at, n| Some(hint(house, at, n, &Limits::default())?.wall)),
        ("N, with the watch", |house, at, n| classic_move(house, at, n, &Limits::default())),
    ];
    let opening = &at_level(Level::new(1).expect("there is a first level"));
    for (name, strategy) in strategies {
        heading(name);
        let player = |n| {
            move |house: &House, at: &Position, seed| match at.plies() < OPENING_PLIES {
                true => opening(house, at, seed),
                false => strategy(house, at, n),
            }
        };
        let steps = (2..=DEEPEST_N).map(|n| (n, n - 1));
        for (deep, shallow) in steps.chain([(DEEPEST_N, 1)]) {
            let score = contest(&player(deep), &player(shallow), SEEDS);
            score.print(&format!("{deep} against {shallow}"));
        }
    }
}

fn main() -> ExitCode {
    let part = std::env::args().nth(1);
    if !matches!(part.as_deref(), None | Some("levels" | "classic")) {
        eprintln!("usage: ladder [levels|classic]");
        return ExitCode::FAILURE;
    }
    let wanted = |name| part.as_ref().is_none_or(|part| part == name);
    let enough = !wanted("levels") || levels();
    if wanted("classic") {
        classic();
    }
    if !enough {
        eprintln!("a level scores less than {LEAST_PERCENT}%");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
