//! What a player may do, and when. Clients are told the answer, and keep no copy of these rules.

use catchme_protocol::{self as wire, Offers, Outcome, PlayerKind, Reason, Role, WallId};
use catchme_rules::IllegalLine;
use serde_json::json;
use tokio::time::Instant;

use super::{GameState, Step};
use crate::base::error::{Code, Error};
use crate::base::limits;

/// What a player asks for. A `version` is that of the position which the player was looking at.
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
enum Denial {
    Plain(Code),
    StaleVersion,
    IllegalMove(IllegalLine),
    CannotClaim,
    AlreadyContinued,
    NoTakeback { why: &'static str },
    TooManyOffers,
}

impl GameState {
    /// The step that `action` leads to, if it arrives from `role` at `now`.
    ///
    /// This does not look at deadlines, so first take any step that is [due](GameState::due).
    pub fn decide(&self, role: Role, action: Action, now: Instant) -> Result<Step, Error> {
        self.judge(role, action, now).map_err(|denial| self.explain(denial))
    }

    /// What `role` may do at `now` apart from moving. What would change nothing is left out.
    pub fn allowed(&self, role: Role, now: Instant) -> impl Iterator<Item = wire::Action> {
        let version = self.sheet.version;
        let is_offer_open = self.offers != Offers::default();
        // Each action's name on the wire, the action, and whether it is worth showing if it is allowed.
        let candidates = [
            // In a duel's second game, `abort` is accepted but resigns.
            (wire::Action::Abort, Action::Abort, !self.sheet.is_second_game()),
            // In a duel that waits for a player, `resign` is accepted but aborts.
            (wire::Action::Resign, Action::Resign, !self.is_waiting_duel()),
            (wire::Action::Claim, Action::Claim, true),
            (wire::Action::OfferTakeback, Action::OfferTakeback { version }, !is_offer_open),
            (wire::Action::AcceptTakeback, Action::AcceptTakeback { version }, true),
            (wire::Action::Rematch, Action::Rematch, self.offers.rematch != Some(role)),
            (wire::Action::Decline, Action::Decline, is_offer_open),
        ];
        candidates.into_iter().filter_map(move |(name, action, is_worth_showing)| {
            (is_worth_showing && self.judge(role, action, now).is_ok()).then_some(name)
        })
    }

    /// The ending when `role` is banned or deleted, or has left the tournament.
    pub fn forfeited_by(&self, role: Role) -> Outcome {
        if self.sheet.both_have_moved() || self.sheet.tournament.is_some() {
            Outcome::lost_by(role, Reason::Abandoned)
        } else {
            self.called_off_by(role, Reason::Abandoned)
        }
    }

    /// Calling a game off aborts it. In a duel's second game it loses instead, or whoever lost the
    /// first game could escape the result.
    pub(super) fn called_off_by(&self, role: Role, reason: Reason) -> Outcome {
        if self.sheet.is_second_game() { Outcome::lost_by(role, reason) } else { Outcome::ABORTED }
    }

