//! Puts a tournament's entrants before the rules of pairing, and makes pairings of the answer.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{Decision, PairingSystem, PlayerId};
use rand::seq::SliceRandom;
use tokio::time::Instant;

use super::TournamentState;
use crate::base::client::Client;
use crate::base::error::Result;
use crate::base::pools::Pool;
use crate::base::rates::Rates;
use crate::delivery::Hub;
use crate::features::matches::Matches;
use crate::features::tournaments::Dependencies;
use crate::features::tournaments::rules::pairing::{Board, arena, berger, swiss};
use crate::features::tournaments::rules::{
    Entrant, EntrantNumber, Header, Pairing, points_for_bye,
};

/// How far back an entrant's last duel but one is looked for.
const NEARBY_PAIRINGS: usize = 100;

pub struct Pairer {
    pool: Pool,
    /// It knows who has blocked whom.
    hub: Arc<Hub>,
    matches: Arc<Matches>,
    rates: Arc<Rates>,
    tick: Duration,
    /// In an arena, since when each free entrant has waited for an opponent.
    free_since: HashMap<EntrantNumber, Instant>,
}

impl Pairer {
    pub fn new(dependencies: &Dependencies, pool: Pool) -> Pairer {
        Pairer {
            pool,
            hub: dependencies.hub.clone(),
            matches: dependencies.matches.clone(),
            rates: dependencies.rates.clone(),
            tick: dependencies.waits.tick,
            free_since: HashMap::new(),
        }
    }

    /// The pairings of the round that `header`, which is not saved yet, has come to. Byes and
    /// forfeits have their results already. An arena's rounds begin without any pairings.
    pub async fn pair_round(
        &self,
        state: &TournamentState,
        header: &Header,
    ) -> Result<Vec<Pairing>> {
        let system = header.terms.system;
        let boards = match system {
            PairingSystem::Swiss => self.swiss_boards(state, header).await?,
            PairingSystem::RoundRobin => round_robin_boards(state, header.round),
            _ => return Ok(Vec::new()),
        };
        // Only a round robin pairs entrants who are not active. One who is merely paused may be
        // there after all, and so gets their game.
        let is_out = |entrant: EntrantNumber| {
            let entrant = &state.entrants()[entrant];
            entrant.has_gone() || entrant.is_barred()
        };
        let with_result = |pairing: Pairing| match pairing.entrants[..] {
            [_] => pairing.scored(&[points_for_bye(system)], Decision::Bye),
            [one, other] if is_out(one) || is_out(other) => pairing.forfeited(is_out),
            _ => pairing,
        };
        Ok(new_pairings(state, header, boards).map(with_result).collect())
    }

    /// New pairings for whoever is free in a running arena. There may be none.
    pub(super) async fn pair_arena(&mut self, state: &TournamentState) -> Result<Vec<Pairing>> {
        let free = self.free_entrants(state);
        if free.len() < 2 {
            return Ok(Vec::new());
        }
        let ids: HashMap<_, _> =
            free.iter().map(|free| (free.entrant, player_id(state, free.entrant))).collect();
        let hub = self.hub.clone();
        let keep_apart = move |one, other| hub.ignores.keep_apart(&ids[&one], &ids[&other]);
        let mut playing = state.unscored_pairings().flat_map(|pairing| state.entrants_in(pairing));
        let others_play = playing.any(Entrant::is_active);
        drop(playing);
        let pair = move || arena::pair(free, others_play, keep_apart);
        let pairs = self.pool.run(&Client::SERVER, pair).await?;
        for entrant in pairs.as_flattened() {
            self.free_since.remove(entrant);
        }
        let boards = pairs.into_iter().map(Vec::from).collect();
        Ok(new_pairings(state, state.header(), boards).collect())
    }

    /// Who can be paired in an arena now. It also brings `free_since` up to date.
    fn free_entrants(&mut self, state: &TournamentState) -> Vec<arena::FreeEntrant> {
        let now = Instant::now();
        let before = std::mem::take(&mut self.free_since);
        for entrant in state.entrants() {
            if self.is_free(state, entrant) {
                let since = before.get(&entrant.number).copied().unwrap_or(now);
                self.free_since.insert(entrant.number, since);
            }
        }
        let mut free = Vec::new();
        for (&entrant, &since) in &self.free_since {
            let row = state.table().rows[entrant];
            free.push(arena::FreeEntrant {
                entrant,
                points: row.points,
                duels: row.duels,
                last_opponent: state
                    .latest_pairing(entrant)
                    .and_then(|last| last.opponent_of(entrant)),
                has_repeated: has_repeated(state, entrant),
                waited_s: (now - since).div_duration_f32(self.tick) as u32,
            });
        }
        free
    }

