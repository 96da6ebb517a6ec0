//! The routes about tournaments.

use catchme_protocol::{
    Entrant, EntrantChange, EntrantState, Entry, JoinCode, PlayerId, Tournament, TournamentId,
    TournamentSummary,
};
use reqwest::Method;

use super::api::Api;
use crate::failure::Result;

/// A code has six digits and a pass eight. Up to this many are still sent as a code, so that the
/// user hears of a mistyped code rather than of an unknown id. An id is longer.
const MAX_CODE_DIGITS: usize = 12;
const PASS_DIGITS: usize = 8;

impl Api {
    /// Finds a tournament by its id, its code or a pass. A pass also gives the user its seat.
    pub async fn find_tournament(&self, id_or_code: &str) -> Result<TournamentId> {
        let summary: TournamentSummary = if is_code_or_pass(id_or_code) {
            self.post(&["codes"], &JoinCode { code: id_or_code.to_owned() }).await?
        } else {
            self.tournament(&id_or_code.into(), None, Some(1)).await?.summary
        };
        Ok(summary.id)
    }

    /// A tournament with one page of its table: up to `limit` rows, after the first `offset`.
    pub async fn tournament(
        &self,
        id: &TournamentId,
        offset: Option<&str>,
        limit: Option<u32>,
    ) -> Result<Tournament> {
        let request = self.request(Method::GET, &["tournaments", id]);
        self.fetch_json(request.query(&[("offset", offset)]).query(&[("limit", limit)])).await
    }

    /// A player's part in a tournament. They need not have entered it.
    pub async fn entrant(&self, id: &TournamentId, player_id: &PlayerId) -> Result<Entrant> {
        self.get(&["tournaments", id, "players", player_id]).await
    }

    /// Without a `name`, the user enters under the name that they have.
    pub async fn enter_tournament(
        &self,
        id: &TournamentId,
        name: Option<String>,
    ) -> Result<Entrant> {
        self.post(&["tournaments", id, "players"], &Entry { name }).await
    }

    /// Pauses or resumes a player.
    pub async fn set_entrant_state(
        &self,
        id: &TournamentId,
        player_id: &PlayerId,
        state: EntrantState,
    ) -> Result<()> {
        let change = EntrantChange { state: Some(state), name: None };
        let request = self.request(Method::PATCH, &["tournaments", id, "players", player_id]);
        self.execute(request.json(&change)).await
    }

    pub async fn withdraw_entrant(&self, id: &TournamentId, player_id: &PlayerId) -> Result<()> {
        self.delete(&["tournaments", id, "players", player_id]).await
    }
}

/// Whether `text` looks like a tournament's code or a pass, such as `482913` or `4829-1301`.
pub fn is_code_or_pass(text: &str) -> bool {
    matches!(count_digits(text), Some(1..=MAX_CODE_DIGITS))
}

/// Whether `text` looks like a pass. Using one needs a player, to whom it gives a seat.
pub fn is_pass(text: &str) -> bool {
    count_digits(text) == Some(PASS_DIGITS)
}

/// `None` if `text` has anything but digits, spaces and hyphens.
fn count_digits(text: &str) -> Option<usize> {
    let digits = text.replace([' ', '-'], "");
    digits.bytes().all(|byte| byte.is_ascii_digit()).then_some(digits.len())
}
