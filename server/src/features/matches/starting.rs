//! Starting a game: it is numbered, stored, and only then handed to a task that tells its players.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use catchme_protocol::{ByRole, ClassId, GameId, Player, PlayerId, PlayerKind, Role};
use tokio::time::Instant;

use super::absence::is_among;
use super::registry::Handle;
use super::successors::Unannounced;
use super::{Command, Matches, sql};
use crate::base::error::{Code, Result};
use crate::base::gaps::{self, Gaps};
use crate::base::limits;
use crate::db::{Tx, Written};
use crate::delivery::{Caller, Recipient};
use crate::features::class_members;
use crate::features::game_setup::{FreshHouseRow, Setup};
use crate::features::games::Start;
use crate::game::scoresheet::{Absences, Scoresheet};
use crate::game::state::GameState;
use crate::game::terms::GameTerms;

/// All that a game starts from.
pub struct NewGame {
    pub id: GameId,
    pub players: ByRole<Arc<Player>>,
    pub terms: GameTerms,
    pub setup: Setup,
    /// Whether a timed game waits for a player who is away. If not, they have only the usual time
    /// for a first move.
    pub waits_for_absentee: bool,
}

/// What a feature above this one does in the transaction that stores a game's start. An error refuses
/// the start.
pub type StartHook = Arc<dyn Fn(&Tx, &Start) -> Written<AfterStart> + Send + Sync>;

/// What a [`StartHook`] does in memory, once the start is on disk and the players have been told.
pub type AfterStart = Box<dyn FnOnce() + Send + Sync>;

impl Matches {
    /// Stores a new game, and sends it to both players. After an error, nothing has changed.
    ///
    /// `callers` get the game's snapshot as the answer to their requests. A refusal is worded for the
    /// first of them.
    pub async fn start(self: &Arc<Self>, game: NewGame, callers: Vec<Caller>) -> Result<()> {
        let (stored, after_start) = self.store_new_game(game, None, &callers).await?;
        stored.hand_to_task(Vec::new(), callers, after_start).await;
        Ok(())
    }

    /// The first half of [`Matches::start`]. For a rematch, `previous` is the game before it.
    pub(super) async fn store_new_game(
        self: &Arc<Self>,
        game: NewGame,
        previous: Option<&Scoresheet>,
        callers: &[Caller],
    ) -> Result<(StartingGame, AfterStart)> {
        let NewGame { id, players, terms, setup, waits_for_absentee } = game;
        let mut sheet = Scoresheet::new(id, players, terms, setup.house.clone(), &setup.opening)?;
        sheet.class_id = self.class_of(&sheet).await?;
        // A child who plays the computer has invited nobody, so no stranger is led to their board.
        if sheet.class_id.is_some() || self.is_for_children && sheet.computer_role().is_some() {
            sheet.private = true;
        }
        let unseen = self.absentee(&sheet, previous, callers);
        let awaited = if waits_for_absentee && sheet.is_timed() { unseen } else { None };
        sheet.absences = Absences { awaited, unseen };

        let asker = callers.first().and_then(|caller| caller.client.player.as_ref());
        self.busy_players.add_both(&sheet, asker)?;
        let game = StartingGame::new(self, sheet, previous);
        let start = game.to_start(setup.fresh_house_row());
        let stored = sql::store_start(&self.db, None, start, self.start_hook.clone()).await;
        let after_start = stored.inspect_err(|_| self.busy_players.release_both(&game.sheet))?;
        self.charge_disk(&game.sheet, setup.is_house_fresh());
        setup.mark_used();
        Ok((game, after_start))
    }

    /// The class that a new game belongs to. For most games, this needs no query.
    async fn class_of(&self, sheet: &Scoresheet) -> Result<Option<ClassId>> {
        let has_pupil = sheet.players.find(|player| player.kind == PlayerKind::Pupil).is_some();
        let tournament = sheet.tournament.as_ref().filter(|_| sheet.private);
        if !has_pupil && tournament.is_none() {
            return Ok(None);
        }
        let players = ByRole::from_fn(|role| &sheet.players[role].id);
        let tournament_id = tournament.map(|link| &link.id);
        match class_members::class_of_new_game(&self.db, players, tournament_id).await? {
            // The pupil's class has just been deleted, and the pupil is about to be.
            None if has_pupil => Err(Code::PlayerNotFound.into()),
            class => Ok(class),
        }
    }

