//! Requests that act as nobody: an embed's page, and its socket.
//!
//! A browser sends its cookies to a frame whenever the framing page is on the same site, such as another
//! port or subdomain of a school's. They are removed before anything reads them, so the frame can
//! neither show what only its reader may see, nor renew a cookie.

use axum::http::{HeaderMap, Uri, header};

/// Whether this is the path, without the base path, of a page that another site may frame.
pub(super) fn is_embed(path: &str) -> bool {
    path.starts_with("/embed/")
}

/// Removes a request's cookies and token if it is for an embed, or if its query has `as=nobody`. A page
/// can leave its cookies out of any other request, but not out of that for a socket.
pub fn drop_unwanted_credentials(uri: &Uri, headers: &mut HeaderMap) {
    let mut parameters = uri.query().unwrap_or_default().split('&');
    let is_nobodys_socket = uri.path().ends_with("/ws") && parameters.any(|it| it == "as=nobody");
    if is_embed(uri.path()) || is_nobodys_socket {
        headers.remove(header::COOKIE);
        headers.remove(header::AUTHORIZATION);
    }
}
