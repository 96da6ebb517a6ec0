//! One client's socket.

use catchme_protocol::{ClientMessage, Game, ServerMessage};
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Error, Message, Utf8Bytes};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

/// The server has gone.
#[derive(Debug)]
pub struct Gone;

pub struct Socket(Box<WebSocketStream<MaybeTlsStream<TcpStream>>>);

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
        let (mut socket, _) = connect_async_with_config(request, Some(config), true).await?;
        if token.is_some() {
            socket.send(Message::text(r#"{"type": "watch_inbox"}"#)).await?;
        }
        Ok(Socket(Box::new(socket)))
    }

    pub async fn send(&mut self, message: impl serde::Serialize) -> Result<(), Gone> {
        // The browser gives every request a `ref`.
        self.send_as(1, message).await
    }

    pub async fn send_as(
        &mut self,
        reference: u64,
        message: impl serde::Serialize,
    ) -> Result<(), Gone> {
        let mut message = serde_json::json!(message);
        message["ref"] = reference.into();
        self.0.send(Message::text(message.to_string())).await.map_err(|_| Gone)
    }

    /// The next message, unparsed.
    pub async fn text(&mut self) -> Result<Utf8Bytes, Gone> {
        loop {
            if let Message::Text(text) = self.0.next().await.ok_or(Gone)?.map_err(|_| Gone)? {
                return Ok(text);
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
