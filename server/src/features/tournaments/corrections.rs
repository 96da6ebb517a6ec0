//! Putting results right: setting a duel's result, playing a duel again, and adding and taking back
//! the duels of a tournament on paper. All of this works in a finished tournament too.

use std::sync::Arc;

use catchme_protocol::{
    Correction, Decision, EntrantState, PaperDuel, PlayerId, Replay, TournamentId, TournamentStatus,
};
use jiff::Timestamp;
use serde_json::json;

use super::Dependencies;
use super::loaded::TournamentState;
use super::registry::{Locked, Registry};
use super::rules::{EntrantNumber, Pairing};
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::base::rates::Rates;
use crate::db::Db;
use crate::features::games;

pub struct Corrections {
    db: Arc<Db>,
    rates: Arc<Rates>,
    registry: Arc<Registry>,
}

impl Corrections {
    pub fn new(dependencies: &Dependencies, registry: Arc<Registry>) -> Corrections {
        Corrections { db: dependencies.db.clone(), rates: dependencies.rates.clone(), registry }
    }

    /// Sets a pairing's result. Whoever forfeits their latest duel is paused, like anybody who does
    /// not show up.
    pub async fn correct(
        &self,
        id: &TournamentId,
        organiser: &PlayerId,
        correction: Correction,
    ) -> Result<()> {
        let mut tournament = self.lock(id, organiser).await?;
        let state = &tournament.state;
        let on_paper = state.header().terms.on_paper;
        let pairing = state.find_pairing(correction.pairing)?;
        let decided = decision_of(&correction, pairing, on_paper)?;
        if pairing.decided == Some(decided) && pairing.points.as_ref() == Some(&correction.points) {
            return Ok(());
        }
        let number = pairing.number;
        tournament.stop_duel(number).await?;

        let state = &tournament.state;
        let pairing = &state.pairings()[number];
        let mut edit = state.edit();
        edit.pairings.push(pairing.scored(&correction.points, decided));
        if correction.forfeit && !on_paper && !state.is_finished() {
            for (entrant, &points) in state.entrants_in(pairing).zip(&correction.points) {
                if points == 0 && entrant.is_active() && state.is_latest(pairing, entrant.number) {
                    edit.entrants.push(entrant.in_state(EntrantState::Paused));
                }
            }
        }
        tournament.state.save(edit).await?;
        tournament.try_to_advance().await;
        Ok(())
    }

    /// Starts a duel afresh, or on paper clears its result. A finished tournament runs again until
    /// that duel is over.
    pub async fn replay(
        &self,
        id: &TournamentId,
        organiser: &PlayerId,
        client: &Client,
        replay: Replay,
    ) -> Result<()> {
        let mut tournament = self.lock(id, organiser).await?;
        let pairing = tournament.state.find_pairing(replay.pairing)?;
        match &replay.game_id {
            Some(meant) if !pairing.game_ids.contains(meant) => {
                // The duel that had this game has been replaced already.
                return games::find(&self.db, meant).await.map(drop);
            }
            None if pairing.points.is_none() => return Ok(()),
            _ => check_can_replay(&tournament.state, pairing)?,
        }
        self.rates.disk.spend(client, 2 * limits::GAME_BYTES)?;
        let number = pairing.number;
        tournament.stop_duel(number).await?;

        let state = &tournament.state;
        let pairing = &state.pairings()[number];
        let mut edit = state.edit();
        edit.pairings.push(pairing.restarted());
        for entrant in state.entrants_in(pairing) {
            if entrant.state == EntrantState::Paused {
                edit.entrants.push(entrant.in_state(EntrantState::Active));
            }
        }
        if state.is_finished() {
            // While it was finished, nobody was removed for being banned, deleted or out of its class.
            let shut_out = state.entrants().iter().filter(|entrant| state.is_shut_out(entrant));
            edit.entrants.extend(shut_out.map(|entrant| entrant.in_state(EntrantState::Removed)));
            edit.is_reopening = true;
            edit.header.status = TournamentStatus::Running;
            // A tournament that was ended early must not go on to its other rounds.
            edit.header.ends_at = (!edit.header.is_in_last_round()).then(Timestamp::now);
            tournament.question_search = Arc::default();
        }
        tournament.state.save(edit).await?;
        tournament.try_to_advance().await;
        Ok(())
    }

    /// Adds a duel that was played on paper, in the first round in which both players are free. If
    /// the two are paired with each other and have no result yet, it replaces that pairing. It has a
    /// new number even then, by which a resent request is known.
    pub async fn add_duel(
        &self,
        id: &TournamentId,
        organiser: &PlayerId,
        client: &Client,
        duel: PaperDuel,
    ) -> Result<()> {
        let mut tournament = self.lock_on_paper(id, organiser).await?;
        let state = &tournament.state;
        let entrants = two_entrants(state, &duel.player_ids)?;
        check_duels_points(&duel.points)?;
        let seen = duel.after.map_or(usize::MAX, |number| number as usize);
        let mut unseen = state.pairings().iter().skip(seen);
        let is_same = |pairing: &Pairing| {
            pairing.entrants == entrants && pairing.points.as_ref() == Some(&duel.points)
        };
        if unseen.any(is_same) {
            return Ok(());
        }
        let has_both = |pairing: &&Pairing| entrants.iter().all(|it| pairing.entrants.contains(it));
        let replaced = state.unscored_pairings().find(has_both);
        let pairing =
            new_paper_duel(state, entrants, replaced)?.scored(&duel.points, Decision::OnPaper);
        self.rates.disk.spend(client, limits::ROW_BYTES)?;
        let mut edit = state.edit();
        edit.pairings.extend(replaced.map(Pairing::struck_out));
        edit.header.round = edit.header.round.max(pairing.round);
        edit.pairings.push(pairing);
        tournament.state.save(edit).await?;
        tournament.try_to_advance().await;
        Ok(())
    }

