//! The routes about other players, the inbox and the user's settings.

use catchme_protocol::{
    Contact, GameId, Inbox, Player, PlayerId, PlayerKind, PlayerStats, Settings, SettingsChange,
    Tally,
};
use reqwest::Method;

use super::api::Api;
use crate::failure::{Failure, Result};
use crate::{output, phrases};

impl Api {
    pub async fn inbox(&self) -> Result<Inbox> {
        self.get(&["me", "inbox"]).await
    }

    /// Removes a challenge that was not taken, or a slow game that has ended, from the inbox.
    pub async fn dismiss_from_inbox(&self, id: &GameId) -> Result<()> {
        self.delete(&["me", "inbox", id]).await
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

    /// The games that `player` has won and lost against `opponent`.
    pub async fn score(&self, player: &PlayerId, opponent: &PlayerId) -> Result<Tally> {
        self.get(&["players", player, "score", opponent]).await
    }

    pub async fn followed_players(&self) -> Result<Vec<Contact>> {
        Ok(self.list(&["me", "following"], &[]).await?.items)
    }

    pub async fn set_following(&self, id: &PlayerId, is_followed: bool) -> Result<()> {
        let method = if is_followed { Method::PUT } else { Method::DELETE };
        self.execute(self.request(method, &["me", "following", id])).await
    }

    pub async fn search_players(&self, text: &str) -> Result<Vec<Contact>> {
        Ok(self.list(&["players"], &[("q", Some(text))]).await?.items)
    }

    pub async fn online_bots(&self) -> Result<Vec<Contact>> {
        Ok(self.list(&["bots"], &[]).await?.items)
    }

    /// The one player with that id or whole name.
    ///
    /// It never guesses, since a guess could challenge a stranger. If several players have the name,
    /// or it is only part of a name, the failure lists them with their ids.
    pub async fn find_player(&self, name_or_id: &str) -> Result<Contact> {
        let id = PlayerId::from(name_or_id);
        let (by_id, found, followed) = tokio::join!(
            self.contact(&id),
            self.search_players(name_or_id),
            self.followed_players()
        );
        if let Ok(contact) = by_id {
            return Ok(contact);
        }
        let is_exact = |contact: &Contact| has_name(&contact.player, name_or_id);
        let (mut exact, similar): (Vec<_>, Vec<_>) = found?.into_iter().partition(is_exact);
        // A search leaves out hidden players, but the user may follow one.
        for contact in followed? {
            let is_listed = exact.iter().any(|listed| listed.player.id == contact.player.id);
            if is_exact(&contact) && !is_listed {
                exact.push(contact);
            }
        }
        let (key, candidates) = match (exact.len(), similar.len()) {
            (1, _) => return Ok(exact.remove(0)),
            (0, 0) => return Err(Failure::Other(say!("nobody-named", name = name_or_id))),
            (0, _) => ("only-similar-names", similar),
            _ => ("ambiguous-name", exact),
        };
        let rows: Vec<_> = candidates.iter().map(phrases::people::contact_row_with_id).collect();
        let table = output::table(&rows);
        Err(Failure::Other(format!("{}\n{}", say!(key, name = name_or_id), table.trim_end())))
    }
}

/// Whether `name` is the player's whole name in any letter case, as it is stored or as it is shown.
pub fn has_name(player: &Player, name: &str) -> bool {
    let name = name.trim().to_lowercase();
    player.name.to_lowercase() == name || phrases::name(player).to_lowercase() == name
}

/// Whether `player` is somebody whom the user could follow and challenge. That leaves out the user,
/// the computer, deleted players, and the players of a record file, who have no ids.
pub fn is_other_person(player: &Player, my_id: &PlayerId) -> bool {
    let can_sign_in =
        matches!(player.kind, PlayerKind::Guest | PlayerKind::Account | PlayerKind::Bot);
    can_sign_in && !player.id.is_empty() && player.id != *my_id
}
