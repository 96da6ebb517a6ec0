//! What a tournament's screen knows.

use catchme_protocol::{
    ClientMessage, Entrant, GameId, Pairing, PlayerId, Tournament, TournamentId,
};
use tokio::time::Instant;

use crate::connection::Connection;
use crate::job::Job;
use crate::phrases::tournament::latest_pairing;
use crate::tournament_entry;
use crate::widgets::menu::Menu;

/// As many rows of the table as fit a terminal of 80 by 24.
pub const ROWS_PER_PAGE: u32 = 15;

pub struct TournamentScreen {
    pub(super) id: TournamentId,
    /// The page of the table that was last asked for, from 0.
    pub(super) page_index: u32,
    /// The tournament, with the page of its table that was last received.
    pub(super) tournament: Option<Box<Tournament>>,
    /// When `tournament` came. Its countdowns run from then.
    pub(super) received_at: Instant,
    /// The user's own part in the tournament.
    pub(super) entrant: Option<Box<Entrant>>,
    pub(super) menu: Menu<PlayerId>,
    pub(super) mode: Mode,
    /// Enters, pauses, resumes or leaves.
    pub(super) changing_entry: Job<()>,
}

pub enum Mode {
    Reading,
    /// The user is typing a name to enter under.
    TypingName(String),
    ConfirmingLeave,
}

impl TournamentScreen {
    pub fn new(id: TournamentId, asks_for_name: bool) -> TournamentScreen {
        TournamentScreen {
            id,
            page_index: 0,
            tournament: None,
            received_at: Instant::now(),
            entrant: None,
            menu: Menu::default(),
            mode: if asks_for_name { Mode::TypingName(String::new()) } else { Mode::Reading },
            changing_entry: Job::default(),
        }
    }

    pub fn id(&self) -> &TournamentId {
        &self.id
    }

    /// Asks for the page of the table and for the user's own part, now and whenever they change.
    pub(super) fn watch(&self, connection: &Connection) {
        connection.send(ClientMessage::WatchTournament {
            tournament_id: self.id.clone(),
            offset: self.page_index * ROWS_PER_PAGE,
            limit: Some(ROWS_PER_PAGE),
        });
        connection.watch_own_entrant(&self.id);
    }

    /// The page that is being read counts even if its last players have left, so that the user can
    /// still turn back from it.
    pub(super) fn page_count(&self) -> u32 {
        let players = self.tournament.as_ref().map_or(0, |tournament| tournament.summary.players);
        players.div_ceil(ROWS_PER_PAGE).max(self.page_index + 1)
    }

    pub(super) fn my_current_game(&self) -> Option<&GameId> {
        tournament_entry::current_game(self.entrant.as_ref()?)
    }

    /// The latest duel of the player under the cursor.
    pub(super) fn chosen_pairing(&self) -> Option<&Pairing> {
        latest_pairing(self.tournament.as_ref()?, &self.menu.chosen()?)
    }

    /// The latest game of the player under the cursor.
    pub(super) fn chosen_game(&self) -> Option<&GameId> {
        self.chosen_pairing()?.game_ids.last()
    }
}
