//! Sending a tournament to the sockets that watch it. Each thing that a socket watches is sent at
//! most once a tick, and only if it has changed.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::discriminant;
use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{PlayerId, ServerMessage, TournamentId};
use tokio::time::Instant;

use super::Dependencies;
use super::loaded::{LoadedTournament, TableRows};
use super::registry::Registry;
use crate::base::error::{Code, Error};
use crate::base::ids::SocketId;
use crate::base::lock::Lock;
use crate::base::pools::{KeyedSemaphore, Shares};
use crate::delivery::{Caller, Frame, Hub};

/// Moves get their turn after this many sockets have been told.
const SOCKETS_AT_ONCE: usize = 32;

pub struct Watchers {
    hub: Arc<Hub>,
    registry: Arc<Registry>,
    tick: Duration,
    watches: Lock<Watches>,
    /// Limits how many requests to watch each socket may have unanswered.
    unanswered: KeyedSemaphore<SocketId>,
    /// Limits how many of a client's requests are being answered at once.
    answering: Shares,
}

/// What of a tournament is watched. A socket watches one subject of each kind at most.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Subject {
    Page(TableRows),
    /// Where the socket's own player stands, if it has a player.
    OwnEntrant(Option<PlayerId>),
    OtherEntrant(PlayerId),
}

struct Watch {
    subject: Subject,
    /// The socket's player, if it has one.
    viewer: Option<PlayerId>,
    /// `None` until the request to watch has been answered.
    last_sent: Option<LastSent>,
}

struct LastSent {
    at: Instant,
    /// The tournament's version when the subject was last looked at.
    version: u64,
    /// See [`Snapshot::digest`].
    digest: u64,
}

/// A subject as it now is.
struct Snapshot {
    frame: Frame,
    /// The frame's hash. A new version of the tournament often leaves a subject as it was.
    digest: u64,
}

impl Watchers {
    pub fn new(dependencies: &Dependencies, registry: Arc<Registry>) -> Watchers {
        Watchers {
            hub: dependencies.hub.clone(),
            registry,
            tick: dependencies.waits.tick,
            watches: Lock::default(),
            unanswered: KeyedSemaphore::new(4),
            answering: Shares::new(2, 8),
        }
    }

    pub fn is_watched(&self, id: &TournamentId) -> bool {
        self.watches.lock().by_tournament.contains_key(id)
    }

    pub async fn watch_page(self: &Arc<Self>, caller: Caller, id: TournamentId, rows: TableRows) {
        self.watch(caller, id, Subject::Page(rows)).await;
    }

    pub async fn watch_entrant(
        self: &Arc<Self>,
        caller: Caller,
        id: TournamentId,
        player: Option<PlayerId>,
    ) {
        let own = caller.client.player.clone();
        let subject = match player {
            Some(player) if Some(&player) != own.as_ref() => Subject::OtherEntrant(player),
            _ => Subject::OwnEntrant(own),
        };
        self.watch(caller, id, subject).await;
    }

    pub fn unwatch(&self, socket: SocketId) {
        self.watches.lock().remove(socket);
    }

    /// The tournament may be busy pairing. So a task of its own sends the answer, and the socket is
    /// read meanwhile. This waits only while the socket has several requests unanswered.
    async fn watch(self: &Arc<Self>, caller: Caller, id: TournamentId, subject: Subject) {
        self.watches.lock().add(&caller, &id, subject.clone());
        let place = self.unanswered.take(caller.socket).await;
        let watchers = self.clone();
        tokio::spawn(async move {
            let _place = place;
            let _share = watchers.answering.take(&caller.client).await;
            watchers.answer(&caller, &id, &subject).await;
            // Moves get their turn before the client's next request does.
            tokio::task::yield_now().await;
        });
    }

    async fn answer(&self, caller: &Caller, id: &TournamentId, subject: &Subject) {
        let locked = self.registry.lock_without_scoring(id).await.and_then(|tournament| {
            tournament.state.check_visible_to(caller.client.player.as_ref())?;
            Ok(tournament)
        });
        // During that wait, the socket may have gone on to watch something else.
        let mut watches = self.watches.lock();
        match locked {
            Ok(tournament) => {
                let own = watches.of_socket(id, caller.socket);
                if let Some(watch) = own.iter_mut().find(|watch| watch.subject == *subject) {
                    let Snapshot { frame, digest } = Snapshot::of(&tournament, subject);
                    let version = tournament.state.version();
                    watch.last_sent = Some(LastSent { at: Instant::now(), version, digest });
                    self.hub.answer(caller, &frame);
                }
            }
            Err(error) => {
                if !watches.of_socket(id, caller.socket).is_empty() {
                    watches.remove(caller.socket);
                }
                self.hub.refuse(caller, error, None);
            }
        }
    }

