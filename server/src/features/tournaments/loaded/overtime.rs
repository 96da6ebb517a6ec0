//! Brings the last duels to an end once a tournament's time is up, so that nobody who has walked
//! away can keep it from finishing. That time is an arena's end, or the loss of the last organiser.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use tokio::time::Instant;

use super::TournamentState;
use crate::base::error::Result;
use crate::delivery::Hub;
use crate::features::matches::{Command, Matches};
use crate::features::tournaments::Dependencies;
use crate::features::tournaments::rules::{Entrant, EntrantNumber, Pairing};

/// An arena's duels without a clock are called off this many first moves' waits after its end,
/// which makes five minutes.
const WAITS_IN_OVERTIME: u32 = 10;

pub struct Overtime {
    hub: Arc<Hub>,
    matches: Arc<Matches>,
    /// How long somebody may be away. It is the wait for a first move.
    patience: Duration,
    away_since: HashMap<EntrantNumber, Instant>,
}

impl Overtime {
    pub fn new(dependencies: &Dependencies) -> Overtime {
        Overtime {
            hub: dependencies.hub.clone(),
            matches: dependencies.matches.clone(),
            patience: dependencies.waits.first_move,
            away_since: HashMap::new(),
        }
    }

    /// After an outage or a pause, whoever is away gets their full time to come back.
    pub fn restart_waits(&mut self) {
        self.away_since.clear();
    }

    /// Whoever has stayed away forfeits their game. If both players have, the duel is called off.
    pub async fn end_stalled_duels(&mut self, state: &mut TournamentState) -> Result<()> {
        let header = state.header();
        let now = Timestamp::now();
        let ended_at = header.ends_at.filter(|&at| at <= now && header.paused_at.is_none());
        let Some(ended_at) = ended_at else { return Ok(()) };
        let is_out_of_time = header.is_arena()
            && header.terms.clock.is_none()
            && ended_at + self.patience * WAITS_IN_OVERTIME <= now;

        let away_before = std::mem::take(&mut self.away_since);
        let mut edit = state.edit();
        for pairing in state.unscored_pairings().filter(|pairing| !pairing.called_off) {
            let Some(game) = pairing.game_ids.last() else { continue };
            let mut gone = Vec::new();
            for entrant in state.entrants_in(pairing) {
                if self.is_away(state, pairing, entrant) {
                    let since = away_before.get(&entrant.number).copied();
                    let since = since.unwrap_or_else(Instant::now);
                    self.away_since.insert(entrant.number, since);
                    if since.elapsed() >= self.patience {
                        gone.push(entrant.player.id.clone());
                    }
                }
            }
            let are_both_away = pairing.entrants.iter().all(|it| self.away_since.contains_key(it));
            if is_out_of_time || are_both_away && !gone.is_empty() {
                edit.pairings.push(pairing.calling_off());
            } else if let Some(player) = gone.pop() {
                self.matches.send_and_wait(game, Command::Forfeit(player)).await;
            }
        }
        if edit.pairings.is_empty() { Ok(()) } else { state.save(edit).await }
    }

    /// A game with a running clock needs no help: whoever leaves it loses on time.
    fn is_away(&self, state: &TournamentState, pairing: &Pairing, entrant: &Entrant) -> bool {
        pairing.missing.contains(&entrant.number)
            || state.header().terms.clock.is_none() && !self.hub.is_online(&entrant.player.id)
    }
}
