//! Going on to the next game, and taking the followers along.

use catchme_protocol::{ByRole, HouseSize, Offers, ServerMessage};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::time::Instant;

use super::launch::Launch;
use super::live::Match;
use super::{Happening, NewGame, News, sql};
use crate::base::error::Result;
use crate::delivery::{Caller, Reach};
use crate::features::engine::HouseKind;
use crate::features::game_setup::FreshHouse;

/// A rated rematch that both have agreed to, while its house is being generated. Either player
/// calls it off by declining or by leaving.
pub struct AwaitedHouse {
    /// Who accepted the offer.
    pub caller: Caller,
    pub house: BoxFuture<'static, Result<FreshHouse>>,
    /// Who followed the game then.
    present: ByRole<bool>,
}

impl Match {
    pub async fn rematch(&mut self, caller: &Caller) -> Result<()> {
        if let Some(awaited) = &mut self.awaited_house {
            // A second tap. The snapshot will answer this one.
            awaited.caller = caller.clone();
            return Ok(());
        }
        let parts = self.parts();
        parts.rates.games.check(caller.player()?)?;
        let kind =
            HouseKind { size: HouseSize::Medium, head_start: self.state.sheet.opening.is_dealt };
        if !self.state.sheet.is_rated() {
            return self.start_rematch(caller, None).await;
        } else if let Some(house) = parts.stock.take(kind, &caller.client) {
            return self.start_rematch(caller, Some(house)).await;
        }
        let (ahead, house) = parts.stock.order(kind, &caller.client);
        self.tell(Reach::Members, &ServerMessage::WaitingForHouse { ahead }, None);
        let (caller, present) = (caller.clone(), self.attendance().0);
        self.awaited_house = Some(Box::new(AwaitedHouse { caller, house: house.boxed(), present }));
        Ok(())
    }

    /// Calls off a rematch that awaits its house, if a player has left since it was agreed.
    pub fn call_off_if_deserted(&mut self, present: ByRole<bool>) {
        let Some(awaited) = &self.awaited_house else { return };
        let has_left = |role| awaited.present[role] && !present[role];
        if ByRole::from_fn(has_left).find(|&left| left).is_some()
            || !self.parts().hub.is_open(awaited.caller.socket)
        {
            self.call_off_rematch();
        }
    }

    fn call_off_rematch(&mut self) {
        let sheet = &self.state.sheet;
        let write = sql::offers::set_rematch_offer(&self.parts().db, sheet, None);
        self.matches.announce_after(write, News::of(sheet, Happening::Settled));
        self.set_offers(Offers::default(), Instant::now(), None);
    }

    pub async fn rematch_after_wait(&mut self, house: Result<FreshHouse>) {
        self.call_off_if_deserted(self.attendance().0);
        let Some(AwaitedHouse { caller, .. }) = self.awaited_house.take().map(|it| *it) else {
            return;
        };
        let done = async { self.start_rematch(&caller, Some(house?)).await }.await;
        if done.is_err() {
            // The one who offered is waiting too.
            self.call_off_rematch();
        }
        self.refuse_if_failed(&caller, done);
    }

    async fn start_rematch(&mut self, caller: &Caller, fresh: Option<FreshHouse>) -> Result<()> {
        let sheet = &self.state.sheet;
        let house = fresh.as_ref().map_or(&sheet.house, |fresh| &fresh.house).clone();
        let mut next = sheet.rematch(house);
        if sheet.opening.is_dealt {
            let opening = match &fresh {
                Some(fresh) => Ok(fresh.opening.clone()),
                None => self.parts().stock.deals.draw(&next.house).await,
            };
            // Until the house has another head start, the last one is played again.
            opening.iter().try_for_each(|walls| next.begin_after(walls, true))?;
        }
        let next = NewGame { sheet: next, fresh, patient: true };
        let next =
            Launch::commit(&self.matches, next, Some(sheet), std::slice::from_ref(caller)).await?;
        self.state.offers = Offers::default();
        self.state.sheet.next_game_id = Some(next.sheet.id.clone());
        self.continue_with(next, Some(caller)).await;
        Ok(())
    }

    /// Hands every follower over to `next`, which has been stored.
    pub async fn continue_with(&mut self, next: Launch, caller: Option<&Caller>) {
        self.flush_chat().await;
        self.tell_those_cut_off();
        let followers = self.parts().hub.close(&self.topic);
        let previous = Some(self.state.sheet.id.clone());
        next.open(followers, caller.cloned().into_iter().collect(), previous).await;
    }
}
