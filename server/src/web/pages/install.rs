//! What a browser needs to put the site on a home screen, and to show alerts while no page is open.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use axum::routing::get;
use axum::{Extension, Router};
use serde_json::{Value, json};

use super::{assets, messages, shell};
use crate::app::App;
use crate::web::http::{Shared, Site};

/// Both are at the site's root, since a worker controls only what is below its own folder.
pub fn router() -> Router<Arc<App>> {
    Router::new()
        .route("/manifest.webmanifest", get(manifest))
        .route("/service-worker.js", get(async || assets::file("service-worker.js", "no-cache")))
}

async fn manifest(
    State(app): Shared,
    Extension(site): Extension<Site>,
    headers: HeaderMap,
) -> impl IntoResponse {
    let language = shell::language(&headers);
    let say = |key| messages::catalog(language).say(key, &Value::Null);
    let name = |key| app.config.site_name.clone().unwrap_or_else(|| say(key));
    let root = format!("{}/", site.base);
    // An address that outlasts upgrades, or phones would ask to confirm a new icon after each.
    let icon = |name: &str, side: u32, purpose: &str| {
        json!({
            "src": format!("{root}assets/latest/icons/{name}.png"),
            "sizes": format!("{side}x{side}"),
            "type": "image/png",
            "purpose": purpose,
        })
    };
    let manifest = json!({
        "id": root,
        "start_url": root,
        "scope": root,
        "name": name("game-title"),
        "short_name": name("app-name"),
        "description": app.config.welcome.clone().unwrap_or_else(|| say("tagline")),
        "lang": language.tag(),
        "display": "standalone",
        "background_color": "#16304f",
        "theme_color": "#16304f",
        "icons": [icon("192", 192, "any"), icon("512", 512, "any"), icon("maskable", 512, "maskable")],
    });
    let headers =
        [(header::CONTENT_TYPE, "application/manifest+json"), (header::CACHE_CONTROL, "no-store")];
    (headers, manifest.to_string())
}
