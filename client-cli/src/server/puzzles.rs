//! The routes of puzzles that count for a player.

use catchme_protocol::{
    Attempt, Grade, PuzzleCard, PuzzleId, PuzzleJudgement, Role, Theme, WallId,
};
use reqwest::Method;
use serde::Serialize;

use super::Api;
use crate::failure::Result;

/// What the user wants of the next puzzle. Without a grade, it is near their rating.
#[derive(Clone, Copy, Default, Serialize)]
pub struct PuzzleWish {
    pub grade: Option<Grade>,
    pub role: Option<Role>,
    pub theme: Option<Theme>,
}

impl Api {
    pub async fn next_puzzle(
        &self,
        wish: PuzzleWish,
        leaving: Option<&PuzzleId>,
    ) -> Result<PuzzleCard> {
        let request = self.request(Method::GET, &["puzzles", "next"]);
        self.answer(request.query(&wish).query(&[("leaving", leaving)])).await
    }

    pub async fn daily_puzzle(&self) -> Result<PuzzleCard> {
        self.get(&["puzzles", "daily"]).await
    }

    pub async fn puzzle(&self, id: &PuzzleId) -> Result<PuzzleCard> {
        self.get(&["puzzles", id, "card"]).await
    }

    /// Judges the last of `moves`, which are both sides' since the puzzle's start.
    pub async fn move_in_puzzle(
        &self,
        id: &PuzzleId,
        moves: Vec<WallId>,
    ) -> Result<PuzzleJudgement> {
        self.post(&["puzzles", id, "moves"], &Attempt { moves }).await
    }

    pub async fn solution(&self, id: &PuzzleId) -> Result<PuzzleJudgement> {
        self.answer(self.request(Method::POST, &["puzzles", id, "solution"])).await
    }
}
