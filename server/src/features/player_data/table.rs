//! How a feature describes one of its tables.

#![allow(dead_code, reason = "a table's name and the explanations are for readers and tests")]

use catchme_protocol::PlayerId;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde_json::Value;

use crate::base::error::Result;
use crate::db::{Db, Tx, Written};
use crate::http::Archive;

/// A table that can name a player, and what becomes of that player's rows.
pub struct PlayerTable {
    pub name: &'static str,
    pub on_deletion: OnDeletion,
    pub on_move: OnMove,
    pub in_download: Vec<InDownload>,
}

/// What happens to a table when a player deletes themselves.
pub enum OnDeletion {
    /// This statement runs in the deletion's transaction. `?1` is the player.
    Run(&'static str),
    /// This function is called in the deletion's transaction.
    Call(fn(&Tx, &PlayerId) -> Written<()>),
    /// The rows can be too many for one transaction. So the deletion's order runs each of these statements
    /// [until it changes nothing](Db::write_in_steps). `?1` is the player.
    InSteps(&'static [&'static str]),
    /// The rows are also in memory, so the deletion's order changes them. The text says how.
    ByOrder(&'static str),
    /// The text says why nothing needs to be done.
    Nothing(&'static str),
}

/// What happens to a table when a guest signs in to an account, and brings their things along.
pub enum OnMove {
    /// These statements run in the sign-in's transaction. `?1` is the guest, and `?2` the account.
    Run(&'static [&'static str]),
    /// This function is called in the sign-in's transaction, with the guest and then the account.
    Call(fn(&Tx, &PlayerId, &PlayerId) -> Written<()>),
    /// The rows are also in memory, or are many, so the move's order changes them. The text says how.
    ByOrder(&'static str),
    /// The text says why nothing needs to be done.
    Nothing(&'static str),
}

/// What a table adds to the zip file that a player downloads.
///
/// Name each field, so that no secret comes along by accident. Leave out other people's private data,
/// such as who follows, blocks or has reported the player.
pub enum InDownload {
    /// Fields of `account.json`. The query gives them as one JSON object, about the player `?1`.
    AccountFields(&'static str),
    /// A file with a list that has no limit, and is therefore read a page at a time. The query gives
    /// the rows of the player `?1` whose numbers are above `?2`, in order, and `?3` of them at most.
    /// Each row is its number and its JSON. An empty list makes no file.
    LongList { file_name: &'static str, query: &'static str },
    /// A file that is small enough to be made in memory. See [`InDownload::json_file`].
    JsonFile { file_name: &'static str, read: ReadJson },
    /// Files that the feature writes into the archive itself.
    Files(AddFiles),
    /// The text says why the table adds nothing of its own.
    Nothing(&'static str),
}

type ReadJson = Box<dyn Fn(PlayerId) -> BoxFuture<'static, Result<Option<Value>>> + Send + Sync>;
type AddFiles = for<'a> fn(&'a mut Archive, &'a Db, &'a PlayerId) -> BoxFuture<'a, Result<()>>;

impl InDownload {
    /// A file with the JSON that `read` gives for a player. If that is `None`, there is no file.
    pub fn json_file<R, F>(file_name: &'static str, read: R) -> InDownload
    where
        R: Fn(PlayerId) -> F + Send + Sync + 'static,
        F: Future<Output = Result<Option<Value>>> + Send + 'static,
    {
        InDownload::JsonFile { file_name, read: Box::new(move |player| read(player).boxed()) }
    }
}
