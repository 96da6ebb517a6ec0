//! `solve` and `hint`, which run the engine on this machine.

use std::io::{IsTerminal, stderr};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use catchme_engine::{self as engine, Limits, Progress, Solution};
use catchme_protocol::{Outcome, Problem, Role};
use catchme_rules::{House, Position};
use indicatif::{HumanCount, ProgressBar};
use serde_json::{Value, json};

use crate::args::SearchArgs;
use crate::failure::{Failure, Result};
use crate::words::catalog;
use crate::{files, output, phrases};

/// A search that ends sooner than this shows no progress.
const PROGRESS_DELAY: Duration = Duration::from_secs(1);
/// How often progress is updated on a terminal.
const SPINNER_INTERVAL: Duration = Duration::from_millis(200);
/// How often a line of progress is written to a file or a pipe.
const LOG_INTERVAL: Duration = Duration::from_secs(10);

/// The position that the arguments name, and the limits for searching it.
struct Search {
    house: House,
    position: Position,
    limits: Limits,
}

impl Search {
    fn from_args(args: &SearchArgs) -> Result<Search> {
        let house = files::builtin_or_file_house(&args.file)?;
        let moves = args.moves.as_deref().unwrap_or_default();
        let position = Position::after(&house, moves).map_err(Failure::refused)?;
        let limits = Limits {
            memory_bytes: (args.memory as usize).saturating_mul(1024 * 1024),
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            ..Limits::within(args.time)
        };
        Ok(Search { house, position, limits })
    }
}

/// Says who wins with perfect play. With `each`, it also says who wins after each wall, and how soon.
pub fn solve(args: &SearchArgs, each: bool) -> Result<()> {
    let Search { house, position, limits } = Search::from_args(args)?;
    // Both are `None` if the time runs out.
    let (winner, solution) = with_progress(&limits.progress, || {
        if each {
            let solution = engine::solve(&house, &position, &limits);
            (solution.as_ref().map(|solution| solution.winner), solution)
        } else {
            (engine::winner(&house, &position, &limits), None)
        }
    });
    let ending = position.ending(&house);
    if args.json {
        let mut answer = json!({"winner": winner});
        if let Some(ending) = ending {
            answer["reason"] = json!(ending);
        }
        if each {
            answer["plies"] = json!(solution.as_ref().map(|solution| solution.plies));
            answer["moves"] = each_wall_as_json(&house, &position, solution.as_ref());
        }
        return output::print_json(&answer);
    }
    let text = match (ending, solution, winner) {
        (Some(ending), _, _) => catalog().outcome(Outcome::from(ending)),
        (None, Some(solution), _) => describe_solution(&solution),
        (None, None, Some(winner)) => say!("report-winner", winner = winner),
        (None, None, None) => say!("out-of-time"),
    };
    output::print(&text)
}

/// Every legal wall is listed even without a `solution`, with nulls for what is not known.
fn each_wall_as_json(house: &House, position: &Position, solution: Option<&Solution>) -> Value {
    let values = solution.map_or(&[][..], |solution| &solution.moves);
    let mut walls = Vec::new();
    for wall in position.legal(house) {
        let value = values.iter().find(|value| value.wall == wall);
        walls.push(json!({
            "wall": wall,
            "winner": value.map(|value| value.winner),
            "plies": value.map(|value| value.plies),
        }));
    }
    Value::Array(walls)
}

fn describe_solution(solution: &Solution) -> String {
    let wins_in = |role: Role, plies| say!("wins-in", role = phrases::role(role), count = plies);
    let mut rows = Vec::new();
    for value in &solution.moves {
        rows.push(vec![say!("wall-number", wall = value.wall), wins_in(value.winner, value.plies)]);
    }
    format!("{}\n\n{}", wins_in(solution.winner, solution.plies), output::table(&rows))
}

/// Gives the wall that the strategy of looking `lookahead` moves ahead takes, and each wall's score.
pub fn hint(args: &SearchArgs, lookahead: u32) -> Result<()> {
    let Search { house, position, limits } = Search::from_args(args)?;
    if position.ending(&house).is_some() {
        return Err(Failure::Refused(Problem::new("game_over", Value::Null)));
    }
    let hint =
        with_progress(&limits.progress, || engine::hint(&house, &position, lookahead, &limits));
    let Some(hint) = hint else { return Err(Failure::Other(say!("out-of-time"))) };
    if args.json {
        let scores: Value =
            hint.scores.iter().map(|(wall, score)| json!({"wall": wall, "score": score})).collect();
        return output::print_json(&json!({"wall": hint.wall, "scores": scores}));
    }
    let mut rows = Vec::new();
    for (wall, score) in &hint.scores {
        rows.push(vec![say!("wall-number", wall = wall), say!("score", score = score)]);
    }
    output::print(&format!("{}\n\n{}", say!("hint", wall = hint.wall), output::table(&rows)))
}

/// Runs `search`, while another thread shows its `progress` on standard error.
fn with_progress<T>(progress: &Progress, search: impl FnOnce() -> T) -> T {
    std::thread::scope(|scope| {
        // Nothing is ever sent. The sender is dropped when the search ends, which wakes the thread.
        let (_searching, search_ended) = mpsc::channel();
        scope.spawn(move || show_progress(progress, &search_ended));
        search()
    })
}

fn show_progress(progress: &Progress, search_ended: &Receiver<()>) {
    let started_at = Instant::now();
    let mut wait = PROGRESS_DELAY;
    let mut spinner = None;
    while search_ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        // Spaces between the thousands read well in both languages.
        let nodes = HumanCount(progress.nodes()).to_string().replace(',', " ");
        let line = say!("searching", nodes = nodes, seconds = started_at.elapsed().as_secs());
        if stderr().is_terminal() {
            spinner.get_or_insert_with(ProgressBar::new_spinner).set_message(line);
            wait = SPINNER_INTERVAL;
        } else {
            output::print_to_stderr(&line);
            wait = LOG_INTERVAL;
        }
    }
    if let Some(spinner) = spinner {
        spinner.finish_and_clear();
    }
}
