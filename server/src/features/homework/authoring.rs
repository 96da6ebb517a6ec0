//! What an author does: making a set, and changing it.

use catchme_protocol::{GameId, HomeworkId, NewHomework, PlayerId, TaskSource};
use serde_json::json;

use super::task::{Task, TaskId, TaskPosition};
use super::{HomeworkSets, sql};
use crate::base::changes::Subject;
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::base::{limits, names};
use crate::features::games;
use crate::game::scoresheet::Scoresheet;

/// About what a set or a task takes on disk. It is charged to the client's allowance.
const STORED_BYTES: usize = 500;

impl HomeworkSets {
    /// Makes a set, with its first task if `new` names one.
    pub(super) async fn create(
        &self,
        client: &Client,
        author: PlayerId,
        new: NewHomework,
    ) -> Result<HomeworkId> {
        let title = names::clean(&new.title, limits::HOMEWORK_TITLE_CHARS)?;
        self.rates.actions.check(&author)?;
        let first_task = match new.task {
            Some(source) => Some(self.make_task(client, &author, source).await?),
            None => None,
        };
        self.rates.disk.spend(client, STORED_BYTES)?;
        sql::sets::add(&self.db, author, title, first_task).await
    }

    pub(super) async fn rename(
        &self,
        id: &HomeworkId,
        author: PlayerId,
        title: &str,
    ) -> Result<()> {
        let title = names::clean(title, limits::HOMEWORK_TITLE_CHARS)?;
        self.rates.actions.check(&author)?;
        sql::sets::rename(&self.db, id.clone(), author, title).await?;
        self.db.changes().note([Subject::Homework(id.clone())]);
        Ok(())
    }

    /// Deletes the author's set, with everybody's work on it.
    pub(super) async fn delete(&self, id: &HomeworkId, author: PlayerId) -> Result<()> {
        sql::sets::delete(&self.db, id.clone(), author).await?;
        self.db.changes().note([Subject::Homework(id.clone())]);
        Ok(())
    }

    pub(super) async fn add_task(
        &self,
        client: &Client,
        id: &HomeworkId,
        author: PlayerId,
        source: TaskSource,
    ) -> Result<()> {
        // The write checks this too. Checking first saves a search that would be of no use.
        self.check_author(id, &author).await?;
        let task = self.make_task(client, &author, source).await?;
        sql::tasks::add(&self.db, id.clone(), author, task).await?;
        self.db.changes().note([Subject::Homework(id.clone())]);
        Ok(())
    }

    /// Removes a task from the author's set, with everybody's work on that task.
    pub(super) async fn remove_task(
        &self,
        id: &HomeworkId,
        author: PlayerId,
        task_id: TaskId,
    ) -> Result<()> {
        sql::tasks::remove(&self.db, id.clone(), author, task_id).await?;
        self.db.changes().note([Subject::Homework(id.clone())]);
        Ok(())
    }

    /// Removes a pupil from the author's set, with all their work on it.
    pub(super) async fn remove_pupil(
        &self,
        id: &HomeworkId,
        author: PlayerId,
        pupil: PlayerId,
    ) -> Result<()> {
        sql::pupils::remove(&self.db, id.clone(), author, pupil.clone()).await?;
        self.db.changes().note([Subject::Pupil(id.clone(), pupil)]);
        Ok(())
    }

    /// Refuses anybody but the set's author.
    pub(super) async fn check_author(&self, id: &HomeworkId, player: &PlayerId) -> Result<()> {
        if self.summary(id).await?.author.id != *player {
            return Err(Code::NotYourHomework.into());
        }
        Ok(())
    }

    /// Solves the position that `source` names. Refuses one in which the player to move cannot win.
    async fn make_task(
        &self,
        client: &Client,
        author: &PlayerId,
        source: TaskSource,
    ) -> Result<Task> {
        let position = self.find_position(author, source).await?;
        let house = position.house(&self.db).await?;
        let answer = self.puzzles.judge().answer(client, &house, &position.moves).await?;
        // This comes before the refusals below, since even those tell who is winning.
        position.check_not_withheld(&self.db).await?;
        if answer.winning.is_empty() {
            let why = if answer.line.is_empty() { "over" } else { "lost" };
            return Err(bad_task(why));
        }
        self.rates.disk.spend(client, STORED_BYTES)?;
        Ok(Task { position, answer })
    }

    /// A source names either a puzzle, or a game and a ply.
    async fn find_position(&self, author: &PlayerId, source: TaskSource) -> Result<TaskPosition> {
        match source {
            TaskSource { puzzle_id: Some(id), game_id: None, ply: None } => {
                let puzzle = self.puzzles.find(&id).await?;
                Ok(TaskPosition {
                    house_id: puzzle.house_id.clone(),
                    moves: puzzle.moves.clone(),
                    is_puzzle: true,
                })
            }
            TaskSource { puzzle_id: None, game_id: Some(id), ply: Some(ply) } => {
                self.position_in_game(author, &id, ply as usize).await
            }
            _ => Err(bad_task("source")),
        }
    }

    /// The position after the first `plies` moves of a finished game.
    async fn position_in_game(
        &self,
        author: &PlayerId,
        game_id: &GameId,
        plies: usize,
    ) -> Result<TaskPosition> {
        let sheet = games::find(&self.db, game_id).await?;
        if !self.may_hand_out(author, &sheet).await? {
            return Err(Code::PrivateGame.into());
        }
        if sheet.result.is_none() {
            return Err(Code::GameNotOver.into());
        }
        let moves = sheet.walls().get(..plies).ok_or_else(|| bad_task("ply"))?.to_vec();
        Ok(TaskPosition { house_id: sheet.house.id.clone(), moves, is_puzzle: false })
    }

    /// Only a private game's players, and its tournament's organisers, may make tasks of it.
    async fn may_hand_out(&self, author: &PlayerId, sheet: &Scoresheet) -> Result<bool> {
        if !sheet.private || sheet.role_of(author).is_some() {
            return Ok(true);
        }
        match &sheet.tournament {
            Some(tournament) => sql::is_organiser(&self.db, &tournament.id, author).await,
            None => Ok(false),
        }
    }
}

fn bad_task(why: &str) -> Error {
    Code::BadTask.with(json!({"why": why}))
}
