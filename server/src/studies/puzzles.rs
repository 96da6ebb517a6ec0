//! Puzzles: mined from self-play when first asked for, then stored.

use std::sync::Arc;
use std::time::Duration;

use catchme_engine::{self as engine, MoveValue};
use catchme_protocol::{self as wire, AttemptResult, Grade, Puzzle, Role, WallId};
use catchme_rules::{House, Position};
use tokio::sync::OnceCell;

use super::within;
use crate::app::App;
use crate::base::error::{Code, Result};
use crate::base::ids;
use crate::storage::StoredPuzzle;

const PER_HOUSE: usize = 24;
const MINING_PER_HOUSE: Duration = Duration::from_secs(1);
/// Puzzles are chosen to be solved in milliseconds.
const CHECK: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Puzzles(OnceCell<Vec<Puzzle>>);

pub async fn puzzles(app: &App) -> Result<&[Puzzle]> {
    let load = async {
        let mut stored = app.store.puzzles().await?;
        if stored.is_empty() {
            let mining = catchme_houses::all()
                .map(|(id, house)| app.crews.studies.run(move || mine(id, house)));
            stored = futures_util::future::try_join_all(mining.collect::<Vec<_>>()).await?.concat();
            app.store.add_puzzles(&stored).await?;
        }
        let mut puzzles = Vec::new();
        for puzzle in stored {
            let house = app.store.house(&puzzle.house_id).await?;
            puzzles.push(describe(puzzle, &house.plan)?);
        }
        Result::<_>::Ok(puzzles)
    };
    Ok(app.puzzles.0.get_or_try_init(|| load).await?)
}

pub async fn puzzle<'a>(app: &'a App, id: &str) -> Result<&'a Puzzle> {
    puzzles(app)
        .await?
        .iter()
        .find(|puzzle| puzzle.id == id)
        .ok_or_else(|| Code::PuzzleNotFound.into())
}

/// Judges the last of `moves`, and answers it with the defence that lasts longest.
pub async fn attempt(app: &App, puzzle: &Puzzle, moves: &[WallId]) -> Result<AttemptResult> {
    let (house, role) = (app.store.house(&puzzle.house_id).await?, puzzle.role);
    if moves.len().is_multiple_of(2) {
        return Err(
            Code::BadRequest.because("`moves` must end with a move of the side that solves")
        );
    }
    let line = [&puzzle.moves, moves].concat();
    let (before, after) = (
        Position::after(&house.plan, &line[..line.len() - 1])?,
        Position::after(&house.plan, &line)?,
    );
    let shared: Arc<_> = house.clone();
    let solve = move |position| {
        engine::solve(&shared.plan, &position, &within(CHECK)).map(|solution| solution.moves)
    };
    let values = app.crews.studies.run(move || solve(before).zip(solve(after))).await?;
    let (choices, defences) = values.ok_or(Code::EngineBusy)?;

    let mut winning: Vec<_> =
        choices.iter().filter(|value| value.winner == role).map(|value| value.wall).collect();
    let correct = moves.last().is_some_and(|wall| winning.contains(wall));
    winning.retain(|_| !correct);
    let merit = |value: &&MoveValue| {
        if value.winner == role {
            i64::from(value.plies)
        } else {
            i64::MAX - i64::from(value.plies)
        }
    };
    let reply = defences.iter().rev().max_by_key(merit).map(|value| value.wall);
    let end = reply.and_then(|wall| after.play(&house.plan, wall).ok()).unwrap_or(after);
    let solved = correct && end.ending(&house.plan).is_some();
    Ok(AttemptResult {
        correct,
        solved,
        reply,
        position: wire::Position::new(&house.plan, &end, None),
        winning,
    })
}

fn mine(house_id: &str, house: &House) -> Vec<StoredPuzzle> {
    let found = engine::puzzles(house, 1, PER_HOUSE, &within(MINING_PER_HOUSE));
    let store = |puzzle: engine::Puzzle| StoredPuzzle {
        id: ids::fresh(),
        house_id: house_id.to_owned(),
        moves: puzzle.moves,
        depth: puzzle.depth,
    };
    found.into_iter().map(store).collect()
}

fn describe(
    StoredPuzzle { id, house_id, moves, depth }: StoredPuzzle,
    house: &House,
) -> Result<Puzzle> {
    let grade = match depth {
        ..=6 => Grade::Easy,
        7..=11 => Grade::Medium,
        _ => Grade::Hard,
    };
    let position = wire::Position::new(house, &Position::after(house, &moves)?, None);
    Ok(Puzzle {
        id,
        house_id,
        role: Role::to_move_after(moves.len()),
        moves,
        depth,
        grade,
        position,
    })
}
