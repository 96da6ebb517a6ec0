//! What has changed lately, for the sockets that watch answers of the API.
//!
//! Whoever changes something that such an answer shows notes its [`Subject`], once the change can be
//! read. `app/updates/` takes the notes, and reads again the answers that depend on them.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicBool, Ordering};

use catchme_protocol::{ClassId, GameId, HomeworkId, HouseId, PlayerId, TournamentId};
use serde::Serialize;

use super::lock::Lock;

/// Something that an answer can depend on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// A player's name, kind, settings or ban.
    Player(PlayerId),
    /// Whether a player is online or playing, and their rating.
    Presence(PlayerId),
    /// Whom a player follows or blocks, and who follows or blocks them.
    ContactsOf(PlayerId),
    /// Which bots are online.
    Bots,
    /// A game, or the lobby that has its id.
    Game(GameId),
    GamesOf(PlayerId),
    /// What has been counted of a player's games, and their tries at missed wins.
    InsightsOf(PlayerId),
    LobbiesOf(PlayerId),
    House(HouseId),
    /// A tournament's summary.
    Tournament(TournamentId),
    /// Which tournaments a player is in, or runs.
    TournamentsOf(PlayerId),
    /// The summary of any public tournament.
    PublicTournaments,
    /// A set's title or tasks, or whether it exists.
    Homework(HomeworkId),
    /// One pupil's row in a set.
    Pupil(HomeworkId, PlayerId),
    /// A class's name, members or lesson, or any of its tournaments or sets of homework.
    Class(ClassId),
    /// Any pupil's work on a class's homework. That changes far more often than the rest of the class.
    WorkIn(ClassId),
    /// A report, or an act of a moderator or the operator.
    Moderation,
}

#[derive(Default)]
pub struct Changes {
    is_wanted: AtomicBool,
    noted: Lock<HashSet<Subject>>,
}

impl Changes {
    /// While this is false, notes are dropped.
    pub fn is_wanted(&self) -> bool {
        self.is_wanted.load(Ordering::SeqCst)
    }

    pub fn set_wanted(&self, is_wanted: bool) {
        self.is_wanted.store(is_wanted, Ordering::SeqCst);
    }

    /// This wakes nobody and takes no other lock, so it can be called anywhere.
    pub fn note(&self, subjects: impl IntoIterator<Item = Subject>) {
        if self.is_wanted() {
            self.noted.lock().extend(subjects);
        }
    }

    /// All that has been noted since the last call.
    pub fn take(&self) -> HashSet<Subject> {
        std::mem::take(&mut self.noted.lock())
    }
}

/// A number that differs if the value's JSON does. It holds only within one build of the server.
pub fn digest(value: &impl Serialize) -> u64 {
    let mut hasher = DefaultHasher::new();
    serde_json::to_vec(value).expect("plain data").hash(&mut hasher);
    hasher.finish()
}
