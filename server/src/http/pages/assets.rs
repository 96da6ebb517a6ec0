//! The browser client's files.
//!
//! A release build embeds the files and minifies the scripts. A debug build reads the files from
//! the source tree and serves them as they are written, so an edit shows on the next reload.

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
use url::Url;

use super::messages;
use crate::base::error::{Code, Result};

#[derive(Embed)]
#[folder = "web/assets"]
struct Sources;

/// Everything that is served under `/assets`.
struct Assets {
    /// Each file's content as it is served, by its path.
    files: HashMap<String, Cow<'static, [u8]>>,
    /// The paths of the modules that each script imports directly.
    imports: HashMap<String, Vec<String>>,
    /// Changes whenever any file does.
    version: String,
}

static ASSETS: UntilEdited<Assets> = UntilEdited::new(Assets::load);

impl Assets {
    fn load() -> Assets {
        let mut files = HashMap::new();
        let mut imports = HashMap::new();
        for path in Sources::iter() {
            // An editor's temporary file may be gone by now.
            let Some(file) = Sources::get(&path) else { continue };
            let mut content = file.data;
            if path.ends_with(".js") {
                let script = str::from_utf8(&content).expect("scripts are UTF-8");
                imports.insert(path.to_string(), direct_imports(&path, script));
                if should_minify() {
                    content = minify(script).into_bytes().into();
                }
            }
            files.insert(path.into_owned(), content);
        }
        for &language in Language::ALL {
            for (path, json) in messages::files(language) {
                files.insert(path, json.into_bytes().into());
            }
        }
        // A sum does not depend on the order of the files.
        let sum = files.values().map(|content| checksum(content)).fold(0, u32::wrapping_add);
        Assets { files, imports, version: format!("{sum:08x}") }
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

/// With `CATCHME_MINIFY` set, a debug build minifies too, so that tests see what a release serves.
fn should_minify() -> bool {
    !cfg!(debug_assertions) || std::env::var_os("CATCHME_MINIFY").is_some()
}

/// Comments and spaces are a third of a script's weight, even when it is compressed.
fn minify(script: &str) -> String {
    minifier::js::minify(script).expect("valid JavaScript").to_string()
}

fn checksum(content: &[u8]) -> u32 {
    let digest = Sha256::digest(content);
    u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]])
}

/// The paths of the modules that the script at `path` names in `import` and `export … from`.
/// The formatter ends each such statement's last line with the module's name, a quote and `;`.
fn direct_imports(path: &str, script: &str) -> Vec<String> {
    let address = Url::parse(&format!("file:///{path}")).expect("a path makes a URL");
    let imported_path = |line: &str| {
        let (start, module) = line.strip_suffix("\";")?.rsplit_once(" \"")?;
        if start != "import" && !start.ends_with(" from") {
            return None;
        }
        Some(address.join(module).ok()?.path().trim_start_matches('/').to_owned())
    };
    script.lines().filter_map(imported_path).collect()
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

/// Every module that `entry` needs, so that a browser fetches them in one round trip.
pub fn imports(entry: &str) -> Vec<String> {
    let direct_imports = &ASSETS.get().imports;
    let mut found = vec![entry.to_owned()];
    let mut next = 0;
    while let Some(path) = found.get(next) {
        for module in direct_imports.get(path).into_iter().flatten() {
            if !found.contains(module) {
                found.push(module.clone());
            }
        }
        next += 1;
    }
    found.split_off(1)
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
    last_edit_under(web.join("assets")).max(last_edit_under(web.join("locales")))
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
