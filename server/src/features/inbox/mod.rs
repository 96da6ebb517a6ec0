//! Each player's inbox, and the alerts that go out when nobody is looking at it.
//!
//! An inbox is not stored. It is read afresh from the games, the offers and the challenges whenever
//! news touches its player. So neither a lost piece of news nor a crash can make it wrong.

mod alerts;
mod routes;
mod sql;
mod watchers;
mod wording;

use std::collections::HashSet;
use std::sync::Arc;

use catchme_protocol::{Challenge, GameId, Inbox, InboxItem, Lobby, PlayerId, Role};
use tokio::sync::Semaphore;

pub use self::routes::routes;
use self::watchers::Watchers;
use crate::base::config::Waits;
use crate::base::error::Result;
use crate::base::listeners::NewsQueue;
use crate::base::rates::Rates;
use crate::db::Db;
use crate::delivery::{Caller, Hub};
use crate::features::lobby::{self, Lobbies, PrivateLobbyNews};
use crate::features::matches::{self, GameNews, Matches};
use crate::features::push::Push;

pub struct Inboxes {
    db: Arc<Db>,
    hub: Arc<Hub>,
    matches: Arc<Matches>,
    lobbies: Arc<Lobbies>,
    push: Arc<Push>,
    rates: Arc<Rates>,
    waits: Waits,
    watchers: Watchers,
    /// Its one permit is held from reading a watched inbox until it has been sent. So an older inbox
    /// never follows a newer one, and when everybody reconnects at once, games come first.
    reading_turn: Semaphore,
}

impl Inboxes {
    pub fn new(
        db: Arc<Db>,
        hub: Arc<Hub>,
        matches: Arc<Matches>,
        lobbies: Arc<Lobbies>,
        push: Arc<Push>,
        rates: Arc<Rates>,
        waits: Waits,
    ) -> Arc<Inboxes> {
        let watchers = Watchers::default();
        let reading_turn = Semaphore::new(1);
        Arc::new(Inboxes { db, hub, matches, lobbies, push, rates, waits, watchers, reading_turn })
    }

    /// Notes whether somebody is looking at the caller's socket. Whoever comes back to a game that
    /// was left on their screen has then seen its ending.
    pub fn attend(&self, caller: &Caller, looking: bool) {
        self.hub.set_looking(caller.socket, looking);
        if looking && let Some(player) = &caller.client.player {
            self.matches.recheck(self.hub.followed_by(player));
        }
    }

    /// Forgets offers and answers that have waited as long as the slowest move may.
    pub async fn forget_old(&self) -> Result<()> {
        matches::forget_old_rematch_offers(&self.db, self.waits.untimed_move).await?;
        lobby::forget_old_challenges(&self.db, self.waits.untimed_move).await
    }

    /// The news that [`Inboxes::hear_of_game`] must be given. It leaves out games whose players
    /// neither watch their inbox nor get alerts.
    pub fn listen_to_games(self: &Arc<Self>) -> NewsQueue<GameNews> {
        // A weak reference, or the matches and the inboxes would keep each other alive.
        let inboxes = Arc::downgrade(self);
        self.matches.listen(move |news| {
            let Some(inboxes) = inboxes.upgrade() else { return false };
            let cares = |player| inboxes.is_watched(player) || inboxes.push.may_reach(player);
            cares(&news.players.gangster) || cares(&news.players.sheriff)
        })
    }

    pub fn hear_of_game(self: &Arc<Self>, news: &GameNews) {
        for role in Role::BOTH {
            let player = &news.players[role];
            if self.may_change_watched_inbox(player, news) {
                self.refresh(player);
            }
        }
        self.alert_of_game(news);
    }

    pub fn hear_of_lobby(self: &Arc<Self>, news: &PrivateLobbyNews) {
        self.refresh(&news.host_id);
        if let Some(opponent_id) = &news.opponent_id {
            self.refresh(opponent_id);
        }
        self.alert_of_challenge(news);
    }

    async fn read(&self, player: &PlayerId) -> Result<Inbox> {
        let mut challenges = self.lobbies.challenges_of(player);
        let mut inbox = sql::read_stored(&self.db, player, &self.waits).await?;

        // A challenge stays open for a moment after its game has been stored.
        let is_untaken =
            |lobby: &Lobby| inbox.items.iter().all(|item| item.id() != Some(&lobby.id));
        challenges.received.retain(is_untaken);
        challenges.sent.retain(is_untaken);
        inbox.sent = challenges.sent;
        for lobby in challenges.received {
            inbox.items.push(InboxItem::Challenge(Challenge { lobby_id: lobby.id.clone(), lobby }));
        }

        inbox.items.retain(|item| self.is_still_waiting(player, item));
        // A game is listed once. So an offer of a rematch, which has the result, stands in for an ending.
        let mut listed = HashSet::new();
        inbox.items.retain(|item| listed.insert(item.id().cloned()));
        inbox.items.sort_by_key(urgency);
        Ok(inbox)
    }

    /// Leaves out what comes from a blocked player, and a game that the player has just come to. Storage
    /// learns of their coming a moment late.
    fn is_still_waiting(&self, player: &PlayerId, item: &InboxItem) -> bool {
        let is_blocked = |other: &PlayerId| self.hub.ignores.keep_apart(player, other);
        match item {
            InboxItem::Challenge(challenge) => !is_blocked(&challenge.lobby.host.id),
            InboxItem::Rematch(game) => !is_blocked(&game.opponent.id),
            InboxItem::Started(game) => !self.matches.is_at_game(player, &game.game_id),
            InboxItem::Ended(game) => !self.is_looking_at_game(player, &game.game_id),
            _ => true,
        }
    }

    fn is_looking_at_game(&self, player: &PlayerId, game_id: &GameId) -> bool {
        let sockets = self.hub.attention(player, game_id);
        sockets.iter().any(|socket| socket.looking && socket.follows_topic)
    }

    /// Takes an answer or an ending out of the player's inbox, if it is there.
    async fn dismiss(self: &Arc<Self>, player: PlayerId, id: GameId) -> Result<()> {
        sql::dismiss(&self.db, player.clone(), id).await?;
        self.refresh(&player);
        Ok(())
    }
}

/// Items with a lower number come first.
fn urgency(item: &InboxItem) -> u8 {
    match item {
        InboxItem::YourTurn(game) | InboxItem::Started(game) if game.days_per_move.is_none() => 0,
        InboxItem::Challenge(_) => 1,
        InboxItem::Rematch(_) => 2,
        _ => 3,
    }
}
