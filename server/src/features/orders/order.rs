//! Every kind of order.
//!
//! Orders are stored as JSON, and an upgraded server must obey those that it finds. So the stored name
//! of a released variant or field never changes.

use catchme_protocol::{ChatLineId, ClassId, GameId, HouseId, PlayerId, TournamentId};
use serde::{Deserialize, Serialize};

use crate::base::ids::TokenHash;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "snake_case")]
pub enum Order {
    /// The house has been hidden, shown again or deleted.
    RefreshHouse { house_id: HouseId },
    /// The houses have been deleted together with their author.
    RefreshHouses { house_ids: Vec<HouseId> },
    /// The house has a new name.
    RenameHouse { house_id: HouseId },
    /// A moderator has hidden a line of chat.
    HideLine { game_id: GameId, line_id: ChatLineId },
    /// A hidden line of this game's chat is shown again.
    RefreshChat { game_id: GameId },
    /// The operator ends the tournament.
    EndTournament { tournament_id: TournamentId },
    /// A teacher or a pupil is no longer in the class.
    LeaveClass { class_id: ClassId, player_id: PlayerId },
    /// The class is gone. Its pupils, tournaments, homework and games have yet to be deleted.
    DeleteClass { class_id: ClassId, pupil_ids: Vec<PlayerId> },
    /// A deleted class's games after that `seq` have yet to be deleted.
    DeleteClassGames { class_id: ClassId, after_seq: i64 },
    #[serde(untagged)]
    Player(PlayerChange),
}

/// Something has happened to a player, and everything that shows them must catch up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "order")]
pub enum PlayerChange {
    /// The player's name or kind has changed. They chose a name or registered, or they are a guest
    /// whose name looked like a new account's.
    #[serde(rename = "refresh_player")]
    Renamed { player_id: PlayerId },

    /// A moderator has replaced the player's name, or has undone that.
    #[serde(rename = "rename")]
    RenamedByModerator {
        player_id: PlayerId,
        /// The names that the player is to have in tournaments.
        #[serde(rename = "entries")]
        entrant_names: Vec<EntrantName>,
    },

    /// A moderator has reset the player's password, or has undone that. Every token is revoked.
    #[serde(rename = "sign_out")]
    PasswordReset { player_id: PlayerId },

    #[serde(rename = "ban")]
    Banned { player_id: PlayerId },

    /// The player has deleted themselves.
    #[serde(rename = "erase")]
    Deleted {
        player_id: PlayerId,
        /// The player's houses, in an order that release 0.2 stored. Otherwise this is empty, and
        /// the houses have their own [`Order::RefreshHouses`].
        house_ids: Vec<HouseId>,
    },

    /// The players have lost an invitation or a moderator's rights, and so may no longer be members.
    #[serde(rename = "shut_out")]
    ShutOut { player_ids: Vec<PlayerId> },

    /// The guest has signed in to the account. Their seats and games have yet to follow them there.
    #[serde(rename = "move_guest")]
    GuestMoved { guest_id: PlayerId, account_id: PlayerId },

    /// One of the player's tokens has been revoked or set aside, or with `None` all of them have. This
    /// change is only announced, and never stored.
    #[serde(skip)]
    SignedOut { player_id: PlayerId, token: Option<TokenHash> },

    /// The player has muted or blocked the other, or has stopped doing so. This change is only
    /// announced, and never stored.
    #[serde(skip)]
    IgnoreChanged { player_id: PlayerId, other_id: PlayerId },
}

impl From<PlayerChange> for Order {
    fn from(change: PlayerChange) -> Order {
        Order::Player(change)
    }
}

/// The name that a player goes by in one tournament.
///
/// Release 0.2 stored this as a JSON array, which is read by the order of the fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EntrantName {
    pub tournament_id: TournamentId,
    pub name: String,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::db::{parse, to_json};

    #[test]
    fn orders_that_earlier_releases_stored_are_still_read() {
        let ann = || PlayerId::from("ann");
        let in_club = EntrantName { tournament_id: "club".into(), name: "Anna".to_owned() };
        let cases: [(&str, Order); 11] = [
            (
                r#"{"order":"sign_out","player_id":"ann"}"#,
                PlayerChange::PasswordReset { player_id: ann() }.into(),
            ),
            (
                r#"{"order":"ban","player_id":"ann"}"#,
                PlayerChange::Banned { player_id: ann() }.into(),
            ),
            (
                r#"{"order":"erase","player_id":"ann","house_ids":["hut"]}"#,
                PlayerChange::Deleted { player_id: ann(), house_ids: vec!["hut".into()] }.into(),
            ),
            (
                r#"{"order":"rename","player_id":"ann","entries":[["club","Anna"]]}"#,
                PlayerChange::RenamedByModerator { player_id: ann(), entrant_names: vec![in_club] }
                    .into(),
            ),
            (
                r#"{"order":"shut_out","player_ids":["ann"]}"#,
                PlayerChange::ShutOut { player_ids: vec![ann()] }.into(),
            ),
            (
                r#"{"order":"move_guest","guest_id":"ann","account_id":"fox"}"#,
                PlayerChange::GuestMoved { guest_id: ann(), account_id: "fox".into() }.into(),
            ),
            (
                r#"{"order":"refresh_house","house_id":"hut"}"#,
                Order::RefreshHouse { house_id: "hut".into() },
            ),
            (
                r#"{"order":"rename_house","house_id":"hut"}"#,
                Order::RenameHouse { house_id: "hut".into() },
            ),
            (
                r#"{"order":"hide_line","game_id":"game","line_id":"line"}"#,
                Order::HideLine { game_id: "game".into(), line_id: "line".into() },
            ),
            (
                r#"{"order":"refresh_chat","game_id":"game"}"#,
                Order::RefreshChat { game_id: "game".into() },
            ),
            (
                r#"{"order":"end_tournament","tournament_id":"club"}"#,
                Order::EndTournament { tournament_id: "club".into() },
            ),
        ];
        for (stored, order) in cases {
            assert_eq!(parse::<Order>(stored).unwrap(), order);
            assert_eq!(parse::<Order>(&to_json(&order)).unwrap(), order);
        }
    }
}
