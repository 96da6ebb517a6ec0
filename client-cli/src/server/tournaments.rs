//! The routes about tournaments.

use catchme_protocol::{
    Entrant, EntrantChange, EntrantState, Entry, JoinCode, PlayerId, Tournament, TournamentId,
    TournamentSummary,
};
use reqwest::Method;

use super::Api;
use crate::failure::Result;

/// Longer than any code, so that a mistyped one is still refused as a code, and shorter than an id.
const MOST_DIGITS: usize = 12;
const PASS_DIGITS: usize = 8;

impl Api {
    /// The id of the tournament that `target` is the code or the id of. A pass is redeemed.
    pub async fn find_tournament(&self, target: &str) -> Result<TournamentId> {
        if !is_code(target) {
            return Ok(self.tournament(&target.into(), None, Some(1)).await?.summary.id);
        }
        let body = JoinCode { code: target.to_owned() };
        let found = self.post::<TournamentSummary>(&["codes"], &body).await;
        Ok(found?.id)
    }

    /// With one page of its table.
    pub async fn tournament(
        &self,
        id: &TournamentId,
        offset: Option<&str>,
        limit: Option<u32>,
    ) -> Result<Tournament> {
        let request = self.request(Method::GET, &["tournaments", id]);
        let request = request.query(&[("offset", offset)]).query(&[("limit", limit)]);
        self.answer(request).await
    }

    pub async fn entrant(&self, id: &TournamentId, player_id: &PlayerId) -> Result<Entrant> {
        self.get(&["tournaments", id, "players", player_id]).await
    }

    /// Without a name, the player keeps the one that they have.
    pub async fn enter(&self, id: &TournamentId, name: Option<String>) -> Result<Entrant> {
        let entry = Entry { name };
        self.post(&["tournaments", id, "players"], &entry).await
    }

    /// Pauses or resumes.
    pub async fn set_entrant(
        &self,
        id: &TournamentId,
        player_id: &PlayerId,
        state: EntrantState,
    ) -> Result<()> {
        let change = EntrantChange { state: Some(state), name: None };
        let request = self.request(Method::PATCH, &["tournaments", id, "players", player_id]);
        self.text(request.json(&change)).await.map(drop)
    }

    pub async fn withdraw_entrant(&self, id: &TournamentId, player_id: &PlayerId) -> Result<()> {
        let request = self.request(Method::DELETE, &["tournaments", id, "players", player_id]);
        self.text(request).await.map(drop)
    }
}

/// Whether it is meant for a tournament's code or a pass, which may be typed in groups.
pub fn is_code(text: &str) -> bool {
    count_digits(text).is_some_and(|count| (1..=MOST_DIGITS).contains(&count))
}

/// Whether it would give its bearer a seat, for which they need a token.
pub fn is_pass(text: &str) -> bool {
    count_digits(text) == Some(PASS_DIGITS)
}

/// `None` if there is anything else but gaps.
fn count_digits(text: &str) -> Option<usize> {
    let digits = text.replace([' ', '-'], "");
    digits.bytes().all(|byte| byte.is_ascii_digit()).then_some(digits.len())
}