    fn is_free(&self, state: &TournamentState, entrant: &Entrant) -> bool {
        let player = &entrant.player.id;
        entrant.is_active()
            && state.latest_pairing(entrant.number).is_none_or(|last| last.points.is_some())
            && self.matches.check_free(player).is_ok()
            // An arena has no last round. Without this, two players who resign at once could fill
            // the disk with games.
            && !self.rates.disk.is_overdrawn(player)
    }

    /// The leaders' boards come first, and the bye last.
    async fn swiss_boards(&self, state: &TournamentState, header: &Header) -> Result<Vec<Board>> {
        let active = state.entrants().iter().filter(|entrant| entrant.is_active());
        let mut entrants: Vec<_> = active.map(|entrant| entrant.number).collect();
        // Among equals, the order of entry must not decide.
        entrants.shuffle(&mut rand::rng());
        let mut field = swiss_field(state, header, &entrants);
        let ids: Vec<_> = entrants.iter().map(|&entrant| player_id(state, entrant)).collect();
        let hub = self.hub.clone();
        let pair = move || {
            for other in 0..ids.len() {
                for one in 0..other {
                    if hub.ignores.keep_apart(&ids[one], &ids[other]) {
                        field.blocks.insert([one, other]);
                    }
                }
            }
            field.pair()
        };
        let mut boards = self.pool.run(&Client::SERVER, pair).await?;
        seat_entrants(&mut boards, &entrants);
        boards.sort_by_key(|board| {
            let best_rank = board.iter().map(|&entrant| state.table().rows[entrant].rank).min();
            (is_bye(board), best_rank)
        });
        Ok(boards)
    }
}

/// Whether the entrant's last two duels were with the same opponent. That matters only in a small
/// arena, where the two are a few pairings apart.
fn has_repeated(state: &TournamentState, entrant: EntrantNumber) -> bool {
    let Some(latest) = state.latest_pairing(entrant) else { return false };
    let mut earlier = state.pairings()[..latest.number].iter().rev().take(NEARBY_PAIRINGS);
    let before = earlier.find(|pairing| pairing.entrants.contains(&entrant));
    before.is_some_and(|before| before.opponent_of(entrant) == latest.opponent_of(entrant))
}

/// What the Swiss rules need to know, except for blocks. They name each of `entrants` by its index.
fn swiss_field(
    state: &TournamentState,
    header: &Header,
    entrants: &[EntrantNumber],
) -> swiss::Field {
    let rows = &state.table().rows;
    let mut field = swiss::Field {
        points: entrants.iter().map(|&entrant| rows[entrant].points).collect(),
        byes: vec![0; entrants.len()],
        later_rounds: header.rounds().unwrap_or(0).saturating_sub(header.round),
        ..swiss::Field::default()
    };
    let indexes: HashMap<EntrantNumber, usize> = entrants.iter().copied().zip(0..).collect();
    for pairing in state.pairings() {
        for (entrant, points) in pairing.counted_points() {
            let is_forfeit_win = pairing.decided == Some(Decision::Forfeit) && points > 0;
            if (pairing.is_bye() || is_forfeit_win)
                && let Some(&index) = indexes.get(&entrant)
            {
                field.byes[index] += 1;
            }
        }
        if let [one, other] = pairing.entrants[..]
            && pairing.is_meeting()
            && let Some(&one) = indexes.get(&one)
            && let Some(&other) = indexes.get(&other)
        {
            *field.meetings.entry([one.min(other), one.max(other)]).or_default() += 1;
        }
    }
    field
}

/// The field is whoever has a row in the table. That cannot change after the first round.
fn round_robin_boards(state: &TournamentState, round: u32) -> Vec<Board> {
    let mut entrants = state.table().order.clone();
    entrants.sort_unstable();
    let mut boards = berger::round(entrants.len(), round);
    seat_entrants(&mut boards, &entrants);
    boards.sort_by_key(is_bye);
    boards
}

/// The rules fill boards with indexes into `entrants`. This puts the entrants' numbers in their
/// place.
fn seat_entrants(boards: &mut [Board], entrants: &[EntrantNumber]) {
    for place in boards.iter_mut().flatten() {
        *place = entrants[*place];
    }
}

fn is_bye(board: &Board) -> bool {
    board.len() == 1
}

fn player_id(state: &TournamentState, entrant: EntrantNumber) -> PlayerId {
    state.entrants()[entrant].player.id.clone()
}

/// A pairing for each board, in the round and the house of `header`.
fn new_pairings(
    state: &TournamentState,
    header: &Header,
    boards: Vec<Board>,
) -> impl Iterator<Item = Pairing> {
    let numbers = state.pairings().len()..;
    numbers.zip(boards).map(|(number, entrants)| Pairing::new(number, header, entrants))
}
