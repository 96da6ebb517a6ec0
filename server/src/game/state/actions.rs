//! What a player may do, and when.

use catchme_protocol::{Offers, Outcome, Reason, Role, WallId};
use catchme_rules::IllegalLine;
use serde_json::json;
use tokio::time::Instant;

use super::{GameState, Step};
use crate::base::error::{Code, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move { version: u32, wall: WallId },
    Resign,
    Abort,
    Claim,
    Rematch,
    OfferTakeback { version: u32 },
    AcceptTakeback { version: u32 },
    Decline,
}

impl GameState {
    /// What `action`, arriving from `role` at `now`, leads to. Settle [`GameState::due`] first.
    pub fn decide(&self, role: Role, action: Action, now: Instant) -> Result<Step> {
        if let Action::Move { version, .. }
        | Action::OfferTakeback { version }
        | Action::AcceptTakeback { version } = action
            && version != self.sheet.version
        {
            return Err(Code::StaleMove.with(json!({"version": self.sheet.version})));
        }
        match (action, self.sheet.turn()) {
            (Action::Decline, _) => Ok(Step::Offer(Offers::default())),
            (Action::Rematch, None) => self.rematch(role),
            (Action::Rematch, Some(_)) => Err(Code::GameNotOver.into()),
            (_, None) => Err(Code::GameOver.into()),
            (Action::Move { wall, .. }, Some(mover)) if mover == role => {
                self.cross(role, wall, now)
            }
            (Action::Move { .. }, _) => Err(Code::NotYourTurn.into()),
            (Action::Resign, _) => Ok(Step::End(Outcome::lost_by(role, Reason::Resigned))),
            (Action::Abort, _) if self.sheet.both_have_moved() => Err(Code::TooLateToAbort.into()),
            (Action::Abort, _) => Ok(Step::End(self.called_off_by(role, Reason::Resigned))),
            (Action::Claim, Some(mover))
                if mover != role && self.claim_at().is_some_and(|at| at <= now) =>
            {
                Ok(Step::End(Outcome::lost_by(mover, Reason::Abandoned)))
            }
            (Action::Claim, _) => {
                Err(Code::CannotClaim.with(json!({"grace_s": self.waits.claim.as_secs()})))
            }
            (Action::OfferTakeback { .. }, _) if self.level(role.other()).is_some() => {
                self.take_back(role)
            }
            (Action::OfferTakeback { .. }, _) => {
                self.take_back(role)?;
                Ok(Step::Offer(Offers { takeback: Some(role), rematch: None }))
            }
            (Action::AcceptTakeback { .. }, _) if self.offers.takeback == Some(role.other()) => {
                self.take_back(role.other())
            }
            (Action::AcceptTakeback { .. }, _) => {
                Err(Code::NoTakeback.with(json!({"why": "no_offer"})))
            }
        }
    }

    /// The ending when `role` is banned or deleted.
    pub fn forfeited_by(&self, role: Role) -> Outcome {
        let lost = Outcome::lost_by(role, Reason::Abandoned);
        if self.sheet.both_have_moved() { lost } else { self.called_off_by(role, lost.reason) }
    }

    /// An abort, but for a duel's second game, where that would be a way out of a lost duel.
    pub(super) fn called_off_by(&self, role: Role, reason: Reason) -> Outcome {
        if self.sheet.is_second_game() { Outcome::lost_by(role, reason) } else { Outcome::ABORTED }
    }

    fn cross(&self, role: Role, wall: WallId, now: Instant) -> Result<Step> {
        let ply = self.sheet.plies.len() + 1;
        let next = self.sheet.position.play(&self.sheet.house.plan, wall);
        let next = next.map_err(|why| IllegalLine { ply, wall, why })?;
        Ok(Step::Move(self.timed(role, wall, now), next))
    }

    fn rematch(&self, role: Role) -> Result<Step> {
        if let Some(id) = &self.sheet.next_game_id {
            Err(Code::AlreadyContinued.with(json!({"next_game_id": id})))
        } else if self.offers.rematch == Some(role.other()) || self.level(role.other()).is_some() {
            Ok(Step::Rematch)
        } else {
            Ok(Step::Offer(Offers { rematch: Some(role), takeback: None }))
        }
    }

    /// Undoes `role`'s last move, and the reply to it if there was one.
    fn take_back(&self, role: Role) -> Result<Step> {
        if self.sheet.is_rated() {
            return Err(Code::NoTakeback.with(json!({"why": "rated"})));
        }
        let last = (0..self.sheet.plies.len()).rfind(|&ply| Role::to_move_after(ply) == role);
        last.map(Step::TakeBack).ok_or_else(|| Code::NoTakeback.with(json!({"why": "no_move"})))
    }
}
