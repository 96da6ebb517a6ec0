//! Somebody who runs a tournament, which the terminal cannot do.

use std::net::SocketAddr;

use serde_json::{Value, json};

use super::Server;
use super::server::ask;

pub struct Organiser {
    address: SocketAddr,
    token: String,
    pub id: String,
    pub code: String,
}

impl Organiser {
    /// Makes a tournament. It is a public Swiss without a clock, except where `terms` say otherwise.
    pub fn of(server: &Server, terms: Value) -> Organiser {
        let (address, token) = (server.address, guest(server.address, "Teacher"));
        let mut all = json!({"name": "Class cup", "system": "swiss", "house_id": "five-rooms"});
        all.as_object_mut().unwrap().extend(terms.as_object().unwrap().clone());
        let made = ask(address, "POST", "tournaments", Some(&token), &all);
        Organiser { address, token, id: text(&made["id"]), code: text(&made["code"]) }
    }

    /// Makes a request as the organiser. `route` is what follows `/tournaments/ID`.
    #[track_caller]
    pub fn asks(&self, method: &str, route: &str, body: Value) -> Value {
        let route = format!("tournaments/{}{route}", self.id);
        ask(self.address, method, &route, Some(&self.token), &body)
    }

    #[track_caller]
    pub fn starts_round(&self) {
        self.asks("POST", "/rounds", json!({}));
    }

    /// Enters a new guest who has no terminal.
    pub fn seats(&self, name: &str) {
        let route = format!("tournaments/{}/players", self.id);
        ask(self.address, "POST", &route, Some(&guest(self.address, name)), &json!({}));
    }

    pub fn link(&self) -> String {
        format!("http://{}/tournaments/{}", self.address, self.id)
    }
}

/// A new guest's token.
fn guest(address: SocketAddr, name: &str) -> String {
    text(&ask(address, "POST", "guests", None, &json!({"name": name}))["token"])
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}
