//! Making a tournament.

use catchme_protocol::{HouseSize, PairingSystem, Player, TournamentId, TournamentTerms};
use jiff::Timestamp;
use serde_json::json;

use super::rules::Header;
use super::{Tournaments, sql};
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::{ids, limits, names};
use crate::db::Db;
use crate::features::houses;
use crate::game::clock;

const DEFAULT_MINUTES: u32 = 30;
/// About what an empty tournament takes on disk.
const BYTES: usize = 1000;

impl Tournaments {
    /// Returns its id.
    pub async fn create(
        &self,
        client: &Client,
        maker: Player,
        mut terms: TournamentTerms,
    ) -> Result<TournamentId> {
        check_terms(&self.parts.db, &mut terms).await?;
        self.parts.rates.games.check(&maker.id.as_str().into())?;
        if let Some(id) = terms.house_id.as_ref().filter(|_| terms.head_start) {
            let house = houses::find_house(&self.parts.db, id).await?;
            self.parts.setups.prepare_head_start(&house, client).await?;
        }
        self.parts.rates.disk.spend(client, BYTES)?;
        let header = new_header(terms, Some(maker));
        let id = header.id.clone();
        sql::edits::add_tournament(&self.parts.db, header, None).await?;
        self.codes.lock().note_room(&id, client.network);
        Ok(id)
    }
}

pub(super) fn new_header(terms: TournamentTerms, maker: Option<Player>) -> Header {
    let (id, now) = (ids::fresh().into(), Timestamp::now());
    Header { id, terms, maker, created_at: now, touched_at: now, chat: true, ..Header::default() }
}

/// Fills in what is implied, and drops what the system has no use for.
pub async fn check_terms(db: &Db, terms: &mut TournamentTerms) -> Result<()> {
    terms.name = names::clean(&terms.name, limits::TOURNAMENT_NAME_CHARS)?;
    let is_arena = terms.system == PairingSystem::Arena;
    terms.rounds = terms.rounds.filter(|_| terms.system == PairingSystem::Swiss);
    terms.minutes = is_arena.then(|| terms.minutes.unwrap_or(DEFAULT_MINUTES));
    if terms.rated {
        (terms.house_id, terms.fresh_house) = (None, Some(HouseSize::Medium));
    }
    // A start that has only just passed is a slow request, or a clock that is a little off.
    let now = Timestamp::now();
    let starts = now - limits::EARLIEST_START..=now + limits::LATEST_START;
    let faults = [
        ("system", terms.system == PairingSystem::Unknown),
        ("rounds", terms.rounds.is_some_and(|it| !limits::SWISS_ROUNDS.contains(&it))),
        ("minutes", terms.minutes.is_some_and(|it| !limits::ARENA_MINUTES.contains(&it))),
        ("starts_at", terms.starts_at.is_some_and(|at| !starts.contains(&at))),
        ("rated_arena", terms.rated && is_arena),
        ("house", terms.house_id.is_some() == terms.fresh_house.is_some()),
    ];
    if let Some((why, _)) = faults.into_iter().find(|&(_, is_so)| is_so) {
        return Err(Code::BadTerms.with(json!({"why": why})));
    }
    terms.clock.into_iter().try_for_each(clock::check)?;
    match &terms.house_id {
        Some(id) if houses::find_house(&db, id).await?.closed => Err(Code::HouseNotFound.into()),
        _ => Ok(()),
    }
}
