//! The pictures in link previews.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{FromRequestParts, Path, State};
use axum::http::header;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use catchme_protocol::{GameId, HouseId, WallId};

use super::Previews;
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::http::{Routes, Site, Visitor};

const CLASSIC_HOUSE: &str = "five-rooms";
const CLASSIC_MOVES: [u16; 7] = [1, 4, 8, 5, 13, 10, 11];
/// For a picture that a move or a start will change.
const BRIEFLY: &str = "public, max-age=60";
const FOR_A_DAY: &str = "public, max-age=86400";

pub fn routes() -> Routes<Arc<Previews>> {
    Routes::new()
        .file("/picture.png", classic)
        .file("/games/{id}/picture.png", game)
        .file("/houses/{id}/picture.png", house)
        .file("/lobbies/{id}/picture.png", invitation)
}

/// A request for a picture, which is the same for everybody who may see it.
struct Painter {
    previews: Arc<Previews>,
    client: Client,
    /// Whether only members may see it, so that no cache may keep it.
    is_gated: bool,
}

impl FromRequestParts<Arc<Previews>> for Painter {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, previews: &Arc<Previews>) -> Result<Painter> {
        let site = Site::of(parts)?;
        let (painter, is_gated) =
            (Painter::for_anybody(previews, site)?, site.config().members_only);
        if is_gated {
            Visitor::identify(site, &parts.headers).await?.check_member(site.config())?;
        }
        Ok(Painter { is_gated, ..painter })
    }
}

impl Painter {
    fn for_anybody(previews: &Arc<Previews>, site: &Site) -> Result<Painter> {
        site.count_request()?;
        let client = Client { network: site.network, player: None };
        Ok(Painter { previews: previews.clone(), client, is_gated: false })
    }

    async fn paint(
        &self,
        house_id: &HouseId,
        moves: Option<Vec<WallId>>,
        caching: &'static str,
    ) -> Result<Response> {
        let Painter { previews, client, is_gated } = self;
        let png = previews.picture(client, house_id, moves).await?;
        let headers = [
            (header::CONTENT_TYPE, "image/png"),
            (header::CACHE_CONTROL, if *is_gated { "no-store" } else { caching }),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        Ok((headers, png).into_response())
    }

    async fn classic(&self, caching: &'static str) -> Result<Response> {
        self.paint(&CLASSIC_HOUSE.into(), Some(CLASSIC_MOVES.map(WallId).into()), caching).await
    }
}

/// It shows nothing of this site's own, so the door and invitations can have it.
async fn classic(
    State(previews): State<Arc<Previews>>,
    Extension(site): Extension<Site>,
) -> Result<Response> {
    Painter::for_anybody(&previews, &site)?.classic(FOR_A_DAY).await
}

async fn game(painter: Painter, Path(id): Path<GameId>) -> Result<Response> {
    let sheet = painter.previews.game(&id).await?;
    let caching = if sheet.result.is_some() { FOR_A_DAY } else { BRIEFLY };
    painter.paint(&sheet.house.id, Some(sheet.walls()), caching).await
}

async fn house(painter: Painter, Path(id): Path<HouseId>) -> Result<Response> {
    painter.paint(&id, None, FOR_A_DAY).await
}

async fn invitation(painter: Painter, Path(id): Path<GameId>) -> Result<Response> {
    match painter.previews.lobbies.find(&id).await.map(|open| open.terms.house_id) {
        Ok(Some(house_id)) => painter.paint(&house_id, Some(Vec::new()), BRIEFLY).await,
        Ok(None) => painter.classic(BRIEFLY).await,
        Err(error) if error.code == Code::LobbyTaken => game(painter, Path(id)).await,
        Err(error) => Err(error),
    }
}
