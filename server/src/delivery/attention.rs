//! What a player's sockets are showing, and whether anybody is looking.

use std::sync::atomic::Ordering;

use tokio::time::Instant;

use super::{Hub, Recipient};
use crate::base::ids::{SocketId, Topic};

/// How one of a player's open sockets stands to a topic.
pub struct Attention {
    pub recipient: Recipient,
    pub follows_topic: bool,
    /// Whether the socket follows only what it asks for.
    pub selective: bool,
    /// False if the client has said that nobody is looking, as in a hidden tab.
    pub looking: bool,
}

impl Hub {
    /// When any of the player's sockets that follow `topic` last answered a ping. `None` if none
    /// follows it. A socket at a gateway counts as answering for as long as it is open.
    pub fn last_heard(&self, player: &str, topic: &str) -> Option<Instant> {
        let index = self.index.lock();
        let open = index.of(player).iter().filter(|socket| socket.outbox.is_open());
        let following = open.filter(|socket| {
            index.following(socket.id).iter().any(|followed| **followed == *topic)
        });
        let times = following.map(|socket| match socket.remote {
            Some(_) => Instant::now(),
            None => *socket.answered_at.lock(),
        });
        times.max()
    }

    pub fn attention(&self, player: &str, topic: &str) -> Vec<Attention> {
        let index = self.index.lock();
        let open = index.of(player).iter().filter(|socket| socket.outbox.is_open());
        open.map(|socket| Attention {
            recipient: socket.recipient(),
            follows_topic: index.following(socket.id).iter().any(|followed| **followed == *topic),
            selective: socket.selective,
            looking: socket.looking.load(Ordering::Relaxed),
        })
        .collect()
    }

    pub fn set_looking(&self, socket: SocketId, looking: bool) {
        if let Some(entry) = self.index.lock().sockets.get(&socket) {
            entry.socket.looking.store(looking, Ordering::Relaxed);
        }
    }

    /// The unfinished topics that the player follows as a member.
    pub fn member_of(&self, player: &str) -> Vec<Topic> {
        let index = self.index.lock();
        let followed = index.of(player).iter().flat_map(|socket| index.following(socket.id));
        let is_member = |topic: &&Topic| {
            index.topics.get(*topic).is_some_and(|all| !all.finished && all.has_member(player))
        };
        followed.filter(is_member).cloned().collect()
    }
}
