//! What crosses the broker between gateways and the core, as JSON. See also [`Delivery`].
//!
//! [`Delivery`]: crate::delivery::Delivery

use std::net::IpAddr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::session::Stamp;
use crate::base::ids::Topic;
use crate::cluster::broker::Version;
use crate::delivery::{Number, Parcel};

/// Takes a [`Hello`].
pub const ANY_CORE: &str = "core.hello";
/// A running core answers a request here, and keeps sending its claim to the site.
pub const ROLL_CALL: &str = "core.present";
/// A core that has just started says so here, so that no gateway waits for the old one.
pub const ALL_GATEWAYS: &str = "gateways";

/// Takes a [`Batch`].
pub fn core(id: &str) -> String {
    format!("core.batches.{id}")
}

/// Takes a [`ToGateway`].
pub fn gateway(id: &str) -> String {
    format!("gateway.{id}")
}

/// Asks to begin a session. This shape never changes, and nor does [`ToGateway::Incompatible`], so
/// that any two versions can find out that they differ.
#[derive(Serialize, Deserialize)]
pub struct Hello {
    pub version: Version,
    pub gateway: String,
    /// Higher than any of that gateway's before.
    pub session: u64,
    pub sent_us: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToGateway {
    Batch { core: String, stamp: Stamp, parcel: Parcel },
    Ended { core: String, session: u64 },
    Incompatible(Version),
}

#[derive(Serialize, Deserialize)]
pub struct Batch {
    pub gateway: String,
    pub stamp: Stamp,
    pub reports: Vec<Report>,
}

/// What a gateway tells the core.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Report {
    Open(Number, Handshake),
    Resume(Number, Resumption),
    /// Every socket that is still open has been resumed in this session.
    AllResumed,
    Request(Number, Request),
    Closed(Number),
}

/// A client's request for a socket. Each token in its headers has been replaced by its hash.
#[derive(Clone, Serialize, Deserialize)]
pub struct Handshake {
    pub peer: IpAddr,
    pub path: String,
    pub headers: Vec<(String, String)>,
    pub selective: bool,
}

/// A socket that was opened in an earlier session, perhaps with another core.
#[derive(Serialize, Deserialize)]
pub struct Resumption {
    pub ticket: Value,
    pub games: Vec<Topic>,
    /// The last game that it was handed over from. The next one's snapshot may have been lost.
    pub closed_game: Option<Topic>,
    /// If so, it does not wait behind spectators.
    pub is_playing: bool,
    /// The messages by which it came to watch anything else.
    pub wishes: Vec<String>,
    /// For how long it may have missed things.
    pub away_ms: u64,
}

/// A client's message.
#[derive(Serialize, Deserialize)]
pub struct Request {
    /// Counted from 1 for each socket.
    pub number: u64,
    /// `None` for a binary frame.
    pub text: Option<String>,
    /// At the gateway.
    pub waited_us: u64,
    /// Between the gateway and the client.
    pub round_trip_us: u64,
    /// Whether it was sent in an earlier session, and so may have been carried out.
    pub is_repeat: bool,
}

impl Report {
    /// At least what it takes as JSON, in which a character can become six.
    pub fn bytes(&self) -> usize {
        let text = match self {
            Report::Open(_, Handshake { path, headers, .. }) => {
                path.len() + headers.iter().map(|(name, it)| name.len() + it.len()).sum::<usize>()
            }
            Report::Resume(_, Resumption { games, wishes, .. }) => {
                50 + 5 * games.len() + wishes.iter().map(String::len).sum::<usize>()
            }
            Report::Request(_, request) => request.text.as_ref().map_or(0, String::len),
            Report::AllResumed | Report::Closed(_) => 0,
        };
        200 + 6 * text
    }
}
