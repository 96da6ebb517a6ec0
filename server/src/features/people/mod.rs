//! How players deal with each other: searching, following, muting and blocking, and the settings for who may
//! find or challenge them.
//!
//! A [`Contact`] is a player as somebody else sees them: whether they are online or playing, whether the
//! viewer follows them, and whether the viewer may challenge them.

mod ignoring;
mod name_index;
mod routes;
mod sql;

use std::cmp::Reverse;
use std::sync::Arc;

use catchme_protocol::{Contact, PlayerId, PlayerKind, Settings, SettingsChange};
use tokio::sync::Mutex;

pub use self::ignoring::load_ignores;
use self::name_index::NameIndex;
pub use self::routes::routes;
use self::sql::StoredContact;
pub use self::sql::player_data::player_tables;
use crate::base::changes::Subject;
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::base::names::searchable;
use crate::base::rates::Rates;
use crate::db::Db;
use crate::delivery::Hub;
use crate::features::orders::Orders;

/// When many players fit a search equally well, this many are looked through for those who are followed or
/// online.
const CANDIDATES: usize = 100;

/// How closely a name fits a search.
#[derive(Clone, Copy)]
enum Fit {
    Whole,
    Start,
    Part,
}

pub struct People {
    db: Arc<Db>,
    hub: Arc<Hub>,
    orders: Arc<Orders>,
    rates: Arc<Rates>,
    name_index: Mutex<NameIndex>,
    /// Held from storing a mute or a block until it is in memory, so that both get them in the same order.
    changing_ignores: Mutex<()>,
}

impl People {
    pub fn new(db: Arc<Db>, hub: Arc<Hub>, orders: Arc<Orders>, rates: Arc<Rates>) -> People {
        People {
            db,
            hub,
            orders,
            rates,
            name_index: Mutex::default(),
            changing_ignores: Mutex::default(),
        }
    }

    /// Reads the names that have changed, so that a search seldom has to. The first call reads them all.
    pub async fn read_names(&self) -> Result<()> {
        let last_change = self.name_index.lock().await.catch_up(&self.db).await?;
        sql::search::forget_name_changes(&self.db, last_change).await
    }

    /// Names that equal `query` come first, then those that start with it, and then those that contain it.
    /// Within each group, followed players come first, then accounts and bots, and then those online.
    pub async fn search(&self, client: &Client, query: &str) -> Result<Vec<Contact>> {
        self.rates.searches.check(client)?;
        let query = searchable(query);
        let viewer = client.player.as_ref();
        let mut found = Vec::new();
        for fit in [Fit::Whole, Fit::Start, Fit::Part] {
            if query.is_empty() || found.len() >= limits::FOUND_PLAYERS {
                break;
            }
            let mut ids = self.candidates(&query, fit).await?;
            ids.retain(|id| !self.has_either_blocked(viewer, id));
            let mut contacts = self.contacts(viewer, &ids).await?;
            contacts.sort_by_key(|contact| {
                (!contact.followed, contact.player.kind == PlayerKind::Guest, !contact.online)
            });
            found.extend(contacts);
        }
        found.truncate(limits::FOUND_PLAYERS);
        Ok(found)
    }

    async fn candidates(&self, query: &str, fit: Fit) -> Result<Vec<PlayerId>> {
        match fit {
            Fit::Whole => sql::search::find_by_whole_name(&self.db, query, CANDIDATES).await,
            Fit::Start => sql::search::find_by_start_of_name(&self.db, query, CANDIDATES).await,
            Fit::Part => {
                let mut index = self.name_index.lock().await;
                index.catch_up(&self.db).await?;
                Ok(index.find_by_later_part(query, CANDIDATES))
            }
        }
    }

    pub async fn contact(&self, viewer: Option<&PlayerId>, id: PlayerId) -> Result<Contact> {
        Ok(self.contacts(viewer, &[id]).await?.pop().ok_or(Code::PlayerNotFound)?)
    }

    /// Those who are playing come first, then those who are online, and then the rest, each by name.
    pub async fn followed_by(&self, follower: &PlayerId) -> Result<Vec<Contact>> {
        let ids = sql::list_followed(&self.db, follower).await?;
        let mut contacts = self.contacts(Some(follower), &ids).await?;
        contacts.sort_by_cached_key(|contact| {
            (!contact.playing, !contact.online, searchable(&contact.player.name))
        });
        Ok(contacts)
    }

