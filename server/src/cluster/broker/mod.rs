//! The way to the NATS broker, through which a site's core, gateways and workers talk.
//!
//! The broker delivers a message at most once, and perhaps late. Gateways and workers each allow
//! for that.

mod connecting;
mod version;
mod vetting;

use std::sync::Arc;
use std::time::Duration;

use async_nats::connection::State;
use async_nats::{Client, Subject, Subscriber};
use bytes::Bytes;
use serde::Serialize;
use tokio::time::{Interval, MissedTickBehavior, interval, timeout};

pub use self::connecting::IfAbsent;
pub use self::version::Version;

/// How long a message may wait for room in the connection's queue.
const LONGEST_WAIT_FOR_ROOM: Duration = Duration::from_millis(200);

/// The time between a process's signs of life. It is well within the shortest timeout, so that one
/// lost sign does not count as silence.
pub const BEAT: Duration = Duration::from_millis(200);

/// Ticks now, and then at every beat.
pub fn beats() -> Interval {
    let mut beats = interval(BEAT);
    beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
    beats
}

pub fn to_json_bytes(message: &impl Serialize) -> Bytes {
    serde_json::to_vec(message).expect("plain data").into()
}

/// One process's connection, which comes back by itself after any break.
#[derive(Clone)]
pub struct Broker {
    pub client: Client,
    site: Arc<str>,
}

impl Broker {
    /// The subject of that name for this site. Several sites can share a broker.
    pub fn subject(&self, name: &str) -> Subject {
        format!("catchme.{}.{name}", self.site).into()
    }

    pub fn site(&self) -> &str {
        &self.site
    }

    pub fn is_connected(&self) -> bool {
        self.client.connection_state() == State::Connected
    }

    pub async fn subscribe(&self, name: &str) -> Subscriber {
        let subscribed = self.client.subscribe(self.subject(name)).await;
        subscribed.expect("a plain subject, on a connection that is never given up")
    }

    /// Sends `message` as JSON. Without a connection the message is dropped, so that it cannot come
    /// late.
    pub async fn send(&self, subject: Subject, message: &impl Serialize) {
        self.send_bytes(subject, to_json_bytes(message)).await;
    }

    /// Like [`Broker::send`], for a message that is JSON already.
    pub async fn send_bytes(&self, subject: Subject, json: Bytes) {
        if self.is_connected()
            && let Ok(Err(error)) =
                timeout(LONGEST_WAIT_FOR_ROOM, self.client.publish(subject, json)).await
        {
            tracing::error!(%error, "the broker did not take a message");
        }
    }
}
