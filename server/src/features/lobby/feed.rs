//! What `watch_lobbies` sends: who waits for an opponent, the live games, and the number of people online.
//!
//! Each reader is shown only those whom they could play. Most readers see the same, and share one frame.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use catchme_protocol::{ClassId, Game, Lobby, Overview, PlayerId, Search, ServerMessage};

use super::seeks::Listing;
use super::{Lobbies, sql};
use crate::base::error::Result;
use crate::base::ids::SocketId;
use crate::base::lock::Lock;
use crate::db::Window;
use crate::delivery::{Caller, Frame, Hub};
use crate::features::{games, players};

const LISTED_LOBBIES: usize = 50;
const LISTED_SEARCHES: usize = 50;
const LISTED_GAMES: usize = 12;

pub type Subscribers = Lock<HashMap<SocketId, Subscriber>>;

/// A reader, and what they were last sent, so that only changes need be.
pub struct Subscriber {
    reader: Reader,
    lists_digest: u64,
    people_online: usize,
}

#[derive(Default)]
struct Reader {
    player_id: Option<PlayerId>,
    /// Set for a pupil.
    class: Option<ClassId>,
}

/// All that is listed for anybody.
struct Lists {
    lobbies: Vec<Lobby>,
    searches: Vec<(Listing, Search)>,
    live: Vec<Game>,
    /// Changes with the lobbies and games.
    digest: u64,
}

/// The part of the [`Lists`] that one reader is shown.
struct Shown<'a> {
    lists: &'a Lists,
    lobbies: Vec<&'a Lobby>,
    /// Each with whether it is the reader's own.
    searches: Vec<(&'a Search, bool)>,
}

impl Lists {
    fn shown_to(&self, reader: &Reader, hub: &Hub) -> Shown<'_> {
        let me = reader.player_id.as_ref();
        let may_play = |other: &PlayerId, class: Option<&ClassId>| {
            class == reader.class.as_ref() && me.is_none_or(|me| !hub.ignores.keep_apart(me, other))
        };
        let lobbies = self.lobbies.iter().filter(|lobby| may_play(&lobby.host.id, None));
        let searches = self
            .searches
            .iter()
            .filter(|(listing, _)| may_play(&listing.player_id, listing.class.as_ref()))
            .map(|(listing, search)| (search, me == Some(&listing.player_id)))
            .take(LISTED_SEARCHES);
        Shown { lists: self, lobbies: lobbies.collect(), searches: searches.collect() }
    }
}

impl Shown<'_> {
    fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.lists.digest.hash(&mut hasher);
        for lobby in &self.lobbies {
            lobby.id.hash(&mut hasher);
        }
        for (search, is_own) in &self.searches {
            let name = search.player.as_ref().map(|player| &player.name);
            (search.number, name, is_own).hash(&mut hasher);
        }
        hasher.finish()
    }

    fn overview(&self, people: usize) -> Overview {
        let searches = self.searches.iter().map(|&(search, own)| Search { own, ..search.clone() });
        Overview {
            lobbies: self.lobbies.iter().copied().cloned().collect(),
            searches: searches.collect(),
            live: self.lists.live.clone(),
            people: people as u32,
        }
    }

    fn frame(&self) -> Frame {
        let Overview { lobbies, searches, live, .. } = self.overview(0);
        Frame::new(&ServerMessage::Lobbies { lobbies, searches, live })
    }
}

impl Lobbies {
    pub async fn subscribe(&self, caller: &Caller) -> Result<()> {
        let reader = self.reader(caller.client.player.as_ref()).await?;
        let lists = self.lists().await?;
        let shown = lists.shown_to(&reader, &self.hub);
        self.hub.answer(caller, &shown.frame());
        let people_online = self.hub.people();
        self.hub.send(caller.socket, &online_frame(people_online));
        let subscriber = Subscriber { reader, lists_digest: shown.digest(), people_online };
        self.subscribers.lock().insert(caller.socket, subscriber);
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
        let mut frames = HashMap::new();
        for (&socket, subscriber) in subscribers.iter_mut() {
            let shown = lists.shown_to(&subscriber.reader, &self.hub);
            let digest = shown.digest();
            if subscriber.lists_digest != digest {
                self.hub.send(socket, frames.entry(digest).or_insert_with(|| shown.frame()));
            }
            if subscriber.people_online != people_online {
                self.hub.send(socket, &online);
            }
            subscriber.lists_digest = digest;
            subscriber.people_online = people_online;
        }
        Ok(())
    }

    pub(super) async fn overview(&self, player_id: Option<&PlayerId>) -> Result<Overview> {
        let reader = self.reader(player_id).await?;
        Ok(self.lists().await?.shown_to(&reader, &self.hub).overview(self.hub.people()))
    }

    async fn reader(&self, player_id: Option<&PlayerId>) -> Result<Reader> {
        let Some(id) = player_id else { return Ok(Reader::default()) };
        let class = self.class_of(&players::find(&self.db, id).await?).await?;
        Ok(Reader { player_id: Some(id.clone()), class })
    }

    async fn lists(&self) -> Result<Lists> {
        let live = self.live_games().await?;
        let searches = self.searches().await?;
        let lobbies = self.list_public(Window::first(LISTED_LOBBIES)).items;
        Ok(Lists { digest: digest(&lobbies, &live), lobbies, searches, live })
    }

    /// The players are read afresh, since they may have been renamed or have hidden while they wait.
    async fn searches(&self) -> Result<Vec<(Listing, Search)>> {
        let listings = self.seeks.lock().listings();
        if listings.is_empty() {
            return Ok(Vec::new());
        }
        let ids: Vec<_> = listings.iter().map(|listing| &listing.player_id).collect();
        let mut players = HashMap::new();
        for (player, is_hidden) in sql::waiting_players(&self.db, &ids).await? {
            players.insert(player.id.clone(), (player, is_hidden));
        }
        let mut searches = Vec::new();
        for listing in listings {
            let Some((player, is_hidden)) = players.remove(&listing.player_id) else { continue };
            let is_nameless = is_hidden || self.is_for_children && listing.class.is_none();
            let search = Search {
                number: listing.number,
                player: (!is_nameless).then_some(player),
                own: false,
                clock: listing.terms.clock,
                rated: listing.terms.rated,
                head_start: listing.terms.head_start,
                flexible: listing.terms.flexible,
            };
            searches.push((listing, search));
        }
        Ok(searches)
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
