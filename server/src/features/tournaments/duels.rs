//! From pairings to games, and from games to results. Every step can be repeated without harm.

use std::collections::BTreeMap;
use std::sync::Arc;

use catchme_protocol::{ByRole, EntrantState, GameId, Role, TournamentStatus};
use futures_util::future::join_all;
use jiff::Timestamp;
use tokio::time::Instant;

use super::loaded::{Delay, Loaded};
use super::rules::{DuelGame, Entrant, Pairing, Score};
use super::sql;
use crate::base::error::Result;
use crate::features::game_setup::Setup;
use crate::features::houses;
use crate::features::matches::{Command, NewGame};
use crate::game::days_per_move::DaysPerMove;
use crate::game::terms::{Format, GameTerms, Opening, TournamentLink};

/// A round's duel waits this many times as long for a busy player as for one who does not show up.
const PATIENCE_WITH_BUSY: u32 = 20;

/// By the numbers of their pairings.
type Games = BTreeMap<usize, Vec<DuelGame>>;

impl Loaded {
    /// Does all that follows from what is stored, except for pairing.
    pub async fn advance(&mut self) -> Result<()> {
        let mut games = self.settle().await?;
        // Ending a duel's first game can start its second.
        for _ in 0..2 {
            let orders: Vec<_> = games.iter().filter_map(|it| self.order_for(it)).collect();
            if orders.is_empty() {
                break;
            }
            let matches = &self.parts.matches;
            join_all(orders.into_iter().map(|(id, order)| matches.send_and_wait(id, order))).await;
            games = self.settle().await?;
        }
        self.start_duels().await?;
        let now = Timestamp::now();
        self.allow_for_outages().await?;
        let header = self.header();
        let is_over = header.playing == 0 && header.has_paired_all(now);
        if is_over { self.finish().await } else { Ok(()) }
    }

    /// Whether the result of every game that has been heard to end has been read.
    pub fn is_settled(&mut self) -> bool {
        self.has_unread_ending |= self.parts.endings.take(&self.header().id);
        self.header().playing == 0 || !self.has_unread_ending
    }

    /// Stores the results of duels that are over, and pauses whoever did not show up. Returns the
    /// games of the others.
    pub async fn settle(&mut self) -> Result<Games> {
        // The reading below covers every ending so far, but only if it succeeds.
        self.has_unread_ending |= self.parts.endings.take(&self.header().id);
        let (mut games, mut edit) = (self.read_games().await?, self.edit());
        games.retain(|&number, games| {
            let pairing = &self.stored.pairings[number];
            let Some(score) = Score::of(games, pairing.called_off) else { return true };
            edit.pairings.push(pairing.scored(&score.points));
            let absent =
                self.sides(pairing).zip(score.absent).filter(|it| it.1 && it.0.is_active());
            edit.entrants.extend(absent.map(|(entrant, _)| entrant.in_state(EntrantState::Paused)));
            false
        });
        if !edit.pairings.is_empty() {
            let scored: Vec<_> = edit.pairings.iter().flat_map(|it| it.entrants.clone()).collect();
            self.save(edit).await?;
            if self.header().terms.rated {
                self.refresh_players(&scored).await?;
            }
        }
        self.has_unread_ending = false;
        Ok(games)
    }

    /// The games of the pairings without a result, whose ids are noted in them.
    pub async fn read_games(&mut self) -> Result<Games> {
        if self.header().playing == 0 {
            return Ok(Games::new());
        }
        let games = sql::unscored_games(&self.parts.db, &self.header().id).await?;
        for (&number, games) in &games {
            let ids = &mut self.stored.pairings[number].game_ids;
            if ids.len() != games.len() {
                *ids = games.iter().map(|game| game.id.clone()).collect();
                self.version += 1;
            }
        }
        Ok(games)
    }

    pub fn sides(&self, pairing: &Pairing) -> impl Iterator<Item = &Entrant> {
        pairing.entrants.iter().map(|&number| &self.stored.entrants[number])
    }

    /// What a duel's game in play must be told, if the tournament has changed under it.
    fn order_for<'a>(
        &self,
        (&number, games): (&usize, &'a Vec<DuelGame>),
    ) -> Option<(&'a GameId, Command)> {
        let (pairing, game) = (&self.stored.pairings[number], games.last()?);
        let for_seat = |role: Role| {
            let entrant = &self.stored.entrants[pairing.entrants[game.place_of(role)]];
            let (seated, rightful) = (game.player_ids[role].as_str(), entrant.player.id.as_str());
            match entrant.has_gone() {
                true => Some(Command::Forfeit(seated.into())),
                false => {
                    (seated != rightful).then(|| Command::ReplacePlayer(role, rightful.into()))
                }
            }
        };
        let called_off = pairing.called_off.then_some(Command::EndByRuling(None));
        Some((&game.id, called_off.or_else(|| Role::BOTH.into_iter().find_map(for_seat))?))
    }

