//! The routes of puzzles that count for a player, which the first release lacks.

use catchme_protocol::{Attempt, Grade, PuzzleCard, PuzzleJudgement, Role, Theme, WallId};
use reqwest::Method;
use serde::Serialize;

use super::Api;
use super::people::lacking;
use crate::failure::{Failure, Result};

/// What the user wants of the next puzzle. Without a grade, it is near their rating.
#[derive(Clone, Copy, Default, Serialize)]
pub struct PuzzleWish {
    pub grade: Option<Grade>,
    pub role: Option<Role>,
    pub theme: Option<Theme>,
}

impl Api {
    pub async fn next_puzzle(&self, wish: PuzzleWish, leaving: Option<&str>) -> Result<PuzzleCard> {
        let request = self.request(Method::GET, &["puzzles", "next"]);
        self.answer(request.query(&wish).query(&[("leaving", leaving)])).await.map_err(unnamed)
    }

    pub async fn daily_puzzle(&self) -> Result<PuzzleCard> {
        self.get(&["puzzles", "daily"]).await.map_err(unnamed)
    }

    pub async fn puzzle(&self, id: &str) -> Result<PuzzleCard> {
        self.get(&["puzzles", id, "card"]).await.map_err(|it| lacking(it, "server-without-puzzles"))
    }

    /// Judges the last of `moves`, which are both sides' since the puzzle's start.
    pub async fn move_in_puzzle(&self, id: &str, moves: Vec<WallId>) -> Result<PuzzleJudgement> {
        self.post(&["puzzles", id, "moves"], &Attempt { moves }).await
    }

    pub async fn solution(&self, id: &str) -> Result<PuzzleJudgement> {
        self.answer(self.request(Method::POST, &["puzzles", id, "solution"])).await
    }
}

/// An older server takes `next` and `daily` for ids.
fn unnamed(failure: Failure) -> Failure {
    match failure.is("puzzle_not_found") {
        true => Failure::Said(say!("server-without-puzzles")),
        false => failure,
    }
}
