//! Beginning a round, by hand or by the clock.

use catchme_protocol::{HouseSize, PairingSystem, TournamentStatus as Status, TournamentTerms};
use jiff::{SignedDuration, Timestamp};

use super::Tournaments;
use super::loaded::Loaded;
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::features::game_setup::{OpeningChoice, SetupRequest};
use crate::features::houses;
use crate::game::terms::Opening;

/// In rounds of chores, which are seconds: the pause in a tournament that runs by itself, and how long
/// an arena keeps a fresh house or a head start.
const BETWEEN_ROUNDS: u32 = 10;
const IN_ONE_HOUSE: u32 = 300;

impl Tournaments {
    /// Starts the next round for an organiser, unless the one that they mean has begun.
    pub async fn start_round(&self, id: &str, client: &Client, meant: Option<u32>) -> Result<()> {
        let opened = self.open_for(id, client.player.as_deref().unwrap_or_default()).await?;
        let (next, terms) = (opened.header().round + 1, opened.header().terms.clone());
        match meant.unwrap_or(next) {
            meant if meant < next => return Ok(()),
            meant if meant > next => {
                return Err(Code::BadRequest.because(format!("the next round is {next}")));
            }
            _ => opened.check_can_start()?,
        }
        drop(opened);
        self.begin_round(id, next, &terms, client).await
    }

    /// A fresh house can take a while, in which the tournament stays open to others.
    pub(super) async fn begin_round(
        &self,
        id: &str,
        round: u32,
        terms: &TournamentTerms,
        client: &Client,
    ) -> Result<()> {
        let request = self.setup_request(terms).await?;
        let setup = self.parts.setups.request(request, &[client]).await?.wait().await?;
        let mut opened = self.open(id).await?;
        if opened.header().round >= round {
            return Ok(());
        }
        let (mut edit, now) = (opened.edit(), Timestamp::now());
        let header = &mut edit.header;
        if header.is_arena() && header.status == Status::Running {
            if header.has_paired_all(now) {
                return Ok(());
            }
        } else {
            opened.check_can_start()?;
        }
        if let Some(minutes) = terms.minutes.filter(|_| header.status == Status::Open) {
            let start = terms.starts_at.map_or(now, |at| at.min(now));
            let planned = start + SignedDuration::from_mins(minutes.into());
            header.ends_at = Some(opened.arena_end(start, planned).await?);
        }
        (header.status, header.round) = (Status::Running, round);
        header.house_id = Some(setup.house.id.clone());
        header.opening.clone_from(&setup.opening.walls);
        edit.pairings = opened.pair_round(header, &self.pool).await?;
        edit.house = Some((setup.house.clone(), setup.fresh_house_row()));
        opened.save(edit).await?;
        setup.mark_used();
        // The round has begun. Whatever fails from here on is tried again.
        let _ = opened.play_on(&self.pool).await;
        Ok(())
    }

    /// A chosen house that has since been deleted or hidden gives way to fresh ones. A scheduled
    /// arena's house may turn out to have no head start, and is then played without one.
    async fn setup_request(&self, terms: &TournamentTerms) -> Result<SetupRequest> {
        if let Some(id) = &terms.house_id {
            match houses::find_house(&self.parts.db, id).await {
                Ok(house) if !house.closed => {
                    let opening = if terms.head_start {
                        OpeningChoice::HeadStartIfPossible
                    } else {
                        OpeningChoice::Given(Opening::default())
                    };
                    return Ok(SetupRequest::StoredHouse { house, opening });
                }
                Err(error) if error.code != Code::HouseNotFound => return Err(error),
                _ => {}
            }
        }
        let size = terms.fresh_house.unwrap_or(HouseSize::Medium);
        Ok(SetupRequest::FreshHouse { size, head_start: terms.head_start })
    }
}

impl Loaded {
    pub fn check_can_start(&self) -> Result<()> {
        let header = self.header();
        header.check_unfinished()?;
        let is_running = header.status == Status::Running;
        let has_players = match header.terms.system {
            // Its table is fixed, so a round can consist of forfeits.
            PairingSystem::RoundRobin if is_running => true,
            PairingSystem::Arena if header.terms.starts_at.is_some() => true,
            _ => self.stored.entrants.iter().filter(|it| it.is_active()).nth(1).is_some(),
        };
        if header.playing > 0 || header.is_arena() && is_running {
            Err(Code::RoundInPlay.into())
        } else if header.has_paired_all(Timestamp::now()) {
            Err(Code::TournamentOver.into())
        } else if has_players {
            Ok(())
        } else {
            Err(Code::TooFewPlayers.into())
        }
    }

    /// When the next round begins by itself, if it has the players.
    pub fn next_round_at(&self, now: Timestamp) -> Option<Timestamp> {
        let header = Some(self.header()).filter(|it| !it.has_paired_all(now))?;
        let after = |rounds: u32| self.round_turned_at + self.parts.waits.tick * rounds;
        match header.status {
            Status::Open => header.terms.starts_at,
            Status::Running if header.is_arena() => {
                // A house that nobody has played in is still fresh.
                let is_used =
                    self.stored.pairings.last().is_some_and(|it| it.round == header.round);
                let changes = header.terms.fresh_house.is_some() || header.terms.head_start;
                (changes && is_used).then(|| after(IN_ONE_HOUSE))
            }
            Status::Running if header.playing == 0 => {
                header.terms.starts_at.map(|_| after(BETWEEN_ROUNDS))
            }
            _ => None,
        }
    }

    pub fn is_round_due(&self, now: Timestamp) -> bool {
        self.next_round_at(now).is_some_and(|at| at <= now)
            && (self.header().is_arena() || self.check_can_start().is_ok())
    }
}
