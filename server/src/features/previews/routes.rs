//! The addresses of the pictures, and for how long others may cache each.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{FromRequestParts, Path, State};
use axum::http::header;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use catchme_protocol::{GameId, HouseId, StudyId, WallId};

use super::Previews;
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::http::{Routes, Site, Visitor, check_path};

/// The game that stands for the whole site.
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
        .file("/studies/{id}/picture.png", study)
}

/// A request for a picture, which is the same for everybody who may see it.
struct PictureRequest {
    previews: Arc<Previews>,
    client: Client,
    /// Whether only members may see the picture. If so, no cache may keep it.
    is_members_only: bool,
}

impl FromRequestParts<Arc<Previews>> for PictureRequest {
    type Rejection = Error;

    async fn from_request_parts(
        parts: &mut Parts,
        previews: &Arc<Previews>,
    ) -> Result<PictureRequest> {
        let site = Site::of(parts)?;
        let request = PictureRequest::for_anybody(previews, site)?;
        let is_members_only = site.config().members_only;
        if is_members_only {
            Visitor::identify(site, &parts.headers).await?.check_member(site.config())?;
        }
        // Caches share a picture, so what is hidden from anybody has none.
        check_path(parts, None).await?;
        Ok(PictureRequest { is_members_only, ..request })
    }
}

impl PictureRequest {
    fn for_anybody(previews: &Arc<Previews>, site: &Site) -> Result<PictureRequest> {
        site.count_request()?;
        let client = Client { network: site.network, player: None };
        Ok(PictureRequest { previews: previews.clone(), client, is_members_only: false })
    }

    async fn answer(
        &self,
        house_id: &HouseId,
        moves: Option<Vec<WallId>>,
        caching: &'static str,
    ) -> Result<Response> {
        let PictureRequest { previews, client, is_members_only } = self;
        let png = previews.picture(client, house_id, moves).await?;
        let headers = [
            (header::CONTENT_TYPE, "image/png"),
            (header::CACHE_CONTROL, if *is_members_only { "no-store" } else { caching }),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        Ok((headers, png).into_response())
    }

    async fn answer_with_classic_game(&self, caching: &'static str) -> Result<Response> {
        self.answer(&CLASSIC_HOUSE.into(), Some(CLASSIC_MOVES.map(WallId).into()), caching).await
    }
}

/// This picture shows nothing of the site's own. So anybody may have it, even on a site for members
/// only.
async fn classic(
    State(previews): State<Arc<Previews>>,
    Extension(site): Extension<Site>,
) -> Result<Response> {
    PictureRequest::for_anybody(&previews, &site)?.answer_with_classic_game(FOR_A_DAY).await
}

async fn game(request: PictureRequest, Path(id): Path<GameId>) -> Result<Response> {
    let sheet = request.previews.find_game(&id).await?;
    let caching = if sheet.result.is_some() { FOR_A_DAY } else { BRIEFLY };
    request.answer(&sheet.house.id, Some(sheet.walls()), caching).await
}

async fn house(request: PictureRequest, Path(id): Path<HouseId>) -> Result<Response> {
    request.answer(&id, None, FOR_A_DAY).await
}

async fn study(request: PictureRequest, Path(id): Path<StudyId>) -> Result<Response> {
    let study = request.previews.find_study(&id).await?;
    request.answer(&study.house_id, Some(study.moves), BRIEFLY).await
}

/// A lobby's picture is of its house. A fresh house is not known yet, so the classic game stands in
/// for it. A lobby that has been taken shows its game, which has the same id.
async fn invitation(request: PictureRequest, Path(id): Path<GameId>) -> Result<Response> {
    match request.previews.lobbies.find(&id).await.map(|lobby| lobby.terms.house_id) {
        Ok(Some(house_id)) => request.answer(&house_id, Some(Vec::new()), BRIEFLY).await,
        Ok(None) => request.answer_with_classic_game(BRIEFLY).await,
        Err(error) if error.code == Code::LobbyTaken => game(request, Path(id)).await,
        Err(error) => Err(error),
    }
}
