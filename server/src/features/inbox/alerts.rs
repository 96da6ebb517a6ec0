//! Which news is worth an alert by Web Push.
//!
//! An alert waits a tick, and then looks again. So a reload, or a page on its way to the game, causes
//! none, and neither does a challenge that is withdrawn at once.

use std::sync::Arc;

use catchme_protocol::{GameId, PlayerId, Role};
use tokio::time::sleep;

use super::Inboxes;
use super::wording::{Alert, AlertKind};
use crate::base::error::Result;
use crate::features::lobby::PrivateLobbyNews;
use crate::features::matches::{GameEvent, GameNews};
use crate::features::{games, matches};
use crate::game::days_per_move::DaysPerMove;
use crate::game::scoresheet::Scoresheet;

impl Inboxes {
    pub(super) fn alert_of_challenge(self: &Arc<Self>, news: &PrivateLobbyNews) {
        if news.is_new
            && let Some(reader) = &news.opponent_id
            && self.push.may_reach(reader)
        {
            tokio::spawn(self.clone().push_challenge(news.lobby_id.clone(), reader.clone()));
        }
    }

    pub(super) fn alert_of_game(self: &Arc<Self>, news: &GameNews) {
        for role in Role::BOTH {
            if let Some(kind) = alert_for(role, news)
                && self.push.may_reach(&news.players[role])
            {
                tokio::spawn(self.clone().push_game(news.clone(), role, kind));
            }
        }
    }

    async fn push_challenge(self: Arc<Self>, lobby_id: GameId, reader: PlayerId) -> Result<()> {
        sleep(self.waits.tick).await;
        let lobby = self.lobbies.find(&lobby_id).await?;
        if self.is_aware(&reader, &lobby_id, AlertKind::Challenge) {
            return Ok(());
        }
        self.rates.invitations.check(&(lobby.host.id.clone(), reader.clone()))?;
        let alert = Alert {
            kind: AlertKind::Challenge,
            id: &lobby_id,
            opponent: &lobby.host,
            clock: lobby.terms.clock,
            days_per_move: DaysPerMove::or_most(lobby.terms.days_per_move),
            missed_ending: None,
        };
        self.push.send(&reader, |language| alert.to_notice(language)).await
    }

    /// `role` is the reader's.
    async fn push_game(self: Arc<Self>, news: GameNews, role: Role, kind: AlertKind) -> Result<()> {
        sleep(self.waits.tick).await;
        let reader = &news.players[role];
        if self.is_aware(reader, &news.game_id, kind) {
            return Ok(());
        }
        let sheet = games::find(&self.db, &news.game_id).await?;
        if sheet.is_computer(role.other()) || !self.still_stands(&news, &sheet, role, kind).await? {
            return Ok(());
        }
        if kind == AlertKind::Rematch {
            self.rates.invitations.check(&(news.players[role.other()].clone(), reader.clone()))?;
        }
        let missed_ending = match sheet.result {
            Some(result) if sheet.missed_ending[role] => Some((result, role)),
            _ => None,
        };
        let alert = Alert {
            kind,
            id: &sheet.id,
            opponent: &sheet.players[role.other()],
            clock: sheet.time_control,
            days_per_move: sheet.days_per_move,
            missed_ending,
        };
        self.push.send(reader, |language| alert.to_notice(language)).await
    }

    /// Whether what `news` said is still true of the game as it is now stored.
    async fn still_stands(
        &self,
        news: &GameNews,
        sheet: &Scoresheet,
        reader: Role,
        kind: AlertKind,
    ) -> Result<bool> {
        if !matches!(kind, AlertKind::Rematch | AlertKind::Ended) {
            // If a move has been made since, that move has an alert of its own.
            return Ok(sheet.result.is_none() && sheet.version == news.version);
        }
        let offers =
            matches::read_rematch_offers(&self.db, sheet.seq, self.waits.untimed_move).await?;
        let is_rematch_offered = offers.open == Some(reader.other());
        if kind == AlertKind::Rematch {
            Ok(is_rematch_offered)
        } else {
            // The alert about an offer has the result too.
            Ok(sheet.missed_ending[reader] && !is_rematch_offered)
        }
    }

    /// Whether the player is looking at a page that tells them the same as the alert would.
    fn is_aware(&self, player: &PlayerId, game_id: &GameId, kind: AlertKind) -> bool {
        let is_inbox_enough = match kind {
            AlertKind::Challenge | AlertKind::Rematch | AlertKind::Start | AlertKind::Waiting => {
                true
            }
            // A count in the header is too quiet for these: that page may have been open for days.
            AlertKind::Turn | AlertKind::Deadline | AlertKind::Ended => false,
        };
        self.hub.attention(player, game_id).iter().any(|socket| {
            let shows_inbox = || self.is_watching(player, socket.recipient.socket);
            socket.looking && (socket.follows_topic || is_inbox_enough && shows_inbox())
        })
    }
}

/// The alert that `news` calls for, to the player who has the role `reader`.
fn alert_for(reader: Role, news: &GameNews) -> Option<AlertKind> {
    match news.event {
        GameEvent::Turn(role) if role == reader => Some(AlertKind::Turn),
        GameEvent::DeadlineNear(role) if role == reader => Some(AlertKind::Deadline),
        GameEvent::Called(role) if role == reader && news.is_timed => Some(AlertKind::Waiting),
        GameEvent::Called(role) if role == reader => Some(AlertKind::Start),
        // With a clock, the offer lapses before a phone is out of its pocket.
        GameEvent::RematchOffered(role) if role == reader && !news.is_timed => {
            Some(AlertKind::Rematch)
        }
        GameEvent::Ended if !news.is_timed => Some(AlertKind::Ended),
        _ => None,
    }
}
