//! A site has one core. Two would each have their own database, and share the players between them.
//!
//! A core calls the roll when it first reaches the broker, and stops if another answers. Two cores
//! can both pass that test: they may call at the same moment, or one may be cut off just then. So
//! each also keeps saying since when it has been there, and the later one stops as soon as it hears
//! the earlier.

use std::time::Duration;

use futures_util::StreamExt;
use serde::{Deserialize, Serialize};
use tokio::time::{sleep, timeout};

use crate::base::time::now_ms;
use crate::cluster::broker::{BEAT, Broker, Version, beats};
use crate::cluster::gateways::wire::ROLL_CALL_SUBJECT;

/// A core's claim to the site. The lesser of two claims wins. A claim never changes, so both cores
/// come to the same verdict even if their clocks disagree.
#[derive(PartialEq, PartialOrd, Serialize, Deserialize)]
struct Claim {
    since_ms: i64,
    core: String,
}

/// Calls the roll, and refuses in a sentence if another core answers within `patience`. Without a
/// connection to the broker it cannot tell, and passes.
pub async fn check_no_other_core(broker: &Broker, patience: Duration) -> Result<(), String> {
    if !broker.is_connected() {
        return Ok(());
    }
    let roll_call = broker.client.request(broker.subject(ROLL_CALL_SUBJECT), "".into());
    match timeout(patience, roll_call).await {
        Ok(Ok(_)) => Err(refusal(broker)),
        _ => Ok(()),
    }
}

/// Like [`check_no_other_core`], but first waits for a connection to the broker.
pub async fn check_once_connected(broker: &Broker, patience: Duration) -> Result<(), String> {
    while !broker.is_connected() {
        sleep(BEAT / 10).await;
    }
    check_no_other_core(broker, patience).await
}

/// Answers roll calls as the site's core, and keeps sending its claim. Returns only if this core
/// must give way to an earlier one, and says so in a sentence.
pub async fn claim_site(broker: &Broker, core_id: &str) -> String {
    let own = Claim { since_ms: now_ms(), core: core_id.to_owned() };
    let mut messages = broker.subscribe(ROLL_CALL_SUBJECT).await;
    let mut beats = beats();
    loop {
        tokio::select! {
            _ = beats.tick() => broker.send(broker.subject(ROLL_CALL_SUBJECT), &own).await,
            Some(message) = messages.next() => {
                if let Some(caller) = message.reply {
                    broker.send(caller, &Version::own()).await;
                } else if let Ok(other) = serde_json::from_slice::<Claim>(&message.payload)
                    && other < own
                {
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
