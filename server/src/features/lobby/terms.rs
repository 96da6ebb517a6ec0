//! Checks the terms of a game, and turns them into one.

use std::sync::Arc;

use catchme_protocol::{
    ByRole, DAYS_PER_MOVE, GameId, HouseSize, Player, Role, RoleChoice, Terms, TimeControl,
};
use catchme_rules::Position;
use serde_json::json;

use super::Lobbies;
use crate::base::error::{Code, Result};
use crate::delivery::Caller;
use crate::features::game_setup::FreshHouse;
use crate::features::matches::NewGame;
use crate::features::{houses, players};
use crate::game::clock;
use crate::game::house::StoredHouse;
use crate::game::pace::Pace;
use crate::game::scoresheet::Scoresheet;

impl Lobbies {
    /// The player who proposes a game, if they have not proposed too many.
    pub(super) async fn proposer(&self, caller: &Caller) -> Result<Player> {
        self.rates.games.check(caller.player()?)?;
        players::find(&self.db, caller.player()?).await
    }

    /// Fills in what is implied or left out, and returns the house unless it is to be a fresh one.
    pub(super) async fn check_terms(
        &self,
        host: &Player,
        terms: &mut Terms,
    ) -> Result<Option<Arc<StoredHouse>>> {
        self.check_player(host, terms.clock, terms.rated)?;
        terms.private |= terms.opponent_id.is_some();
        terms.private_game = Some(terms.is_game_private());
        if terms
            .days_per_move
            .is_some_and(|days| terms.clock.is_some() || !DAYS_PER_MOVE.contains(&days))
        {
            return Err(Code::BadTerms.with(json!({"why": "days"})));
        } else if terms.clock.is_none() {
            terms.days_per_move.get_or_insert(Pace::SLOWEST.0);
        }
        let faults = [
            ("opening_dealt", terms.head_start),
            ("opening_rated", terms.rated),
            ("opening_house", terms.house_id.is_none()),
        ];
        if let Some((why, _)) = faults.iter().find(|(_, is_so)| *is_so && !terms.opening.is_empty())
        {
            return Err(Code::BadTerms.with(json!({"why": why})));
        }
        if terms.rated {
            (terms.duel, terms.house_id, terms.fresh_house) = (true, None, Some(HouseSize::Medium));
        }
        if terms.house_id.is_some() == terms.fresh_house.is_some() {
            return Err(Code::BadTerms.with(json!({"why": "house"})));
        }
        let Some(house) = self.named_house(terms).await? else { return Ok(None) };
        if Position::after(&house.plan, &terms.opening)?.ending(&house.plan).is_some() {
            return Err(Code::BadTerms.with(json!({"why": "opening_over"})));
        }
        Ok(Some(house))
    }

    /// The house that checked `terms` name, if its first head start must be waited for.
    pub(super) async fn undealt(&self, terms: &Terms) -> Result<Option<Arc<StoredHouse>>> {
        if terms.head_start
            && let Some(house) = self.named_house(terms).await?
            && !self.stock.deals.is_prepared(&house).await?
        {
            return Ok(Some(house));
        }
        Ok(None)
    }

    /// Does `work` in a task of its own, so that the caller's socket is still read meanwhile.
    pub(super) fn aside(
        &self,
        caller: &Caller,
        work: impl Future<Output = Result<()>> + Send + 'static,
    ) {
        let (hub, caller) = (self.hub.clone(), caller.clone());
        tokio::spawn(async move {
            if let Err(error) = work.await {
                hub.refuse(&caller, error, None);
            }
        });
    }

    /// The house that `terms` name, if they name one. It must be open to new games.
    pub(super) async fn named_house(&self, terms: &Terms) -> Result<Option<Arc<StoredHouse>>> {
        let Some(id) = &terms.house_id else { return Ok(None) };
        let house = houses::find_house(&self.db, id).await?;
        if house.closed { Err(Code::HouseNotFound.into()) } else { Ok(Some(house)) }
    }

    /// Whether `player` can sit down to such a game now.
    pub(super) fn check_player(
        &self,
        player: &Player,
        clock: Option<TimeControl>,
        rated: bool,
    ) -> Result<()> {
        if rated && player.rating.is_none() {
            return Err(Code::AccountRequired.into());
        }
        let Some(clock) = clock else { return Ok(()) };
        clock::check(clock)?;
        self.matches.check_free(&player.id)
    }

    /// The game that checked `terms` lead to. A random role is drawn now.
    pub(super) async fn new_game(
        &self,
        id: GameId,
        terms: &Terms,
        [host, guest]: [Player; 2],
        fresh: Option<FreshHouse>,
    ) -> Result<NewGame> {
        let house = match &fresh {
            Some(fresh) => fresh.house.clone(),
            None => self.named_house(terms).await?.ok_or(Code::HouseNotFound)?,
        };
        let role = match terms.role {
            RoleChoice::Gangster => Role::Gangster,
            RoleChoice::Sheriff => Role::Sheriff,
            RoleChoice::Random => Role::BOTH[rand::random_range(0..2)],
        };
        let players = ByRole::seat(role, Arc::new(host), Arc::new(guest));
        let mut sheet = Scoresheet::new(id, house, players, terms.clock);
        sheet.private = terms.is_game_private();
        sheet.pace = Pace::of(terms.days_per_move);
        let opening = match &fresh {
            _ if !terms.head_start => terms.opening.clone(),
            Some(fresh) => fresh.opening.clone(),
            None => self.stock.deals.draw(&sheet.house).await?,
        };
        sheet.begin_after(&opening, terms.head_start)?;
        if terms.duel {
            sheet.open_duel(terms.rated);
        }
        Ok(NewGame { sheet, fresh, patient: terms.private })
    }
}
