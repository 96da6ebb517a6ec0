//! One socket's task: reading, writing and the heartbeat.

use std::future::poll_fn;
use std::pin::pin;
use std::task::{Context, Poll};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, join, poll_immediate};
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::{Error, Message};

use super::wake_flag::WakeFlag;
use super::wire::Wire;
use crate::base::config::Waits;
use crate::base::metrics::Metrics;
use crate::delivery::{CloseReason, Frame};

/// A socket that stays silent through this many pings is closed.
const MISSED_PINGS: u8 = 3;
/// How long a closing socket gets to take its close frame and answer it.
const CLOSING: Duration = Duration::from_secs(1);

/// A message being dealt with. The socket's next one is read afterwards, so that they keep their
/// order. It may wait for storage, for its client's share or for room in a match's queue.
pub type Work = BoxFuture<'static, ()>;

/// Where a socket's messages go, and its frames come from.
pub trait Endpoint: Send + Sync + 'static {
    fn waits(&self) -> Waits;
    fn metrics(&self) -> &Metrics;
    /// Takes a message's text, or `None` for a binary frame.
    fn receive(&self, text: Option<&str>) -> Option<Work>;
    fn note_round_trip(&self, time: Duration);
    /// See [`Outbox::poll_take`](crate::delivery::Outbox::poll_take).
    fn poll_take(&self, cx: &Context, frames: &mut Vec<Frame>) -> Poll<Option<CloseReason>>;
    /// The socket has closed.
    fn depart(&self);
    /// The socket has closed, and its last message has been dealt with too.
    fn forget(&self);
}

enum Event {
    Write(Option<CloseReason>),
    Read(Result<Message, Error>),
    Ping,
}

/// Runs until the socket closes, and then leaves all that it followed.
#[expect(clippy::manual_async_fn, reason = "an `async fn` would hold its arguments twice")]
pub fn serve(mut wire: Wire, socket: impl Endpoint) -> impl Future<Output = ()> {
    async move {
        let mut work = None;
        let reason = exchange(&mut wire, &socket, &mut work).await;
        socket.depart();
        if reason == Some(CloseReason::BEHIND) {
            socket.metrics().sockets_dropped.inc();
        }
        let leaving = async {
            // A message that was begun is carried through, even if nobody hears the answer.
            if let Some(work) = work {
                work.await;
            }
            socket.forget();
        };
        // Boxed, so that the memory for closing is not part of every open socket's task.
        let _ = Box::pin(join(leaving, timeout(CLOSING, close(&mut wire, reason)))).await;
    }
}

/// Takes one message at a time, so that a client's requests keep their order. Writing goes on
/// meanwhile.
async fn exchange(
    wire: &mut Wire,
    socket: &impl Endpoint,
    work: &mut Option<Work>,
) -> Option<CloseReason> {
    let mut frames = Vec::new();
    let input = WakeFlag::new().await;
    let mut heartbeat = Heartbeat::default();
    let mut next_ping = pin!(sleep(Duration::ZERO));
    loop {
        let event = poll_fn(|cx| {
            if work.as_mut().is_some_and(|work| work.poll_unpin(cx).is_ready()) {
                *work = None;
                input.set();
            }
            if let Poll::Ready(reason) = socket.poll_take(cx, &mut frames) {
                return Poll::Ready(Event::Write(reason));
            }
            input.poll_if_set(|cx| {
                if next_ping.poll_unpin(cx).is_ready() {
                    return Poll::Ready(Event::Ping);
                }
                if work.is_some() { Poll::Pending } else { wire.poll_read(cx).map(Event::Read) }
            })
        });
        let reason = match event.await {
            Event::Write(reason) => reason,
            Event::Ping if heartbeat.missed >= MISSED_PINGS => return Some(CloseReason::SILENT),
            Event::Ping => {
                next_ping.as_mut().reset(Instant::now() + socket.waits().ping);
                wire.queue(heartbeat.ping());
                None
            }
            Event::Read(Ok(Message::Close(_))) => return None,
            Event::Read(Err(error)) => return Some(reason_for(&error)),
            Event::Read(Ok(message)) => {
                heartbeat.heard(&message, socket);
                *work = match &message {
                    Message::Text(text) => socket.receive(Some(text)),
                    Message::Binary(_) => socket.receive(None),
                    _ => None,
                };
                // Only a ping has an answer that waits to be written.
                if !message.is_ping() {
                    continue;
                }
                None
            }
        };
        socket.metrics().messages_sent.inc_by(frames.len() as u64);
        let mut writing = pin!(wire.write(&mut frames));
        // Nearly every write is taken at once, and needs no timer.
        let written = match poll_immediate(&mut writing).await {
            Some(written) => Ok(written),
            None => {
                socket.metrics().sockets_stalled.inc();
                let written = Box::pin(timeout(socket.waits().slow_client, writing)).await;
                socket.metrics().sockets_stalled.dec();
                written
            }
        };
        match written {
            Ok(Ok(())) if reason.is_none() => {}
            Ok(_) => return reason,
            Err(_) => return Some(CloseReason::BEHIND),
        }
    }
}

async fn close(wire: &mut Wire, reason: Option<CloseReason>) {
    if let Some(CloseReason { code, text }) = &reason {
        let frame = CloseFrame { code: (*code).into(), reason: text.as_ref().into() };
        wire.queue(Message::Close(Some(frame)));
    }
    // Closing with unread input would reset the connection, and the client might miss the code.
    while wire.write(&mut Vec::new()).await.is_ok()
        && poll_fn(|cx| wire.poll_read(cx)).await.is_ok()
    {}
    if reason == Some(CloseReason::TOO_LARGE) {
        // The rest of the message cannot be read, so give the close frame time to arrive.
        sleep(CLOSING / 2).await;
    }
}

fn reason_for(error: &Error) -> CloseReason {
    match error {
        Error::Capacity(_) => CloseReason::TOO_LARGE,
        Error::Utf8(_) => CloseReason::NOT_UTF_8,
        _ => CloseReason::UNREADABLE,
    }
}

/// Pings the client, to find out whether it is still there and how long a round trip takes.
#[derive(Default)]
struct Heartbeat {
    missed: u8,
    /// The unanswered ping's payload, and when it was sent.
    awaited: Option<([u8; 4], Instant)>,
}

impl Heartbeat {
    fn ping(&mut self) -> Message {
        let payload = rand::random();
        self.missed += 1;
        self.awaited = Some((payload, Instant::now()));
        Message::Ping(payload.to_vec().into())
    }

    fn heard(&mut self, message: &Message, socket: &impl Endpoint) {
        self.missed = 0;
        if let Message::Pong(echo) = message
            && let Some((_, sent)) = self.awaited.take_if(|(payload, _)| payload[..] == echo[..])
        {
            socket.note_round_trip(sent.elapsed());
        }
    }
}
