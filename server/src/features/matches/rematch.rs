//! Starting a rematch that both players have agreed to. It has the same terms, with the roles swapped.

use catchme_protocol::{ByRole, HouseSize, Offers, Role};
use tokio::time::Instant;

use super::live::Match;
use super::{GameEvent, GameNews, NewGame, sql};
use crate::base::error::Result;
use crate::base::ids;
use crate::delivery::{Caller, Reach};
use crate::features::game_setup::{OpeningChoice, PendingSetup, Readiness, Setup, SetupRequest};
use crate::game::scoresheet::Scoresheet;

/// A rematch that waits for its fresh house. Either player calls it off by declining or by leaving.
pub struct PendingRematch {
    /// Who accepted the offer.
    pub caller: Caller,
    pub setup: PendingSetup,
    /// Who followed the game when the offer was accepted.
    were_present: ByRole<bool>,
}

impl Match {
    /// `caller` has accepted the offer.
    pub async fn start_rematch(&mut self, caller: &Caller) -> Result<()> {
        if let Some(pending) = &mut self.pending_rematch {
            // This is a second tap. The rematch's snapshot will answer it, in place of the first.
            pending.caller = caller.clone();
            return Ok(());
        }
        self.matches.rates.actions.check(caller.player()?)?;
        let request = setup_after(&self.state.sheet);
        match self.matches.setups.request(request, &[&caller.client]).await? {
            Readiness::Ready(setup) => self.start_rematch_with(setup, caller).await,
            Readiness::Pending(setup) => {
                if let Some(notice) = setup.notice() {
                    self.tell(Reach::Members, &notice, None);
                }
                let were_present = self.attendance().players;
                let pending = PendingRematch { caller: caller.clone(), setup, were_present };
                self.pending_rematch = Some(Box::new(pending));
                Ok(())
            }
        }
    }

    /// The wait for the rematch's house is over.
    pub async fn start_pending_rematch(&mut self, setup: Result<Setup>) {
        self.call_off_rematch_if_deserted(self.attendance().players);
        let Some(pending) = self.pending_rematch.take() else { return };
        let caller = pending.caller;
        let started = match setup {
            Ok(setup) => self.start_rematch_with(setup, &caller).await,
            Err(error) => Err(error),
        };
        if let Err(error) = started {
            // The player who made the offer is waiting too, and hears that it has gone.
            self.call_off_rematch();
            self.refuse(&caller, error);
        }
    }

    /// Calls off a rematch that waits for its house, if a player has left since it was agreed.
    pub fn call_off_rematch_if_deserted(&mut self, present: ByRole<bool>) {
        let Some(pending) = &self.pending_rematch else { return };
        let has_left = |role| pending.were_present[role] && !present[role];
        if Role::BOTH.into_iter().any(has_left) || !self.matches.hub.is_open(pending.caller.socket)
        {
            self.call_off_rematch();
        }
    }

    fn call_off_rematch(&mut self) {
        let sheet = &self.state.sheet;
        let write = sql::rematch_offers::set_open(&self.matches.db, sheet, None);
        self.matches.announce_after(write, GameNews::of(sheet, GameEvent::NoLongerWaiting));
        self.set_offers(Offers::default(), Instant::now(), None);
    }

    async fn start_rematch_with(&mut self, setup: Setup, caller: &Caller) -> Result<()> {
        let sheet = &self.state.sheet;
        let game = NewGame {
            id: ids::new_id().into(),
            players: sheet.players.clone().swapped(),
            terms: sheet.terms(),
            setup,
            waits_for_absentee: true,
        };
        let callers = std::slice::from_ref(caller);
        let (rematch, after_start) =
            self.matches.store_new_game(game, Some(sheet), callers).await?;
        self.state.offers = Offers::default();
        self.state.sheet.next_game_id = Some(rematch.sheet.id.clone());
        self.continue_with(rematch, after_start, Some(caller)).await;
        Ok(())
    }
}

/// A rated rematch needs a fresh house. Any other is in the same house, with the same opening, except
/// that a head start gives way to another as soon as the house has one.
fn setup_after(previous: &Scoresheet) -> SetupRequest {
    let head_start = previous.has_head_start;
    if previous.is_rated() {
        return SetupRequest::FreshHouse { size: HouseSize::Medium, head_start };
    }
    let opening = if head_start {
        OpeningChoice::HeadStartIfReady { otherwise: previous.opening() }
    } else {
        OpeningChoice::Given(previous.opening())
    };
    SetupRequest::StoredHouse { house: previous.house.clone(), opening }
}
