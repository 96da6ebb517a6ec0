//! A class's pages, and its QR code.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::Response;
use catchme_protocol::ClassId;

use super::join_link;
use crate::base::error::{Code, Result};
use crate::features::classes::Classes;
use crate::http::{Routes, Visit, qr_picture};

pub fn routes() -> Routes<Arc<Classes>> {
    Routes::new().file("/classes/{id}/qr.svg", qr_code)
}

async fn qr_code(
    State(classes): State<Arc<Classes>>,
    visit: Visit,
    Path(id): Path<ClassId>,
) -> Result<Response> {
    let reader = visit.me.as_ref().ok_or(Code::ClassNotFound)?;
    qr_picture(&join_link(&visit.site, &classes.code(&id, &reader.id).await?))
}
