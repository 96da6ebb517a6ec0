//! The live lists of lobbies and games.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use catchme_protocol::ServerMessage;

use super::Lobbies;
use crate::base::error::Result;
use crate::base::ids::SocketId;
use crate::base::lock::Lock;
use crate::delivery::{Caller, Frame};
use crate::storage::{GameFilter, Window};

const LOBBIES: usize = 50;
const GAMES: usize = 12;

/// Each with a digest of the lists that it was last sent.
pub type Subscribers = Lock<HashMap<SocketId, u64>>;

impl Lobbies {
    pub async fn subscribe(&self, caller: &Caller) -> Result<()> {
        let (frame, digest) = self.lists().await?;
        self.hub.answer(caller, &frame);
        self.subscribers.lock().insert(caller.socket, digest);
        Ok(())
    }

    pub fn unsubscribe(&self, socket: SocketId) {
        self.subscribers.lock().remove(&socket);
    }

    /// Sends the lists to those for whom they have changed.
    pub async fn publish(&self) -> Result<()> {
        if self.subscribers.lock().is_empty() {
            return Ok(());
        }
        let (frame, digest) = self.lists().await?;
        for (&socket, sent) in self.subscribers.lock().iter_mut() {
            if std::mem::replace(sent, digest) != digest {
                self.hub.send(socket, &frame);
            }
        }
        Ok(())
    }

    /// The digest leaves the clocks out, since they change without anything happening.
    async fn lists(&self) -> Result<(Frame, u64)> {
        let filter = GameFilter { live: Some(true), ..GameFilter::default() };
        let mut live = Vec::new();
        for sheet in self.store.games(&filter, Window::first(GAMES)).await?.items {
            live.push(self.matches.look(&sheet).await?);
        }
        live.retain(|game| game.position.result.is_none());
        let lobbies = self.page(None, Window::first(LOBBIES)).items;
        let mut digest = DefaultHasher::new();
        for lobby in &lobbies {
            (&lobby.id, &lobby.host.name).hash(&mut digest);
        }
        for game in &live {
            let names = (&game.house_name, &game.players.gangster.name, &game.players.sheriff.name);
            (&game.id, game.version, game.watchers, names).hash(&mut digest);
        }
        Ok((Frame::new(&ServerMessage::Lobbies { lobbies, live }), digest.finish()))
    }
}
