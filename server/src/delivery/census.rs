//! Who is connected.

use std::collections::HashMap;

use catchme_protocol::PlayerId;

use crate::base::client::{Client, Network};

/// Each person's number of sockets.
#[derive(Default)]
pub(super) struct Census(HashMap<Person, usize>);

/// Those without a token cannot be told apart, so each address counts as one of them.
#[derive(PartialEq, Eq, Hash)]
enum Person {
    Player(PlayerId),
    Stranger(Network),
}

impl Person {
    fn of(client: &Client) -> Person {
        client.player.clone().map_or(Person::Stranger(client.network), Person::Player)
    }
}

impl Census {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn players(&self) -> impl Iterator<Item = &PlayerId> {
        self.0.keys().filter_map(|person| match person {
            Person::Player(player) => Some(player),
            Person::Stranger(_) => None,
        })
    }

    pub fn arrive(&mut self, client: &Client) {
        *self.0.entry(Person::of(client)).or_default() += 1;
    }

    pub fn leave(&mut self, client: &Client) {
        let person = Person::of(client);
        if let Some(sockets) = self.0.remove(&person).filter(|&sockets| sockets > 1) {
            self.0.insert(person, sockets - 1);
        }
    }
}
