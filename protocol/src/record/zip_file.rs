//! Finds the records in a zip file, such as a tournament's games or a player's download.

use std::io::{Cursor, Read};

use catchme_rules::text;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;
use zip::ZipArchive;

use super::RecordError;
use super::parse::Summary;
use crate::{ByRole, Outcome, Problem};

/// The largest zip that is opened. It holds some thousands of games.
pub const ZIP_BYTES: usize = 4 << 20;
/// The most files and folders that it may have.
const FILES: usize = 10_000;
/// The most that its `.txt` files may unpack to, all together.
const UNPACKED_BYTES: usize = 12 << 20;

/// A record that was found in a zip file. Its house and its moves have not been checked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ZippedRecord {
    /// Its path in the zip.
    pub file: String,
    /// What its author calls it, if anything.
    #[schema(required)]
    pub title: Option<String>,
    /// The players' names. Null if the record is too damaged to tell.
    #[schema(required)]
    pub players: Option<ByRole<String>>,
    /// When the game started, if the record says.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    pub started_at: Option<Timestamp>,
    /// Null if the game was not finished, or the record is damaged.
    #[schema(required)]
    pub result: Option<Outcome>,
    /// The whole record.
    pub text: String,
}

/// Why a zip file gives no records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", Problem::from(*self).message)]
pub enum ZipError {
    /// It is too large, has too many files, or unpacks to too much.
    TooLarge,
    /// None of its `.txt` files is a record.
    NoRecords,
    /// It cannot be unpacked, which is also so if it has a password.
    Damaged,
}

impl ZipError {
    /// The `why` of the refusal `bad_zip`.
    pub fn why(self) -> &'static str {
        match self {
            ZipError::TooLarge => "too_large",
            ZipError::NoRecords => "no_records",
            ZipError::Damaged => "damaged",
        }
    }
}

impl From<ZipError> for Problem {
    fn from(error: ZipError) -> Self {
        Problem::new("bad_zip", json!({"why": error.why()}))
    }
}

impl ZippedRecord {
    /// Whether a file begins as a zip does, with or without anything in it.
    pub fn is_zip(bytes: &[u8]) -> bool {
        bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
    }

    /// Every record in the zip, in whatever folder, with the oldest game first. There is at least one.
    pub fn all_in(zip: &[u8]) -> Result<Vec<ZippedRecord>, ZipError> {
        if zip.len() > ZIP_BYTES {
            return Err(ZipError::TooLarge);
        }
        let mut archive = ZipArchive::new(Cursor::new(zip)).map_err(|_| ZipError::Damaged)?;
        if archive.len() > FILES {
            return Err(ZipError::TooLarge);
        }
        let mut records = Vec::new();
        let mut room = UNPACKED_BYTES;
        for index in 0..archive.len() {
            let file = archive.by_index(index).map_err(|_| ZipError::Damaged)?;
            let path = file.name().map_err(|_| ZipError::Damaged)?.into_owned();
            if !may_be_record(&path) {
                continue;
            }
            // The size that a zip states may be false, so only what comes out of it is counted.
            let mut bytes = Vec::new();
            file.take(room as u64 + 1).read_to_end(&mut bytes).map_err(|_| ZipError::Damaged)?;
            room = room.checked_sub(bytes.len()).ok_or(ZipError::TooLarge)?;
            records.extend(ZippedRecord::read(&path, &bytes));
        }
        if records.is_empty() {
            return Err(ZipError::NoRecords);
        }
        records.sort_by_key(|record| record.started_at);
        Ok(records)
    }

    /// `None` if the file is something else, such as a house. A damaged record is kept, so that
    /// whoever opens it is told what is wrong with it.
    fn read(path: &str, bytes: &[u8]) -> Option<ZippedRecord> {
        let text = text::decode(bytes).0.to_string();
        let summary = match Summary::read(&text) {
            Err(RecordError::NotARecord) => return None,
            summary => summary.ok(),
        };
        Some(ZippedRecord {
            file: text::one_line(path),
            title: summary.as_ref().and_then(|summary| summary.title.clone()),
            started_at: summary.as_ref().and_then(|summary| summary.started_at),
            result: summary.as_ref().and_then(|summary| summary.result),
            players: summary.map(|summary| summary.players),
            text,
        })
    }
}

/// Beside each `game.txt`, macOS packs a `__MACOSX/._game.txt` that holds its attributes.
fn may_be_record(path: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.to_lowercase().ends_with(".txt") && !name.starts_with("._")
}
