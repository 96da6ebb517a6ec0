//! Coming in by an invitation to the site.

use axum::extract::State;
use axum::http::HeaderMap;
use axum::{Extension, Json};
use catchme_protocol::{Player, Session};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use crate::base::error::Result;
use crate::web::http::{Input, Shared, Site, Visitor};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(become_member))
}

/// A request to come in.
#[derive(Deserialize, ToSchema)]
struct MemberRequest {
    /// The end of the invitation's link, `/invite/CODE`.
    code: String,
    /// For the guest that is made if the request has no token.
    name: Option<String>,
}

/// A member of the site.
#[derive(Serialize, ToSchema)]
struct Membership {
    player: Player,
    /// The new guest's. Null if the request had a token, which stays valid.
    #[schema(required)]
    token: Option<String>,
}

/// Accept an invitation to the site
#[utoipa::path(post, path = "/members", request_body = MemberRequest, responses((status = OK, description = "The member", body = Membership)))]
async fn become_member(
    State(app): Shared,
    Extension(site): Extension<Site>,
    Extension(visitor): Extension<Visitor>,
    Input(MemberRequest { code, name }): Input<MemberRequest>,
) -> Result<(HeaderMap, Json<Membership>)> {
    if let Some(me) = visitor.identity {
        app.store.admit(me.id(), code).await?;
        return Ok((HeaderMap::new(), Json(Membership { player: me.player, token: None })));
    }
    let Session { player, token } =
        app.accounts.add_invited_guest(&visitor.client, name.as_deref(), code).await?;
    Ok((site.set_token(Some(&token), None), Json(Membership { player, token: Some(token) })))
}
