//! The task of a socket that watches paths.

use std::sync::Arc;

use futures_util::future::OptionFuture;
use tokio::sync::broadcast::Receiver;
use tokio::time::{Instant, sleep, sleep_until};

use super::sources::Reader;
use super::watched::Watched;
use super::{Batch, Requests};
use crate::base::limits;
use crate::delivery::Caller;

/// A socket has at most this many turns in a tick, however often it sends `watch_paths`.
const TURNS_PER_TICK: u32 = 4;

/// Runs until the socket closes or watches nothing.
pub async fn run(reader: Reader, requests: Arc<Requests>, mut batches: Receiver<Arc<Batch>>) {
    let tick = reader.app.config.waits.tick;
    let mut paths: Vec<Watched> = Vec::new();
    let mut caller = None;
    let mut batch = Arc::new(Batch::default());
    loop {
        let next_due = paths.iter().filter_map(Watched::due_at).min();
        tokio::select! {
            // Batches come before a turn, so that a shared reading is taken from the latest.
            biased;
            () = requests.has_ended.cancelled() => return,
            () = requests.has_come.notified() => {
                let Some(request) = requests.latest.lock().take() else { continue };
                paths = request.paths.into_iter().map(Watched::new).collect();
                caller = Some(request.caller);
                // A shared reading may be older than what the client has read over HTTP.
                batch = Arc::default();
            }
            received = batches.recv() => {
                let received = received.ok();
                for path in &mut paths {
                    path.hear(received.as_deref(), tick);
                }
                batch = received.unwrap_or_default();
            }
            Some(()) = OptionFuture::from(next_due.map(sleep_until)) => {
                // Boxed, so that a task which only waits is small.
                let turn = Box::pin(take_turn(&reader, &requests, &mut paths, &batch, &mut caller));
                let ticks = turn.await as f64 / limits::UPDATE_BYTES_PER_TICK as f64;
                sleep(tick.mul_f64(ticks).max(tick / TURNS_PER_TICK)).await;
            }
        }
    }
}

/// Reads the paths that are due, and returns how many bytes it has sent. The first update answers `caller`.
async fn take_turn(
    reader: &Reader,
    requests: &Requests,
    paths: &mut [Watched],
    batch: &Batch,
    caller: &mut Option<Caller>,
) -> usize {
    let app = &reader.app;
    let _share = app.http.shares.read(&reader.client).await;
    // Those that have waited longest go first, since a turn may not have room for all.
    paths.sort_by_key(Watched::due_at);
    let now = Instant::now();
    let mut bytes = 0;
    for path in paths.iter_mut().filter(|path| path.due_at().is_some_and(|due| due <= now)) {
        let update = path.read(reader, batch).await;
        if requests.has_ended.is_cancelled() {
            break;
        }
        let Some(frame) = update else { continue };
        match caller.take() {
            Some(caller) => app.hub.answer(&caller, &frame),
            None => app.hub.send(reader.socket, &frame),
        }
        bytes += frame.as_bytes().len();
        if bytes >= limits::UPDATE_BYTES_PER_TICK {
            break;
        }
    }
    bytes
}
