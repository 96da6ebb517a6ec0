//! A proxy that pauses a real server's sockets as a gateway does, without needing a broker.

use std::net::SocketAddr;
use std::sync::Arc;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::watch;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::{accept_async, connect_async};

use super::{Person, Server};

type Fallible = Result<(), Box<dyn std::error::Error + Send + Sync>>;

/// What becomes of the sockets' messages.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Open,
    /// Each request is refused with `server_paused`. A `watch` is kept until the pause ends instead.
    Paused,
    /// Each request is done, but is answered with `interrupted`, and nothing else comes back.
    Interrupted,
    /// Each request is done, and nothing comes back.
    Silent,
}

pub struct Gateway {
    url: String,
    mode: watch::Sender<Mode>,
    /// The type of each message that has been refused or lost.
    withheld: Arc<watch::Sender<Vec<String>>>,
    runtime: Runtime,
}

impl Gateway {
    pub fn in_front_of(server: &Server) -> Gateway {
        let runtime = Runtime::new().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let (url, server_address) =
            (format!("http://{}", listener.local_addr().unwrap()), server.address);
        let ((mode, mode_receiver), withheld) = (watch::channel(Mode::Open), Arc::default());
        let withheld_by_sockets = Arc::clone(&withheld);
        runtime.spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(serve(
                    client,
                    server_address,
                    mode_receiver.clone(),
                    Arc::clone(&withheld_by_sockets),
                ));
            }
        });
        Gateway { url, mode, withheld, runtime }
    }

    pub fn guest(&self, name: &str) -> Person {
        let mut person = Person::offline();
        person.server.clone_from(&self.url);
        person.runs(&["whoami", "--name", name]);
        person
    }

    pub fn set(&self, mode: Mode) {
        self.withheld.send_replace(Vec::new());
        self.mode.send_replace(mode);
    }

    /// Waits until a message of that type has been refused, or lost on its way back.
    pub fn has_withheld(&self, kind: &str) {
        let mut withheld = self.withheld.subscribe();
        let seen = withheld.wait_for(|all| all.iter().any(|withheld| withheld == kind));
        let seen = async { tokio::time::timeout(super::terminal::PATIENCE, seen).await.is_ok() };
        assert!(self.runtime.block_on(seen), "no {kind} was withheld");
    }
}

fn parse(frame: &Message) -> Value {
    serde_json::from_str(frame.to_text().unwrap_or_default()).unwrap_or_default()
}

fn kind_of(message: &Value) -> String {
    message["type"].as_str().unwrap_or_default().to_owned()
}

/// Passes an HTTP request through untouched, and relays a socket as the `mode` says.
async fn serve(
    mut client: TcpStream,
    server_address: SocketAddr,
    mut mode: watch::Receiver<Mode>,
    withheld: Arc<watch::Sender<Vec<String>>>,
) -> Fallible {
    let mut head = [0; 4096];
    let length = client.peek(&mut head).await?;
    let head = String::from_utf8_lossy(&head[..length]).into_owned();
    if !head.starts_with("GET /api/v1/ws") {
        tokio::io::copy_bidirectional(&mut client, &mut TcpStream::connect(server_address).await?)
            .await?;
        return Ok(());
    }
    let token = head.lines().find_map(|line| line.split_once("Bearer ")).ok_or("no token")?.1;
    let mut request =
        format!("ws://{server_address}/api/v1/ws?follow=asked").into_client_request()?;
    request.headers_mut().insert("authorization", format!("Bearer {token}").parse()?);
    let (mut server, mut client) = (connect_async(request).await?.0, accept_async(client).await?);
    let text = |value: Value| Message::text(value.to_string());
    let your_games = server.next().await.ok_or("closed")??;
    client.send(your_games.clone()).await?;
    let (mut current, mut watched) = (Mode::Open, None);
    mode.mark_changed();
    loop {
        tokio::select! {
            biased;
            changed = mode.changed() => {
                changed?;
                let before = std::mem::replace(&mut current, *mode.borrow());
                if current != Mode::Open {
                    client.send(text(json!({"type": "paused"}))).await?;
                } else if before != Mode::Open {
                    client.send(your_games.clone()).await?;
                    // The game is watched twice, so that the client gets two snapshots. That
                    // happens with a real gateway when the client asks for one that is coming anyway.
                    for watch in watched.iter().chain(&watched) {
                        server.send(Message::clone(watch)).await?;
                    }
                    client.send(text(json!({"type": "resumed"}))).await?;
                }
            }
            frame = client.next() => {
                let frame = frame.ok_or("closed")??;
                let sent = parse(&frame);
                let kind = kind_of(&sent);
                if kind == "watch" {
                    watched = Some(frame.clone());
                }
                if current != Mode::Paused {
                    server.send(frame).await?;
                }
                if matches!(current, Mode::Paused | Mode::Interrupted) && !kind.contains("watch") {
                    let code = if current == Mode::Paused { "server_paused" } else { "interrupted" };
                    let error = json!({"type": "error", "code": code, "message": "", "ref": sent["ref"]});
                    client.send(text(error)).await?;
                    withheld.send_modify(|all| all.push(kind));
                }
            }
            frame = server.next() => {
                let frame = frame.ok_or("closed")??;
                if current == Mode::Open {
                    client.send(frame).await?;
                } else {
                    withheld.send_modify(|all| all.push(kind_of(&parse(&frame))));
                }
            }
        }
    }
}
