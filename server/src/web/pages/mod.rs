//! The browser client's pages: a shell with a title and a preview, which a module then fills.

mod assets;
mod contact;
mod homework;
mod install;
mod links;
mod members;
mod messages;
mod moderation;
mod pictures;
mod privacy;
mod shell;
mod tournaments;

use std::sync::Arc;

use axum::Router;
use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use qrcode::QrCode;
use qrcode::render::svg;
use serde_json::json;

pub use self::messages::catalog;
use self::pictures::Preview;
use self::shell::Visit;
pub use self::shell::language;
use crate::app::App;
use crate::base::error::{Code, Error, Result};

/// The pages that need nothing looked up: their paths, and the modules that fill them.
const PLAIN: &[(&str, &str)] = &[
    ("/", "home"),
    ("/local", "local"),
    ("/watch", "watch"),
    ("/tv", "tv"),
    ("/games", "history"),
    ("/records", "record"),
    ("/houses", "houses"),
    ("/editor", "editor"),
    ("/learn", "learn"),
    ("/learn/classic", "classic"),
    ("/learn/course", "course"),
    ("/puzzles", "puzzles"),
    ("/puzzles/daily", "puzzles"),
    ("/homework", "homework"),
    ("/homework/add", "assign"),
    ("/leaderboard", "leaderboard"),
    ("/leaderboard/bots", "leaderboard"),
    ("/people", "people"),
    ("/account", "account"),
    ("/tournaments", "tournaments"),
    ("/tournaments/new", "organise"),
    ("/join", "join"),
];

/// The other pages.
const OTHERS: [&str; 15] = [
    "/privacy",
    "/invite/{id}",
    "/lobbies/{id}",
    "/games/{id}",
    "/players/{id}",
    "/houses/{id}",
    "/houses/{id}/sheet",
    "/puzzles/{id}",
    "/homework/{id}",
    "/homework/{id}/solve",
    "/homework/{id}/sheet",
    "/tournaments/{id}",
    "/tournaments/{id}/projector",
    "/tournaments/{id}/wall",
    "/tournaments/{id}/results",
];

pub fn router() -> Router<Arc<App>> {
    let plain = |router: Router<_>, &(path, module): &(&str, &'static str)| {
        router.route(
            path,
            get(async move |visit: Visit| {
                visit.page(module, visit.say(&format!("page-{module}")), None)
            }),
        )
    };
    PLAIN
        .iter()
        .fold(pictures::router().merge(install::router()).merge(tournaments::router()), plain)
        .merge(homework::router())
        .merge(members::router())
        .merge(moderation::router())
        .route("/privacy", get(privacy::page))
        .route("/lobbies/{id}", get(invitation))
        .route("/lobbies/{id}/qr.svg", get(qr_code))
        .route("/games/{id}", get(game))
        .route("/players/{id}", get(player))
        .route(
            "/houses/{id}",
            get(async |visit: Visit, Path(id): Path<String>| house(visit, id, "house").await),
        )
        .route(
            "/houses/{id}/sheet",
            get(async |visit: Visit, Path(id): Path<String>| house(visit, id, "sheet").await),
        )
        .route("/puzzles/{id}", get(puzzle))
        .route("/assets/{version}/{*path}", get(assets::serve))
        .fallback(async |visit: Visit| visit.error(&Code::NotFound.into()))
}

/// Only shows the invitation: the seat is taken on the socket, after a press.
async fn invitation(visit: Visit, Path(id): Path<String>) -> Response {
    match visit.app.lobbies.find(&id).await {
        Ok(open) => {
            let name = visit.words.player(&open.host);
            let title = match open.opponent.map(|opponent| visit.words.player(&opponent)) {
                Some(opponent) => visit
                    .words
                    .say("challenge-between", &json!({"name": name, "opponent": opponent})),
                None => visit.words.say("invitation-title", &json!({"name": name})),
            };
            visit.showing(Preview::of_game(&format!("/lobbies/{id}"))).page(
                "invitation",
                title,
                None,
            )
        }
        Err(error) if error.code == Code::LobbyTaken => to_taken_game(&visit, &id).await,
        Err(error) => visit.error(&error),
    }
}

/// Somebody who came for the seat gets a cookie, by which the game's page tells them that it is gone.
async fn to_taken_game(visit: &Visit, id: &str) -> Response {
    let sheet = match visit.app.store.game(id).await {
        Ok(sheet) => sheet,
        Err(error) => return visit.error(&error),
    };
    let is_playing = visit.me.as_ref().is_some_and(|me| sheet.role_of(&me.id).is_some());
    let path = visit.site.cookie_path();
    let cookie = format!("catchme_taken={id}; Max-Age=30; Path={path}; SameSite=Lax");
    let cookie = (!is_playing).then_some([(header::SET_COOKIE, cookie)]);
    (cookie, Redirect::to(&format!("{}/games/{id}", visit.site.base))).into_response()
}

async fn qr_code(visit: Visit, Path(id): Path<String>) -> Result<impl IntoResponse> {
    let id = visit.app.lobbies.find(&id).await?.id;
    qr_picture(&visit.site.link(&format!("/lobbies/{id}")))
}

fn qr_picture(link: &str) -> Result<impl IntoResponse + use<>> {
    let picture = QrCode::new(link).map_err(Error::internal)?.render::<svg::Color>().build();
    Ok(([(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, "no-store")], picture))
}

async fn game(visit: Visit, Path(id): Path<String>) -> Response {
    let sheet = match visit.app.store.game(&id).await {
        Ok(sheet) => sheet,
        Err(error) => return visit.error(&error),
    };
    let [gangster, sheriff] =
        [&sheet.players.gangster, &sheet.players.sheriff].map(|player| visit.words.player(player));
    let title = visit.words.say("game-between", &json!({"gangster": gangster, "sheriff": sheriff}));
    let state =
        sheet.result.map_or_else(|| visit.say("game-live"), |result| visit.words.outcome(result));
    let description = format!("{}. {state}", visit.house_name(&sheet.house));
    visit.showing(Preview::of_game(&format!("/games/{id}"))).page("game", title, Some(description))
}

async fn player(visit: Visit, Path(id): Path<String>) -> Response {
    match visit.app.store.player(&id).await {
        Ok(player) => visit.page("player", visit.words.player(&player), None),
        Err(error) => visit.error(&error),
    }
}

async fn house(visit: Visit, id: String, module: &str) -> Response {
    let house = match visit.app.store.house(&id).await {
        Ok(house) => house,
        Err(error) => return visit.error(&error),
    };
    let count = |key, count: usize| visit.words.say(key, &json!({"count": count}));
    let size = format!(
        "{}, {}",
        count("count-rooms", house.plan.rooms().len()),
        count("count-walls", house.plan.walls().len())
    );
    let name = visit.house_name(&house);
    visit.showing(Preview::of_house(&house.id)).page(module, name, Some(size))
}

async fn puzzle(visit: Visit, Path(id): Path<String>) -> Response {
    match visit.app.puzzles.puzzle(&id).await {
        Ok(puzzle) => visit.page(
            "puzzles",
            visit.words.say("puzzle-task", &json!({"role": puzzle.role})),
            None,
        ),
        Err(error) => visit.error(&error),
    }
}
