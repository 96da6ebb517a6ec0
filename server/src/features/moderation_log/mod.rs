//! The log of what moderators and the operator have done. Each entry is an *act*.
//!
//! An act that can be undone keeps what its undoing would restore, and is then *in force*. Once the
//! same thing has been changed again, the act is *settled*: it stays in the log, but cannot be undone.
//! For example, a player who chooses a new password settles the reset that came before.
//!
//! This is apart from `moderation` because other features add to the log, or ask what it forbids. What
//! each act does is in `moderation`, which uses those features.

mod sql;

use catchme_protocol::PlayerId;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::sql::player_data::player_tables;
pub use self::sql::silences::{check_unsilenced, check_unsilenced_in_tx};
pub use self::sql::taken_names::{FormerNames, check_not_taken_away, check_not_taken_away_in_tx};
pub use self::sql::{
    act_in_force, check_actor, find_act, last_act_seq, log_act, log_undoing, settle, targets_after,
};

/// Who does an act.
#[derive(Clone)]
pub enum Actor {
    /// Whoever can run commands on the database's file.
    Operator,
    Moderator(PlayerId),
}

impl Actor {
    /// `None` for the operator, who is not a player.
    pub fn moderator_id(&self) -> Option<&PlayerId> {
        match self {
            Actor::Operator => None,
            Actor::Moderator(id) => Some(id),
        }
    }
}

/// What was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ActKind {
    HideMessage,
    HideHouse,
    HideStudy,
    Rename,
    Silence,
    Ban,
    ResetPassword,
    CloseReport,
    Invite,
    RevokeInvitation,
    AddModerator,
    RemoveModerator,
    EndTournament,
}

/// What the log keeps of an act, beside its actor, its kind and its target.
#[derive(Default)]
pub struct ActDetails {
    /// The player whom the act concerns, such as the author of a hidden message.
    pub player_id: Option<PlayerId>,
    /// What moderators read in the log, such as the hidden message's text.
    pub text: String,
    /// JSON of what an undoing restores. Without it, the act cannot be undone.
    pub before: Option<String>,
}
