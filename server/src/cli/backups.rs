//! The flags and commands for backing up and restoring.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, Subcommand, value_parser};

use crate::base::config::BackupPlan;
use crate::db::{Access, Backups, Db};

#[derive(Args)]
#[group(id = "backups")]
pub struct Flags {
    /// Where backups go [default: the folder "backups" beside the database]
    #[arg(long, env = "CATCHME_BACKUP_DIR", value_name = "FOLDER", global = true)]
    backup_dir: Option<PathBuf>,
    /// How many backups to keep in that folder
    #[arg(long, env = "CATCHME_BACKUP_KEEP", value_name = "N", global = true)]
    #[arg(default_value_t = BackupPlan::default().keep as u32, value_parser = value_parser!(u32).range(1..))]
    backup_keep: u32,
    /// While serving, make a backup whenever the last is this many hours old. 0 is never
    #[arg(long, env = "CATCHME_BACKUP_EVERY", value_name = "HOURS", default_value_t = BackupPlan::DEFAULT_HOURS)]
    backup_every: u32,
}

impl Flags {
    pub fn plan(self) -> BackupPlan {
        BackupPlan {
            folder: self.backup_dir,
            keep: self.backup_keep as usize,
            every: (self.backup_every > 0).then(|| Duration::from_hours(self.backup_every.into())),
        }
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Write a checked copy of the database, even while games run
    Backup {
        /// A new file. Without one, it goes in the backup folder, and the oldest there is deleted
        file: Option<PathBuf>,
    },
    /// Put a backup in the database's place, and keep what it replaces. Stop the server first
    Restore {
        /// The backup, which is left as it is
        file: PathBuf,
    },
    /// Begin an empty site where the database has been lost, and keep what is left of it
    NewSite,
}

pub async fn run(db: &Path, plan: &BackupPlan, command: Command) -> Result<(), String> {
    let report = match command {
        Command::Backup { file } => back_up(db, plan, file).await?,
        Command::Restore { file } => restore(db, &file)?,
        Command::NewSite => begin_new_site(db, plan).await?,
    };
    let _ = writeln!(io::stdout(), "{report}");
    Ok(())
}

async fn back_up(db: &Path, plan: &BackupPlan, file: Option<PathBuf>) -> Result<String, String> {
    let backups = Backups::new(db, plan);
    let opened = Db::open(db, Access::Operator, &backups).await;
    let (db, _) = opened.map_err(|error| error.to_string())?;
    let made = match file {
        Some(file) => backups.write_to(&db, &file).await,
        None => backups.add(&db).await,
    };
    db.close().await;
    let made = made?;
    for warning in &made.warnings {
        let _ = writeln!(io::stderr(), "{warning}");
    }
    Ok(format!("Backed up to {}.", made.path.display()))
}

fn restore(db: &Path, file: &Path) -> Result<String, String> {
    let restored = crate::db::restore(db, file)?;
    // The path is printed in full, so that the host notices if they have forgotten --db.
    let db = std::path::absolute(db).unwrap_or_else(|_| db.to_owned());
    let kept = match restored.kept {
        Some(kept) => format!(
            "What it replaced is kept as {}\n\
            To undo this, restore that file. Once you are sure, delete it and any -wal beside it.",
            kept.display()
        ),
        None => "There was no database there. If you expected one, check --db.".to_owned(),
    };
    let older = "\nThe backup is from an older version, so this one will upgrade it at start.\n\
        Backups from before 0.3.0 lack the site's name and modes, so give their flags at that start.";
    let older = if restored.is_older { older } else { "" };
    Ok(format!("The backup is restored as {}\n{kept}{older}", db.display()))
}

async fn begin_new_site(db: &Path, plan: &BackupPlan) -> Result<String, String> {
    let backups = Backups::new(db, plan);
    let opened = Db::open(db, Access::NewSite, &backups).await;
    let (db, _lock) = opened.map_err(|error| error.to_string())?;
    db.close().await;
    Ok(format!(
        "There is an empty site in {}\n\
        Anything that was left of the old one is beside it, with \"replaced\" in its name.\n\
        That and the old backups in {} stay until you delete them.",
        backups.db().display(),
        backups.folder().display()
    ))
}

/// Two lines that say where the site's data is.
pub fn describe_places(db: &Path, plan: &BackupPlan) -> String {
    let backups = Backups::new(db, plan);
    let when = match plan.every.map(|every| every.as_secs() / 3600) {
        None => "only by the command `backup`".to_owned(),
        Some(1) => "every hour".to_owned(),
        Some(hours) => format!("every {hours} hours"),
    };
    let db = backups.db().display();
    let folder = backups.folder().display();
    format!("The database is {db}\nBackups are made {when}, in {folder}\n")
}
