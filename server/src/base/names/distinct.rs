//! Telling namesakes apart, in a list in which no two names may look alike.

use std::collections::HashSet;

use super::Looks;
use crate::base::limits;

/// The names in one list so far.
#[derive(Default)]
pub struct DistinctNames {
    /// A name has several kinds of looks, and is compared only within each kind.
    taken: HashSet<(usize, String)>,
}

impl DistinctNames {
    /// Adds a name that stays as it is.
    pub fn note(&mut self, name: &str) {
        self.taken.extend(looks_of(name));
    }

    /// Adds a name, and returns it with a number if it looks like an earlier one: a second "Fox"
    /// becomes "Fox 2".
    pub fn take(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        let mut number = 1;
        while self.has(&name) {
            number += 1;
            name = with_number(wanted, number);
        }
        self.note(&name);
        name
    }

    pub fn has(&self, name: &str) -> bool {
        looks_of(name).iter().any(|look| self.taken.contains(look))
    }
}

fn looks_of(name: &str) -> Vec<(usize, String)> {
    Looks::of(name).all().into_iter().map(str::to_owned).enumerate().collect()
}

/// The name is shortened if the number would make it too long.
pub fn with_number(name: &str, number: u32) -> String {
    let suffix = format!(" {number}");
    let stem: String = name.chars().take(limits::NAME_CHARS - suffix.len()).collect();
    format!("{}{suffix}", stem.trim_end())
}