    async fn follow(&self, follower: PlayerId, followed: PlayerId) -> Result<()> {
        if follower == followed {
            return Err(Code::BadRequest.because("you cannot follow yourself"));
        }
        sql::follow(&self.db, follower.clone(), followed.clone()).await?;
        self.db.changes().note([follower, followed].map(Subject::ContactsOf));
        Ok(())
    }

    async fn unfollow(&self, follower: PlayerId, followed: PlayerId) -> Result<()> {
        sql::unfollow(&self.db, follower.clone(), followed.clone()).await?;
        self.db.changes().note([follower, followed].map(Subject::ContactsOf));
        Ok(())
    }

    /// The strongest first.
    pub async fn online_bots(&self, viewer: Option<&PlayerId>) -> Result<Vec<Contact>> {
        let mut bots = self.contacts(viewer, &self.hub.bots()).await?;
        bots.retain(|bot| bot.online);
        bots.sort_by_cached_key(|bot| {
            let strength = bot.player.rating.map(|rating| rating.value as i64);
            (Reverse(strength), bot.player.name.clone())
        });
        bots.truncate(limits::LARGEST_PAGE);
        Ok(bots)
    }

    /// The players with these ids as `viewer` sees them, in the same order. Unknown ids are left out.
    async fn contacts(&self, viewer: Option<&PlayerId>, ids: &[PlayerId]) -> Result<Vec<Contact>> {
        let stored = sql::read_contacts(&self.db, viewer, ids).await?;
        let mut contacts: Vec<_> =
            stored.into_iter().map(|other| self.seen_by(viewer, other)).collect();
        self.mark_those_playing(&mut contacts).await?;
        Ok(contacts)
    }

    fn seen_by(&self, viewer: Option<&PlayerId>, other: StoredContact) -> Contact {
        let player = other.player;
        let is_blocked = self.has_either_blocked(viewer, &player.id);
        let can_play = !other.is_banned
            && !other.is_out_of_reach
            && !matches!(player.kind, PlayerKind::Computer | PlayerKind::Deleted);
        let welcomes_viewer = !is_blocked && (other.takes_any_challenge || other.follows_viewer);
        Contact {
            online: !other.is_hidden && !is_blocked && self.hub.is_online(&player.id),
            playing: false,
            game_id: None,
            followed: other.is_followed,
            challengeable: can_play && welcomes_viewer && viewer != Some(&player.id),
            player,
        }
    }

    /// A contact is playing if they are online, and have one of their own unfinished games open.
    async fn mark_those_playing(&self, contacts: &mut [Contact]) -> Result<()> {
        let mut with_open_games = Vec::new();
        let mut all_open_games = Vec::new();
        for contact in contacts.iter_mut().filter(|contact| contact.online) {
            let topics = self.hub.member_of(&contact.player.id);
            let open_games: Vec<_> = topics.iter().map(|topic| topic.game_id()).collect();
            all_open_games.extend(open_games.clone());
            with_open_games.push((contact, open_games));
        }
        if all_open_games.is_empty() {
            return Ok(());
        }
        let unfinished = sql::unfinished_among(&self.db, &all_open_games).await?;
        for (contact, open_games) in with_open_games {
            if let Some(game) = unfinished.iter().find(|game| open_games.contains(&game.id)) {
                contact.playing = true;
                contact.game_id = if game.private { None } else { Some(game.id.clone()) };
            }
        }
        Ok(())
    }

    pub fn has_either_blocked(&self, viewer: Option<&PlayerId>, other: &PlayerId) -> bool {
        viewer.is_some_and(|viewer| self.hub.ignores.keep_apart(viewer, other))
    }

    async fn settings(&self, player: &PlayerId) -> Result<Settings> {
        sql::read_settings(&self.db, player).await
    }

    /// Returns all the player's settings, as they are afterwards.
    async fn change_settings(&self, player: PlayerId, change: SettingsChange) -> Result<Settings> {
        sql::change_settings(&self.db, player.clone(), change).await?;
        // A bot that was hidden is in nobody's list of bots.
        self.db.changes().note([Subject::Player(player.clone()), Subject::Bots]);
        self.settings(&player).await
    }
}
