//! The routes and pages of houses, and of positions in them.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use axum::{Extension, Json};
use catchme_protocol::{
    Draft, House, HouseChange, HouseId, Line, Page, PlayerId, Position, WallId,
};
use catchme_rules as rules;
use serde::Deserialize;
use serde_json::json;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{HouseFilter, Houses};
use super::{read_house, read_house_choices};
use crate::base::error::{Code, Result};
use crate::http::{
    File, HouseFile, Input, Me, PageRequest, Paging, Params, Preview, Read, Routes, Visit, Visitor,
    WebPage, given,
};

pub fn routes() -> Routes<Arc<Houses>> {
    let page = WebPage::new;
    Routes::new()
        .api(routes!(list_houses, upload_house))
        .api(routes!(check_house))
        .api(routes!(draft_house))
        .api(routes!(file_position))
        .api(routes!(house, publish_house, delete_house))
        .api(routes!(position))
        .page("/houses", page("houses").with_reads(shelves_reads))
        .page_with("/houses/{id}", page("house").with_reads(house_reads), house_page)
        .page_with(
            "/houses/{id}/sheet",
            page("sheet").with_reads(|page| vec![read_house(page.id())]),
            house_page,
        )
        .page("/editor", page("editor").with_styles(&["editor"]).with_reads(editor_reads))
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

/// Moves in a query, for the routes whose body is a house file.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct MovesParam {
    /// The walls crossed, the Gangster's first, as in `1,2,5`.
    moves: Option<String>,
}

impl MovesParam {
    pub fn walls(&self) -> Result<Vec<WallId>> {
        let text = self.moves.as_deref().unwrap_or_default();
        let numbers = text.split([',', ' ']).filter(|number| !number.is_empty());
        let walls: Result<_, _> = numbers.map(|number| number.parse().map(WallId)).collect();
        walls.map_err(|_| Code::BadRequest.because("`moves` must be walls' numbers, as in 1,2,5"))
    }
}

/// List houses
#[utoipa::path(
    get,
    path = "/houses",
    params(Search, Paging),
    responses((status = OK, description = "Built-in and published houses", body = Page<House>)),
)]
async fn list_houses(
    State(houses): State<Arc<Houses>>,
    Extension(visitor): Extension<Visitor>,
    Params(search): Params<Search>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<House>>> {
    let author = given(search.author).map(PlayerId::from);
    let text = given(search.q);
    let me = visitor.client.player;
    let includes_unlisted = match &author {
        Some(author) => me.as_ref() == Some(author),
        None => text.is_some(),
    };
    let filter = HouseFilter {
        builtin: search.builtin,
        author,
        search: text,
        unlisted_of: if includes_unlisted { me } else { None },
        with_hidden: search.with_hidden.unwrap_or(false),
    };
    houses.list(&filter, paging.window()?).await.map(Json)
}

/// Upload a house
#[utoipa::path(
    post,
    path = "/houses",
    params(Naming),
    security(("token" = [])),
    request_body(content = String, content_type = "text/plain"),
    responses((status = OK, description = "The house, unlisted", body = House)),
)]
async fn upload_house(
    State(houses): State<Arc<Houses>>,
    Extension(visitor): Extension<Visitor>,
    _: Me,
    Params(naming): Params<Naming>,
    File(file): HouseFile,
) -> Result<Json<House>> {
    houses.upload(&visitor.client, file, naming.name).await.map(Json)
}

/// Check a house file
#[utoipa::path(
    post,
    path = "/houses/check",
    params(Naming),
    request_body(content = String, content_type = "text/plain"),
    responses((status = OK, description = "The house as read. Nothing is stored", body = House)),
)]
async fn check_house(
    State(houses): State<Arc<Houses>>,
    Extension(visitor): Extension<Visitor>,
    Params(naming): Params<Naming>,
    File(file): HouseFile,
) -> Result<Json<House>> {
    let reading = houses.read(&visitor.client, file, naming.name).await?;
    // A house that is not stored has an empty id.
    Ok(Json(House::from_reading("", &reading)))
}

/// Read a house file for an editor
#[utoipa::path(
    post,
    path = "/houses/draft",
    params(Naming),
    request_body(content = String, content_type = "text/plain"),
    responses((
        status = OK,
        description = "All that could be read, even of a faulty file. Nothing is stored",
        body = Draft,
    )),
)]
async fn draft_house(
    State(houses): State<Arc<Houses>>,
    Extension(visitor): Extension<Visitor>,
    Params(naming): Params<Naming>,
    File(file): HouseFile,
) -> Result<Json<Draft>> {
    houses.read_draft(&visitor.client, file, naming.name).await.map(Json)
}

