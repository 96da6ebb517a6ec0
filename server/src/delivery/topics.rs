//! Topics: sockets follow them, and events are published on them.
//!
//! Each game has a topic. Its followers are its *members*, who are the players, and its *audience*.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::hub::{Index, Socket};
use super::remote::{Mailing, RemoteAudience};
use super::{Caller, Delivery, Frame, Hub, Recipient};
use crate::base::ids::{SocketId, Topic};
use crate::base::limits;

#[derive(Default)]
pub(super) struct Followers {
    members: Vec<Arc<Socket>>,
    audience: BTreeMap<SocketId, Arc<Socket>>,
    remote_audience: RemoteAudience,
    /// Whether the game is over. A socket that follows too many topics is dropped from finished
    /// ones.
    pub finished: bool,
}

/// Which of a topic's followers get an event.
#[derive(Clone, Copy, Debug)]
pub enum Reach<'a> {
    All,
    Members,
    Member(&'a str),
    Audience,
}

pub struct Event<'a> {
    pub frame: Frame,
    pub reach: Reach<'a>,
    /// Whoever caused the event. They get it once, as their answer, even if they do not follow the
    /// topic.
    pub caller: Option<&'a Caller>,
    /// The player whose words the event carries. Those who have muted that player do not get it.
    pub author: Option<&'a str>,
}

impl Followers {
    pub fn has_member(&self, player: &str) -> bool {
        self.members.iter().any(|socket| socket.client.player.as_deref() == Some(player))
    }

    /// Members first, since they are the ones who have to answer.
    fn all(&self) -> impl Iterator<Item = &Arc<Socket>> {
        self.members.iter().chain(self.audience.values()).chain(self.remote_audience.sockets())
    }
}

impl Hub {
    /// Makes the socket follow `topic`. Returns false if the socket has gone.
    pub fn follow(&self, topic: &Topic, socket: SocketId, as_member: bool) -> bool {
        let Index { sockets, topics, changes, .. } = &mut *self.index.lock();
        let Some(entry) = sockets.get_mut(&socket).filter(|entry| entry.socket.outbox.is_open())
        else {
            return false;
        };
        if !entry.following.contains(topic) {
            entry.following.push(topic.clone());
            let followers = topics.entry(topic.clone()).or_default();
            match &entry.socket.remote {
                _ if as_member => {
                    followers.members.push(entry.socket.clone());
                    entry.socket.note_attendance(changes, topic);
                }
                Some(remote) => followers.remote_audience.add(remote, entry.socket.clone()),
                None => drop(followers.audience.insert(socket, entry.socket.clone())),
            }
        }
        // The gateway is told even if the socket followed already. After a break, it passes nothing
        // on until it hears this.
        if let Some(remote) = &entry.socket.remote {
            let socket = remote.number;
            let topic = topic.clone();
            remote.link.push(Delivery::Follow { socket, topic, in_audience: !as_member });
        }
        true
    }

    /// Once this returns, no event on `topic` reaches the socket.
    pub fn unfollow(&self, topic: &str, socket: SocketId) {
        self.index.lock().unfollow(topic, socket);
    }

    /// Whether the socket can follow `topic` without passing its limit, once it has been
    /// [trimmed](Hub::trim).
    pub fn has_room(&self, topic: &Topic, socket: SocketId) -> bool {
        let index = self.index.lock();
        let following = index.following(socket);
        let unfinished = following.iter().filter(|topic| !index.is_finished(topic));
        following.contains(topic) || unfinished.count() < limits::GAMES_PER_SOCKET
    }

    /// Drops a socket that is past its limit from its oldest finished topics, other than `kept`.
    /// Returns those topics.
    pub fn trim(&self, socket: SocketId, kept: Option<&Topic>) -> Vec<Topic> {
        let mut index = self.index.lock();
        let following = index.following(socket);
        let excess = following.len().saturating_sub(limits::GAMES_PER_SOCKET);
        let spare =
            following.iter().filter(|&topic| Some(topic) != kept && index.is_finished(topic));
        let dropped: Vec<Topic> = spare.take(excess).cloned().collect();
        for topic in &dropped {
            index.unfollow(topic, socket);
        }
        dropped
    }

    /// Marks a topic as finished, so that [`Hub::trim`] may drop its followers.
    pub fn finish(&self, topic: &Topic) {
        if let Some(followers) = self.index.lock().topics.get_mut(topic) {
            followers.finished = true;
        }
    }

    /// Ends a topic, and returns those who followed it.
    pub fn close(&self, topic: &Topic) -> Vec<Recipient> {
        let Index { sockets, topics, changes, .. } = &mut *self.index.lock();
        let followers = topics.remove(topic).unwrap_or_default();
        for member in &followers.members {
            member.note_attendance(changes, topic);
        }
        for socket in followers.all() {
            sockets
                .entry(socket.id)
                .and_modify(|entry| entry.following.retain(|followed| followed != topic));
            socket.note_unfollowed(topic, true);
        }
        followers.all().map(|socket| socket.recipient()).collect()
    }

    pub fn followers(&self, topic: &Topic) -> Vec<Recipient> {
        self.followers_that(topic, |_| true)
    }

