//! A player's stay on a server: one socket, and the inbox that it keeps fresh under every page.

mod attention;
mod tidings;

use std::time::Duration;

use catchme_protocol::{
    ClientMessage, Entrant, Game, GameId, Inbox, InboxGame, InboxItem, ServerMessage, TournamentId,
};
use tokio::time::Instant;

use self::attention::Attention;
use self::tidings::Tiding;
use crate::entry;
use crate::failure::{Failure, Result};
use crate::link::{INBOX, Link, News};
use crate::server::Member;
use crate::words::catalog;

const ASK_AGAIN: Duration = Duration::from_secs(3);

pub struct Session {
    pub me: Member,
    pub link: Link,
    /// `None` until the server has sent one.
    pub inbox: Option<Inbox>,

    /// Whether this connection has had its first message.
    pub greeted: bool,
    /// The only game that the socket should follow.
    on_screen: Option<GameId>,
    /// The one before it, whose news may still be on the way.
    left: Option<GameId>,
    /// A game that has begun unseen, for as long as the inbox does not say otherwise.
    call: Option<GameId>,
    call_is_new: bool,
    /// The latest game that the server has said is ready.
    ready: Option<GameId>,
    /// The last tournament whose page or game was shown, which a new socket asks about.
    tournament_id: Option<TournamentId>,
    tiding: Option<Tiding>,
    bell: bool,
    attention: Attention,
    /// When to ask again for an inbox that was refused.
    retry: Option<Instant>,
    /// Why the link is gone for good, which every page must learn in turn.
    lost: Option<Failure>,
}

impl Session {
    pub fn open(me: Member) -> Session {
        Session {
            link: me.api.link(),
            me,
            inbox: None,

            greeted: false,
            on_screen: None,
            left: None,
            call: None,
            call_is_new: false,
            ready: None,
            tournament_id: None,
            tiding: None,
            bell: false,
            attention: Attention::new(Instant::now()),
            retry: None,
            lost: None,
        }
    }

    /// Changes to a new socket. Closing the old one calls off whatever it was waiting for.
    pub async fn reopen(&mut self) {
        let mut link = self.me.api.link();
        (link.asker, self.greeted) = (self.link.asker, false);
        std::mem::replace(&mut self.link, link).close().await;
    }

    /// The next news, or `None` if it was for the session alone. Safe to cancel.
    pub async fn next(&mut self) -> Result<Option<News>> {
        self.lost.clone().map_or(Ok(()), Err)?;
        let (news, asker) =
            self.link.next().await.inspect_err(|failure| self.lost = Some(failure.clone()))?;
        let is_for_another_page = asker.is_some_and(|asker| asker != self.link.asker);
        match news {
            News::Up => {
                self.attention.reconnected();
                self.link.about_inbox(ClientMessage::WatchInbox);
                self.tournament_id.iter().for_each(|id| self.link.watch_own_entrant(id));
            }
            News::Down => self.greeted = false,
            News::Message(ServerMessage::YourGames { .. }) => self.greeted = true,
            News::Message(ServerMessage::GameReady { ref game_id, timed }) => {
                self.summon(game_id, timed)
            }
            News::Message(ServerMessage::Entrant { ref entrant }) => self.catch_up(entrant),
            News::Message(ServerMessage::InTournament { ref tournament_id, .. }) => {
                self.tournament_id = Some(tournament_id.clone())
            }
            News::Message(ServerMessage::Inbox(inbox)) => {
                self.replace_inbox(inbox);
                return Ok(None);
            }
            News::Message(ServerMessage::Error { .. }) if asker == Some(INBOX) => {
                self.retry = Some(Instant::now() + ASK_AGAIN);
                return Ok(None);
            }
            News::Message(ServerMessage::Error { .. }) if is_for_another_page => return Ok(None),
            // The user backed out before the lobby had an id to cancel it by. That does not take back
            // a challenge that they had sent earlier.
            News::Message(ServerMessage::LobbyCreated { lobby_id, already_open })
                if is_for_another_page =>
            {
                if !already_open {
                    self.link.send(ClientMessage::CancelLobby { lobby_id });
                }
                return Ok(None);
            }
            _ => {}
        }
        Ok(Some(news))
    }

    /// Sends what is due. To be called on every key, and about once a second.
    pub fn keep_up(&mut self, key_pressed: bool) {
        let now = Instant::now();
        if key_pressed {
            self.attention.key(now);
            self.tiding = None;
        }
        if self.retry.take_if(|at| *at <= now).is_some() {
            self.link.about_inbox(ClientMessage::WatchInbox);
        }
        if let Some(looking) = self.attention.change(now) {
            self.link.about_inbox(ClientMessage::Attention { looking });
        }
    }

    pub fn is_attended(&self) -> bool {
        self.attention.is_looking(Instant::now())
    }

    /// Notes which game is on screen, and stops following the one that was.
    pub fn show(&mut self, game_id: Option<&GameId>) {
        if self.on_screen.as_ref() == game_id {
            return;
        }
        self.call.take_if(|call| Some(&*call) == game_id);
        self.tiding.take_if(|tiding| Some(&tiding.id) == game_id);
        if let Some(left) = std::mem::replace(&mut self.on_screen, game_id.cloned()) {
            self.link.send(ClientMessage::Unwatch { game_id: left.clone() });
            // The inbox is not kept up with the moves of a timed game that is being followed.
            if self.games().any(|game| game.game_id == left && game.clock.is_some()) {
                self.inbox
                    .iter_mut()
                    .for_each(|inbox| inbox.items.retain(|item| item.id() != Some(&left)));
                self.link.about_inbox(ClientMessage::WatchInbox);
            }
            self.left = Some(left);
        }
    }

