//! Puts a page together from its shell, its styles, its words and its first answers, and sends it.
//!
//! With all that inside, a page needs only the site's one script, which browsers keep.

use std::convert::Infallible;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::Response;
use futures_util::{StreamExt, stream};

use super::first_reads::{FirstReader, Read};
use super::inline::{Inline, json_element};
use crate::http::Site;
use crate::http::gzip::{Joiner, Part};

/// A page waits this long for its first answers. After that its beginning is sent ahead, so that the
/// reader sees the header and the browser fetches the script. A page that comes whole is quicker,
/// because the script can then use the same connection.
const WAIT_FOR_ANSWERS: Duration = Duration::from_millis(100);

/// A page as its handler leaves it, among the extensions of a response without a body.
#[derive(Clone)]
pub(super) struct Draft {
    /// Has a `</head>`, and ends before `</body>`.
    pub html: String,
    pub in_head: Vec<&'static Inline>,
    pub after_body: Vec<&'static Inline>,
    pub reads: Vec<Read>,
}

/// The layer round every page. The first reads are made here and not in the handler, because that
/// holds one of the reader's few turns to read, for which the reads would wait.
pub async fn send_page(State(api): State<Router>, request: Request, next: Next) -> Response {
    let site = request.extensions().get::<Site>().cloned();
    let reader = site.map(|site| FirstReader::new(api, site, request.headers()));
    let mut joiner = Joiner::for_request(request.headers());
    let mut response = next.run(request).await;
    let (Some(reader), Some(draft)) = (reader, response.extensions_mut().remove::<Draft>()) else {
        return response;
    };
    joiner.describe(response.headers_mut());
    add_beginning(&mut joiner, &draft);

    let mut ending = Box::pin(async move {
        let answers = reader.read_all(draft.reads).await;
        let json = serde_json::to_string(&answers).expect("answers are JSON");
        Part::single_use(json_element("id=\"first-answers\"", &json) + "</body>\n</html>\n")
    });
    *response.body_mut() = match tokio::time::timeout(WAIT_FOR_ANSWERS, &mut ending).await {
        Ok(ending) => finish(joiner, &ending).into(),
        Err(_) => {
            let beginning = stream::iter([joiner.take()]);
            let rest = stream::once(async move { finish(joiner, &ending.await) });
            Body::from_stream(beginning.chain(rest).map(Ok::<_, Infallible>))
        }
    };
    response
}

fn add_beginning(joiner: &mut Joiner, draft: &Draft) {
    // Users' text is escaped, so the first `</head>` is the template's own.
    let (head, body) = draft.html.split_at(draft.html.find("</head>").unwrap_or(0));
    for (html, elements) in [(head, &draft.in_head), (body, &draft.after_body)] {
        joiner.add(&Part::single_use(html.to_owned()));
        for inline in elements {
            joiner.add(&inline.element);
        }
    }
}

fn finish(mut joiner: Joiner, ending: &Part) -> Vec<u8> {
    joiner.add(ending);
    joiner.finish()
}
