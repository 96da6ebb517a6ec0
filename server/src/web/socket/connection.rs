//! One socket's task: reading, writing and the heartbeat.

use std::error::Error as _;
use std::future::poll_fn;
use std::pin::pin;
use std::sync::atomic::Ordering;
use std::task::Poll;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket};
use futures_util::future::poll_immediate;
use futures_util::{FutureExt, SinkExt, StreamExt};
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::tungstenite;

use super::bell::Bell;
use super::dispatch::{self, Work};
use super::{Admission, Farewell, Frame, Socket};
use crate::matches::Command;

/// A socket that stays silent through this many pings is closed.
const MISSED_PINGS: u8 = 3;
/// How long a closing socket gets to take its close frame and answer it.
const GOODBYE: Duration = Duration::from_secs(1);

enum Event {
    Write(Option<Farewell>),
    Read(Option<Result<Message, axum::Error>>),
    Ping,
}

/// Runs until the socket closes, and then leaves all that it followed.
pub async fn serve(mut ws: WebSocket, admission: Admission) {
    let Admission { app, socket } = &admission;
    let mut work = None;
    let farewell = exchange(&mut ws, &admission, &mut work).await;
    let leaving = async {
        // A request that was begun is carried through, even if nobody hears the answer.
        if let Some(work) = work {
            work.await;
        }
        let followed = socket.depart();
        app.pairing.drop_socket(socket);
        app.feed.unsubscribe(socket);
        for game in followed {
            game.send(Command::Leave { socket_id: socket.id, done: None }).await;
        }
    };
    if farewell == Some(Farewell::BEHIND) {
        app.metrics.sockets_dropped.inc();
    }
    // Boxed, so that open sockets do not carry the room that closing takes.
    let _ = Box::pin(futures_util::future::join(
        leaving,
        timeout(GOODBYE, say_goodbye(&mut ws, farewell)),
    ))
    .await;
}

/// Takes one message at a time, so that a client's requests keep their order. Writing goes on
/// meanwhile.
async fn exchange(
    ws: &mut WebSocket,
    admission: &Admission,
    work: &mut Option<Work>,
) -> Option<Farewell> {
    let Admission { app, socket } = admission;
    let mut frames = Vec::new();
    let bell = Bell::new().await;
    let mut pulse = Pulse::default();
    let mut next_ping = pin!(sleep(Duration::ZERO));
    loop {
        let event = poll_fn(|cx| {
            if work.as_mut().is_some_and(|work| work.poll_unpin(cx).is_ready()) {
                *work = None;
                bell.ring();
            }
            if let Poll::Ready(farewell) = socket.outbox.poll_take(cx, &mut frames) {
                return Poll::Ready(Event::Write(farewell));
            }
            bell.poll_if_rung(|cx| {
                if next_ping.poll_unpin(cx).is_ready() {
                    return Poll::Ready(Event::Ping);
                }
                if work.is_some() { Poll::Pending } else { ws.poll_next_unpin(cx).map(Event::Read) }
            })
        });
        let (ping, farewell) = match event.await {
            Event::Write(farewell) => (None, farewell),
            Event::Ping if pulse.missed >= MISSED_PINGS => return Some(Farewell::SILENT),
            Event::Ping => {
                next_ping.as_mut().reset(Instant::now() + app.waits.ping);
                (Some(pulse.ping()), None)
            }
            Event::Read(None | Some(Ok(Message::Close(_)))) => return None,
            Event::Read(Some(Err(error))) => return Some(complaint(&error)),
            Event::Read(Some(Ok(message))) => {
                pulse.heard(&message, socket);
                *work = dispatch::receive(app, socket, message);
                continue;
            }
        };
        let mut writing = pin!(write(ws, &mut frames, ping));
        // Nearly every write is taken at once, and needs no timer.
        let written = match poll_immediate(&mut writing).await {
            Some(written) => Ok(written),
            None => Box::pin(timeout(app.waits.slow_client, writing)).await,
        };
        match written {
            Ok(Ok(())) if farewell.is_none() => {}
            Ok(_) => return farewell,
            Err(_) => return Some(Farewell::BEHIND),
        }
    }
}

/// Everything that is waiting goes out in one write to the kernel.
async fn write(
    ws: &mut WebSocket,
    frames: &mut Vec<Frame>,
    ping: Option<Message>,
) -> Result<(), axum::Error> {
    for message in frames.drain(..).map(|frame| Message::Text(frame.0)).chain(ping) {
        ws.feed(message).await?;
    }
    ws.flush().await
}

async fn say_goodbye(ws: &mut WebSocket, farewell: Option<Farewell>) {
    if let Some(Farewell { code, reason }) = farewell {
        let _ = ws.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await;
    }
    // Closing with unread input would reset the connection, and the client might miss the code.
    while let Some(Ok(_)) = ws.next().await {}
    if farewell == Some(Farewell::TOO_LARGE) {
        // The rest of the message cannot be read, so give the close frame time to arrive.
        sleep(GOODBYE / 2).await;
    }
}

fn complaint(error: &axum::Error) -> Farewell {
    match error.source().and_then(|source| source.downcast_ref()) {
        Some(tungstenite::Error::Capacity(_)) => Farewell::TOO_LARGE,
        _ => Farewell::UNREADABLE,
    }
}

/// Tells whether the client is there, and how far away.
#[derive(Default)]
struct Pulse {
    missed: u8,
    /// The unanswered ping's payload, and when it was sent.
    awaited: Option<([u8; 4], Instant)>,
}

impl Pulse {
    fn ping(&mut self) -> Message {
        let payload = rand::random();
        self.missed += 1;
        self.awaited = Some((payload, Instant::now()));
        Message::Ping(payload.to_vec().into())
    }

    fn heard(&mut self, message: &Message, socket: &Socket) {
        self.missed = 0;
        if let Message::Pong(echo) = message
            && let Some((_, sent)) = self.awaited.take_if(|(payload, _)| payload[..] == echo[..])
        {
            let micros = sent.elapsed().as_micros().try_into().unwrap_or(u32::MAX);
            socket.round_trip_us.store(micros, Ordering::Relaxed);
        }
    }
}
