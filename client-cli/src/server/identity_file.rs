//! The file in which one profile keeps its tokens for one server.

use std::fs::DirBuilder;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use catchme_protocol::{Player, PlayerId, Session};
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::address::Address;
use crate::failure::{Failure, Result};

/// The contents of `~/.config/catchme/PROFILE/SERVER.json`. Files that earlier releases wrote must
/// keep opening, so a field's stored name never changes.
#[derive(Default, Serialize, Deserialize)]
pub struct IdentityFile {
    pub account: Option<Session>,
    /// Kept while an account is signed in, because a guest has no password to get a new token with.
    pub guest: Option<Session>,
    /// The guests who have signed out, the latest first.
    #[serde(rename = "earlier", default, skip_serializing_if = "Vec::is_empty")]
    earlier_guests: Vec<Session>,
    #[serde(skip)]
    path: PathBuf,
}

impl IdentityFile {
    /// A missing file reads as an empty one. A damaged file is a failure, so that it is never
    /// overwritten and its tokens lost.
    pub fn load(profile: &str, server: &Address) -> Result<IdentityFile> {
        let folders =
            etcetera::choose_base_strategy().map_err(|_| Failure::Other(say!("no-home")))?;
        let escaped_server: String =
            url::form_urlencoded::byte_serialize(server.to_string().as_bytes()).collect();
        let path =
            folders.config_dir().join("catchme").join(profile).join(escaped_server + ".json");
        let contents = match std::fs::read(&path) {
            Ok(bytes) => serde_json::from_slice(&bytes).map_err(|_| {
                Failure::Other(say!("identity-file-damaged", path = path.to_string_lossy()))
            })?,
            Err(cause) if cause.kind() == ErrorKind::NotFound => IdentityFile::default(),
            Err(cause) => return Err(Failure::cannot_read(&path, &cause)),
        };
        Ok(IdentityFile { path, ..contents })
    }

    /// Whom the user plays as: the account, or else the guest.
    pub fn current(&self) -> Option<&Session> {
        self.account.as_ref().or(self.guest.as_ref())
    }

    /// Every guest, the latest first.
    pub fn guests(&self) -> impl Iterator<Item = &Session> {
        self.guest.iter().chain(&self.earlier_guests)
    }

    /// Moves the guest to the earlier guests, and returns who they were.
    pub fn set_guest_aside(&mut self) -> Option<Player> {
        let guest = self.guest.take()?;
        self.earlier_guests.insert(0, guest.clone());
        Some(guest.player)
    }

    /// Removes the guest of that id, whether they are the present guest or an earlier one.
    pub fn remove_guest(&mut self, id: &PlayerId) -> Option<Session> {
        match self.earlier_guests.iter().position(|guest| guest.player.id == *id) {
            Some(index) => Some(self.earlier_guests.remove(index)),
            None => self.guest.take_if(|guest| guest.player.id == *id),
        }
    }

    /// Replaces the file in one step, with one that only its owner can read.
    pub fn save(&self) -> Result<()> {
        self.write().map_err(|cause| Failure::cannot_write(&self.path, &cause))
    }

    fn write(&self) -> io::Result<()> {
        let folder = self.path.parent().expect("a profile's folder");
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)?;
        // A temporary file is created with mode 0600, and keeps that mode when it is renamed.
        let file = tempfile::NamedTempFile::new_in(folder)?;
        serde_json::to_writer_pretty(&file, self)?;
        file.as_file().sync_all()?;
        file.persist(&self.path)?;
        Ok(())
    }
}
