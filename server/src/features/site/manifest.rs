//! The web app manifest, which a browser needs in order to put the site on a home screen.

use axum::Extension;
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use serde_json::json;

use crate::http::{Site, catalog, language};

pub async fn manifest(Extension(site): Extension<Site>, headers: HeaderMap) -> impl IntoResponse {
    let language = language(&headers);
    let words = catalog(language);
    let root = format!("{}/", site.base);
    // An icon's address must stay the same across upgrades, or phones would ask to confirm a new icon after
    // each one. So it has `latest` in place of the version.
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
        "name": site.name(words),
        "short_name": site.short_name(words),
        "description": site.description(words),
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
