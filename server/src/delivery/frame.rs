//! A message on its way out.

use bytes::Bytes;
use serde::ser::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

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

    /// The same object with a `ref` added, if there is one. `reference` must be JSON text.
    pub fn with_reference(&self, reference: Option<&str>) -> Frame {
        let Some(reference) = reference else { return self.clone() };
        Frame([b"{\"ref\":", reference.as_bytes(), b",", &self.0[1..]].concat().into())
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Where the frame's bytes are in memory. This tells whether two frames are clones of one.
    pub(super) fn address(&self) -> usize {
        self.0.as_ptr().addr()
    }

    /// The JSON text, in UTF-8.
    pub fn into_bytes(self) -> Bytes {
        self.0
    }
}

/// Inside other JSON, a frame is written as the object that it holds, and not as a string.
impl Serialize for Frame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::from_slice::<&RawValue>(&self.0)
            .map_err(S::Error::custom)?
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Frame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Frame, D::Error> {
        let json = <&RawValue>::deserialize(deserializer)?;
        Ok(Frame(Bytes::copy_from_slice(json.get().as_bytes())))
    }
}
