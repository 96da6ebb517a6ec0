//! What is stored of a tournament, mirrored in memory, and the one way in which that changes: take
//! an [edit](TournamentState::edit), fill it in, and [save](TournamentState::save) it.

use std::collections::HashMap;
use std::sync::Arc;

use catchme_protocol::{GameId, Player, PlayerId, TournamentId, TournamentStatus};
use jiff::Timestamp;

use crate::base::changes::Subject;
use crate::base::error::{Code, Result};
use crate::db::Db;
use crate::features::players;
use crate::features::tournaments::rules::{
    Entrant, EntrantNumber, Header, Pairing, PairingNumber, StoredTournament, Table,
};
use crate::features::tournaments::sql;
use crate::features::tournaments::sql::edits::Edit;

pub struct TournamentState {
    db: Arc<Db>,
    stored: StoredTournament,
    /// Worked out afresh after each edit.
    table: Table,
    entrant_numbers: HashMap<PlayerId, EntrantNumber>,
    /// Rises with every change that a watcher could see.
    version: u64,
    /// When the latest round began or, if it is over, ended. A restart or an outage counts as
    /// either.
    pub(super) round_turned_at: Timestamp,
}

impl TournamentState {
    pub async fn load(db: Arc<Db>, id: &TournamentId) -> Result<TournamentState> {
        let stored = sql::read_tournament(&db, id).await?;
        let numbers =
            stored.entrants.iter().map(|entrant| (entrant.player.id.clone(), entrant.number));
        Ok(TournamentState {
            db,
            table: Table::of(&stored),
            entrant_numbers: numbers.collect(),
            version: 0,
            round_turned_at: Timestamp::now(),
            stored,
        })
    }

    pub fn header(&self) -> &Header {
        &self.stored.header
    }

    /// By their numbers.
    pub fn entrants(&self) -> &[Entrant] {
        &self.stored.entrants
    }

    /// By their numbers, and so the oldest first.
    pub fn pairings(&self) -> &[Pairing] {
        &self.stored.pairings
    }

