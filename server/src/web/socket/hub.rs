//! Every open socket, and each player's.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::Notify;

use super::{Farewell, Socket};
use crate::app::App;
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::base::lock::Lock;
use crate::storage::Identity;

#[derive(Default)]
pub struct Hub {
    sockets: Lock<Sockets>,
    emptied: Notify,
}

#[derive(Default)]
struct Sockets {
    all: HashMap<u64, Arc<Socket>>,
    by_player: HashMap<String, Vec<Arc<Socket>>>,
    last_id: u64,
    sign_outs: u64,
    closing: bool,
}

/// A socket's place in the hub, which it keeps until this is dropped.
pub struct Admission {
    pub app: Arc<App>,
    pub socket: Arc<Socket>,
}

impl Drop for Admission {
    fn drop(&mut self) {
        let hub = &self.app.hub;
        let mut sockets = hub.sockets.lock();
        sockets.all.remove(&self.socket.id);
        if let Some(id) = self.socket.player_id()
            && let Some(own) = sockets.by_player.get_mut(id)
        {
            own.retain(|socket| socket.id != self.socket.id);
            if own.is_empty() {
                sockets.by_player.remove(id);
            }
        }
        if sockets.all.is_empty() {
            hub.emptied.notify_one();
        }
    }
}

impl Hub {
    pub fn admit(app: &Arc<App>, identity: Option<&Identity>) -> Result<Admission> {
        let mut sockets = app.hub.sockets.lock();
        if sockets.closing || sockets.all.len() >= app.config.max_sockets {
            return Err(Code::ServerFull.into());
        }
        sockets.last_id += 1;
        let socket = Arc::new(Socket {
            id: sockets.last_id,
            identity: identity.map(|identity| (identity.player.id.clone(), identity.token)),
            outbox: Default::default(),
            following: Default::default(),
            round_trip_us: Default::default(),
        });
        if let Some(id) = socket.player_id() {
            let own = sockets.by_player.entry(id.to_owned()).or_default();
            if own.len() >= limits::SOCKETS_PER_PLAYER {
                return Err(Error::too_many("sockets", limits::SOCKETS_PER_PLAYER));
            }
            own.push(socket.clone());
        }
        sockets.all.insert(socket.id, socket.clone());
        Ok(Admission { app: app.clone(), socket })
    }

    pub fn len(&self) -> usize {
        self.sockets.lock().all.len()
    }

    pub fn of(&self, player_id: &str) -> Vec<Arc<Socket>> {
        self.sockets.lock().by_player.get(player_id).cloned().unwrap_or_default()
    }

    pub fn is_online(&self, player_id: &str) -> bool {
        self.sockets.lock().by_player.contains_key(player_id)
    }

    /// Closes a player's sockets, or only those opened with `token`.
    pub fn sign_out(&self, player_id: &str, token: Option<&[u8]>, farewell: Farewell) {
        self.sockets.lock().sign_outs += 1;
        for socket in self.of(player_id) {
            if token
                .is_none_or(|token| socket.identity.as_ref().is_some_and(|(_, own)| own == token))
            {
                socket.outbox.close(farewell);
            }
        }
    }

    /// If this changes between checking a token and admitting its socket, check the token again.
    pub fn sign_outs(&self) -> u64 {
        self.sockets.lock().sign_outs
    }

    /// Returns once every socket has gone.
    pub async fn close_all(&self) {
        {
            let mut sockets = self.sockets.lock();
            sockets.closing = true;
            sockets.all.values().for_each(|socket| socket.outbox.close(Farewell::RESTART));
        }
        while self.len() > 0 {
            self.emptied.notified().await;
        }
    }
}
