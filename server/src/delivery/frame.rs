//! A message on its way out.

use bytes::Bytes;
use serde::Serialize;

/// Most messages fit, so that their buffer is allocated once.
const USUAL_BYTES: usize = 256;

/// A JSON object, serialised once and shared by all who get it.
#[derive(Clone, Hash)]
pub struct Frame(Bytes);

impl Frame {
    pub fn new(message: &impl Serialize) -> Frame {
        let mut json = Vec::with_capacity(USUAL_BYTES);
        serde_json::to_writer(&mut json, message).expect("plain data");
        Frame(json.into())
    }

    /// The same object with a `ref`, which is JSON already.
    pub(super) fn with_reference(&self, reference: &str) -> Frame {
        Frame([b"{\"ref\":", reference.as_bytes(), b",", &self.0[1..]].concat().into())
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// UTF-8.
    pub fn into_bytes(self) -> Bytes {
        self.0
    }
}
