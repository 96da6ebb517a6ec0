//! Starting a game.

use std::sync::Arc;

use catchme_protocol::{GameId, Role};
use tokio::time::Instant;

use super::absence::is_among;
use super::command::Opening;
use super::handover::Handover;
use super::registry::Handle;
use super::{Command, Matches};
use crate::base::error::Result;
use crate::base::{gaps, limits};
use crate::delivery::{Caller, Recipient};
use crate::features::game_setup::FreshHouse;
use crate::features::games;
use crate::features::games::{Change, Start};
use crate::game::scoresheet::{Absences, Scoresheet};
use crate::game::state::GameState;

/// A game that has yet to be stored.
pub struct NewGame {
    pub sheet: Scoresheet,
    /// Its house, if that is a fresh one.
    pub fresh: Option<FreshHouse>,
    /// Whether, if it is timed, it waits for a player who is away.
    pub patient: bool,
}

impl Matches {
    /// Stores a new game, and sends it to both players. A refusal is worded for the first of `callers`.
    pub async fn start(self: &Arc<Self>, game: NewGame, callers: Vec<Caller>) -> Result<()> {
        Launch::commit(self, game, None, &callers).await?.open(Vec::new(), callers, None).await;
        Ok(())
    }
}

/// Charges the people in a new game for the most that it can come to take, in equal parts. A duel
/// pays for both its games now.
fn charge_disk(matches: &Matches, sheet: &Scoresheet, is_house_fresh: bool) {
    let (house, games) = (&sheet.house.plan, if sheet.duel.is_some() { 2 } else { 1 });
    let moves = house.walls().len() * limits::MOVE_BYTES;
    // A house's list of walls takes about as much as a move through each.
    let house_bytes = if is_house_fresh { house.source().len() + moves } else { 0 };
    let bytes = games * (limits::GAME_BYTES + moves) + house_bytes;
    let players = Role::BOTH.map(|role| &sheet.players[role]);
    let people: Vec<_> = players.into_iter().filter(|player| player.level.is_none()).collect();
    for person in &people {
        matches.parts.rates.disk.charge_player(&person.id.as_str().into(), bytes / people.len());
    }
}

/// A game between being numbered and being announced.
pub struct Launch {
    pub sheet: Scoresheet,
    matches: Arc<Matches>,
    /// Held from before the commit, so that nobody can load, play and unload the game meanwhile.
    task: Handle,
    handover: Option<Handover>,
}

impl Launch {
    pub fn new(matches: &Arc<Matches>, mut sheet: Scoresheet, has_previous: bool) -> Launch {
        sheet.seq = games::next_game_seq(&matches.parts.db);
        let handover = has_previous.then(|| Handover::to(matches, &sheet.id));
        Launch { task: matches.open(&sheet.id), matches: matches.clone(), sheet, handover }
    }

    /// What must be committed before the game is [opened](Launch::open).
    pub fn start(&self, previous: Option<&Scoresheet>, fresh: Option<&FreshHouse>) -> Start {
        let (waits, timed) = (&self.matches.parts.waits, self.sheet.time_control.is_some());
        Start {
            game: self.sheet.clone(),
            previous: previous.map(|previous| previous.seq),
            wake_after: match timed {
                true => waits.invitation,
                false if self.sheet.tournament.is_some() => waits.first_move,
                false => self.sheet.pace.allowance(waits) - self.sheet.pace.warning(waits),
            },
            fresh: fresh.map(FreshHouse::row),
        }
    }

    /// Takes the seats, and commits the start by itself. After an error nothing has changed.
    pub async fn commit(
        matches: &Arc<Matches>,
        NewGame { mut sheet, fresh, patient }: NewGame,
        previous: Option<&Scoresheet>,
        callers: &[Caller],
    ) -> Result<Launch> {
        // A child who plays the computer has invited nobody, so no stranger is led to their board.
        let has_computer = sheet.players.find(|player| player.level.is_some()).is_some();
        sheet.private |= has_computer && matches.parts.phrases_only;
        let unseen = matches.absentee(&sheet, previous, callers);
        let awaited = unseen.filter(|_| patient && sheet.time_control.is_some());
        sheet.absences = Absences { awaited, unseen };
        let caller_id = callers.first().and_then(|caller| caller.client.player.as_deref());
        matches.seats.take(&sheet, caller_id.unwrap_or_default())?;
        let launch = Launch::new(matches, sheet, previous.is_some());
        let change = Change::default().and_start(launch.start(previous, fresh.as_ref()));
        let committed = games::commit(&matches.parts.db, change).await;
        committed.inspect_err(|_| matches.seats.release(&launch.sheet))?;
        charge_disk(matches, &launch.sheet, fresh.is_some());
        fresh.into_iter().for_each(FreshHouse::used);
        Ok(launch)
    }

    /// Hands the committed game to its task. It is followed by `followers`, and for a player who has
    /// none among them, by all their sockets that are not selective.
    pub async fn open(
        self,
        mut followers: Vec<Recipient>,
        callers: Vec<Caller>,
        previous_game_id: Option<GameId>,
    ) {
        let Launch { sheet, matches, task, handover } = self;
        for role in Role::BOTH {
            let id = sheet.players[role].id.as_str();
            let is_theirs = |follower: &Recipient| follower.player.as_deref() == Some(id);
            if !followers.iter().any(is_theirs) {
                followers.extend(matches.unselective_sockets(id, &sheet.id));
            }
            let is_told = previous_game_id.is_some() && followers.iter().any(is_theirs);
            if !is_told && !is_among(&callers, id) {
                matches.summon(&sheet, role);
            }
        }
        let gaps = gaps::so_far();
        let state = GameState::new(sheet, matches.parts.waits.clone(), Instant::now());
        let opening =
            Opening { state, gaps, followers, callers, previous_game_id, handover, resumed: false };
        task.send(Command::Begin(Box::new(opening))).await;
    }
}
