//! The user's own part in a tournament, in words.

use catchme_protocol::{Entrant, EntrantState, Pairing, PairingSystem, PlayerId, TournamentStatus};
use jiff::Timestamp;

use crate::words::catalog;

/// The name that they play under, with their place once there are places.
pub fn seat(me: &Entrant) -> Option<String> {
    let row = me.standing.as_ref().filter(|row| row.rank > 0)?;
    let name = catalog().player(&row.player);
    Some(match me.tournament.status {
        TournamentStatus::Open => say!("you-entered", name = name),
        _ => say!("your-place", name = name, rank = row.rank, points = row.points),
    })
}

/// What they are waiting for, or can do about it. `now` is the server's time.
pub fn status(me: &Entrant, now: Timestamp) -> String {
    let tournament = &me.tournament;
    let in_play = me.pairing.as_ref().filter(|pairing| pairing.points.is_none());
    let has_bye = |it: &Pairing| it.players.len() == 1 && it.round == tournament.round;
    match (me.standing.as_ref().map(|row| row.state), in_play) {
        _ if tournament.status == TournamentStatus::Finished => say!("error-tournament_over"),
        (Some(EntrantState::Removed), _) => say!("error-entry_closed", why = "removed"),
        (None, _) if tournament.can_enter => say!("how-to-enter"),
        (None, _) => say!("entry-is-closed"),
        (Some(EntrantState::Withdrawn), _) if tournament.can_enter => say!("how-to-come-back"),
        (Some(EntrantState::Withdrawn), _) => say!("you-left"),
        (_, Some(pairing)) => duel_status(pairing, &me.player_id.clone().unwrap_or_default()),
        _ if tournament.ends_at.is_some_and(|at| at <= now) => say!("await-end"),
        (Some(EntrantState::Held), _) => say!("error-entry_closed", why = "held"),
        (Some(EntrantState::Paused), _) => say!("you-are-paused"),
        _ if tournament.status == TournamentStatus::Open => say!("await-start"),
        _ if tournament.terms.system == PairingSystem::Arena => say!("await-opponent"),
        _ if me.pairing.as_ref().is_some_and(has_bye) => {
            say!("you-have-bye", system = tournament.terms.system)
        }
        _ if Some(tournament.round) == tournament.terms.rounds => say!("await-end"),
        _ => say!("await-round"),
    }
}

fn duel_status(pairing: &Pairing, my_id: &PlayerId) -> String {
    let other = pairing.players.iter().find(|player| player.id != *my_id);
    let name = other.map(|player| catalog().player(player)).unwrap_or_default();
    match &pairing.waiting_for[..] {
        [] => say!("duel-is-on", name = name),
        busy if busy.iter().any(|id| id == my_id) => say!("duel-awaits-you", name = name),
        _ => say!("duel-awaits-them", name = name),
    }
}
