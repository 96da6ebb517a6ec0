//! A task: a position in which the player to move can win.
//!
//! A task tells what the engine thinks of its position. So a task that is not a puzzle is *withheld*
//! while its house is sealed, and so are its answer and everybody's wrong moves in it. Any task is
//! withheld once its house is hidden or deleted.

use std::sync::Arc;

use catchme_protocol::{self as wire, Exercise, ExerciseAnswer, HouseId, Role, WallId};
use catchme_rules::Position;

use crate::base::error::{Code, Error, Result};
use crate::db::Db;
use crate::features::houses;
use crate::game::house::StoredHouse;

/// The database numbers tasks, across all sets.
pub type TaskId = i64;

pub struct Task {
    pub position: TaskPosition,
    /// How to win, as the engine found when the task was added.
    pub answer: ExerciseAnswer,
}

/// Where a task begins.
pub struct TaskPosition {
    pub house_id: HouseId,
    pub moves: Vec<WallId>,
    /// Whether it is one of the site's puzzles. Those are public anyway, so no seal withholds them.
    pub is_puzzle: bool,
}

impl TaskPosition {
    /// Returns the position's house. If a task here must be withheld now, it fails with an error
    /// that [`is_withheld`] knows.
    pub async fn house(&self, db: &Db) -> Result<Arc<StoredHouse>> {
        let house = houses::find_house(db, &self.house_id).await?;
        if house.closed {
            return Err(Code::HouseNotFound.into());
        }
        if !self.is_puzzle {
            houses::check_unsealed(db, &house.plan, None).await?;
        }
        Ok(house)
    }

    /// Call this after a search, since the house may have been sealed while the search ran.
    pub async fn check_not_withheld(&self, db: &Db) -> Result<()> {
        self.house(db).await?;
        Ok(())
    }
}

/// Whether an error of [`TaskPosition::house`] is the reason for withholding a task.
pub fn is_withheld(error: &Error) -> bool {
    matches!(error.code, Code::HouseSealed | Code::HouseNotFound)
}

impl Task {
    /// The task as clients get it. `house` is the task's own.
    pub fn into_exercise(self, house: &StoredHouse, with_answer: bool) -> Result<Exercise> {
        let TaskPosition { house_id, moves, .. } = self.position;
        let position = Position::after(&house.plan, &moves)?;
        Ok(Exercise {
            house_id,
            role: Role::to_move_after(moves.len()),
            moves,
            depth: self.answer.line.len() as u32,
            position: wire::Position::new(&house.plan, &position, None),
            answer: with_answer.then_some(self.answer),
        })
    }
}
