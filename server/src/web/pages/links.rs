//! Links that took in the punctuation after them, as those in chats and mail do.

use axum::http::Uri;
use percent_encoding::percent_decode_str;

use super::{OTHERS, PLAIN, moderation};

/// The page that `uri` was meant to be, from the base path on, if it is not that already.
/// It is always one of this server's own pages.
pub fn mended(uri: &Uri, base: &str) -> Option<String> {
    let path = without_tail(uri.path());
    // Punctuation straight after the base path hides it from whatever takes it off.
    let path = if path.is_empty() || path == base && !is_page(&path) { "/" } else { &path };
    let query = uri.query().map(mended_query).filter(|query| !query.is_empty());
    let is_same = path == uri.path() && query.as_deref() == uri.query().filter(|it| !it.is_empty());
    let link = query.map_or_else(|| path.to_owned(), |query| format!("{path}?{query}"));
    (!is_same && is_page(path)).then_some(link)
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

fn is_page(path: &str) -> bool {
    let fits = |pattern: &str| match pattern.split_once("{id}") {
        Some((before, after)) => {
            path.strip_prefix(before).and_then(|it| it.strip_suffix(after)).is_some_and(is_id)
        }
        None => pattern == path,
    };
    PLAIN.iter().map(|(pattern, _)| *pattern).chain(OTHERS).chain(moderation::PATHS).any(fits)
}
