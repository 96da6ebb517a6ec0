//! The moderators' routes, which refuse everybody else.

mod pages;
mod reports;

use std::sync::Arc;

use axum::Json;
use axum::extract::{Path, State};
use catchme_protocol::{Page, PlayerId};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::requests::{ActRequest, ActResult};
use super::{AbuseReport, Act, Dossier, Moderation, PlayerEntry, SiteStatus};
use crate::base::error::Result;
use crate::features::members::Invitation;
use crate::http::{Input, Me, Paging, Params, Routes, whole_list};

pub fn routes() -> Routes<Arc<Moderation>> {
    Routes::new()
        .api_for_moderators(routes!(list_reports))
        .api_for_moderators(routes!(list_acts, act))
        .api_for_moderators(routes!(undo_act))
        .api_for_moderators(routes!(look_for_players))
        .api_for_moderators(routes!(player_dossier))
        .api_for_moderators(routes!(list_invitations, invite))
        .api_for_moderators(routes!(site_status))
        .merge(reports::routes())
        .merge(pages::routes())
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ReportFilter {
    /// With `true`, the reports that have been dealt with.
    closed: Option<String>,
}

/// List players' reports
#[utoipa::path(
    get,
    path = "/moderation/reports",
    params(ReportFilter, Paging),
    security(("token" = [])),
    responses((status = OK, description = "Each with its context", body = Page<AbuseReport>)),
)]
async fn list_reports(
    State(moderation): State<Arc<Moderation>>,
    Params(filter): Params<ReportFilter>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<AbuseReport>>> {
    let closed = filter.closed.as_deref() == Some("true");
    moderation.list_reports(closed, paging.window()?).await.map(Json)
}

/// Read the moderators' log
#[utoipa::path(
    get,
    path = "/moderation/acts",
    params(Paging),
    security(("token" = [])),
    responses((status = OK, description = "Every act and undoing", body = Page<Act>)),
)]
async fn list_acts(
    State(moderation): State<Arc<Moderation>>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Act>>> {
    moderation.list_acts(paging.window()?).await.map(Json)
}

/// Hide, rename, silence, ban, reset a password, close a report or revoke an invitation
#[utoipa::path(
    post,
    path = "/moderation/acts",
    request_body = ActRequest,
    security(("token" = [])),
    responses((status = OK, description = "The act in force", body = ActResult)),
)]
async fn act(
    State(moderation): State<Arc<Moderation>>,
    Me(me): Me,
    Input(request): Input<ActRequest>,
) -> Result<Json<ActResult>> {
    moderation.act(me.id(), request).await.map(Json)
}

/// Undo an act
#[utoipa::path(
    post,
    path = "/moderation/acts/{id}/undo",
    params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = OK, description = "The act, now undone", body = Act)),
)]
async fn undo_act(
    State(moderation): State<Arc<Moderation>>,
    Me(me): Me,
    Path(id): Path<String>,
) -> Result<Json<Act>> {
    moderation.undo(me.id(), &id).await.map(Json)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// An id, or a part of a name. Without it, the newest players.
    q: Option<String>,
}

/// Find any player
#[utoipa::path(
    get,
    path = "/moderation/players",
    params(Search),
    security(("token" = [])),
    responses((status = OK, description = "The closest fits", body = Page<PlayerEntry>)),
)]
async fn look_for_players(
    State(moderation): State<Arc<Moderation>>,
    Params(search): Params<Search>,
) -> Result<Json<Page<PlayerEntry>>> {
    moderation.find_players(&search.q.unwrap_or_default()).await.map(whole_list)
}

/// Look into a player
#[utoipa::path(
    get,
    path = "/moderation/players/{id}",
    params(("id" = String, Path)),
    security(("token" = [])),
    responses((status = OK, description = "Their messages, houses, studies and past", body = Dossier)),
)]
async fn player_dossier(
    State(moderation): State<Arc<Moderation>>,
    Path(id): Path<PlayerId>,
) -> Result<Json<Dossier>> {
    moderation.dossier(&id).await.map(Json)
}

/// List the invitations to the site
#[utoipa::path(
    get,
    path = "/moderation/invitations",
    params(Paging),
    security(("token" = [])),
    responses((status = OK, description = "Revoked ones too", body = Page<Invitation>)),
)]
async fn list_invitations(
    State(moderation): State<Arc<Moderation>>,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<Invitation>>> {
    moderation.list_invitations(paging.window()?).await.map(Json)
}

/// A request for an invitation to the site.
#[derive(Deserialize, ToSchema)]
struct NewInvitation {
    /// Whom the invitation is for. Only moderators see this.
    label: String,
}

/// Make an invitation to the site
#[utoipa::path(
    post,
    path = "/moderation/invitations",
    request_body = NewInvitation,
    security(("token" = [])),
    responses((status = OK, description = "The invitation", body = Invitation)),
)]
async fn invite(
    State(moderation): State<Arc<Moderation>>,
    Me(me): Me,
    Input(NewInvitation { label }): Input<NewInvitation>,
) -> Result<Json<Invitation>> {
    moderation.invite(me.id(), &label).await.map(Json)
}

/// See how the site is doing
#[utoipa::path(
    get,
    path = "/moderation/status",
    security(("token" = [])),
    responses((
        status = OK,
        description = "People, games, the disk and the last backup",
        body = SiteStatus,
    )),
)]
async fn site_status(State(moderation): State<Arc<Moderation>>) -> Result<Json<SiteStatus>> {
    moderation.site_status().await.map(Json)
}
