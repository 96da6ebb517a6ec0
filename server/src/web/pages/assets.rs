//! The browser client's files, embedded in the binary.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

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
struct Embedded;

fn sources() -> impl Iterator<Item = (String, Cow<'static, [u8]>)> {
    Embedded::iter().filter_map(|path| Some((path.to_string(), Embedded::get(&path)?.data)))
}

/// Comments and spaces are a third of a script's weight, even when it is compressed.
fn minified(script: &[u8]) -> Vec<u8> {
    let script = str::from_utf8(script).expect("UTF-8");
    minifier::js::minify(script).expect("valid JavaScript").to_string().into()
}

static FILES: LazyLock<HashMap<String, Cow<[u8]>>> = LazyLock::new(|| {
    let embedded = sources().map(|(path, source)| {
        let served = if path.ends_with(".js") { minified(&source).into() } else { source };
        (path, served)
    });
    let words = Language::ALL.iter().flat_map(|&language| messages::files(language));
    embedded.chain(words.map(|(path, json)| (path, json.into_bytes().into()))).collect()
});

/// Part of every asset's address, so that browsers can keep them for good.
pub fn version() -> &'static str {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        let digest = |bytes| {
            Sha256::digest(bytes)[..4].iter().fold(0, |number, &byte| number << 8 | u32::from(byte))
        };
        format!("{:08x}", FILES.values().map(digest).fold(0, u32::wrapping_add))
    });
    &VERSION
}

/// Any other version than the present one, such as `latest`, gets the present file, not to be kept.
pub async fn serve(Path((asked_version, path)): Path<(String, String)>) -> Result<Response> {
    let caching =
        if asked_version == version() { "public, max-age=31536000, immutable" } else { "no-store" };
    file(&path, caching)
}

pub fn file(path: &str, caching: &'static str) -> Result<Response> {
    let bytes: &[u8] = FILES.get(path).ok_or(Code::NotFound)?;
    let kind = match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        _ => "application/json",
    };
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, caching),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    Ok((headers, bytes).into_response())
}

/// Every module that `entry` needs, so that a browser fetches them in one round trip.
pub fn imports(entry: &str) -> Vec<String> {
    static DIRECT: LazyLock<HashMap<String, Vec<String>>> = LazyLock::new(|| {
        let root = url::Url::parse("file:///").expect("a URL");
        let direct = |path: &str, source: &[u8]| {
            let targets = str::from_utf8(source)
                .unwrap_or_default()
                .lines()
                .filter_map(|line| line.strip_suffix("\";")?.rsplit_once(" \""))
                .filter(|(head, _)| *head == "import" || head.ends_with(" from"));
            targets
                .filter_map(|(_, target)| {
                    Some(root.join(path).ok()?.join(target).ok()?.path()[1..].to_owned())
                })
                .collect()
        };
        sources().map(|(path, source)| (path.clone(), direct(&path, &source))).collect()
    });
    let (mut found, mut next) = (vec![entry.to_owned()], 0);
    while let Some(path) = found.get(next) {
        for target in DIRECT.get(path).into_iter().flatten() {
            if !found.contains(target) {
                found.push(target.clone());
            }
        }
        next += 1;
    }
    found.split_off(1)
}
