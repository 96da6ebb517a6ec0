//! Houses, and positions in them.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use catchme_protocol::{
    ByRole, Draft, House, HouseChange, HouseResults, Line, Page, Position, WallId,
};
use catchme_rules as rules;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{Paging, Routes, given};
use crate::base::error::{Code, Result};
use crate::storage::HouseFilter;
use crate::web::http::{File, Input, Me, Params, Shared, Visitor};

pub type HouseFile = File<{ rules::limits::FILE_BYTES }>;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_houses, upload_house))
        .routes(routes!(check_house))
        .routes(routes!(draft_house))
        .routes(routes!(file_position))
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
    /// Part of the name. Letter case, accents, spaces and quotation marks do not matter. The caller's
    /// own unlisted houses are searched too.
    q: Option<String>,
    /// Whether the caller's own houses that a moderator has hidden are listed too.
    with_hidden: Option<bool>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Naming {
    /// The name to take if the file has none.
    name: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Moves {
    /// The walls crossed, the Gangster's first, as in `1,2,5`.
    moves: Option<String>,
}

impl Moves {
    pub fn walls(&self) -> Result<Vec<WallId>> {
        let numbers =
            self.moves.iter().flat_map(|it| it.split([',', ' '])).filter(|it| !it.is_empty());
        let walls: Result<_, _> = numbers.map(|number| number.parse().map(WallId)).collect();
        walls.map_err(|_| Code::BadRequest.because("`moves` must be walls' numbers, as in 1,2,5"))
    }
}

/// List houses
#[utoipa::path(get, path = "/houses", params(Search, Paging), responses((status = OK, description = "Built-in and published houses", body = Page<House>)))]
async fn list_houses(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Params(search): Params<Search>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<House>>> {
    let (author, text) = (given(search.author), given(search.q));
    let asks_for_own = |&me: &&str| author.as_deref().map_or(text.is_some(), |author| author == me);
    let unlisted_of = visitor.player_id().filter(asks_for_own).map(str::to_owned);
    let with_hidden = search.with_hidden.unwrap_or(false);
    let filter =
        HouseFilter { builtin: search.builtin, author, search: text, unlisted_of, with_hidden };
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

/// Read a house file for an editor
#[utoipa::path(post, path = "/houses/draft", params(Naming), request_body(content = String, content_type = "text/plain"), responses((status = OK, description = "All that could be read, even of a faulty file. Nothing is stored", body = Draft)))]
async fn draft_house(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Params(naming): Params<Naming>,
    File(file): HouseFile,
) -> Result<Json<Draft>> {
    app.houses.draft(&visitor.client, file, naming.name).await.map(Json)
}

/// A house
#[utoipa::path(get, path = "/houses/{id}", params(("id" = String, Path)), responses((status = OK, description = "The house", body = House)))]
async fn house(State(app): Shared, Path(id): Path<String>) -> Result<Json<House>> {
    app.store.listed_house(&id).await.map(Json)
}

/// Publish, withdraw or rename my house
#[utoipa::path(patch, path = "/houses/{id}", params(("id" = String, Path)), security(("token" = [])), request_body = HouseChange, responses((status = OK, description = "The house", body = House)))]
async fn publish_house(
    State(app): Shared,
    Me(me): Me,
    Path(id): Path<String>,
    Input(change): Input<HouseChange>,
) -> Result<Json<House>> {
    if change.name.is_some() {
        app.matches.check_may_rename(&me.id()).await?;
    }
    app.houses.change(&id, me.id(), change).await?;
    app.moderation.obey_orders().await;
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

/// The position after some moves in a house file
#[utoipa::path(post, path = "/houses/position", params(Moves), request_body(content = String, content_type = "text/plain"), responses((status = OK, description = "The position. Nothing is stored", body = Position)))]
async fn file_position(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Params(moves): Params<Moves>,
    File(file): HouseFile,
) -> Result<Json<Position>> {
    let (moves, house) =
        (moves.walls()?, app.houses.read(&visitor.client, file, None).await?.house);
    Ok(Json(Position::new(&house, &rules::Position::after(&house, &moves)?, None)))
}
