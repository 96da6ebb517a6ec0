//! JSON from clients.

use serde_json::Value;

use crate::base::limits;

/// Parses an object that is not nested too deeply, or gives the cause.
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

/// The parser's own limit of 128 bounds the recursion.
fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(members) => 1 + members.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// Whether a part of a socket's message is short enough to be echoed. A socket's buffers never
/// shrink, so echoing an oversized message would leave them large.
pub fn may_echo(part: &str) -> bool {
    part.len() <= limits::MESSAGE_BYTES
}
