//! A front that pauses a real server's sockets as a gateway does, without a broker.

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
pub enum Line {
    Open,
    /// Each is refused as not done, but for a `watch`, which waits.
    Paused,
    /// Each is done, but is answered with `interrupted`, and nothing else comes back.
    Interrupted,
    /// Each is done, and nothing comes back.
    Silent,
}

pub struct Gateway {
    url: String,
    line: watch::Sender<Line>,
    /// The type of each message that has been refused or lost.
    stopped: Arc<watch::Sender<Vec<String>>>,
    front: Runtime,
}

impl Gateway {
    pub fn before(server: &Server) -> Gateway {
        let front = Runtime::new().unwrap();
        let listener = front.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let (url, behind) = (format!("http://{}", listener.local_addr().unwrap()), server.address);
        let ((line, heard), stopped) = (watch::channel(Line::Open), Arc::default());
        let noted = Arc::clone(&stopped);
        front.spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(serve(client, behind, heard.clone(), Arc::clone(&noted)));
            }
        });
        Gateway { url, line, stopped, front }
    }

    pub fn guest(&self, name: &str) -> Person {
        let mut person = Person::offline();
        person.server.clone_from(&self.url);
        person.runs(&["whoami", "--name", name]);
        person
    }

    pub fn set(&self, line: Line) {
        self.stopped.send_replace(Vec::new());
        self.line.send_replace(line);
    }

    /// Waits until a message of that type has been refused, or lost on its way back.
    pub fn has_stopped(&self, kind: &str) {
        let mut stopped = self.stopped.subscribe();
        let seen = stopped.wait_for(|all| all.iter().any(|it| it == kind));
        let seen = async { tokio::time::timeout(super::terminal::PATIENCE, seen).await.is_ok() };
        assert!(self.front.block_on(seen), "no {kind} was stopped");
    }
}

fn read(frame: &Message) -> Value {
    serde_json::from_str(frame.to_text().unwrap_or_default()).unwrap_or_default()
}

fn kind_of(message: &Value) -> String {
    message["type"].as_str().unwrap_or_default().to_owned()
}

async fn serve(
    mut client: TcpStream,
    behind: SocketAddr,
    mut line: watch::Receiver<Line>,
    stopped: Arc<watch::Sender<Vec<String>>>,
) -> Fallible {
    let mut head = [0; 4096];
    let length = client.peek(&mut head).await?;
    let head = String::from_utf8_lossy(&head[..length]).into_owned();
    if !head.starts_with("GET /api/v1/ws") {
        tokio::io::copy_bidirectional(&mut client, &mut TcpStream::connect(behind).await?).await?;
        return Ok(());
    }
    let token = head.lines().find_map(|line| line.split_once("Bearer ")).ok_or("no token")?.1;
    let mut request = format!("ws://{behind}/api/v1/ws?follow=asked").into_client_request()?;
    request.headers_mut().insert("authorization", format!("Bearer {token}").parse()?);
    let (mut server, mut client) = (connect_async(request).await?.0, accept_async(client).await?);
    let text = |value: Value| Message::text(value.to_string());
    let your_games = server.next().await.ok_or("closed")??;
    client.send(your_games.clone()).await?;
    let (mut now, mut watched) = (Line::Open, None);
    line.mark_changed();
    loop {
        tokio::select! {
            biased;
            changed = line.changed() => {
                changed?;
                let before = std::mem::replace(&mut now, *line.borrow());
                if now != Line::Open {
                    client.send(text(json!({"type": "paused"}))).await?;
                } else if before != Line::Open {
                    client.send(your_games.clone()).await?;
                    // Twice, as when the client asks for the snapshot that is coming anyway.
                    for watch in watched.iter().chain(&watched) {
                        server.send(Message::clone(watch)).await?;
                    }
                    client.send(text(json!({"type": "resumed"}))).await?;
                }
            }
            frame = client.next() => {
                let frame = frame.ok_or("closed")??;
                let sent = read(&frame);
                let kind = kind_of(&sent);
                if kind == "watch" {
                    watched = Some(frame.clone());
                }
                if now != Line::Paused {
                    server.send(frame).await?;
                }
                if matches!(now, Line::Paused | Line::Interrupted) && !kind.contains("watch") {
                    let code = if now == Line::Paused { "server_paused" } else { "interrupted" };
                    let error = json!({"type": "error", "code": code, "message": "", "ref": sent["ref"]});
                    client.send(text(error)).await?;
                    stopped.send_modify(|all| all.push(kind));
                }
            }
            frame = server.next() => {
                let frame = frame.ok_or("closed")??;
                if now == Line::Open {
                    client.send(frame).await?;
                } else {
                    stopped.send_modify(|all| all.push(kind_of(&read(&frame))));
                }
            }
        }
    }
}
