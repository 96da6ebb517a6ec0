//! The user's own part in a tournament, in words.

use catchme_protocol::{Entrant, EntrantState, Pairing, PairingSystem, TournamentStatus};
use jiff::Timestamp;

use super::name;
use crate::tournament_entry::unfinished_duel;

/// The name that the user plays under and, after the start, their place and points. `None` if they
/// are not in the table.
pub fn name_and_place(me: &Entrant) -> Option<String> {
    let row = me.standing.as_ref().filter(|row| row.rank > 0)?;
    let name = name(&row.player);
    Some(match me.tournament.status {
        TournamentStatus::Open => say!("you-entered", name = name),
        _ => say!("your-place", name = name, rank = row.rank, points = row.points),
    })
}

/// What the user is waiting for, or what they can do. `now` is the server's time.
pub fn status(me: &Entrant, now: Timestamp) -> String {
    let tournament = &me.tournament;
    if tournament.status == TournamentStatus::Finished {
        return say!("error-tournament_over");
    }
    match me.standing.as_ref().map(|row| row.state) {
        None if tournament.can_enter => say!("how-to-enter"),
        None => say!("entry-is-closed"),
        Some(EntrantState::Removed) => say!("error-entry_closed", why = "removed"),
        Some(EntrantState::Withdrawn) if tournament.can_enter => say!("how-to-come-back"),
        Some(EntrantState::Withdrawn) => say!("you-left"),
        // A duel that has begun is played out, even by somebody who has been paused since.
        Some(_) if let Some(duel) = unfinished_duel(me) => duel_status(duel, me),
        Some(_) if tournament.paused_at.is_some() => say!("await-resumption"),
        Some(_) if tournament.ends_at.is_some_and(|end| end <= now) => say!("await-end"),
        Some(EntrantState::Held) => say!("error-entry_closed", why = "held"),
        Some(EntrantState::Paused) => say!("you-are-paused"),
        Some(_) => status_between_duels(me),
    }
}

fn status_between_duels(me: &Entrant) -> String {
    let tournament = &me.tournament;
    let has_bye = me
        .pairing
        .as_ref()
        .is_some_and(|it| it.players.len() == 1 && it.round == tournament.round && !it.void);
    if tournament.terms.on_paper && !has_bye {
        say!("await-paper")
    } else if tournament.status == TournamentStatus::Open {
        say!("await-start")
    } else if has_bye {
        say!("you-have-bye", system = tournament.terms.system)
    } else if !tournament.pairs_more {
        say!("await-end")
    } else if tournament.terms.system == PairingSystem::Arena {
        say!("await-opponent")
    } else {
        say!("await-round")
    }
}

/// A duel does not start while either player is still in another timed game.
fn duel_status(duel: &Pairing, me: &Entrant) -> String {
    let my_id = me.player_id.clone().unwrap_or_default();
    let opponent = duel.players.iter().find(|player| player.id != my_id);
    let name = opponent.map(name).unwrap_or_default();
    if me.tournament.terms.on_paper {
        say!("duel-is-on-paper", name = name)
    } else if duel.missing.contains(&my_id) {
        say!("duel-misses-you", name = name)
    } else if duel.waiting_for.is_empty() {
        say!("duel-is-on", name = name)
    } else if duel.waiting_for.contains(&my_id) {
        say!("duel-awaits-you", name = name)
    } else {
        say!("duel-awaits-them", name = name)
    }
}
