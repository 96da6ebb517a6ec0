//! The open lobbies, in memory.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use catchme_protocol::{GameId, HouseId, Lobby, LobbyEnd, Page, Player, PlayerId, ServerMessage};
use jiff::Timestamp;
use serde_json::json;
use tokio::time::Instant;

use super::sql;
use crate::base::changes::{Changes, Subject};
use crate::base::config::Waits;
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::base::listeners::{Listeners, NewsQueue};
use crate::base::lock::Lock;
use crate::db::{Db, Window};
use crate::delivery::{Caller, Frame, Hub};

/// A challenge without a clock lasts this many times as long as other private lobbies.
const PATIENCE_WITH_SLOW_CHALLENGES: u32 = 7;

pub struct OpenLobbies {
    hub: Arc<Hub>,
    index: Lock<Index>,
}

/// A challenge or an invitation by link has opened, has changed or has gone.
#[derive(Clone, Debug)]
pub struct PrivateLobbyNews {
    pub lobby_id: GameId,
    pub host_id: PlayerId,
    /// `None` for an invitation by link.
    pub opponent_id: Option<PlayerId>,
    pub is_new: bool,
}

/// One player's open challenges. Each list is newest first.
#[derive(Default)]
pub struct OpenChallenges {
    pub received: Vec<Lobby>,
    pub sent: Vec<Lobby>,
}

/// The sole right to take or close a lobby. Dropping it opens the lobby to others again.
pub struct Reservation<'a> {
    open: &'a OpenLobbies,
    pub lobby: Lobby,
}

#[derive(Default)]
struct Index {
    by_id: HashMap<GameId, Entry>,
    /// The lobbies that each player hosts or is challenged to, oldest first.
    by_player: HashMap<PlayerId, Vec<GameId>>,
    last_seq: i64,
    listeners: Listeners<PrivateLobbyNews>,
    changes: Arc<Changes>,
}

struct Entry {
    lobby: Lobby,
    /// Orders the lobbies in a list.
    seq: i64,
    /// False until the lobby has passed its last checks and, if it is private, has been stored.
    is_confirmed: bool,
    is_reserved: bool,
    host_away_since: Option<Instant>,
}

/// When a lobby expires if the server runs until then. `None` for a public lobby, which lasts while
/// its host is connected.
pub fn planned_expiry(lobby: &Lobby, waits: &Waits) -> Option<Timestamp> {
    let is_slow_challenge = lobby.terms.opponent_id.is_some() && lobby.terms.clock.is_none();
    let times = if is_slow_challenge { PATIENCE_WITH_SLOW_CHALLENGES } else { 1 };
    lobby.terms.private.then(|| lobby.created_at + waits.invitation * times)
}

fn host_and_opponent(lobby: &Lobby) -> impl Iterator<Item = &PlayerId> {
    std::iter::once(&lobby.host.id).chain(&lobby.terms.opponent_id)
}

impl OpenLobbies {
    /// Starts with the private lobbies that are stored.
    pub async fn load(db: &Db, hub: Arc<Hub>, waits: &Waits) -> Result<Arc<OpenLobbies>> {
        let mut stored = sql::read_all(db).await?;
        stored.sort_by_key(|lobby| lobby.created_at);
        let mut index = Index { changes: db.changes(), ..Index::default() };
        for mut lobby in stored {
            lobby.expires_at = planned_expiry(&lobby, waits);
            index.insert(lobby).is_confirmed = true;
        }
        Ok(Arc::new(OpenLobbies { hub, index: Lock::new(index) }))
    }

    pub(super) fn listen(&self) -> NewsQueue<PrivateLobbyNews> {
        self.index.lock().listeners.listen(|_| true)
    }

    pub(super) fn len(&self) -> usize {
        self.index.lock().by_id.len()
    }

    pub(super) fn get(&self, id: &GameId) -> Option<Lobby> {
        self.index.lock().by_id.get(id).map(|entry| entry.lobby.clone())
    }

    pub(super) fn matching(&self, test: impl Fn(&Lobby) -> bool) -> Vec<Lobby> {
        let index = self.index.lock();
        index
            .by_id
            .values()
            .map(|entry| &entry.lobby)
            .filter(|lobby| test(lobby))
            .cloned()
            .collect()
    }

