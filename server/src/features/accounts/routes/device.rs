//! The guests whom a browser remembers.

use std::sync::Arc;

use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode};
use axum::{Extension, Json};
use catchme_protocol::Player;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::base::error::{Code, Result};
use crate::features::accounts::Accounts;
use crate::features::accounts::device::{Device, Held};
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

async fn find(device: &Device, id: &str) -> Result<Option<Held>> {
    Ok(device.guests().await?.into_iter().find(|guest| guest.holder.player.id == id))
}

/// List this browser's guests
///
/// It goes by the request's cookies.
#[utoipa::path(get, path = "/device", responses((status = OK, description = "The guests", body = DeviceGuests)))]
async fn list_guests(
    Extension(site): Extension<Site>,
    device: Device,
) -> Result<Json<DeviceGuests>> {
    let shown =
        |Held { holder, .. }| DeviceGuest { player: holder.player, known_as: holder.known_as };
    Ok(Json(DeviceGuests {
        guests: device.guests().await?.into_iter().map(shown).collect(),
        admits_newcomers: !site.config().members_only || device.invitation().await?.is_some(),
    }))
}

/// Come back as one of this browser's guests
///
/// Whoever was there is signed out.
#[utoipa::path(post, path = "/device/guests/{id}", params(("id" = String, Path)), responses((status = OK, description = "The guest", body = Player)))]
async fn return_as_guest(
    device: Device,
    Path(id): Path<String>,
) -> Result<(HeaderMap, Json<Player>)> {
    let guest = find(&device, &id).await?.ok_or(Code::PlayerNotFound)?;
    Ok((device.return_to(&guest).await?, Json(guest.holder.player)))
}

/// Forget one of this browser's guests
///
/// Revokes their token. One who is forgotten already is no error.
#[utoipa::path(delete, path = "/device/guests/{id}", params(("id" = String, Path)), responses((status = NO_CONTENT, description = "Forgotten")))]
async fn forget_guest(device: Device, Path(id): Path<String>) -> Result<(StatusCode, HeaderMap)> {
    let cookies = match find(&device, &id).await? {
        Some(guest) => device.forget(&guest).await?,
        None => HeaderMap::new(),
    };
    Ok((StatusCode::NO_CONTENT, cookies))
}
