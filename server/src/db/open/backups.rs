//! The occasions for a backup: on request, on a schedule, and before an upgrade.

use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;

use super::backup_folder::{BackupFolder, Kind};
use super::copy::Source;
use super::files;
use super::files::{beside, cause, folder_of};
use crate::base::config::BackupPlan;
use crate::db::Db;

/// Makes the backups of one database. Errors are whole sentences, unless a method says otherwise.
#[derive(Clone)]
pub struct Backups {
    db: PathBuf,
    folder: PathBuf,
    keep: usize,
}

/// A backup that has been checked and is on disk.
pub struct NewBackup {
    pub path: PathBuf,
    /// A sentence for each thing that went wrong afterwards.
    pub warnings: Vec<String>,
}

impl Backups {
    pub fn new(db: &Path, plan: &BackupPlan) -> Backups {
        let db = files::resolve(db);
        let folder = plan.folder.clone().unwrap_or_else(|| folder_of(&db).join("backups"));
        let folder = std::path::absolute(&folder).unwrap_or(folder);
        Backups { db, folder, keep: plan.keep }
    }

    /// The absolute path of the database's file.
    pub fn db(&self) -> &Path {
        &self.db
    }

    /// The absolute path of the folder where backups go.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn newest_of_any_mark(&self) -> Option<PathBuf> {
        BackupFolder::newest_of_any_mark(&self.folder, &self.db)
    }

    /// Writes a backup to `target`, which must not exist.
    pub async fn write_to(&self, db: &Db, target: &Path) -> Result<NewBackup, String> {
        let path = target.to_owned();
        let writing = self.in_background(move |this| {
            let source = Source::open(&this.db)?;
            let target = std::path::absolute(&path).map_err(cause)?;
            let _turn = source.take_turn()?;
            source.copy(&beside(&target, ".partial"), &target)?;
            Ok(NewBackup { path, warnings: Vec::new() })
        });
        let refusal = |cause| format!("Cannot back up to {}: {cause}.", target.display());
        Ok(writing.await.map_err(refusal)?.note(db).await)
    }

    /// Adds a backup to the folder, and then deletes the oldest.
    pub async fn add(&self, db: &Db) -> Result<NewBackup, String> {
        let made = self.in_background(|this| this.add_to_folder(Kind::Regular)).await;
        let refusal = |cause| format!("Cannot back up to {}: {cause}.", self.folder.display());
        Ok(made.map_err(refusal)?.note(db).await)
    }

    /// Backs up a database that is about to be migrated from `schema`. The error is the end of a
    /// sentence.
    pub(super) async fn add_before_upgrade(&self, schema: i64) -> Result<NewBackup, String> {
        let made =
            self.in_background(move |this| this.add_to_folder(Kind::BeforeUpgrade(schema))).await;
        made.map_err(|cause| {
            format!(
                "it must be backed up before it is upgraded, and that failed in {}: {cause}. \
                Nothing is changed. Free some space, or choose another folder with --backup-dir, \
                or restore a backup if the database is damaged",
                self.folder.display()
            )
        })
    }

    /// Whether the folder lacks a regular backup that is younger than `every`.
    pub async fn is_due(&self, every: Duration) -> bool {
        // If the folder cannot be read, the attempt to write there says why.
        self.with_folder(move |backup_folder| backup_folder.has_one_within(every)).await != Ok(true)
    }

    /// Deletes the backups that were made before upgrades long past.
    pub async fn expire(&self) -> Result<(), String> {
        self.with_folder(BackupFolder::expire).await.map_err(|cause| self.cannot_delete(cause))
    }

    /// Writes a backup into the folder, and deletes those that it replaces. The error is the end of
    /// a sentence.
    fn add_to_folder(&self, kind: Kind) -> Result<NewBackup, String> {
        let source = Source::open(&self.db)?;
        let _turn = source.take_turn()?;
        if files::is_taken(&self.folder) && !self.folder.is_dir() {
            return Err("it is not a folder".to_owned());
        }
        files::create_folder(&self.folder, &self.db).map_err(cause)?;
        let backup_folder = BackupFolder::new(&self.folder, &self.db, &source.mark()?);
        let path = backup_folder.path(kind, Timestamp::now());
        source.copy(&backup_folder.partial(), &path)?;
        let tidied = backup_folder.rotate(&path, kind, self.keep).and(backup_folder.expire());
        let warnings = Vec::from_iter(tidied.err().map(|error| self.cannot_delete(cause(error))));
        Ok(NewBackup { path, warnings })
    }

    fn cannot_delete(&self, cause: String) -> String {
        format!("Cannot delete old backups in {}: {cause}.", self.folder.display())
    }

    /// Does `work` on the folder of backups. If there is no folder yet, the answer is `T`'s
    /// default.
    async fn with_folder<T: Default + Send + 'static>(
        &self,
        work: impl FnOnce(&BackupFolder) -> std::io::Result<T> + Send + 'static,
    ) -> Result<T, String> {
        self.in_background(|this| {
            if !this.folder.is_dir() {
                return Ok(T::default());
            }
            let mark = Source::open(&this.db)?.mark()?;
            work(&BackupFolder::new(&this.folder, &this.db, &mark)).map_err(cause)
        })
        .await
    }

    async fn in_background<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Backups) -> Result<T, String> + Send + 'static,
    ) -> Result<T, String> {
        let this = self.clone();
        tokio::task::spawn_blocking(move || work(&this)).await.map_err(|error| error.to_string())?
    }
}

impl NewBackup {
    /// Records the backup for the status page.
    pub(super) async fn note(mut self, db: &Db) -> NewBackup {
        if db.note_backup().await.is_err() {
            let warning =
                "The database cannot be written, so the status page will not show this backup.";
            self.warnings.push(warning.to_owned());
        }
        self
    }

    pub fn log(&self) {
        tracing::info!(file = %self.path.display(), "wrote a backup");
        self.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    }
}
