//! A gateway process. It holds sockets, and knows no rule of the game: the core admits each socket,
//! reads each message, and says who gets each frame. The gateway keeps only what a new session must
//! be told.
//!
//! [`routes`] takes clients in, and gives each socket's task a [`GatewaySocket`]. [`core_link`] is
//! the one task that talks to the core. They meet in the [`SocketTable`], behind one lock.

mod core_link;
mod routes;
mod socket;
mod socket_state;
mod socket_table;

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Notify, oneshot};
use tokio::time::{Instant, timeout_at};

pub use self::routes::accept;
use self::socket::GatewaySocket;
use self::socket_table::SocketTable;
use super::wire::Handshake;
use crate::base::config::Waits;
use crate::base::error::{Code, Result};
use crate::base::lock::Lock;
use crate::base::metrics::Metrics;
use crate::cluster::broker::Broker;
use crate::delivery::{OpenSockets, Outbox};

pub struct Gateway {
    metrics: Metrics,
    sockets: Lock<SocketTable>,
    /// Counts each socket until its task has ended, which can be a while after it left the table.
    open_sockets: OpenSockets,
    max_sockets: usize,
    settings: Lock<Settings>,
    /// Rung when the table has something to tell the core.
    has_events: Arc<Notify>,
}

/// The core sends these at the start of each session. Until the first, the gateway uses its own.
#[derive(Clone, Copy)]
struct Settings {
    /// For how long the core may be silent.
    timeout: Duration,
    waits: Waits,
}

impl Gateway {
    pub fn new(max_sockets: usize, timeout: Duration) -> Arc<Gateway> {
        let has_events = Arc::new(Notify::new());
        Arc::new(Gateway {
            metrics: Metrics::default(),
            sockets: Lock::new(SocketTable::new(has_events.clone())),
            open_sockets: OpenSockets::default(),
            max_sockets,
            settings: Lock::new(Settings { timeout, waits: Waits::default() }),
            has_events,
        })
    }

    /// Keeps the gateway in session with a core. Returns only if the core's version is one that the
    /// gateway cannot work with, and says so in a sentence.
    pub async fn keep_linked(&self, broker: Broker) -> String {
        core_link::keep_linked(self, broker).await
    }

    /// See [`OpenSockets::close_all`].
    pub fn close_all(&self) -> impl Future<Output = ()> + use<> {
        self.open_sockets.close_all(&mut self.sockets.lock().outboxes())
    }

    fn has_core(&self) -> bool {
        self.sockets.lock().is_linked()
    }

    fn settings(&self) -> Settings {
        *self.settings.lock()
    }

    /// Asks the core to admit a socket. Without a core, it waits for one until the link's timeout,
    /// and then refuses with `server_paused`.
    async fn open(self: &Arc<Self>, handshake: Handshake) -> Result<GatewaySocket> {
        let Settings { timeout, waits } = self.settings();
        let deadline = Instant::now() + timeout;
        loop {
            let (reply, mut verdict) = oneshot::channel();
            let socket = self.add_socket(handshake.clone(), reply)?;
            let mut waited = timeout_at(deadline, &mut verdict).await;
            if waited.is_err() && self.has_core() {
                // The core is there, and only busy.
                waited = timeout_at(deadline + waits.slow_client, verdict).await;
            }
            match waited {
                Ok(Ok(Ok(()))) => return Ok(socket),
                Ok(Ok(Err(refusal))) => return Err(refusal),
                // The session ended without a verdict, so the next session is asked.
                Ok(Err(_)) => {}
                Err(_) => return Err(Code::ServerPaused.into()),
            }
        }
    }

    /// Puts a socket in the table, if there is room. The core's verdict will be sent to `reply`.
    fn add_socket(
        self: &Arc<Self>,
        handshake: Handshake,
        reply: oneshot::Sender<Result<()>>,
    ) -> Result<GatewaySocket> {
        let mut sockets = self.sockets.lock();
        if self.open_sockets.len() >= self.max_sockets {
            return Err(Code::ServerFull.into());
        }
        let outbox = Arc::new(Outbox::default());
        let number = sockets.open(handshake, outbox.clone(), reply);
        Ok(GatewaySocket::new(self.clone(), number, outbox))
    }
}
