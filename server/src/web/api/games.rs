//! History, and game records.

use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use catchme_protocol::{Game, House, OpenedRecord, Page, Reason, Record, Role};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{Paging, Routes, given};
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::storage::{GameFilter, ResultFilter};
use crate::web::http::{File, Params, Shared, Visitor};

pub type RecordFile = File<{ limits::RECORD_BYTES }>;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_games))
        .routes(routes!(game))
        .routes(routes!(record))
        .routes(routes!(open_record))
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
}

impl Search {
    fn filter(self, visitor: &Visitor) -> Result<GameFilter> {
        let player = given(self.player);
        let live = given(self.status).map(|status| match status.as_str() {
            "live" => Ok(true),
            "finished" => Ok(false),
            _ => Err(Code::BadRequest.because("`status` must be `live` or `finished`")),
        });
        let result =
            given(self.result).map(|result| match (result.as_str(), Reason::from_name(&result)) {
                ("gangster", _) => Ok(ResultFilter::WonBy(Role::Gangster)),
                ("sheriff", _) => Ok(ResultFilter::WonBy(Role::Sheriff)),
                ("won" | "lost", _) if player.is_some() => {
                    Ok(ResultFilter::PlayerWon(result == "won"))
                }
                (_, Reason::Unknown) => Err(Code::BadRequest.because(
                    "`result` must be a role, a reason, or with `player` also `won` or `lost`",
                )),
                (_, reason) => Ok(ResultFilter::Reason(reason)),
            });
        let role = given(self.role).map(|name| {
            let role = Role::BOTH.into_iter().find(|role| role.as_str() == name);
            role.ok_or_else(|| Code::BadRequest.because("`role` must be `gangster` or `sheriff`"))
        });
        let (role, opponent) = (role.transpose()?, given(self.opponent));
        if player.is_none() && (role.is_some() || opponent.is_some()) {
            return Err(Code::BadRequest.because("`opponent` and `role` need `player`"));
        }
        Ok(GameFilter {
            opponent,
            role,
            live: live.transpose()?,
            result: result.transpose()?,
            viewer: visitor.player_id().map(str::to_owned),
            house: given(self.house),
            player,
        })
    }
}

/// List games
#[utoipa::path(get, path = "/games", params(Search, Paging), responses((status = OK, description = "Games, newest first", body = Page<Game>)))]
async fn list_games(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Params(search): Params<Search>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Game>>> {
    let filter = search.filter(&visitor)?;
    let Page { items: sheets, next } = app.store.games(&filter, paging.window()?).await?;
    let mut items =
        futures_util::future::try_join_all(sheets.iter().map(|sheet| app.matches.look(sheet)))
            .await?;
    // A game may have ended since it was read.
    items.retain(|game| filter.live != Some(true) || game.position.result.is_none());
    Ok(Json(Page { items, next }))
}

/// A game
#[utoipa::path(get, path = "/games/{id}", params(("id" = String, Path)), responses((status = OK, description = "The game", body = Game)))]
async fn game(State(app): Shared, Path(id): Path<String>) -> Result<Json<Game>> {
    app.matches.look(&app.store.game(&id).await?).await.map(Json)
}

/// A game's record
#[utoipa::path(get, path = "/games/{id}/record", params(("id" = String, Path)), responses((status = OK, description = "The record, with its house", body = String, content_type = "text/plain")))]
async fn record(State(app): Shared, Path(id): Path<String>) -> Result<impl IntoResponse> {
    let sheet = app.store.game(&id).await?;
    let attachment = format!("attachment; filename=\"catchme-{}.txt\"", sheet.id);
    Ok((
        [(header::CONTENT_DISPOSITION, attachment)],
        Record::of(&sheet.to_game(), &sheet.house.plan).to_string(),
    ))
}

/// Open a record
#[utoipa::path(post, path = "/records", request_body(content = String, content_type = "text/plain"), responses((status = OK, description = "Its game and house, checked. The house has an id if this server knows it", body = OpenedRecord)))]
async fn open_record(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    File(file): RecordFile,
) -> Result<Json<OpenedRecord>> {
    let (record, notices) = app.houses.read_record(&visitor.client, file).await?;
    let mut game = record.to_game();
    let played_here = app.store.game(&game.id).await.ok().map(|sheet| sheet.house);
    // It may have been renamed since.
    let own = played_here
        .as_ref()
        .filter(|house| house.plan.rooms() == record.house.rooms())
        .map(|house| house.id.as_str());
    let builtin =
        catchme_houses::all().find_map(|(id, plan)| (*plan == record.house).then_some(id));
    let house_id = own.or(builtin).unwrap_or_default();
    let house = House::new(house_id, &record.house);
    game.house_id = house_id.into();
    Ok(Json(OpenedRecord { house, game, notices }))
}
