//! The names that a search can find, in memory. No index on disk finds a part of a name as quickly, least of
//! all a part of one or two letters.

use std::collections::BTreeSet;

use catchme_protocol::{PlayerId, PlayerKind};

use super::sql::search::{self, FindableName};
use crate::base::error::Result;
use crate::db::Db;

#[derive(Default)]
pub struct NameIndex {
    /// In the order of a search's results.
    entries: Vec<Entry>,
    /// The number of the last stored change that `entries` include. `None` until they have been read.
    last_change: Option<i64>,
}

/// Entries are sorted by these fields, in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// Accounts come first, then bots, and then guests.
    rank: u8,
    /// Folded for searching.
    name: Box<str>,
    id: PlayerId,
    /// The name's [`letter_bits`].
    letter_bits: u64,
}

impl Entry {
    fn new(FindableName { id, kind, name }: FindableName) -> Entry {
        let rank = match kind {
            PlayerKind::Account => 0,
            PlayerKind::Bot => 1,
            _ => 2,
        };
        Entry { rank, letter_bits: letter_bits(&name), name, id }
    }
}

impl NameIndex {
    /// Takes in all that has been stored so far, and returns the number of the last change.
    pub async fn catch_up(&mut self, db: &Db) -> Result<i64> {
        // The number is read before the names. So a change that comes in between is taken in twice, rather
        // than missed.
        let latest = search::last_name_change(db).await?;
        if self.last_change == Some(latest) {
            return Ok(latest);
        }
        let names = match self.last_change {
            None => search::all_findable_names(db).await?,
            Some(last_change) => {
                let changes = search::name_changes_after(db, last_change).await?;
                // Usually few players have changed, and comparing with those is quicker than hashing every id.
                let changed: BTreeSet<&PlayerId> = changes.player_ids.iter().collect();
                self.entries.retain(|entry| !changed.contains(&entry.id));
                changes.findable_names
            }
        };
        self.entries.extend(names.into_iter().map(Entry::new));
        self.entries.sort();
        self.last_change = Some(latest);
        Ok(latest)
    }

    /// The first `limit` players whose names contain `query`, but do not start with it.
    pub fn find_by_later_part(&self, query: &str, limit: usize) -> Vec<PlayerId> {
        let wanted_bits = letter_bits(query);
        let fits = |entry: &&Entry| {
            entry.letter_bits & wanted_bits == wanted_bits
                && entry.name.contains(query)
                && !entry.name.starts_with(query)
        };
        self.entries.iter().filter(fits).take(limit).map(|entry| entry.id.clone()).collect()
    }
}

/// Sets a bit for each letter of `text`, and for each pair of letters that stand together. A name can contain
/// a query only if it has all the query's bits, so a search passes over most names without reading them.
fn letter_bits(text: &str) -> u64 {
    let mut bits = 0;
    let mut previous_letter: Option<u64> = None;
    for letter in text.chars().map(u64::from) {
        bits |= 1 << (letter % 64);
        if let Some(previous) = previous_letter {
            bits |= 1 << ((previous * 31 + letter) % 64);
        }
        previous_letter = Some(letter);
    }
    bits
}
