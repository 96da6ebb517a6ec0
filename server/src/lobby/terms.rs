//! Checks the terms of a game, and turns them into one.

use std::sync::Arc;

use catchme_protocol::{ByRole, HouseSize, Player, Role, RoleChoice, Terms, TimeControl};
use serde_json::json;

use crate::app::App;
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::game::scoresheet::Scoresheet;
use crate::storage::StoredHouse;
use crate::studies;
use crate::web::socket::Asker;

/// The player who proposes a game, if they have not proposed too many.
pub async fn proposer(app: &App, asker: &Asker) -> Result<Player> {
    let id = asker.player_id()?;
    app.rates.games.check(&id.to_owned())?;
    app.store.player(id).await
}

/// Fills in what `rated` implies, and returns the house unless it is to be a fresh one.
pub async fn check(
    app: &Arc<App>,
    host: &Player,
    terms: &mut Terms,
) -> Result<Option<Arc<StoredHouse>>> {
    check_player(app, host, terms.clock, terms.rated)?;
    if terms.rated {
        (terms.duel, terms.house_id, terms.fresh_house) = (true, None, Some(HouseSize::Medium));
    }
    match (&terms.house_id, terms.fresh_house) {
        (Some(id), None) => {
            let house = app.store.house(id).await?;
            if house.hidden { Err(Code::HouseNotFound.into()) } else { Ok(Some(house)) }
        }
        (None, Some(size)) => {
            studies::stock_up(app, size);
            Ok(None)
        }
        _ => Err(Code::BadTerms.with(json!({"why": "house"}))),
    }
}

/// Whether `player` can sit down to such a game now.
pub fn check_player(
    app: &App,
    player: &Player,
    clock: Option<TimeControl>,
    rated: bool,
) -> Result<()> {
    if rated && player.rating.is_none() {
        return Err(Code::AccountRequired.into());
    }
    let Some(clock) = clock else { return Ok(()) };
    if !limits::INITIAL_S.contains(&clock.initial_s) || clock.increment_s > limits::INCREMENT_S {
        let (least, most) = (limits::INITIAL_S.start(), limits::INITIAL_S.end());
        return Err(Code::BadClock
            .with(json!({"least": least, "most": most, "increment": limits::INCREMENT_S})));
    }
    app.seats.check_free(&player.id)
}

/// The game that checked `terms` lead to. A fresh house and a random role are drawn now.
pub async fn scoresheet(
    app: &Arc<App>,
    id: String,
    terms: &Terms,
    host: Player,
    guest: Player,
) -> Result<Scoresheet> {
    let house = match &terms.house_id {
        Some(id) => app.store.house(id).await?,
        None => studies::draw_house(app, terms.fresh_house.unwrap_or(HouseSize::Medium)).await?,
    };
    let role = match terms.role {
        RoleChoice::Gangster => Role::Gangster,
        RoleChoice::Sheriff => Role::Sheriff,
        RoleChoice::Random => Role::BOTH[rand::random_range(0..2)],
    };
    let mut sheet = Scoresheet::new(
        id,
        house,
        ByRole::seat(role, Arc::new(host), Arc::new(guest)),
        terms.clock,
    );
    sheet.private = terms.private;
    if terms.duel {
        sheet.open_duel(terms.rated);
    }
    Ok(sheet)
}
