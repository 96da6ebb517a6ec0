//! Games and their records, in the API and as pages.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use catchme_protocol::{Game, GameId, HouseId, HouseResults, Page, PlayerId, Reason, Record, Role};
use serde::Deserialize;
use serde_json::json;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::History;
use crate::base::error::{Code, Result};
use crate::features::games::{GameFilter, LocalDay, Period, ResultFilter};
use crate::features::houses::{read_house, read_house_choices, read_its_house};
use crate::http::{
    PageRequest, Paging, Params, Preview, Read, Routes, Visit, Visitor, WebPage, given,
};

pub fn routes() -> Routes<Arc<History>> {
    Routes::new()
        .api(routes!(list_games))
        .api(routes!(game))
        .api(routes!(record))
        .merge(super::records::routes())
        .merge(super::zips::routes())
        .api(routes!(house_results))
        .page("/games", WebPage::new("history").with_reads(history_reads))
        .page_with(
            "/games/{id}",
            WebPage::new("game")
                .with_words(&["journey"])
                .with_styles(&["journey"])
                .with_reads(game_reads),
            game_page,
        )
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// A player's id. The caller also sees the private games that they played in.
    player: Option<String>,
    /// With `player`: the other player's id.
    opponent: Option<String>,
    /// With `player`: their role, `gangster` or `sheriff`.
    role: Option<String>,
    /// A house's id.
    house: Option<String>,
    /// `live` or `finished`.
    status: Option<String>,
    /// The winning role, a reason, or with `player` also `won` or `lost`.
    result: Option<String>,
    /// The first day on which a game may have begun, such as `2026-03-01`.
    from: Option<String>,
    /// The last such day.
    to: Option<String>,
    /// How many minutes the caller's clock is ahead of UTC on those days. 0 if it is left out.
    utc_offset: Option<i64>,
    /// The same for the end of `to`, if the clocks have changed by then.
    end_utc_offset: Option<i64>,
}

impl Search {
    fn into_filter(self, visitor: &Visitor) -> Result<GameFilter> {
        let utc_offset = self.utc_offset.unwrap_or_default();
        let from = LocalDay { text: given(self.from), utc_offset };
        let utc_offset = self.end_utc_offset.unwrap_or(utc_offset);
        let to = LocalDay { text: given(self.to), utc_offset };
        let mut filter = GameFilter {
            period: Period::between(from, to)?,
            player: given(self.player).map(PlayerId::from),
            opponent: given(self.opponent).map(PlayerId::from),
            house: given(self.house).map(HouseId::from),
            viewer: visitor.client.player.clone(),
            ..GameFilter::default()
        };
        let has_player = filter.player.is_some();
        if let Some(role) = given(self.role) {
            filter.role = Some(parse_role(&role)?);
        }
        if !has_player && (filter.role.is_some() || filter.opponent.is_some()) {
            return Err(Code::BadRequest.because("`opponent` and `role` need `player`"));
        }
        if let Some(status) = given(self.status) {
            filter.live = Some(parse_is_live(&status)?);
        }
        if let Some(result) = given(self.result) {
            filter.result = Some(parse_result(&result, has_player)?);
        }
        Ok(filter)
    }
}

fn parse_role(role: &str) -> Result<Role> {
    match role {
        "gangster" => Ok(Role::Gangster),
        "sheriff" => Ok(Role::Sheriff),
        _ => Err(Code::BadRequest.because("`role` must be `gangster` or `sheriff`")),
    }
}

fn parse_is_live(status: &str) -> Result<bool> {
    match status {
        "live" => Ok(true),
        "finished" => Ok(false),
        _ => Err(Code::BadRequest.because("`status` must be `live` or `finished`")),
    }
}

fn parse_result(result: &str, has_player: bool) -> Result<ResultFilter> {
    match result {
        "gangster" => Ok(ResultFilter::WonBy(Role::Gangster)),
        "sheriff" => Ok(ResultFilter::WonBy(Role::Sheriff)),
        "won" if has_player => Ok(ResultFilter::PlayerWon(true)),
        "lost" if has_player => Ok(ResultFilter::PlayerWon(false)),
        _ => match Reason::from_name(result) {
            Reason::Unknown => Err(Code::BadRequest.because(
                "`result` must be a role, a reason, or with `player` also `won` or `lost`",
            )),
            reason => Ok(ResultFilter::Reason(reason)),
        },
    }
}

