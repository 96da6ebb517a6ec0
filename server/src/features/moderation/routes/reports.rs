//! Reporting abuse to the moderators, and counting the reports that wait for them.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::base::error::Result;
use crate::features::moderation::{Moderation, OpenReports, Subject};
use crate::http::{Input, Me, RouteRules, Routes, Stores, Visitor};

pub fn routes() -> Routes<Arc<Moderation>> {
    let report = Stores { per_body_byte: 4, ..Stores::ROW };
    Routes::new()
        .api_with(RouteRules::storing(report), routes!(report_abuse))
        .api_for_moderators(routes!(count_open_reports))
}

/// A report for the moderators.
#[derive(Deserialize, ToSchema)]
struct NewAbuseReport {
    subject: Subject,
    /// The id of the message, the house, the study or the player.
    id: String,
    /// What is wrong.
    note: Option<String>,
}

/// Report a message, a name, a house, a study or a player
#[utoipa::path(
    post,
    path = "/reports",
    security(("token" = [])),
    request_body = NewAbuseReport,
    responses((status = NO_CONTENT, description = "It is in the moderators' queue")),
)]
async fn report_abuse(
    State(moderation): State<Arc<Moderation>>,
    Extension(visitor): Extension<Visitor>,
    Me(me): Me,
    Input(NewAbuseReport { subject, id, note }): Input<NewAbuseReport>,
) -> Result<StatusCode> {
    let note = note.unwrap_or_default();
    moderation.report_abuse(visitor.client.network, me.id(), subject, id, &note).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Count the open reports
#[utoipa::path(
    get,
    path = "/moderation/open-reports",
    security(("token" = [])),
    responses((status = OK, description = "How many there are", body = OpenReports)),
)]
async fn count_open_reports(
    State(moderation): State<Arc<Moderation>>,
) -> Result<Json<OpenReports>> {
    moderation.open_reports().await.map(Json)
}
