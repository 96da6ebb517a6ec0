//! Listing the game records in a zip file that somebody has uploaded.

use std::sync::Arc;

use axum::extract::State;
use axum::{Extension, Json};
use catchme_protocol::{Page, ZIP_BYTES, ZippedRecord};
use utoipa_axum::routes;

use super::History;
use crate::base::error::Result;
use crate::http::{File, Routes, Visitor, whole_list};

pub fn routes() -> Routes<Arc<History>> {
    Routes::new().api(routes!(list_zipped_records))
}

/// List the records in a zip
#[utoipa::path(
    post,
    path = "/records/zip",
    request_body(content = String, content_type = "application/zip"),
    responses((
        status = OK,
        description = "All its records on one page, the oldest game first",
        body = Page<ZippedRecord>,
    )),
)]
async fn list_zipped_records(
    State(history): State<Arc<History>>,
    Extension(visitor): Extension<Visitor>,
    File(zip): File<ZIP_BYTES>,
) -> Result<Json<Page<ZippedRecord>>> {
    history.houses.read_zipped_records(&visitor.client, zip).await.map(whole_list)
}