    /// The ids of those of the player's own lobbies that pass `test`.
    pub(super) fn ids_hosted_by(
        &self,
        host_id: &PlayerId,
        test: impl Fn(&Lobby) -> bool,
    ) -> Vec<GameId> {
        let index = self.index.lock();
        index.hosted_by(host_id).filter(|lobby| test(lobby)).map(|lobby| lobby.id.clone()).collect()
    }

    /// The lobbies that `is_listed` accepts, newest first, without any that is being taken or closed.
    pub(super) fn page(&self, is_listed: impl Fn(&Lobby) -> bool, window: Window) -> Page<Lobby> {
        let index = self.index.lock();
        let mut entries: Vec<&Entry> = index.by_id.values().collect();
        entries.retain(|entry| {
            !entry.is_reserved && entry.seq < window.before && is_listed(&entry.lobby)
        });
        entries.sort_unstable_by_key(|entry| Reverse(entry.seq));
        let Page { items, next } = window.page(entries, |entry| entry.seq);
        Page { items: items.into_iter().map(|entry| entry.lobby.clone()).collect(), next }
    }

    pub(super) fn challenges_of(&self, player_id: &PlayerId) -> OpenChallenges {
        let mut challenges = OpenChallenges::default();
        for Entry { lobby, is_confirmed, .. } in self.index.lock().entries_of(player_id).rev() {
            if !is_confirmed || lobby.terms.opponent_id.is_none() {
                continue;
            } else if lobby.host.id == *player_id {
                challenges.sent.push(lobby.clone());
            } else {
                challenges.received.push(lobby.clone());
            }
        }
        challenges
    }

    /// If `new` is a challenge: the id of an open one from the same host, on the very same terms.
    pub(super) fn find_same_challenge(&self, new: &Lobby) -> Option<GameId> {
        new.terms.opponent_id.as_ref()?;
        let index = self.index.lock();
        let same = index.entries_of(&new.host.id).find(|entry| {
            entry.is_confirmed && !entry.is_reserved && entry.lobby.terms == new.terms
        })?;
        Some(same.lobby.id.clone())
    }

    /// [Confirm](OpenLobbies::confirm) the lobby afterwards, or remove it.
    pub(super) fn add_unconfirmed(&self, lobby: Lobby) -> Result<()> {
        let mut index = self.index.lock();
        if index.hosted_by(&lobby.host.id).count() >= limits::LOBBIES_PER_PLAYER {
            return Err(Error::too_many("lobbies", limits::LOBBIES_PER_PLAYER));
        }
        index.insert(lobby);
        Ok(())
    }

    /// Nobody else can see that the lobby is confirmed until `tell_host` has returned. Returns false,
    /// with nobody told, if the lobby has been withdrawn since it was added.
    pub(super) fn confirm(&self, id: &GameId, tell_host: impl FnOnce()) -> bool {
        let mut index = self.index.lock();
        let Some(entry) = index.by_id.get_mut(id) else { return false };
        tell_host();
        entry.is_confirmed = true;
        index.announce(id, true);
        true
    }

