//! From pairings to games, and from games to results. Every step can be repeated without harm.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{ByRole, Decision, EntrantState, Role, TournamentId};
use futures_util::future::join_all;
use tokio::time::Instant;

use super::TournamentState;
use crate::base::error::Result;
use crate::db::Db;
use crate::features::game_setup::Setup;
use crate::features::houses;
use crate::features::matches::{Command, Matches, NewGame};
use crate::features::tournaments::rules::{DuelGame, EntrantNumber, Pairing, PairingNumber, Score};
use crate::features::tournaments::{Dependencies, Endings, sql};
use crate::game::days_per_move::DaysPerMove;
use crate::game::terms::{Format, GameTerms, Opening, TournamentLink};

/// Outside arenas, a duel waits this many times as long for a busy player as a game waits for a
/// first move.
const PATIENCE_WITH_BUSY: u32 = 20;

/// The games so far of each pairing that has started and has no result.
type GamesInPlay = BTreeMap<PairingNumber, Vec<DuelGame>>;

/// Runs one tournament's duels.
pub struct Duels {
    db: Arc<Db>,
    matches: Arc<Matches>,
    /// How long a game waits for a first move.
    first_move_wait: Duration,
    endings: Endings,
    /// Whether a game may have ended whose result has not been read yet.
    has_unread_ending: bool,
    delays: HashMap<PairingNumber, Delay>,
}

/// Why a pairing's duel has not started yet.
struct Delay {
    since: Instant,
    /// Its entrants who are in another timed game.
    busy: Vec<EntrantNumber>,
}

/// What is to be done about a pairing that has no game yet.
enum NextStep {
    Start,
    Wait,
    CallOff,
    /// These entrants lose without playing.
    Forfeit(Vec<EntrantNumber>),
}

impl Duels {
    pub fn new(dependencies: &Dependencies) -> Duels {
        Duels {
            db: dependencies.db.clone(),
            matches: dependencies.matches.clone(),
            first_move_wait: dependencies.waits.first_move,
            endings: dependencies.endings.clone(),
            has_unread_ending: true,
            delays: HashMap::new(),
        }
    }

    /// The busy entrants for whom the pairing's duel is waiting.
    pub fn waiting_for(&self, pairing: &Pairing) -> &[EntrantNumber] {
        match self.delays.get(&pairing.number) {
            Some(delay) if pairing.points.is_none() && !pairing.called_off => &delay.busy,
            _ => &[],
        }
    }

    /// After an outage or a pause, busy entrants get their full time again.
    pub fn restart_delays(&mut self) {
        self.delays.clear();
    }

    pub fn may_have_new_results(&mut self, id: &TournamentId) -> bool {
        self.take_news_of_endings(id);
        self.has_unread_ending
    }

    fn take_news_of_endings(&mut self, id: &TournamentId) {
        if self.endings.take(id) {
            self.has_unread_ending = true;
        }
    }

    /// Reads the games of the pairings that have no result. It notes in those pairings which games
    /// they have, and who is missing from them.
    pub async fn read_games_in_play(&self, state: &mut TournamentState) -> Result<GamesInPlay> {
        if !state.header().has_duels_in_play() {
            return Ok(GamesInPlay::new());
        }
        let in_play = sql::pairings::unscored_games(&self.db, &state.header().id).await?;
        for (&number, games) in &in_play {
            let missing = missing_from(&state.pairings()[number], games);
            state.note_games(number, games.iter().map(|game| game.id.clone()).collect(), missing);
        }
        Ok(in_play)
    }

