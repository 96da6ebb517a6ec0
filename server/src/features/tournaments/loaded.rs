//! A tournament in memory, and the one way in which it changes.

use std::collections::HashMap;
use std::sync::Arc;

use catchme_protocol::{PlayerId, TournamentStatus};
use jiff::Timestamp;
use tokio::sync::Mutex;
use tokio::time::Instant;

use super::names::KnownLooks;
use super::questions::Sifting;
use super::rules::{Entrant, Header, Pairing, StoredTournament, Table};
use super::sql::edits::Edit;
use super::{Parts, sql};
use crate::base::error::{Code, Result};

pub struct Loaded {
    pub parts: Arc<Parts>,
    pub stored: StoredTournament,
    pub table: Table,
    /// Rises with every change that a watcher could see.
    pub version: u64,
    /// Each entrant's number, by their player's id.
    numbers: HashMap<PlayerId, usize>,
    /// Whether a game may have ended whose result has not been read yet.
    pub has_unread_ending: bool,
    /// The pairings that cannot start yet, by their numbers.
    pub delays: HashMap<usize, Delay>,
    /// In an arena, since when each entrant has waited for an opponent.
    pub free_since: HashMap<usize, Instant>,
    /// When the latest round began or, if it is over, ended. A restart counts as either.
    pub round_turned_at: Timestamp,
    /// How many of this process's outages it has allowed for. `None` until it has looked for those
    /// from before it was loaded.
    pub known_outages: Option<usize>,
    pub used_at: Instant,
    pub looks: KnownLooks,
    pub sifting: Arc<Mutex<Option<Sifting>>>,
}

pub struct Delay {
    pub since: Instant,
    /// The entrants who are in another timed game.
    pub busy: Vec<usize>,
}

impl Loaded {
    pub async fn load(parts: Arc<Parts>, id: &str) -> Result<Loaded> {
        let stored = sql::tournament(&parts.db, id).await?;
        let mut loaded = Loaded {
            table: Table::of(&stored),
            version: 0,
            numbers: stored.entrants.iter().map(|it| (it.player.id.clone(), it.number)).collect(),
            has_unread_ending: true,
            delays: HashMap::new(),
            free_since: HashMap::new(),
            round_turned_at: Timestamp::now(),
            known_outages: None,
            used_at: Instant::now(),
            looks: KnownLooks::default(),
            sifting: Arc::default(),
            parts,
            stored,
        };
        loaded.read_games().await?;
        Ok(loaded)
    }

    pub fn header(&self) -> &Header {
        &self.stored.header
    }

    pub fn is_finished(&self) -> bool {
        self.header().status == TournamentStatus::Finished
    }

    pub fn note_use(&mut self) {
        self.used_at = Instant::now();
    }

    pub fn entrant(&self, player_id: &str) -> Option<&Entrant> {
        self.numbers.get(player_id).map(|&number| &self.stored.entrants[number])
    }

    pub fn has_row(&self, entrant: usize) -> bool {
        self.table.rows[entrant].rank > 0
    }

    pub fn latest_pairing(&self, entrant: usize) -> Option<&Pairing> {
        self.table.rows[entrant].latest.map(|number| &self.stored.pairings[number])
    }

    pub fn unscored(&self) -> impl Iterator<Item = &Pairing> {
        let pairings = self.stored.pairings.iter().rev();
        pairings.filter(|it| it.points.is_none()).take(self.header().playing as usize)
    }

    pub fn is_organiser(&self, player_id: &str) -> bool {
        self.stored.organisers.iter().any(|id| id == player_id)
    }

    pub fn check_organiser(&self, player_id: &str) -> Result<()> {
        if self.is_organiser(player_id) { Ok(()) } else { Err(Code::NotOrganiser.into()) }
    }

    /// An edit that changes nothing yet.
    pub fn edit(&self) -> Edit {
        Edit { header: self.header().clone(), ..Edit::default() }
    }

    /// Commits the edit, and then applies it. After an error nothing has changed.
    pub async fn save(&mut self, mut edit: Edit) -> Result<()> {
        self.count(&mut edit);
        edit.header.touched_at = Timestamp::now();
        let Edit { header, entrants, pairings, new_organiser, .. } =
            sql::edits::edit_tournament(&self.parts.db, edit).await?;

        let stored = &mut self.stored;
        if header.round > stored.header.round
            || !header.is_arena() && header.playing == 0 && stored.header.playing > 0
        {
            self.round_turned_at = header.touched_at;
        }
        stored.header = header;
        stored.organisers.extend(new_organiser);
        for before in entrants.iter().filter_map(|it| stored.entrants.get(it.number)) {
            self.numbers.remove(&before.player.id);
        }
        for entrant in entrants {
            self.numbers.insert(entrant.player.id.clone(), entrant.number);
            put(&mut stored.entrants, entrant.number, entrant);
        }
        for pairing in pairings {
            self.delays.remove(&pairing.number);
            put(&mut stored.pairings, pairing.number, pairing);
        }
        self.table = Table::of(stored);
        self.version += 1;
        Ok(())
    }

    /// Brings the header's counts up to date with the edit's entrants and pairings.
    fn count(&self, Edit { header, entrants, pairings, .. }: &mut Edit) {
        for entrant in &*entrants {
            let row = self.table.rows.get(entrant.number).copied().unwrap_or_default();
            header.players += u32::from(!entrant.has_gone() || row.latest.is_some());
            header.players -= u32::from(row.rank > 0);
        }
        for pairing in &*pairings {
            let before = self.stored.pairings.get(pairing.number);
            header.playing += u32::from(pairing.points.is_none());
            header.playing -= u32::from(before.is_some_and(|it| it.points.is_none()));
        }
    }
}

fn put<T>(list: &mut Vec<T>, index: usize, item: T) {
    match list.get_mut(index) {
        Some(place) => *place = item,
        None => list.push(item),
    }
}