    /// Refuses with `lobby_taken` if the lobby has gone, or if somebody else has reserved it.
    pub(super) fn reserve(&self, id: &GameId) -> Result<Reservation<'_>> {
        match self.index.lock().by_id.get_mut(id) {
            Some(entry) if !entry.is_reserved => {
                entry.is_reserved = true;
                Ok(Reservation { open: self, lobby: entry.lobby.clone() })
            }
            _ => Err(Code::LobbyTaken.with(json!({"game_id": id}))),
        }
    }

    /// Removes the lobby without sending anybody `lobby_closed`.
    pub(super) fn remove(&self, id: &GameId) -> Option<Lobby> {
        self.index.lock().remove(id)
    }

    /// Removes the lobby and tells its players, unless it has gone already.
    pub(super) fn close(&self, id: &GameId, reason: LobbyEnd) {
        if let Some(lobby) = self.remove(id) {
            self.tell_closed(&lobby, reason, None);
        }
    }

    /// Tells the host and whoever was challenged. For `caller`, it is the answer to their request.
    pub(super) fn tell_closed(&self, lobby: &Lobby, reason: LobbyEnd, caller: Option<&Caller>) {
        let frame = Frame::new(&ServerMessage::LobbyClosed { lobby_id: lobby.id.clone(), reason });
        for player_id in host_and_opponent(lobby) {
            let own_call = caller.filter(|caller| caller.client.player.as_ref() == Some(player_id));
            self.hub.send_to_player(player_id, &frame, own_call);
        }
    }

    pub(super) fn refresh_player(&self, player: &Player) {
        let mut index = self.index.lock();
        for id in index.by_player.get(&player.id).cloned().unwrap_or_default() {
            index.change(&id, |lobby| {
                if lobby.host.id == player.id {
                    lobby.host = player.clone();
                } else {
                    lobby.opponent = Some(player.clone());
                }
            });
        }
    }

    pub(super) fn rename_house(&self, house_id: &HouseId, name: &str) {
        for offer in self.matching(|lobby| lobby.terms.house_id.as_ref() == Some(house_id)) {
            self.index.lock().change(&offer.id, |lobby| lobby.house_name = Some(name.to_owned()));
        }
    }

    pub(super) fn set_expiry(&self, id: &GameId, expires_at: Timestamp) {
        self.index.lock().change(id, |lobby| lobby.expires_at = Some(expires_at));
    }

    /// Notes whose hosts are away, and returns the lobbies that should now close.
    pub(super) fn find_expired(&self, waits: &Waits) -> Vec<GameId> {
        let now = Instant::now();
        let time_of_day = Timestamp::now();
        let mut expired = Vec::new();
        for (id, entry) in &mut self.index.lock().by_id {
            let has_expired = if let Some(expires_at) = entry.lobby.expires_at {
                expires_at <= time_of_day
            } else if self.hub.is_online(&entry.lobby.host.id) {
                entry.host_away_since = None;
                false
            } else {
                *entry.host_away_since.get_or_insert(now) + waits.host <= now
            };
            if has_expired {
                expired.push(id.clone());
            }
        }
        expired
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        let mut index = self.open.index.lock();
        if let Some(entry) = index.by_id.get_mut(&self.lobby.id) {
            entry.is_reserved = false;
            index.note_change(&self.lobby);
        }
    }
}

impl Index {
    fn insert(&mut self, lobby: Lobby) -> &mut Entry {
        self.last_seq += 1;
        let id = lobby.id.clone();
        for player_id in host_and_opponent(&lobby) {
            self.by_player.entry(player_id.clone()).or_default().push(id.clone());
        }
        let entry = Entry {
            lobby,
            seq: self.last_seq,
            is_confirmed: false,
            is_reserved: false,
            host_away_since: None,
        };
        self.by_id.entry(id).insert_entry(entry).into_mut()
    }

    fn remove(&mut self, id: &GameId) -> Option<Lobby> {
        self.announce(id, false);
        let lobby = self.by_id.remove(id)?.lobby;
        for player_id in host_and_opponent(&lobby) {
            let mut ids = self.by_player.remove(player_id).unwrap_or_default();
            ids.retain(|other| other != id);
            if !ids.is_empty() {
                self.by_player.insert(player_id.clone(), ids);
            }
        }
        Some(lobby)
    }

    fn change(&mut self, id: &GameId, change: impl FnOnce(&mut Lobby)) {
        if let Some(entry) = self.by_id.get_mut(id) {
            change(&mut entry.lobby);
            self.announce(id, false);
        }
    }

    /// The lobbies that the player hosts or is challenged to, oldest first.
    fn entries_of(&self, player_id: &PlayerId) -> impl DoubleEndedIterator<Item = &Entry> {
        self.by_player.get(player_id).into_iter().flatten().map(|id| &self.by_id[id])
    }

    fn hosted_by(&self, host_id: &PlayerId) -> impl Iterator<Item = &Lobby> {
        let lobbies = self.entries_of(host_id).map(|entry| &entry.lobby);
        lobbies.filter(move |lobby| lobby.host.id == *host_id)
    }

    fn note_change(&self, lobby: &Lobby) {
        self.changes
            .note([Subject::Game(lobby.id.clone()), Subject::LobbiesOf(lobby.host.id.clone())]);
    }

    fn announce(&self, id: &GameId, is_new: bool) {
        let Some(Entry { lobby, is_confirmed, .. }) = self.by_id.get(id) else { return };
        self.note_change(lobby);
        if *is_confirmed && lobby.terms.private {
            self.listeners.announce(&PrivateLobbyNews {
                lobby_id: id.clone(),
                host_id: lobby.host.id.clone(),
                opponent_id: lobby.terms.opponent_id.clone(),
                is_new,
            });
        }
    }
}
