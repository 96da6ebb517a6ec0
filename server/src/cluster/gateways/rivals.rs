//! A site has one core. Two would each have their own database, and share the players between them.
//!
//! A core calls the roll when it first reaches the broker, and stops if another answers. Two can
//! both pass that: they may call at the same moment, or one may be cut off just then. So each also
//! keeps saying since when it has been there, and the later one stops as soon as it hears the earlier.

use std::time::Duration;

use futures_util::StreamExt;
use serde::{Deserialize, Serialize};
use tokio::time::{sleep, timeout};

use super::wire::ROLL_CALL;
use crate::base::time::now_ms;
use crate::cluster::broker::{BEAT, Broker, Version, beats};

/// The lesser of two claims wins. Neither ever changes, so both cores come to the same verdict even
/// if their clocks disagree.
#[derive(PartialEq, PartialOrd, Serialize, Deserialize)]
struct Claim {
    since_ms: i64,
    core: String,
}

/// Refuses if the site has a core on this broker already. Without a connection it cannot tell.
pub async fn check_alone(broker: &Broker, patience: Duration) -> Result<(), String> {
    let call = broker.client.request(broker.subject(ROLL_CALL), "".into());
    if broker.is_connected() && matches!(timeout(patience, call).await, Ok(Ok(_))) {
        return Err(refusal(broker));
    }
    Ok(())
}

/// Waits for the broker, and then calls the roll.
pub async fn await_turn(broker: &Broker, patience: Duration) -> Result<(), String> {
    while !broker.is_connected() {
        sleep(BEAT / 10).await;
    }
    check_alone(broker, patience).await
}

/// Answers roll calls as the site's core. Returns only if it must give way, and says so in a sentence.
pub async fn hold_place(broker: &Broker, core: &str) -> String {
    let own = Claim { since_ms: now_ms(), core: core.to_owned() };
    let (mut calls, mut beats) = (broker.subscribe(ROLL_CALL).await, beats());
    loop {
        tokio::select! {
            _ = beats.tick() => broker.send(broker.subject(ROLL_CALL), &own).await,
            Some(call) = calls.next() => {
                if let Some(caller) = call.reply {
                    broker.send(caller, &Version::own()).await;
                } else if serde_json::from_slice(&call.payload).is_ok_and(|it: Claim| it < own) {
                    return refusal(broker);
                }
            }
        }
    }
}

fn refusal(broker: &Broker) -> String {
    format!(
        "Another core is serving the site \"{}\" on this broker: stop it, or choose another --nats-site.",
        broker.site()
    )
}
