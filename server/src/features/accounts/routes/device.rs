//! The routes for the guests whom a browser remembers.

use std::sync::Arc;

use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode};
use axum::{Extension, Json};
use catchme_protocol::{Player, PlayerId};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::base::error::{Code, Result};
use crate::features::accounts::Accounts;
use crate::features::accounts::device::{Device, RememberedPlayer};
use crate::http::{Access, RouteRules, Routes, Site};

pub fn routes() -> Routes<Arc<Accounts>> {
    let rules = RouteRules::open_to(Access::KnownBrowsers);
    Routes::new()
        .api_with(rules, routes!(list_guests))
        .api_with(rules, routes!(return_as_guest, forget_guest))
}

/// Who can use a browser without a password.
#[derive(Serialize, ToSchema)]
struct DeviceGuests {
    /// The last to have been there comes first.
    guests: Vec<DeviceGuest>,
    /// Whether a new guest would be let into the site.
    admits_newcomers: bool,
}

/// A guest whom a browser remembers.
#[derive(Serialize, ToSchema)]
struct DeviceGuest {
    player: Player,
    /// The name that they last gave in a set of homework, or else in a tournament.
    #[schema(required)]
    known_as: Option<String>,
}

/// List this browser's guests
///
/// They are the guests whose tokens are in the request's cookies.
#[utoipa::path(
    get,
    path = "/device",
    responses((status = OK, description = "The guests", body = DeviceGuests)),
)]
async fn list_guests(
    Extension(site): Extension<Site>,
    device: Device,
) -> Result<Json<DeviceGuests>> {
    let mut guests = Vec::new();
    for RememberedPlayer { owner, .. } in device.guests().await? {
        guests.push(DeviceGuest { player: owner.player, known_as: owner.known_as });
    }
    let admits_newcomers = !site.config().members_only || device.invitation().await?.is_some();
    Ok(Json(DeviceGuests { guests, admits_newcomers }))
}

/// Come back as one of this browser's guests
///
/// Whoever was there is signed out.
#[utoipa::path(
    post,
    path = "/device/guests/{id}",
    params(("id" = String, Path)),
    responses((status = OK, description = "The guest", body = Player)),
)]
async fn return_as_guest(
    device: Device,
    Path(id): Path<PlayerId>,
) -> Result<(HeaderMap, Json<Player>)> {
    let guest = device.find_guest(&id).await?.ok_or(Code::PlayerNotFound)?;
    let cookies = device.return_to(&guest).await?;
    Ok((cookies, Json(guest.owner.player)))
}

/// Forget one of this browser's guests
///
/// Revokes their token. Forgetting a guest twice is no error.
#[utoipa::path(
    delete,
    path = "/device/guests/{id}",
    params(("id" = String, Path)),
    responses((status = NO_CONTENT, description = "Forgotten")),
)]
async fn forget_guest(device: Device, Path(id): Path<PlayerId>) -> Result<(StatusCode, HeaderMap)> {
    let cookies = match device.find_guest(&id).await? {
        Some(guest) => device.forget(&guest).await?,
        None => HeaderMap::new(),
    };
    Ok((StatusCode::NO_CONTENT, cookies))
}
