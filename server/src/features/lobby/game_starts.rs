//! What the start of a game does to lobbies, however the game came about.
//!
//! Nobody is in two timed games, so a timed game withdraws its players' other timed lobbies. The
//! private ones are removed in the transaction that stores the game, so that no crash can leave them
//! open. Memory then follows what that transaction did.

use std::sync::Arc;

use catchme_protocol::{ByRole, GameId, Lobby, LobbyEnd, PlayerId, Role};

use super::{OpenLobbies, sql};
use crate::db::{Tx, Written};
use crate::features::games::Start;
use crate::features::matches::{AfterStart, StartHook};

impl OpenLobbies {
    pub fn start_hook(self: &Arc<Self>) -> StartHook {
        let open = self.clone();
        Arc::new(move |tx: &Tx, start: &Start| {
            let withdrawn_private = close_stored_lobbies(tx, start)?;
            let open = open.clone();
            let sheet = &start.sheet;
            let is_timed = sheet.is_timed();
            let game_id = sheet.id.clone();
            let players = ByRole::from_fn(|role| sheet.players[role].id.clone());
            let after_start: AfterStart = Box::new(move || {
                if is_timed {
                    open.withdraw_for_timed_game(&game_id, &players, withdrawn_private);
                }
            });
            Ok(after_start)
        })
    }

    fn withdraw_for_timed_game(
        &self,
        game_id: &GameId,
        players: &ByRole<PlayerId>,
        mut withdrawn: Vec<GameId>,
    ) {
        // The lobby that has become this game is removed by whoever took it.
        let is_withdrawn = |lobby: &Lobby| {
            !lobby.terms.private && lobby.terms.clock.is_some() && lobby.id != *game_id
        };
        for role in Role::BOTH {
            withdrawn.extend(self.ids_hosted_by(&players[role], is_withdrawn));
        }
        for id in withdrawn {
            self.close(&id, LobbyEnd::Withdrawn);
        }
    }
}

/// Returns the ids of the private lobbies that the game withdraws.
fn close_stored_lobbies(tx: &Tx, start: &Start) -> Written<Vec<GameId>> {
    let sheet = &start.sheet;
    let ByRole { gangster, sheriff } = &sheet.players;
    // A second game or a rematch comes from no lobby, and is no new meeting of its players.
    let is_new_meeting = start.previous_seq.is_none();
    if is_new_meeting {
        sql::delete_row(tx, &sheet.id)?;
    }
    let mut withdrawn = Vec::new();
    // People play the computer while they wait for a friend, so such a game leaves private lobbies.
    if sheet.is_timed() && sheet.computer_role().is_none() {
        withdrawn = sql::withdraw_timed(tx, [&gangster.id, &sheriff.id])?;
    }
    if is_new_meeting {
        sql::challenges::restart_count(tx, &gangster.id, &sheriff.id)?;
        sql::challenges::restart_count(tx, &sheriff.id, &gangster.id)?;
    }
    Ok(withdrawn)
}
