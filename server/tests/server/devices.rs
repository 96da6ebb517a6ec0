//! One device that several people use: taking turns at it, and what moves when somebody signs in.

mod members;
mod moving;
mod turns;

use crate::cookies::Jar;
use crate::support::*;

/// What signs in to that account, and says that the guest was the same person.
fn bringing(name: &str) -> Value {
    json!({"name": name, "password": PASSWORD, "bring_guest": true})
}

async fn sign_out(jar: &mut Jar, server: &Server) {
    jar.api(server, "DELETE /sessions", json!({})).await.ok();
}
