//! The open lobbies.

use std::cmp::Reverse;
use std::collections::HashMap;

use catchme_protocol::{GameId, Lobby, Page, Player, PlayerId};
use jiff::Timestamp;
use serde_json::json;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::Instant;

use super::ChallengeNews;
use crate::base::config::Waits;
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::base::listeners::Listeners;
use crate::base::lock::Lock;
use crate::db::Window;

#[derive(Default)]
pub struct OpenLobbies(Lock<Index>);

#[derive(Default)]
struct Index {
    by_id: HashMap<GameId, Entry>,
    /// The lobbies that each player hosts or is challenged to, oldest first.
    by_player: HashMap<PlayerId, Vec<GameId>>,
    last_seq: i64,
    listeners: Listeners<ChallengeNews>,
}

struct Entry {
    open: Lobby,
    seq: i64,
    /// False until it has passed its last checks and, if it is private, has been stored.
    confirmed: bool,
    held: bool,
    host_away_since: Option<Instant>,
}

fn players(open: &Lobby) -> impl Iterator<Item = &PlayerId> {
    std::iter::once(&open.host.id).chain(&open.terms.opponent_id)
}

impl Index {
    fn insert(&mut self, open: Lobby, confirmed: bool) {
        self.last_seq += 1;
        let (id, seq) = (open.id.clone(), self.last_seq);
        for player in players(&open) {
            self.by_player.entry(player.clone()).or_default().push(id.clone());
        }
        self.by_id.insert(id, Entry { open, seq, confirmed, held: false, host_away_since: None });
    }

    fn remove(&mut self, id: &str) -> Option<Lobby> {
        self.announce(id, false);
        let open = self.by_id.remove(id)?.open;
        for player in players(&open) {
            let mut ids = self.by_player.remove(player).unwrap_or_default();
            ids.retain(|other| other != id);
            if !ids.is_empty() {
                self.by_player.insert(player.clone(), ids);
            }
        }
        Some(open)
    }

    fn of(&self, player: &str) -> impl DoubleEndedIterator<Item = &Entry> {
        self.by_player.get(player).into_iter().flatten().map(|id| &self.by_id[id])
    }

    fn hosted_by(&self, host: &str) -> impl Iterator<Item = &Lobby> {
        self.of(host).map(|entry| &entry.open).filter(move |open| open.host.id == host)
    }

    /// Does nothing unless the lobby is private.
    fn announce(&self, id: &str, is_new: bool) {
        if let Some(Entry { open, confirmed: true, .. }) = self.by_id.get(id)
            && open.terms.private
        {
            let host = open.host.id.clone();
            let opponent = open.terms.opponent_id.clone();
            self.listeners.announce(&ChallengeNews { lobby: id.into(), host, opponent, is_new });
        }
    }

    fn change(&mut self, ids: Vec<GameId>, change: impl Fn(&mut Lobby)) {
        for id in ids {
            self.announce(&id, false);
            self.by_id.entry(id).and_modify(|entry| change(&mut entry.open));
        }
    }
}

/// The sole right to take or close a lobby. Dropping it opens the lobby again.
pub struct Hold<'a> {
    lobbies: &'a OpenLobbies,
    pub open: Lobby,
}

impl Hold<'_> {
    pub fn remove(self) -> Lobby {
        self.lobbies.remove(&self.open.id);
        self.open.clone()
    }
}

impl Drop for Hold<'_> {
    fn drop(&mut self) {
        if let Some(entry) = self.lobbies.0.lock().by_id.get_mut(&self.open.id) {
            entry.held = false;
        }
    }
}

impl OpenLobbies {
    pub fn new(mut stored: Vec<Lobby>) -> OpenLobbies {
        let lobbies = OpenLobbies::default();
        stored.sort_by_key(|open| open.created_at);
        stored.into_iter().for_each(|open| lobbies.0.lock().insert(open, true));
        lobbies
    }

    pub fn listen(&self) -> UnboundedReceiver<ChallengeNews> {
        self.0.lock().listeners.listen()
    }

    pub fn len(&self) -> usize {
        self.0.lock().by_id.len()
    }

    /// The id of an open challenge from that host on the very same terms.
    pub fn same_challenge(&self, open: &Lobby) -> Option<GameId> {
        let index = self.0.lock();
        let is_same =
            |entry: &&Entry| entry.confirmed && !entry.held && entry.open.terms == open.terms;
        let same = index.of(&open.host.id).find(is_same);
        same.filter(|_| open.terms.opponent_id.is_some()).map(|entry| entry.open.id.clone())
    }

