//! Sending an inbox to the sockets that watch it.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use catchme_protocol::{Inbox, InboxItem, PlayerId, ServerMessage};
use tokio::sync::Mutex;
use tokio::time::sleep;

use super::Inboxes;
use crate::base::error::Result;
use crate::base::ids::SocketId;
use crate::base::lock::Lock;
use crate::delivery::{Caller, Frame};
use crate::features::matches::{Happening, News};

pub type Watchers = Lock<HashMap<PlayerId, Watched>>;

#[derive(Default)]
pub struct Watched {
    /// Each with a digest of what it was last sent, once it has been answered.
    sockets: Vec<(SocketId, Option<u64>)>,
    /// The latest `watch_inbox` of each socket, until a reading begins that will answer it.
    asking: Vec<Caller>,
    /// Held from reading the inbox to sending it, so that an older one never follows a newer.
    sending: Arc<Mutex<()>>,
    /// Whether a reading is yet to begin, which will take in any change until then.
    is_due: bool,
    /// Whether a timed game is in what was last sent.
    lists_timed: bool,
    /// The opponents who are named in what was last sent.
    opponents: Vec<PlayerId>,
}

impl Watched {
    fn remove(&mut self, socket: SocketId) {
        self.sockets.retain(|(other, _)| *other != socket);
        self.asking.retain(|caller| caller.socket != socket);
    }

    /// A reading that is under way may yet list one. One that is only due will see the news anyway.
    fn may_list_timed(&self) -> bool {
        self.lists_timed || self.sending.try_lock().is_err()
    }
}

impl Inboxes {
    /// The answer follows, and the socket is read meanwhile: a page that reconnects has a game to resume.
    pub fn watch(self: &Arc<Self>, caller: &Caller) -> Result<()> {
        let player = caller.player()?;
        {
            let mut all = self.watchers.lock();
            let watched = all.entry(player.clone()).or_default();
            watched.remove(caller.socket);
            watched.sockets.push((caller.socket, None));
            watched.asking.push(caller.clone());
        }
        self.refresh(player);
        Ok(())
    }

    pub fn unwatch(&self, caller: &Caller) {
        let mut all = self.watchers.lock();
        if let Some(player) = &caller.client.player
            && let Some(watched) = all.get_mut(player)
        {
            watched.remove(caller.socket);
            if watched.sockets.is_empty() {
                all.remove(player);
            }
        }
    }

    /// Sends the player's inbox soon to those who watch it, if it has changed.
    pub fn refresh(self: &Arc<Self>, player: &PlayerId) {
        let sending = match self.watchers.lock().get_mut(player) {
            Some(watched) if !watched.is_due => {
                watched.is_due = true;
                watched.sending.clone()
            }
            _ => return,
        };
        let (inboxes, player) = (self.clone(), player.clone());
        tokio::spawn(async move {
            let turns = (sending.lock().await, inboxes.reading.acquire().await);
            // The player's sockets may all have gone, and others have come with a lock of their own.
            let callers = match inboxes.watchers.lock().get_mut(&player) {
                Some(watched) if Arc::ptr_eq(&watched.sending, &sending) => {
                    watched.is_due = false;
                    std::mem::take(&mut watched.asking)
                }
                _ => return,
            };
            if let Err(error) = inboxes.send(&player, &callers).await {
                drop(turns);
                for caller in &callers {
                    inboxes.unwatch(caller);
                    inboxes.hub.refuse(caller, error.clone(), None);
                }
                sleep(inboxes.waits.tick).await;
                inboxes.refresh(&player);
            }
        });
    }

    /// Refreshes each watched inbox that names this player as an opponent.
    pub fn refresh_those_showing(self: &Arc<Self>, opponent: &PlayerId) {
        let mut owners = Vec::new();
        for (owner, watched) in self.watchers.lock().iter() {
            // A reading that is under way may have read the opponent's old name.
            let is_being_read = watched.sending.try_lock().is_err();
            if is_being_read || watched.opponents.contains(opponent) {
                owners.push(owner.clone());
            }
        }
        for owner in &owners {
            self.refresh(owner);
        }
    }

    pub(super) fn is_watching(&self, player: &str, socket: SocketId) -> bool {
        let all = self.watchers.lock();
        all.get(player).is_some_and(|watched| watched.sockets.iter().any(|it| it.0 == socket))
    }

    /// False if all who watch the inbox are showing that timed game, and so hear its news from it.
    /// Most moves are in such games, and a reading costs more than a move.
    pub(super) fn is_news_to(&self, player: &str, news: &News) -> bool {
        let Some(may_be_listed) = self.watchers.lock().get(player).map(Watched::may_list_timed)
        else {
            return false;
        };
        !news.timed
            // What they were last sent must not outlive its game.
            || may_be_listed && !matches!(news.event, Happening::Turn(_))
            || !self.is_on_show(player, &news.game)
    }

    fn is_on_show(&self, player: &str, game: &str) -> bool {
        self.hub.attention(player, game).iter().all(|it| {
            it.selective && it.follows_topic || !self.is_watching(player, it.recipient.socket)
        })
    }

    async fn send(&self, player: &PlayerId, callers: &[Caller]) -> Result<()> {
        let mut inbox = self.read(player).await?;
        // First, so that a game whose handover ends in between is found to be on show.
        inbox.items.retain(|item| !item.id().is_some_and(|id| self.matches.is_handing_over_to(id)));
        // It would not be kept up to date.
        inbox.items.retain(|item| !timed_game(item).is_some_and(|id| self.is_on_show(player, id)));
        let lists_timed = inbox.items.iter().any(|item| timed_game(item).is_some());
        let opponents = opponents_in(&inbox);
        let frame = Frame::new(&ServerMessage::Inbox(inbox));
        let mut hasher = DefaultHasher::new();
        frame.hash(&mut hasher);
        let digest = Some(hasher.finish());
        let mut all = self.watchers.lock();
        let Some(watched) = all.get_mut(player) else { return Ok(()) };
        watched.lists_timed = lists_timed;
        watched.opponents = opponents;
        for (socket, sent) in &mut watched.sockets {
            match callers.iter().find(|caller| caller.socket == *socket) {
                Some(caller) => self.hub.answer(caller, &frame),
                None if sent.is_some() && *sent != digest => self.hub.send(*socket, &frame),
                None => continue,
            }
            *sent = digest;
        }
        Ok(())
    }
}

fn timed_game(item: &InboxItem) -> Option<&str> {
    item.game().filter(|game| game.clock.is_some()).map(|game| game.game_id.as_str())
}

/// The opponents in an inbox's games and answers. Those in open challenges are left out, because the lobby
/// sends news of any change to a challenge.
fn opponents_in(inbox: &Inbox) -> Vec<PlayerId> {
    let in_games = inbox.items.iter().filter_map(InboxItem::game).map(|game| &game.opponent);
    let in_answers = inbox.answers.iter().map(|answer| &answer.opponent);
    in_games.chain(in_answers).map(|opponent| opponent.id.clone()).collect()
}
