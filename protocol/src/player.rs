//! Players, accounts and ratings.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{ByRole, PlayerId, TokenId};

/// Somebody who plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Player {
    /// The player's id, which stays the same when a guest registers.
    pub id: PlayerId,
    /// One line of printable text. Only accounts' names are unique.
    pub name: String,
    /// What sort of player this is.
    pub kind: PlayerKind,
    /// A computer opponent's level.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
    /// Null for all but accounts and bots.
    #[schema(required)]
    pub rating: Option<Rating>,
}

/// What sort of player somebody is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum PlayerKind {
    /// Has not signed up.
    Guest,
    /// A person with a password.
    Account,
    /// A child in a class, who has no password and is seen only in that class.
    Pupil,
    /// An account that a program plays.
    Bot,
    /// One of the server's own opponents.
    Computer,
    /// What is left of a deleted account, so that its games stay whole.
    Deleted,
    /// Added by a later version.
    #[serde(other)]
    Unknown,
}

/// A Glicko-2 rating.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Rating {
    /// Starts at 1500.
    pub value: f64,
    /// Starts at 350, and falls with play.
    pub deviation: f64,
    /// Whether the rating is still uncertain, which it is while `deviation` is above 110.
    pub provisional: bool,
}

/// A player and a token that acts as them.
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Session {
    /// Who is signed in.
    pub player: Player,
    /// The token. It is shown only this once, because the server keeps only its hash.
    pub token: String,
}

/// A request to become a guest, or to change a guest's name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct GuestName {
    /// The server picks one if this is left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

/// A request to register or to sign in.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct Credentials {
    /// The account's name.
    pub name: String,
    /// Its password.
    pub password: String,
    /// When registering: mark the account as a bot, for good.
    #[serde(default)]
    pub bot: bool,
    /// Whether to move everything of the guest whose token is sent to the account. If left out, it
    /// is true when registering and false when signing in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bring_guest: Option<bool>,
}

/// A request to sign in.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(
    untagged,
    expecting = "give `name` and `password`, or `card`, or `class_code` and `pupil_id`"
)]
pub enum SignIn {
    /// To an account.
    Password(Credentials),
    /// As the pupil who has this card.
    Card {
        /// The card's digits. Spaces and dashes are overlooked.
        card: String,
    },
    /// As one of the pupils of a class that is open.
    ClassCode {
        /// The class's code.
        class_code: String,
        /// One of the ids that `POST /class-codes` lists.
        pupil_id: PlayerId,
    },
}

/// A request to change one's password.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct PasswordChange {
    /// The present one.
    pub password: String,
    /// The new one.
    pub new_password: String,
}

/// Confirms the deletion of one's account.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
pub struct Deletion {
    /// The account's password. Guests have none.
    #[serde(default)]
    pub password: String,
}

/// One of a player's tokens: a signed-in device, or a bot's key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct TokenInfo {
    /// Names the token in order to revoke it, and cannot be used in its place.
    pub id: TokenId,
    /// When it was issued.
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
    /// Whether this request was made with it.
    pub current: bool,
}

/// How strongly one player ignores another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Distance {
    /// Their chat is not shown.
    Muted,
    /// Muted, and never paired with.
    Blocked,
}

/// A request to mute or block a player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Ignoring {
    /// Whether to mute or to block.
    pub distance: Distance,
}

/// A player whom the caller has muted or blocked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Ignored {
    /// The ignored player.
    pub player: Player,
    /// Whether they are muted or blocked.
    pub distance: Distance,
}

/// Finished games in one role. Aborted ones do not count.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Tally {
    /// Games won.
    pub won: u32,
    /// Games lost.
    pub lost: u32,
}

/// A rating just after a duel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RatingPoint {
    /// When the duel ended.
    #[schema(value_type = String, format = DateTime)]
    pub at: Timestamp,
    /// The new value.
    pub value: f64,
}

/// What a player's page shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PlayerStats {
    /// Results by role.
    pub results: ByRole<Tally>,
    /// The latest ratings, oldest first.
    pub ratings: Vec<RatingPoint>,
}
