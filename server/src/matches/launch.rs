//! Starting a game.

use std::sync::Arc;

use catchme_protocol::Role;
use tokio::time::Instant;

use super::command::Opening;
use super::registry::Handle;
use super::{Command, Matches, News, Summary};
use crate::base::error::Result;
use crate::delivery::{Caller, Recipient};
use crate::game::scoresheet::Scoresheet;
use crate::game::state::GameState;
use crate::storage::{Change, Start};
use crate::studies::FreshHouse;

/// A game that has yet to be stored.
pub struct NewGame {
    pub sheet: Scoresheet,
    /// Its house, if that is a fresh one.
    pub fresh: Option<FreshHouse>,
}

impl Matches {
    /// Stores a new game, and sends it to every socket of both players. A refusal is worded for the
    /// first of `callers`.
    pub async fn start(self: &Arc<Self>, game: NewGame, callers: Vec<Caller>) -> Result<()> {
        Launch::commit(self, game, None, &callers[0]).await?.open(Vec::new(), callers, None).await;
        Ok(())
    }
}

/// A game between being numbered and being announced.
pub struct Launch {
    pub sheet: Scoresheet,
    matches: Arc<Matches>,
    /// Held from before the commit, so that nobody can load, play and unload the game meanwhile.
    task: Handle,
}

impl Launch {
    pub fn new(matches: &Arc<Matches>, mut sheet: Scoresheet) -> Launch {
        sheet.seq = matches.parts.store.next_game_seq();
        Launch { task: matches.open(&sheet.id), matches: matches.clone(), sheet }
    }

    /// What must be committed before the game is [opened](Launch::open).
    pub fn start(&self, previous: Option<&Scoresheet>, fresh: Option<&FreshHouse>) -> Start {
        let (waits, timed) = (&self.matches.parts.waits, self.sheet.time_control.is_some());
        Start {
            game: self.sheet.clone(),
            previous: previous.map(|previous| previous.seq),
            wake_after: if timed { waits.invitation } else { waits.untimed_move },
            fresh: fresh.map(FreshHouse::row),
        }
    }

    /// Takes the seats, and commits the start by itself. After an error nothing has changed.
    pub async fn commit(
        matches: &Arc<Matches>,
        NewGame { sheet, fresh }: NewGame,
        previous: Option<&Scoresheet>,
        caller: &Caller,
    ) -> Result<Launch> {
        matches.seats.take(&sheet, caller.player()?)?;
        let launch = Launch::new(matches, sheet);
        let change = Change::default().and_start(launch.start(previous, fresh.as_ref()));
        let committed = matches.parts.store.commit(change).await;
        committed.inspect_err(|_| matches.seats.release(&launch.sheet))?;
        fresh.into_iter().for_each(FreshHouse::used);
        Ok(launch)
    }

    /// Hands the committed game to its task. It is followed by `followers`, and by all the sockets
    /// of a player who has none among them.
    pub async fn open(
        self,
        mut followers: Vec<Recipient>,
        callers: Vec<Caller>,
        previous_game_id: Option<String>,
    ) {
        let Launch { sheet, matches, task } = self;
        for role in Role::BOTH {
            let id = sheet.players[role].id.as_str();
            if !followers.iter().any(|follower| follower.player.as_deref() == Some(id)) {
                followers.extend(matches.parts.hub.sockets_of(id));
            }
        }
        matches.announce(&News::Started(Summary::of(&sheet)));
        let state = GameState::new(sheet, matches.parts.waits.clone(), Instant::now());
        let opening = Opening { state, followers, callers, previous_game_id, resumed: false };
        task.send(Command::Begin(Box::new(opening))).await;
    }
}
