//! Starting a game.

use std::sync::Arc;

use catchme_protocol::Role;
use tokio::time::Instant;

use super::{Command, Handle, seats};
use crate::app::App;
use crate::base::error::Result;
use crate::game::scoresheet::Scoresheet;
use crate::game::state::GameState;
use crate::lobby;
use crate::storage::Change;
use crate::web::socket::{Asker, Socket};

/// What a match's task needs in order to take over a stored game.
pub struct Opening {
    pub table: GameState,
    /// Who is sent its first snapshot, and follows it.
    pub sockets: Vec<Arc<Socket>>,
    pub askers: Vec<Asker>,
    pub previous_game_id: Option<String>,
    /// Whether the game is from before a restart, and so may have a chat.
    pub resumed: bool,
}

impl Opening {
    pub fn resumed(table: GameState) -> Box<Opening> {
        Box::new(Opening {
            table,
            sockets: Vec::new(),
            askers: Vec::new(),
            previous_game_id: None,
            resumed: true,
        })
    }
}

/// A game whose start is part of a [`Change`] that has yet to be committed.
pub struct Launch {
    pub sheet: Scoresheet,
    /// Held from before the commit, so that nobody can load, play and unload the game meanwhile.
    game: Handle,
}

impl Launch {
    pub fn prepare(
        app: &Arc<App>,
        change: &mut Change,
        mut sheet: Scoresheet,
        previous: Option<&Scoresheet>,
    ) -> Launch {
        let idle = if sheet.time_control.is_some() {
            app.waits.invitation
        } else {
            app.waits.untimed_move
        };
        app.store.add_start(change, &mut sheet, previous.map(|previous| previous.seq), idle);
        Launch { game: app.matches.get(app, &sheet.id), sheet }
    }

    /// Takes the seats, and commits the start by itself. After an error nothing has changed.
    pub async fn commit(
        app: &Arc<App>,
        sheet: Scoresheet,
        previous: Option<&Scoresheet>,
        asker_id: &str,
    ) -> Result<Launch> {
        app.seats.take(&sheet, asker_id)?;
        let mut change = Change::default();
        let launch = Launch::prepare(app, &mut change, sheet, previous);
        app.store.commit(change).await.inspect_err(|_| app.seats.release(&launch.sheet))?;
        Ok(launch)
    }

    /// Announces the committed game to `sockets`, and to all the sockets of a player who has none
    /// among them.
    pub async fn open(
        self,
        app: &App,
        mut sockets: Vec<Arc<Socket>>,
        askers: Vec<Asker>,
        previous_game_id: Option<String>,
    ) {
        app.metrics.games_started.inc();
        for role in Role::BOTH {
            let id = self.sheet.players[role].id.as_str();
            if !sockets.iter().any(|socket| socket.player_id() == Some(id)) {
                sockets.extend(app.hub.of(id));
            }
        }
        seats::people(&self.sheet).for_each(|id| lobby::withdraw_timed(app, id, &self.sheet.id));
        let table = GameState::new(self.sheet, app.waits.clone(), Instant::now());
        let opening = Opening { table, sockets, askers, previous_game_id, resumed: false };
        self.game.send(Command::Begin(Box::new(opening))).await;
    }
}

/// Stores a new game, and sends it to every socket of both players. A refusal is worded for the
/// first of `askers`.
pub async fn start(app: &Arc<App>, sheet: Scoresheet, askers: Vec<Asker>) -> Result<()> {
    let asker_id = askers.first().and_then(|asker| asker.socket.player_id()).unwrap_or_default();
    Launch::commit(app, sheet, None, asker_id).await?.open(app, Vec::new(), askers, None).await;
    Ok(())
}
