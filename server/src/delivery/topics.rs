//! Topics: sockets follow them, and events are published on them.
//!
//! A topic's followers are its *members*, whom its publisher names, and its *audience*.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::hub::{Index, Socket};
use super::{Caller, Frame, Hub, Recipient};
use crate::base::ids::{SocketId, Topic};
use crate::base::limits;

#[derive(Default)]
pub(super) struct Followers {
    members: Vec<Arc<Socket>>,
    audience: BTreeMap<SocketId, Arc<Socket>>,
    /// Whether a socket that follows too much may be dropped from it.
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
    /// Gets the event once, as their answer, even without following the topic.
    pub caller: Option<&'a Caller>,
    /// Those who have muted this player do not get it.
    pub author: Option<&'a str>,
}

impl Followers {
    pub fn has_member(&self, player: &str) -> bool {
        self.members.iter().any(|socket| socket.client.player.as_deref() == Some(player))
    }

    /// Members first, since they are the ones who have to answer.
    fn all(&self) -> impl Iterator<Item = &Arc<Socket>> {
        self.members.iter().chain(self.audience.values())
    }
}

impl Hub {
    /// False if the socket has gone.
    pub fn follow(&self, topic: &Topic, socket: SocketId, as_member: bool) -> bool {
        let Index { sockets, topics, .. } = &mut *self.index.lock();
        let Some(entry) = sockets.get_mut(&socket).filter(|entry| entry.socket.outbox.is_open())
        else {
            return false;
        };
        if !entry.following.contains(topic) {
            entry.following.push(topic.clone());
            let followers = topics.entry(topic.clone()).or_default();
            if as_member {
                followers.members.push(entry.socket.clone());
            } else {
                followers.audience.insert(socket, entry.socket.clone());
            }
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
        let spare = following.iter().filter(|&it| Some(it) != kept && index.is_finished(it));
        let dropped: Vec<Topic> = spare.take(excess).cloned().collect();
        dropped.iter().for_each(|topic| index.unfollow(topic, socket));
        dropped
    }

    /// Marks a topic as one that its followers can do without.
    pub fn finish(&self, topic: &Topic) {
        if let Some(followers) = self.index.lock().topics.get_mut(topic) {
            followers.finished = true;
        }
    }

    /// Ends a topic, and returns those who followed it.
    pub fn close(&self, topic: &Topic) -> Vec<Recipient> {
        let Index { sockets, topics, .. } = &mut *self.index.lock();
        let followers = topics.remove(topic).unwrap_or_default();
        for socket in followers.all() {
            sockets.entry(socket.id).and_modify(|entry| entry.following.retain(|it| it != topic));
        }
        followers.all().map(|socket| socket.recipient()).collect()
    }

    pub fn followers(&self, topic: &Topic) -> Vec<Recipient> {
        let index = self.index.lock();
        let sockets = index.topics.get(topic).into_iter().flat_map(Followers::all);
        sockets.map(|socket| socket.recipient()).collect()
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
        (members.map(|member| followers.has_member(member)), followers.audience.len())
    }

    /// Every topic that one of a player's sockets follows.
    pub fn followed_by(&self, player: &str) -> Vec<Topic> {
        let index = self.index.lock();
        index.of(player).iter().flat_map(|own| index.following(own.id)).cloned().collect()
    }

    pub fn publish(&self, topic: &Topic, Event { frame, reach, caller, author }: Event) {
        let index = self.index.lock();
        let asking = caller.map(|caller| caller.socket);
        let deliver = |socket: &Arc<Socket>| {
            let reader = socket.client.player.as_deref();
            if Some(socket.id) != asking && author.is_none_or(|it| self.ignores.hears(reader, it)) {
                socket.outbox.push(frame.clone());
            }
        };
        if let Some(followers) = index.topics.get(topic) {
            let members = followers.members.iter();
            match reach {
                Reach::All | Reach::Members => members.for_each(deliver),
                Reach::Member(player) => members
                    .filter(|socket| socket.client.player.as_deref() == Some(player))
                    .for_each(deliver),
                Reach::Audience => {}
            }
        }
        // Before the audience, which may be thousands.
        caller.into_iter().for_each(|caller| index.answer(caller, &frame));
        if let (Reach::All | Reach::Audience, Some(followers)) = (reach, index.topics.get(topic)) {
            followers.audience.values().for_each(deliver);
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
        self.sockets.entry(socket).and_modify(|entry| entry.following.retain(|it| **it != *topic));
        let Some(followers) = self.topics.get_mut(topic) else { return };
        followers.members.retain(|member| member.id != socket);
        followers.audience.remove(&socket);
        if followers.all().next().is_none() {
            self.topics.remove(topic);
        }
    }

    pub(super) fn unfollow_all(&mut self, socket: SocketId) -> Vec<Topic> {
        let entry = self.sockets.get_mut(&socket);
        let topics = entry.map(|entry| std::mem::take(&mut entry.following)).unwrap_or_default();
        topics.iter().for_each(|topic| self.unfollow(topic, socket));
        topics
    }
}
