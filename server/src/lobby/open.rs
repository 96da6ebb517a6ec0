//! The open lobbies.

use std::cmp::Reverse;
use std::collections::HashMap;

use catchme_protocol::{Lobby, OpenLobby, Page, Player};
use jiff::Timestamp;
use serde_json::json;
use tokio::time::Instant;

use crate::base::config::Waits;
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::base::lock::Lock;
use crate::storage::Window;

#[derive(Default)]
pub struct OpenLobbies(Lock<Index>);

#[derive(Default)]
struct Index {
    by_id: HashMap<String, Entry>,
    by_host: HashMap<String, Vec<String>>,
    last_seq: i64,
}

struct Entry {
    lobby: Lobby,
    private_game: bool,
    seq: i64,
    held: bool,
    host_away_since: Option<Instant>,
}

impl Entry {
    fn shown(&self) -> OpenLobby {
        OpenLobby::new(self.lobby.clone(), self.private_game)
    }
}

impl Index {
    fn insert(&mut self, OpenLobby { lobby, private_game, .. }: OpenLobby) {
        self.last_seq += 1;
        self.by_host.entry(lobby.host.id.clone()).or_default().push(lobby.id.clone());
        self.by_id.insert(
            lobby.id.clone(),
            Entry { lobby, private_game, seq: self.last_seq, held: false, host_away_since: None },
        );
    }

    fn remove(&mut self, id: &str) -> Option<Lobby> {
        let lobby = self.by_id.remove(id)?.lobby;
        let own = self.by_host.get_mut(&lobby.host.id)?;
        own.retain(|other| other != id);
        if own.is_empty() {
            self.by_host.remove(&lobby.host.id);
        }
        Some(lobby)
    }

    fn of_host(&self, host_id: &str) -> Vec<String> {
        self.by_host.get(host_id).cloned().unwrap_or_default()
    }
}

/// The sole right to take or close a lobby. Dropping it opens the lobby again.
pub struct Hold<'a> {
    lobbies: &'a OpenLobbies,
    pub lobby: Lobby,
}

impl Hold<'_> {
    pub fn remove(self) -> Lobby {
        self.lobbies.remove(&self.lobby.id);
        self.lobby.clone()
    }
}

impl Drop for Hold<'_> {
    fn drop(&mut self) {
        if let Some(entry) = self.lobbies.0.lock().by_id.get_mut(&self.lobby.id) {
            entry.held = false;
        }
    }
}

impl OpenLobbies {
    pub fn new(mut stored: Vec<OpenLobby>) -> OpenLobbies {
        let lobbies = OpenLobbies::default();
        stored.sort_by_key(|open| open.lobby.created_at);
        stored.into_iter().for_each(|lobby| lobbies.0.lock().insert(lobby));
        lobbies
    }

    pub fn len(&self) -> usize {
        self.0.lock().by_id.len()
    }

    pub fn add(&self, open: OpenLobby) -> Result<()> {
        let mut index = self.0.lock();
        if index.of_host(&open.lobby.host.id).len() >= limits::LOBBIES_PER_PLAYER {
            return Err(Error::too_many("lobbies", limits::LOBBIES_PER_PLAYER));
        }
        index.insert(open);
        Ok(())
    }

    pub fn get(&self, id: &str) -> Option<OpenLobby> {
        self.0.lock().by_id.get(id).map(Entry::shown)
    }

    pub fn hold(&self, id: &str) -> Result<Hold<'_>> {
        let mut index = self.0.lock();
        let entry = index.by_id.get_mut(id).filter(|entry| !entry.held);
        let entry = entry.ok_or_else(|| Code::LobbyTaken.with(json!({"game_id": id})))?;
        entry.held = true;
        Ok(Hold { lobbies: self, lobby: entry.lobby.clone() })
    }

    pub fn remove(&self, id: &str) -> Option<Lobby> {
        self.0.lock().remove(id)
    }

    pub fn remove_timed(&self, host_id: &str) -> Vec<Lobby> {
        let mut index = self.0.lock();
        let mut ids = index.of_host(host_id);
        ids.retain(|id| index.by_id[id].lobby.terms.clock.is_some());
        ids.iter().filter_map(|id| index.remove(id)).collect()
    }

    /// The public lobbies, or with `host_id` all of that player's own.
    pub fn page(&self, host_id: Option<&str>, window: Window) -> Page<OpenLobby> {
        let index = self.0.lock();
        let listed = |lobby: &Lobby| host_id.map_or(!lobby.terms.private, |id| lobby.host.id == id);
        let open = index.by_id.values().filter(|entry| !entry.held && entry.seq < window.before);
        let mut entrys: Vec<_> = open.filter(|entry| listed(&entry.lobby)).collect();
        entrys.sort_unstable_by_key(|entry| Reverse(entry.seq));
        let Page { items, next } = window.page(entrys, |entry| entry.seq);
        Page { items: items.into_iter().map(Entry::shown).collect(), next }
    }

    pub fn matching(&self, test: impl Fn(&Lobby) -> bool) -> Vec<Lobby> {
        self.0
            .lock()
            .by_id
            .values()
            .map(|entry| &entry.lobby)
            .filter(|it| test(it))
            .cloned()
            .collect()
    }

    pub fn refresh_host(&self, host: &Player) {
        let mut index = self.0.lock();
        for id in index.of_host(&host.id) {
            index.by_id.entry(id).and_modify(|entry| entry.lobby.host = host.clone());
        }
    }

    pub fn rename_house(&self, id: &str, name: &str) {
        for Entry { lobby, .. } in self.0.lock().by_id.values_mut() {
            if lobby.terms.house_id.as_deref() == Some(id) {
                lobby.house_name = Some(name.to_owned());
            }
        }
    }

    /// Notes whose hosts are away, and returns the lobbies that should now close.
    pub fn lapsed(&self, waits: &Waits, is_online: impl Fn(&str) -> bool) -> Vec<String> {
        let (now, today) = (Instant::now(), Timestamp::now());
        let has_lapsed = |entry: &mut Entry| {
            if entry.lobby.terms.private {
                return entry.lobby.created_at + waits.invitation <= today;
            }
            entry.host_away_since =
                entry.host_away_since.or(Some(now)).filter(|_| !is_online(&entry.lobby.host.id));
            entry.host_away_since.is_some_and(|since| since + waits.host <= now)
        };
        self.0
            .lock()
            .by_id
            .iter_mut()
            .filter_map(|(id, entry)| has_lapsed(entry).then(|| id.clone()))
            .collect()
    }
}
