//! Making a tournament, for an organiser or from one of the operator's schedules.

use std::sync::Arc;

use catchme_protocol::{
    HouseSize, PairingSystem, Player, PlayerKind, TournamentId, TournamentTerms,
};
use jiff::Timestamp;
use serde_json::json;

use super::codes::JoinCodes;
use super::rules::Header;
use super::{Dependencies, sql};
use crate::base::changes::Subject;
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::rates::Rates;
use crate::base::{ids, limits, names};
use crate::db::Db;
use crate::features::game_setup::Setups;
use crate::features::{class_members, houses};
use crate::game::clock;

const DEFAULT_ARENA_MINUTES: u32 = 30;
/// About what an empty tournament takes on disk. It is charged to the client's allowance.
const STORED_BYTES: usize = 1000;

pub struct Creation {
    db: Arc<Db>,
    setups: Arc<Setups>,
    rates: Arc<Rates>,
    codes: Arc<JoinCodes>,
}

impl Creation {
    pub fn new(dependencies: &Dependencies, codes: Arc<JoinCodes>) -> Creation {
        Creation {
            db: dependencies.db.clone(),
            setups: dependencies.setups.clone(),
            rates: dependencies.rates.clone(),
            codes,
        }
    }

    pub async fn create(
        &self,
        client: &Client,
        maker: Player,
        mut terms: TournamentTerms,
    ) -> Result<TournamentId> {
        if maker.kind == PlayerKind::Pupil && terms.class_id.is_none() {
            return Err(Code::OutsideClass.into());
        }
        check_terms(&self.db, &mut terms).await?;
        self.rates.actions.check(&maker.id)?;
        if terms.head_start
            && let Some(house_id) = &terms.house_id
        {
            // A house that has no head start is refused now, and not when the first round is due.
            let house = houses::find_house(&self.db, house_id).await?;
            self.setups.prepare_head_start(&house, client).await?;
        }
        self.rates.disk.spend(client, STORED_BYTES)?;
        let header = new_header(terms, Some(maker));
        let id = header.id.clone();
        self.store(header, None).await?;
        self.codes.note_classroom(&id, client);
        Ok(id)
    }

    pub async fn make_scheduled_arenas(&self) -> Result<()> {
        for schedule in sql::schedules::schedules_without_arena(&self.db).await? {
            let start = schedule.start_after(Timestamp::now())?.timestamp();
            let header =
                new_header(TournamentTerms { starts_at: Some(start), ..schedule.terms }, None);
            self.store(header, Some(schedule.seq)).await?;
        }
        Ok(())
    }

    async fn store(&self, header: Header, schedule: Option<i64>) -> Result<()> {
        let class = header.terms.class_id.clone();
        let organisers = match &class {
            Some(class) => class_members::teachers_of(&self.db, class).await?,
            None => header.maker.iter().map(|maker| maker.id.clone()).collect(),
        };
        let public_list = (!header.terms.private).then_some(Subject::PublicTournaments);
        sql::edits::add_tournament(&self.db, header, schedule).await?;
        self.db.changes().note(organisers.into_iter().map(Subject::TournamentsOf));
        self.db.changes().note(class.map(Subject::Class).into_iter().chain(public_list));
        Ok(())
    }
}

fn new_header(terms: TournamentTerms, maker: Option<Player>) -> Header {
    let now = Timestamp::now();
    Header {
        id: ids::new_id().into(),
        terms,
        maker,
        created_at: now,
        touched_at: now,
        chat: true,
        ..Header::default()
    }
}

/// Refuses terms that no tournament can have. It also changes them: it fills in what is implied,
/// and drops what their pairing system has no use for.
pub async fn check_terms(db: &Db, terms: &mut TournamentTerms) -> Result<()> {
    terms.name = names::clean(&terms.name, limits::TOURNAMENT_NAME_CHARS)?;
    if terms.system != PairingSystem::Swiss {
        terms.rounds = None;
    }
    terms.minutes = match terms.system {
        PairingSystem::Arena => Some(terms.minutes.unwrap_or(DEFAULT_ARENA_MINUTES)),
        _ => None,
    };
    terms.private |= terms.class_id.is_some();
    if terms.rated {
        terms.house_id = None;
        terms.fresh_house = Some(HouseSize::Medium);
    }
    if let Some(why) = find_fault(terms) {
        return Err(Code::BadTerms.with(json!({"why": why})));
    }
    if let Some(time_control) = terms.clock {
        clock::check(time_control)?;
    }
    if let Some(id) = &terms.house_id
        && houses::find_house(db, id).await?.closed
    {
        return Err(Code::HouseNotFound.into());
    }
    Ok(())
}

/// The `why` of the terms' refusal, if they have a fault.
fn find_fault(terms: &TournamentTerms) -> Option<&'static str> {
    // A start that has only just passed comes of a slow request, or of a clock that is a little
    // off.
    let now = Timestamp::now();
    let allowed_starts = now - limits::EARLIEST_START..=now + limits::LATEST_START;
    let suits_paper =
        terms.system != PairingSystem::Arena && !terms.rated && terms.starts_at.is_none();
    if terms.system == PairingSystem::Unknown {
        Some("system")
    } else if terms.rounds.is_some_and(|rounds| !limits::SWISS_ROUNDS.contains(&rounds)) {
        Some("rounds")
    } else if terms.minutes.is_some_and(|minutes| !limits::ARENA_MINUTES.contains(&minutes)) {
        Some("minutes")
    } else if terms.starts_at.is_some_and(|at| !allowed_starts.contains(&at)) {
        Some("starts_at")
    } else if terms.class_id.is_some() && (terms.rated || terms.bots) {
        Some("class")
    } else if terms.on_paper && !suits_paper {
        Some("paper")
    } else if terms.rated && terms.system == PairingSystem::Arena {
        Some("rated_arena")
    } else if terms.house_id.is_some() == terms.fresh_house.is_some() {
        // There must be either a chosen house or fresh ones.
        Some("house")
    } else {
        None
    }
}