    /// Sends what has changed. Each subject is serialised once, however many sockets watch it.
    pub async fn publish(&self, tournament: &LoadedTournament) {
        let sockets = self.watches.lock().sockets_watching(&tournament.state.header().id);
        let mut snapshots = HashMap::new();
        for some_sockets in sockets.chunks(SOCKETS_AT_ONCE) {
            for &socket in some_sockets {
                self.update_socket(tournament, socket, &mut snapshots);
            }
            tokio::task::yield_now().await;
        }
    }

    /// For a tournament that has been deleted.
    pub fn dismiss_all(&self, id: &TournamentId) {
        let mut watches = self.watches.lock();
        for socket in watches.sockets_watching(id) {
            self.dismiss(&mut watches, socket);
        }
    }

    /// Ends a socket's watching, and tells it that there is no such tournament.
    fn dismiss(&self, watches: &mut Watches, socket: SocketId) {
        watches.remove(socket);
        let problem = *Error::from(Code::TournamentNotFound).problem;
        self.hub.send(socket, &Frame::new(&ServerMessage::Error { problem, game_id: None }));
    }

    fn update_socket(
        &self,
        tournament: &LoadedTournament,
        socket: SocketId,
        snapshots: &mut HashMap<Subject, Snapshot>,
    ) {
        let version = tournament.state.version();
        let mut watches = self.watches.lock();
        let own = watches.of_socket(&tournament.state.header().id, socket);
        let has_left_class = |watch: &Watch| {
            watch.last_sent.is_some()
                && tournament.state.check_visible_to(watch.viewer.as_ref()).is_err()
        };
        if own.iter().any(has_left_class) {
            return self.dismiss(&mut watches, socket);
        }
        for Watch { subject, last_sent, .. } in own {
            let Some(sent) = last_sent else { continue };
            if sent.version == version || sent.at.elapsed() < self.tick {
                continue;
            }
            let snapshot = snapshots
                .entry(subject.clone())
                .or_insert_with(|| Snapshot::of(tournament, subject));
            sent.version = version;
            if sent.digest != snapshot.digest {
                sent.at = Instant::now();
                sent.digest = snapshot.digest;
                self.hub.send(socket, &snapshot.frame);
            }
        }
    }
}

impl Snapshot {
    fn of(tournament: &LoadedTournament, subject: &Subject) -> Snapshot {
        let views = tournament.views();
        let entrant = |player| ServerMessage::Entrant { entrant: views.entrant(player).into() };
        let frame = Frame::new(&match subject {
            Subject::Page(rows) => {
                ServerMessage::Tournament { tournament: views.watched_page(*rows).into() }
            }
            Subject::OwnEntrant(player) => entrant(player.as_ref()),
            Subject::OtherEntrant(player) => entrant(Some(player)),
        });
        let mut hasher = DefaultHasher::new();
        frame.hash(&mut hasher);
        Snapshot { frame, digest: hasher.finish() }
    }
}

/// Which socket watches what. A socket watches one tournament at most.
#[derive(Default)]
struct Watches {
    by_tournament: HashMap<TournamentId, HashMap<SocketId, Vec<Watch>>>,
    tournament_of: HashMap<SocketId, TournamentId>,
}

impl Watches {
    /// The new watch replaces the socket's watch of the same kind, and all its watches of any other
    /// tournament.
    fn add(&mut self, caller: &Caller, id: &TournamentId, subject: Subject) {
        let socket = caller.socket;
        if self.tournament_of.get(&socket) != Some(id) {
            self.remove(socket);
            self.tournament_of.insert(socket, id.clone());
        }
        let watches = self.by_tournament.entry(id.clone()).or_default().entry(socket).or_default();
        watches.retain(|watch| discriminant(&watch.subject) != discriminant(&subject));
        watches.push(Watch { subject, viewer: caller.client.player.clone(), last_sent: None });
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

    fn sockets_watching(&self, id: &TournamentId) -> Vec<SocketId> {
        match self.by_tournament.get(id) {
            Some(sockets) => sockets.keys().copied().collect(),
            None => Vec::new(),
        }
    }

    /// Empty if the socket does not watch that tournament.
    fn of_socket(&mut self, id: &TournamentId, socket: SocketId) -> &mut [Watch] {
        match self.by_tournament.get_mut(id).and_then(|sockets| sockets.get_mut(&socket)) {
            Some(watches) => watches,
            None => &mut [],
        }
    }
}
