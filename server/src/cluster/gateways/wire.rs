//! What crosses the broker between gateways and the core, as JSON. What the core tells a gateway
//! about each socket is a [`Delivery`](crate::delivery::Delivery).
//!
//! A field that is renamed for the wire keeps the name by which earlier releases know it.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::session::Stamp;
use crate::base::ids::Topic;
use crate::cluster::broker::Version;
use crate::delivery::{DeliveryBatch, SocketNumber};

/// The subject on which whichever core is running takes [`Hello`]s.
pub const HELLO_SUBJECT: &str = "core.hello";
/// A running core answers a request on this subject, and keeps sending its claim to the site there.
pub const ROLL_CALL_SUBJECT: &str = "core.present";
/// A core that has just started says so on this subject, so that no gateway waits for the old core.
pub const NEW_CORE_SUBJECT: &str = "gateways";

/// The subject on which that core takes [`ToCore`] batches.
pub fn core_subject(core_id: &str) -> String {
    format!("core.batches.{core_id}")
}

/// The subject on which that gateway takes [`ToGateway`] messages.
pub fn gateway_subject(gateway_id: &str) -> String {
    format!("gateway.{gateway_id}")
}

/// A gateway asks to begin a session. This shape never changes, and nor does
/// [`ToGateway::Incompatible`], so that any two versions can find out that they differ.
#[derive(Serialize, Deserialize)]
pub struct Hello {
    pub version: Version,
    /// The gateway's id, which differs each time that a gateway starts.
    pub gateway: String,
    /// The new session's id. It is higher than that of any earlier session of this gateway.
    pub session: u64,
    /// When this was sent, by the gateway's clock.
    pub sent_us: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToGateway {
    Batch {
        core: String,
        stamp: Stamp,
        #[serde(rename = "parcel")]
        batch: DeliveryBatch,
    },
    /// The core has ended that session.
    Ended { core: String, session: u64 },
    /// The answer to a [`Hello`] from a version that this core cannot work with.
    Incompatible(Version),
}

/// A batch from a gateway.
#[derive(Serialize, Deserialize)]
pub struct ToCore {
    pub gateway: String,
    pub stamp: Stamp,
    #[serde(rename = "reports")]
    pub events: Vec<SocketEvent>,
}

/// What a gateway tells the core about its sockets.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SocketEvent {
    /// A client asks for a socket.
    Open(SocketNumber, Handshake),
    /// A socket from an earlier session is still open.
    Resume(SocketNumber, Resumption),
    /// Every socket that is still open has now been resumed in this session.
    AllResumed,
    /// The client has sent a message.
    #[serde(rename = "request")]
    Message(SocketNumber, ForwardedMessage),
    Closed(SocketNumber),
}

/// A client's request for a socket. Each token in its headers has been replaced by the token's
/// hash.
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
    /// What the core gave the gateway when it admitted the socket. It says whose socket this is.
    pub ticket: Value,
    /// The games that the socket follows.
    pub games: Vec<Topic>,
    /// The last game that the socket was handed over from, as to a rematch. The next game's
    /// snapshot may have been lost.
    pub closed_game: Option<Topic>,
    /// Whether the socket is a player's in its latest game. Players are resumed ahead of
    /// spectators.
    pub is_playing: bool,
    /// The client's messages by which the socket came to watch anything other than a game.
    #[serde(rename = "wishes")]
    pub watch_messages: Vec<String>,
    /// For how long the socket may have missed things.
    pub away_ms: u64,
}

/// A client's message, as its gateway passes it on.
#[derive(Serialize, Deserialize)]
pub struct ForwardedMessage {
    /// Counted from 1 for each socket.
    pub number: u64,
    /// `None` for a binary frame.
    pub text: Option<String>,
    /// How long the message has waited at the gateway.
    pub waited_us: u64,
    /// The latest round trip between the gateway and the client.
    pub round_trip_us: u64,
    /// Whether it was sent in an earlier session too, and so may have been carried out.
    pub is_repeat: bool,
}

impl SocketEvent {
    /// An upper bound on the event's size as JSON, in which one byte of text can become six.
    pub fn bytes(&self) -> usize {
        let text_bytes = match self {
            SocketEvent::Open(_, Handshake { path, headers, .. }) => {
                let headers = headers.iter().map(|(name, value)| name.len() + value.len());
                path.len() + headers.sum::<usize>()
            }
            SocketEvent::Resume(_, Resumption { games, watch_messages, .. }) => {
                50 + 5 * games.len() + watch_messages.iter().map(String::len).sum::<usize>()
            }
            SocketEvent::Message(_, message) => message.text.as_ref().map_or(0, String::len),
            SocketEvent::AllResumed | SocketEvent::Closed(_) => 0,
        };
        200 + 6 * text_bytes
    }
}
