//! Any frame is refused, or is a message that reads back as itself.
#![no_main]

use catchme_protocol::{ClientMessage, ServerMessage};
use serde_json::{Value, from_value, json};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(frame) = serde_json::from_slice::<Value>(bytes) else { return };
    if let Ok(message) = from_value::<ClientMessage>(frame.clone()) {
        assert_eq!(from_value::<ClientMessage>(json!(message)).unwrap(), message);
    }
    if let Ok(message) = from_value::<ServerMessage>(frame) {
        assert_eq!(from_value::<ServerMessage>(json!(message)).unwrap(), message);
    }
});
