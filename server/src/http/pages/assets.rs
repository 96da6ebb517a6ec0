//! The browser client's files.
//!
//! A release build embeds the files, and serves the scripts and style sheets bundled. A debug build
//! reads the files from the source tree and serves them as they are written, so an edit shows on the
//! next reload.

use std::collections::HashMap;

use axum::extract::Path;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use catchme_protocol::Language;
use rust_embed::Embed;
use sha2::{Digest, Sha256};

use super::inline::Inline;
use super::messages;
use super::until_edited::UntilEdited;
use crate::base::error::{Code, Result};
use crate::http::Site;
use crate::http::gzip::{Joiner, Part};

#[derive(Embed)]
#[folder = "web/assets"]
struct Sources;

/// What `web/tools/bundle.js` has made of the sources. Each file takes the place of the source that
/// has the same path.
#[derive(Embed)]
#[folder = "web/bundle"]
struct Bundle;

pub struct Assets {
    /// Everything that is served under `/assets`, by its path.
    files: HashMap<String, Part>,
    /// Changes whenever any of `files` does.
    version: String,
    /// Each bundled style sheet by its name, for pages to hold. Pages link to the sources instead.
    style_sheets: HashMap<String, Inline>,
    /// The messages of each language and topic. Those of every page have the topic "".
    words: HashMap<(&'static str, String), Inline>,
    /// The small script that looks after a page until the site's script has come.
    pub loading_script: Inline,
}

static ASSETS: UntilEdited<Assets> = UntilEdited::new(Assets::load);

impl Assets {
    fn load() -> Assets {
        let mut files = HashMap::new();
        let mut style_sheets = HashMap::new();
        for path in Sources::iter() {
            let bundled = if serves_bundle() { Bundle::get(&path) } else { None };
            if let Some(sheet) = &bundled
                && let Some(name) = path.strip_prefix("css/").and_then(|it| it.strip_suffix(".css"))
            {
                style_sheets.insert(name.to_owned(), Inline::code("style", &sheet.data));
            }
            // An editor's temporary file may be gone by now.
            let Some(file) = bundled.or_else(|| Sources::get(&path)) else { continue };
            files.insert(path.into_owned(), Part::kept(Bytes::from_owner(file.data)));
        }
        let mut words = HashMap::new();
        for &language in Language::ALL {
            for (topic, json) in messages::by_topic(language) {
                words.insert((language.tag(), topic), Inline::words(&json));
            }
        }
        let loading_script = Inline::code("script", files["js/loading.js"].plain());
        // A sum does not depend on the order of the files.
        let sum = files.values().map(|file| checksum(file.plain())).fold(0, u32::wrapping_add);
        Assets { files, version: format!("{sum:08x}"), style_sheets, words, loading_script }
    }

    /// The path that the files are under. It names their version, so browsers can keep them for good.
    pub fn address(&self, site: &Site) -> String {
        format!("{}/assets/{}", site.base, self.version)
    }

    /// The path of the script that runs a page's module.
    pub fn script_of(&self, module: &str) -> &'static str {
        let is_rare = self.files.contains_key(&format!("js/rare-pages/{module}.js"));
        if is_rare { "js/rare.js" } else { "js/main.js" }
    }

    pub fn style_sheet(&self, name: &str) -> Option<&Inline> {
        self.style_sheets.get(name)
    }

    /// # Panics
    /// If `web/locales` has no such topic.
    pub fn words(&self, language: Language, topic: &str) -> &Inline {
        &self.words[&(language.tag(), topic.to_owned())]
    }

    fn response(&self, path: &str, caching: &'static str, request: &HeaderMap) -> Result<Response> {
        let file = self.files.get(path).ok_or(Code::NotFound)?;
        let content_type = match path.rsplit('.').next() {
            Some("js") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            Some("png") => "image/png",
            _ => "application/json",
        };
        let headers = [
            (header::CONTENT_TYPE, content_type),
            (header::CACHE_CONTROL, caching),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        if content_type == "image/png" {
            return Ok((headers, file.plain().clone()).into_response());
        }
        let mut joiner = Joiner::for_request(request);
        let mut encoding = HeaderMap::new();
        joiner.describe(&mut encoding);
        joiner.add(file);
        Ok((headers, encoding, joiner.finish()).into_response())
    }
}

/// With `CATCHME_BUNDLED` set, a debug build serves the bundle too, so that tests see what users get.
fn serves_bundle() -> bool {
    !cfg!(debug_assertions) || std::env::var_os("CATCHME_BUNDLED").is_some()
}

fn checksum(content: &[u8]) -> u32 {
    let digest = Sha256::digest(content);
    u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]])
}

pub fn present() -> &'static Assets {
    ASSETS.get()
}

/// Any other version than the present one, such as `latest`, gets the present file, not to be kept.
pub async fn serve(
    Path((asked_version, path)): Path<(String, String)>,
    request: HeaderMap,
) -> Result<Response> {
    // The page that named this version has already looked for edits.
    let assets = match ASSETS.last_made() {
        Some(assets) if assets.version == asked_version => assets,
        _ => ASSETS.get(),
    };
    let is_present = assets.version == asked_version;
    let caching = if is_present { "public, max-age=31536000, immutable" } else { "no-store" };
    assets.response(&path, caching, &request)
}

/// The file at `path`, with `caching` as its `Cache-Control` header.
pub fn file(path: &str, caching: &'static str, request: &HeaderMap) -> Result<Response> {
    ASSETS.get().response(path, caching, request)
}
