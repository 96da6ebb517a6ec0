//! Reporting abuse to the moderators.

use axum::Extension;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use crate::base::error::Result;
use crate::storage::Subject;
use crate::web::http::{Input, Me, Shared, Visitor};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(report_abuse))
}

/// A report for the moderators.
#[derive(Deserialize, ToSchema)]
struct NewComplaint {
    subject: Subject,
    /// The message's, the house's or the player's.
    id: String,
    /// What is wrong.
    note: Option<String>,
}

/// Report a message, a name, a house or a player
#[utoipa::path(post, path = "/reports", security(("token" = [])), request_body = NewComplaint, responses((status = NO_CONTENT, description = "It is in the moderators' queue")))]
async fn report_abuse(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Me(me): Me,
    Input(NewComplaint { subject, id, note }): Input<NewComplaint>,
) -> Result<StatusCode> {
    let note = note.unwrap_or_default();
    app.moderation.complain(visitor.client.network, me.id(), subject, id, &note).await?;
    Ok(StatusCode::NO_CONTENT)
}
