//! The live lists of lobbies and games, and the number of people online.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use catchme_protocol::{Game, ServerMessage};

use super::Lobbies;
use crate::base::error::Result;
use crate::base::ids::SocketId;
use crate::base::lock::Lock;
use crate::db::Window;
use crate::delivery::{Caller, Frame};
use crate::features::games;

const LOBBIES: usize = 50;
const GAMES: usize = 12;

pub type Subscribers = Lock<HashMap<SocketId, Sent>>;

/// What a subscriber was last sent.
pub struct Sent {
    /// Of the lists.
    digest: u64,
    people: usize,
}

impl Lobbies {
    pub async fn subscribe(&self, caller: &Caller) -> Result<()> {
        let (frame, digest) = self.lists().await?;
        self.hub.answer(caller, &frame);
        let people = self.hub.people();
        self.hub.send(caller.socket, &online(people));
        self.subscribers.lock().insert(caller.socket, Sent { digest, people });
        Ok(())
    }

    pub fn unsubscribe(&self, socket: SocketId) {
        self.subscribers.lock().remove(&socket);
    }

    /// Sends the lists and the number online to those for whom they have changed.
    pub async fn publish(&self) -> Result<()> {
        if self.subscribers.lock().is_empty() {
            return Ok(());
        }
        let (frame, digest) = self.lists().await?;
        let mut subscribers = self.subscribers.lock();
        let people = self.hub.people();
        let count = online(people);
        for (&socket, sent) in subscribers.iter_mut() {
            if std::mem::replace(&mut sent.digest, digest) != digest {
                self.hub.send(socket, &frame);
            }
            if std::mem::replace(&mut sent.people, people) != people {
                self.hub.send(socket, &count);
            }
        }
        Ok(())
    }

    /// The digest leaves the clocks out, since they change without anything happening.
    async fn lists(&self) -> Result<(Frame, u64)> {
        let live = self.live_games().await?;
        let lobbies = self.page(None, Window::first(LOBBIES)).items;
        let mut digest = DefaultHasher::new();
        for lobby in &lobbies {
            (&lobby.id, &lobby.host.name, &lobby.house_name).hash(&mut digest);
        }
        for game in &live {
            let names = (&game.house_name, &game.players.gangster.name, &game.players.sheriff.name);
            let present = game.presence.map(|presence| presence.present);
            (&game.id, game.version, game.watchers, present, names).hash(&mut digest);
        }
        Ok((Frame::new(&ServerMessage::Lobbies { lobbies, live }), digest.finish()))
    }

    /// The games that are being played, and then abandoned ones.
    async fn live_games(&self) -> Result<Vec<Game>> {
        let mut seqs = self.matches.being_played(GAMES);
        if seqs.len() < GAMES {
            for seq in games::live_game_numbers(&self.db, GAMES).await? {
                if !seqs.contains(&seq) {
                    seqs.push(seq);
                }
            }
            seqs.truncate(GAMES);
        }
        let mut live = Vec::new();
        for sheet in games::numbered_games(&self.db, &seqs).await? {
            live.push(self.matches.look(&sheet).await?);
        }
        live.retain(|game| game.position.result.is_none());
        Ok(live)
    }
}

fn online(people: usize) -> Frame {
    Frame::new(&ServerMessage::Online { people: people as u32 })
}
