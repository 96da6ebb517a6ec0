//! One path that a socket watches: when to read it, and what the socket has been sent.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use catchme_protocol::{PlayerId, Update};
use tokio::time::Instant;

use super::Batch;
use super::sources::{Reader, Source, frame};
use crate::base::changes::{Subject, digest};
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::delivery::Frame;

/// Nobody notes a change in the disk's figures, or that the house of a task is sealed for a while. So the
/// site's status, and the tasks that an author watches, are looked at this often.
const RECHECK_TICKS: u32 = 20;

pub struct Watched {
    path: String,
    source: Source,
    /// What the whole answer depends on, as of its last reading.
    subjects: Vec<Subject>,
    /// A digest of the whole answer, while the socket has been sent nothing after it.
    sent: Option<u64>,
    /// A digest of each row that the socket has.
    rows: HashMap<PlayerId, u64>,
    /// See [`Reading::around_rows`](super::sources::Reading::around_rows).
    around_rows: Option<u64>,
    is_stale: bool,
    /// The players whose rows may have changed.
    stale_rows: HashSet<PlayerId>,
    read_at: Instant,
    due_at: Option<Instant>,
}

impl Watched {
    pub fn new((path, source): (String, Source)) -> Watched {
        Watched {
            path,
            source,
            subjects: Vec::new(),
            sent: None,
            rows: HashMap::new(),
            around_rows: None,
            is_stale: true,
            stale_rows: HashSet::new(),
            read_at: Instant::now(),
            due_at: Some(Instant::now()),
        }
    }

    pub fn due_at(&self) -> Option<Instant> {
        self.due_at
    }

    /// Makes the path due if the batch concerns it. `None` stands for batches that were missed.
    pub fn hear(&mut self, batch: Option<&Batch>, tick: Duration) {
        match batch.map(|batch| &batch.subjects) {
            Some(changed) if !self.subjects.iter().any(|subject| changed.contains(subject)) => {
                self.mark_rows(changed);
            }
            _ => self.is_stale = true,
        }
        if self.is_stale || !self.stale_rows.is_empty() {
            let soonest = self.read_at + tick * self.source.least_ticks();
            self.due_at = Some(self.due_at.map_or(soonest, |due| due.min(soonest)));
        }
    }

    fn mark_rows(&mut self, changed: &HashSet<Subject>) {
        let Source::Homework(own_set) = &self.source else {
            let has_changed = |id: &&PlayerId| changed.contains(&Subject::Presence((*id).clone()));
            return self.stale_rows.extend(self.rows.keys().filter(has_changed).cloned());
        };
        // Only a set's author is sent rows.
        for subject in changed.iter().filter(|_| self.around_rows.is_some()) {
            match subject {
                Subject::Pupil(set, id) if set == own_set => self.stale_rows.insert(id.clone()),
                // Any player may be a pupil who had no row while they were banned.
                Subject::Player(id) => self.stale_rows.insert(id.clone()),
                _ => false,
            };
        }
    }

    /// Reads what may have changed, and returns the update if anything has.
    pub async fn read(&mut self, reader: &Reader, batch: &Batch) -> Option<Frame> {
        let update = self.read_changes(reader, batch).await;
        let tick = reader.app.config.waits.tick;
        self.read_at = Instant::now();
        let ticks = if update.is_err() || !self.stale_rows.is_empty() {
            Some(1)
        } else {
            let changes_unnoted =
                self.around_rows.is_some() || matches!(self.source, Source::SiteStatus);
            changes_unnoted.then_some(RECHECK_TICKS)
        };
        self.due_at = ticks.map(|ticks| self.read_at + tick * ticks);
        update.ok().flatten()
    }

    /// After a failure, whatever was stale still is.
    async fn read_changes(&mut self, reader: &Reader, batch: &Batch) -> Result<Option<Frame>> {
        let has_rows_due = self.around_rows.is_some() || !self.stale_rows.is_empty();
        if !self.is_stale && has_rows_due {
            let update = self.read_rows(reader, batch).await;
            if !self.is_stale {
                return update;
            }
        }
        self.is_stale = true;
        let update = match reader.read(&self.source, &self.path, batch).await {
            Ok(reading) => {
                self.subjects.clone_from(&reading.subjects);
                self.rows.clone_from(&reading.rows);
                self.around_rows = reading.around_rows;
                (reading.frame.clone(), reading.digest)
            }
            Err(error) if error.status() >= 500 || error.code == Code::RateLimited => {
                return Err(error);
            }
            Err(refusal) => {
                // A moderator's act may undo whatever has caused the refusal.
                self.subjects = vec![Subject::Moderation];
                (self.rows, self.around_rows) = Default::default();
                let problem = Some(*refusal.problem);
                let digest = digest(&problem);
                (frame(&self.path, Update { problem, ..Update::default() }), digest)
            }
        };
        self.subjects.extend(self.source.subjects(reader.client.player.as_ref()));
        self.is_stale = false;
        self.stale_rows.clear();
        let (frame, digest) = update;
        Ok((self.sent.replace(digest) != Some(digest)).then_some(frame))
    }

    /// Reads some of the stale rows. If rows cannot tell the change, it marks the whole answer as stale.
    async fn read_rows(&mut self, reader: &Reader, batch: &Batch) -> Result<Option<Frame>> {
        let ids: Vec<_> = self.stale_rows.iter().take(limits::UPDATE_ROWS).cloned().collect();
        // Reading the whole answer tells a refusal from a failure.
        self.is_stale = true;
        let (rows, around_rows) = reader.read_rows(&self.source, &ids, batch).await?;
        let has_gone = |id| self.rows.contains_key(id) && rows.iter().all(|row| row.id != *id);
        if around_rows != self.around_rows || (around_rows.is_some() && ids.iter().any(has_gone)) {
            return Ok(None);
        }
        self.is_stale = false;
        self.stale_rows.retain(|id| !ids.contains(id));
        let mut update = Update::default();
        for row in rows {
            if self.rows.insert(row.id, row.digest) != Some(row.digest) {
                update.rows.push(row.fields);
            }
        }
        if update.rows.is_empty() {
            return Ok(None);
        }
        self.sent = None;
        Ok(Some(frame(&self.path, update)))
    }
}
