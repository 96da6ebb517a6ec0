//! A tournament as it goes on the wire.

use catchme_protocol::{self as wire, EntrantState, GameId, PlayerId, Standing, Tournament};
use jiff::Timestamp;

use super::Tournaments;
use super::loaded::Loaded;
use super::rules::{Entrant, Pairing};
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::features::players;

/// A page of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TableRows {
    offset: usize,
    limit: usize,
}

impl TableRows {
    const ALL: TableRows = TableRows { offset: 0, limit: usize::MAX };

    pub fn new(offset: u32, limit: Option<u32>, default: usize) -> TableRows {
        let limit = limit.map_or(default, |limit| limit as usize);
        TableRows { offset: offset as usize, limit: limit.clamp(1, limits::LARGEST_PAGE) }
    }
}

impl Tournaments {
    /// With the latest pairings, and for an organiser with those whom they have removed.
    pub async fn look(
        &self,
        id: &str,
        viewer: Option<&str>,
        rows: TableRows,
    ) -> Result<Tournament> {
        let opened = self.open(id).await?;
        let (mut view, pairings) = (opened.view(rows), &opened.stored.pairings);
        let latest = &pairings[pairings.len().saturating_sub(limits::SHOWN_PAIRINGS)..];
        view.pairings = latest.iter().map(|pairing| opened.pairing_view(pairing)).collect();
        if viewer.is_some_and(|id| opened.is_organiser(id)) {
            let is_hidden =
                |it: &&Entrant| it.state == EntrantState::Removed && !opened.has_row(it.number);
            view.removed =
                opened.stored.entrants.iter().filter(is_hidden).map(Entrant::shown).collect();
        }
        Ok(view)
    }

    /// With every row, and unless it is an arena, every pairing.
    pub async fn whole_table(&self, id: &str) -> Result<Tournament> {
        let opened = self.open(id).await?;
        let mut view = opened.view(TableRows::ALL);
        if !opened.header().is_arena() {
            view.pairings =
                opened.stored.pairings.iter().map(|it| opened.pairing_view(it)).collect();
        }
        Ok(view)
    }

    /// Up to `limit` of those that are numbered above `after` and fit, oldest first.
    pub async fn pairings(
        &self,
        id: &str,
        (player_id, round): (Option<&str>, Option<u32>),
        after: usize,
        limit: usize,
    ) -> Result<Vec<wire::Pairing>> {
        let opened = self.open(id).await?;
        let entrant = player_id.map(|id| opened.entrant(id).map(|entrant| entrant.number));
        let fits = |pairing: &&Pairing| {
            round.is_none_or(|round| pairing.round == round)
                && entrant.is_none_or(|it| it.is_some_and(|it| pairing.entrants.contains(&it)))
        };
        let pairings = opened.stored.pairings.iter().skip(after).filter(fits).take(limit);
        Ok(pairings.map(|pairing| opened.pairing_view(pairing)).collect())
    }

    pub async fn entrant(&self, id: &str, player_id: &str) -> Result<wire::Entrant> {
        let opened = self.open(id).await?;
        if opened.entrant(player_id).is_none() && !opened.is_organiser(player_id) {
            players::find(&self.parts.db, &player_id.into()).await.map_err(|_| Code::NotEntered)?;
        }
        Ok(opened.entrant_view(Some(player_id)))
    }

    /// Of all its games, in the order of their pairings.
    pub async fn game_ids(&self, id: &str) -> Result<Vec<GameId>> {
        let opened = self.open(id).await?;
        Ok(opened.stored.pairings.iter().flat_map(|pairing| pairing.game_ids.clone()).collect())
    }
}

impl Loaded {
    /// Without pairings.
    fn view(&self, rows: TableRows) -> Tournament {
        let (header, mut view) = (self.header(), Tournament::default());
        view.now = Timestamp::now();
        view.summary = header.summary(view.now);
        view.next_round_at = self.next_round_at(view.now);
        view.can_start = self.check_can_start().is_ok();
        view.playing = header.playing;
        view.played = self.stored.pairings.len() as u32 - header.playing;
        view.offset = rows.offset as u32;
        view.standings = self.on_page(rows).map(|entrant| self.standing(entrant)).collect();
        view
    }

    /// With the latest pairing of each player on the page.
    pub fn page_view(&self, rows: TableRows) -> Tournament {
        let mut latest: Vec<_> =
            self.on_page(rows).filter_map(|it| self.latest_pairing(it)).collect();
        latest.sort_by_key(|pairing| pairing.number);
        latest.dedup_by_key(|pairing| pairing.number);
        let mut view = self.view(rows);
        view.pairings = latest.into_iter().map(|pairing| self.pairing_view(pairing)).collect();
        view
    }

    pub fn entrant_view(&self, player_id: Option<&str>) -> wire::Entrant {
        let number = player_id.and_then(|id| self.entrant(id)).map(|entrant| entrant.number);
        wire::Entrant {
            tournament: self.header().summary(Timestamp::now()),
            player_id: player_id.map(PlayerId::from),
            organiser: player_id.is_some_and(|id| self.is_organiser(id)),
            standing: number.map(|number| self.standing(number)),
            pairing: number.and_then(|it| self.latest_pairing(it)).map(|it| self.pairing_view(it)),
        }
    }

    fn on_page(&self, TableRows { offset, limit }: TableRows) -> impl Iterator<Item = usize> {
        self.table.order.iter().copied().skip(offset).take(limit)
    }

    fn standing(&self, number: usize) -> Standing {
        let (entrant, row) = (&self.stored.entrants[number], self.table.rows[number]);
        Standing {
            rank: row.rank,
            player: entrant.shown(),
            points: row.points,
            buchholz: row.buchholz,
            sonneborn_berger: row.sonneborn_berger,
            duels: row.duels,
            state: entrant.state,
        }
    }

    fn pairing_view(&self, pairing: &Pairing) -> wire::Pairing {
        let players: Vec<_> = self.sides(pairing).map(Entrant::shown).collect();
        let busy = self.delays.get(&pairing.number).into_iter().flat_map(|delay| &delay.busy);
        wire::Pairing {
            number: pairing.number as u32 + 1,
            round: pairing.round,
            player_ids: players.iter().map(|player| player.id.clone()).collect(),
            players,
            house_id: pairing.house_id.clone(),
            game_ids: pairing.game_ids.clone(),
            points: pairing.points.clone(),
            waiting_for: busy.map(|&it| self.stored.entrants[it].player.id.clone()).collect(),
        }
    }
}
