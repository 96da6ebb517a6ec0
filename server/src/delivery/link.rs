//! The core's way to one gateway: what waits to be sent there, and how lately it was heard from.

use std::collections::HashMap;
use std::sync::Arc;

use catchme_protocol::Problem;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio::sync::Notify;
use tokio::time::Instant;

use super::Frame;
use crate::base::ids::Topic;
use crate::base::lock::Lock;

/// A batch that has reached this size takes no more. With a last frame of the largest size, it
/// still fits in the megabyte that a broker allows by default.
pub const BATCH_BYTES: usize = 128 * 1024;
/// An upper estimate of a delivery's size as JSON, without its frame and its texts.
const DELIVERY_BYTES: usize = 100;

/// A gateway's own number for one of its sockets.
pub type SocketNumber = u64;

/// One thing that the core tells a gateway to do. A `frame` is an index into the batch's frames.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Delivery {
    /// Begins a session, with the settings that the gateway is to use.
    Welcome {
        timeout_ms: u64,
        ping_ms: u64,
        slow_client_ms: u64,
    },
    /// The gateway keeps the ticket, and shows it when the socket is resumed.
    Admitted {
        socket: SocketNumber,
        ticket: Value,
    },
    Refused {
        socket: SocketNumber,
        problem: Box<Problem>,
    },
    Follow {
        socket: SocketNumber,
        topic: Topic,
        in_audience: bool,
    },
    Unfollow {
        socket: SocketNumber,
        topic: Topic,
        /// Whether the topic was closed, so that another may be about to take its place.
        is_closed: bool,
    },
    Send {
        socket: SocketNumber,
        frame: usize,
        reference: Option<Box<str>>,
    },
    Event {
        topic: Topic,
        frame: usize,
        readers: Readers,
    },
    /// That request has had every answer that it will get.
    Done {
        socket: SocketNumber,
        request: u64,
    },
    Resumed {
        socket: SocketNumber,
    },
    Close {
        socket: SocketNumber,
        code: u16,
        text: String,
    },
}

/// Which of a topic's followers at one gateway get an event.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Readers {
    pub members: Vec<SocketNumber>,
    /// Set if the event is for the audience. It lists the sockets among them that are left out, in
    /// order.
    pub audience_except: Option<Vec<SocketNumber>>,
}

/// Deliveries that cross the broker together. A frame that several share is in it once.
#[derive(Default, Serialize, Deserialize)]
pub struct DeliveryBatch {
    pub frames: Vec<Frame>,
    pub deliveries: Vec<Delivery>,
    #[serde(skip)]
    indexes: HashMap<usize, usize>,
    #[serde(skip)]
    bytes: usize,
}

impl DeliveryBatch {
    fn index_of(&mut self, frame: &Frame) -> usize {
        *self.indexes.entry(frame.address()).or_insert_with(|| {
            self.bytes += frame.len();
            self.frames.push(frame.clone());
            self.frames.len() - 1
        })
    }
}

impl Delivery {
    fn bytes(&self) -> usize {
        let text = match self {
            Delivery::Send { reference, .. } => {
                reference.as_ref().map_or(0, |reference| 2 * reference.len())
            }
            Delivery::Event { readers: Readers { members, audience_except }, .. } => {
                10 * (members.len() + audience_except.as_ref().map_or(0, Vec::len))
            }
            Delivery::Admitted { .. } | Delivery::Refused { .. } => 500,
            _ => 0,
        };
        DELIVERY_BYTES + text
    }
}

pub struct GatewayLink {
    state: Lock<State>,
    /// Wakes the task that sends the batches.
    sender: Arc<Notify>,
}

struct State {
    /// `None` while the link is broken. Deliveries are dropped during that time.
    waiting: Option<Vec<DeliveryBatch>>,
    session: u64,
    confirmed: Instant,
}

impl GatewayLink {
    /// A new link counts as broken until it is [mended](Self::mend).
    pub fn new(sender: Arc<Notify>) -> GatewayLink {
        GatewayLink {
            state: Lock::new(State { waiting: None, session: 0, confirmed: Instant::now() }),
            sender,
        }
    }

    pub fn push(&self, delivery: Delivery) {
        self.pack(|_| delivery);
    }

    pub(super) fn push_with(&self, frame: &Frame, delivery: impl FnOnce(usize) -> Delivery) {
        self.pack(|batch| delivery(batch.index_of(frame)));
    }

    fn pack(&self, delivery: impl FnOnce(&mut DeliveryBatch) -> Delivery) {
        let mut state = self.state.lock();
        let Some(waiting) = &mut state.waiting else { return };
        if waiting.is_empty() {
            self.sender.notify_one();
        }
        let last = waiting.pop_if(|last| last.bytes < BATCH_BYTES);
        let mut batch = last.unwrap_or_default();
        let delivery = delivery(&mut batch);
        batch.bytes += delivery.bytes();
        batch.deliveries.push(delivery);
        waiting.push(batch);
    }

    pub(super) fn take(&self) -> Vec<DeliveryBatch> {
        self.state.lock().waiting.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Takes deliveries again, for a new session that begins with `welcome`.
    pub fn mend(&self, session: u64, welcome: Delivery) {
        let mut state = self.state.lock();
        let first = DeliveryBatch { deliveries: vec![welcome], ..DeliveryBatch::default() };
        (state.waiting, state.session) = (Some(vec![first]), session);
    }

    pub(super) fn is_in(&self, session: u64) -> bool {
        let state = self.state.lock();
        state.waiting.is_some() && state.session == session
    }

    pub(super) fn sever(&self) {
        self.state.lock().waiting = None;
    }

    /// Notes that, up to `time`, nothing was lost in either direction.
    pub fn confirm(&self, time: Instant) {
        self.state.lock().confirmed = time;
    }

    pub(super) fn confirmed(&self) -> Instant {
        self.state.lock().confirmed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::limits;

    fn send(link: &GatewayLink, socket: SocketNumber, frame: &Frame) {
        link.push_with(frame, |frame| Delivery::Send { socket, frame, reference: None });
    }

    #[test]
    fn a_frame_for_many_sockets_is_packed_once_and_no_batch_outgrows_the_broker() {
        let link = GatewayLink::new(Arc::default());
        link.mend(1, Delivery::Resumed { socket: 0 });
        link.take();
        let one = Frame::new(&"one");
        let other = Frame::new(&"other");
        (0..100).for_each(|socket| {
            [&one, &other].into_iter().for_each(|frame| send(&link, socket, frame))
        });
        let shapes =
            link.take().into_iter().map(|batch| (batch.frames.len(), batch.deliveries.len()));
        assert_eq!(shapes.collect::<Vec<_>>(), [(2, 200)]);

        for bytes in [BATCH_BYTES - 200, limits::OUTBOX_BYTES].repeat(3) {
            send(&link, SocketNumber::MAX, &Frame::new(&"a".repeat(bytes)));
            (0..3000).for_each(|_| send(&link, SocketNumber::MAX, &one));
        }
        let sizes = link.take().into_iter().map(|batch| serde_json::to_vec(&batch).unwrap().len());
        assert!((limits::OUTBOX_BYTES..1_000_000).contains(&sizes.max().unwrap()));
    }
}
