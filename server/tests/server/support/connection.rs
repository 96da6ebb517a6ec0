//! One socket.

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

use super::*;

pub struct Connection {
    pub person: Person,
    pub socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    /// Every message that has been read, in order.
    pub heard: Vec<Value>,
}

impl Connection {
    pub fn new(person: Person, socket: WebSocketStream<MaybeTlsStream<TcpStream>>) -> Connection {
        Connection { person, socket, heard: Vec::new() }
    }

    /// A closed socket shows in the next read.
    pub async fn send(&mut self, message: Value) {
        let _ = self.socket.send(Message::text(message.to_string())).await;
    }

    /// The next message, or the code that the socket closed with: 1006 without a close frame.
    pub async fn read(&mut self) -> Result<Value, u16> {
        // The server's pings must not renew the patience.
        let deadline = tokio::time::Instant::now() + PATIENCE;
        loop {
            let read = tokio::time::timeout_at(deadline, self.socket.next()).await;
            match read.unwrap_or_else(|_| panic!("nothing came after {:?}", self.heard.last())) {
                Some(Ok(Message::Text(text))) => {
                    self.heard.push(serde_json::from_str(&text).unwrap());
                    return Ok(self.heard[self.heard.len() - 1].clone());
                }
                Some(Ok(Message::Close(frame))) => {
                    return Err(frame.map_or(1005, |frame| frame.code.into()));
                }
                Some(Ok(_)) => {}
                Some(Err(_)) | None => return Err(1006),
            }
        }
    }

    /// Skips to the next message of that type that passes `test`. An error on the way fails.
    pub async fn until(&mut self, kind: &str, test: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self
                .read()
                .await
                .unwrap_or_else(|code| panic!("closed with {code} before `{kind}`"));
            if message["type"] == kind && test(&message) {
                return message;
            }
            assert_ne!(message["type"], "error", "waiting for `{kind}`: {message}");
        }
    }

    pub async fn next(&mut self, kind: &str) -> Value {
        self.until(kind, |_| true).await
    }

    pub async fn ask(&mut self, message: Value, kind: &str) -> Value {
        self.send(message).await;
        self.next(kind).await
    }

    /// The message or the error that echoes that `ref`.
    pub async fn answer_to(&mut self, reference: u64) -> Value {
        loop {
            let message = self.read().await.unwrap();
            if message["ref"] == reference {
                return message;
            }
        }
    }

    /// The code of the error that `message` gets.
    pub async fn refusal(&mut self, message: Value) -> String {
        text(&self.ask(message, "error").await["code"])
    }

    pub async fn close_code(&mut self) -> u16 {
        loop {
            if let Err(code) = self.read().await {
                return code;
            }
        }
    }

    /// Reads all that has been sent so far, and returns every message of that type ever heard.
    pub async fn all(&mut self, kind: &str) -> Vec<Value> {
        self.ask(json!({"type": "ping"}), "pong").await;
        self.heard.iter().filter(|message| message["type"] == kind).cloned().collect()
    }

    /// A request for an untimed game as the Gangster in `five-rooms`, with `terms` over that.
    pub fn proposal(kind: &str, terms: Value) -> Value {
        let mut message =
            json!({"type": kind, "house_id": "five-rooms", "role": "gangster", "clock": null});
        message.as_object_mut().unwrap().extend(terms.as_object().unwrap().clone());
        message
    }

    pub async fn host(&mut self, terms: Value) -> String {
        text(
            &self.ask(Connection::proposal("create_lobby", terms), "lobby_created").await["lobby_id"],
        )
    }

    fn challenging(opponent: &Person, mut terms: Value) -> Value {
        terms["opponent_id"] = json!(opponent.id);
        Connection::proposal("create_lobby", terms)
    }

    pub async fn challenge(&mut self, opponent: &Person, terms: Value) -> String {
        text(&self.ask(Connection::challenging(opponent, terms), "lobby_created").await["lobby_id"])
    }

    /// The whole error that the challenge gets.
    pub async fn challenge_refusal(&mut self, opponent: &Person, terms: Value) -> Value {
        self.ask(Connection::challenging(opponent, terms), "error").await
    }

    /// Cancels or declines a lobby, and returns the reason that is given for it.
    pub async fn close_lobby(&mut self, lobby_id: &str) -> String {
        self.send(json!({"type": "cancel_lobby", "lobby_id": lobby_id})).await;
        text(&self.until("lobby_closed", |it| it["lobby_id"] == lobby_id).await["reason"])
    }

    pub async fn watch_inbox(&mut self) -> Value {
        self.ask(json!({"type": "watch_inbox"}), "inbox").await
    }

    /// Skips to an inbox with just these [`listed`] items.
    pub async fn inbox_of(&mut self, items: &[String]) -> Value {
        self.until("inbox", |inbox| listed(inbox) == items).await
    }

    pub async fn join(&mut self, lobby_id: &str) -> Value {
        self.ask(json!({"type": "join_lobby", "lobby_id": lobby_id}), "snapshot").await["game"]
            .take()
    }

    pub async fn join_refusal(&mut self, lobby_id: &str) -> String {
        self.refusal(json!({"type": "join_lobby", "lobby_id": lobby_id})).await
    }

    pub async fn watch(&mut self, game_id: &str) -> Value {
        self.ask(json!({"type": "watch", "game_id": game_id}), "snapshot").await["game"].take()
    }

    pub async fn cross(&mut self, game_id: &str, version: u64, wall: u16) {
        self.send(json!({"type": "move", "game_id": game_id, "version": version, "wall": wall}))
            .await;
    }

    /// Asks for far more fresh houses than can be made soon. Any house that this player asks for
    /// afterwards waits behind them, until this socket is closed.
    pub async fn hog_houses(mut self) -> Connection {
        let terms = json!({"level": 1, "house_id": null, "fresh_house": "large", "private": true});
        for _ in 0..HOGGED {
            self.send(Connection::proposal("play_computer", terms.clone())).await;
        }
        for _ in 0..HOGGED {
            self.next("waiting_for_house").await;
        }
        self
    }

    /// What the player may do, once it passes `test`.
    pub async fn actions_with(&mut self, test: impl Fn(&str) -> bool) -> Value {
        self.until("actions", |told| test(&told["actions"].to_string())).await["actions"].take()
    }

    pub async fn say(&mut self, game_id: &str, words: &str) -> Value {
        self.send(json!({"type": "chat", "game_id": game_id, "text": words, "ref": "said"})).await;
        self.until("chat", |chat| chat["ref"] == "said").await["line"].take()
    }
}
