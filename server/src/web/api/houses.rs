//! Houses, and positions in them.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use catchme_protocol::{ByRole, House, HouseResults, Line, Page, Position, Publication};
use catchme_rules as rules;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{Paging, Routes, given};
use crate::base::error::Result;
use crate::storage::HouseFilter;
use crate::web::http::{File, Input, Me, Params, Shared, Visitor};

pub type HouseFile = File<{ rules::limits::FILE_BYTES }>;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_houses, upload_house))
        .routes(routes!(check_house))
        .routes(routes!(house, publish_house, delete_house))
        .routes(routes!(house_results))
        .routes(routes!(position))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// Only the built-in houses, or none of them.
    builtin: Option<bool>,
    /// A player's id. Authors also see their own unlisted houses.
    author: Option<String>,
    /// Part of the name, in either letter case.
    q: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Naming {
    /// The name to take if the file has none.
    name: Option<String>,
}

/// List houses
#[utoipa::path(get, path = "/houses", params(Search, Paging), responses((status = OK, description = "Built-in and published houses", body = Page<House>)))]
async fn list_houses(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Params(search): Params<Search>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<House>>> {
    let author = given(search.author);
    let with_unlisted = author.as_deref().is_some_and(|author| visitor.is(author));
    let filter = HouseFilter {
        builtin: search.builtin,
        author,
        search: given(search.q).as_deref().map(rules::text::one_line),
        with_unlisted,
    };
    app.store.houses(&filter, paging.window()?).await.map(Json)
}

/// Upload a house
#[utoipa::path(post, path = "/houses", params(Naming), security(("token" = [])), request_body(content = String, content_type = "text/plain"), responses((status = OK, description = "The house, unlisted", body = House)))]
async fn upload_house(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    _: Me,
    Params(naming): Params<Naming>,
    File(file): HouseFile,
) -> Result<Json<House>> {
    app.houses.upload(&visitor.client, file, naming.name).await.map(Json)
}

/// Check a house file
#[utoipa::path(post, path = "/houses/check", params(Naming), request_body(content = String, content_type = "text/plain"), responses((status = OK, description = "The house as read. Nothing is stored", body = House)))]
async fn check_house(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Params(naming): Params<Naming>,
    File(file): HouseFile,
) -> Result<Json<House>> {
    Ok(Json(House::from_reading("", &app.houses.read(&visitor.client, file, naming.name).await?)))
}

/// A house
#[utoipa::path(get, path = "/houses/{id}", params(("id" = String, Path)), responses((status = OK, description = "The house", body = House)))]
async fn house(State(app): Shared, Path(id): Path<String>) -> Result<Json<House>> {
    app.store.listed_house(&id).await.map(Json)
}

/// Publish or withdraw my house
#[utoipa::path(patch, path = "/houses/{id}", params(("id" = String, Path)), security(("token" = [])), request_body = Publication, responses((status = OK, description = "The house", body = House)))]
async fn publish_house(
    State(app): Shared,
    Me(me): Me,
    Path(id): Path<String>,
    Input(publication): Input<Publication>,
) -> Result<Json<House>> {
    app.store.publish_house(id.as_str().into(), me.id(), publication.published).await?;
    app.store.listed_house(&id).await.map(Json)
}

/// Delete my house
///
/// It leaves every list and takes no new games. If games were played in it, its plan stays for them.
#[utoipa::path(delete, path = "/houses/{id}", params(("id" = String, Path)), security(("token" = [])), responses((status = NO_CONTENT, description = "Deleted")))]
async fn delete_house(
    State(app): Shared,
    Me(me): Me,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    app.store.delete_house(id.as_str().into(), me.id()).await?;
    app.moderation.obey_orders().await;
    Ok(StatusCode::NO_CONTENT)
}

/// A house's results between people
#[utoipa::path(get, path = "/houses/{id}/results", params(("id" = String, Path)), responses((status = OK, description = "Wins by role", body = HouseResults)))]
async fn house_results(State(app): Shared, Path(id): Path<String>) -> Result<Json<HouseResults>> {
    let tallies = app.store.tallies(&app.store.house(&id).await?.id).await?;
    Ok(Json(HouseResults { wins: ByRole::from_fn(|role| tallies[role].won) }))
}

/// The position after some moves
#[utoipa::path(post, path = "/positions", request_body = Line, responses((status = OK, description = "The position. Nothing is stored", body = Position)))]
async fn position(State(app): Shared, Input(line): Input<Line>) -> Result<Json<Position>> {
    let house = app.store.house(&line.house_id).await?;
    Ok(Json(Position::new(&house.plan, &rules::Position::after(&house.plan, &line.moves)?, None)))
}