    /// Starts each duel that has no game yet and can have one, and scores those that never will.
    pub async fn start_duels(&mut self) -> Result<()> {
        let unstarted = self.unscored().filter(|pairing| pairing.game_ids.is_empty());
        let (mut edit, mut ready) = (self.edit(), Vec::new());
        for pairing in unstarted.cloned().collect::<Vec<_>>() {
            let mut losers: Vec<_> = (self.sides(&pairing))
                .filter(|entrant| pairing.called_off || entrant.has_gone())
                .map(|entrant| entrant.number)
                .collect();
            if losers.is_empty() {
                match self.delay(&pairing) {
                    None => ready.push(pairing.number),
                    Some((busy, true)) => losers = busy,
                    Some((_, false)) => {}
                }
            }
            if !losers.is_empty() {
                edit.pairings.push(pairing.forfeited(|entrant| losers.contains(&entrant)));
            }
        }
        if !edit.pairings.is_empty() {
            self.save(edit).await?;
        }
        if !ready.is_empty() {
            ready.reverse();
            self.start_games(&ready).await?;
        }
        Ok(())
    }

    /// Those of the pairing who are in another timed game, and whether they have had long enough.
    fn delay(&mut self, pairing: &Pairing) -> Option<(Vec<usize>, bool)> {
        let is_busy = |it: &&Entrant| self.parts.matches.check_free(&it.player.id).is_err();
        let busy: Vec<_> = self.sides(pairing).filter(is_busy).map(|it| it.number).collect();
        if busy.is_empty() {
            return None;
        }
        let times = if self.header().is_arena() { 1 } else { PATIENCE_WITH_BUSY };
        let fresh = Delay { since: Instant::now(), busy: Vec::new() };
        let delay = self.delays.entry(pairing.number).or_insert(fresh);
        self.version += u64::from(delay.busy != busy);
        delay.busy.clone_from(&busy);
        Some((busy, delay.since.elapsed() >= self.parts.waits.first_move * times))
    }

    /// One that cannot start, as when a player has just sat down elsewhere, is tried again later.
    async fn start_games(&mut self, numbers: &[usize]) -> Result<()> {
        let pairings = numbers.iter().map(|&number| &self.stored.pairings[number]);
        let entrants: Vec<_> = pairings.flat_map(|pairing| pairing.entrants.clone()).collect();
        self.refresh_players(&entrants).await?;
        let starts = numbers.iter().map(|&number| self.start_game(&self.stored.pairings[number]));
        for (&number, started) in numbers.iter().zip(join_all(starts).await) {
            if started.is_ok() {
                let pairing = &mut self.stored.pairings[number];
                pairing.game_ids = vec![pairing.duel_id.clone()];
                self.delays.remove(&number);
            }
        }
        self.version += 1;
        Ok(())
    }

    async fn start_game(&self, pairing: &Pairing) -> Result<()> {
        let (header, house) =
            (self.header(), houses::find_house(&self.parts.db, &pairing.house_id).await?);
        let seats = ByRole { gangster: pairing.entrants[0], sheriff: pairing.entrants[1] };
        let players = ByRole::from_fn(|role| Arc::new(self.stored.entrants[seats[role]].shown()));
        let entrants = ByRole::from_fn(|role| seats[role] as u32);
        let game = NewGame {
            id: pairing.duel_id.clone(),
            players,
            terms: GameTerms {
                time_control: header.terms.clock,
                days_per_move: DaysPerMove::ONE,
                private: header.terms.private,
                format: Format::Duel { rated: header.terms.rated },
                tournament: Some(TournamentLink { id: header.id.clone(), entrants }),
            },
            setup: Setup::in_stored_house(house, Opening::head_start(pairing.opening.clone())),
            waits_for_absentee: false,
        };
        self.parts.matches.start(game, Vec::new()).await
    }

    /// Makes the table final. Nobody may be playing.
    pub async fn finish(&mut self) -> Result<()> {
        if self.is_finished() {
            return Ok(());
        }
        let mut edit = self.edit();
        edit.header.status = TournamentStatus::Finished;
        edit.header.ends_at = Some(Timestamp::now());
        let ranked = |&number: &usize| Entrant {
            final_rank: Some(self.table.rows[number].rank),
            ..self.stored.entrants[number].clone()
        };
        if edit.header.round > 0 {
            edit.entrants = self.table.order.iter().map(ranked).collect();
        }
        self.save(edit).await
    }
}
