//! The clocks that a game can have.

use catchme_protocol::TimeControl;
use serde_json::json;

use crate::base::error::{Code, Result};
use crate::base::limits::{INCREMENT_S, INITIAL_S};

/// Refuses with `bad_clock` if the initial time or the increment is out of range.
pub fn check(clock: TimeControl) -> Result<()> {
    if INITIAL_S.contains(&clock.initial_s) && clock.increment_s <= INCREMENT_S {
        return Ok(());
    }
    let bounds =
        json!({"least": INITIAL_S.start(), "most": INITIAL_S.end(), "increment": INCREMENT_S});
    Err(Code::BadClock.with(bounds))
}