    /// Strikes a duel or a bye out of a tournament on paper, as if it had never been paired.
    pub async fn take_back(
        &self,
        id: &TournamentId,
        organiser: &PlayerId,
        wire_number: u32,
    ) -> Result<()> {
        let mut tournament = self.lock_on_paper(id, organiser).await?;
        let state = &tournament.state;
        let has_number = |pairing: &Pairing| pairing.wire_number() == wire_number;
        if state.pairings().iter().any(|pairing| pairing.taken_back && has_number(pairing)) {
            return Ok(());
        }
        let mut edit = state.edit();
        edit.pairings.push(state.find_pairing(wire_number)?.struck_out());
        tournament.state.save(edit).await?;
        tournament.try_to_advance().await;
        Ok(())
    }

    /// Refuses a rated tournament, whose results have gone into its players' ratings.
    async fn lock(&self, id: &TournamentId, organiser: &PlayerId) -> Result<Locked> {
        let mut tournament = self.registry.lock_for_organiser(id, organiser).await?;
        if tournament.state.header().terms.rated {
            return Err(refusal("rated"));
        }
        tournament.state.load_all_pairings().await?;
        Ok(tournament)
    }

    async fn lock_on_paper(&self, id: &TournamentId, organiser: &PlayerId) -> Result<Locked> {
        let tournament = self.lock(id, organiser).await?;
        if tournament.state.header().terms.on_paper {
            Ok(tournament)
        } else {
            Err(refusal("not_paper"))
        }
    }
}

fn refusal(why: &str) -> Error {
    Code::BadCorrection.with(json!({"why": why}))
}

/// How the pairing will have been decided. This refuses points that it cannot have.
fn decision_of(correction: &Correction, pairing: &Pairing, on_paper: bool) -> Result<Decision> {
    if pairing.is_bye() {
        let is_possible = matches!(correction.points[..], [0..=2]) && !correction.forfeit;
        return if is_possible { Ok(Decision::Bye) } else { Err(refusal("bye")) };
    }
    check_duels_points(&correction.points)?;
    match correction.forfeit {
        true if correction.points.contains(&1) => Err(refusal("forfeit")),
        true => Ok(Decision::Forfeit),
        false if on_paper => Ok(Decision::OnPaper),
        false => Ok(Decision::Ruling),
    }
}

fn check_duels_points(points: &[u32]) -> Result<()> {
    match points {
        [one, other] if one.saturating_add(*other) <= 2 => Ok(()),
        _ => Err(refusal("points")),
    }
}

/// An entrant is in one duel at a time, and is only ever led to their latest.
fn check_can_replay(state: &TournamentState, pairing: &Pairing) -> Result<()> {
    if pairing.is_bye() {
        return Err(refusal("bye"));
    }
    let is_played_here = !state.header().terms.on_paper;
    for entrant in state.entrants_in(pairing) {
        if entrant.has_gone() || state.is_shut_out(entrant) {
            return Err(refusal("gone"));
        }
        if is_played_here && !state.is_latest(pairing, entrant.number) {
            return Err(refusal("paired_since"));
        }
    }
    Ok(())
}

/// Refuses any players but two different ones who are in the table.
fn two_entrants(state: &TournamentState, players: &[PlayerId]) -> Result<Vec<EntrantNumber>> {
    let number_of = |player| state.entrant_of(player).map(|entrant| entrant.number);
    match Vec::from_iter(players.iter().map(number_of))[..] {
        [Some(one), Some(other)] if one != other && state.has_row(one) && state.has_row(other) => {
            Ok(vec![one, other])
        }
        _ => Err(refusal("players")),
    }
}

/// A pairing in the round of the one that is `replaced`, or else in the first round in which neither
/// entrant has one. If that round is a new one, it takes the latest round's house.
fn new_paper_duel(
    state: &TournamentState,
    entrants: Vec<EntrantNumber>,
    replaced: Option<&Pairing>,
) -> Result<Pairing> {
    let (header, pairings) = (state.header(), state.pairings());
    if header.round == 0 {
        return Err(refusal("not_begun"));
    }
    if pairings.len() >= limits::PAPER_PAIRINGS {
        return Err(Error::too_many("paper_pairings", limits::PAPER_PAIRINGS));
    }
    let has_either = |pairing: &&Pairing| {
        !pairing.taken_back && entrants.iter().any(|entrant| pairing.entrants.contains(entrant))
    };
    let taken: Vec<_> = pairings.iter().filter(has_either).map(|pairing| pairing.round).collect();
    let mut rounds = limits::SWISS_ROUNDS;
    let too_many = Error::too_many("paper_rounds", *rounds.end() as usize);
    let round = match replaced {
        Some(replaced) => replaced.round,
        None => rounds.find(|round| !taken.contains(round)).ok_or(too_many)?,
    };

    let mut duel = Pairing { round, ..Pairing::new(pairings.len(), header, entrants) };
    if let Some(neighbour) = pairings.iter().find(|pairing| pairing.round == round) {
        duel.house_id = neighbour.house_id.clone();
        duel.opening = neighbour.opening.clone();
    }
    Ok(duel)
}
