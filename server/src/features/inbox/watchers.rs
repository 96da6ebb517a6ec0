//! Sending an inbox to the sockets that watch it.
//!
//! A watched inbox leaves out a timed game that is *on show*, which means that every watching socket
//! follows that game too. They hear of its moves from the game itself, so no move in such a game makes
//! the inbox be read. Most moves are in such games, and a reading costs more than a move.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use catchme_protocol::{GameId, Inbox, InboxItem, PlayerId, ServerMessage};
use tokio::time::sleep;

use super::Inboxes;
use crate::base::error::Result;
use crate::base::ids::SocketId;
use crate::base::lock::Lock;
use crate::delivery::{Caller, Frame};
use crate::features::matches::{GameEvent, GameNews};

pub type Watchers = Lock<HashMap<PlayerId, WatchedInbox>>;

#[derive(Default)]
pub struct WatchedInbox {
    sockets: Vec<WatchingSocket>,
    /// The latest `watch_inbox` of each socket, until a reading begins that will answer it.
    unanswered: Vec<Caller>,
    /// Whether a reading is yet to begin. That reading will take in any change until then.
    is_reading_due: bool,
    is_being_read: bool,
    /// Whether a timed game is in what was last sent.
    lists_timed_game: bool,
    /// The opponents who are named in what was last sent.
    opponents: Vec<PlayerId>,
}

struct WatchingSocket {
    id: SocketId,
    /// A digest of the inbox that the socket was last sent. `None` until its request has been answered.
    sent_digest: Option<u64>,
}

impl WatchedInbox {
    fn remove(&mut self, socket: SocketId) {
        self.sockets.retain(|watching| watching.id != socket);
        self.unanswered.retain(|caller| caller.socket != socket);
    }

    /// A reading that is under way may yet list one. A reading that is only due will see the news anyway.
    fn may_list_timed_game(&self) -> bool {
        self.lists_timed_game || self.is_being_read
    }
}

impl Inboxes {
    /// The answer comes later, so that the socket is read meanwhile: a page that reconnects also has a
    /// game to resume.
    pub fn watch(self: &Arc<Self>, caller: &Caller) -> Result<()> {
        let player = caller.player()?;
        {
            let mut watchers = self.watchers.lock();
            let watched = watchers.entry(player.clone()).or_default();
            watched.remove(caller.socket);
            watched.sockets.push(WatchingSocket { id: caller.socket, sent_digest: None });
            watched.unanswered.push(caller.clone());
        }
        self.refresh(player);
        Ok(())
    }

    pub fn unwatch(&self, caller: &Caller) {
        let mut watchers = self.watchers.lock();
        if let Some(player) = &caller.client.player
            && let Some(watched) = watchers.get_mut(player)
        {
            watched.remove(caller.socket);
            if watched.sockets.is_empty() {
                watchers.remove(player);
            }
        }
    }

    /// Has the player's inbox read soon, and sent to those who watch it if it has changed.
    pub fn refresh(self: &Arc<Self>, player: &PlayerId) {
        if let Some(watched) = self.watchers.lock().get_mut(player)
            && !watched.is_reading_due
        {
            watched.is_reading_due = true;
            tokio::spawn(self.clone().read_in_turn(player.clone()));
        }
    }

    /// Refreshes each watched inbox that names this player as an opponent.
    pub fn refresh_those_showing(self: &Arc<Self>, opponent: &PlayerId) {
        let mut owners = Vec::new();
        for (owner, watched) in self.watchers.lock().iter() {
            // A reading that is under way may have read the opponent's old name.
            if watched.is_being_read || watched.opponents.contains(opponent) {
                owners.push(owner.clone());
            }
        }
        for owner in &owners {
            self.refresh(owner);
        }
    }

    pub(super) fn is_watched(&self, player: &PlayerId) -> bool {
        self.watchers.lock().contains_key(player)
    }

    pub(super) fn is_watching(&self, player: &PlayerId, socket: SocketId) -> bool {
        let watchers = self.watchers.lock();
        let Some(watched) = watchers.get(player) else { return false };
        watched.sockets.iter().any(|watching| watching.id == socket)
    }