    /// Charges the people in a new game, in equal parts, for the most room on disk that it can come
    /// to take. A duel pays for both of its games now.
    fn charge_disk(&self, sheet: &Scoresheet, is_house_fresh: bool) {
        let plan = &sheet.house.plan;
        let games = if sheet.duel.is_some() { 2 } else { 1 };
        let move_bytes = plan.walls().len() * limits::MOVE_BYTES;
        // A house's list of walls takes about as much as a move through each wall.
        let house_bytes = if is_house_fresh { plan.source().len() + move_bytes } else { 0 };
        let bytes = games * (limits::GAME_BYTES + move_bytes) + house_bytes;

        let roles = Role::BOTH.into_iter().filter(|&role| !sheet.is_computer(role));
        let people: Vec<&PlayerId> = roles.map(|role| &sheet.players[role].id).collect();
        for person in &people {
            self.rates.disk.charge_player(person, bytes / people.len());
        }
    }
}

/// A game between being numbered and being handed to its task.
pub struct StartingGame {
    pub sheet: Scoresheet,
    matches: Arc<Matches>,
    /// Held from before the commit, so that nobody can load, play and unload the game meanwhile.
    task: Handle,
    previous_seq: Option<i64>,
    previous_game_id: Option<GameId>,
    unannounced: Option<Unannounced>,
}

/// What a match's task needs in order to take over a game that has just been stored.
pub struct Beginning {
    pub(super) state: GameState,
    /// The gaps in the server's running from before the game's time began.
    pub(super) gaps: Gaps,
    /// Who follows the game from the start, and is sent its first snapshot.
    pub(super) followers: Vec<Recipient>,
    /// Who gets that snapshot as the answer to their request.
    pub(super) callers: Vec<Caller>,
    pub(super) previous_game_id: Option<GameId>,
    pub(super) unannounced: Option<Unannounced>,
    pub(super) after_start: AfterStart,
}

impl StartingGame {
    fn new(matches: &Arc<Matches>, mut sheet: Scoresheet, previous: Option<&Scoresheet>) -> Self {
        sheet.seq = matches.last_game_seq.fetch_add(1, Ordering::Relaxed) + 1;
        StartingGame {
            matches: matches.clone(),
            unannounced: previous.map(|_| Unannounced::new(matches, &sheet.id)),
            task: matches.find_or_spawn(&sheet.id),
            previous_seq: previous.map(|previous| previous.seq),
            previous_game_id: previous.map(|previous| previous.id.clone()),
            sheet,
        }
    }

    /// The duel's second game, if it must follow `first`. Store it together with the first's ending.
    /// Its players are busy already, and have been charged for it.
    pub fn second_game(matches: &Arc<Matches>, first: &Scoresheet) -> Option<Self> {
        let mut second = first.second_game()?;
        second.absences.unseen = matches.absentee(&second, Some(first), &[]);
        Some(StartingGame::new(matches, second, Some(first)))
    }

    /// What must be stored before the game is handed to its task.
    pub fn to_start(&self, fresh_house: Option<FreshHouseRow>) -> Start {
        Start {
            sheet: self.sheet.clone(),
            previous_seq: self.previous_seq,
            wake_after: self.time_until_first_waking(),
            fresh_house,
        }
    }

    fn time_until_first_waking(&self) -> Duration {
        let waits = &self.matches.waits;
        let days = self.sheet.days_per_move;
        if self.sheet.is_timed() {
            // A timed game leaves memory only while it waits for a player, or is paused.
            waits.invitation
        } else if self.sheet.tournament.is_some() {
            waits.first_move
        } else {
            days.time_allowed(waits) - days.time_left_at_warning(waits)
        }
    }

    /// Hands the stored game to its task, with `followers` following it.
    ///
    /// For a player who has no socket among them, every socket that is not selective follows too.
    pub async fn hand_to_task(
        self,
        mut followers: Vec<Recipient>,
        callers: Vec<Caller>,
        after_start: AfterStart,
    ) {
        let StartingGame { sheet, matches, task, previous_game_id, unannounced, .. } = self;
        for role in Role::BOTH {
            let player_id = &sheet.players[role].id;
            let is_theirs = |follower: &Recipient| follower.player.as_ref() == Some(player_id);
            if !followers.iter().any(is_theirs) {
                followers.extend(matches.unselective_sockets(player_id, &sheet.id));
            }
            let is_taken_along = previous_game_id.is_some() && followers.iter().any(is_theirs);
            if !is_taken_along && !is_among(&callers, player_id) {
                matches.call_to_game(&sheet, role);
            }
        }
        let gaps = gaps::so_far();
        let state = GameState::new(sheet, matches.waits.clone(), Instant::now());
        let beginning = Beginning {
            state,
            gaps,
            followers,
            callers,
            previous_game_id,
            unannounced,
            after_start,
        };
        task.send(Command::Begin(Box::new(beginning))).await;
    }
}
