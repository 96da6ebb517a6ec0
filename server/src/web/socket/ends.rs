//! The two kinds of process that hold a socket: the core, and a gateway.

use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use super::dispatch::{self, Work};
use super::{admission, connection::End};
use crate::app::App;
use crate::base::config::Waits;
use crate::base::metrics::Metrics;
use crate::delivery::{Admission, CloseReason, Frame};
use crate::gateways::Seat;

pub struct AtCore {
    pub app: Arc<App>,
    pub socket: Admission,
}

impl End for AtCore {
    fn waits(&self) -> Waits {
        self.app.config.waits
    }

    fn metrics(&self) -> &Metrics {
        &self.app.metrics
    }

    fn receive(&self, text: Option<&str>) -> Option<Work> {
        dispatch::receive(&self.app, self.socket.caller(), text)
    }

    fn note_round_trip(&self, time: Duration) {
        self.socket.note_round_trip(time);
    }

    fn poll_take(&self, cx: &Context, frames: &mut Vec<Frame>) -> Poll<Option<CloseReason>> {
        self.socket.poll_take(cx, frames)
    }

    fn depart(&self) {
        admission::depart(&self.app, &self.socket);
    }

    fn forget(&self) {
        admission::forget(&self.app, &self.socket);
    }
}

impl End for Seat {
    fn waits(&self) -> Waits {
        self.gateway.waits()
    }

    fn metrics(&self) -> &Metrics {
        &self.gateway.metrics
    }

    fn receive(&self, text: Option<&str>) -> Option<Work> {
        self.pass_on(text)
    }

    fn note_round_trip(&self, time: Duration) {
        *self.round_trip.lock() = time;
    }

    fn poll_take(&self, cx: &Context, frames: &mut Vec<Frame>) -> Poll<Option<CloseReason>> {
        self.outbox.poll_take(cx, frames)
    }

    fn depart(&self) {
        self.leave();
    }

    fn forget(&self) {}
}