    fn judge(&self, role: Role, action: Action, now: Instant) -> Result<Step, Denial> {
        if let Action::Move { version, .. }
        | Action::OfferTakeback { version }
        | Action::AcceptTakeback { version } = action
            && version != self.sheet.version
        {
            return Err(Denial::StaleVersion);
        }
        let is_in_tournament = self.sheet.tournament.is_some();
        match (action, self.sheet.turn()) {
            (Action::Decline, _) => Ok(Step::Offer(Offers::default())),
            (Action::Rematch | Action::Abort, _) if is_in_tournament => {
                Err(Denial::Plain(Code::TournamentGame))
            }
            (Action::OfferTakeback { .. } | Action::AcceptTakeback { .. }, _)
                if is_in_tournament =>
            {
                Err(Denial::NoTakeback { why: "tournament" })
            }
            (Action::Rematch, None) => self.judge_rematch(role),
            (Action::Rematch, Some(_)) => Err(Denial::Plain(Code::GameNotOver)),
            (_, None) => Err(Denial::Plain(Code::GameOver)),
            (Action::Move { .. }, _) if self.sheet.is_paused() => {
                Err(Denial::Plain(Code::ClocksPaused))
            }
            (Action::Move { wall, .. }, Some(mover)) if mover == role => {
                self.judge_move(role, wall, now)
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
            (Action::OfferTakeback { .. }, _) => self.judge_takeback_offer(role),
            (Action::AcceptTakeback { .. }, _) if self.offers.takeback == Some(role.other()) => {
                self.judge_takeback(role.other())
            }
            (Action::AcceptTakeback { .. }, _) => Err(Denial::NoTakeback { why: "no_offer" }),
        }
    }

    fn explain(&self, denial: Denial) -> Error {
        match denial {
            Denial::Plain(code) => code.into(),
            Denial::StaleVersion => Code::StaleMove.with(json!({"version": self.sheet.version})),
            Denial::IllegalMove(line) => line.into(),
            Denial::CannotClaim => {
                Code::CannotClaim.with(json!({"grace_s": self.waits.claim.as_secs()}))
            }
            Denial::AlreadyContinued => {
                Code::AlreadyContinued.with(json!({"next_game_id": self.sheet.next_game_id}))
            }
            Denial::NoTakeback { why } => Code::NoTakeback.with(json!({"why": why})),
            Denial::TooManyOffers => Error::too_many("offers", limits::UNACCEPTED_OFFERS.into()),
        }
    }

    /// Whether this is a duel that still waits for a player. Its game must end without a winner, or
    /// the second game would start against somebody who is away.
    fn is_waiting_duel(&self) -> bool {
        self.sheet.duel.is_some() && self.sheet.absences.awaited.is_some()
    }

    fn judge_move(&self, mover: Role, wall: WallId, now: Instant) -> Result<Step, Denial> {
        let ply = self.sheet.plies.len() + 1;
        let position = match self.sheet.position.play(&self.sheet.house.plan, wall) {
            Ok(position) => position,
            Err(why) => return Err(Denial::IllegalMove(IllegalLine { ply, wall, why })),
        };
        if self.would_start_alone(mover) {
            return Err(Denial::Plain(Code::OpponentAway));
        }
        Ok(Step::Move(self.timed_ply(mover, wall, now), position))
    }

    /// The first player to ask makes an offer, and the second accepts it. The computer always accepts.
    fn judge_rematch(&self, role: Role) -> Result<Step, Denial> {
        let opponent = role.other();
        if self.sheet.next_game_id.is_some() {
            Err(Denial::AlreadyContinued)
        } else if self.blocked {
            Err(Denial::Plain(Code::Blocked))
        } else if self.sheet.players[opponent].kind == PlayerKind::Deleted {
            Err(Denial::Plain(Code::PlayerNotFound))
        } else if self.sheet.house.closed && !self.sheet.is_rated() {
            // Only a rated rematch is played in another house.
            Err(Denial::Plain(Code::HouseNotFound))
        } else if self.offers.rematch == Some(opponent) || self.sheet.is_computer(opponent) {
            Ok(Step::Rematch)
        } else {
            self.judge_offer(role, Offers { rematch: Some(role), takeback: None })
        }
    }

    /// The computer grants a takeback at once.
    fn judge_takeback_offer(&self, role: Role) -> Result<Step, Denial> {
        let takeback = self.judge_takeback(role)?;
        if self.sheet.is_computer(role.other()) {
            Ok(takeback)
        } else if self.blocked {
            Err(Denial::Plain(Code::Blocked))
        } else {
            let offer = self.judge_offer(role, Offers { takeback: Some(role), rematch: None });
            offer.map_err(|_| Denial::NoTakeback { why: "asked_enough" })
        }
    }

    /// Repeating the open offer is allowed beyond the limit, so that a double tap is no error.
    fn judge_offer(&self, role: Role, offers: Offers) -> Result<Step, Denial> {
        if offers == self.offers || self.unaccepted_offers[role] < limits::UNACCEPTED_OFFERS {
            Ok(Step::Offer(offers))
        } else {
            Err(Denial::TooManyOffers)
        }
    }

    /// The step that undoes `role`'s last move, and the reply to it if there was one.
    fn judge_takeback(&self, role: Role) -> Result<Step, Denial> {
        if self.sheet.is_rated() {
            return Err(Denial::NoTakeback { why: "rated" });
        }
        match self.sheet.last_ply_of(role) {
            Some(ply) => Ok(Step::TakeBack(ply)),
            None => Err(Denial::NoTakeback { why: "no_move" }),
        }
    }
}
