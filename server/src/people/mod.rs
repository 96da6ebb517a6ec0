//! Finding people to play: search, following, and who is online or playing.

use std::cmp::Reverse;
use std::sync::Arc;

use catchme_protocol::{Contact, PlayerKind};

use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::ids::PlayerId;
use crate::base::limits;
use crate::base::names::searchable;
use crate::base::rates::Rates;
use crate::delivery::Hub;
use crate::storage::{Fit, Store};

/// Of many who share a name, this many are looked through for one who is followed or online.
const CANDIDATES: usize = 100;

pub struct People {
    store: Arc<Store>,
    hub: Arc<Hub>,
    rates: Arc<Rates>,
}

impl People {
    pub fn new(store: Arc<Store>, hub: Arc<Hub>, rates: Arc<Rates>) -> People {
        People { store, hub, rates }
    }

    /// Whole names first, then those that start with `query`, then those that hold it.
    pub async fn search(&self, client: &Client, query: &str) -> Result<Vec<Contact>> {
        let (query, viewer) = (searchable(query), client.player.as_deref());
        self.rates.searches.check(&client.network)?;
        let mut found: Vec<Contact> = Vec::new();
        for fit in [Fit::Whole, Fit::Start, Fit::Part] {
            if query.is_empty() || found.len() >= limits::FOUND_PLAYERS {
                break;
            }
            let mut ids = self.store.players_named(&query, fit, CANDIDATES).await?;
            ids.retain(|id| !self.keep_apart(viewer, id));
            let mut contacts = self.contacts(viewer, &ids).await?;
            contacts
                .sort_by_key(|it| (!it.followed, it.player.kind == PlayerKind::Guest, !it.online));
            found.extend(contacts);
        }
        found.truncate(limits::FOUND_PLAYERS);
        Ok(found)
    }

    pub async fn contact(&self, viewer: Option<&str>, id: String) -> Result<Contact> {
        Ok(self.contacts(viewer, &[id]).await?.pop().ok_or(Code::PlayerNotFound)?)
    }

    /// The playing, then the online, then the rest, each by name.
    pub async fn following(&self, who: &str) -> Result<Vec<Contact>> {
        let mut all = self.contacts(Some(who), &self.store.followed(who).await?).await?;
        all.sort_by_cached_key(|it| (!it.playing, !it.online, searchable(&it.player.name)));
        Ok(all)
    }

    pub async fn follow(&self, who: PlayerId, whom: &str, follows: bool) -> Result<()> {
        if follows && *who == *whom {
            return Err(Code::BadRequest.because("you cannot follow yourself"));
        }
        self.store.set_following(who, whom.into(), follows).await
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

    async fn contacts(&self, viewer: Option<&str>, ids: &[String]) -> Result<Vec<Contact>> {
        let mut all = Vec::new();
        for (mut contact, hidden) in self.store.contacts(viewer, ids).await? {
            let (id, apart) = (&contact.player.id, self.keep_apart(viewer, &contact.player.id));
            contact.challengeable &= !apart;
            contact.online = !hidden && !apart && self.hub.is_online(id);
            let boards = if contact.online { self.hub.member_of(id) } else { Vec::new() };
            all.push((contact, boards));
        }
        let boards: Vec<_> = all.iter().flat_map(|(_, boards)| boards).collect();
        let live =
            if boards.is_empty() { Vec::new() } else { self.store.live_among(&boards).await? };
        for (contact, boards) in &mut all {
            let game = live.iter().find(|(id, _)| boards.iter().any(|board| **board == *id));
            contact.playing = game.is_some();
            contact.game_id = game.filter(|(_, private)| !private).map(|(id, _)| id.clone());
        }
        Ok(all.into_iter().map(|(contact, _)| contact).collect())
    }

    fn keep_apart(&self, viewer: Option<&str>, other: &str) -> bool {
        viewer.is_some_and(|viewer| self.hub.ignores.keep_apart(viewer, other))
    }
}
