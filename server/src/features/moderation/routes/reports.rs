//! The route by which any player reports abuse to the moderators.

use std::sync::Arc;

use axum::Extension;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::base::error::Result;
use crate::features::moderation::{Moderation, Subject};
use crate::http::{Input, Me, RouteRules, Routes, Stores, Visitor};

pub fn routes() -> Routes<Arc<Moderation>> {
    let report = Stores { per_body_byte: 4, ..Stores::ROW };
    Routes::new().api_with(RouteRules::storing(report), routes!(report_abuse))
}

/// A report for the moderators.
#[derive(Deserialize, ToSchema)]
struct NewAbuseReport {
    subject: Subject,
    /// The id of the message, the house or the player.
    id: String,
    /// What is wrong.
    note: Option<String>,
}

/// Report a message, a name, a house or a player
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
