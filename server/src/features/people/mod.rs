//! Finding people to play: search, following, and who is online or playing.

mod names;
mod routes;
mod sql;

use std::cmp::Reverse;
use std::sync::Arc;

use catchme_protocol::{Contact, PlayerId, PlayerKind, Settings, SettingsChange};
use tokio::sync::Mutex;

use self::names::Names;
pub use self::routes::routes;
use self::sql::Fit;
pub use self::sql::score;
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::base::names::searchable;
use crate::base::rates::Rates;
use crate::db::Db;
use crate::delivery::Hub;
use crate::features::players;

/// Of many who share a name, this many are looked through for one who is followed or online.
const CANDIDATES: usize = 100;

pub struct People {
    db: Arc<Db>,
    hub: Arc<Hub>,
    rates: Arc<Rates>,
    names: Mutex<Names>,
}

impl People {
    pub fn new(db: Arc<Db>, hub: Arc<Hub>, rates: Arc<Rates>) -> People {
        People { db, hub, rates, names: Mutex::default() }
    }

    /// Reads the names that have changed, so that a search seldom has to. The first call reads all.
    pub async fn read_names(&self) -> Result<()> {
        let last_change = self.names.lock().await.catch_up(&self.db).await?;
        players::forget_name_changes(&self.db, last_change).await
    }

    /// Whole names first, then those that start with `query`, then those that hold it.
    pub async fn search(&self, client: &Client, query: &str) -> Result<Vec<Contact>> {
        let (query, viewer) = (searchable(query), client.player.as_deref());
        self.rates.searches.check(client)?;
        let mut found: Vec<Contact> = Vec::new();
        for fit in [Fit::Whole, Fit::Start, Fit::Part] {
            if query.is_empty() || found.len() >= limits::FOUND_PLAYERS {
                break;
            }
            let mut ids = self.candidates(&query, fit).await?;
            ids.retain(|id| !self.keep_apart(viewer, id));
            let mut contacts = self.contacts(viewer, &ids).await?;
            contacts
                .sort_by_key(|it| (!it.followed, it.player.kind == PlayerKind::Guest, !it.online));
            found.extend(contacts);
        }
        found.truncate(limits::FOUND_PLAYERS);
        Ok(found)
    }

    async fn candidates(&self, query: &str, fit: Fit) -> Result<Vec<PlayerId>> {
        match fit {
            Fit::Whole => sql::players_named(&self.db, query, CANDIDATES).await,
            Fit::Start => sql::players_named_from(&self.db, query, CANDIDATES).await,
            Fit::Part => {
                let mut names = self.names.lock().await;
                names.catch_up(&self.db).await?;
                Ok(names.holding(query, CANDIDATES))
            }
        }
    }

    pub async fn contact(&self, viewer: Option<&str>, id: PlayerId) -> Result<Contact> {
        Ok(self.contacts(viewer, &[id]).await?.pop().ok_or(Code::PlayerNotFound)?)
    }

    /// The playing, then the online, then the rest, each by name.
    pub async fn following(&self, who: &str) -> Result<Vec<Contact>> {
        let mut all = self.contacts(Some(who), &sql::followed(&self.db, who).await?).await?;
        all.sort_by_cached_key(|it| (!it.playing, !it.online, searchable(&it.player.name)));
        Ok(all)
    }

    pub async fn follow(&self, who: PlayerId, whom: &str, follows: bool) -> Result<()> {
        if follows && *who == *whom {
            return Err(Code::BadRequest.because("you cannot follow yourself"));
        }
        sql::set_following(&self.db, who, whom.into(), follows).await
    }

    /// The strongest first.
    pub async fn online_bots(&self, viewer: Option<&str>) -> Result<Vec<Contact>> {
        let mut bots = self.contacts(viewer, &self.hub.bots()).await?;
        bots.retain(|bot| bot.online);
        let strength = |bot: &Contact| Reverse(bot.player.rating.map(|it| it.value as i64));
        bots.sort_by_cached_key(|bot| (strength(bot), bot.player.name.clone()));
        bots.truncate(limits::LARGEST_PAGE);
        Ok(bots)
    }

    async fn contacts(&self, viewer: Option<&str>, ids: &[PlayerId]) -> Result<Vec<Contact>> {
        let mut all = Vec::new();
        for (mut contact, hidden) in sql::contacts(&self.db, viewer, ids).await? {
            let (id, apart) = (&contact.player.id, self.keep_apart(viewer, &contact.player.id));
            contact.challengeable &= !apart;
            contact.online = !hidden && !apart && self.hub.is_online(id);
            let boards = if contact.online { self.hub.member_of(id) } else { Vec::new() };
            all.push((contact, boards));
        }
        let boards: Vec<_> = all.iter().flat_map(|(_, boards)| boards).collect();
        let live =
            if boards.is_empty() { Vec::new() } else { sql::live_among(&self.db, &boards).await? };
        for (contact, boards) in &mut all {
            let game = live.iter().find(|(id, _)| boards.iter().any(|board| **board == **id));
            contact.playing = game.is_some();
            contact.game_id = game.filter(|(_, private)| !private).map(|(id, _)| id.clone());
        }
        Ok(all.into_iter().map(|(contact, _)| contact).collect())
    }

    fn keep_apart(&self, viewer: Option<&str>, other: &str) -> bool {
        viewer.is_some_and(|viewer| self.hub.ignores.keep_apart(viewer, other))
    }

    async fn settings(&self, player: &PlayerId) -> Result<Settings> {
        sql::settings(&self.db, player).await
    }

    /// Returns all the player's settings, as they are afterwards.
    async fn change_settings(&self, player: PlayerId, change: SettingsChange) -> Result<Settings> {
        sql::change_settings(&self.db, player.clone(), change).await?;
        self.settings(&player).await
    }
}
