//! Coming in by an invitation to the site.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::{Extension, Json};
use catchme_protocol::{Player, Session};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::base::error::Result;
use crate::features::accounts::Accounts;
use crate::features::accounts::device::Device;
use crate::http::{Access, Input, RouteRules, Routes, Site, Visitor};

pub fn routes() -> Routes<Arc<Accounts>> {
    Routes::new().api_with(RouteRules::open_to(Access::Anybody), routes!(become_member))
}

/// A request to come in.
#[derive(Deserialize, ToSchema)]
struct MemberRequest {
    /// The end of the invitation's link, `/invite/CODE`.
    code: String,
    /// The name of the guest who is made if the request has no token.
    name: Option<String>,
}

/// A member of the site.
#[derive(Serialize, ToSchema)]
struct Membership {
    player: Player,
    /// The new guest's token. Null if the request had a token, which stays valid.
    #[schema(required)]
    token: Option<String>,
}

/// Accept an invitation to the site
///
/// A browser keeps the invitation, so that the next person there can come in as a new guest.
#[utoipa::path(
    post,
    path = "/members",
    request_body = MemberRequest,
    responses((status = OK, description = "The member", body = Membership)),
)]
async fn become_member(
    State(accounts): State<Arc<Accounts>>,
    Extension(site): Extension<Site>,
    Extension(visitor): Extension<Visitor>,
    device: Device,
    Input(MemberRequest { code, name }): Input<MemberRequest>,
) -> Result<(HeaderMap, Json<Membership>)> {
    let (mut cookies, membership) = match visitor.identity {
        Some(me) => {
            accounts.accept_invitation(me.id(), code.clone()).await?;
            (HeaderMap::new(), Membership { player: me.player, token: None })
        }
        None => {
            let Session { player, token } =
                accounts.add_guest(&visitor.client, name.as_deref(), Some(code.clone())).await?;
            (device.sign_in(&token, None).await?, Membership { player, token: Some(token) })
        }
    };
    cookies.append(header::SET_COOKIE, site.invitation_cookie(&code));
    Ok((cookies, Json(membership)))
}
