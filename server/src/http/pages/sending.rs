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
use crate::http::gzip::{Joiner, Part};
use crate::http::{Site, drop_unwanted_credentials};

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
    let (mut head, body) = request.into_parts();
    drop_unwanted_credentials(&head.uri, &mut head.headers);
    let request = Request::from_parts(head, body);
    let site = request.extensions().get::<Site>().cloned();
    let reader = site.map(|site| FirstReader::new(api, site, request.headers()));
    let mut joiner = Joiner::for_request(request.headers());
    let mut response = next.run(request).await;
    let (Some(reader), Some(draft)) = (reader, response.extensions_mut().remove::<Draft>()) else {
        return response;
    };
    joiner.describe(response.headers_mut());
    add_beginning(&mut joiner, &draft);

    let ending = async move {
        let answers = reader.read_all(draft.reads).await;
        let json = serde_json::to_string(&answers).expect("answers are JSON");
        Part::single_use(json_element("id=\"first-answers\"", &json) + "</body>\n</html>\n")
    };
    *response.body_mut() = body_with(joiner, ending).await;
    response
}

/// The page whose beginning is in `joiner`. It is in two parts if its `ending` is slow to come.
async fn body_with(
    mut joiner: Joiner,
    ending: impl Future<Output = Part> + Send + 'static,
) -> Body {
    let mut ending = Box::pin(ending);
    match tokio::time::timeout(WAIT_FOR_ANSWERS, &mut ending).await {
        Ok(ending) => finish(joiner, &ending).into(),
        Err(_) => {
            let beginning = stream::iter([joiner.take()]);
            let rest = stream::once(async move { finish(joiner, &ending.await) });
            Body::from_stream(beginning.chain(rest).map(Ok::<_, Infallible>))
        }
    }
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

#[cfg(test)]
mod tests {
    use std::io::Write;

    use axum::body::HttpBody;
    use axum::http::{HeaderMap, header};
    use flate2::write::GzDecoder;
    use futures_util::FutureExt;
    use tokio::sync::oneshot;

    use super::*;

    const BEGINNING: &str = "<head><title>Дом</title></head><body>Loading";
    const ENDING: &str = "<script>[1]</script></body>";

    fn begun_page(accepted_encoding: &str) -> Joiner {
        let accepted = (header::ACCEPT_ENCODING, accepted_encoding.parse().unwrap());
        let mut joiner = Joiner::for_request(&HeaderMap::from_iter([accepted]));
        let html = BEGINNING.to_owned();
        let draft = Draft { html, in_head: Vec::new(), after_body: Vec::new(), reads: Vec::new() };
        add_beginning(&mut joiner, &draft);
        joiner
    }

    /// What is sent of a page while its answers are held back, and what follows once they have come.
    async fn parts_of_slow_page(accepted_encoding: &str) -> [Vec<u8>; 2] {
        let (answer, answered) = oneshot::channel();
        let body = body_with(begun_page(accepted_encoding), answered.map(Result::unwrap)).await;
        let mut chunks = body.into_data_stream();
        let first = chunks.next().await.unwrap().unwrap();
        assert!(chunks.next().now_or_never().is_none(), "the page must wait for its answers");
        assert!(answer.send(Part::single_use(ENDING)).is_ok());
        let second = chunks.next().await.unwrap().unwrap();
        assert!(chunks.next().await.is_none());
        [first.into(), second.into()]
    }

    #[tokio::test]
    async fn a_pages_beginning_is_sent_ahead_of_slow_answers() {
        assert_eq!(parts_of_slow_page("identity").await, [BEGINNING, ENDING].map(str::as_bytes));
    }

    #[tokio::test]
    async fn a_compressed_beginning_can_be_read_before_the_rest_has_come() {
        let [first, second] = parts_of_slow_page("gzip").await;
        let mut decoder = GzDecoder::new(Vec::new());
        decoder.write_all(&first).unwrap();
        decoder.flush().unwrap();
        assert_eq!(decoder.get_ref(), BEGINNING.as_bytes());
        decoder.write_all(&second).unwrap();
        // This also checks the length and the checksum of the whole.
        assert_eq!(decoder.finish().unwrap(), [BEGINNING, ENDING].concat().as_bytes());
    }

    #[tokio::test]
    async fn a_page_whose_answers_are_ready_is_sent_whole_with_its_length() {
        let body = body_with(begun_page("identity"), async { Part::single_use(ENDING) }).await;
        assert_eq!(body.size_hint().exact(), Some((BEGINNING.len() + ENDING.len()) as u64));
    }
}