/// List games
#[utoipa::path(
    get,
    path = "/games",
    params(Search, Paging),
    responses((status = OK, description = "Games, newest first", body = Page<Game>)),
)]
async fn list_games(
    State(history): State<Arc<History>>,
    Extension(visitor): Extension<Visitor>,
    Params(search): Params<Search>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Game>>> {
    let filter = search.into_filter(&visitor)?;
    history.list(&filter, paging.window()?).await.map(Json)
}

/// A game
#[utoipa::path(
    get,
    path = "/games/{id}",
    params(("id" = String, Path)),
    responses((status = OK, description = "The game", body = Game)),
)]
async fn game(State(history): State<Arc<History>>, Path(id): Path<GameId>) -> Result<Json<Game>> {
    history.game(&id).await.map(Json)
}

/// A game's record
#[utoipa::path(
    get,
    path = "/games/{id}/record",
    params(("id" = String, Path)),
    responses((
        status = OK,
        description = "The record, with its house",
        body = String,
        content_type = "text/plain",
    )),
)]
async fn record(
    State(history): State<Arc<History>>,
    Path(id): Path<GameId>,
) -> Result<impl IntoResponse> {
    let sheet = history.scoresheet(&id).await?;
    Ok(super::records::as_file(&sheet.id, &Record::of(&sheet.to_game(), &sheet.house.plan)))
}

/// A house's results between people
#[utoipa::path(
    get,
    path = "/houses/{id}/results",
    params(("id" = String, Path)),
    responses((status = OK, description = "Wins by role", body = HouseResults)),
)]
async fn house_results(
    State(history): State<Arc<History>>,
    Path(id): Path<HouseId>,
) -> Result<Json<HouseResults>> {
    history.house_results(&id).await.map(Json)
}

async fn game_page(
    State(history): State<Arc<History>>,
    visit: Visit,
    Path(id): Path<GameId>,
) -> Response {
    let sheet = match history.scoresheet(&id).await {
        Ok(sheet) => sheet,
        Err(error) => return visit.error(&error),
    };
    let gangster = visit.words.player(&sheet.players.gangster);
    let sheriff = visit.words.player(&sheet.players.sheriff);
    let title = visit.words.say("game-between", &json!({"gangster": gangster, "sheriff": sheriff}));
    let state = match sheet.result {
        Some(result) => visit.words.outcome(result),
        None => visit.say("game-live"),
    };
    let description = format!("{}. {state}", visit.house_name(&sheet.house));
    visit.with_preview(Preview::of_game(&format!("/games/{id}"))).page(title, Some(description))
}

/// The game, its house, and the game after it, to which its players may have to be sent on.
fn game_reads(page: &PageRequest) -> Vec<Read> {
    vec![Read::get(format!("/games/{}", page.id())).then(|game| {
        let mut reads = read_its_house(game);
        reads.extend(game["next_game_id"].as_str().map(|id| Read::get(format!("/games/{id}"))));
        reads
    })]
}

/// The games that fit the page's filters, and what its menus offer. With no filters, it shows the
/// reader's own games.
fn history_reads(page: &PageRequest) -> Vec<Read> {
    let player = if page.has_query() {
        page.query("player")
    } else {
        page.reader_id().map(PlayerId::to_string)
    };
    let mut reads = read_house_choices(page);
    let mut games = "/games?".to_owned();
    if let Some(player) = player {
        games += &format!("player={player}");
        for about in ["", "/opponents", "/houses"] {
            reads.push(Read::get(format!("/players/{player}{about}")));
        }
    }
    let dates = ["from", "to", "utc_offset", "end_utc_offset"];
    for name in ["opponent", "role", "house", "status", "result"].into_iter().chain(dates) {
        if let Some(value) = page.query(name) {
            games += &format!("&{name}={value}");
        }
    }
    reads.push(Read::get(games));
    reads.extend(page.query("opponent").map(|id| Read::get(format!("/players/{id}"))));
    reads.extend(page.query("house").map(read_house));
    reads
}
