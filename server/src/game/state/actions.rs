//! What a player may do, and when. Clients are told the answer, and keep no copy of these rules.

use catchme_protocol::{self as wire, Offers, Outcome, PlayerKind, Reason, Role, WallId};
use catchme_rules::IllegalLine;
use serde_json::json;
use tokio::time::Instant;

use super::{GameState, Step};
use crate::base::error::{Code, Error};
use crate::base::limits;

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

/// Why an action is not allowed. Unlike an [`Error`], it costs nothing to make, which matters
/// because every action is tried after every move.
#[derive(Clone, Copy, Debug)]
pub enum Denial {
    Plain(Code),
    Stale,
    Illegal(IllegalLine),
    CannotClaim,
    AlreadyContinued,
    NoTakeback(&'static str),
    TooManyOffers,
}

impl GameState {
    /// What `action`, arriving from `role` at `now`, leads to. Settle [`GameState::due`] first.
    pub fn decide(&self, role: Role, action: Action, now: Instant) -> Result<Step, Error> {
        self.judge(role, action, now).map_err(|denial| match denial {
            Denial::Plain(code) => code.into(),
            Denial::Stale => Code::StaleMove.with(json!({"version": self.sheet.version})),
            Denial::Illegal(line) => line.into(),
            Denial::CannotClaim => {
                Code::CannotClaim.with(json!({"grace_s": self.waits.claim.as_secs()}))
            }
            Denial::AlreadyContinued => {
                Code::AlreadyContinued.with(json!({"next_game_id": self.sheet.next_game_id}))
            }
            Denial::NoTakeback(why) => Code::NoTakeback.with(json!({"why": why})),
            Denial::TooManyOffers => Error::too_many("offers", limits::UNACCEPTED_OFFERS.into()),
        })
    }

    /// What `role` may do at `now` apart from moving, leaving out what would change nothing.
    pub fn allowed(&self, role: Role, now: Instant) -> impl Iterator<Item = wire::Action> {
        let (version, offer_is_open) = (self.sheet.version, self.offers != Offers::default());
        let candidates = [
            // In a duel's second game, `abort` is accepted but resigns.
            (wire::Action::Abort, Action::Abort, !self.sheet.is_second_game()),
            (wire::Action::Resign, Action::Resign, !self.is_waiting_duel()),
            (wire::Action::Claim, Action::Claim, true),
            (wire::Action::OfferTakeback, Action::OfferTakeback { version }, !offer_is_open),
            (wire::Action::AcceptTakeback, Action::AcceptTakeback { version }, true),
            (wire::Action::Rematch, Action::Rematch, self.offers.rematch != Some(role)),
            (wire::Action::Decline, Action::Decline, offer_is_open),
        ];
        candidates.into_iter().filter_map(move |(name, action, makes_sense)| {
            (makes_sense && self.judge(role, action, now).is_ok()).then_some(name)
        })
    }

    fn judge(&self, role: Role, action: Action, now: Instant) -> Result<Step, Denial> {
        if let Action::Move { version, .. }
        | Action::OfferTakeback { version }
        | Action::AcceptTakeback { version } = action
            && version != self.sheet.version
        {
            return Err(Denial::Stale);
        }
        match (action, self.sheet.turn()) {
            (Action::Decline, _) => Ok(Step::Offer(Offers::default())),
            (Action::Rematch | Action::Abort, _) if self.sheet.tournament.is_some() => {
                Err(Denial::Plain(Code::TournamentGame))
            }
            (Action::OfferTakeback { .. } | Action::AcceptTakeback { .. }, _)
                if self.sheet.tournament.is_some() =>
            {
                Err(Denial::NoTakeback("tournament"))
            }
            (Action::Rematch, None) => self.rematch(role),
            (Action::Rematch, Some(_)) => Err(Denial::Plain(Code::GameNotOver)),
            (_, None) => Err(Denial::Plain(Code::GameOver)),
            (Action::Move { wall, .. }, Some(mover)) if mover == role => {
                self.cross(role, wall, now)
            }
            (Action::Move { .. }, _) => Err(Denial::Plain(Code::NotYourTurn)),
            (Action::Resign, _) if self.is_waiting_duel() => Ok(Step::End(Outcome::ABORTED)),
            (Action::Resign, _) => Ok(Step::End(Outcome::lost_by(role, Reason::Resigned))),
            (Action::Abort, _) if self.sheet.both_have_moved() => {
                Err(Denial::Plain(Code::TooLateToAbort))
            }
            (Action::Abort, _) => Ok(Step::End(self.called_off_by(role, Reason::Resigned))),
            (Action::Claim, Some(mover))
                if mover != role && self.claim_at().is_some_and(|at| at <= now) =>
            {
                Ok(Step::End(Outcome::lost_by(mover, Reason::Abandoned)))
            }
            (Action::Claim, _) => Err(Denial::CannotClaim),
            (Action::OfferTakeback { .. }, _) => self.offer_takeback(role),
            (Action::AcceptTakeback { .. }, _) if self.offers.takeback == Some(role.other()) => {
                self.take_back(role.other())
            }
            (Action::AcceptTakeback { .. }, _) => Err(Denial::NoTakeback("no_offer")),
        }
    }