    /// Stores the results of the duels that are over, and pauses whoever did not show up. Returns
    /// the games of the duels that go on.
    pub async fn score_finished(&mut self, state: &mut TournamentState) -> Result<GamesInPlay> {
        // The reading below covers every ending so far, but only if it succeeds.
        self.take_news_of_endings(&state.header().id);
        let mut still_in_play = GamesInPlay::new();
        let in_play = self.read_games_in_play(state).await?;
        let mut edit = state.edit();
        let system = state.header().terms.system;
        let mut scored_entrants = Vec::new();
        for (number, games) in in_play {
            let pairing = &state.pairings()[number];
            let Some(score) = Score::of(&games, pairing.called_off) else {
                still_in_play.insert(number, games);
                continue;
            };
            edit.pairings.push(match score.decided {
                Decision::CalledOff => pairing.scored_as_called_off(score.points, system),
                decided => pairing.scored(&score.points, decided),
            });
            scored_entrants.extend_from_slice(&pairing.entrants);
            for (entrant, was_absent) in state.entrants_in(pairing).zip(score.absent) {
                if was_absent && entrant.is_active() {
                    edit.entrants.push(entrant.in_state(EntrantState::Paused));
                }
            }
        }
        if !edit.pairings.is_empty() {
            state.save(edit).await?;
            if state.header().terms.rated {
                // Their ratings have changed.
                state.reload_players_of(&scored_entrants).await?;
            }
        }
        self.has_unread_ending = false;
        Ok(still_in_play)
    }

    /// Scores what is over, and tells each game in play of what has changed in its pairing.
    pub async fn update_games_in_play(&mut self, state: &mut TournamentState) -> Result<()> {
        let mut in_play = self.score_finished(state).await?;
        // Twice, because ending a duel's first game can start its second.
        for _ in 0..2 {
            let mut sendings = Vec::new();
            for (&number, games) in &in_play {
                if let Some(game) = games.last()
                    && let Some(command) = command_for(state, &state.pairings()[number], game)
                {
                    sendings.push(self.matches.send_and_wait(&game.id, command));
                }
            }
            if sendings.is_empty() {
                break;
            }
            join_all(sendings).await;
            in_play = self.score_finished(state).await?;
        }
        Ok(())
    }

    /// Starts each duel that has no game yet and can have one, and scores the duels that never
    /// will.
    pub async fn start_waiting(&mut self, state: &mut TournamentState) -> Result<()> {
        let unstarted = state.unscored_pairings().filter(|pairing| pairing.game_ids.is_empty());
        let unstarted: Vec<Pairing> = unstarted.cloned().collect();
        self.delays.retain(|&number, _| state.pairings()[number].points.is_none());
        let mut edit = state.edit();
        let mut ready = Vec::new();
        // The oldest first, so that the games start in the order of their pairings.
        for pairing in unstarted.into_iter().rev() {
            match self.next_step(state, &pairing) {
                NextStep::Start => ready.push(pairing),
                NextStep::Wait => {}
                NextStep::CallOff => {
                    let system = state.header().terms.system;
                    edit.pairings.push(pairing.scored_as_called_off([0, 0], system));
                }
                NextStep::Forfeit(losers) => {
                    edit.pairings.push(pairing.forfeited(|entrant| losers.contains(&entrant)));
                }
            }
        }
        if !edit.pairings.is_empty() {
            state.save(edit).await?;
        }
        if !ready.is_empty() {
            self.start_games(state, &ready).await?;
        }
        Ok(())
    }

    fn next_step(&mut self, state: &mut TournamentState, pairing: &Pairing) -> NextStep {
        if pairing.called_off {
            return NextStep::CallOff;
        }
        // On paper, the duel may have been played before an entrant left.
        if state.header().terms.on_paper {
            return NextStep::Wait;
        }
        let mut gone = Vec::new();
        let mut busy = Vec::new();
        for entrant in state.entrants_in(pairing) {
            if entrant.has_gone() {
                gone.push(entrant.number);
            } else if self.matches.check_free(&entrant.player.id).is_err() {
                busy.push(entrant.number);
            }
        }
        if !gone.is_empty() {
            return NextStep::Forfeit(gone);
        }
        if busy.is_empty() {
            return NextStep::Start;
        }
        let new_delay = || Delay { since: Instant::now(), busy: Vec::new() };
        let delay = self.delays.entry(pairing.number).or_insert_with(new_delay);
        if delay.busy != busy {
            delay.busy.clone_from(&busy);
            state.mark_changed();
        }
        let patience = if state.header().is_arena() { 1 } else { PATIENCE_WITH_BUSY };
        if state.header().paused_at.is_some()
            || delay.since.elapsed() < self.first_move_wait * patience
        {
            NextStep::Wait
        } else {
            NextStep::Forfeit(busy)
        }
    }

