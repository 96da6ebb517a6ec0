//! Beginning a round, at an organiser's word or by the clock.

use std::sync::Arc;

use catchme_protocol::{
    HouseSize, PairingSystem, PlayerId, TournamentId, TournamentStatus, TournamentTerms,
};
use jiff::{SignedDuration, Timestamp};

use super::Dependencies;
use super::registry::Registry;
use super::rules::Header;
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::db::Db;
use crate::features::game_setup::{OpeningChoice, SetupRequest, Setups};
use crate::features::houses;
use crate::game::house::StoredHouse;
use crate::game::terms::Opening;

pub struct Rounds {
    db: Arc<Db>,
    setups: Arc<Setups>,
    registry: Arc<Registry>,
}

impl Rounds {
    pub fn new(dependencies: &Dependencies, registry: Arc<Registry>) -> Rounds {
        Rounds { db: dependencies.db.clone(), setups: dependencies.setups.clone(), registry }
    }

    /// Begins the next round. If the organiser names the round that they mean, and that round has
    /// begun already, nothing changes. So the request is safe to repeat.
    pub async fn begin_for_organiser(
        &self,
        id: &TournamentId,
        organiser: &PlayerId,
        client: &Client,
        meant: Option<u32>,
    ) -> Result<()> {
        let tournament = self.registry.lock_for_organiser(id, organiser).await?;
        let header = tournament.state.header().clone();
        let next = header.round + 1;
        let meant = meant.unwrap_or(next);
        if meant < next {
            return Ok(());
        }
        if meant > next {
            return Err(Code::BadRequest.because(format!("the next round is {next}")));
        }
        tournament.state.check_can_start_round()?;
        drop(tournament);
        self.begin_after(&header, client).await
    }

    /// Begins the round after that of `header`, which is due. If this fails, the director asks
    /// again.
    pub async fn begin_by_the_clock(self: Arc<Self>, header: Header) {
        // Generating a house counts against the share of whoever made the tournament.
        let player = header.maker.as_ref().map(|maker| maker.id.clone());
        let _ = self.begin_after(&header, &Client { player, ..Client::SERVER }).await;
    }

    /// Begins the round after that of `before`.
    ///
    /// Getting a house can take a while, so the tournament is not locked until the house is there.
    /// Everything is then checked again.
    async fn begin_after(&self, before: &Header, client: &Client) -> Result<()> {
        let round = before.round + 1;
        let terms = &before.terms;
        let request = self.setup_request(terms).await?;
        let setup = self.setups.request(request, &[client]).await?.wait().await?;

        let mut tournament = self.registry.lock(&before.id).await?;
        let state = &tournament.state;
        let now = Timestamp::now();
        // A pause that has come during the wait holds the round back.
        let is_newly_paused = before.paused_at.is_none() && state.header().paused_at.is_some();
        if state.header().round >= round || is_newly_paused {
            return Ok(());
        }
        if !state.header().is_running_arena() {
            state.check_can_start_round()?;
        } else if state.header().has_paired_all(now) {
            return Ok(());
        }

        let mut edit = state.edit();
        if state.header().status == TournamentStatus::Open
            && let Some(minutes) = terms.minutes
        {
            // An arena's minutes count from its advertised start, unless it begins earlier.
            let start = terms.starts_at.map_or(now, |at| at.min(now));
            let planned = start + SignedDuration::from_mins(minutes.into());
            edit.header.ends_at = Some(tournament.timer.arena_end(state, start, planned).await?);
        }
        if terms.system == PairingSystem::Swiss {
            // From here on, somebody who enters late does not add a round.
            edit.header.terms.rounds = state.header().rounds();
        }
        edit.header.status = TournamentStatus::Running;
        edit.header.round = round;
        edit.header.house_id = Some(setup.house.id.clone());
        edit.header.opening = setup.opening.walls.clone();
        edit.pairings = tournament.pairer.pair_round(state, &edit.header).await?;
        edit.round_house = Some(setup.house.id.clone());
        edit.fresh_house = setup.fresh_house_row();
        tournament.state.save(edit).await?;
        setup.mark_used();
        // The round has begun. The director tries again whatever fails from here on.
        let _ = tournament.advance_and_pair().await;
        Ok(())
    }

    /// The house and the opening that a round needs.
    async fn setup_request(&self, terms: &TournamentTerms) -> Result<SetupRequest> {
        let Some(house) = self.chosen_house(terms).await? else {
            let size = terms.fresh_house.unwrap_or(HouseSize::Medium);
            return Ok(SetupRequest::FreshHouse { size, head_start: terms.head_start });
        };
        let opening = if terms.head_start {
            // A scheduled arena's house may turn out to have no head start.
            OpeningChoice::HeadStartIfPossible
        } else {
            OpeningChoice::Given(Opening::default())
        };
        Ok(SetupRequest::StoredHouse { house, opening })
    }

    /// `None` if the terms ask for fresh houses, or if their house has since been deleted or
    /// hidden.
    async fn chosen_house(&self, terms: &TournamentTerms) -> Result<Option<Arc<StoredHouse>>> {
        let Some(id) = &terms.house_id else { return Ok(None) };
        match houses::find_house(&self.db, id).await {
            Ok(house) if house.closed => Ok(None),
            Ok(house) => Ok(Some(house)),
            Err(error) if error.code == Code::HouseNotFound => Ok(None),
            Err(error) => Err(error),
        }
    }
}
