//! `solve` and `hint`.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use catchme_engine::{self as engine, Limits, Progress};
use catchme_protocol::{Outcome, Problem, Role};
use catchme_rules::{House, Position};
use indicatif::{HumanCount, ProgressBar};
use serde_json::{Value, json};

use crate::args::Study;
use crate::failure::{Failure, Result};
use crate::words::catalog;
use crate::{files, output, phrases};

/// A search that ends sooner shows no progress.
const QUIET: Duration = Duration::from_secs(1);
const SPINNER_STEP: Duration = Duration::from_millis(200);
/// Between lines of progress that go to a file or a pipe.
const LOG_STEP: Duration = Duration::from_secs(10);

pub fn solve(study: &Study, each: bool) -> Result<()> {
    let (house, position, limits) = set_up(study)?;
    let (winner, solution) = watched(&limits.progress, || match each {
        true => engine::solve(&house, &position, &limits)
            .map_or((None, None), |s| (Some(s.winner), Some(s))),
        false => (engine::winner(&house, &position, &limits), None),
    });
    let ending = position.ending(&house);
    if study.json {
        let mut answer = json!({"winner": winner});
        if let Some(ending) = ending {
            answer["reason"] = json!(ending);
        }
        if each {
            let value = |wall| {
                let value = solution.iter().flat_map(|s| &s.moves).find(|value| value.wall == wall);
                json!({"wall": wall, "winner": value.map(|v| v.winner), "plies": value.map(|v| v.plies)})
            };
            answer["plies"] = json!(solution.as_ref().map(|solution| solution.plies));
            answer["moves"] = position.legal(&house).into_iter().map(value).collect();
        }
        return output::json(&answer);
    }
    match (ending, winner, solution) {
        (Some(ending), ..) => output::print(&catalog().outcome(Outcome::from(ending))),
        (_, None, _) => output::print(&say!("out-of-time")),
        (_, Some(winner), None) => output::print(&say!("report-winner", winner = winner)),
        (_, Some(winner), Some(solution)) => {
            let wins =
                |role: Role, plies| say!("wins-in", role = phrases::role(role), count = plies);
            let row = |value: &engine::MoveValue| {
                vec![say!("wall-number", wall = value.wall), wins(value.winner, value.plies)]
            };
            let rows: Vec<_> = solution.moves.iter().map(row).collect();
            output::print(&format!(
                "{}\n\n{}",
                wins(winner, solution.plies),
                output::columns(&rows)
            ))
        }
    }
}

pub fn hint(study: &Study, lookahead: u32) -> Result<()> {
    let (house, position, limits) = set_up(study)?;
    if position.ending(&house).is_some() {
        return Err(Failure::Refused(Problem::new("game_over", Value::Null)));
    }
    let hint = watched(&limits.progress, || engine::hint(&house, &position, lookahead, &limits));
    let hint = hint.ok_or_else(|| Failure::Said(say!("out-of-time")))?;
    if study.json {
        let scores = hint.scores.iter().map(|(wall, score)| json!({"wall": wall, "score": score}));
        return output::json(&json!({"wall": hint.wall, "scores": scores.collect::<Value>()}));
    }
    let row = |(wall, score): &(_, u32)| {
        vec![say!("wall-number", wall = wall), say!("score", score = score)]
    };
    let rows: Vec<_> = hint.scores.iter().map(row).collect();
    output::print(&format!("{}\n\n{}", say!("hint", wall = hint.wall), output::columns(&rows)))
}

fn set_up(study: &Study) -> Result<(House, Position, Limits)> {
    let house = files::house(&study.file)?;
    let moves = study.moves.as_deref().unwrap_or_default();
    let position = Position::after(&house, moves).map_err(Failure::refused)?;
    let limits = Limits {
        memory_bytes: (study.memory as usize).saturating_mul(1 << 20),
        threads: std::thread::available_parallelism().map_or(1, usize::from),
        ..Limits::within(study.time)
    };
    Ok((house, position, limits))
}

/// Runs `search`, showing its progress on standard error if it takes a while.
fn watched<T>(progress: &Progress, search: impl FnOnce() -> T) -> T {
    let (running, done) = mpsc::channel::<()>();
    let began = Instant::now();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let (mut wait, mut spinner) = (QUIET, None);
            while done.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                let nodes = HumanCount(progress.nodes()).to_string().replace(',', " ");
                let line = say!("searching", nodes = nodes, seconds = began.elapsed().as_secs());
                if stderr().is_terminal() {
                    spinner.get_or_insert_with(ProgressBar::new_spinner).set_message(line);
                    wait = SPINNER_STEP;
                } else {
                    output::remark(&line);
                    wait = LOG_STEP;
                }
            }
            spinner.inspect(ProgressBar::finish_and_clear);
        });
        let _running = running;
        search()
    })
}
