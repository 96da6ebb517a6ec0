//! Names: what is kept of one, when two look alike, and what a search finds.

mod cleaning;
mod distinct;
mod looks;
mod reserved;
mod search;

pub use self::cleaning::clean;
pub use self::distinct::{DistinctNames, with_number};
pub use self::looks::Looks;
pub use self::search::searchable;
use super::error::Result;
use super::limits;

/// A player's valid name.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub looks: Looks,
}

impl Name {
    pub fn new(given: &str) -> Result<Name> {
        let text = clean(given, limits::NAME_CHARS)?;
        Ok(Name { looks: Looks::of(&text), text })
    }

    /// A name for somebody who has not chosen one.
    pub fn for_guest() -> Name {
        Name::new(&format!("Guest {}", rand::random_range(1000..10_000))).expect("a valid name")
    }

    /// A plain name, for an account that a moderator renames.
    pub fn for_account() -> Name {
        Name::new(&format!("Player {}", rand::random_range(1000..100_000))).expect("a valid name")
    }
}
