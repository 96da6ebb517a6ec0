//! JSON from clients.

use catchme_protocol::{ClientMessage, GameId};
use serde::{Deserialize, Deserializer};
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
        Received::read_ordinary(text).unwrap_or_else(|| Received::read_any(text))
    }

    /// Reads a valid message of ordinary size, without building a `Value` of it.
    fn read_ordinary(text: &str) -> Option<Received> {
        // The count of brackets is never below the depth.
        let brackets = text.bytes().filter(|byte| matches!(byte, b'{' | b'[')).count();
        if text.len() > limits::MESSAGE_BYTES
            || !text.starts_with('{')
            || brackets > limits::JSON_DEPTH
        {
            return None;
        }
        let message = serde_json::from_str(text).ok()?;
        let Echoed { r#ref, game_id } = serde_json::from_str(text).ok()?;
        Some(Received {
            message: Ok(message),
            reference: r#ref.as_ref().and_then(echo_of),
            game_id,
        })
    }

    /// Finds out as much as it can of any text, and what is wrong with it.
    fn read_any(text: &str) -> Received {
        let body = match object(text.as_bytes()) {
            Ok(body) => body,
            Err(cause) => return Received::unreadable(&cause),
        };
        let message = if text.len() > limits::MESSAGE_BYTES {
            Err(Error::too_large(limits::MESSAGE_BYTES))
        } else {
            ClientMessage::deserialize(&body).map_err(|error| Code::BadMessage.because(error))
        };
        let reference = body.get("ref").and_then(echo_of);
        let game_id = body["game_id"].as_str().filter(|text| may_echo(text));
        Received { message, reference, game_id: game_id.map(Into::into) }
    }

    fn unreadable(cause: &str) -> Received {
        Received { message: Err(Code::BadMessage.because(cause)), reference: None, game_id: None }
    }
}

/// The fields of a message that its answer or its refusal repeats.
#[derive(Deserialize)]
struct Echoed {
    #[serde(default, deserialize_with = "even_null")]
    r#ref: Option<Value>,
    game_id: Option<GameId>,
}

fn even_null<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(json).map(Some)
}

/// A `ref` as JSON, unless it is too long to be echoed.
fn echo_of(reference: &Value) -> Option<Box<str>> {
    Some(reference.to_string()).filter(|text| may_echo(text)).map(Into::into)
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

/// Whether a part of a socket's message is short enough to be echoed. Otherwise an oversized message
/// would get an oversized refusal.
fn may_echo(part: &str) -> bool {
    part.len() <= limits::MESSAGE_BYTES
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_reading_agrees_with_the_thorough_one_or_leaves_the_message_to_it() {
        let deep = format!(r#"{{"type":"ping","x":{}{}}}"#, "[".repeat(16), "]".repeat(16));
        let long = format!(r#"{{"type":"ping","x":"{}"}}"#, "a".repeat(limits::MESSAGE_BYTES));
        for (text, is_ordinary) in [
            (r#"{"type":"move","game_id":"g","version":1,"wall":2,"ref":7}"#, true),
            (r#"{"ref": null, "type": "ping"}"#, true),
            (r#"{"type":"watch","game_id":"\u0067","ref":{ "b": [1.0e2], "a": "\n" }}"#, true),
            (r#"{"type":"ping","game_id":5}"#, false),
            (r#"{"type":"ping","ref":1,"ref":2}"#, false),
            (r#"{"type":"move","game_id":"g","ref":7}"#, false),
            (r#"["ping"]"#, false),
            (&deep, false),
            (&long, false),
        ] {
            let parts = |read: Received| (read.message.ok(), read.reference, read.game_id);
            let expected = is_ordinary.then(|| parts(Received::read_any(text)));
            assert_eq!(Received::read_ordinary(text).map(parts), expected, "{text}");
        }
    }
}
