//! What no client can bring about at will. These tests reach inside a real server.

use std::sync::Arc;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::net::{TcpListener, TcpStream};
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

use super::App;
use crate::base::error::Code;
use crate::features::matches::Command;
use crate::features::moderation::ActRequest;
use crate::features::moderation_log::{ActKind, Actor};
use crate::features::{accounts, members, moderation};
use crate::{Config, Server};

struct Client(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Client {
    /// A new guest's socket.
    async fn guest(app: &App, url: &str) -> Client {
        let session = accounts::add_guest(&app.db, None, None).await.unwrap();
        let request = ClientRequestBuilder::new(url.parse().unwrap())
            .with_header("authorization", format!("Bearer {}", session.token));
        Client(connect_async(request).await.unwrap().0)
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
    let server =
        Server::open(Config { house_stock: 0, ..Config::new(folder.path().join("catchme.db")) })
            .await
            .unwrap();
    let app = server.app.clone();
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("ws://{}/api/v1/ws", listener.local_addr().unwrap());
    tokio::spawn(server.run(listener, std::future::pending()));
    (app, url, folder)
}

#[tokio::test]
async fn a_panic_ends_neither_another_match_nor_its_own() {
    let (app, url, _folder) = serve().await;
    let mut games = Vec::new();
    for _ in 0..2 {
        let mut client = Client::guest(&app, &url).await;
        let challenge = json!({"type": "play_computer", "level": 1, "house_id": "five-rooms", "role": "gangster", "clock": {"initial_s": 600}});
        let id = client.ask(challenge, "snapshot").await["game"]["id"].take();
        games.push((client, id));
    }
    app.matches.send(&games[0].1.as_str().unwrap().into(), Command::Panic).await;
    assert_eq!(games[0].0.next("snapshot").await["game"]["id"], games[0].1);
    assert_eq!(app.metrics.match_panics.get(), 1);
    for (client, id) in &mut games {
        let cross = json!({"type": "move", "game_id": id, "version": 0, "wall": 1});
        assert_eq!(client.ask(cross, "moved").await["version"], 1);
    }
}

#[tokio::test]
async fn the_transaction_refuses_a_moderator_who_was_removed_after_their_request_was_let_in() {
    let (app, _, _folder) = serve().await;
    let guest = async || accounts::add_guest(&app.db, None, None).await.unwrap().player.id;
    let actor = Actor::Moderator(guest().await.as_str().into());
    let target = guest().await;
    let ban = |actor| ActRequest::new(ActKind::Ban, &target).carry_out(&app.db, actor);
    let act = ban(Actor::Operator).await.unwrap().act.unwrap();
    let refusals = [
        ban(actor.clone()).await.err(),
        moderation::undo(&app.db, actor.clone(), &act.id).await.err(),
        members::invite(&app.db, actor, "Class").await.err(),
    ];
    assert_eq!(
        refusals.map(|refusal| refusal.map(|error| error.code)),
        [Some(Code::NotModerator); 3]
    );
}
