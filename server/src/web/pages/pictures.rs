//! The pictures in link previews.

use std::sync::Arc;

use axum::extract::{FromRequestParts, Path, State};
use axum::http::header;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use catchme_protocol::WallId;

use crate::app::App;
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::web::http::{Shared, Site, Visitor};

const CLASSIC_HOUSE: &str = "five-rooms";
const CLASSIC_MOVES: [u16; 7] = [1, 4, 8, 5, 13, 10, 11];
/// For a picture that a move or a start will change.
const BRIEFLY: &str = "public, max-age=60";
const FOR_A_DAY: &str = "public, max-age=86400";

/// A page's picture.
pub struct Preview {
    pub path: String,
    /// The key of the message that describes it.
    pub alt: &'static str,
}

impl Preview {
    pub fn classic() -> Preview {
        Preview::of_game("")
    }

    /// For the page at `path`, which shows a game or leads to one.
    pub fn of_game(path: &str) -> Preview {
        Preview { path: format!("{path}/picture.png"), alt: "preview-alt-game" }
    }

    pub fn of_house(id: &str) -> Preview {
        Preview { path: format!("/houses/{id}/picture.png"), alt: "preview-alt-house" }
    }
}

pub fn router() -> Router<Arc<App>> {
    Router::new()
        .route("/picture.png", get(classic))
        .route("/games/{id}/picture.png", get(game))
        .route("/houses/{id}/picture.png", get(house))
        .route("/lobbies/{id}/picture.png", get(invitation))
}

/// A request for a picture, which is the same for everybody who may see it.
struct Painter {
    app: Arc<App>,
    client: Client,
    /// Whether only members may see it, so that no cache may keep it.
    is_gated: bool,
}

impl FromRequestParts<Arc<App>> for Painter {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Painter> {
        let site = parts.extensions.get::<Site>().ok_or(Code::Internal)?;
        let (painter, is_gated) = (Painter::for_anybody(app, site)?, app.config.members_only);
        if is_gated {
            Visitor::identify(app, site, &parts.headers, false).await?.check_member(app)?;
        }
        Ok(Painter { is_gated, ..painter })
    }
}

impl Painter {
    fn for_anybody(app: &Arc<App>, site: &Site) -> Result<Painter> {
        site.count_request(app)?;
        let client = Client { network: site.network, player: None };
        Ok(Painter { app: app.clone(), client, is_gated: false })
    }

    async fn paint(
        &self,
        house_id: &str,
        moves: Option<Vec<WallId>>,
        caching: &'static str,
    ) -> Result<Response> {
        let Painter { app, client, is_gated } = self;
        let png = app.houses.pictures.of(client, app.store.house(house_id).await?, moves).await?;
        let headers = [
            (header::CONTENT_TYPE, "image/png"),
            (header::CACHE_CONTROL, if *is_gated { "no-store" } else { caching }),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        Ok((headers, png).into_response())
    }

    async fn classic(&self, caching: &'static str) -> Result<Response> {
        self.paint(CLASSIC_HOUSE, Some(CLASSIC_MOVES.map(WallId).into()), caching).await
    }
}

/// It shows nothing of this site's own, so the door and invitations can have it.
async fn classic(State(app): Shared, Extension(site): Extension<Site>) -> Result<Response> {
    Painter::for_anybody(&app, &site)?.classic(FOR_A_DAY).await
}

async fn game(painter: Painter, Path(id): Path<String>) -> Result<Response> {
    let sheet = painter.app.store.game(&id).await?;
    let caching = if sheet.result.is_some() { FOR_A_DAY } else { BRIEFLY };
    painter.paint(&sheet.house.id, Some(sheet.walls()), caching).await
}

async fn house(painter: Painter, Path(id): Path<String>) -> Result<Response> {
    painter.paint(&id, None, FOR_A_DAY).await
}

async fn invitation(painter: Painter, Path(id): Path<String>) -> Result<Response> {
    match painter.app.lobbies.find(&id).await.map(|open| open.terms.house_id) {
        Ok(Some(house_id)) => painter.paint(&house_id, Some(Vec::new()), BRIEFLY).await,
        Ok(None) => painter.classic(BRIEFLY).await,
        Err(error) if error.code == Code::LobbyTaken => game(painter, Path(id)).await,
        Err(error) => Err(error),
    }
}