    /// Lets go of a game that the socket has come to follow, but that is not on screen.
    pub fn stray(&mut self, game: &Game) {
        self.link.send(ClientMessage::Unwatch { game_id: game.id.clone() });
        let mine = game.players.find(|player| player.id == self.me.player.id).is_some();
        if mine && game.position.result.is_none() && !self.has_left(&game.id) {
            self.summon(&game.id, game.time_control.is_some());
        }
    }

    /// Whether that is the last game that the user has walked away from.
    fn has_left(&self, game_id: &GameId) -> bool {
        self.left.as_ref() == Some(game_id)
    }

    /// Whether the lobby of that id is known to have become a game.
    pub fn has_begun(&self, id: &GameId) -> bool {
        self.ready.as_ref() == Some(id) || self.games().any(|game| game.game_id == *id)
    }

    fn summon(&mut self, game_id: &GameId, timed: bool) {
        self.ready = Some(game_id.clone());
        // The inbox tells of a slow game, and can name the opponent.
        if timed && self.on_screen.as_ref() != Some(game_id) {
            (self.call, self.call_is_new, self.bell) = (Some(game_id.clone()), true, true);
            self.tiding = None;
        }
    }

    /// Calls the user to a tournament's game whose own call they missed, as in an outage.
    fn catch_up(&mut self, me: &Entrant) {
        self.tournament_id = Some(me.tournament.id.clone());
        let is_news = |id: &&GameId| self.ready.as_ref() != Some(id) && !self.has_left(id);
        if let Some(id) = entry::game_in_play(me).filter(is_news) {
            self.summon(id, true);
        }
    }

    fn replace_inbox(&mut self, inbox: Inbox) {
        let before = self.inbox.take();
        let tiding = before.and_then(|it| tidings::between(&it, &inbox, self.on_screen.as_ref()));
        self.bell |= tiding.is_some();
        self.tiding = tiding.or(self.tiding.take()).filter(|tiding| {
            inbox.items.iter().any(|item| item.id() == Some(&tiding.id))
                || inbox.answers.iter().any(|answer| answer.lobby_id == tiding.id)
                || inbox.withdrawn.contains(&tiding.id)
        });
        // A tournament's game cannot wait even without a clock, which the inbox does not tell.
        // A call that no page has heard yet may be newer than the inbox.
        let is_listed = |id| inbox.items.iter().filter_map(playable).any(|it| it.game_id == id);
        let stands = |call: &GameId| self.call_is_new || is_listed(call.clone());
        self.call = self.call.take().filter(stands);
        self.inbox = Some(inbox);
    }

    /// Whether there has been anything to ring for since the last time.
    pub fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.bell)
    }

    /// The timed game that has just begun, once.
    pub fn take_new_call(&mut self) -> Option<GameId> {
        let is_new = std::mem::take(&mut self.call_is_new);
        self.call.clone().filter(|_| is_new)
    }

    /// What waits in the inbox, apart from the game on screen.
    pub fn count(&self) -> usize {
        let Some(inbox) = &self.inbox else { return 0 };
        let ids = inbox.items.iter().filter_map(InboxItem::id);
        let answers = inbox.answers.len() + inbox.withdrawn.len();
        ids.filter(|&id| Some(id) != self.on_screen.as_ref()).count() + answers
    }

    /// The games that need the user, the most pressing first.
    fn games(&self) -> impl Iterator<Item = &InboxGame> + Clone {
        self.inbox.iter().flat_map(|inbox| &inbox.items).filter_map(playable)
    }

    fn is_elsewhere(&self, game: &InboxGame) -> bool {
        self.on_screen.as_ref() != Some(&game.game_id)
    }

    /// A game that cannot wait, and the sentence that calls the user to it.
    pub fn calling(&self) -> Option<(&GameId, String)> {
        match self.games().find(|game| game.clock.is_some() && self.is_elsewhere(game)) {
            Some(game) => {
                Some((&game.game_id, say!("call-timed", name = catalog().player(&game.opponent))))
            }
            None => self.call.as_ref().map(|call| (call, say!("call-begun"))),
        }
    }

    /// The one that calls, or else the one after that on screen, so that a hard one can be skipped.
    pub fn next_game(&self) -> Option<&GameId> {
        let from_here = self.games().skip_while(|game| self.is_elsewhere(game));
        let next = from_here.chain(self.games()).find(|game| self.is_elsewhere(game));
        self.calling().map(|call| call.0).or(next.map(|game| &game.game_id))
    }

    /// The latest change in the inbox, until the next key, unless a call says the same.
    pub fn tiding(&self) -> Option<&str> {
        let calling = self.calling().map(|call| call.0);
        self.tiding
            .as_ref()
            .filter(|tiding| Some(&tiding.id) != calling)
            .map(|tiding| &*tiding.text)
    }
}

fn playable(item: &InboxItem) -> Option<&InboxGame> {
    match item {
        InboxItem::YourTurn(game) | InboxItem::Started(game) => Some(game),
        _ => None,
    }
}
