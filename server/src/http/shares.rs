//! Keeps each client to its share of the work that is under way, and of the disk.

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::header;
use axum::middleware::Next;
use axum::response::Response;

use super::{RouteRules, Site, Visitor};
use crate::base::client::Client;
use crate::base::ids::TokenHash;
use crate::base::limits;
use crate::base::pools::{QueueLimits, Share, Shares};

/// How many downloads one client, and one address, may have under way.
pub(super) const DOWNLOADS: QueueLimits = QueueLimits { per_client: 2, per_network: 6 };

/// How much each client may have under way at once. Each kind of work is counted apart, so a flood of
/// one kind holds up no other.
pub struct ClientShares {
    /// Socket messages, other than what players do in games that are in memory.
    pub messages: Shares,
    /// Pages, and requests to the API that only read.
    reads: Shares,
    pub(super) downloads: Shares,
    /// Lookups of tokens. The client is not known yet, so these are counted by token and by address.
    pub(super) lookups: Shares<TokenHash>,
}

impl ClientShares {
    pub(super) fn new() -> ClientShares {
        ClientShares {
            messages: Shares::new(4, 32),
            reads: Shares::new(4, 32),
            downloads: Shares::new(DOWNLOADS.per_client, DOWNLOADS.per_network),
            lookups: Shares::new(2, 16),
        }
    }

    /// Waits for the client's turn to read a page or an answer.
    pub async fn read(&self, client: &Client) -> Share {
        let share = self.reads.take(client).await;
        // A request that never has to wait would free its share before the client's next one asked.
        // All of the client's requests would then run ahead of everybody else's.
        tokio::task::yield_now().await;
        share
    }
}

/// About how much a successful request leaves on disk.
///
/// This is for small rows of which a player can have only so many, such as their tokens. Such a request
/// is charged afterwards and never refused. A client who is in debt is refused new games and guests.
#[derive(Clone, Copy)]
pub struct Stores {
    pub bytes: usize,
    /// How many more bytes are stored for each byte of the request's body.
    pub per_body_byte: usize,
}

impl Stores {
    /// One small row, whose size does not depend on the body.
    pub const ROW: Stores = Stores { bytes: limits::ROW_BYTES, per_body_byte: 0 };

    fn bytes_for(self, request: &Request) -> usize {
        let stated_length = request
            .headers()
            .get(header::CONTENT_LENGTH)
            .and_then(|length| length.to_str().ok()?.parse::<usize>().ok());
        let length = stated_length.unwrap_or(usize::MAX).min(limits::JSON_BODY_BYTES);
        self.bytes + self.per_body_byte * length
    }
}

/// The layer that makes a read wait for the client's share, and charges a write for what it stores.
pub async fn keep_to_share(
    State(rules): State<RouteRules>,
    Extension(site): Extension<Site>,
    Extension(Visitor { client, .. }): Extension<Visitor>,
    request: Request,
    next: Next,
) -> Response {
    if request.method().is_safe() {
        if rules.is_slow_read {
            return next.run(request).await;
        }
        let _share = site.context.shares.read(&client).await;
        return next.run(request).await;
    }
    let stored_bytes = rules.stores.map(|stores| stores.bytes_for(&request));
    let response = next.run(request).await;
    if let Some(bytes) = stored_bytes
        && client.player.is_some()
        && response.status().is_success()
    {
        site.context.rates.disk.charge(&client, bytes);
    }
    response
}
