//! Making a set, and finding its tasks.

use catchme_protocol::{HouseId, NewHomework, PlayerId, TaskSource, WallId};
use serde_json::json;

use super::Homeworks;
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::base::{limits, names};
use crate::storage::NewTask;

/// About what a set or a task takes on disk.
const BYTES: usize = 500;

impl Homeworks {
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
        self.store.add_homework(author, title, first).await
    }

    pub async fn rename(&self, id: &str, author: PlayerId, title: &str) -> Result<()> {
        let title = names::clean(title, limits::HOMEWORK_TITLE_CHARS)?;
        self.rates.games.check(&author)?;
        self.store.rename_homework(id, author, title).await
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
        self.store.add_task(id, author, task).await
    }

    pub async fn check_author(&self, id: &str, player: &str) -> Result<()> {
        let is_author = self.store.homework(id, None).await?.author.id == player;
        if is_author { Ok(()) } else { Err(Code::NotYourHomework.into()) }
    }

    /// Solves the position, and refuses one that has no win to find.
    async fn find_task(
        &self,
        client: &Client,
        author: &str,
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
        author: &str,
        game_id: &str,
        ply: usize,
    ) -> Result<(HouseId, Vec<WallId>)> {
        let sheet = self.store.game(game_id).await?;
        if sheet.private && sheet.role_of(author).is_none() {
            let tournament = sheet.tournament.as_ref().ok_or(Code::PrivateGame)?;
            if !self.store.is_organiser(&tournament.id, author).await? {
                return Err(Code::PrivateGame.into());
            }
        }
        sheet.result.ok_or(Code::GameNotOver)?;
        let moves = sheet.walls().get(..ply).ok_or_else(|| bad_task("ply"))?.to_vec();
        Ok((sheet.house.id.clone(), moves))
    }
}

fn bad_task(why: &str) -> Error {
    Code::BadTask.with(json!({"why": why}))
}
