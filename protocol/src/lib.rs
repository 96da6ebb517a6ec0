//! Every type on the wire of *Catch Me If You Can*, the words for its codes, and the game record.
//!
//! Readers ignore unknown fields, and enums that may grow have an `Unknown` variant. Released types
//! keep their shape, so later messages are in an enum for each feature, such as [`MatchMessage`].

mod analysis;
mod catalog;
mod client_message;
mod draft;
#[cfg(feature = "engine")]
mod from_engine;
mod game;
mod homework;
mod house;
mod inbox;
mod lesson;
mod lobby;
mod lobby_message;
mod lobby_request;
mod match_message;
mod pause;
mod people;
mod player;
mod problem;
mod push;
mod puzzle;
mod record;
mod server_message;
mod tournament;

pub use analysis::*;
pub use catalog::{Catalog, Language};
pub use catchme_rules::{ByRole, Role, WallId};
pub use client_message::*;
pub use draft::{Draft, DraftRoom};
pub use game::*;
pub use homework::*;
pub use house::*;
pub use inbox::{Answer, Challenge, Inbox, InboxGame, InboxItem, InboxMessage, InboxRequest};
pub use lesson::{Cause, CauseKind, Lesson, Mark, Note, Summary, Try};
pub use lobby::*;
pub use lobby_message::{ClosedLobby, HouseQueue, LobbyEnd, LobbyLists, LobbyMessage, Online};
pub use lobby_request::{ComputerGame, LobbyRequest, QuickPair};
pub use match_message::{Action, Actions, Deadline, MatchMessage, Snapshot, Summons};
pub use pause::PauseMessage;
pub use people::{Challengers, Contact, Settings, SettingsChange};
pub use player::*;
pub use problem::*;
pub use push::{PushKeys, PushOffer, PushSubscription};
pub use puzzle::*;
pub use record::{Record, RecordError, RecordedMove};
pub use server_message::*;
pub use tournament::*;

/// One page of a list, newest first.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, utoipa::ToSchema)]
pub struct Page<T> {
    /// This page's part of the list.
    pub items: Vec<T>,
    /// Pass it back as `?after=` for the next page. Null on the last.
    #[schema(required)]
    pub next: Option<String>,
}
