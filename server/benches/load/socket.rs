//! One client's socket, which sends what a page's does. See `core/link.js` and `inbox/attention.js`.

use std::time::Duration;

use catchme_protocol::{ClientMessage, Game, ServerMessage};
use futures_util::{SinkExt, StreamExt};
use serde::Serialize;
use serde_json::json;
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Error, Message, Utf8Bytes};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

/// How long the server may be silent before it is pinged.
const QUIET: Duration = Duration::from_secs(6);
/// The same while the socket's owner plays a timed game.
const URGENT_QUIET: Duration = Duration::from_millis(1300);
/// A player who has done nothing for this long is reported as not looking.
const IDLE: Duration = Duration::from_secs(120);

/// The server has gone.
#[derive(Debug)]
pub struct Gone;

pub struct Socket {
    stream: Box<WebSocketStream<MaybeTlsStream<TcpStream>>>,
    /// Whether the socket's owner is playing a timed game.
    pub is_urgent: bool,
    is_player: bool,
    last_reference: u64,
    /// When the last message was read. `None` while a ping waits for its answer.
    heard_at: Option<Instant>,
    /// When a player last did something. `None` once they are reported as not looking, and for a visitor.
    acted_at: Option<Instant>,
}

impl Socket {
    /// Opens a socket as a browser's page does: it follows only the games that it asks for, and a
    /// player's socket watches their inbox.
    pub async fn open(address: &str, token: Option<&String>) -> Socket {
        Socket::try_open(address, token).await.expect("a socket")
    }

    pub async fn try_open(address: &str, token: Option<&String>) -> Result<Socket, Error> {
        let request = ClientRequestBuilder::new(
            format!("ws://{address}/api/v1/ws?follow=asked").parse().unwrap(),
        );
        let request = token.iter().fold(request, |request, token| {
            request.with_header("authorization", format!("Bearer {token}"))
        });
        let config = WebSocketConfig::default().read_buffer_size(2048);
        let (mut stream, _) = connect_async_with_config(request, Some(config), true).await?;
        let is_player = token.is_some();
        if is_player {
            stream.send(Message::text(json!(ClientMessage::WatchInbox).to_string())).await?;
        }
        Ok(Socket {
            stream: Box::new(stream),
            is_urgent: false,
            is_player,
            last_reference: 0,
            heard_at: Some(Instant::now()),
            acted_at: is_player.then(Instant::now),
        })
    }

    /// Sends a request that the socket's owner has made.
    pub async fn send(&mut self, message: impl Serialize) -> Result<(), Gone> {
        self.send_as(self.last_reference + 1, message).await
    }

    /// Like [`Socket::send`], with a `ref` of the caller's choice.
    pub async fn send_as(&mut self, reference: u64, message: impl Serialize) -> Result<(), Gone> {
        if self.is_player && self.acted_at.replace(Instant::now()).is_none() {
            self.tell(ClientMessage::Attention { looking: true }).await?;
        }
        self.last_reference = reference;
        let mut message = json!(message);
        message["ref"] = reference.into();
        self.tell(message).await
    }

    /// Sends a message that needs no answer, and so has no `ref`.
    pub async fn tell(&mut self, message: impl Serialize) -> Result<(), Gone> {
        self.stream.send(Message::text(json!(message).to_string())).await.map_err(|_| Gone)
    }

    /// The next message but for pongs, unparsed. Only a socket that waits here pings, or reports that
    /// nobody is looking.
    pub async fn text(&mut self) -> Result<Utf8Bytes, Gone> {
        loop {
            let quiet = if self.is_urgent { URGENT_QUIET } else { QUIET };
            tokio::select! {
                biased;
                message = self.stream.next() => {
                    let Message::Text(text) = message.ok_or(Gone)?.map_err(|_| Gone)? else { continue };
                    self.heard_at = Some(Instant::now());
                    if text != r#"{"type":"pong"}"# {
                        return Ok(text);
                    }
                }
                () = wait_after(self.heard_at, quiet) => {
                    self.heard_at = None;
                    self.tell(ClientMessage::Ping).await?;
                }
                () = wait_after(self.acted_at, IDLE) => {
                    self.acted_at = None;
                    self.tell(ClientMessage::Attention { looking: false }).await?;
                }
            }
        }
    }

    /// The next message that changes a game or a lobby. Callers expect exactly one kind, so an
    /// event that is lost, repeated or out of order stops the benchmark.
    pub async fn next(&mut self) -> Result<ServerMessage, Gone> {
        use ServerMessage::*;
        loop {
            match serde_json::from_str(&self.text().await?).unwrap() {
                Chat { .. }
                | Clock { .. }
                | Offers { .. }
                | Presence { .. }
                | Actions { .. }
                | Deadline(_)
                | GameReady { .. }
                | InTournament { .. }
                | Online { .. }
                | WaitingForHouse { .. }
                | Inbox(_)
                | Tournament { .. }
                | Entrant { .. }
                | Paused
                | Resumed
                | Unknown
                | Watchers { .. }
                | YourGames { .. } => {}
                message => return Ok(message),
            }
        }
    }

    pub async fn snapshot(&mut self) -> Result<Game, Gone> {
        match self.next().await? {
            ServerMessage::Snapshot { game, .. } => Ok(*game),
            other => panic!("{other:?} instead of a snapshot"),
        }
    }

    pub async fn watch(&mut self, game_id: &str) -> Result<Game, Gone> {
        self.send(ClientMessage::Watch { game_id: game_id.into() }).await?;
        self.snapshot().await
    }
}

/// Without a `start`, this waits for ever.
async fn wait_after(start: Option<Instant>, wait: Duration) {
    match start {
        Some(start) => sleep_until(start + wait).await,
        None => std::future::pending().await,
    }
}
