//! The browser client's pages: a shell with a title and a preview, which a module then fills.

mod assets;
mod messages;
mod shell;

use std::sync::Arc;

use axum::Router;
use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use qrcode::QrCode;
use qrcode::render::svg;
use serde_json::json;

use self::shell::Visit;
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
    ("/puzzles", "puzzles"),
    ("/leaderboard", "leaderboard"),
    ("/account", "account"),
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
        .fold(Router::new(), plain)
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
        Ok(lobby) => {
            let title = visit
                .words
                .say("invitation-title", &json!({"name": visit.words.player(&lobby.host)}));
            visit.page("invitation", title, None)
        }
        Err(error) if error.code == Code::LobbyTaken => {
            Redirect::to(&format!("{}/games/{id}", visit.site.base)).into_response()
        }
        Err(error) => visit.error(&error),
    }
}

async fn qr_code(visit: Visit, Path(id): Path<String>) -> Result<impl IntoResponse> {
    let link = visit.site.link(&format!("/lobbies/{}", visit.app.lobbies.find(&id).await?.id));
    let picture = QrCode::new(link).map_err(Error::internal)?.render::<svg::Color>().build();
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], picture))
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
    visit.page("game", title, Some(format!("{}. {state}", visit.house_name(&sheet.house))))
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
    visit.page(module, visit.house_name(&house), Some(size))
}

async fn puzzle(visit: Visit, Path(id): Path<String>) -> Response {
    match visit.app.studies.puzzle(&id).await {
        Ok(puzzle) => visit.page(
            "puzzles",
            visit.words.say("puzzle-task", &json!({"role": puzzle.role})),
            None,
        ),
        Err(error) => visit.error(&error),
    }
}
