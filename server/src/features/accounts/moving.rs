//! The part of a guest's move to an account that reaches into memory.

use catchme_protocol::{Lobby, PlayerId, PlayerKind};

use super::{Accounts, sql};
use crate::base::error::{Code, Result};
use crate::features::matches::Command;
use crate::features::players;

impl Accounts {
    /// Gives the account the guest's seats and games. Doing so twice does no harm.
    ///
    /// An unfinished game stays with the guest if the account is their opponent in it, or if both
    /// are in timed games.
    pub async fn finish_move(&self, guest: &PlayerId, account: &PlayerId) -> Result<()> {
        // After a crash, either may have been banned or deleted meanwhile, or the guest registered.
        for player in [guest, account] {
            match players::check_active(&self.db, player).await {
                Err(error) if error.code == Code::PlayerNotFound => return Ok(()),
                checked => checked?,
            }
        }
        if players::player(&self.db, guest).await?.kind != PlayerKind::Guest {
            return Ok(());
        }
        self.reread_ignores(account).await?;
        // Whoever took one of these would play a guest who is no longer there.
        let is_the_guests = |open: &Lobby| {
            open.host.id == **guest || open.terms.opponent_id.as_deref() == Some(guest)
        };
        self.lobbies.withdraw(is_the_guests).await?;
        self.tournaments.move_player(guest, account).await?;
        for (game_id, role) in sql::moving::seats_outside_tournaments(&self.db, guest).await? {
            self.matches.send_and_wait(&game_id, Command::Reseat(role, account.clone())).await;
        }
        // A game can end while its seat is moving, so the finished ones come last.
        while sql::moving::move_some_games(&self.db, guest.clone(), account.clone()).await? {}
        // A finished game that is still on show would otherwise offer its rematch to the guest.
        self.matches.send_to_all(|| Command::PlayerChanged(guest.clone())).await;
        self.inboxes.refresh(guest);
        self.inboxes.refresh(account);
        self.show_name(account).await
    }

    async fn reread_ignores(&self, player: &PlayerId) -> Result<()> {
        let _in_order = self.ignoring.lock().await;
        for (who, whom, distance) in players::ignores(&self.db, Some(player)).await? {
            self.hub.ignores.set(&who, &whom, Some(distance));
        }
        Ok(())
    }
}
