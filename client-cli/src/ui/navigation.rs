//! How a screen says where to go next, without knowing any other screen.
//!
//! A [`Destination`] is plain data. `screens/mod.rs` is the one place that turns it into a screen.

use std::sync::Arc;

use catchme_protocol::{
    Game, GameId, HouseId, Lobby, Player, PlayerId, QuickPair, Role, Terms, TournamentId,
};
use catchme_rules::House;

use crate::analyst::Analyst;
use crate::annotations::Annotations;
use crate::args::GlobalArgs;
use crate::offline_server::OfflineServer;
use crate::server::{PuzzleFilter, WhichPuzzle, is_other_person};

/// How a screen ends. Screens are kept on a stack, and each keeps its state while others are above it.
pub enum Navigation {
    /// Closes this screen, and returns to the one under it. Closing the last ends the program.
    Back,
    /// Opens another screen, from which going back returns to this one.
    Push(Destination),
    /// Closes this screen, and opens another in its place.
    Replace(Destination),
}

/// A screen to open, with all that it needs to know.
pub enum Destination {
    /// The first screen. The arguments are for the account screen, which it leads to.
    Lobby(GlobalArgs),
    Account(GlobalArgs),
    Inbox,
    /// A challenge that the user has received.
    Challenge(Box<Lobby>),
    /// The players whom the user follows, a search, the bots and the leaderboards.
    People,
    /// A list of just these players.
    Players(Vec<PlayerId>),
    Profile(Player),
    /// The games of this player.
    History(Player),
    Houses,
    TournamentList,
    Tournament {
        id: TournamentId,
        /// Whether to begin by asking for a name to enter under.
        asks_for_name: bool,
    },
    Rules,
    /// Puzzles one after another, starting with this one.
    Puzzles(WhichPuzzle, PuzzleFilter),
    /// The form for a game's terms. Without a house, it starts at the default one.
    NewGame(NewGameKind, Option<StoredHouse>),
    OnlineGame(GameRequest),
    OfflineGame(Box<OfflineServer>),
    /// The replay of a game on the server, which is fetched first.
    StoredReplay {
        game_id: GameId,
        house_id: HouseId,
    },
    /// The replay of a game that is at hand, with a notice to show at first.
    Replay {
        game: Box<Game>,
        annotations: Box<Annotations>,
        analyst: Analyst,
        notice: Option<String>,
    },
}

impl Destination {
    /// The board of an online game, as its player or as a spectator.
    pub fn board(game_id: &GameId) -> Destination {
        Destination::OnlineGame(GameRequest::Watch(game_id.clone()))
    }

    /// The replay of a finished game, or the board of an unfinished one.
    pub fn replay_or_board(game: &Game) -> Destination {
        if game.position.result.is_none() {
            return Destination::board(&game.id);
        }
        Destination::StoredReplay { game_id: game.id.clone(), house_id: game.house_id.clone() }
    }

    pub fn tournament(id: &TournamentId) -> Destination {
        Destination::Tournament { id: id.clone(), asks_for_name: false }
    }

    /// The user's opponent in `game` or, for a spectator, both players. `None` if there is no other
    /// person in the game, as against the computer.
    pub fn other_players(game: &Game, my_id: &PlayerId) -> Option<Destination> {
        let players = Role::BOTH.into_iter().map(|role| &game.players[role]);
        let others: Vec<_> = players.filter(|player| is_other_person(player, my_id)).collect();
        match others[..] {
            [] => None,
            [player] => Some(Destination::Profile(player.clone())),
            _ => {
                Some(Destination::Players(others.iter().map(|player| player.id.clone()).collect()))
            }
        }
    }
}

/// A way into an online game.
#[derive(Clone, Debug)]
pub enum GameRequest {
    /// Opens a lobby and waits in it. With an `opponent_id` in its terms, the lobby is a challenge.
    Host(Terms),
    /// Takes the free seat in a lobby. The lobby's own host waits in it instead.
    Join(GameId),
    /// Opens a game. Its players take their seats, and anybody else is a spectator.
    Watch(GameId),
    /// Opens a finished game, and accepts the opponent's offer of a rematch if that still stands.
    AcceptRematch(GameId),
    QuickPair(QuickPair),
    Computer {
        level: u8,
        terms: Terms,
    },
}

/// What the form for a new game sets up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NewGameKind {
    Host,
    Computer,
    QuickPair,
    /// Two people at this keyboard, offline.
    Local,
    Challenge(PlayerId),
}

impl NewGameKind {
    /// The key of the message that names it.
    pub fn title_key(&self) -> &'static str {
        match self {
            NewGameKind::Host => "start-host",
            NewGameKind::Computer => "start-computer",
            NewGameKind::QuickPair => "start-pair",
            NewGameKind::Local => "start-local",
            NewGameKind::Challenge(_) => "challenge-to",
        }
    }
}

/// A house on the server, ready to draw.
#[derive(Clone)]
pub struct StoredHouse {
    pub id: HouseId,
    pub house: Arc<House>,
}