    /// The followers whose gateway lost its link, and who have not been brought up to date yet.
    pub fn cut_off_followers(&self, topic: &Topic) -> Vec<Recipient> {
        self.followers_that(topic, |socket| {
            socket.remote.as_ref().is_some_and(|remote| remote.is_cut_off())
        })
    }

    fn followers_that(&self, topic: &Topic, test: impl Fn(&Socket) -> bool) -> Vec<Recipient> {
        let index = self.index.lock();
        let sockets = index.topics.get(topic).into_iter().flat_map(Followers::all);
        sockets.filter(|socket| test(socket)).map(|socket| socket.recipient()).collect()
    }

    pub fn is_followed(&self, topic: &Topic) -> bool {
        self.index.lock().topics.contains_key(topic)
    }

    /// Whether each of `members` follows the topic, and the size of its audience.
    pub fn attendance<const N: usize>(
        &self,
        topic: &Topic,
        members: [&str; N],
    ) -> ([bool; N], usize) {
        let index = self.index.lock();
        let Some(followers) = index.topics.get(topic) else { return ([false; N], 0) };
        (
            members.map(|member| followers.has_member(member)),
            followers.audience.len() + followers.remote_audience.len(),
        )
    }

    /// Every topic that one of a player's sockets follows.
    pub fn followed_by(&self, player: &str) -> Vec<Topic> {
        let index = self.index.lock();
        index.of(player).iter().flat_map(|own| index.following(own.id)).cloned().collect()
    }

    /// Sends an event to the topic's followers: first the members, then the caller, then the
    /// audience.
    pub fn publish(&self, topic: &Topic, Event { frame, reach, caller, author }: Event) {
        let index = self.index.lock();
        let asking = caller.map(|caller| caller.socket);
        let is_left_out = |socket: &Socket| {
            let reader = socket.client.player.as_deref();
            Some(socket.id) == asking
                || author.is_some_and(|author| !self.ignores.hears(reader, author))
        };
        let followers = index.topics.get(topic);
        let mut mailing = Mailing::default();
        let members = followers.iter().flat_map(|followers| &followers.members);
        for socket in members.filter(|socket| reach.has_member(socket) && !is_left_out(socket)) {
            match &socket.remote {
                Some(remote) if socket.outbox.is_open() => mailing.add_member(remote),
                _ => socket.outbox.push(frame.clone()),
            }
        }
        // The caller comes before the audience, which may be thousands.
        if let Some(caller) = caller {
            index.answer(caller, &frame);
        }
        if let (Reach::All | Reach::Audience, Some(followers)) = (reach, followers) {
            // Usually nobody in the audience is left out: a move has no author, and its caller is a
            // member. Then the sockets at gateways need not be looked at one by one.
            let is_member = |socket| followers.members.iter().any(|member| member.id == socket);
            let may_leave_out = author.is_some() || asking.is_some_and(|socket| !is_member(socket));
            mailing.add_audience(&followers.remote_audience, may_leave_out.then_some(is_left_out));
            for socket in followers.audience.values() {
                if !is_left_out(socket) {
                    socket.outbox.push(frame.clone());
                }
            }
        }
        mailing.send(topic, &frame);
    }
}

impl Reach<'_> {
    fn has_member(self, socket: &Socket) -> bool {
        match self {
            Reach::All | Reach::Members => true,
            Reach::Member(player) => socket.client.player.as_deref() == Some(player),
            Reach::Audience => false,
        }
    }
}

impl Socket {
    fn note_unfollowed(&self, topic: &str, is_closed: bool) {
        if let Some(remote) = self.remote.as_ref().filter(|_| self.outbox.is_open()) {
            let socket = remote.number;
            let topic = topic.into();
            remote.link.push(Delivery::Unfollow { socket, topic, is_closed });
        }
    }
}

impl Index {
    pub(super) fn following(&self, socket: SocketId) -> &[Topic] {
        self.sockets.get(&socket).map_or(&[], |entry| &entry.following)
    }

    fn is_finished(&self, topic: &Topic) -> bool {
        self.topics.get(topic).is_some_and(|followers| followers.finished)
    }

    fn unfollow(&mut self, topic: &str, socket: SocketId) {
        let Some(entry) = self.sockets.get_mut(&socket) else { return };
        entry.following.retain(|followed| **followed != *topic);
        entry.socket.note_unfollowed(topic, false);
        let Some(followers) = self.topics.get_mut(topic) else { return };
        if let Some(remote) = &entry.socket.remote {
            followers.remote_audience.remove(remote);
        }
        for member in followers.members.extract_if(.., |member| member.id == socket) {
            member.note_attendance(&self.changes, topic);
        }
        followers.audience.remove(&socket);
        if followers.all().next().is_none() {
            self.topics.remove(topic);
        }
    }

    pub(super) fn unfollow_all(&mut self, socket: SocketId) -> Vec<Topic> {
        let entry = self.sockets.get_mut(&socket);
        let topics = entry.map(|entry| std::mem::take(&mut entry.following)).unwrap_or_default();
        for topic in &topics {
            self.unfollow(topic, socket);
        }
        topics
    }
}
