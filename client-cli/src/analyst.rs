//! Who reviews a game: the server that stores it, or the engine on this machine.

use std::sync::Arc;
use std::time::Duration;

use catchme_engine::{self as engine, Limits};
use catchme_protocol::{Analysis, Game, Line, Mistake, Report, Review, Verdict, WallId};
use catchme_rules::{House, Position};

use crate::failure::{Failure, Result};
use crate::server::Api;

const REVIEW: Duration = Duration::from_secs(3);
const ANALYSIS: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Analyst {
    pub house: Arc<House>,
    /// `None` offline.
    pub api: Option<Api>,
}

impl Analyst {
    pub async fn review(self, game: Game) -> Result<Review> {
        if let Some(api) = &self.api {
            return api.get(&["games", &game.id, "review"]).await;
        }
        let think = move || engine::review(&self.house, &game.moves, &Limits::within(REVIEW));
        let review = aside(think).await.map_err(Failure::refused)?;
        Ok(Review {
            positions: review.positions.into_iter().map(analysis).collect(),
            mistakes: review.mistakes.into_iter().map(mistake).collect(),
        })
    }

    pub async fn analyse(self, line: Line) -> Result<Analysis> {
        if let Some(api) = &self.api {
            return api.post(&["analysis"], &line).await;
        }
        let moves: &[WallId] = &line.moves;
        let position = Position::after(&self.house, moves).map_err(Failure::refused)?;
        let think = move || engine::analyse(&self.house, &position, &Limits::within(ANALYSIS));
        Ok(analysis(aside(think).await))
    }
}

/// How a house plays, worked out on this machine.
pub fn report(house: &House) -> Report {
    let found = engine::report(house, &Limits::default());
    Report {
        gangster_share: f64::from(found.gangster_wins) / f64::from(found.games.max(1)),
        gangster_can_win: found.gangster_can_win,
        games: found.games,
        odd_spaces: found.odd_spaces,
        typical_plies: found.typical_plies,
        winner: found.winner,
    }
}

async fn aside<T: Send + 'static>(think: impl FnOnce() -> T + Send + 'static) -> T {
    tokio::task::spawn_blocking(think).await.expect("the engine does not panic")
}

fn analysis(engine::Analysis { winner, exact, plies, moves, line }: engine::Analysis) -> Analysis {
    let verdict =
        |engine::Verdict { wall, winner, exact, plies }| Verdict { wall, winner, exact, plies };
    Analysis { winner, exact, plies, moves: moves.into_iter().map(verdict).collect(), line }
}

fn mistake(engine::Mistake { ply, role, wall, better, exact }: engine::Mistake) -> Mistake {
    Mistake { ply: ply as u32, role, wall, better, exact }
}
