//! One of the crowd: how they ask, and what they make of what they hear.

use std::collections::{BTreeMap, BTreeSet};

use reqwest::RequestBuilder;

use super::*;

pub struct Client<'a> {
    pub world: &'a World,
    pub random: StdRng,
    pub person: Person,
    pub is_account: bool,
    pub socket: Option<Connection>,
    /// Each game as this socket was last told of it.
    pub games: BTreeMap<String, Value>,
    /// Those of `games` that are still followed.
    pub followed: BTreeSet<String>,
    /// Their own games, which this socket has yet to watch.
    pub awaiting: Vec<Value>,
    /// The games where they have made an offer.
    pub offered: BTreeSet<String>,
    pub lobbies: Vec<String>,
    pub houses: Vec<String>,
    /// The path of the one that they run.
    pub tournament: Option<String>,
    /// The answers that this socket watches.
    pub copies: Copies,
    asked: u64,
}

/// Any refusal will do, but for a fault of the server's or of this test's.
fn check_refusal(problem: &Value) {
    let code = text(&problem["code"]);
    assert!(!["internal", "bad_message", "bad_request"].contains(&code.as_str()), "{problem}");
}

/// The answer's body, unless it is a refusal.
pub fn accepted(answer: &Answer) -> Option<Value> {
    let body: Value = serde_json::from_str(&answer.text).unwrap_or_default();
    if answer.status >= 300 {
        check_refusal(&body);
    }
    (answer.status < 300).then_some(body)
}

impl<'a> Client<'a> {
    pub fn new(world: &'a World, stranger: Person, seed: u64) -> Client<'a> {
        Client {
            world,
            random: StdRng::seed_from_u64(seed),
            person: stranger,
            is_account: false,
            socket: None,
            games: BTreeMap::new(),
            followed: BTreeSet::new(),
            awaiting: Vec::new(),
            offered: BTreeSet::new(),
            lobbies: Vec::new(),
            houses: Vec::new(),
            tournament: None,
            copies: Copies::default(),
            asked: 0,
        }
    }

    /// Does one thing after another until the round is over.
    pub async fn live(&mut self) {
        while self.world.is_open.get() {
            if self.person.token.is_none() {
                self.sign("/guests", json!({})).await;
            } else if self.socket.is_none() {
                self.connect().await;
            } else {
                self.act().await;
            }
        }
    }

    async fn connect(&mut self) {
        match self.person.try_connect(&[]).await {
            Ok(socket) => self.socket = Some(socket),
            // Deleted or banned, so they come back as somebody new.
            Err(401 | 403) => {
                self.person.token = None;
                *self = Client::new(self.world, self.person.clone(), self.random.random());
            }
            Err(status) => assert!(!self.world.is_open.get(), "the socket got {status}"),
        }
    }

    pub fn hang_up(&mut self) {
        self.socket = None;
        self.games.clear();
        self.followed.clear();
        self.copies.0.clear();
    }

    /// Withdraws their offers, which would keep matches in memory for a while, and goes.
    pub async fn leave(&mut self) {
        if self.socket.is_none() {
            self.connect().await;
        }
        for id in std::mem::take(&mut self.offered) {
            self.ask(json!({"type": "decline", "game_id": id})).await;
        }
        self.hang_up();
    }

    pub async fn sign(&mut self, path: &str, body: Value) -> Option<Value> {
        let session = self.call("POST", path, body).await?;
        self.person = self.person.with_token(&text(&session["token"]));
        self.person.id = text(&session["player"]["id"]);
        self.world.players.add(&self.person.id);
        Some(session)
    }

    /// The answer, unless the request was refused or the server was killed.
    pub async fn call(&self, method: &str, path: &str, body: Value) -> Option<Value> {
        self.call_as(&self.person, method, path, body).await
    }

    pub async fn call_as(
        &self,
        person: &Person,
        method: &str,
        path: &str,
        body: Value,
    ) -> Option<Value> {
        let request = person.request(method.parse().unwrap(), &format!("/api/v1{path}"), &[]);
        accepted(&self.send(request.json(&body)).await?)
    }

    /// The answer, unless the server was killed.
    pub async fn send(&self, request: RequestBuilder) -> Option<Answer> {
        let answer = Person::try_send(request).await;
        answer.inspect_err(|error| assert!(!self.world.is_open.get(), "{error}")).ok()
    }

    /// Sends a message without waiting for its answer.
    pub async fn tell(&mut self, message: Value) {
        if let Some(socket) = &mut self.socket {
            socket.send(message).await;
        }
    }

    /// The direct answer, unless the message was refused or the socket has closed.
    pub async fn ask(&mut self, mut message: Value) -> Option<Value> {
        self.asked += 1;
        message["ref"] = json!(self.asked);
        self.tell(message).await;
        self.socket.as_mut()?.heard.clear();
        loop {
            let Ok(heard) = self.socket.as_mut()?.read().await else {
                self.hang_up();
                return None;
            };
            self.hear(&heard);
            if heard["ref"] == self.asked {
                return (heard["type"] != "error").then_some(heard);
            }
        }
    }

    fn hear(&mut self, message: &Value) {
        let id = message["game_id"].as_str().unwrap_or_default();
        match (text(&message["type"]).as_str(), self.games.get_mut(id)) {
            ("your_games", _) => self.awaiting = message["game_ids"].as_array().unwrap().clone(),
            ("snapshot", _) => {
                let (game, id) = (&message["game"], text(&message["game"]["id"]));
                self.world.discover(message);
                self.world.witness(game);
                if message["ref"] == "pair" {
                    self.world.note("paired game");
                }
                self.followed.retain(|followed| message["previous_game_id"] != *followed);
                self.followed.insert(id.clone());
                let earlier = self.games.insert(id, game.clone()).unwrap_or_default();
                assert!(earlier["version"].as_u64() <= game["version"].as_u64(), "{message}");
            }
            ("moved", game) => {
                let game = game.unwrap_or_else(|| panic!("no snapshot before {message}"));
                let next = game["version"].as_u64().unwrap() + 1;
                assert!(message["version"] == next && game["result"].is_null(), "{game} {message}");
                game["moves"].as_array_mut().unwrap().push(message["wall"].clone());
                for field in ["version", "turn", "legal"] {
                    game[field] = message[field].clone();
                }
                self.world.witness(game);
                if game["players"][text(&message["role"])]["kind"] == "computer" {
                    self.world.note("computer's move");
                }
            }
            ("ended", Some(game)) => {
                (game["result"], game["turn"]) = (message["result"].clone(), Value::Null);
                self.world.witness(game);
                if message["duel"]["rating_changes"].is_object() {
                    self.world.note("rated result");
                }
            }
            ("offers", Some(game)) => game["offers"] = message["offers"].clone(),
            ("in_tournament", _) => self.world.note("tournament's game"),
            ("update", _) => {
                self.copies.take(message);
                if message["rows"].is_array() {
                    self.world.note("changed row");
                }
            }
            ("error", _) => check_refusal(message),
            _ => {}
        }
    }
}
