//! The one way by which a change to a player reaches everything that shows them.
//!
//! A new feature that keeps players in memory adds its call here, most likely to [`App::show_player`] and
//! [`App::remove_player`]. The change is already in the database, and may be passed on more than once.

use catchme_protocol::{Lobby, PlayerId, PlayerKind};

use super::App;
use crate::base::changes::Subject;
use crate::base::error::{Code, Result};
use crate::delivery::CloseReason;
use crate::features::matches::{self, Command};
use crate::features::orders::PlayerChange;
use crate::features::{class_members, games, members, players};

/// How far a player's new name is pushed at once. Elsewhere it shows when something is next read.
#[derive(Clone, Copy, PartialEq)]
enum Spread {
    /// Only to where the player is. Anybody can cause this often, so it must cost little.
    WhereTheyAre,
    /// Also to every match in memory, since a game that the player has left may still show their chat.
    Everywhere,
}

impl App {
    pub(super) async fn pass_on_player_change(&self, change: PlayerChange) -> Result<()> {
        let subjects = subjects_of(&change);
        let outcome = self.tell_features(change).await;
        // This comes last, since some answers are read from what the features keep in memory.
        self.db.changes().note(subjects);
        outcome
    }

    async fn tell_features(&self, change: PlayerChange) -> Result<()> {
        match change {
            PlayerChange::Renamed { player_id } => {
                self.show_player(&player_id, Spread::WhereTheyAre).await?;
            }
            PlayerChange::RenamedByModerator { player_id, entrant_names } => {
                self.tournaments.rename_entrants(&player_id, &entrant_names).await?;
                self.show_player(&player_id, Spread::Everywhere).await?;
            }
            PlayerChange::SignedOut { player_id, token } => {
                self.hub.sign_out(&player_id, token, CloseReason::SIGNED_OUT);
            }
            PlayerChange::PasswordReset { player_id } => {
                self.accounts.forget_wrong_guesses(&player_id);
                self.hub.sign_out(&player_id, None, CloseReason::SIGNED_OUT);
            }
            PlayerChange::Banned { player_id } => {
                // The ban may have been lifted since.
                if !players::is_active(&self.db, &player_id).await? {
                    self.remove_player(&player_id, CloseReason::BANNED).await?;
                }
            }
            PlayerChange::Deleted { player_id, house_ids } => {
                self.hub.ignores.forget(&player_id);
                // Their chat must be gone before the matches read it again, and that can take a while.
                self.send_away(&player_id, CloseReason::SIGNED_OUT).await?;
                self.accounts.finish_deletion(&player_id).await?;
                self.remove_player(&player_id, CloseReason::SIGNED_OUT).await?;
                if !house_ids.is_empty() {
                    self.refresh_houses(house_ids).await?;
                }
                self.db.note_erasure();
            }
            PlayerChange::ShutOut { mut player_ids } => {
                // Pupils are members through their teachers.
                for teacher in player_ids.clone() {
                    player_ids.extend(class_members::pupils_taught_by(&self.db, &teacher).await?);
                }
                for player in &player_ids {
                    if self.config.members_only && !members::is_member(&self.db, player).await? {
                        self.send_away(player, CloseReason::SIGNED_OUT).await?;
                    }
                }
            }
            PlayerChange::GuestMoved { guest_id, account_id } => {
                self.finish_move(&guest_id, &account_id).await?;
            }
            PlayerChange::IgnoreChanged { player_id, other_id } => {
                self.apply_ignores_between(&player_id, &other_id).await?;
            }
        }
        Ok(())
    }

    /// Shows a player's stored name and kind.
    async fn show_player(&self, id: &PlayerId, spread: Spread) -> Result<()> {
        let player = match players::find(&self.db, id).await {
            // A guest who had long been idle has been removed since, and shows nowhere.
            Err(error) if error.code == Code::PlayerNotFound => return Ok(()),
            found => found?,
        };
        self.lobbies.refresh_player(&player);
        match spread {
            Spread::WhereTheyAre => self.matches.refresh_player(id).await?,
            Spread::Everywhere => self.refresh_player_in_all_matches(id).await,
        }
        if spread == Spread::Everywhere || self.rename_rule.may_chat_freely(id).await? {
            self.inboxes.refresh_those_showing(id);
        }
        self.tournaments.refresh_player(id).await
    }

