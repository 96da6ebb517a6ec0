//! Making a task of a puzzle, of a position from a finished game, or of any moves in a house.

use catchme_protocol::{ClassId, GameId, PlayerId, TaskSource};
use serde_json::json;

use super::task::{Task, TaskPosition};
use super::{HomeworkSets, sql};
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::features::class_members::{self, ClassRole};
use crate::features::games;
use crate::game::scoresheet::Scoresheet;

/// Who is adding a task, and the class of the set that it is for.
#[derive(Clone, Copy)]
pub struct Setter<'a> {
    pub teacher: &'a PlayerId,
    pub class: Option<&'a ClassId>,
}

impl HomeworkSets {
    /// Solves the position that `source` names. Refuses one in which the player to move cannot win.
    pub(super) async fn make_task(
        &self,
        client: &Client,
        setter: Setter<'_>,
        source: TaskSource,
    ) -> Result<Task> {
        let position = self.find_position(setter, source).await?;
        let house = position.house(&self.db).await?;
        let answer = self.puzzles.judge().answer(client, &house, &position.moves).await?;
        // This comes before the refusals below, since even those tell who is winning.
        position.check_not_withheld(&self.db).await?;
        if answer.winning.is_empty() {
            let why = if answer.line.is_empty() { "over" } else { "lost" };
            return Err(bad_task(why));
        }
        Ok(Task { position, answer })
    }

    /// A source names a puzzle, or a game and a ply, or a house and moves.
    async fn find_position(&self, setter: Setter<'_>, source: TaskSource) -> Result<TaskPosition> {
        let TaskSource { puzzle_id, game_id, ply, house_id, moves } = source;
        match (puzzle_id, (game_id, ply), (house_id, moves)) {
            (Some(id), (None, None), (None, None)) => {
                let puzzle = self.puzzles.find(&id).await?;
                Ok(TaskPosition {
                    house_id: puzzle.house_id.clone(),
                    moves: puzzle.moves.clone(),
                    is_puzzle: true,
                })
            }
            (None, (Some(id), Some(ply)), (None, None)) => {
                self.position_in_game(setter, &id, ply as usize).await
            }
            (None, (None, None), (Some(house_id), moves)) => {
                Ok(TaskPosition { house_id, moves: moves.unwrap_or_default(), is_puzzle: false })
            }
            _ => Err(bad_task("source")),
        }
    }

    /// The position after the first `plies` moves of a finished game.
    async fn position_in_game(
        &self,
        setter: Setter<'_>,
        game_id: &GameId,
        plies: usize,
    ) -> Result<TaskPosition> {
        let sheet = games::find(&self.db, game_id).await?;
        self.check_may_hand_out(setter, &sheet).await?;
        if sheet.result.is_none() {
            return Err(Code::GameNotOver.into());
        }
        let moves = sheet.walls().get(..plies).ok_or_else(|| bad_task("ply"))?.to_vec();
        Ok(TaskPosition { house_id: sheet.house.id.clone(), moves, is_puzzle: false })
    }

    /// A class's game makes tasks only for that class. Any other private game makes them only for its
    /// players and its tournament's organisers.
    async fn check_may_hand_out(&self, setter: Setter<'_>, sheet: &Scoresheet) -> Result<()> {
        if let Some(class) = &sheet.class_id {
            return match class_members::role_in(&self.db, class, setter.teacher).await? {
                None => Err(Code::GameNotFound.into()),
                Some(ClassRole::Teacher) if setter.class == Some(class) => Ok(()),
                Some(_) => Err(Code::OutsideClass.into()),
            };
        }
        if !sheet.private || sheet.role_of(setter.teacher).is_some() {
            return Ok(());
        }
        if let Some(tournament) = &sheet.tournament
            && sql::is_organiser(&self.db, &tournament.id, setter.teacher).await?
        {
            return Ok(());
        }
        Err(Code::PrivateGame.into())
    }
}

fn bad_task(why: &str) -> Error {
    Code::BadTask.with(json!({"why": why}))
}
