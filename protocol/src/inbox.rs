//! What waits for a player: challenges, rematch offers, games that need them, and endings that
//! they have missed.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{GameId, HouseId, Lobby, LobbyEnd, Outcome, Player, Role, TimeControl};

/// All that waits for one player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Inbox {
    /// What the player should act on, the most urgent first: timed games, challenges and rematch
    /// offers, slow games by their deadlines, games against the computer, and games that have
    /// ended.
    pub items: Vec<InboxItem>,
    /// The player's own challenges that are still open, newest first.
    pub sent: Vec<Lobby>,
    /// The player's challenges that were declined, expired or withdrawn, newest first. Each stays
    /// until it is dismissed.
    pub answers: Vec<Answer>,
    /// The player's invitations by link that were withdrawn when the player began another timed
    /// game, newest first. Each stays until it is dismissed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub withdrawn: Vec<GameId>,
}

/// Something that a player should act on. A game is listed once at most.
///
/// ```
/// use catchme_protocol::InboxItem;
///
/// let later: InboxItem = serde_json::from_str(r#"{"kind": "postcard"}"#)?;
/// assert_eq!(later.id(), None);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum InboxItem {
    /// Somebody has challenged the reader. Accept with `join_lobby`, or decline with
    /// `cancel_lobby`.
    Challenge(Challenge),
    /// The reader is to move.
    YourTurn(InboxGame),
    /// This game began without the reader, who has not looked at it since, or it is a tournament's game
    /// that the reader is not at. The opponent is to move.
    Started(InboxGame),
    /// The opponent in this finished game offers another. Answer with `rematch` or `decline`.
    Rematch(InboxGame),
    /// This slow game ended while the reader was away. The item goes once they watch the game or
    /// dismiss the item.
    Ended(InboxGame),
    /// Added by a later version.
    #[serde(other)]
    Unknown,
}

impl InboxItem {
    /// The id of its lobby or its game.
    pub fn id(&self) -> Option<&GameId> {
        match self {
            InboxItem::Challenge(challenge) => Some(&challenge.lobby_id),
            _ => self.game().map(|game| &game.game_id),
        }
    }

    /// The game that it is about.
    pub fn game(&self) -> Option<&InboxGame> {
        match self {
            InboxItem::YourTurn(game)
            | InboxItem::Started(game)
            | InboxItem::Rematch(game)
            | InboxItem::Ended(game) => Some(game),
            InboxItem::Challenge(_) | InboxItem::Unknown => None,
        }
    }
}

/// A lobby that only the reader can take.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Challenge {
    /// The lobby's id, which its game will have too.
    pub lobby_id: GameId,
    /// Who challenges, and on what terms.
    pub lobby: Lobby,
}

/// As much of a game as the inbox shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct InboxGame {
    /// The game.
    pub game_id: GameId,
    /// The other player.
    pub opponent: Player,
    /// Where it is played.
    pub house_id: HouseId,
    /// That house's name.
    pub house_name: String,
    /// Null in a slow game.
    #[schema(required)]
    pub clock: Option<TimeControl>,
    /// What a slow game allows for each move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub days_per_move: Option<u8>,
    /// In a slow game, on the reader's turn: when their time runs out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = DateTime)]
    pub deadline: Option<Timestamp>,
    /// Whether that deadline is near enough to warn of.
    #[serde(default)]
    pub urgent: bool,
    /// In a finished game whose ending the reader has missed: how it ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<Outcome>,
    /// The role that the reader played. Given only together with `result`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
}

impl InboxGame {
    /// What the missed `result` means for the reader: `won`, `lost` or `aborted`.
    pub fn verdict(&self) -> Option<&'static str> {
        Some(self.result?.verdict_for(self.role?))
    }
}

/// What became of a challenge that was not taken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Answer {
    /// The challenge's id.
    pub lobby_id: GameId,
    /// Who was challenged.
    pub opponent: Player,
    /// `declined`, `expired`, or `withdrawn` because its host began another timed game.
    pub reason: LobbyEnd,
}
