//! Making a set, and finding its tasks.

use catchme_protocol::{GameId, HomeworkId, HouseId, NewHomework, PlayerId, TaskSource, WallId};
use serde_json::json;

use super::sql::NewTask;
use super::{HomeworkSets, sql};
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::base::{limits, names};
use crate::features::games;

/// About what a set or a task takes on disk.
const BYTES: usize = 500;

impl HomeworkSets {
    /// Returns its id.
    pub async fn create(
        &self,
        client: &Client,
        author: PlayerId,
        new: NewHomework,
    ) -> Result<String> {
        let title = names::clean(&new.title, limits::HOMEWORK_TITLE_CHARS)?;
        self.rates.games.check(&author)?;
        let first = match new.task {
            Some(source) => Some(self.find_task(client, &author, source).await?),
            None => None,
        };
        self.rates.disk.spend(client, BYTES)?;
        sql::add_homework(&self.db, author, title, first).await
    }

    pub async fn rename(&self, id: &str, author: PlayerId, title: &str) -> Result<()> {
        let title = names::clean(title, limits::HOMEWORK_TITLE_CHARS)?;
        self.rates.games.check(&author)?;
        sql::rename_homework(&self.db, id, author, title).await
    }

    pub async fn add_task(
        &self,
        client: &Client,
        id: &str,
        author: PlayerId,
        source: TaskSource,
    ) -> Result<()> {
        self.check_author(id, &author).await?;
        let task = self.find_task(client, &author, source).await?;
        sql::add_task(&self.db, id, author, task).await
    }

    pub async fn check_author(&self, id: &str, player: &str) -> Result<()> {
        let is_author = sql::homework(&self.db, id, None).await?.author.id == player;
        if is_author { Ok(()) } else { Err(Code::NotYourHomework.into()) }
    }

    /// Solves the position, and refuses one that has no win to find.
    async fn find_task(
        &self,
        client: &Client,
        author: &PlayerId,
        source: TaskSource,
    ) -> Result<NewTask> {
        let is_puzzle = source.puzzle_id.is_some();
        let (house_id, moves) = match (source.puzzle_id, source.game_id, source.ply) {
            (Some(id), None, None) => {
                let puzzle = self.puzzles.puzzle(&id).await?;
                (puzzle.house_id.clone(), puzzle.moves.clone())
            }
            (None, Some(id), Some(ply)) => self.position_in_game(author, &id, ply as usize).await?,
            _ => return Err(bad_task("source")),
        };
        let house = self.open_house(&house_id, is_puzzle).await?;
        let answer = self.puzzles.judge.answer(client, &house, &moves).await?;
        // It may have been sealed during the search, and even a refusal tells who is winning.
        self.open_house(&house_id, is_puzzle).await?;
        if answer.winning.is_empty() {
            return Err(bad_task(if answer.line.is_empty() { "over" } else { "lost" }));
        }
        self.rates.disk.spend(client, BYTES)?;
        Ok(NewTask { house_id, moves, is_puzzle, answer })
    }

    /// A finished game's house and first moves. A private game is not for a spectator to hand out.
    async fn position_in_game(
        &self,
        author: &PlayerId,
        game_id: &GameId,
        ply: usize,
    ) -> Result<(HouseId, Vec<WallId>)> {
        let sheet = games::find(&self.db, game_id).await?;
        if sheet.private && sheet.role_of(author).is_none() {
            let tournament = sheet.tournament.as_ref().ok_or(Code::PrivateGame)?;
            if !sql::is_organiser(&self.db, &tournament.id, author).await? {
                return Err(Code::PrivateGame.into());
            }
        }
        sheet.result.ok_or(Code::GameNotOver)?;
        let moves = sheet.walls().get(..ply).ok_or_else(|| bad_task("ply"))?.to_vec();
        Ok((sheet.house.id.clone(), moves))
    }

    /// Deletes the author's set, with everybody's work on it.
    pub async fn delete(&self, id: &HomeworkId, author: PlayerId) -> Result<()> {
        sql::delete_homework(&self.db, id, author).await
    }

    /// Removes a task from the author's set, with everybody's work on that task.
    pub async fn remove_task(&self, id: &HomeworkId, author: PlayerId, task: i64) -> Result<()> {
        sql::remove_task(&self.db, id, author, task).await
    }

    /// Removes a pupil's work from the author's set.
    pub async fn remove_pupil(
        &self,
        id: &HomeworkId,
        author: PlayerId,
        pupil: PlayerId,
    ) -> Result<()> {
        sql::pupils::remove_pupil(&self.db, id, author, pupil.to_string()).await
    }
}

fn bad_task(why: &str) -> Error {
    Code::BadTask.with(json!({"why": why}))
}
