//! The names in one tournament, no two of which look alike.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use catchme_protocol::PlayerKind;

use super::TournamentState;
use crate::base::error::Result;
use crate::base::names::{Looks, Name, with_number};
use crate::db::Db;
use crate::features::players;
use crate::features::tournaments::rules::Entrant;

pub struct EntrantNames {
    db: Arc<Db>,
    /// What each name in the table looks like. Working that out for everybody at each entry would
    /// be too slow.
    looks: HashMap<String, Looks>,
}

impl EntrantNames {
    pub fn new(db: Arc<Db>) -> EntrantNames {
        EntrantNames { db, looks: HashMap::new() }
    }

    /// What to store as the entrant's [name](Entrant::name). That is `wanted`, with a number added
    /// if it looks like another entrant's name: a second "Fox" becomes "Fox 2". In a public
    /// tournament, it must not look like an account's name either.
    pub async fn distinct_name(
        &mut self,
        state: &TournamentState,
        entrant: &Entrant,
        wanted: &str,
    ) -> Result<Option<String>> {
        let mut name = Name::new(wanted)?;
        let wanted = name.text.clone();
        self.keep_looks_of_others(state, entrant);
        // A name has several kinds of looks, and is compared only within each kind.
        let taken: HashSet<_> =
            self.looks.values().flat_map(|looks| looks.all().into_iter().enumerate()).collect();
        let is_public = !state.header().terms.private;
        for number in 2.. {
            let is_like_an_entrant =
                name.looks.all().into_iter().enumerate().any(|look| taken.contains(&look));
            let is_taken = is_like_an_entrant
                || (is_public && players::is_taken(&self.db, &name.looks).await?);
            if !is_taken {
                break;
            }
            name.text = with_number(&wanted, number);
            name.looks = match self.looks.get(&name.text) {
                Some(known) => known.clone(),
                None => Looks::of(&name.text),
            };
        }
        // A guest can change their own name to any other, so a guest's name here is always stored.
        if entrant.player.kind != PlayerKind::Guest && name.text == entrant.player.name {
            return Ok(None);
        }
        Ok(Some(name.text))
    }

    /// Makes `looks` hold the names of everybody in the table but `entrant`.
    fn keep_looks_of_others(&mut self, state: &TournamentState, entrant: &Entrant) {
        let mut known = std::mem::take(&mut self.looks);
        for &number in &state.table().order {
            if number != entrant.number {
                let name = state.entrants()[number].name();
                let looks = known.remove(name).unwrap_or_else(|| Looks::of(name));
                self.looks.insert(name.to_owned(), looks);
            }
        }
    }
}
