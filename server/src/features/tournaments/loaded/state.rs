//! What is stored of a tournament, mirrored in memory, and the one way in which that changes: take
//! an [edit](TournamentState::edit), fill it in, and [save](TournamentState::save) it.

use std::collections::HashMap;
use std::sync::Arc;

use catchme_protocol::{
    EntrantState, GameId, Player, PlayerId, PlayerKind, TournamentId, TournamentStatus,
};
use jiff::Timestamp;

use super::saving::{self, replace_or_push};
use crate::base::changes::Subject;
use crate::base::error::{Code, Result};
use crate::db::Db;
use crate::features::players;
use crate::features::tournaments::rules::{
    ClassMember, Entrant, EntrantNumber, Header, Pairing, PairingNumber, StoredTournament, Table,
};
use crate::features::tournaments::sql;
use crate::features::tournaments::sql::edits::Edit;

pub struct TournamentState {
    db: Arc<Db>,
    stored: StoredTournament,
    /// Worked out afresh after each edit.
    table: Table,
    entrant_numbers: HashMap<PlayerId, EntrantNumber>,
    /// In a class's tournament, that class's members as they were when it was last locked. `None`
    /// until they are first read.
    members: Option<Vec<ClassMember>>,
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
            members: None,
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

    /// By their numbers, and so the oldest first. A finished tournament may have only the latest,
    /// and each entrant's latest, until [all are loaded](TournamentState::load_all_pairings).
    pub fn pairings(&self) -> &[Pairing] {
        &self.stored.pairings
    }

    /// `None` also if the pairing is not loaded.
    pub fn pairing(&self, number: PairingNumber) -> Option<&Pairing> {
        let pairings = self.pairings();
        let at_own_index = pairings.get(number).filter(|pairing| pairing.number == number);
        at_own_index.or_else(|| {
            let index = pairings.binary_search_by_key(&number, |pairing| pairing.number).ok()?;
            Some(&pairings[index])
        })
    }

    /// The pairing that a request names. All pairings must be loaded.
    pub fn find_pairing(&self, wire_number: u32) -> Result<&Pairing> {
        let number = (wire_number as usize).checked_sub(1);
        let pairing = number.and_then(|number| self.pairing(number)).filter(|it| !it.taken_back);
        pairing.ok_or_else(|| Code::BadRequest.because("there is no such pairing"))
    }

    /// How many pairings have a result.
    pub fn results_count(&self) -> u32 {
        let made = self.pairings().last().map_or(0, Pairing::wire_number);
        let taken_back = self.pairings().iter().filter(|pairing| pairing.taken_back).count();
        made - taken_back as u32 - self.header().playing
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
        self.pairing(self.table.rows[entrant].latest_pairing?).filter(|it| !it.taken_back)
    }

    pub fn is_latest(&self, pairing: &Pairing, entrant: EntrantNumber) -> bool {
        self.table.rows[entrant].latest_pairing == Some(pairing.number)
    }

    pub fn has_been_paired(&self, entrant: EntrantNumber) -> bool {
        self.table.rows[entrant].latest_pairing.is_some()
    }

    /// The pairings without a result, the newest first.
    pub fn unscored_pairings(&self) -> impl Iterator<Item = &Pairing> {
        let newest_first = self.stored.pairings.iter().rev();
        // The header counts them, so a long arena's early pairings need not be looked at.
        newest_first.filter(|pairing| pairing.points.is_none()).take(self.header().playing as usize)
    }

    pub fn is_organiser(&self, player: &PlayerId) -> bool {
        self.stored.organisers.contains(player)
            || self.member(player).is_some_and(|it| it.is_teacher)
    }

    /// `None` unless it is a class's tournament, and the player is in that class.
    pub fn member(&self, player: &PlayerId) -> Option<&ClassMember> {
        self.members.iter().flatten().find(|member| member.player_id == *player)
    }

    /// Whether the entrant's player is banned or deleted, or has left the tournament's class.
    pub fn is_shut_out(&self, entrant: &Entrant) -> bool {
        entrant.is_banned
            || entrant.player.kind == PlayerKind::Deleted
            || self.check_visible_to(Some(&entrant.player.id)).is_err()
    }

    /// To anybody outside its class, a class's tournament does not exist.
    pub fn check_visible_to(&self, viewer: Option<&PlayerId>) -> Result<()> {
        let is_member = viewer.is_some_and(|viewer| self.member(viewer).is_some());
        if self.header().terms.class_id.is_some() && !is_member {
            return Err(Code::TournamentNotFound.into());
        }
        Ok(())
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
        saving::complete(&mut edit, &self.stored, &self.table);
        edit.header.touched_at = Timestamp::now();
        let edit = sql::edits::write_edit(&self.db, edit).await?;
        self.note_changes(&edit);
        self.apply(edit);
        Ok(())
    }

