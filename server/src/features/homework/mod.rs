//! Homework: sets of positions to win, which their authors share by link.
//!
//! A task is the engine's word on a position. So one from a game is withheld, with its answer and
//! everybody's wrong moves, while its house is sealed. So is any task whose house is hidden or deleted.

mod authoring;
mod routes;
mod solving;
mod sql;

use std::sync::Arc;

use catchme_protocol::{
    self as wire, Exercise, Homework, HomeworkId, HomeworkSummary, HomeworkTask, HouseId, Page,
    PlayerId,
};
use catchme_rules::Position;
use serde_json::{Value, json};

pub use self::routes::routes;
pub use self::sql::player_data::player_tables;
use self::sql::{NewTask, StoredTask};
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::base::rates::Rates;
use crate::db::{Db, Window};
use crate::features::houses;
use crate::features::puzzles::Puzzles;
use crate::game::house::StoredHouse;

pub struct HomeworkSets {
    db: Arc<Db>,
    puzzles: Arc<Puzzles>,
    rates: Arc<Rates>,
}

impl HomeworkSets {
    pub fn new(db: Arc<Db>, puzzles: Arc<Puzzles>, rates: Arc<Rates>) -> HomeworkSets {
        HomeworkSets { db, puzzles, rates }
    }

    /// Only its author is given the answers, and other people's work.
    pub async fn view(&self, id: &str, viewer: Option<&str>) -> Result<Homework> {
        let summary = sql::homework(&self.db, id, viewer).await?;
        let is_author = viewer == Some(&summary.author.id);
        let mut pupils = match viewer {
            Some(viewer) => {
                sql::pupils::pupils(&self.db, id, (!is_author).then_some(viewer)).await?
            }
            None => Vec::new(),
        };
        let tasks = self.tasks(id, is_author).await?;
        for work in pupils.iter_mut().flat_map(|pupil| &mut pupil.work) {
            if !tasks.iter().any(|task| task.id == work.task_id && task.exercise.is_some()) {
                work.slips.clear();
            }
        }
        Ok(Homework { summary, tasks, pupils, link: None })
    }

    /// A set without its tasks and its pupils.
    async fn summary(&self, id: &HomeworkId) -> Result<HomeworkSummary> {
        sql::homework(&self.db, id, None).await
    }

    /// The sets that the player has `started` as a pupil, or else those that they have made.
    async fn list(
        &self,
        player: &PlayerId,
        started: bool,
        window: Window,
    ) -> Result<Page<HomeworkSummary>> {
        sql::homework_of(&self.db, player, started, window).await
    }

    /// The sets that a player has made, and their own work on others. `None` if there is neither.
    pub async fn export(&self, player: &str) -> Result<Option<Value>> {
        let (mut made, mut started) = (Vec::new(), Vec::new());
        for (sets, is_started) in [(&mut made, false), (&mut started, true)] {
            let mut window = Some(Window::first(limits::LARGEST_PAGE));
            while let Some(part) = window {
                let page = sql::homework_of(&self.db, player, is_started, part).await?;
                for summary in page.items {
                    let mut set = self.view(&summary.id, Some(player)).await?;
                    set.pupils.retain(|pupil| pupil.player.id == player);
                    sets.push(set);
                }
                window = page.next.map(|cursor| Window::after(&cursor, part.limit)).transpose()?;
            }
        }
        Ok((made.len() + started.len() > 0).then(|| json!({"made": made, "started": started})))
    }

    async fn tasks(&self, id: &str, with_answers: bool) -> Result<Vec<HomeworkTask>> {
        let mut tasks = Vec::new();
        for StoredTask { id, task } in sql::homework_tasks(&self.db, id).await? {
            let (exercise, withheld) = match self.open_house(&task.house_id, task.is_puzzle).await {
                Ok(house) => (Some(exercise(&house, task, with_answers)?), None),
                Err(error) if matches!(error.code, Code::HouseSealed | Code::HouseNotFound) => {
                    (None, Some(error.code.name().to_owned()))
                }
                Err(error) => return Err(error),
            };
            tasks.push(HomeworkTask { id, exercise, withheld });
        }
        Ok(tasks)
    }

    /// A task's house, unless the task is to be withheld.
    async fn open_house(&self, house_id: &HouseId, is_puzzle: bool) -> Result<Arc<StoredHouse>> {
        let house = houses::find_house(&self.db, house_id).await?;
        if house.closed {
            return Err(Code::HouseNotFound.into());
        } else if !is_puzzle {
            houses::check_unsealed(&self.db, &house.plan, None).await?;
        }
        Ok(house)
    }
}

fn exercise(house: &StoredHouse, task: NewTask, with_answer: bool) -> Result<Exercise> {
    let position = Position::after(&house.plan, &task.moves)?;
    let position = wire::Position::new(&house.plan, &position, None);
    let depth = task.answer.line.len() as u32;
    let role = wire::Role::to_move_after(task.moves.len());
    let answer = with_answer.then_some(task.answer);
    Ok(Exercise { house_id: task.house_id, moves: task.moves, role, depth, position, answer })
}
