//! A tournament as it goes on the wire.

use catchme_protocol::{self as wire, Player, PlayerId, Standing, Tournament};
use jiff::Timestamp;

use super::{Duels, RoundTimer, TournamentState};
use crate::base::limits;
use crate::features::tournaments::rules::{Entrant, EntrantNumber, Pairing};

/// Which rows of a table to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TableRows {
    offset: usize,
    limit: usize,
}

impl TableRows {
    pub const ALL: TableRows = TableRows { offset: 0, limit: usize::MAX };
    pub const FIRST_PAGE: TableRows = TableRows { offset: 0, limit: limits::LARGEST_PAGE };

    /// The rows that a client has asked for, as far as one page allows.
    pub fn new(offset: u32, limit: Option<u32>, default_limit: usize) -> TableRows {
        let limit = limit.map_or(default_limit, |limit| limit as usize);
        TableRows { offset: offset as usize, limit: limit.clamp(1, limits::LARGEST_PAGE) }
    }
}

/// Makes the wire's forms of one loaded tournament.
pub struct Views<'a> {
    pub(super) state: &'a TournamentState,
    pub(super) duels: &'a Duels,
    pub(super) timer: &'a RoundTimer,
}

impl Views<'_> {
    /// The tournament with those rows of its table, and those pairings.
    pub fn tournament<'p>(
        &self,
        rows: TableRows,
        pairings: impl IntoIterator<Item = &'p Pairing>,
    ) -> Tournament {
        let header = self.state.header();
        let now = Timestamp::now();
        let shown = pairings.into_iter().filter(|pairing| !pairing.taken_back);
        Tournament {
            summary: header.summary(now),
            now,
            next_round_at: self.timer.next_round_at(self.state, now),
            can_start: self.state.check_can_start_round().is_ok(),
            playing: header.playing,
            played: self.state.results_count(),
            revision: header.revision,
            missing: self.missing(),
            offset: rows.offset as u32,
            standings: self.entrants_in(rows).map(|entrant| self.standing(entrant)).collect(),
            pairings: shown.map(|pairing| self.pairing(pairing)).collect(),
            removed: Vec::new(),
        }
    }

    /// What a watcher gets: those rows, with the latest pairing of each entrant in them.
    pub fn watched_page(&self, rows: TableRows) -> Tournament {
        let mut latest: Vec<_> = self
            .entrants_in(rows)
            .filter_map(|entrant| self.state.latest_pairing(entrant))
            .collect();
        latest.sort_by_key(|pairing| pairing.number);
        latest.dedup_by_key(|pairing| pairing.number);
        self.tournament(rows, latest)
    }

    /// Where a player stands. They need not have entered, and `None` is a visitor without a player.
    pub fn entrant(&self, player: Option<&PlayerId>) -> wire::Entrant {
        let entrant = player.and_then(|id| self.state.entrant_of(id));
        let latest = entrant.and_then(|entrant| self.state.latest_pairing(entrant.number));
        wire::Entrant {
            tournament: self.state.header().summary(Timestamp::now()),
            player_id: player.cloned(),
            organiser: player.is_some_and(|id| self.state.is_organiser(id)),
            standing: entrant.map(|entrant| self.standing(entrant.number)),
            pairing: latest.map(|pairing| self.pairing(pairing)),
        }
    }

    pub fn pairing(&self, pairing: &Pairing) -> wire::Pairing {
        let players: Vec<_> = self.state.entrants_in(pairing).map(Entrant::shown).collect();
        let on_paper = self.state.header().terms.on_paper;
        wire::Pairing {
            number: pairing.wire_number(),
            round: pairing.round,
            player_ids: players.iter().map(|player| player.id.clone()).collect(),
            players,
            house_id: pairing.house_id.clone(),
            opening: if on_paper { pairing.opening.clone() } else { Vec::new() },
            game_ids: pairing.game_ids.clone(),
            points: if pairing.void {
                Some(vec![0; pairing.entrants.len()])
            } else {
                pairing.points.clone()
            },
            decided: pairing.decided,
            void: pairing.void,
            missing: self.player_ids(&pairing.missing),
            waiting_for: self.player_ids(self.duels.waiting_for(pairing)),
        }
    }

    fn player_ids(&self, entrants: &[EntrantNumber]) -> Vec<PlayerId> {
        entrants.iter().map(|&entrant| self.state.entrants()[entrant].player.id.clone()).collect()
    }

    /// In the order of entry, and no more than a page of them.
    fn missing(&self) -> Vec<Player> {
        let unscored = self.state.unscored_pairings();
        let mut missing: Vec<_> = unscored.flat_map(|pairing| &pairing.missing).collect();
        missing.sort_unstable();
        missing.truncate(limits::LARGEST_PAGE);
        missing.into_iter().map(|&entrant| self.state.entrants()[entrant].shown()).collect()
    }

    fn entrants_in(&self, rows: TableRows) -> impl Iterator<Item = EntrantNumber> {
        self.state.table().order.iter().copied().skip(rows.offset).take(rows.limit)
    }

    fn standing(&self, number: EntrantNumber) -> Standing {
        let entrant = &self.state.entrants()[number];
        let row = self.state.table().rows[number];
        Standing {
            rank: row.rank,
            player: entrant.shown(),
            points: row.points,
            buchholz: row.buchholz,
            sonneborn_berger: row.sonneborn_berger,
            duels: row.duels,
            state: entrant.state,
            banned: entrant.is_banned,
        }
    }
}
