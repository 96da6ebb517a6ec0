//! Who reviews a game: the server that stores it, or the engine on this machine.

use std::sync::Arc;
use std::time::Duration;

use catchme_engine::{self as engine, Limits};
use catchme_protocol::{Analysis, Game, Line, Report, Review, WallId};
use catchme_rules::{House, Position};
use reqwest::Method;

use crate::failure::{Failure, Result};
use crate::server::Api;

const REVIEW: Duration = Duration::from_secs(1);
const ANALYSIS: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Analyst {
    pub house: Arc<House>,
    /// `None` offline.
    pub api: Option<Api>,
}

impl Analyst {
    /// What is known within a second or so. While that is `proving`, ask again and `wait`.
    pub async fn review(self, game: Game, wait: bool) -> Result<Review> {
        if let Some(api) = &self.api {
            let request = api.request(Method::GET, &["games", &game.id, "review"]);
            return api.answer(request.query(&[("wait", wait)])).await;
        }
        aside(move || {
            let limits = if wait { Limits::default() } else { Limits::within(REVIEW) };
            let found = engine::lesson(&self.house, &game.moves, game.opening.len(), &limits);
            Ok(Review::from_engine(
                found.map_err(Failure::refused)?,
                &self.house,
                game.opening.len(),
            ))
        })
        .await
    }

    pub async fn analyse(self, line: Line) -> Result<Analysis> {
        if let Some(api) = &self.api {
            return api.post(&["analysis"], &line).await;
        }
        let moves: &[WallId] = &line.moves;
        let position = Position::after(&self.house, moves).map_err(Failure::refused)?;
        let think = move || engine::analyse(&self.house, &position, &Limits::within(ANALYSIS));
        Ok(aside(think).await.into())
    }
}

/// How a house plays, worked out on this machine.
pub fn report(house: &House) -> Report {
    engine::report(house, &Limits::default()).into()
}

async fn aside<T: Send + 'static>(think: impl FnOnce() -> T + Send + 'static) -> T {
    tokio::task::spawn_blocking(think).await.expect("the engine does not panic")
}
