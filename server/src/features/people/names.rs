//! The names that a search can find, in memory. No index on disk finds a part of a name as quickly,
//! least of all one or two letters.

use std::collections::BTreeSet;

use catchme_protocol::PlayerId;

use crate::base::error::Result;
use crate::db::Db;
use crate::features::players;

#[derive(Default)]
pub struct Names {
    /// In the order of a search's results.
    entries: Vec<Entry>,
    /// The number of the last stored change that is in `entries`. `None` until they have been read.
    last_change: Option<i64>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// Accounts come first, then bots, then guests.
    rank: u8,
    /// Folded for searching.
    name: Box<str>,
    id: Box<str>,
    /// The [`sketch`] of the name.
    sketch: u64,
}

impl Names {
    /// Takes in all that has been stored so far, and returns the number of the last change.
    pub async fn catch_up(&mut self, db: &Db) -> Result<i64> {
        // This is read first. A change that comes during the next read is taken in again later.
        let latest = players::last_name_change(&db).await?;
        if self.last_change == Some(latest) {
            return Ok(latest);
        }
        let rows = players::search_names(&db, self.last_change).await?;
        if self.last_change.is_some() {
            // Usually few have changed, and comparing with those is quicker than hashing every id.
            let changed: BTreeSet<&str> = rows.iter().map(|(id, ..)| &**id).collect();
            self.entries.retain(|entry| !changed.contains(&*entry.id));
        }
        for (id, rank, name) in rows {
            self.entries.extend(name.map(|name| Entry { rank, sketch: sketch(&name), name, id }));
        }
        self.entries.sort();
        self.last_change = Some(latest);
        Ok(latest)
    }

    /// The ids of the first `limit` whose names hold `query` but do not start with it.
    pub fn holding(&self, query: &str, limit: usize) -> Vec<PlayerId> {
        let wanted = sketch(query);
        let fits = |Entry { name, sketch, .. }: &&Entry| {
            sketch & wanted == wanted && name.contains(query) && !name.starts_with(query)
        };
        self.entries
            .iter()
            .filter(fits)
            .take(limit)
            .map(|entry| PlayerId::from(&*entry.id))
            .collect()
    }
}

/// A bit for each letter of `text`, and for each two that stand together. A name can hold a query only
/// if it has all the query's bits, so most names are passed over without being read.
fn sketch(text: &str) -> u64 {
    let (mut bits, mut previous) = (0, None);
    for letter in text.chars().map(u64::from) {
        bits |= 1 << (letter % 64);
        if let Some(previous) = previous.replace(letter) {
            bits |= 1 << ((previous * 31 + letter) % 64);
        }
    }
    bits
}
