//! Every type on the wire of *Catch Me If You Can*, the words for its codes, and the game record.
//!
//! A socket carries [`ClientMessage`]s one way and [`ServerMessage`]s the other. Readers ignore unknown
//! fields, and enums that may grow have an `Unknown` variant.

mod analysis;
mod catalog;
mod class;
mod client_message;
mod draft;
#[cfg(feature = "engine")]
mod from_engine;
mod game;
mod homework;
mod house;
mod ids;
mod inbox;
mod insights;
mod journey;
mod lobby;
mod people;
mod player;
mod problem;
mod push;
mod puzzle;
mod record;
mod review;
mod server_message;
mod study;
mod tournament;
mod update;

pub use analysis::*;
pub use catalog::{Catalog, Language};
pub use catchme_rules::{ByRole, Role, WallId};
pub use class::*;
pub use client_message::*;
pub use draft::{Draft, DraftRoom};
pub use game::*;
pub use homework::*;
pub use house::*;
pub use ids::*;
pub use inbox::{Answer, Challenge, Inbox, InboxGame, InboxItem};
pub use insights::*;
pub use journey::*;
pub use lobby::*;
pub use people::{Challengers, Contact, Settings, SettingsChange};
pub use player::*;
pub use problem::*;
pub use push::{PushKeys, PushOffer, PushSubscription};
pub use puzzle::*;
pub use record::{Record, RecordError, RecordedMove, ZIP_BYTES, ZipError, ZippedRecord};
pub use review::*;
pub use server_message::*;
pub use study::*;
pub use tournament::*;
pub use update::Update;

/// One page of a list, newest first.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, utoipa::ToSchema)]
pub struct Page<T> {
    /// This page's part of the list.
    pub items: Vec<T>,
    /// Pass it back as `?after=` for the next page. Null on the last.
    #[schema(required)]
    pub next: Option<String>,
}