    /// Such a game must have no winner, or its second would start against somebody who is away.
    fn is_waiting_duel(&self) -> bool {
        self.sheet.duel.is_some() && self.sheet.absences.awaited.is_some()
    }

    /// The ending when `role` is banned or deleted, or has left the tournament.
    pub fn forfeited_by(&self, role: Role) -> Outcome {
        let lost = Outcome::lost_by(role, Reason::Abandoned);
        let counts = self.sheet.both_have_moved() || self.sheet.tournament.is_some();
        if counts { lost } else { self.called_off_by(role, lost.reason) }
    }

    /// Calling a game off aborts it. In a duel's second game it loses instead, or whoever lost the
    /// first could escape the result.
    pub(super) fn called_off_by(&self, role: Role, reason: Reason) -> Outcome {
        if self.sheet.is_second_game() { Outcome::lost_by(role, reason) } else { Outcome::ABORTED }
    }

    fn cross(&self, role: Role, wall: WallId, now: Instant) -> Result<Step, Denial> {
        let ply = self.sheet.plies.len() + 1;
        let next = self.sheet.position.play(&self.sheet.house.plan, wall);
        let next = next.map_err(|why| Denial::Illegal(IllegalLine { ply, wall, why }))?;
        if self.would_start_alone(role) {
            return Err(Denial::Plain(Code::OpponentAway));
        }
        Ok(Step::Move(self.timed(role, wall, now), next))
    }

    fn rematch(&self, role: Role) -> Result<Step, Denial> {
        if self.sheet.next_game_id.is_some() {
            Err(Denial::AlreadyContinued)
        } else if self.blocked {
            Err(Denial::Plain(Code::Blocked))
        } else if self.sheet.players[role.other()].kind == PlayerKind::Deleted {
            Err(Denial::Plain(Code::PlayerNotFound))
        } else if self.sheet.house.closed && !self.sheet.is_rated() {
            Err(Denial::Plain(Code::HouseNotFound))
        } else if self.offers.rematch == Some(role.other()) || self.level(role.other()).is_some() {
            Ok(Step::Rematch)
        } else {
            self.offer(role, Offers { rematch: Some(role), takeback: None })
        }
    }

    fn offer_takeback(&self, role: Role) -> Result<Step, Denial> {
        let takeback = self.take_back(role)?;
        if self.level(role.other()).is_some() {
            Ok(takeback)
        } else if self.blocked {
            Err(Denial::Plain(Code::Blocked))
        } else {
            let offer = self.offer(role, Offers { takeback: Some(role), rematch: None });
            offer.map_err(|_| Denial::NoTakeback("asked_enough"))
        }
    }

    /// Repeating the open offer is harmless, so that a double tap is no error.
    fn offer(&self, role: Role, offers: Offers) -> Result<Step, Denial> {
        if offers == self.offers || self.unaccepted_offers[role] < limits::UNACCEPTED_OFFERS {
            Ok(Step::Offer(offers))
        } else {
            Err(Denial::TooManyOffers)
        }
    }

    /// Undoes `role`'s last move, and the reply to it if there was one.
    fn take_back(&self, role: Role) -> Result<Step, Denial> {
        if self.sheet.is_rated() {
            return Err(Denial::NoTakeback("rated"));
        }
        self.sheet.last_ply_of(role).map(Step::TakeBack).ok_or(Denial::NoTakeback("no_move"))
    }
}
