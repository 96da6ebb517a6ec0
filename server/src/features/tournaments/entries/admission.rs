//! Who may enter a tournament, come back to it, or pause in it.

use catchme_protocol::{EntrantState, Player, PlayerId};
use jiff::Timestamp;

use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::features::tournaments::loaded::TournamentState;
use crate::features::tournaments::rules::{Entrant, entry_closed};

/// Whether a newcomer can enter, or somebody who has gone can come back. `earlier` is the entrant
/// that the player was before. If an organiser asks, neither a lock nor a removal is in the way.
pub fn check_admission(
    state: &TournamentState,
    player: &Player,
    earlier: Option<&Entrant>,
    by_organiser: bool,
) -> Result<()> {
    let header = state.header();
    header.check_unfinished()?;
    header.check_kind_of(player)?;
    if !by_organiser && earlier.is_some_and(|entrant| entrant.state == EntrantState::Removed) {
        return Err(entry_closed("removed"));
    }
    if !by_organiser && header.locked {
        return Err(entry_closed("locked"));
    }
    match earlier {
        None if state.entrants().len() >= limits::ENTRIES => {
            Err(Error::too_many("entrants", limits::ENTRIES))
        }
        // Whoever still has their row takes no more room.
        Some(entrant) if state.has_row(entrant.number) => Ok(()),
        _ => header.check_room(1, Timestamp::now()),
    }
}

/// The state that the entrant gets when `asker` wants them active or paused. A pause that an
/// organiser imposes is called `Held`, and only an organiser can lift it.
pub fn state_after_request(
    state: &TournamentState,
    entrant: &Entrant,
    asker: &PlayerId,
    wanted: EntrantState,
) -> Result<EntrantState> {
    state.header().check_unfinished()?;
    let by_organiser = state.is_organiser(asker);
    let is_held = entrant.state == EntrantState::Held;
    match wanted {
        EntrantState::Active => {
            if is_held && !by_organiser {
                return Err(entry_closed("held"));
            }
            if entrant.has_gone() {
                check_admission(state, &entrant.player, Some(entrant), by_organiser)?;
            }
            Ok(EntrantState::Active)
        }
        EntrantState::Paused if entrant.has_gone() => Err(Code::NotEntered.into()),
        EntrantState::Paused if is_held || entrant.player.id != *asker => Ok(EntrantState::Held),
        EntrantState::Paused => Ok(EntrantState::Paused),
        _ => Err(Code::BadRequest.because("`state` must be `active` or `paused`")),
    }
}
