//! The names in one tournament, no two of which look alike.

use std::collections::{HashMap, HashSet};

use catchme_protocol::PlayerKind;

use super::loaded::Loaded;
use super::rules::Entrant;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::names::{Looks, Name};
use crate::features::players;

/// Working out a name's looks is too slow to do for everybody at each entry.
pub type KnownLooks = HashMap<String, Looks>;

impl Loaded {
    /// In public, an account's name says who is playing.
    pub fn is_name_fixed(&self, entrant: &Entrant) -> bool {
        !self.header().terms.private && entrant.player.kind != PlayerKind::Guest
    }

    /// What to store as the entrant's name: `wanted`, with a number if it looks like another
    /// entrant's or, in public, like an account's.
    pub async fn distinct_name(
        &mut self,
        entrant: &Entrant,
        wanted: &str,
    ) -> Result<Option<String>> {
        let mut name = Name::new(wanted)?;
        let wanted = name.text.clone();
        let others: Vec<_> = (self.table.order.iter().filter(|&&it| it != entrant.number))
            .map(|&it| self.stored.entrants[it].name())
            .collect();
        let mut known = std::mem::take(&mut self.looks);
        let looks_of = |name: &str| {
            known.remove_entry(name).unwrap_or_else(|| (name.to_owned(), Looks::of(name)))
        };
        self.looks = others.into_iter().map(looks_of).collect();
        let taken: HashSet<_> =
            self.looks.values().flat_map(|looks| looks.all().into_iter().enumerate()).collect();

        let (is_public, db) = (!self.header().terms.private, &self.parts.db);
        for number in 2.. {
            let is_taken = name.looks.all().into_iter().enumerate().any(|it| taken.contains(&it))
                || is_public && players::is_taken(&db, &name.looks).await?;
            if !is_taken {
                break;
            }
            let suffix = format!(" {number}");
            let stem: String = wanted.chars().take(limits::NAME_CHARS - suffix.len()).collect();
            name.text = format!("{}{suffix}", stem.trim_end());
            name.looks =
                self.looks.get(&name.text).cloned().unwrap_or_else(|| Looks::of(&name.text));
        }
        // A guest's own name can change, and then to any other.
        let is_own = entrant.player.kind != PlayerKind::Guest && name.text == entrant.player.name;
        Ok(Some(name.text).filter(|_| !is_own))
    }
}
