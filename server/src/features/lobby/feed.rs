//! What `watch_lobbies` sends: the lists of lobbies and of live games, and the number of people online.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use catchme_protocol::{Game, Lobby, Overview, ServerMessage};

use super::Lobbies;
use crate::base::error::Result;
use crate::base::ids::SocketId;
use crate::base::lock::Lock;
use crate::db::Window;
use crate::delivery::{Caller, Frame};
use crate::features::games;

const LISTED_LOBBIES: usize = 50;
const LISTED_GAMES: usize = 12;

pub type Subscribers = Lock<HashMap<SocketId, LastSent>>;

/// What a subscriber was last sent, so that only changes need be.
pub struct LastSent {
    lists_digest: u64,
    people_online: usize,
}

struct Lists {
    frame: Frame,
    digest: u64,
}

impl Lobbies {
    pub async fn subscribe(&self, caller: &Caller) -> Result<()> {
        let lists = self.lists().await?;
        self.hub.answer(caller, &lists.frame);
        let people_online = self.hub.people();
        self.hub.send(caller.socket, &online_frame(people_online));
        let sent = LastSent { lists_digest: lists.digest, people_online };
        self.subscribers.lock().insert(caller.socket, sent);
        Ok(())
    }

    pub fn unsubscribe(&self, socket: SocketId) {
        self.subscribers.lock().remove(&socket);
    }

    /// Sends the lists and the number online to those for whom they have changed. Call it once a tick.
    pub async fn publish(&self) -> Result<()> {
        if self.subscribers.lock().is_empty() {
            return Ok(());
        }
        let lists = self.lists().await?;
        let mut subscribers = self.subscribers.lock();
        let people_online = self.hub.people();
        let online = online_frame(people_online);
        for (&socket, sent) in subscribers.iter_mut() {
            if sent.lists_digest != lists.digest {
                self.hub.send(socket, &lists.frame);
            }
            if sent.people_online != people_online {
                self.hub.send(socket, &online);
            }
            *sent = LastSent { lists_digest: lists.digest, people_online };
        }
        Ok(())
    }

    pub(super) async fn overview(&self) -> Result<Overview> {
        let live = self.live_games().await?;
        let lobbies = self.list_public(Window::first(LISTED_LOBBIES)).items;
        Ok(Overview { lobbies, live, people: self.hub.people() as u32 })
    }

    async fn lists(&self) -> Result<Lists> {
        let Overview { lobbies, live, .. } = self.overview().await?;
        let digest = digest(&lobbies, &live);
        Ok(Lists { frame: Frame::new(&ServerMessage::Lobbies { lobbies, live }), digest })
    }

    /// The games that are being played. If they are few, abandoned games fill the list.
    async fn live_games(&self) -> Result<Vec<Game>> {
        let mut seqs = self.matches.being_played(LISTED_GAMES);
        if seqs.len() < LISTED_GAMES {
            for seq in games::live_public_seqs(&self.db, LISTED_GAMES).await? {
                if !seqs.contains(&seq) {
                    seqs.push(seq);
                }
            }
            seqs.truncate(LISTED_GAMES);
        }
        let mut live = Vec::new();
        for sheet in games::find_by_seqs(&self.db, &seqs).await? {
            live.push(self.matches.look(&sheet).await?);
        }
        // A game may have ended since it was chosen.
        live.retain(|game| game.position.result.is_none());
        Ok(live)
    }
}

/// The clocks are left out, since they change without anything happening.
fn digest(lobbies: &[Lobby], live: &[Game]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for lobby in lobbies {
        (&lobby.id, &lobby.host.name, &lobby.house_name).hash(&mut hasher);
    }
    for game in live {
        let names = (&game.house_name, &game.players.gangster.name, &game.players.sheriff.name);
        let present = game.presence.map(|presence| presence.present);
        (&game.id, game.version, game.watchers, present, names).hash(&mut hasher);
    }
    hasher.finish()
}

fn online_frame(people: usize) -> Frame {
    Frame::new(&ServerMessage::Online { people: people as u32 })
}