    /// A game that cannot start, as when a player has just sat down elsewhere, is tried again
    /// later.
    async fn start_games(
        &mut self,
        state: &mut TournamentState,
        pairings: &[Pairing],
    ) -> Result<()> {
        let entrants: Vec<_> =
            pairings.iter().flat_map(|pairing| pairing.entrants.clone()).collect();
        // Each game shows its players as they are now, with their ratings.
        state.reload_players_of(&entrants).await?;
        let starts = join_all(pairings.iter().map(|pairing| self.start_game(state, pairing))).await;
        for (pairing, started) in pairings.iter().zip(starts) {
            if started.is_ok() {
                state.note_games(pairing.number, vec![pairing.duel_id.clone()], Vec::new());
                self.delays.remove(&pairing.number);
            }
        }
        Ok(())
    }

    async fn start_game(&self, state: &TournamentState, pairing: &Pairing) -> Result<()> {
        let header = state.header();
        let house = houses::find_house(&self.db, &pairing.house_id).await?;
        let numbers = ByRole { gangster: pairing.entrants[0], sheriff: pairing.entrants[1] };
        let players = ByRole::from_fn(|role| Arc::new(state.entrants()[numbers[role]].shown()));
        let entrants = ByRole::from_fn(|role| numbers[role] as u32);
        let game = NewGame {
            id: pairing.duel_id.clone(),
            players,
            terms: GameTerms {
                time_control: header.terms.clock,
                days_per_move: DaysPerMove::ONE,
                private: header.terms.private,
                format: Format::Duel { rated: header.terms.rated },
                tournament: Some(TournamentLink {
                    id: header.id.clone(),
                    entrants,
                    waits_for_absent: header.waits_for_absent(),
                    paused: header.paused_at.is_some(),
                }),
            },
            setup: Setup::in_stored_house(house, Opening::head_start(pairing.opening.clone())),
            waits_for_absentee: false,
        };
        self.matches.start(game, Vec::new()).await
    }
}

/// The entrants for whom a duel's game in play is waiting.
fn missing_from(pairing: &Pairing, games: &[DuelGame]) -> Vec<EntrantNumber> {
    let Some(game) = games.last().filter(|game| game.result.is_none()) else { return Vec::new() };
    let awaited = Role::BOTH.into_iter().filter(|&role| game.awaited[role]);
    awaited.map(|role| pairing.entrants[game.place_of(role)]).collect()
}

/// What a duel's game in play must be told, if its pairing has changed under it: the duel has been
/// called off, an entrant has gone, the clocks have been paused or resumed, or an entrant's place has
/// moved to another player.
fn command_for(state: &TournamentState, pairing: &Pairing, game: &DuelGame) -> Option<Command> {
    if pairing.called_off {
        return Some(Command::EndByRuling(None));
    }
    let entrants = ByRole::from_fn(|role| &state.entrants()[pairing.entrants[game.place_of(role)]]);
    if let Some(role) = Role::BOTH.into_iter().find(|&role| entrants[role].has_gone()) {
        return Some(Command::Forfeit(game.player_ids[role].clone()));
    }
    let is_paused = state.header().paused_at.is_some();
    if game.is_paused != is_paused {
        return Some(Command::SetPaused(is_paused));
    }
    let has_moved = |&role: &Role| game.player_ids[role] != entrants[role].player.id;
    let role = Role::BOTH.into_iter().find(has_moved)?;
    Some(Command::ReplacePlayer(role, entrants[role].player.id.clone()))
}
