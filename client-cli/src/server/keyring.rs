//! The tokens that one profile keeps for one server.

use std::fs::DirBuilder;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use catchme_protocol::{Player, PlayerId, Session};
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::Address;
use crate::failure::{Failure, Result};

/// A guest's token cannot be got back, so it is kept whoever else is signed in.
#[derive(Default, Serialize, Deserialize)]
pub struct Keyring {
    pub account: Option<Session>,
    pub guest: Option<Session>,
    /// The guests who have signed out, the latest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<Session>,
    #[serde(skip)]
    path: PathBuf,
}

impl Keyring {
    /// An empty keyring if there is no file yet. A damaged file is never taken for none.
    pub fn load(profile: &str, server: &Address) -> Result<Keyring> {
        let home = etcetera::choose_base_strategy().map_err(|_| Failure::Said(say!("no-home")))?;
        let name: String =
            url::form_urlencoded::byte_serialize(server.to_string().as_bytes()).collect();
        let path = home.config_dir().join("catchme").join(profile).join(name + ".json");
        let keyring = match std::fs::read(&path) {
            Ok(bytes) => serde_json::from_slice(&bytes).map_err(|_| {
                Failure::Said(say!("keyring-damaged", path = path.to_string_lossy()))
            })?,
            Err(cause) if cause.kind() == ErrorKind::NotFound => Keyring::default(),
            Err(cause) => return Err(Failure::file("cannot-read", &path, &cause)),
        };
        Ok(Keyring { path, ..keyring })
    }

    /// Whom the user plays as: the account, or else the guest.
    pub fn current(&self) -> Option<&Session> {
        self.account.as_ref().or(self.guest.as_ref())
    }

    /// Every guest, the latest first.
    pub fn guests(&self) -> impl Iterator<Item = &Session> {
        self.guest.iter().chain(&self.earlier)
    }

    /// Puts the guest among the earlier ones, and returns who they were.
    pub fn set_guest_aside(&mut self) -> Option<Player> {
        let guest = self.guest.take()?;
        self.earlier.insert(0, guest.clone());
        Some(guest.player)
    }

    /// Takes the guest of that id out, whether they are the present one or an earlier one.
    pub fn take_guest(&mut self, id: &PlayerId) -> Option<Session> {
        match self.earlier.iter().position(|guest| guest.player.id == *id) {
            Some(index) => Some(self.earlier.remove(index)),
            None => self.guest.take_if(|guest| guest.player.id == *id),
        }
    }

    /// Replaces the file in one step, with one that only its owner can read.
    pub fn save(&self) -> Result<()> {
        self.write().map_err(|cause| Failure::file("cannot-write", &self.path, &cause))
    }

    fn write(&self) -> io::Result<()> {
        let folder = self.path.parent().expect("a profile's folder");
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)?;
        // A temporary file is created with mode 0600.
        let file = tempfile::NamedTempFile::new_in(folder)?;
        serde_json::to_writer_pretty(&file, self)?;
        file.as_file().sync_all()?;
        file.persist(&self.path)?;
        Ok(())
    }
}
