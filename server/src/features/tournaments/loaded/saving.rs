//! What follows from an edit, and so is stored with it: the header's counts, which rounds are void,
//! and a finished tournament's table.

use std::collections::{BTreeMap, BTreeSet};

use catchme_protocol::{Decision, TournamentStatus};

use crate::features::tournaments::rules::{Pairing, StoredTournament, Table, is_void_round};
use crate::features::tournaments::sql::edits::Edit;

/// `stored` and `table` are as they are before the edit. If the edit has any pairings, `stored` must
/// have all of the tournament's.
pub fn complete(edit: &mut Edit, stored: &StoredTournament, table: &Table) {
    if !edit.header.is_arena() {
        update_void_rounds(edit, stored);
    }
    update_counts(edit, stored, table);
    let was_finished = stored.header.status == TournamentStatus::Finished;
    let is_finished = edit.header.status == TournamentStatus::Finished;
    if was_finished != is_finished || is_finished && !edit.pairings.is_empty() {
        update_final_table(edit, stored);
    }
}

pub fn replace_or_push<T>(list: &mut Vec<T>, index: usize, item: T) {
    match list.get_mut(index) {
        Some(place) => *place = item,
        None => list.push(item),
    }
}

/// All the tournament's pairings, as they will be after the edit.
fn pairings_after<'a>(edit: &'a Edit, stored: &'a StoredTournament) -> Vec<&'a Pairing> {
    let mut pairings = Vec::from_iter(&stored.pairings);
    for pairing in &edit.pairings {
        replace_or_push(&mut pairings, pairing.number, pairing);
    }
    pairings
}

fn update_void_rounds(edit: &mut Edit, stored: &StoredTournament) {
    let rounds: BTreeSet<_> = edit.pairings.iter().map(|pairing| pairing.round).collect();
    let mut changed = Vec::new();
    for round in rounds {
        let mut pairings = pairings_after(edit, stored);
        pairings.retain(|pairing| pairing.round == round);
        let void = is_void_round(pairings.iter().copied());
        pairings.retain(|pairing| pairing.void != void);
        changed.extend(pairings.into_iter().map(|pairing| Pairing { void, ..pairing.clone() }));
    }
    let all = edit.pairings.drain(..).chain(changed);
    let by_number: BTreeMap<_, _> = all.map(|pairing| (pairing.number, pairing)).collect();
    edit.pairings = by_number.into_values().collect();
}

fn update_counts(edit: &mut Edit, stored: &StoredTournament, table: &Table) {
    let Edit { header, entrants, pairings, .. } = edit;
    for entrant in entrants {
        let row = table.rows.get(entrant.number).copied().unwrap_or_default();
        let had_row = row.rank > 0;
        let will_have_row = !entrant.has_gone() || row.latest_pairing.is_some();
        header.players = header.players + u32::from(will_have_row) - u32::from(had_row);
    }
    let mut is_revision = false;
    for pairing in pairings {
        let before = stored.pairings.get(pairing.number);
        let was_unscored = before.is_some_and(|before| before.points.is_none());
        let is_unscored = pairing.points.is_none();
        header.playing = header.playing + u32::from(is_unscored) - u32::from(was_unscored);
        let had_result = before.is_some() && !was_unscored;
        is_revision |=
            had_result || pairing.taken_back || pairing.decided == Some(Decision::OnPaper);
    }
    header.revision += u32::from(is_revision);
}

/// Gives each entrant their final row, or takes it away if the tournament runs again. A tournament
/// in which no result counts gives no ranks.
fn update_final_table(edit: &mut Edit, stored: &StoredTournament) {
    let mut entrants = stored.entrants.clone();
    for entrant in edit.entrants.drain(..) {
        replace_or_push(&mut entrants, entrant.number, entrant);
    }
    let pairings = pairings_after(edit, stored);
    let table = Table::work_out(edit.header.terms.system, &entrants, &pairings);
    let gives_ranks = edit.header.status == TournamentStatus::Finished
        && pairings.iter().any(|pairing| pairing.counts());
    for (mut entrant, row) in entrants.into_iter().zip(table.rows) {
        entrant.final_row = (gives_ranks && row.rank > 0).then_some(row);
        if stored.entrants.get(entrant.number) != Some(&entrant) {
            edit.entrants.push(entrant);
        }
    }
}
