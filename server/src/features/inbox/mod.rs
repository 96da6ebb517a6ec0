//! Each player's inbox, and the alerts that go out when nobody is looking at it.
//!
//! An inbox is not stored. It is read afresh from the games, the offers and the challenges whenever
//! news touches its player, so a lost piece of news or a crash cannot make it wrong.

mod alerts;
mod routes;
mod sql;
mod watchers;

use std::collections::HashSet;
use std::sync::Arc;

use catchme_protocol::{Challenge, GameId, Inbox, InboxItem, PlayerId, Role};
use tokio::sync::Semaphore;
use tokio::sync::mpsc::UnboundedReceiver;

pub use self::routes::routes;
pub use self::sql::dismiss;
use self::watchers::Watchers;
use crate::base::config::Waits;
use crate::base::error::Result;
use crate::base::rates::Rates;
use crate::db::Db;
use crate::delivery::{Caller, Hub};
use crate::features::lobby::{ChallengeNews, Lobbies};
use crate::features::matches::{Matches, News};
use crate::features::push::Push;
use crate::features::{lobby, matches};

pub struct Inboxes {
    db: Arc<Db>,
    hub: Arc<Hub>,
    matches: Arc<Matches>,
    lobbies: Arc<Lobbies>,
    push: Arc<Push>,
    rates: Arc<Rates>,
    waits: Waits,
    watchers: Watchers,
    /// Watched inboxes are read one at a time, so that when everybody reconnects, games come first.
    reading: Semaphore,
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
        let (watchers, reading) = (Watchers::default(), Semaphore::new(1));
        Arc::new(Inboxes { db, hub, matches, lobbies, push, rates, waits, watchers, reading })
    }

    pub async fn read(&self, player: &str) -> Result<Inbox> {
        let (mut received, mut sent) = self.lobbies.challenges(player);
        let mut inbox = sql::inbox(&self.db, player, &self.waits).await?;

        // A challenge stays listed for a moment after its game has been stored.
        for challenges in [&mut received, &mut sent] {
            challenges.retain(|open| !inbox.items.iter().any(|it| it.id() == Some(&open.id)));
        }
        inbox.sent = sent;
        inbox.items.extend(received.into_iter().map(|open| {
            InboxItem::Challenge(Challenge { lobby_id: open.id.clone(), lobby: open })
        }));
        let is_blocked = |other: &str| self.hub.ignores.keep_apart(player, other);
        inbox.items.retain(|item| match item {
            InboxItem::Challenge(challenge) => !is_blocked(&challenge.lobby.host.id),
            InboxItem::Rematch(game) => !is_blocked(&game.opponent.id),
            // A game stays unseen for a moment after its player has come.
            InboxItem::Started(game) => {
                !self.hub.attention(player, &game.game_id).iter().any(|it| it.follows_topic)
            }
            // So does an ending.
            InboxItem::Ended(game) => !self.is_looking(player, &game.game_id, false),
            _ => true,
        });
        // A game is listed once, so an offer of a rematch stands in for its ending and has the result.
        let mut listed = HashSet::new();
        inbox.items.retain(|item| listed.insert(item.id().cloned()));
        inbox.items.sort_by_key(|item| match item {
            InboxItem::YourTurn(game) | InboxItem::Started(game)
                if game.days_per_move.is_none() =>
            {
                0
            }
            InboxItem::Challenge(_) => 1,
            InboxItem::Rematch(_) => 2,
            _ => 3,
        });
        Ok(inbox)
    }

    /// Takes an answer or an ending out of the player's inbox, if it is there.
    pub async fn dismiss(self: &Arc<Self>, player: PlayerId, id: GameId) -> Result<()> {
        sql::dismiss(&self.db, player.clone(), id).await?;
        self.refresh(&player);
        Ok(())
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
        matches::forget_old_offers(&self.db, self.waits.untimed_move).await?;
        lobby::forget_old_challenges(&self.db, self.waits.untimed_move).await
    }

    pub async fn listen_to_games(self: Arc<Self>, mut news: UnboundedReceiver<News>) {
        while let Some(news) = news.recv().await {
            for player in Role::BOTH.map(|role| &news.players[role]) {
                if self.is_news_to(player, &news) {
                    self.refresh(player);
                }
            }
            self.alert_of_game(news);
        }
    }

    pub async fn listen_to_challenges(self: Arc<Self>, mut news: UnboundedReceiver<ChallengeNews>) {
        while let Some(news) = news.recv().await {
            self.refresh(&news.host);
            news.opponent.iter().for_each(|opponent| self.refresh(opponent));
            self.alert_of_challenge(news);
        }
    }
}
