//! Reviews of games and analyses of positions: from the server, or from the engine on this machine.

use std::sync::Arc;
use std::time::Duration;

use catchme_engine::{self as engine, Limits};
use catchme_protocol::{Analysis, Game, Line, Review};
use catchme_rules::{House, Position};
use reqwest::Method;

use crate::failure::{Failure, Result};
use crate::server::Api;

/// How long the engine searches offline, for a first review or for one position.
const QUICK_SEARCH: Duration = Duration::from_secs(1);

/// Analyses games in one house.
#[derive(Clone)]
pub struct Analyst {
    pub house: Arc<House>,
    /// The server to ask. Without one, the engine runs on this machine.
    pub api: Option<Api>,
}

impl Analyst {
    /// What can be found out within a second or so. If the answer is still `proving`,
    /// [`Analyst::fuller_review`] gives a better one.
    pub async fn quick_review(self, game: Game) -> Result<Review> {
        self.review(game, false).await
    }

    /// Waits for the search to get further. The answer may again be `proving`.
    pub async fn fuller_review(self, game: Game) -> Result<Review> {
        self.review(game, true).await
    }

    async fn review(self, game: Game, wait: bool) -> Result<Review> {
        if let Some(api) = &self.api {
            let request = api.request(Method::GET, &["games", &game.id, "review"]);
            return api.fetch_json(request.query(&[("wait", wait)])).await;
        }
        on_another_thread(move || {
            let threads = std::thread::available_parallelism().map_or(1, usize::from);
            let fuller = Limits { threads, ..Limits::default() };
            let limits = if wait { fuller } else { Limits::within(QUICK_SEARCH) };
            let opening_plies = game.opening.len();
            let lesson = engine::lesson(&self.house, &game.moves, opening_plies, &limits)
                .map_err(Failure::refused)?;
            Ok(Review::from_engine(lesson, &self.house, opening_plies))
        })
        .await
    }

    /// Analyses the position at the end of `line`.
    pub async fn analyse(self, line: Line) -> Result<Analysis> {
        if let Some(api) = &self.api {
            return api.post(&["analysis"], &line).await;
        }
        let position = Position::after(&self.house, &line.moves).map_err(Failure::refused)?;
        let search = move || engine::analyse(&self.house, &position, &Limits::within(QUICK_SEARCH));
        Ok(on_another_thread(search).await.into())
    }
}

async fn on_another_thread<T: Send + 'static>(search: impl FnOnce() -> T + Send + 'static) -> T {
    tokio::task::spawn_blocking(search).await.expect("the engine does not panic")
}