    async fn refresh_player_in_all_matches(&self, player: &PlayerId) {
        self.matches.send_to_all(|| Command::PlayerChanged(player.clone())).await;
    }

    /// Takes a player who is banned or deleted out of everything that is going on.
    async fn remove_player(&self, player: &PlayerId, reason: CloseReason) -> Result<()> {
        self.send_away(player, reason).await?;
        self.tournaments.remove_player(player).await?;
        self.tournaments.wind_up_without(player).await?;
        if !self.matches.forfeit_games(player).await? {
            // A ban's order suits a deleted player too.
            self.orders.leave_for_later(PlayerChange::Banned { player_id: player.clone() }).await?;
        }
        self.inboxes.refresh_those_showing(player);
        Ok(())
    }

    /// Closes the player's sockets and lobbies. Their games go on.
    async fn send_away(&self, player: &PlayerId, reason: CloseReason) -> Result<()> {
        self.hub.sign_out(player, None, reason);
        self.withdraw_lobbies_of(player).await
    }

    /// Withdraws the player's own lobbies, and the challenges to them.
    async fn withdraw_lobbies_of(&self, player: &PlayerId) -> Result<()> {
        let is_theirs = |lobby: &Lobby| {
            lobby.host.id == *player || lobby.terms.opponent_id.as_ref() == Some(player)
        };
        self.lobbies.withdraw(is_theirs).await
    }

    /// Gives the account the guest's seats and games. The guest's other things moved with the sign-in.
    ///
    /// An unfinished game stays with the guest if the account is their opponent in it, or if both are in
    /// timed games.
    async fn finish_move(&self, guest: &PlayerId, account: &PlayerId) -> Result<()> {
        // After a crash, either may have been banned or deleted meanwhile, or the guest may have registered.
        let can_move = players::is_active(&self.db, guest).await?
            && players::is_active(&self.db, account).await?
            && players::find(&self.db, guest).await?.kind == PlayerKind::Guest;
        if !can_move {
            return Ok(());
        }
        self.people.reload_ignores(account).await?;
        // Whoever took one of these lobbies would play a guest who is no longer there.
        self.withdraw_lobbies_of(guest).await?;

        self.tournaments.move_player(guest, account).await?;
        for (game_id, role) in games::live_games_outside_tournaments(&self.db, guest).await? {
            self.matches
                .send_and_wait(&game_id, Command::ReplacePlayer(role, account.clone()))
                .await;
        }
        // A game can end while its seat is moving, so the finished games come last.
        games::move_finished_games(&self.db, guest, account).await?;
        matches::move_rematch_offers(&self.db, guest.clone(), account.clone()).await?;

        // A finished game that is still on show would otherwise offer its rematch to the guest.
        self.refresh_player_in_all_matches(guest).await;
        self.inboxes.refresh_those_showing(guest);
        self.inboxes.refresh(guest);
        self.inboxes.refresh(account);
        self.show_player(account, Spread::WhereTheyAre).await
    }

    /// One of the two has muted or blocked the other, or has stopped doing so.
    async fn apply_ignores_between(&self, one: &PlayerId, other: &PlayerId) -> Result<()> {
        for player in [one, other] {
            self.matches.recheck(self.hub.followed_by(player));
            self.inboxes.refresh(player);
        }
        if self.hub.ignores.keep_apart(one, other) {
            // Should this fail, the block still hides the challenges and refuses their games.
            self.lobbies.withdraw_between(one, other).await?;
        }
        Ok(())
    }
}

/// What a change alters in the answers that sockets watch.
fn subjects_of(change: &PlayerChange) -> Vec<Subject> {
    match change {
        PlayerChange::Renamed { player_id }
        | PlayerChange::RenamedByModerator { player_id, .. }
        | PlayerChange::Banned { player_id } => vec![Subject::Player(player_id.clone())],
        // Reports go with the player.
        PlayerChange::Deleted { player_id, .. } => {
            vec![Subject::Player(player_id.clone()), Subject::Moderation]
        }
        PlayerChange::GuestMoved { guest_id, account_id } => {
            [guest_id, account_id].map(|id| Subject::Player(id.clone())).into()
        }
        PlayerChange::IgnoreChanged { player_id, other_id } => {
            [player_id, other_id].map(|id| Subject::ContactsOf(id.clone())).into()
        }
        PlayerChange::SignedOut { .. }
        | PlayerChange::PasswordReset { .. }
        | PlayerChange::ShutOut { .. } => Vec::new(),
    }
}
