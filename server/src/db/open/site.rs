//! The settings that belong to a site wherever it runs: its name, contact, welcome and modes.
//!
//! They are in the database, so that every backup has them. A note beside the database has them
//! too, because the database may be replaced by a backup from before a mode was switched on. A mode
//! that either of the two has stays on, until the host switches it off with a flag such as
//! `--children=false`.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::files::{SITE_NOTE, beside};
use super::{OpenError, files};
use crate::base::config::{Config, Mode};
use crate::db::Db;

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Site {
    name: Option<String>,
    contact: Option<String>,
    welcome: Option<String>,
    /// The modes that are on.
    modes: BTreeSet<Mode>,
}

impl Site {
    fn given_in(config: &Config) -> Site {
        Site {
            name: config.site_name.clone(),
            contact: config.contact.clone(),
            welcome: config.welcome.clone(),
            modes: Mode::ALL.into_iter().filter(|&mode| config.has(mode)).collect(),
        }
    }

    /// Takes from `other` each text that this lacks, and all its modes.
    fn fill_from(&mut self, other: &Site) {
        self.name = self.name.take().or_else(|| other.name.clone());
        self.contact = self.contact.take().or_else(|| other.contact.clone());
        self.welcome = self.welcome.take().or_else(|| other.welcome.clone());
        self.modes.extend(&other.modes);
    }

    fn remove_empty_texts(&mut self) {
        for text in [&mut self.name, &mut self.contact, &mut self.welcome] {
            text.take_if(|text| text.is_empty());
        }
    }

    fn put_in(self, config: &mut Config) {
        (config.site_name, config.contact, config.welcome) =
            (self.name, self.contact, self.welcome);
        for mode in Mode::ALL {
            config.set(mode, self.modes.contains(&mode));
        }
    }
}

impl Db {
    /// Stores what `config` says about the site, and fills in from storage what it leaves unsaid.
    pub async fn settle_site(&self, config: &mut Config) -> Result<(), OpenError> {
        let db = files::resolve(&config.db);
        let note = beside(&db, SITE_NOTE);
        let unusable = |cause: String| OpenError::Unusable(config.db.clone(), cause);
        let bad_note = |error| {
            unusable(format!("its settings in {} cannot be used ({error})", note.display()))
        };
        let query = sqlx::query_scalar("SELECT site FROM server").fetch_one(&self.reader).await;
        let stored: String = query.map_err(|error| unusable(super::plain(&error)))?;
        let stored: Site = serde_json::from_str(&stored)
            .map_err(|error| unusable(format!("its settings cannot be read ({error})")))?;
        let noted = read_note(&note).map_err(bad_note)?;

        let mut site = Site::given_in(config);
        let given_modes = site.modes.clone();
        site.fill_from(&stored);
        site.fill_from(noted.as_ref().unwrap_or(&Site::default()));
        site.modes.retain(|mode| given_modes.contains(mode) || !config.lifted.contains(mode));
        site.remove_empty_texts();

        let json = serde_json::to_string(&site).expect("plain data");
        if noted.as_ref() != Some(&site) {
            write_note(&note, &json, &db).map_err(bad_note)?;
        }
        if stored != site {
            let writing =
                self.write(|tx| Ok(tx.run("UPDATE server SET site = ?", [json]).map(drop)?));
            writing.await.map_err(|_| unusable("its settings cannot be written".to_owned()))?;
        }
        site.put_in(config);
        Ok(())
    }
}

/// A note that has been damaged counts as none, since the database has the same settings.
fn read_note(note: &Path) -> io::Result<Option<Site>> {
    match fs::read(note) {
        Ok(json) => Ok(serde_json::from_slice(&json).ok()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

/// Writes the note in such a way that a crash leaves either the old one or the new one, whole.
fn write_note(note: &Path, json: &str, db: &Path) -> io::Result<()> {
    let partial = beside(note, ".partial");
    files::remove_if_there(&partial)?;
    let mut file = files::create_private(&partial)?;
    // This fails on a file system without owners, where the server's user can read the file anyway.
    let _ = files::give_to_owner_of(&partial, db);
    writeln!(file, "{json}")?;
    file.sync_all()?;
    fs::rename(&partial, note)?;
    files::sync_folder_of(note)
}
