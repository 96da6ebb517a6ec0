//! What no client can bring about at will. These tests reach inside a real server.

use std::sync::Arc;

use catchme_protocol::ServerMessage;
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::net::{TcpListener, TcpStream};
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

use crate::app::App;
use crate::matches::Command;
use crate::web::socket::Frame;
use crate::{Config, Server};

struct Client(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Client {
    /// A new guest's socket, and their id.
    async fn guest(app: &App, url: &str) -> (Client, String) {
        let session = app.store.add_guest(None).await.unwrap();
        let request = ClientRequestBuilder::new(url.parse().unwrap())
            .with_header("authorization", format!("Bearer {}", session.token));
        (Client(connect_async(request).await.unwrap().0), session.player.id)
    }

    async fn ask(&mut self, message: Value, kind: &str) -> Value {
        self.0.send(Message::text(message.to_string())).await.unwrap();
        self.next(kind).await
    }

    async fn next(&mut self, kind: &str) -> Value {
        loop {
            let Message::Text(text) = self.0.next().await.unwrap().unwrap() else { continue };
            let message: Value = serde_json::from_str(&text).unwrap();
            assert_ne!(message["type"], "error", "{message}");
            if message["type"] == kind {
                return message;
            }
        }
    }
}

async fn serve() -> (Arc<App>, String, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::open(Config::new(folder.path().join("catchme.db"))).await.unwrap();
    let (app, listener) = (server.app.clone(), TcpListener::bind("127.0.0.1:0").await.unwrap());
    let url = format!("ws://{}/api/v1/ws", listener.local_addr().unwrap());
    tokio::spawn(server.run(listener, std::future::pending()));
    (app, url, folder)
}

#[tokio::test]
async fn a_held_event_arrives_though_nothing_follows_it() {
    let (app, url, _folder) = serve().await;
    let (mut client, id) = Client::guest(&app, &url).await;
    client.next("your_games").await;
    // Enough for the socket to be exempt for a while, and then held up again.
    for _ in 0..10 {
        app.bundler.announce(&Frame::new(&ServerMessage::Pong), &app.hub.of(&id), None);
        let heard = tokio::time::timeout(std::time::Duration::from_mins(1), client.next("pong"));
        assert_eq!(heard.await.unwrap(), json!({"type": "pong"}));
    }
}

#[tokio::test]
async fn a_panic_ends_neither_another_match_nor_its_own() {
    let (app, url, _folder) = serve().await;
    let mut games = Vec::new();
    for _ in 0..2 {
        let (mut client, _) = Client::guest(&app, &url).await;
        let challenge = json!({"type": "play_computer", "level": 1, "house_id": "five-rooms", "role": "gangster", "clock": {"initial_s": 600}});
        let id = client.ask(challenge, "snapshot").await["game"]["id"].take();
        games.push((client, id));
    }
    app.matches.get(&app, games[0].1.as_str().unwrap()).send(Command::Panic).await;
    assert_eq!(games[0].0.next("snapshot").await["game"]["id"], games[0].1);
    assert_eq!(app.metrics.match_panics.get(), 1);
    for (client, id) in &mut games {
        let cross = json!({"type": "move", "game_id": id, "version": 0, "wall": 1});
        assert_eq!(client.ask(cross, "moved").await["version"], 1);
    }
}
