//! The moderators' routes. One layer keeps everybody else off all of them.

use axum::Json;
use axum::extract::{Path, Request, State};
use axum::middleware::{self, Next};
use axum::response::Response;
use catchme_protocol::Page;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::{Paging, Routes};
use crate::base::error::{Code, Result};
use crate::moderation::{ActRequest, ActResult, clean_label};
use crate::storage::{Act, Actor, Complaint, Dossier, Invitation, PlayerEntry, StorageStatus};
use crate::web::http::{Input, Me, Params, Shared};

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_reports))
        .routes(routes!(list_acts, act))
        .routes(routes!(undo_act))
        .routes(routes!(look_for_players))
        .routes(routes!(player_dossier))
        .routes(routes!(list_invitations, invite))
        .routes(routes!(site_status))
        .route_layer(middleware::from_fn(moderators_only))
}

async fn moderators_only(Me(me): Me, request: Request, next: Next) -> Result<Response> {
    if me.is_moderator { Ok(next.run(request).await) } else { Err(Code::NotModerator.into()) }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Queue {
    /// With `true`, those that have been dealt with.
    closed: Option<String>,
}

/// List players' reports
#[utoipa::path(get, path = "/moderation/reports", params(Queue, Paging), security(("token" = [])), responses((status = OK, description = "Each with its context", body = Page<Complaint>)))]
async fn list_reports(
    State(app): Shared,
    Params(queue): Params<Queue>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Complaint>>> {
    let closed = queue.closed.as_deref() == Some("true");
    app.store.complaints(closed, paging.window()?).await.map(Json)
}

/// Read the moderators' log
#[utoipa::path(get, path = "/moderation/acts", params(Paging), security(("token" = [])), responses((status = OK, description = "Every act and undoing", body = Page<Act>)))]
async fn list_acts(State(app): Shared, Params(paging): Params<Paging>) -> Result<Json<Page<Act>>> {
    app.store.acts(paging.window()?).await.map(Json)
}

/// Hide, rename, silence, ban, reset a password, close a report or revoke an invitation
#[utoipa::path(post, path = "/moderation/acts", request_body = ActRequest, security(("token" = [])), responses((status = OK, description = "The act in force", body = ActResult)))]
async fn act(
    State(app): Shared,
    Me(me): Me,
    Input(request): Input<ActRequest>,
) -> Result<Json<ActResult>> {
    let result = request.carry_out(&app.store, Actor::Moderator(me.id())).await?;
    app.moderation.obey_orders().await;
    Ok(Json(result))
}

/// Undo an act
#[utoipa::path(post, path = "/moderation/acts/{id}/undo", params(("id" = String, Path)), security(("token" = [])), responses((status = OK, description = "The act, now undone", body = Act)))]
async fn undo_act(State(app): Shared, Me(me): Me, Path(id): Path<String>) -> Result<Json<Act>> {
    let act = app.store.undo(Actor::Moderator(me.id()), &id).await?;
    app.moderation.obey_orders().await;
    Ok(Json(act))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// An id, or a part of a name. Without it, the newest players.
    q: Option<String>,
}

/// Find any player
#[utoipa::path(get, path = "/moderation/players", params(Search), security(("token" = [])), responses((status = OK, description = "The closest fits", body = Page<PlayerEntry>)))]
async fn look_for_players(
    State(app): Shared,
    Params(search): Params<Search>,
) -> Result<Json<Page<PlayerEntry>>> {
    let mut items = app.store.find_players(&search.q.unwrap_or_default()).await?;
    items.iter_mut().for_each(|entry| entry.online = app.hub.is_online(&entry.player.id));
    Ok(Json(Page { items, next: None }))
}

/// Look into a player
#[utoipa::path(get, path = "/moderation/players/{id}", params(("id" = String, Path)), security(("token" = [])), responses((status = OK, description = "Their messages, houses and past", body = Dossier)))]
async fn player_dossier(State(app): Shared, Path(id): Path<String>) -> Result<Json<Dossier>> {
    let mut dossier = app.store.dossier(&id).await?;
    dossier.entry.online = app.hub.is_online(&id);
    Ok(Json(dossier))
}

/// List the invitations to the site
#[utoipa::path(get, path = "/moderation/invitations", params(Paging), security(("token" = [])), responses((status = OK, description = "Revoked ones too", body = Page<Invitation>)))]
async fn list_invitations(
    State(app): Shared,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Invitation>>> {
    app.store.invitations(paging.window()?).await.map(Json)
}

/// A request for an invitation to the site.
#[derive(Deserialize, ToSchema)]
struct NewInvitation {
    /// Whom it is for. Only moderators see it.
    label: String,
}

/// Make an invitation to the site
#[utoipa::path(post, path = "/moderation/invitations", request_body = NewInvitation, security(("token" = [])), responses((status = OK, description = "The invitation", body = Invitation)))]
async fn invite(
    State(app): Shared,
    Me(me): Me,
    Input(NewInvitation { label }): Input<NewInvitation>,
) -> Result<Json<Invitation>> {
    app.store.invite(Actor::Moderator(me.id()), clean_label(&label)?).await.map(Json)
}

/// How the site is doing.
#[derive(Serialize, ToSchema)]
struct SiteStatus {
    version: &'static str,
    /// People with a socket open.
    online: usize,
    sockets: usize,
    #[serde(flatten)]
    storage: StorageStatus,
}

/// See how the site is doing
#[utoipa::path(get, path = "/moderation/status", security(("token" = [])), responses((status = OK, description = "People, games, the disk and the last backup", body = SiteStatus)))]
async fn site_status(State(app): Shared) -> Result<Json<SiteStatus>> {
    Ok(Json(SiteStatus {
        version: env!("CARGO_PKG_VERSION"),
        online: app.hub.people(),
        sockets: app.hub.len(),
        storage: app.store.status().await?,
    }))
}
