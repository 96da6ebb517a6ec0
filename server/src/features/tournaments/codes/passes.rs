//! The passes that have been issued. They are only in memory, so a restart ends them all.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use catchme_protocol::{PlayerId, TournamentId};

use crate::features::tournaments::rules::EntrantNumber;

pub const PASS_LASTS: Duration = Duration::from_mins(10);

/// What a pass gives to whoever redeems it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grant {
    Entrant(EntrantNumber),
    OrganisersRights,
}

#[derive(Clone)]
pub struct Pass {
    pub tournament_id: TournamentId,
    pub grant: Grant,
    /// Whoever has redeemed the pass can send it again, in case the answer was lost.
    pub used_by: Option<PlayerId>,
    issued_at: Instant,
}

#[derive(Default)]
pub struct Passes {
    by_digits: HashMap<String, Pass>,
}

impl Passes {
    /// Returns the pass's eight digits. Each grant has one pass at a time: asking again for an
    /// unused pass gives the same digits, and starts their ten minutes again.
    pub fn issue(&mut self, tournament_id: TournamentId, grant: Grant) -> String {
        let is_for_same = |pass: &Pass| pass.tournament_id == tournament_id && pass.grant == grant;
        self.by_digits.retain(|_, pass| !(is_for_same(pass) && pass.used_by.is_some()));
        let digits = match self.by_digits.iter().find(|(_, pass)| is_for_same(pass)) {
            Some((digits, _)) => digits.clone(),
            None => self.draw_free_digits(),
        };
        let pass = Pass { tournament_id, grant, used_by: None, issued_at: Instant::now() };
        self.by_digits.insert(digits.clone(), pass);
        digits
    }

    /// `None` if there is no such pass, or it has lapsed, or somebody other than `bearer` has used
    /// it.
    pub fn find(&self, digits: &str, bearer: Option<&PlayerId>) -> Option<Pass> {
        let pass = self.by_digits.get(digits)?;
        let is_used_by_another = pass.used_by.is_some() && pass.used_by.as_ref() != bearer;
        if is_used_by_another || pass.issued_at.elapsed() >= PASS_LASTS {
            return None;
        }
        Some(pass.clone())
    }

    pub fn mark_used(&mut self, digits: &str, bearer: PlayerId) {
        if let Some(pass) = self.by_digits.get_mut(digits) {
            pass.used_by = Some(bearer);
        }
    }

    pub fn forget_lapsed(&mut self) {
        self.by_digits.retain(|_, pass| pass.issued_at.elapsed() < PASS_LASTS);
    }

    fn draw_free_digits(&self) -> String {
        loop {
            let digits = rand::random_range(10_000_000..100_000_000).to_string();
            if !self.by_digits.contains_key(&digits) {
                return digits;
            }
        }
    }
}
