//! Keeps sockets up to date with the answers of the API that they watch, so that no page polls.
//!
//! Features note what they change in [`Changes`](crate::base::changes::Changes). Once a tick, the notes
//! go as one [`Batch`] to a task for each watching socket. That task reads again only the answers that
//! depend on the batch, and sends only those that differ. It gets batches from before its first reading,
//! so no change can fall between a reading and the next.
//!
//! | File | Holds |
//! |---|---|
//! | `sources.rs` | The paths that can be watched, how each is read, and what it depends on |
//! | `watched.rs` | One path of one socket: when it is due, and what need not be sent again |
//! | `task.rs` | A socket's task, and its pace |

mod sources;
mod task;
mod watched;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use catchme_protocol::PlayerId;
use tokio::sync::{Notify, OnceCell, broadcast};
use tokio_util::sync::CancellationToken;

use self::sources::{Reader, Reading, Row, Source};
use super::App;
use crate::base::changes::Subject;
use crate::base::error::{Code, Result};
use crate::base::ids::SocketId;
use crate::base::limits;
use crate::base::lock::Lock;
use crate::base::pools::request_threads;
use crate::db::Db;
use crate::delivery::Caller;
use crate::features::matches::{GameEvent, Matches};
use crate::features::moderation_log;

/// A task that falls further behind than this many batches reads everything again.
const KEPT_BATCHES: usize = 64;

pub struct Updates {
    /// The way to each watching socket's task.
    requests: Lock<HashMap<SocketId, Arc<Requests>>>,
    batches: broadcast::Sender<Arc<Batch>>,
    /// The `seq` of the last act in the moderators' log that has been noted.
    last_act: AtomicI64,
}

/// A socket's latest `watch_paths`, until its task takes it.
#[derive(Default)]
struct Requests {
    latest: Lock<Option<Request>>,
    has_come: Notify,
    has_ended: CancellationToken,
}

struct Request {
    caller: Caller,
    paths: Vec<(String, Source)>,
}

/// What has changed in one tick. It also keeps the readings that are the same for every reader, so
/// each is made once however many sockets need it.
#[derive(Default)]
struct Batch {
    subjects: HashSet<Subject>,
    public_tournaments: OnceCell<Arc<Reading>>,
    presences: Lock<HashMap<PlayerId, Arc<OnceCell<Row>>>>,
}

impl Updates {
    pub async fn load(db: &Db, matches: &Matches) -> Result<Updates> {
        note_games(db, matches);
        Ok(Updates {
            requests: Lock::default(),
            batches: broadcast::Sender::new(KEPT_BATCHES),
            last_act: moderation_log::last_act_seq(db).await?.into(),
        })
    }

    pub fn unwatch(&self, socket: SocketId) {
        if let Some(requests) = self.requests.lock().remove(&socket) {
            requests.has_ended.cancel();
        }
    }
}

/// The notes are made in the test of whether news is wanted, which always says no. So a move wakes no task.
fn note_games(db: &Db, matches: &Matches) {
    let changes = db.changes();
    matches.listen(move |news| {
        let has_ended = news.event == GameEvent::Ended;
        let has_changed =
            has_ended || matches!(news.event, GameEvent::Started | GameEvent::Turn(_));
        if has_changed && changes.is_wanted() {
            let players = [&news.players.gangster, &news.players.sheriff].map(PlayerId::clone);
            if has_ended {
                changes.note(players.clone().map(Subject::Presence));
            }
            let game = Subject::Game(news.game_id.clone());
            changes.note(players.map(Subject::GamesOf).into_iter().chain([game]));
        }
        false
    });
}

impl App {
    /// Replaces all that the socket watches. The answers come later, so that it is read meanwhile.
    pub(super) fn watch_paths(self: &Arc<Self>, caller: &Caller, paths: Vec<String>) -> Result<()> {
        let paths = match parse_paths(paths) {
            Ok(paths) if !paths.is_empty() => paths,
            // A refused list ends the earlier one too, since a gateway repeats only the latest.
            nothing => {
                self.updates.unwatch(caller.socket);
                return nothing.map(drop);
            }
        };
        let mut all = self.updates.requests.lock();
        self.db.changes().set_wanted(true);
        let requests = all.entry(caller.socket).or_insert_with(|| {
            let requests = Arc::new(Requests::default());
            let reader =
                Reader { app: self.clone(), socket: caller.socket, client: caller.client.clone() };
            let batches = self.updates.batches.subscribe();
            request_threads().spawn(task::run(reader, requests.clone(), batches));
            requests
        });
        *requests.latest.lock() = Some(Request { caller: caller.clone(), paths });
        requests.has_come.notify_one();
        Ok(())
    }

    /// Hands the notes to the watching sockets. Call it once a tick.
    pub(super) async fn publish_changes(&self) {
        let changes = self.db.changes();
        // The log is the only sign of some acts that an operator's command does in another process. A
        // failure to read it has been logged, and the next tick tries again.
        let last_act = &self.updates.last_act;
        let acts = moderation_log::targets_after(&self.db, last_act.load(Ordering::Relaxed)).await;
        for (seq, id) in acts.unwrap_or_default() {
            changes.note([Subject::Player(id.into()), Subject::Moderation]);
            last_act.store(seq, Ordering::Relaxed);
        }
        let subjects = changes.take();
        if !subjects.is_empty() {
            // This fails only if nobody watches.
            let _ = self.updates.batches.send(Arc::new(Batch { subjects, ..Batch::default() }));
        }
        let requests = self.updates.requests.lock();
        changes.set_wanted(!requests.is_empty());
    }
}

fn parse_paths(paths: Vec<String>) -> Result<Vec<(String, Source)>> {
    if paths.len() > limits::PATHS_PER_SOCKET {
        let limit = limits::PATHS_PER_SOCKET;
        return Err(Code::BadMessage.because(format!("a socket watches at most {limit} paths")));
    }
    let parse = |path: String| match Source::parse(&path) {
        Some(source) => Ok((path, source)),
        None => Err(Code::BadMessage.because(format!("`{path}` cannot be watched"))),
    };
    paths.into_iter().map(parse).collect()
}