    /// The members of the tournament's class, if they have changed since they were last followed.
    pub async fn changed_members(&self) -> Result<Option<Vec<ClassMember>>> {
        let Some(class) = &self.header().terms.class_id else { return Ok(None) };
        let members = Some(sql::classes::members_of(&self.db, class).await?);
        Ok(if members == self.members { None } else { members })
    }

    /// Gives the entrants their names in the class, and removes those who have left it.
    pub async fn follow_members(&mut self, members: Vec<ClassMember>) -> Result<()> {
        let mut edit = self.edit();
        for entrant in self.entrants() {
            match members.iter().find(|member| member.player_id == entrant.player.id) {
                Some(member) if member.name != entrant.name => {
                    edit.entrants.push(Entrant { name: member.name.clone(), ..entrant.clone() });
                }
                None if !self.is_finished() && entrant.state != EntrantState::Removed => {
                    edit.entrants.push(entrant.in_state(EntrantState::Removed));
                }
                _ => {}
            }
        }
        if !edit.entrants.is_empty() {
            self.save(edit).await?;
        }
        // A teacher who is deleted leaves the class, and so no longer leads to its tournaments.
        if let Some(maker) = self.header().maker.as_ref().map(|maker| maker.id.clone()) {
            self.reload_player(&maker).await?;
        }
        self.members = Some(members);
        self.mark_changed();
        Ok(())
    }

    /// Notes which lists of tournaments a stored edit has changed. A duel's result changes only a
    /// class's table.
    fn note_changes(&self, Edit { header, entrants, new_organiser, is_reopening, .. }: &Edit) {
        let changes = self.db.changes();
        changes.note(header.terms.class_id.clone().map(Subject::Class));
        if header.summary(header.touched_at) != self.stored.header.summary(header.touched_at) {
            changes.note([Subject::Tournament(header.id.clone())]);
            changes.note((!header.terms.private).then_some(Subject::PublicTournaments));
        }
        // A place may have moved from one player to another.
        let before = entrants.iter().filter_map(|entrant| self.stored.entrants.get(entrant.number));
        let players = entrants.iter().chain(before).map(|entrant| &entrant.player.id);
        changes.note(players.chain(new_organiser).cloned().map(Subject::TournamentsOf));
        if *is_reopening {
            // It is in nobody's list of current tournaments, so no list follows it any more.
            let entrants = self.entrants().iter().map(|entrant| &entrant.player.id);
            let members = self.members.iter().flatten().map(|member| &member.player_id);
            let everybody = entrants.chain(members).chain(self.organisers());
            changes.note(everybody.cloned().map(Subject::TournamentsOf));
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

    /// Reads the pairings that a finished tournament was loaded without. An edit to any pairing
    /// needs them all.
    pub async fn load_all_pairings(&mut self) -> Result<()> {
        if !self.stored.has_all_pairings {
            self.stored.pairings = sql::pairings::all(&self.db, &self.header().id).await?;
            self.stored.has_all_pairings = true;
        }
        Ok(())
    }

    /// Notes which games a pairing has so far, and for whom the latest is waiting.
    pub(super) fn note_games(
        &mut self,
        pairing: PairingNumber,
        game_ids: Vec<GameId>,
        missing: Vec<EntrantNumber>,
    ) {
        let known = &mut self.stored.pairings[pairing];
        if known.game_ids != game_ids || known.missing != missing {
            known.game_ids = game_ids;
            known.missing = missing;
            self.mark_changed();
        }
    }

    /// Reads again whether the entrants who are marked as banned still are, and whether `suspect`
    /// is. Nothing announces that a ban has been lifted.
    pub async fn reload_bans(&mut self, suspect: Option<&PlayerId>) -> Result<()> {
        let marked = self.entrants().iter().filter(|entrant| entrant.is_banned);
        let ids: Vec<_> = marked.map(|entrant| &entrant.player.id).chain(suspect).collect();
        if ids.is_empty() {
            return Ok(());
        }
        let banned = sql::banned_among(&self.db, &ids).await?;
        let mut has_changed = false;
        for entrant in &mut self.stored.entrants {
            let is_banned = banned.contains(&entrant.player.id);
            has_changed |= entrant.is_banned != is_banned;
            entrant.is_banned = is_banned;
        }
        if has_changed {
            self.mark_changed();
        }
        Ok(())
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
