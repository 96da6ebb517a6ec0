//! JSON from clients.

use catchme_protocol::{ClientMessage, GameId};
use serde::Deserialize;
use serde_json::Value;

use crate::base::error::{Code, Error};
use crate::base::limits;

/// What a client has sent on its socket. Even a message that cannot be read may have a `ref` and a
/// `game_id`, which its refusal echoes.
pub struct Received {
    /// The message, or why it cannot be read.
    pub message: Result<ClientMessage, Error>,
    /// The message's `ref`, as JSON.
    pub reference: Option<Box<str>>,
    /// The game that the message names.
    pub game_id: Option<GameId>,
}

impl Received {
    /// Reads a frame's text, which is `None` for a binary frame.
    pub fn read(text: Option<&str>) -> Received {
        let Some(text) = text else { return Received::unreadable("it must be a text frame") };
        let body = match object(text.as_bytes()) {
            Ok(body) => body,
            Err(cause) => return Received::unreadable(&cause),
        };
        let message = if text.len() > limits::MESSAGE_BYTES {
            Err(Error::too_large(limits::MESSAGE_BYTES))
        } else {
            ClientMessage::deserialize(&body).map_err(|error| Code::BadMessage.because(error))
        };
        let reference = body.get("ref").map(Value::to_string).filter(|text| may_echo(text));
        let game_id = body["game_id"].as_str().filter(|text| may_echo(text));
        Received { message, reference: reference.map(Into::into), game_id: game_id.map(Into::into) }
    }

    fn unreadable(cause: &str) -> Received {
        Received { message: Err(Code::BadMessage.because(cause)), reference: None, game_id: None }
    }
}

/// Parses a JSON object that is not nested too deeply. The error is the cause, for a refusal to
/// quote.
pub fn object(bytes: &[u8]) -> Result<Value, String> {
    let value: Value = serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
    if !value.is_object() {
        Err("it must be a JSON object".to_owned())
    } else if depth(&value) > limits::JSON_DEPTH {
        Err(format!("it is nested more than {} deep", limits::JSON_DEPTH))
    } else {
        Ok(value)
    }
}

/// How deeply `value` is nested. The recursion is safe, since the parser stops at 128 levels.
fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(members) => 1 + members.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// Whether a part of a socket's message is short enough to be echoed. A socket's buffers never
/// shrink, so echoing an oversized message would leave them large.
fn may_echo(part: &str) -> bool {
    part.len() <= limits::MESSAGE_BYTES
}
