//! Sending a tournament to the sockets that watch it, at most once a round.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use catchme_protocol::{PlayerId, ServerMessage, TournamentId};
use tokio::time::Instant;

use super::loaded::Loaded;
use super::{TableRows, Tournaments};
use crate::base::ids::SocketId;
use crate::delivery::{Caller, Frame};

/// Moves get their turn after this many sockets have been told.
const SOCKETS_AT_ONCE: usize = 32;

#[derive(Default)]
pub struct Watchers {
    by_tournament: HashMap<TournamentId, HashMap<SocketId, Vec<Watch>>>,
    tournament_of: HashMap<SocketId, TournamentId>,
}

struct Watch {
    subject: Subject,
    /// `None` until it has been answered.
    sent: Option<Sent>,
}

/// A socket watches one of each kind at most.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Subject {
    Page(TableRows),
    Own(Option<PlayerId>),
    Other(PlayerId),
}

struct Sent {
    at: Instant,
    version: u64,
    digest: u64,
}

impl Watchers {
    pub fn has_any(&self, id: &str) -> bool {
        self.by_tournament.contains_key(id)
    }

    fn add(&mut self, socket: SocketId, id: &TournamentId, subject: Subject) {
        if self.tournament_of.get(&socket).is_none_or(|watched| watched != id) {
            self.remove(socket);
            self.tournament_of.insert(socket, id.clone());
        }
        let watches = self.by_tournament.entry(id.clone()).or_default().entry(socket).or_default();
        watches
            .retain(|it| std::mem::discriminant(&it.subject) != std::mem::discriminant(&subject));
        watches.push(Watch { subject, sent: None });
    }

    fn remove(&mut self, socket: SocketId) {
        if let Some(id) = self.tournament_of.remove(&socket)
            && let Some(sockets) = self.by_tournament.get_mut(&id)
        {
            sockets.remove(&socket);
            if sockets.is_empty() {
                self.by_tournament.remove(&id);
            }
        }
    }

    fn of(&mut self, id: &str, socket: SocketId) -> impl Iterator<Item = &mut Watch> {
        self.by_tournament.get_mut(id).and_then(|all| all.get_mut(&socket)).into_iter().flatten()
    }
}

impl Tournaments {
    pub async fn watch_page(self: Arc<Self>, caller: Caller, id: TournamentId, rows: TableRows) {
        self.watch(caller, id, Subject::Page(rows)).await;
    }

    /// Without a `player`, the caller watches their own.
    pub async fn watch_entrant(
        self: Arc<Self>,
        caller: Caller,
        id: TournamentId,
        player: Option<PlayerId>,
    ) {
        let own = caller.client.player.clone();
        let subject = match player {
            Some(player) if Some(&player) != own.as_ref() => Subject::Other(player),
            _ => Subject::Own(own),
        };
        self.watch(caller, id, subject).await;
    }

    /// The answer follows, and the socket is read meanwhile: a tournament can be busy pairing.
    /// This waits only while the socket has several requests unanswered, so that none pile up.
    async fn watch(self: &Arc<Self>, caller: Caller, id: TournamentId, subject: Subject) {
        self.watchers.lock().add(caller.socket, &id, subject.clone());
        let (tournaments, place) = (self.clone(), self.unanswered.take(caller.socket).await);
        tokio::spawn(async move {
            let _held = (place, tournaments.answering.take(&caller.client).await);
            tournaments.answer(&caller, &id, &subject).await;
            // Moves get their turn before the client's next request does.
            tokio::task::yield_now().await;
        });
    }

    pub fn unwatch(&self, socket: SocketId) {
        self.watchers.lock().remove(socket);
    }

    async fn answer(&self, caller: &Caller, id: &str, subject: &Subject) {
        let opened = self.open_as_it_is(id).await;
        let mut watchers = self.watchers.lock();
        match opened {
            Ok(opened) => {
                let watch = watchers.of(id, caller.socket).find(|it| it.subject == *subject);
                if let Some(watch) = watch {
                    let (frame, digest) = opened.frame_of(subject);
                    watch.sent = Some(Sent { at: Instant::now(), version: opened.version, digest });
                    self.parts.hub.answer(caller, &frame);
                }
            }
            Err(error) => {
                if watchers.of(id, caller.socket).next().is_some() {
                    watchers.remove(caller.socket);
                }
                self.parts.hub.refuse(caller, error, None);
            }
        }
    }

    /// Sends what has changed. Each page is serialised once.
    pub(super) async fn publish(&self, loaded: &Loaded) {
        let (id, hub) = (&loaded.header().id, &self.parts.hub);
        let sockets: Vec<SocketId> = match self.watchers.lock().by_tournament.get(id) {
            Some(sockets) => sockets.keys().copied().collect(),
            None => return,
        };
        let mut frames = HashMap::new();
        let is_due = |sent: &&mut Sent| {
            sent.version != loaded.version && sent.at.elapsed() >= self.parts.waits.tick
        };
        for sockets in sockets.chunks(SOCKETS_AT_ONCE) {
            for &socket in sockets {
                for Watch { subject, sent } in self.watchers.lock().of(id, socket) {
                    let Some(sent) = sent.as_mut().filter(is_due) else { continue };
                    let (frame, digest) =
                        frames.entry(subject.clone()).or_insert_with(|| loaded.frame_of(subject));
                    sent.version = loaded.version;
                    if sent.digest != *digest {
                        (sent.at, sent.digest) = (Instant::now(), *digest);
                        hub.send(socket, frame);
                    }
                }
            }
            tokio::task::yield_now().await;
        }
    }
}

impl Loaded {
    /// With a digest, by which to tell that it is no news.
    fn frame_of(&self, subject: &Subject) -> (Frame, u64) {
        let frame = Frame::new(&match subject {
            Subject::Page(rows) => {
                ServerMessage::Tournament { tournament: self.page_view(*rows).into() }
            }
            Subject::Own(player) => {
                ServerMessage::Entrant { entrant: self.entrant_view(player.as_deref()).into() }
            }
            Subject::Other(player) => {
                ServerMessage::Entrant { entrant: self.entrant_view(Some(player)).into() }
            }
        });
        let mut hasher = DefaultHasher::new();
        frame.hash(&mut hasher);
        (frame, hasher.finish())
    }
}