/// A house
#[utoipa::path(
    get,
    path = "/houses/{id}",
    params(("id" = String, Path)),
    responses((status = OK, description = "The house", body = House)),
)]
async fn house(
    State(houses): State<Arc<Houses>>,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<HouseId>,
) -> Result<Json<House>> {
    houses.describe_to(visitor.client.player.as_ref(), &id).await.map(Json)
}

/// Publish, withdraw or rename my house
#[utoipa::path(
    patch,
    path = "/houses/{id}",
    params(("id" = String, Path)),
    security(("token" = [])),
    request_body = HouseChange,
    responses((status = OK, description = "The house", body = House)),
)]
async fn publish_house(
    State(houses): State<Arc<Houses>>,
    Me(me): Me,
    Path(id): Path<HouseId>,
    Input(change): Input<HouseChange>,
) -> Result<Json<House>> {
    houses.change(&id, me.id(), change).await?;
    houses.describe(&id).await.map(Json)
}

/// Delete my house
///
/// It leaves every list and takes no new games. If games or studies use it, its plan stays for them.
#[utoipa::path(
    delete,
    path = "/houses/{id}",
    params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = NO_CONTENT, description = "Deleted")),
)]
async fn delete_house(
    State(houses): State<Arc<Houses>>,
    Me(me): Me,
    Path(id): Path<HouseId>,
) -> Result<StatusCode> {
    houses.delete(id, me.id()).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The position after some moves
#[utoipa::path(
    post,
    path = "/positions",
    request_body = Line,
    responses((status = OK, description = "The position. Nothing is stored", body = Position)),
)]
async fn position(
    State(houses): State<Arc<Houses>>,
    Input(line): Input<Line>,
) -> Result<Json<Position>> {
    let house = houses.find(&line.house_id).await?;
    position_after(&house.plan, &line.moves).map(Json)
}

/// The position after some moves in a house file
#[utoipa::path(
    post,
    path = "/houses/position",
    params(MovesParam),
    request_body(content = String, content_type = "text/plain"),
    responses((status = OK, description = "The position. Nothing is stored", body = Position)),
)]
async fn file_position(
    State(houses): State<Arc<Houses>>,
    Extension(visitor): Extension<Visitor>,
    Params(moves): Params<MovesParam>,
    File(file): HouseFile,
) -> Result<Json<Position>> {
    let moves = moves.walls()?;
    let reading = houses.read(&visitor.client, file, None).await?;
    position_after(&reading.house, &moves).map(Json)
}

fn position_after(house: &rules::House, moves: &[WallId]) -> Result<Position> {
    let position = rules::Position::after(house, moves)?;
    Ok(Position::new(house, &position, None))
}

async fn house_page(
    State(houses): State<Arc<Houses>>,
    visit: Visit,
    Path(id): Path<HouseId>,
) -> Response {
    let house = match houses.find(&id).await {
        Ok(house) => house,
        Err(error) => return visit.error(&error),
    };
    let rooms = visit.words.say("count-rooms", &json!({"count": house.plan.rooms().len()}));
    let walls = visit.words.say("count-walls", &json!({"count": house.plan.walls().len()}));
    let name = visit.house_name(&house);
    visit.with_preview(Preview::of_house(&house.id)).page(name, Some(format!("{rooms}, {walls}")))
}

fn shelves_reads(page: &PageRequest) -> Vec<Read> {
    if let Some(words) = page.query("q") {
        return vec![Read::get(format!("/houses?q={words}"))];
    }
    let mut reads = vec![Read::get("/houses?builtin=true"), Read::get("/houses?builtin=false")];
    if let Some(me) = page.reader_id() {
        reads.push(Read::get(format!("/houses?author={me}&with_hidden=true")));
    }
    reads
}

fn house_reads(page: &PageRequest) -> Vec<Read> {
    let id = page.id();
    vec![read_house(id), Read::get(format!("/houses/{id}/results"))]
}

fn editor_reads(page: &PageRequest) -> Vec<Read> {
    let mut reads = read_house_choices(page);
    reads.extend(page.query("from").map(read_house));
    reads
}
