//! Refuses an address that has the id of something which its reader may not see, as if that did not
//! exist. Every route of the API and every page passes this, so no handler has to remember it.

use axum::http::request::Parts;
use catchme_protocol::PlayerId;
use futures_util::future::BoxFuture;
use percent_encoding::percent_decode_str;

use super::Site;
use crate::base::error::Result;

/// What this folder must ask of the wiring, which knows what is hidden from whom.
pub trait HiddenThings: Send + Sync {
    /// `path` is the decoded parts of an address, such as `["games", "x7", "record"]`.
    fn check_may_see<'a>(
        &'a self,
        viewer: Option<&'a PlayerId>,
        path: Vec<String>,
    ) -> BoxFuture<'a, Result<()>>;
}

pub async fn check_path(request: &Parts, viewer: Option<&PlayerId>) -> Result<()> {
    let parts = request.uri.path().split('/').skip(1);
    let path =
        parts.map(|part| percent_decode_str(part).decode_utf8_lossy().into_owned()).collect();
    Site::of(request)?.context.hidden_things.check_may_see(viewer, path).await
}
