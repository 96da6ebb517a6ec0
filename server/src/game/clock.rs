//! The clocks that a game can have.

use catchme_protocol::TimeControl;
use serde_json::json;

use crate::base::error::{Code, Result};
use crate::base::limits::{INCREMENT_S, INITIAL_S};

pub fn check(clock: TimeControl) -> Result<()> {
    if INITIAL_S.contains(&clock.initial_s) && clock.increment_s <= INCREMENT_S {
        return Ok(());
    }
    let (least, most) = (INITIAL_S.start(), INITIAL_S.end());
    Err(Code::BadClock.with(json!({"least": least, "most": most, "increment": INCREMENT_S})))
}
