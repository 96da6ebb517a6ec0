//! Puts a tournament's entrants before the rules of pairing, and makes pairings of the answer.

use std::collections::HashMap;

use catchme_protocol::PairingSystem;
use rand::seq::SliceRandom;
use tokio::time::Instant;

use super::loaded::Loaded;
use super::rules::pairing::{arena, berger, swiss};
use super::rules::{Entrant, Header, Pairing};
use crate::base::client::Client;
use crate::base::error::Result;
use crate::base::ids;
use crate::base::pools::Pool;

/// The entrants at each board.
type Boards = Vec<Vec<usize>>;

impl Loaded {
    /// The pairings of the round that `header` has come to. An arena's rounds begin without any.
    pub async fn pair_round(&self, header: &Header, pool: &Pool) -> Result<Vec<Pairing>> {
        let (boards, bye) = match header.terms.system {
            PairingSystem::Swiss => (self.swiss_boards(header, pool).await?, 1),
            PairingSystem::RoundRobin => (self.berger_boards(header.round), 0),
            _ => return Ok(Vec::new()),
        };
        let is_out = |entrant: usize| !self.stored.entrants[entrant].is_active();
        let with_result = |pairing: Pairing| match pairing.entrants[..] {
            [_] => pairing.scored(&[bye]),
            [one, other] if is_out(one) || is_out(other) => pairing.forfeited(is_out),
            _ => pairing,
        };
        Ok(self.pairings_of(boards, header).map(with_result).collect())
    }

    /// Pairs whoever is free in a running arena, and starts their duels.
    pub async fn pair_arena(&mut self, pool: &Pool) -> Result<()> {
        let free = self.free_players();
        if free.len() < 2 {
            return Ok(());
        }
        let id_of = |entrant: usize| (entrant, self.stored.entrants[entrant].player.id.clone());
        let ids: HashMap<_, _> = free.iter().map(|it| id_of(it.entrant)).collect();
        let hub = self.parts.hub.clone();
        let keep_apart = move |one, other| hub.ignores.keep_apart(&ids[&one], &ids[&other]);
        let pairs = pool.run(&Client::SERVER, move || arena::pair(free, keep_apart)).await?;
        if pairs.is_empty() {
            return Ok(());
        }
        for entrant in pairs.as_flattened() {
            self.free_since.remove(entrant);
        }
        let mut edit = self.edit();
        let boards = pairs.into_iter().map(Vec::from).collect();
        edit.pairings = self.pairings_of(boards, &edit.header).collect();
        self.save(edit).await?;
        self.start_duels().await
    }

    fn free_players(&mut self) -> Vec<arena::Free> {
        let is_free = |entrant: &&Entrant| {
            entrant.is_active()
                && self.latest_pairing(entrant.number).is_none_or(|it| it.points.is_some())
                && self.parts.matches.check_free(&entrant.player.id).is_ok()
                // An arena has no last round, so only this stops duels that are resigned at once.
                && !self.parts.rates.disk.is_overdrawn(&entrant.player.id.as_str().into())
        };
        let now = Instant::now();
        let since = |it: &Entrant| (it.number, *self.free_since.get(&it.number).unwrap_or(&now));
        self.free_since = self.stored.entrants.iter().filter(is_free).map(since).collect();
        let free = |(&entrant, &since): (&usize, &Instant)| arena::Free {
            entrant,
            points: self.table.rows[entrant].points,
            duels: self.table.rows[entrant].duels,
            last_opponent: self.latest_pairing(entrant).and_then(|it| it.opponent_of(entrant)),
            waited_s: (now - since).div_duration_f32(self.parts.waits.tick) as u32,
        };
        self.free_since.iter().map(free).collect()
    }

    /// The leaders' boards come first, and the bye last.
    async fn swiss_boards(&self, header: &Header, pool: &Pool) -> Result<Boards> {
        let active = self.stored.entrants.iter().filter(|it| it.is_active());
        let mut players: Vec<_> = active.map(|entrant| entrant.number).collect();
        // Among equals, the order of entry must not decide.
        players.shuffle(&mut rand::rng());
        let rows = &self.table.rows;
        let mut field = swiss::Field {
            points: players.iter().map(|&it| rows[it].points).collect(),
            byes: players.iter().map(|&it| rows[it].byes).collect(),
            later_rounds: header.rounds().unwrap_or(0).saturating_sub(header.round),
            ..swiss::Field::default()
        };
        let places: HashMap<_, _> = players.iter().copied().zip(0..).collect();
        for pairing in &self.stored.pairings {
            if let [one, other] = pairing.entrants[..]
                && let Some((&one, &other)) = places.get(&one).zip(places.get(&other))
            {
                *field.meetings.entry([usize::min(one, other), one.max(other)]).or_default() += 1;
            }
        }
        let ids: Vec<_> =
            players.iter().map(|&it| self.stored.entrants[it].player.id.clone()).collect();
        let hub = self.parts.hub.clone();
        let pairing = move || {
            let pairs = (0..ids.len()).flat_map(|other| (0..other).map(move |one| [one, other]));
            field.blocks =
                pairs.filter(|&[a, b]| hub.ignores.keep_apart(&ids[a], &ids[b])).collect();
            field.pair()
        };
        let mut boards = pool.run(&Client::SERVER, pairing).await?;
        boards.iter_mut().flatten().for_each(|place| *place = players[*place]);
        boards.sort_by_key(|it| (it.len() == 1, it.iter().map(|&it| rows[it].rank).min()));
        Ok(boards)
    }

    /// The field is whoever has a row, which the first round fixes.
    fn berger_boards(&self, round: u32) -> Boards {
        let mut players = self.table.order.clone();
        players.sort_unstable();
        let mut boards = berger::round(players.len(), round);
        boards.iter_mut().flatten().for_each(|place| *place = players[*place]);
        boards.sort_by_key(|board| board.len() == 1);
        boards
    }

    fn pairings_of(&self, boards: Boards, header: &Header) -> impl Iterator<Item = Pairing> {
        (self.stored.pairings.len()..).zip(boards).map(|(number, entrants)| Pairing {
            number,
            round: header.round,
            entrants,
            house_id: header.house_id.clone().unwrap_or_default(),
            opening: header.opening.clone(),
            duel_id: ids::fresh().into(),
            called_off: false,
            game_ids: Vec::new(),
            points: None,
        })
    }
}
