//! The reads that a page's script begins with. The server makes them itself, and puts the answers into
//! the page, which saves the browser a round trip for each.
//!
//! Each read goes through the API's own router with the reader's cookies. So a page can hold nothing
//! that its reader could not have asked for. A read that fails or is slow is left out, and the script
//! then makes it as usual.

use std::collections::HashMap;
use std::fmt::Display;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, Method, Request, header};
use catchme_protocol::{Player, PlayerId};
use futures_util::future::{BoxFuture, join_all};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;
use tower::ServiceExt;

use super::Visit;
use crate::http::cookies::cookie;
use crate::http::{API_PREFIX, Site};

/// Ids and lists of moves are written with these three, and so stay as they are.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b',');
const LONGEST_READ: Duration = Duration::from_secs(5);
const LARGEST_ANSWER_BYTES: usize = 2 << 20;

/// What a page's reads depend on: its address and its reader.
pub struct PageRequest<'a>(pub(super) &'a Visit);

impl PageRequest<'_> {
    /// A part of the page's path, counted from 0, or "" if the path is shorter.
    pub fn segment(&self, index: usize) -> &str {
        self.0.path.split('/').nth(index + 1).unwrap_or_default()
    }

    /// The id in a path such as `/games/ID`, or "".
    pub fn id(&self) -> &str {
        self.segment(1)
    }

    pub fn has_query(&self) -> bool {
        !self.0.query.is_empty()
    }

    /// A parameter of the page's address, escaped for use in another address. An empty one is missing.
    pub fn query(&self, name: &str) -> Option<String> {
        let mut pairs = url::form_urlencoded::parse(self.0.query.as_bytes());
        let (_, value) = pairs.find(|(key, value)| key == name && !value.is_empty())?;
        Some(utf8_percent_encode(&value, ESCAPED).to_string())
    }

    /// The walls that a parameter lists, as in `?moves=1,4`, as far as they are numbers.
    pub fn query_walls(&self, name: &str) -> Vec<u16> {
        let walls = self.query(name).unwrap_or_default();
        walls.split(',').map_while(|wall| wall.parse().ok()).collect()
    }

    pub fn reader(&self) -> Option<&Player> {
        self.0.me.as_ref()
    }

    pub fn reader_id(&self) -> Option<&PlayerId> {
        self.reader().map(|reader| &reader.id)
    }

    /// Whether nobody is signed in, at a browser that others have used.
    pub fn is_shared_browser(&self) -> bool {
        self.0.is_shared
    }
}

/// One read. It must be just what the script asks for, though a query's parameters may be in any order.
#[derive(Clone)]
pub struct Read {
    source: Source,
    next: Option<fn(&Value) -> Vec<Read>>,
    /// The one field of the answer that `next` is given, if not the whole.
    field: Option<&'static str>,
}

#[derive(Clone)]
enum Source {
    Api { path: String, body: Option<Value> },
    QueryInCookie { path: &'static str, name: &'static str },
}

impl Read {
    /// A `GET` of this path in the API, such as `/houses?builtin=true`.
    pub fn get(path: impl Display) -> Read {
        Read::of(Source::Api { path: path.to_string(), body: None })
    }

    /// A `GET` of this path, whose query the page's script has left in the cookie `name`. Without that
    /// cookie, it has no query.
    pub fn get_with_cookie(path: &'static str, name: &'static str) -> Read {
        Read::of(Source::QueryInCookie { path, name })
    }

    /// A `POST` to the API. It must change nothing, since any site can link to a page.
    pub fn post(path: &str, body: Value) -> Read {
        Read::of(Source::Api { path: path.to_owned(), body: Some(body) })
    }

    fn of(source: Source) -> Read {
        Read { source, next: None, field: None }
    }

    /// Goes on with the reads that `next` makes of this one's answer, such as that of a game's house.
    pub fn then(self, next: fn(&Value) -> Vec<Read>) -> Read {
        Read { next: Some(next), ..self }
    }

    /// Like [`Read::then`], with only one field of the answer. The rest is not parsed, and may be large.
    pub fn then_with(self, field: &'static str, next: fn(&Value) -> Vec<Read>) -> Read {
        Read { next: Some(next), field: Some(field), ..self }
    }
}

fn parse_field(answer: &RawValue, field: Option<&str>) -> Option<Value> {
    let Some(field) = field else { return serde_json::from_str(answer.get()).ok() };
    let fields: HashMap<&str, &RawValue> = serde_json::from_str(answer.get()).ok()?;
    serde_json::from_str(fields.get(field)?.get()).ok()
}

/// A read and its answer, as `web/assets/js/core/first-answers.js` takes them.
#[derive(Serialize)]
pub(super) struct FirstAnswer {
    address: String,
    body: Option<Value>,
    answer: Box<RawValue>,
}

/// Makes reads in the name of whoever has asked for a page.
pub(super) struct FirstReader {
    api: Router,
    site: Site,
    credentials: HeaderMap,
}

impl FirstReader {
    pub fn new(api: Router, site: Site, page_headers: &HeaderMap) -> FirstReader {
        let mut credentials = HeaderMap::new();
        for name in [header::COOKIE, header::AUTHORIZATION] {
            for value in page_headers.get_all(&name) {
                credentials.append(name.clone(), value.clone());
            }
        }
        FirstReader { api, site, credentials }
    }

    pub fn read_all(&self, reads: Vec<Read>) -> BoxFuture<'_, Vec<FirstAnswer>> {
        Box::pin(async {
            let chains = join_all(reads.into_iter().map(|read| self.read_with_next(read))).await;
            chains.into_iter().flatten().collect()
        })
    }

    async fn read_with_next(&self, read: Read) -> Vec<FirstAnswer> {
        let Ok(Some(first)) = tokio::time::timeout(LONGEST_READ, self.read(read.source)).await
        else {
            return Vec::new();
        };
        let mut answers = Vec::new();
        if let Some(next) = read.next
            && let Some(answer) = parse_field(&first.answer, read.field)
        {
            answers = self.read_all(next(&answer)).await;
        }
        answers.push(first);
        answers
    }

    async fn read(&self, source: Source) -> Option<FirstAnswer> {
        match source {
            Source::Api { path, body } => self.read_api(&path, body).await,
            Source::QueryInCookie { path, name } => match cookie(&self.credentials, name) {
                Some(query) => self.read_api(&format!("{path}?{query}"), None).await,
                None => self.read_api(path, None).await,
            },
        }
    }

    async fn read_api(&self, path: &str, body: Option<Value>) -> Option<FirstAnswer> {
        let json = self.ask_api(path, body.as_ref()).await?;
        let address = format!("{}{API_PREFIX}{path}", self.site.base);
        Some(FirstAnswer { address, body, answer: serde_json::from_slice(&json).ok()? })
    }

    async fn ask_api(&self, path: &str, body: Option<&Value>) -> Option<Bytes> {
        let mut request = Request::builder()
            .method(if body.is_some() { Method::POST } else { Method::GET })
            .uri(path)
            .extension(self.site.clone())
            .body(body.map_or_else(Body::empty, |body| body.to_string().into()))
            .ok()?;
        *request.headers_mut() = self.credentials.clone();
        let Ok(response) = self.api.clone().oneshot(request).await;
        // A cookie reaches the browser only if the browser makes the read itself.
        if !response.status().is_success() || response.headers().contains_key(header::SET_COOKIE) {
            return None;
        }
        axum::body::to_bytes(response.into_body(), LARGEST_ANSWER_BYTES).await.ok()
    }
}
