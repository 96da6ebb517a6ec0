//! Which processes can work together.

use catchme_rules::text::excerpt;
use serde::{Deserialize, Serialize};

/// Raise this with any change to what crosses the broker that an older process would get wrong.
/// Readers ignore unknown fields, so adding a field that they can do without needs no new number.
const WIRE: u32 = 3;

/// How a process introduces itself. This shape never changes, so that any two can compare theirs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Version {
    wire: u32,
    release: String,
}

impl Version {
    pub fn own() -> Version {
        Version { wire: WIRE, release: env!("CARGO_PKG_VERSION").to_owned() }
    }

    /// Refuses in a sentence if a process with this version cannot work with that core. `kind` is
    /// "gateway" or "worker".
    pub fn check(&self, kind: &str, core: &Version) -> Result<(), String> {
        if self.wire == core.wire {
            return Ok(());
        }
        let older = if self.wire < core.wire { kind } else { "core" };
        let own = excerpt(&self.release);
        let cores = excerpt(&core.release);
        Err(format!(
            "A {kind} of version {own} cannot work with a core of version {cores}: upgrade the {older}."
        ))
    }
}
