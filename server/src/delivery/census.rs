//! Who is connected.

use std::collections::HashMap;

use catchme_protocol::PlayerId;

use crate::base::client::{Client, Network};

/// How many sockets each connected person has.
#[derive(Default)]
pub(super) struct Census(HashMap<Person, usize>);

/// People without a token cannot be told apart, so all of them at one address count as one person.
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
