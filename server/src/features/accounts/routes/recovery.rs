//! The routes for making and using a recovery code.

use std::sync::Arc;

use axum::extract::State;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::brought_guest;
use crate::base::error::Result;
use crate::features::accounts::Accounts;
use crate::features::accounts::device::Device;
use crate::features::accounts::recovery::SessionWithCode;
use crate::http::{Access, Input, Me, RouteRules, Routes, Visitor};

pub fn routes() -> Routes<Arc<Accounts>> {
    Routes::new()
        .api(routes!(recovery_state, renew_recovery_code))
        .api_with(RouteRules::open_to(Access::Anybody), routes!(recover))
}

/// Whether an account has a recovery code.
#[derive(Serialize, ToSchema)]
struct RecoveryState {
    exists: bool,
}

/// A request for a new recovery code.
#[derive(Deserialize, ToSchema)]
struct RecoveryRenewal {
    password: String,
}

/// A new recovery code.
#[derive(Serialize, ToSchema)]
struct RecoveryCode {
    /// Shown this once.
    recovery_code: String,
}

/// A request to set a password in place of a forgotten one.
#[derive(Deserialize, ToSchema)]
struct Recovery {
    name: String,
    /// Only its digits count.
    recovery_code: String,
    new_password: String,
    /// Whether the guest whose token is sent is the same person. Only then does all that is theirs
    /// move to the account.
    bring_guest: Option<bool>,
}

/// Do I have a recovery code
#[utoipa::path(
    get,
    path = "/me/recovery",
    security(("token" = [])),
    responses((status = OK, description = "Whether there is one", body = RecoveryState)),
)]
async fn recovery_state(
    State(accounts): State<Arc<Accounts>>,
    Me(me): Me,
) -> Result<Json<RecoveryState>> {
    Ok(Json(RecoveryState { exists: accounts.has_recovery_code(&me.player.id).await? }))
}

/// Make a new recovery code
///
/// The old one stops working.
#[utoipa::path(
    post,
    path = "/me/recovery",
    security(("token" = [])),
    request_body = RecoveryRenewal,
    responses((status = OK, description = "The code", body = RecoveryCode)),
)]
async fn renew_recovery_code(
    State(accounts): State<Arc<Accounts>>,
    Extension(visitor): Extension<Visitor>,
    Me(me): Me,
    Input(RecoveryRenewal { password }): Input<RecoveryRenewal>,
) -> Result<Json<RecoveryCode>> {
    let recovery_code = accounts.renew_recovery_code(&visitor.client, &me, password).await?;
    Ok(Json(RecoveryCode { recovery_code }))
}

/// Set a new password with a recovery code
///
/// Spends the code, revokes every token, and signs in.
#[utoipa::path(
    post,
    path = "/recoveries",
    request_body = Recovery,
    responses((
        status = OK,
        description = "The only valid token, and the next code",
        body = SessionWithCode,
    )),
)]
async fn recover(
    State(accounts): State<Arc<Accounts>>,
    Extension(visitor): Extension<Visitor>,
    device: Device,
    Input(Recovery { name, recovery_code, new_password, bring_guest }): Input<Recovery>,
) -> Result<impl IntoResponse> {
    let guest = brought_guest(&visitor, bring_guest);
    let recovered = accounts
        .recover(&visitor.client, &name, &recovery_code, new_password, guest.clone())
        .await?;
    let cookies = device.sign_in(&recovered.session.token, guest.as_ref()).await?;
    Ok((cookies, Json(recovered)))
}
