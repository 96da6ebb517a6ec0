//! The tokens that one profile keeps for one server.

use std::fs::DirBuilder;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use catchme_protocol::Session;
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::Address;
use crate::failure::{Failure, Result};

/// A guest's token cannot be got back, so it is kept while an account is signed in.
#[derive(Default, Serialize, Deserialize)]
pub struct Keyring {
    pub account: Option<Session>,
    pub guest: Option<Session>,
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
