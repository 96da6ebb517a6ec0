//! The routes about other players and the inbox.

use catchme_protocol::{
    Contact, GameId, Inbox, Player, PlayerId, PlayerStats, Settings, SettingsChange, Tally,
};
use reqwest::Method;

use super::Api;
use crate::failure::{Failure, Result};
use crate::words::catalog;
use crate::{output, phrases};

impl Api {
    pub async fn inbox(&self) -> Result<Inbox> {
        self.get(&["me", "inbox"]).await
    }

    /// Takes a declined or expired challenge out of the inbox.
    pub async fn dismiss(&self, lobby_id: &GameId) -> Result<()> {
        self.text(self.request(Method::DELETE, &["me", "inbox", lobby_id])).await.map(drop)
    }

    pub async fn settings(&self) -> Result<Settings> {
        self.get(&["me", "settings"]).await
    }

    pub async fn change_settings(&self, change: SettingsChange) -> Result<Settings> {
        self.patch(&["me", "settings"], &change).await
    }

    pub async fn contact(&self, id: &PlayerId) -> Result<Contact> {
        self.get(&["players", id, "contact"]).await
    }

    pub async fn stats(&self, id: &PlayerId) -> Result<PlayerStats> {
        self.get(&["players", id, "stats"]).await
    }

    /// The first player's games against the second.
    pub async fn score(&self, id: &PlayerId, other: &PlayerId) -> Result<Tally> {
        self.get(&["players", id, "score", other]).await
    }

    pub async fn following(&self) -> Result<Vec<Contact>> {
        Ok(self.list(&["me", "following"], &[]).await?.items)
    }

    pub async fn follow(&self, id: &PlayerId, followed: bool) -> Result<()> {
        let method = if followed { Method::PUT } else { Method::DELETE };
        self.text(self.request(method, &["me", "following", id])).await.map(drop)
    }

    pub async fn search(&self, text: &str) -> Result<Vec<Contact>> {
        Ok(self.list(&["players"], &[("q", Some(text))]).await?.items)
    }

    /// Those that are online.
    pub async fn bots(&self) -> Result<Vec<Contact>> {
        Ok(self.list(&["bots"], &[]).await?.items)
    }

    /// The one player with that id or whole name. Part of a name is never taken for a player, who
    /// might be a stranger.
    pub async fn find(&self, name: &str) -> Result<Contact> {
        let as_id = PlayerId::from(name);
        let (by_id, found, followed) =
            tokio::join!(self.contact(&as_id), self.search(name), self.following());
        if let Ok(contact) = by_id {
            return Ok(contact);
        }
        let mut found = found?;
        // Search leaves out the hidden, whom one may still follow.
        for contact in followed? {
            if is_named(&contact.player, name)
                && found.iter().all(|it| it.player.id != contact.player.id)
            {
                found.push(contact);
            }
        }
        let (mut named, similar): (Vec<_>, Vec<_>) =
            found.into_iter().partition(|contact| is_named(&contact.player, name));
        let (key, listed) = match (named.len(), similar.len()) {
            (1, _) => return Ok(named.remove(0)),
            (0, 0) => return Err(Failure::Said(say!("nobody-named", name = name))),
            (0, _) => ("only-similar-names", similar),
            _ => ("ambiguous-name", named),
        };
        let row = |it: &Contact| {
            [vec![it.player.id.to_string()], phrases::people::contact(it).into()].concat()
        };
        let rows = output::columns(&listed.iter().map(row).collect::<Vec<_>>());
        Err(Failure::Said(format!("{}\n{}", say!(key, name = name), rows.trim_end())))
    }
}

/// Whether that is the player's whole name, as stored or as shown, in any letter case.
pub fn is_named(player: &Player, name: &str) -> bool {
    let name = name.trim().to_lowercase();
    [player.name.clone(), catalog().player(player)].iter().any(|own| own.to_lowercase() == name)
}