    pub fn organisers(&self) -> &[PlayerId] {
        &self.stored.organisers
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn is_finished(&self) -> bool {
        self.header().status == TournamentStatus::Finished
    }

    /// See [`StoredTournament::check_can_start_round`].
    pub fn check_can_start_round(&self) -> Result<()> {
        self.stored.check_can_start_round(Timestamp::now())
    }

    pub fn entrant_of(&self, player: &PlayerId) -> Option<&Entrant> {
        self.entrant_numbers.get(player).map(|&number| &self.stored.entrants[number])
    }

    /// The one or two entrants of a pairing, in the pairing's order.
    pub fn entrants_in(&self, pairing: &Pairing) -> impl Iterator<Item = &Entrant> {
        pairing.entrants.iter().map(|&number| &self.stored.entrants[number])
    }

    /// Whether the table shows the entrant. It is false for an entrant who is not saved yet.
    pub fn has_row(&self, entrant: EntrantNumber) -> bool {
        self.table.rows.get(entrant).is_some_and(|row| row.rank > 0)
    }

    pub fn latest_pairing(&self, entrant: EntrantNumber) -> Option<&Pairing> {
        let number = self.table.rows[entrant].latest_pairing?;
        Some(&self.stored.pairings[number])
    }

    pub fn has_been_paired(&self, entrant: EntrantNumber) -> bool {
        self.latest_pairing(entrant).is_some()
    }

    /// The pairings without a result, the newest first.
    pub fn unscored_pairings(&self) -> impl Iterator<Item = &Pairing> {
        let newest_first = self.stored.pairings.iter().rev();
        // The header counts them, so a long arena's early pairings need not be looked at.
        newest_first.filter(|pairing| pairing.points.is_none()).take(self.header().playing as usize)
    }

    pub fn is_organiser(&self, player: &PlayerId) -> bool {
        self.stored.organisers.contains(player)
    }

    pub fn check_organiser(&self, player: &PlayerId) -> Result<()> {
        if self.is_organiser(player) { Ok(()) } else { Err(Code::NotOrganiser.into()) }
    }

    /// An edit that changes nothing yet.
    pub fn edit(&self) -> Edit {
        Edit { header: self.header().clone(), ..Edit::default() }
    }

    /// Commits the edit, and then applies it in memory. After an error, nothing has changed.
    pub async fn save(&mut self, mut edit: Edit) -> Result<()> {
        self.update_counts(&mut edit);
        edit.header.touched_at = Timestamp::now();
        let edit = sql::edits::write_edit(&self.db, edit).await?;
        self.note_changes(&edit);
        self.apply(edit);
        Ok(())
    }

    /// Notes which lists of tournaments a stored edit has changed. A duel's result changes none.
    fn note_changes(&self, Edit { header, entrants, new_organiser, .. }: &Edit) {
        let changes = self.db.changes();
        if header.summary(header.touched_at) != self.stored.header.summary(header.touched_at) {
            changes.note([Subject::Tournament(header.id.clone())]);
            changes.note((!header.terms.private).then_some(Subject::PublicTournaments));
        }
        // A place may have moved from one player to another.
        let before = entrants.iter().filter_map(|entrant| self.stored.entrants.get(entrant.number));
        let players = entrants.iter().chain(before).map(|entrant| &entrant.player.id);
        changes.note(players.chain(new_organiser).cloned().map(Subject::TournamentsOf));
    }

    /// Brings the counts in the edit's header up to date with the edit's entrants and pairings.
    fn update_counts(&self, Edit { header, entrants, pairings, .. }: &mut Edit) {
        for entrant in entrants {
            let row = self.table.rows.get(entrant.number).copied().unwrap_or_default();
            let had_row = row.rank > 0;
            let will_have_row = !entrant.has_gone() || row.latest_pairing.is_some();
            header.players = header.players + u32::from(will_have_row) - u32::from(had_row);
        }
        for pairing in pairings {
            let before = self.stored.pairings.get(pairing.number);
            let was_unscored = before.is_some_and(|before| before.points.is_none());
            let is_unscored = pairing.points.is_none();
            header.playing = header.playing + u32::from(is_unscored) - u32::from(was_unscored);
        }
    }

    fn apply(&mut self, Edit { header, entrants, pairings, new_organiser, .. }: Edit) {
        let stored = &mut self.stored;
        let begins_round = header.round > stored.header.round;
        let ends_round = !header.is_arena() && header.playing == 0 && stored.header.playing > 0;
        if begins_round || ends_round {
            self.round_turned_at = header.touched_at;
        }
        stored.header = header;
        stored.organisers.extend(new_organiser);
        // Two entrants may swap their players, so all old ids go before any new one comes.
        for entrant in &entrants {
            if let Some(before) = stored.entrants.get(entrant.number) {
                self.entrant_numbers.remove(&before.player.id);
            }
        }
        for entrant in entrants {
            self.entrant_numbers.insert(entrant.player.id.clone(), entrant.number);
            replace_or_push(&mut stored.entrants, entrant.number, entrant);
        }
        for pairing in pairings {
            replace_or_push(&mut stored.pairings, pairing.number, pairing);
        }
        self.table = Table::of(stored);
        self.mark_changed();
    }

    // The methods below change only memory. They catch up with what other features have stored.

    /// Has the watchers look at the tournament again.
    pub(super) fn mark_changed(&mut self) {
        self.version += 1;
    }

    /// Notes which games a pairing has so far.
    pub(super) fn note_games(&mut self, pairing: PairingNumber, game_ids: Vec<GameId>) {
        let known = &mut self.stored.pairings[pairing].game_ids;
        if *known != game_ids {
            *known = game_ids;
            self.mark_changed();
        }
    }

    /// Reads these entrants' players again, with their ratings.
    pub(super) async fn reload_players_of(&mut self, numbers: &[EntrantNumber]) -> Result<()> {
        let entrants = &mut self.stored.entrants;
        let ids: Vec<_> = numbers.iter().map(|&number| &entrants[number].player.id).collect();
        let mut players = players::find_many(&self.db, &ids).await?;
        for &number in numbers {
            if let Some(player) = players.remove(&entrants[number].player.id) {
                entrants[number].player = player;
            }
        }
        self.mark_changed();
        Ok(())
    }

    /// Reads a player again, if they have entered the tournament or made it.
    pub async fn reload_player(&mut self, id: &PlayerId) -> Result<()> {
        if let Some(maker) = &mut self.stored.header.maker
            && maker.id == *id
        {
            *maker = players::find(&self.db, id).await?;
        }
        let number = self.entrant_numbers.get(id).copied();
        self.reload_players_of(number.as_slice()).await
    }

    /// Notes that a guest's rights as an organiser, if they had any, have gone to an account.
    pub fn note_moved_rights(&mut self, guest: &PlayerId, account: &Player) {
        if !self.is_organiser(guest) {
            return;
        }
        self.stored.organisers.retain(|id| id != guest && *id != account.id);
        self.stored.organisers.push(account.id.clone());
        if let Some(maker) = &mut self.stored.header.maker
            && maker.id == *guest
        {
            *maker = account.clone();
        }
        self.mark_changed();
    }
}

fn replace_or_push<T>(list: &mut Vec<T>, index: usize, item: T) {
    match list.get_mut(index) {
        Some(place) => *place = item,
        None => list.push(item),
    }
}
