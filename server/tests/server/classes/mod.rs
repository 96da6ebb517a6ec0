//! Classes.

mod privacy;
mod roster;
mod signing_in;

use crate::support::*;

/// A request that has no body.
async fn delete(person: &Person, path: &str) -> Answer {
    person.call("DELETE", path, json!({})).await
}
