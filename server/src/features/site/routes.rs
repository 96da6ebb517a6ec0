//! The site's own pages and files.

use axum::http::HeaderMap;

use super::{manifest, pages, privacy};
use crate::http::{Routes, WebPage, asset};

pub fn routes() -> Routes {
    pages::routes()
        .page_with("/privacy", WebPage::WRITTEN, privacy::page)
        .file("/manifest.webmanifest", manifest::manifest)
        // A service worker controls only what is below its own folder, so it is served from the root.
        .file("/service-worker.js", async |request: HeaderMap| {
            asset("service-worker.js", "no-cache", &request)
        })
}
