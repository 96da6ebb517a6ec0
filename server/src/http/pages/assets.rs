//! The browser client's files.
//!
//! A release build embeds the files, and serves the scripts and style sheets bundled. A debug build
//! reads the files from the source tree and serves them as they are written, so an edit shows on the
//! next reload.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use catchme_protocol::Language;
use rust_embed::Embed;
use sha2::{Digest, Sha256};

use super::messages;
use crate::base::error::{Code, Result};

#[derive(Embed)]
#[folder = "web/assets"]
struct Sources;

/// What `web/tools/bundle.js` has made of the sources. Each file takes the place of the source that
/// has the same path.
#[derive(Embed)]
#[folder = "web/bundle"]
struct Bundle;

/// Everything that is served under `/assets`.
struct Assets {
    /// Each file's content as it is served, by its path.
    files: HashMap<String, Cow<'static, [u8]>>,
    /// Changes whenever any file does.
    version: String,
}

static ASSETS: UntilEdited<Assets> = UntilEdited::new(Assets::load);

impl Assets {
    fn load() -> Assets {
        let mut files = HashMap::new();
        for path in Sources::iter() {
            let bundled = if serves_bundle() { Bundle::get(&path) } else { None };
            // An editor's temporary file may be gone by now.
            let Some(file) = bundled.or_else(|| Sources::get(&path)) else { continue };
            files.insert(path.into_owned(), file.data);
        }
        for &language in Language::ALL {
            for (path, json) in messages::files(language) {
                files.insert(path, json.into_bytes().into());
            }
        }
        // A sum does not depend on the order of the files.
        let sum = files.values().map(|content| checksum(content)).fold(0, u32::wrapping_add);
        Assets { files, version: format!("{sum:08x}") }
    }

    fn response(&'static self, path: &str, caching: &'static str) -> Result<Response> {
        let content: &[u8] = self.files.get(path).ok_or(Code::NotFound)?;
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
        Ok((headers, content).into_response())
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

/// Part of every asset's address, so that browsers can keep the assets for good.
pub fn version() -> &'static str {
    &ASSETS.get().version
}

/// Any other version than the present one, such as `latest`, gets the present file, not to be kept.
pub async fn serve(Path((asked_version, path)): Path<(String, String)>) -> Result<Response> {
    // The page that named this version has already looked for edits.
    let assets = match ASSETS.last_made() {
        Some(assets) if assets.version == asked_version => assets,
        _ => ASSETS.get(),
    };
    let is_present = assets.version == asked_version;
    let caching = if is_present { "public, max-age=31536000, immutable" } else { "no-store" };
    assets.response(&path, caching)
}

/// The file at `path`, with `caching` as its `Cache-Control` header.
pub fn file(path: &str, caching: &'static str) -> Result<Response> {
    ASSETS.get().response(path, caching)
}

/// A value that is made from the browser client's files on first use.
///
/// A debug build makes the value again after any of those files is edited. The old value is
/// leaked, because requests may still be reading it.
pub struct UntilEdited<T: 'static> {
    make: fn() -> T,
    /// The value, and what [`last_edit`] said just before the value was made.
    made: Mutex<Option<(&'static T, Option<SystemTime>)>>,
}

impl<T> UntilEdited<T> {
    pub const fn new(make: fn() -> T) -> UntilEdited<T> {
        UntilEdited { make, made: Mutex::new(None) }
    }

    pub fn get(&self) -> &'static T {
        let last_edit = last_edit();
        // A half-written file may make `make` panic. The next call then tries again.
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        match *made {
            Some((value, edit)) if edit == last_edit => value,
            _ => {
                let value = Box::leak(Box::new((self.make)()));
                made.insert((value, last_edit)).0
            }
        }
    }

    /// The value as it stands, without the cost of looking for edits.
    fn last_made(&self) -> Option<&'static T> {
        let made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        made.map(|(value, _)| value)
    }
}

/// When a file of the browser client was last changed, added or removed. Embedded files never are.
fn last_edit() -> Option<SystemTime> {
    if !cfg!(debug_assertions) {
        return None;
    }
    let web = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("web");
    let folders = ["assets", "bundle", "locales"];
    folders.into_iter().filter_map(|folder| last_edit_under(web.join(folder))).max()
}

fn last_edit_under(path: PathBuf) -> Option<SystemTime> {
    let metadata = path.metadata().ok()?;
    let mut latest = metadata.modified().ok();
    if metadata.is_dir() {
        for entry in path.read_dir().ok()?.flatten() {
            latest = latest.max(last_edit_under(entry.path()));
        }
    }
    latest
}
