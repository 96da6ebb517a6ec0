//! Taking turns at downloads, which are too slow to count as ordinary reads.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;

use super::{Context, Site, Visitor};
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::base::pools::{Job, Share};

/// A request for a file, whose turn has come. The client's next download may wait until this is dropped.
///
/// Register its route with [`RouteRules::slow_read`](super::RouteRules::slow_read).
pub struct Download {
    context: Arc<Context>,
    client: Client,
    _share: Share,
}

impl<S: Sync> FromRequestParts<S> for Download {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Download> {
        let context = Site::of(parts)?.context.clone();
        let client = Visitor::of(parts)?.client.clone();
        let downloads = &context.shares.downloads;
        if downloads.wanted_by(&client) >= limits::WAITING_DOWNLOADS {
            return Err(Code::EngineBusy.into());
        }
        let share = downloads.take(&client).await;
        Ok(Download { context, client, _share: share })
    }
}

impl Download {
    /// Runs `job` on one of the threads that write files, in the client's turn.
    pub async fn run<J: Job>(&self, job: J) -> Result<J::Answer> {
        self.context.file_writers.run(&self.client, job).await
    }

    /// How long any client may keep the server waiting.
    pub(super) fn slow_client(&self) -> Duration {
        self.context.config.waits.slow_client
    }
}
