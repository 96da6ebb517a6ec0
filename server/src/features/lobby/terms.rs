//! Checking the terms that a player proposes, and turning them into a game.

use std::sync::Arc;

use catchme_protocol::{
    ByRole, DAYS_PER_MOVE, GameId, HouseSize, Player, PlayerKind, Role, RoleChoice, Terms,
    TimeControl,
};
use catchme_rules::Position;
use serde_json::json;

use super::Lobbies;
use crate::base::error::{Code, Error, Result};
use crate::delivery::Caller;
use crate::features::game_setup::{OpeningChoice, Setup, SetupRequest};
use crate::features::matches::NewGame;
use crate::features::{houses, players};
use crate::game::clock;
use crate::game::days_per_move::DaysPerMove;
use crate::game::house::StoredHouse;
use crate::game::terms::{Format, GameTerms, Opening};

impl Lobbies {
    /// The player who proposes a game, unless they have proposed too many of late.
    pub(super) async fn check_proposer(&self, caller: &Caller) -> Result<Player> {
        let player_id = caller.player()?;
        self.rates.actions.check(player_id)?;
        players::find(&self.db, player_id).await
    }

    /// Whether `player` can start such a game now.
    pub(super) fn check_can_play(
        &self,
        player: &Player,
        clock: Option<TimeControl>,
        rated: bool,
    ) -> Result<()> {
        if rated && player.rating.is_none() {
            return Err(Code::AccountRequired.into());
        }
        if let Some(clock) = clock {
            clock::check(clock)?;
            self.matches.check_free(&player.id)?;
        }
        Ok(())
    }

    /// Also fills in what `terms` imply or leave out. Returns the house, unless it is to be a fresh one.
    pub(super) async fn check_terms(
        &self,
        host: &Player,
        terms: &mut Terms,
    ) -> Result<Option<Arc<StoredHouse>>> {
        self.check_can_play(host, terms.clock, terms.rated)?;
        check_days_per_move(terms)?;
        check_may_name_opening(terms)?;
        // A public lobby would show a pupil's name to everybody.
        if host.kind == PlayerKind::Pupil {
            terms.private = true;
            terms.private_game = Some(true);
        }
        fill_in(terms);
        if terms.house_id.is_some() == terms.fresh_house.is_some() {
            return Err(bad_terms("house"));
        }
        let Some(house) = self.named_house(terms).await? else { return Ok(None) };
        if Position::after(&house.plan, &terms.opening)?.ending(&house.plan).is_some() {
            return Err(bad_terms("opening_over"));
        }
        Ok(Some(house))
    }

    /// The house that `terms` name, if they name one. It must be open to new games.
    pub(super) async fn named_house(&self, terms: &Terms) -> Result<Option<Arc<StoredHouse>>> {
        let Some(id) = &terms.house_id else { return Ok(None) };
        let house = houses::find_house(&self.db, id).await?;
        if house.closed { Err(Code::HouseNotFound.into()) } else { Ok(Some(house)) }
    }

    /// The house and the opening that checked `terms` ask for.
    pub(super) async fn setup_request(&self, terms: &Terms) -> Result<SetupRequest> {
        if let Some(size) = terms.fresh_house {
            return Ok(SetupRequest::FreshHouse { size, head_start: terms.head_start });
        }
        let house = self.named_house(terms).await?.ok_or(Code::HouseNotFound)?;
        let opening = if terms.head_start {
            OpeningChoice::HeadStart
        } else {
            OpeningChoice::Given(Opening::named(terms.opening.clone()))
        };
        Ok(SetupRequest::StoredHouse { house, opening })
    }
}

/// The game that checked `terms` lead to. If the host's role is random, it is drawn now.
pub fn new_game(id: GameId, host: Player, guest: Player, terms: &Terms, setup: Setup) -> NewGame {
    let host_role = match terms.role {
        RoleChoice::Gangster => Role::Gangster,
        RoleChoice::Sheriff => Role::Sheriff,
        RoleChoice::Random => Role::BOTH[rand::random_range(0..2)],
    };
    NewGame {
        id,
        players: ByRole::seat(host_role, Arc::new(host), Arc::new(guest)),
        terms: GameTerms {
            time_control: terms.clock,
            days_per_move: DaysPerMove::or_most(terms.days_per_move),
            private: terms.is_game_private(),
            format: if terms.duel {
                Format::Duel { rated: terms.rated }
            } else {
                Format::SingleGame
            },
            tournament: None,
        },
        setup,
        // A private lobby may be taken hours later, when its host has long gone.
        waits_for_absentee: terms.private,
    }
}

/// `why` chooses the sentence that the player is shown.
pub fn bad_terms(why: &str) -> Error {
    Code::BadTerms.with(json!({"why": why}))
}

fn check_days_per_move(terms: &Terms) -> Result<()> {
    match terms.days_per_move {
        Some(days) if terms.clock.is_some() || !DAYS_PER_MOVE.contains(&days) => {
            Err(bad_terms("days"))
        }
        _ => Ok(()),
    }
}

fn check_may_name_opening(terms: &Terms) -> Result<()> {
    if terms.opening.is_empty() {
        Ok(())
    } else if terms.head_start {
        Err(bad_terms("opening_dealt"))
    } else if terms.rated {
        Err(bad_terms("opening_rated"))
    } else if terms.house_id.is_none() {
        Err(bad_terms("opening_house"))
    } else {
        Ok(())
    }
}

fn fill_in(terms: &mut Terms) {
    if terms.opponent_id.is_some() {
        terms.private = true;
    }
    terms.private_game = Some(terms.is_game_private());
    if terms.clock.is_none() {
        terms.days_per_move.get_or_insert(DaysPerMove::MOST.0);
    }
    if terms.rated {
        terms.duel = true;
        terms.house_id = None;
        terms.fresh_house = Some(HouseSize::Medium);
    }
}
