//! Adding up a player's games. Each function takes them with the newest first.

use std::cmp::Reverse;

use catchme_protocol::{ByRole, CauseKind, Fault, MistakeRate, TrendPoint};

use super::sql::RecentGame;
use crate::base::time::timestamp;

const MOST_POINTS: usize = 10;
/// The rate of fewer games than this is mostly luck.
const LEAST_GAMES_PER_POINT: usize = 4;

/// The figures of those of `games` that have been counted.
pub fn rate<'a>(games: impl Iterator<Item = &'a RecentGame>) -> MistakeRate {
    let mut rate = MistakeRate::default();
    for game in games.filter(|game| game.proof.is_some()) {
        rate.games += 1;
        rate.chances += game.chances;
        rate.mistakes += game.mistakes.len() as u32;
    }
    rate
}

/// The commonest comes first, and none has examples yet. Among equals, a reason that can be seen on
/// the board comes first, and then the latest.
pub fn faults(games: &[RecentGame]) -> Vec<Fault> {
    let mut faults: Vec<Fault> = Vec::new();
    for game in games {
        for mistake in &game.mistakes {
            let cause = mistake.cause;
            let index = faults.iter().position(|fault| fault.cause == cause).unwrap_or_else(|| {
                faults.push(Fault { cause, mistakes: ByRole::from_fn(|_| 0), examples: vec![] });
                faults.len() - 1
            });
            faults[index].mistakes[game.role] += 1;
        }
    }
    faults.sort_by_key(|Fault { cause, mistakes, .. }| {
        (Reverse(mistakes.gangster + mistakes.sheriff), *cause == CauseKind::WinningReply)
    });
    faults
}

/// The runs have equal numbers of games, not of days, so each point is about as sure as the next.
pub fn trend(games: &[RecentGame]) -> Vec<TrendPoint> {
    let games: Vec<_> = games.iter().rev().filter(|game| game.chances > 0).collect();
    let points = (games.len() / LEAST_GAMES_PER_POINT).min(MOST_POINTS);
    if points < 2 {
        return Vec::new();
    }
    let start_of = |point: usize| point * games.len() / points;
    let mut trend = Vec::new();
    for point in 0..points {
        let run = &games[start_of(point)..start_of(point + 1)];
        trend.push(TrendPoint {
            from: timestamp(run[0].started_at),
            to: timestamp(run[run.len() - 1].started_at),
            rate: rate(run.iter().copied()),
        });
    }
    trend
}
