//! Links that took in the punctuation after them, as those in chats and mail do.

use std::sync::Arc;

use axum::http::Uri;
use percent_encoding::percent_decode_str;

/// The path of every page, with a name in braces for each id, as in `/games/{id}`.
#[derive(Clone)]
pub struct PagePaths(pub Arc<[&'static str]>);

impl PagePaths {
    /// The page that `uri` was meant to be, if it has punctuation at its end: `/games/x).` gives
    /// `/games/x`. The answer lacks the `base` path, and is always one of this server's own pages.
    pub(super) fn mend_link(&self, uri: &Uri, base: &str) -> Option<String> {
        let path = without_tail(uri.path());
        // The base path is taken off only where a slash follows it, so `/base).` still has it.
        let is_home = path.is_empty() || path == base && !self.has(&path);
        let path = if is_home { "/" } else { &path };

        let given_query = uri.query().filter(|query| !query.is_empty());
        let query = given_query.map(mended_query);
        let is_unchanged = path == uri.path() && query.as_deref() == given_query;
        if is_unchanged || !self.has(path) {
            return None;
        }
        match query {
            Some(query) => Some(format!("{path}?{query}")),
            None => Some(path.to_owned()),
        }
    }

    fn has(&self, path: &str) -> bool {
        self.0.iter().any(|pattern| fits(pattern, path))
    }
}

fn fits(pattern: &str, path: &str) -> bool {
    let expected: Vec<&str> = pattern.split('/').collect();
    let given: Vec<&str> = path.split('/').collect();
    expected.len() == given.len()
        && expected.iter().zip(given).all(|(&expected, given)| {
            if expected.starts_with('{') { is_id(given) } else { expected == given }
        })
}

/// Decodes `text`, and ends it at its last letter or digit.
fn without_tail(text: &str) -> String {
    let decoded = percent_decode_str(text).decode_utf8_lossy();
    decoded.trim_end_matches(|c: char| !c.is_alphanumeric()).to_owned()
}

/// A search is anybody's text, and so is any value that is more than ids and numbers.
fn mended_query(query: &str) -> String {
    let Some((head, last)) = query.rsplit_once('=') else { return query.to_owned() };
    let value = without_tail(last);
    let is_text = head.rsplit('&').next() == Some("q") || !value.split(',').all(is_id);
    let has_tail = percent_decode_str(last).count() > value.len() && !last.ends_with(['-', '_']);
    if has_tail && !is_text { format!("{head}={value}") } else { query.to_owned() }
}

fn is_id(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}
