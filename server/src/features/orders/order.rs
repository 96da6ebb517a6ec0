//! Every kind of order.

use catchme_protocol::{ChatLineId, GameId, HouseId, PlayerId, TournamentId};
use serde::{Deserialize, Serialize};

/// Orders are stored as JSON, so a released variant and its fields keep their names.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "snake_case")]
pub enum Order {
    SignOut {
        player_id: PlayerId,
    },
    Ban {
        player_id: PlayerId,
    },
    /// The player has deleted themselves, and with that their houses.
    Erase {
        player_id: PlayerId,
        house_ids: Vec<HouseId>,
    },
    RefreshHouse {
        house_id: HouseId,
    },
    RenameHouse {
        house_id: HouseId,
    },
    HideLine {
        game_id: GameId,
        line_id: ChatLineId,
    },
    /// A hidden line is shown again.
    RefreshChat {
        game_id: GameId,
    },
    /// The player's stored name has changed. `entries` are the names that they are to have in
    /// tournaments, by the tournaments' ids.
    Rename {
        player_id: PlayerId,
        entries: Vec<(String, String)>,
    },
    /// They may no longer be members.
    ShutOut {
        player_ids: Vec<PlayerId>,
    },
    /// The guest's seats and games are to follow the rest of what was theirs to the account.
    MoveGuest {
        guest_id: PlayerId,
        account_id: PlayerId,
    },
    EndTournament {
        tournament_id: TournamentId,
    },
}