    pub(super) fn may_change_watched_inbox(&self, player: &PlayerId, news: &GameNews) -> bool {
        let may_be_listed = match self.watchers.lock().get(player) {
            Some(watched) => watched.may_list_timed_game(),
            None => return false,
        };
        // The game may have been listed before it came on show, and must not stay there once it is over.
        let may_remove_item = may_be_listed && !matches!(news.event, GameEvent::Turn(_));
        !news.is_timed || may_remove_item || !self.is_on_show(player, &news.game_id)
    }

    fn is_on_show(&self, player: &PlayerId, game_id: &GameId) -> bool {
        self.hub.attention(player, game_id).iter().all(|socket| {
            // A socket that is not selective follows games that it may not be showing.
            let shows_game = socket.selective && socket.follows_topic;
            shows_game || !self.is_watching(player, socket.recipient.socket)
        })
    }

    async fn read_in_turn(self: Arc<Self>, player: PlayerId) {
        let turn = self.reading_turn.acquire().await;
        let callers = match self.watchers.lock().get_mut(&player) {
            Some(watched) if watched.is_reading_due => {
                watched.is_reading_due = false;
                watched.is_being_read = true;
                std::mem::take(&mut watched.unanswered)
            }
            // The sockets that this reading was for have all gone.
            _ => return,
        };
        let sent = self.read_and_send(&player, &callers).await;
        if let Some(watched) = self.watchers.lock().get_mut(&player) {
            watched.is_being_read = false;
        }
        drop(turn);

        if let Err(error) = sent {
            for caller in &callers {
                self.unwatch(caller);
                self.hub.refuse(caller, error.clone(), None);
            }
            // Those who were watching before still need the change.
            sleep(self.waits.tick).await;
            self.refresh(&player);
        }
    }

    /// `callers` get the inbox as their answer. The other watching sockets get it only if it has changed.
    async fn read_and_send(&self, player: &PlayerId, callers: &[Caller]) -> Result<()> {
        let mut inbox = self.read(player).await?;
        // This comes first, so that a game which is announced between the two tests is found on show.
        inbox.items.retain(|item| !item.id().is_some_and(|id| self.matches.is_unannounced(id)));
        // Moves in a game on show cause no reading, so its item would say "your turn" for ever.
        inbox
            .items
            .retain(|item| !timed_game_id(item).is_some_and(|id| self.is_on_show(player, id)));
        let lists_timed_game = inbox.items.iter().any(|item| timed_game_id(item).is_some());
        let opponents = opponents_in(&inbox);
        let frame = Frame::new(&ServerMessage::Inbox(inbox));
        let mut hasher = DefaultHasher::new();
        frame.hash(&mut hasher);
        let digest = hasher.finish();

        let mut watchers = self.watchers.lock();
        let Some(watched) = watchers.get_mut(player) else { return Ok(()) };
        watched.lists_timed_game = lists_timed_game;
        watched.opponents = opponents;
        for socket in &mut watched.sockets {
            if let Some(caller) = callers.iter().find(|caller| caller.socket == socket.id) {
                self.hub.answer(caller, &frame);
                socket.sent_digest = Some(digest);
            } else if socket.sent_digest.is_some_and(|sent| sent != digest) {
                self.hub.send(socket.id, &frame);
                socket.sent_digest = Some(digest);
            }
        }
        Ok(())
    }
}

fn timed_game_id(item: &InboxItem) -> Option<&GameId> {
    let game = item.game()?;
    game.clock.is_some().then_some(&game.game_id)
}

/// The opponents in an inbox's games and answers. Those in open challenges are left out, because the
/// lobby sends news of any change to a challenge.
fn opponents_in(inbox: &Inbox) -> Vec<PlayerId> {
    let in_games = inbox.items.iter().filter_map(InboxItem::game).map(|game| &game.opponent);
    let in_answers = inbox.answers.iter().map(|answer| &answer.opponent);
    in_games.chain(in_answers).map(|opponent| opponent.id.clone()).collect()
}
