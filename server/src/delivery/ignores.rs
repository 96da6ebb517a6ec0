//! Who has muted or blocked whom. This is kept in memory, since every line of chat and every
//! pairing needs it.

use std::collections::HashMap;

use catchme_protocol::Distance;

use crate::base::lock::Lock;

#[derive(Default)]
pub struct Ignores(Lock<HashMap<String, HashMap<String, Distance>>>);

impl Ignores {
    pub fn set(&self, who: &str, whom: &str, distance: Option<Distance>) {
        let mut all = self.0.lock();
        let own = all.entry(who.to_owned()).or_default();
        match distance {
            Some(distance) => own.insert(whom.to_owned(), distance),
            None => own.remove(whom),
        };
    }

    /// Forgets whom a deleted player ignored.
    pub fn forget(&self, who: &str) {
        self.0.lock().remove(who);
    }

    pub fn of(&self, who: &str) -> HashMap<String, Distance> {
        self.0.lock().get(who).cloned().unwrap_or_default()
    }

    /// Whether `reader` is shown what `author` says.
    pub fn hears(&self, reader: Option<&str>, author: &str) -> bool {
        reader.is_none_or(|reader| self.distance(reader, author).is_none())
    }

    /// Whether either has blocked the other.
    pub fn keep_apart(&self, one: &str, other: &str) -> bool {
        [self.distance(one, other), self.distance(other, one)].contains(&Some(Distance::Blocked))
    }

    fn distance(&self, who: &str, whom: &str) -> Option<Distance> {
        self.0.lock().get(who)?.get(whom).copied()
    }
}
