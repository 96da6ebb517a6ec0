//! Helpers that read like people: `guest.join(&lobby)`.

mod classroom;
mod connection;
mod front;
mod machines;
mod person;
mod server;

use std::time::Duration;

pub use serde_json::{Value, json};

pub use self::classroom::Classroom;
pub use self::connection::Connection;
use self::front::{Addresses, Front};
pub use self::machines::{Broker, Machine};
pub use self::person::{Answer, Person};
pub use self::server::{Server, command};

/// The game of the rules, which the Gangster wins.
pub const CLASSIC: [u16; 11] = [1, 4, 8, 5, 13, 10, 11, 14, 6, 2, 9];
/// The Gangster walks into the Sheriff.
pub const SURRENDER: [u16; 3] = [1, 2, 5];
/// How many houses [`Connection::hog_houses`] asks for.
pub const HOGGED: usize = 60;
pub const PASSWORD: &str = "correct horse";
/// Only a test that is failing waits this long. Dealing one head start can take 20 s of a core, and
/// the engine's threads give way to the other tests.
pub const PATIENCE: Duration = Duration::from_secs(180);

pub fn minutes(minutes: u32) -> Value {
    json!({"initial_s": minutes * 60, "increment_s": 0})
}

pub fn ms(ms: u64) -> Duration {
    Duration::from_millis(ms)
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("not a string: {value}")).to_owned()
}

/// The ids in a list.
pub fn ids(items: &Value) -> Vec<String> {
    items.as_array().unwrap().iter().map(|item| text(&item["id"])).collect()
}

/// One field of each item in a list. Every item must have that field.
pub fn column(items: &Value, pointer: &str) -> Value {
    let field = |item: &Value| match item.pointer(pointer) {
        Some(value) => value.clone(),
        None => panic!("no {pointer} in {item}"),
    };
    items.as_array().unwrap().iter().map(field).collect()
}

/// An inbox's items, each like `your_turn ID`.
pub fn listed(inbox: &Value) -> Vec<String> {
    let id = |item: &Value| text(item.get("game_id").unwrap_or(&item["lobby_id"]));
    let items = inbox["items"].as_array().unwrap().iter();
    items.map(|item| format!("{} {}", text(&item["kind"]), id(item))).collect()
}

async fn metric_at(address: &str, name: &str) -> u64 {
    let metrics = Person::of(address).fetch("/metrics", &[]).await.text;
    let value = metrics.lines().find_map(|line| line.strip_prefix(&format!("catchme_{name} ")));
    value.unwrap_or_else(|| panic!("no {name} in {metrics}")).parse().unwrap()
}

/// Asks until `check` holds, for what no event announces.
pub async fn eventually(check: impl AsyncFn() -> bool) {
    let poll = async {
        while !check().await {
            tokio::time::sleep(ms(10)).await;
        }
    };
    tokio::time::timeout(PATIENCE, poll).await.expect("it never happened");
}

/// A game and both its players' sockets.
pub struct Game {
    pub id: String,
    pub version: u64,
    pub plies: usize,
    pub gangster: Connection,
    pub sheriff: Connection,
}

impl Game {
    /// Two new guests in `five-rooms`, with `terms` over a public untimed lobby's.
    pub async fn start(server: &Server, terms: Value) -> Game {
        Game::between(&server.guest().await, &server.guest().await, terms).await
    }

    pub async fn between(gangster: &Person, sheriff: &Person, terms: Value) -> Game {
        let (mut gangster, mut sheriff) = (gangster.connect().await, sheriff.connect().await);
        let id = gangster.host(terms).await;
        sheriff.join(&id).await;
        gangster.next("snapshot").await;
        Game { id, version: 0, plies: 0, gangster, sheriff }
    }

    /// Makes the moves, and returns the last `moved`.
    pub async fn play(&mut self, walls: &[u16]) -> Value {
        let mut moved = Value::Null;
        for &wall in walls {
            let mover =
                if self.plies.is_multiple_of(2) { &mut self.gangster } else { &mut self.sheriff };
            mover.cross(&self.id, self.version, wall).await;
            moved = self.both("moved").await;
            (self.version, self.plies) = (self.version + 1, self.plies + 1);
        }
        moved
    }

    /// Makes a move for each player, in any house.
    pub async fn both_move(&mut self) {
        let mut state = self.sheriff.person.get(&format!("/games/{}", self.id)).await.ok();
        for _ in 0..2 {
            state = self.play(&[state["legal"][0].as_u64().unwrap() as u16]).await;
        }
    }

    /// The next message of that type, which both players must get.
    pub async fn both(&mut self, kind: &str) -> Value {
        self.sheriff.next(kind).await;
        self.gangster.next(kind).await
    }

    pub fn message(&self, kind: &str) -> Value {
        json!({"type": kind, "game_id": self.id, "version": self.version})
    }

    /// Follows the players into the next game, and returns it.
    pub async fn swap(&mut self) -> Value {
        let next = self.both("snapshot").await;
        self.swap_to(&next)
    }

    /// Like [`Game::swap`], once both players have read the snapshot `next`.
    pub fn swap_to(&mut self, next: &Value) -> Value {
        assert_eq!(next["previous_game_id"], self.id);
        (self.id, self.version, self.plies) = (text(&next["game"]["id"]), 0, 0);
        std::mem::swap(&mut self.gangster, &mut self.sheriff);
        next["game"].clone()
    }

    pub async fn rematch(&mut self) -> Value {
        let rematch = self.message("rematch");
        self.gangster.send(rematch.clone()).await;
        self.sheriff.send(rematch).await;
        self.swap().await
    }

    /// Gives both players new sockets, and returns the game as they then see it.
    pub async fn reconnect(&mut self) -> Value {
        self.gangster = self.gangster.person.connect().await;
        self.sheriff = self.sheriff.person.connect().await;
        self.gangster.watch(&self.id).await;
        self.sheriff.watch(&self.id).await
    }
}
