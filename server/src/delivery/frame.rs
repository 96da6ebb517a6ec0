//! A message on its way out.

use std::cell::Cell;
use std::sync::Arc;

use serde::ser::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

thread_local! {
    /// Where a frame is put together, so that it is allocated only once, at its final size.
    static DRAFT: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// A JSON object, serialised once and shared by all who get it.
#[derive(Clone, Hash)]
pub struct Frame(Arc<[u8]>);

impl Frame {
    pub fn new(message: &impl Serialize) -> Frame {
        Frame::drafted(|json| serde_json::to_writer(json, message).expect("plain data"))
    }

    fn drafted(write: impl FnOnce(&mut Vec<u8>)) -> Frame {
        let mut draft = DRAFT.take();
        draft.clear();
        write(&mut draft);
        let frame = Frame(draft.as_slice().into());
        DRAFT.set(draft);
        frame
    }

    /// The same object with a `ref` added, if there is one. `reference` must be JSON text.
    pub fn with_reference(&self, reference: Option<&str>) -> Frame {
        let Some(reference) = reference else { return self.clone() };
        Frame::drafted(|json| {
            for part in [b"{\"ref\":", reference.as_bytes(), b",", &self.0[1..]] {
                json.extend_from_slice(part);
            }
        })
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// Where the frame's bytes are in memory. This tells whether two frames are clones of one.
    pub(super) fn address(&self) -> usize {
        self.0.as_ptr().addr()
    }

    /// The JSON text, in UTF-8.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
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
        Ok(Frame(json.get().as_bytes().into()))
    }
}
