//! The HTTP API. Each route's description in OpenAPI is generated from its handler.

mod accounts;
mod complaints;
mod contract;
mod device;
mod export;
mod games;
mod homework;
mod houses;
mod inbox;
mod lobbies;
mod marks;
mod members;
mod moderation;
mod organising;
mod people;
mod players;
mod puzzles;
mod recovery;
mod shares;
mod spreadsheet;
mod standings;
mod studies;
mod tournaments;

use std::sync::Arc;

use axum::routing::get;
use axum::{Extension, Json, Router, middleware};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;

use crate::app::App;
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::storage::Window;
use crate::web::http::{self, Site};

pub const PREFIX: &str = "/api/v1";

pub type Routes = OpenApiRouter<Arc<App>>;

fn routes() -> Routes {
    let parts = [
        accounts::routes,
        device::routes,
        recovery::routes,
        members::routes,
        complaints::routes,
        moderation::routes,
        players::routes,
        people::routes,
        inbox::routes,
        export::routes,
        houses::routes,
        lobbies::routes,
        games::routes,
        studies::routes,
        puzzles::routes,
        homework::routes,
        marks::routes,
        tournaments::routes,
        organising::routes,
        standings::routes,
        super::socket::routes,
    ];
    parts.into_iter().fold(Routes::new(), |all, part| all.merge(part()))
}

pub fn router(app: &Arc<App>) -> Router<Arc<App>> {
    Router::from(routes())
        .route(
            "/openapi.json",
            get(async |Extension(site): Extension<Site>| Json(contract::open_api(&site.base))),
        )
        .route("/socket.schema.json", get(async || Json(contract::socket_schema())))
        .fallback(async || Error::from(Code::NotFound))
        .layer(middleware::from_fn_with_state(app.clone(), shares::keep_to_share))
        .layer(middleware::from_fn_with_state(app.clone(), http::guard))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Paging {
    /// The `next` of the page before.
    after: Option<String>,
    /// From 1 to 100; 30 if left out.
    limit: Option<usize>,
}

impl Paging {
    fn limit(&self) -> usize {
        self.limit.unwrap_or(limits::DEFAULT_PAGE).clamp(1, limits::LARGEST_PAGE)
    }

    fn window(&self) -> Result<Window> {
        let limit = self.limit();
        given(self.after.clone())
            .map_or(Ok(Window::first(limit)), |cursor| Window::after(&cursor, limit))
    }
}

/// A form sends an empty value for a filter that is not set.
fn given(param: Option<String>) -> Option<String> {
    param.filter(|value| !value.is_empty())
}
