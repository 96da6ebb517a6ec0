//! The routes about puzzles.

use catchme_protocol::{
    Attempt, Grade, PuzzleCard, PuzzleId, PuzzleJudgement, Role, Theme, WallId,
};
use reqwest::{Method, RequestBuilder};
use serde::Serialize;

use super::api::Api;
use crate::failure::Result;

/// What the user wants of the next puzzle. Without a grade, the server picks one near their rating.
#[derive(Clone, Copy, Default, Serialize)]
pub struct PuzzleFilter {
    pub grade: Option<Grade>,
    pub role: Option<Role>,
    pub theme: Option<Theme>,
}

pub enum WhichPuzzle {
    /// Any that passes the filter, except the one that the user is `leaving`.
    Next {
        leaving: Option<PuzzleId>,
    },
    Daily,
    WithId(PuzzleId),
}

impl Api {
    /// A puzzle, with the user's progress. The `filter` matters only for [`WhichPuzzle::Next`].
    pub async fn puzzle(&self, which: &WhichPuzzle, filter: PuzzleFilter) -> Result<PuzzleCard> {
        match which {
            WhichPuzzle::Next { leaving } => {
                let request = self.dated_request(Method::GET, &["puzzles", "next"]);
                self.fetch_json(request.query(&filter).query(&[("leaving", leaving)])).await
            }
            WhichPuzzle::Daily => {
                self.fetch_json(self.dated_request(Method::GET, &["puzzles", "daily"])).await
            }
            WhichPuzzle::WithId(id) => {
                self.fetch_json(self.dated_request(Method::GET, &["puzzles", id, "card"])).await
            }
        }
    }

    /// Has the last of `moves` judged. They are both sides' moves since the puzzle's start.
    pub async fn move_in_puzzle(
        &self,
        id: &PuzzleId,
        moves: Vec<WallId>,
    ) -> Result<PuzzleJudgement> {
        let request = self.dated_request(Method::POST, &["puzzles", id, "moves"]);
        self.fetch_json(request.json(&Attempt { moves })).await
    }

    /// Asks for the solution, after which the puzzle no longer counts as solved at the first try.
    pub async fn puzzle_solution(&self, id: &PuzzleId) -> Result<PuzzleJudgement> {
        self.fetch_json(self.dated_request(Method::POST, &["puzzles", id, "solution"])).await
    }

    /// A request that names this machine's clock, so that the server's today is the user's.
    fn dated_request(&self, method: Method, route: &[&str]) -> RequestBuilder {
        let minutes = jiff::ZonedDateTime::now().offset().seconds() / 60;
        self.request(method, route).query(&[("utc_offset", minutes.clamp(-720, 840))])
    }
}
