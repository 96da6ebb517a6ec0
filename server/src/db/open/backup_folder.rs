//! One database's backups in a folder: their names, and which of them are deleted.
//!
//! A name is like `catchme-1a2b3c4d-20270131T030000.000Z.db`: the database's name, its
//! [mark](super::copy::Source::mark), and the time. A file with any other name is never touched.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use sha2::{Digest, Sha256};

use super::files;
use super::files::STAMP;
use crate::base::time::now_ms;

/// How long a backup from before an upgrade is kept. That is time enough to find that the upgrade
/// must be undone. It is not kept for ever, because it has the data of people who have since been
/// deleted.
const UPGRADES_LAST: Duration = Duration::from_hours(30 * 24);
/// How many backups are kept from before upgrades of one schema. There is more than one only if the
/// host has gone back and forth between versions.
const UPGRADES_KEPT: usize = 3;
const UPGRADE: &str = "-before-upgrade-from-";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Regular,
    /// NewBackup before a database with this schema was migrated or rebuilt.
    BeforeUpgrade(i64),
}

struct Backup {
    path: PathBuf,
    kind: Kind,
    /// In milliseconds. It is negative if the clock has been set back since.
    age: i64,
}

impl Backup {
    fn is_older_than(&self, age: Duration) -> bool {
        self.age.unsigned_abs() as u128 >= age.as_millis()
    }

    /// Sorts the newest first. One from the future was made before the clock was set back, and so
    /// before all that have been made since.
    fn seniority(&self) -> (bool, i64) {
        (self.age < 0, self.age)
    }
}

pub struct BackupFolder {
    folder: PathBuf,
    prefix: String,
}

impl BackupFolder {
    pub fn new(folder: &Path, db: &Path, mark: &str) -> BackupFolder {
        let name = db.file_stem().unwrap_or_default().to_string_lossy();
        BackupFolder { folder: folder.to_owned(), prefix: format!("{name}-{mark}-") }
    }

    /// The newest backup of any database with the name of `db`. A lost database cannot tell its mark.
    pub fn newest_of_any_mark(folder: &Path, db: &Path) -> Option<PathBuf> {
        let prefix = format!("{}-", db.file_stem()?.to_string_lossy());
        let read = |entry: io::Result<fs::DirEntry>| {
            let path = entry.ok()?.path();
            let (mark, _) = path.file_name()?.to_str()?.strip_prefix(&prefix)?.split_once('-')?;
            BackupFolder::new(folder, db, mark).read_name(path)
        };
        let backups = fs::read_dir(folder).ok()?.filter_map(read);
        Some(backups.min_by_key(Backup::seniority)?.path)
    }

    /// Where a backup is written until it has been checked. The name is always the same, so that
    /// each backup clears away one that was cut short.
    pub fn partial(&self) -> PathBuf {
        self.folder.join(format!("{}next.partial", self.prefix))
    }

    pub fn path(&self, kind: Kind, at: Timestamp) -> PathBuf {
        let reason = match kind {
            Kind::Regular => String::new(),
            Kind::BeforeUpgrade(schema) => format!("{UPGRADE}{schema}"),
        };
        self.folder.join(format!("{}{}{reason}.db", self.prefix, at.strftime(STAMP)))
    }

    /// Whether a regular backup is younger than `age`.
    pub fn has_one_within(&self, age: Duration) -> io::Result<bool> {
        Ok(self
            .list()?
            .iter()
            .any(|backup| backup.kind == Kind::Regular && !backup.is_older_than(age)))
    }

    /// Deletes the oldest backups of this kind, so that `keep` are left. The backup `new` always
    /// stays.
    pub fn rotate(&self, new: &Path, kind: Kind, keep: usize) -> io::Result<()> {
        let mut others = self.list()?;
        others.retain(|backup| backup.kind == kind && backup.path != new);
        let (keep, repeats) = match kind {
            Kind::Regular => (keep, Vec::new()),
            // An upgrade that fails at every start makes the same copy each time.
            Kind::BeforeUpgrade(_) => {
                let content = Some(digest(new)?);
                let repeats = others.extract_if(.., |backup| digest(&backup.path).ok() == content);
                (UPGRADES_KEPT, repeats.collect())
            }
        };
        remove(repeats.iter().chain(others.iter().skip(keep.saturating_sub(1))))
    }

    /// Deletes the backups that were made before upgrades long past.
    pub fn expire(&self) -> io::Result<()> {
        let is_past = |backup: &&Backup| backup.age > 0 && backup.is_older_than(UPGRADES_LAST);
        remove(self.list()?.iter().filter(|backup| backup.kind != Kind::Regular).filter(is_past))
    }

    /// This database's backups, the newest first.
    fn list(&self) -> io::Result<Vec<Backup>> {
        let mut backups = Vec::new();
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            if entry.file_type().is_ok_and(|kind| kind.is_file()) {
                backups.extend(self.read_name(entry.path()));
            }
        }
        backups.sort_by_key(Backup::seniority);
        Ok(backups)
    }

    fn read_name(&self, path: PathBuf) -> Option<Backup> {
        let name = path.file_name()?.to_str()?.strip_prefix(&self.prefix)?.strip_suffix(".db")?;
        let (stamp, kind) = match name.split_once(UPGRADE) {
            Some((stamp, schema)) => (stamp, Kind::BeforeUpgrade(schema.parse().ok()?)),
            None => (name, Kind::Regular),
        };
        let at = TimeZone::UTC.to_timestamp(DateTime::strptime(STAMP, stamp).ok()?).ok()?;
        let age = now_ms() - at.as_millisecond();
        (self.path(kind, at) == path).then_some(Backup { path, kind, age })
    }
}

/// Deletes the backups. If one cannot be deleted, the rest still are.
fn remove<'a>(backups: impl Iterator<Item = &'a Backup>) -> io::Result<()> {
    let results: Vec<_> = backups.map(|backup| files::remove_if_there(&backup.path)).collect();
    results.into_iter().collect()
}

fn digest(path: &Path) -> io::Result<[u8; 32]> {
    let mut hasher = Sha256::new();
    io::copy(&mut File::open(path)?, &mut hasher)?;
    Ok(hasher.finalize().into())
}
