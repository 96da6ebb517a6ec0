//! Puzzles: mined from self-play when first asked for, then stored.

mod jobs;

use std::sync::Arc;

use catchme_engine::MoveValue;
use catchme_protocol::{self as wire, AttemptResult, Grade, Puzzle, Role, WallId};
use catchme_rules::{House, Position};
use futures_util::future::try_join_all;
use tokio::sync::OnceCell;

use self::jobs::{MinePuzzles, SolveAttempt};
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::base::ids;
use crate::base::workers::Pool;
use crate::storage::{Store, StoredPuzzle};

pub struct Puzzles {
    store: Arc<Store>,
    pool: Pool,
    puzzles: OnceCell<Vec<Puzzle>>,
}

impl Puzzles {
    pub fn new(store: Arc<Store>, pool: Pool) -> Puzzles {
        Puzzles { store, pool, puzzles: OnceCell::new() }
    }

    pub async fn puzzles(&self) -> Result<&[Puzzle]> {
        let load = async {
            let mut stored = self.store.puzzles().await?;
            if stored.is_empty() {
                let mining = catchme_houses::all().map(|(id, house)| self.mine(id, house));
                stored = try_join_all(mining.collect::<Vec<_>>()).await?.concat();
                self.store.add_puzzles(stored.clone()).await?;
            }
            let mut puzzles = Vec::new();
            for puzzle in stored {
                let house = self.store.house(&puzzle.house_id).await?;
                puzzles.push(describe(puzzle, &house.plan)?);
            }
            Ok::<_, Error>(puzzles)
        };
        Ok(self.puzzles.get_or_try_init(|| load).await?)
    }

    pub async fn puzzle(&self, id: &str) -> Result<&Puzzle> {
        let found = self.puzzles().await?.iter().find(|puzzle| puzzle.id == id);
        found.ok_or_else(|| Code::PuzzleNotFound.into())
    }

    /// Judges the last of `moves`, and answers it with the defence that lasts longest.
    pub async fn attempt(
        &self,
        client: &Client,
        id: &str,
        moves: &[WallId],
    ) -> Result<AttemptResult> {
        let puzzle = self.puzzle(id).await?;
        let (house, role) = (self.store.house(&puzzle.house_id).await?, puzzle.role);
        if moves.len().is_multiple_of(2) {
            return Err(
                Code::BadRequest.because("`moves` must end with a move of the side that solves")
            );
        }
        let line = [&puzzle.moves, moves].concat();
        let before = Position::after(&house.plan, &line[..line.len() - 1])?;
        let after = Position::after(&house.plan, &line)?;
        let job = SolveAttempt { house: house.plan.clone(), before, after };
        let (choices, defences) = self.pool.run(client, job).await?.ok_or(Code::EngineBusy)?;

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
        let position = wire::Position::new(&house.plan, &end, None);
        Ok(AttemptResult { correct, solved, reply, position, winning })
    }

    async fn mine(&self, house_id: &str, house: &House) -> Result<Vec<StoredPuzzle>> {
        let found = self.pool.run(&Client::SERVER, MinePuzzles(house.clone())).await?;
        let stored = found.into_iter().map(|puzzle| StoredPuzzle {
            id: ids::fresh(),
            house_id: house_id.to_owned(),
            moves: puzzle.moves,
            depth: puzzle.depth,
        });
        Ok(stored.collect())
    }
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