    /// [Confirm](OpenLobbies::confirm) it afterwards, or remove it.
    pub fn add(&self, open: Lobby) -> Result<()> {
        let mut index = self.0.lock();
        if index.hosted_by(&open.host.id).count() >= limits::LOBBIES_PER_PLAYER {
            return Err(Error::too_many("lobbies", limits::LOBBIES_PER_PLAYER));
        }
        index.insert(open, false);
        Ok(())
    }

    /// Nobody else can see that it has been confirmed until `tell_host` has returned. False, with
    /// nobody told, if it has been withdrawn since it was added.
    pub fn confirm(&self, id: &str, tell_host: impl FnOnce()) -> bool {
        let mut index = self.0.lock();
        let Some(entry) = index.by_id.get_mut(id) else { return false };
        tell_host();
        entry.confirmed = true;
        index.announce(id, true);
        true
    }

    pub fn get(&self, id: &str) -> Option<Lobby> {
        self.0.lock().by_id.get(id).map(|entry| entry.open.clone())
    }

    pub fn hold(&self, id: &str) -> Result<Hold<'_>> {
        let mut index = self.0.lock();
        let entry = index.by_id.get_mut(id).filter(|entry| !entry.held);
        let entry = entry.ok_or_else(|| Code::LobbyTaken.with(json!({"game_id": id})))?;
        entry.held = true;
        Ok(Hold { lobbies: self, open: entry.open.clone() })
    }

    pub fn remove(&self, id: &str) -> Option<Lobby> {
        self.0.lock().remove(id)
    }

    /// Removes those of the player's own lobbies that pass `test`.
    pub fn remove_hosted(&self, host_id: &str, test: impl Fn(&Lobby) -> bool) -> Vec<Lobby> {
        let mut index = self.0.lock();
        let passing = index.hosted_by(host_id).filter(|open| test(open));
        let ids: Vec<_> = passing.map(|open| open.id.clone()).collect();
        ids.iter().filter_map(|id| index.remove(id)).collect()
    }

    /// The public lobbies, or with `host_id` all of that player's own.
    pub fn page(&self, host_id: Option<&str>, window: Window) -> Page<Lobby> {
        let index = self.0.lock();
        let is_listed =
            |lobby: &Lobby| host_id.map_or(!lobby.terms.private, |id| lobby.host.id == id);
        let open = index.by_id.values().filter(|entry| !entry.held && entry.seq < window.before);
        let mut entries: Vec<_> = open.filter(|entry| is_listed(&entry.open)).collect();
        entries.sort_unstable_by_key(|entry| Reverse(entry.seq));
        let Page { items, next } = window.page(entries, |entry| entry.seq);
        Page { items: items.into_iter().map(|entry| entry.open.clone()).collect(), next }
    }

    /// Those to the player, and those from them. Each list is newest first.
    pub fn challenges(&self, player: &str) -> (Vec<Lobby>, Vec<Lobby>) {
        let index = self.0.lock();
        let all =
            index.of(player).rev().filter(|it| it.confirmed && it.open.terms.opponent_id.is_some());
        all.map(|entry| entry.open.clone()).partition(|open| open.host.id != player)
    }

    pub fn matching(&self, test: impl Fn(&Lobby) -> bool) -> Vec<Lobby> {
        self.0.lock().by_id.values().map(|it| &it.open).filter(|it| test(it)).cloned().collect()
    }

    pub fn refresh_player(&self, player: &Player) {
        let mut index = self.0.lock();
        let ids = index.by_player.get(&player.id).cloned().unwrap_or_default();
        index.change(ids, |open| match open.host.id == player.id {
            true => open.host = player.clone(),
            false => open.opponent = Some(player.clone()),
        });
    }

    pub fn rename_house(&self, id: &str, name: &str) {
        let offering = self.matching(|open| open.terms.house_id.as_deref() == Some(id));
        let ids = offering.into_iter().map(|open| open.id).collect();
        self.0.lock().change(ids, |open| open.house_name = Some(name.to_owned()));
    }

    pub fn set_expiry(&self, id: &str, expires_at: Timestamp) {
        self.0.lock().change(vec![id.into()], |open| open.expires_at = Some(expires_at));
    }

    /// Notes whose hosts are away, and returns the lobbies that should now close.
    pub fn lapsed(&self, waits: &Waits, is_online: impl Fn(&str) -> bool) -> Vec<GameId> {
        let (now, today) = (Instant::now(), Timestamp::now());
        let has_lapsed = |entry: &mut Entry| {
            if let Some(expiry) = entry.open.expires_at {
                return expiry <= today;
            }
            let is_away = !is_online(&entry.open.host.id);
            entry.host_away_since = entry.host_away_since.or(Some(now)).filter(|_| is_away);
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
