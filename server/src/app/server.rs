//! Starting and stopping.

use std::fs::File;
use std::sync::Arc;
use std::time::Duration;

use axum::http::Request;
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::router::router;
use super::{App, chores, socket};
use crate::base::error::Error;
use crate::base::ids;
use crate::cluster::broker::{Broker, IfAbsent};
use crate::cluster::gateways;
use crate::cluster::gateways::{GatewayLinks, SocketInputs};
use crate::db::{Access, Backups, Db, OpenError};
use crate::delivery::Remote;
use crate::{Config, Nats, http};

/// Shutting down has four steps at most, and must take less than five seconds.
const STEP_OF_SHUTDOWN: Duration = Duration::from_millis(1200);

/// A server whose database is open.
pub struct Server {
    pub(super) app: Arc<App>,
    _lock: Option<File>,
}

impl Server {
    /// Opens or creates the database, migrates it, and resumes its timed games.
    pub async fn open(mut config: Config) -> Result<Server, OpenError> {
        let path = config.db.clone();
        let cause =
            "it cannot be read or written. If it is damaged, run the command `restore FILE`";
        let unusable = |_: Error| OpenError::Unusable(path.clone(), cause.to_owned());
        let broker = match &config.nats {
            Some(nats) => Some(join_broker(nats).await.map_err(OpenError::Broker)?),
            None => None,
        };
        let backups = Backups::new(&path, &config.backups);
        let (db, lock) = Db::open(&path, Access::Server, &backups).await?;
        db.settle_site(&mut config).await?;
        let app = App::load(config, db, broker).await.map_err(unusable)?;
        app.matches.resume().await.map_err(unusable)?;
        // A deletion or a ban that a crash cut short takes effect before anybody can see the site.
        app.orders.obey_all().await;
        Ok(Server { app, _lock: lock })
    }

    /// The settings in force, which include those that the site has stored.
    pub(crate) fn config(&self) -> &Config {
        &self.app.config
    }

    /// Serves until `shutdown` completes, then closes its own sockets with code 1012.
    ///
    /// It stops in the same way, but with an error, if it finds that the site has an earlier core.
    pub async fn run(
        self,
        listener: TcpListener,
        shutdown: impl Future<Output = ()>,
    ) -> Result<(), OpenError> {
        let app = &self.app;
        if let Ok(address) = listener.local_addr() {
            let _ = app.http.listening.set(address);
        }
        let mut chores = chores::spawn(app);
        let mut connections = JoinSet::new();
        let stop_links = CancellationToken::new();
        let links = links(app);
        let stop = stop_links.clone().cancelled_owned();
        let mut links = JoinSet::from_iter(links.map(|links| links.run(stop)));
        let ended = tokio::select! {
            () = accept(app, listener, &mut connections) => Ok(()),
            () = shutdown => Ok(()),
            Some(Ok(Err(rival))) = links.join_next() => Err(OpenError::Broker(rival)),
        };
        tracing::info!(sockets = app.hub.len(), "shutting down");
        // The links to gateways stop first. Each gateway then keeps its sockets and their
        // unanswered messages for the next core, instead of being told to close them.
        stop_links.cancel();
        let _ = timeout(STEP_OF_SHUTDOWN, links.join_next()).await;
        chores.shutdown().await;
        connections.shutdown().await;
        let _ = timeout(STEP_OF_SHUTDOWN, app.matches.stop()).await;
        let _ = timeout(STEP_OF_SHUTDOWN, app.hub.close_all()).await;
        let _ = timeout(STEP_OF_SHUTDOWN, app.db.close()).await;
        ended
    }
}

/// Serves each connection in a task of `connections`, and never returns.
async fn accept(app: &Arc<App>, listener: TcpListener, connections: &mut JoinSet<()>) {
    let context = app.http.clone();
    let locate = move |peer, request: &mut Request<_>| http::locate(&context, peer, request);
    http::serve(listener, router(app), app.config.waits.slow_client, connections, locate).await;
}

async fn join_broker(nats: &Nats) -> Result<Broker, String> {
    let broker = Broker::connect(nats, "core", IfAbsent::KeepTrying).await?;
    gateways::check_no_other_core(&broker, nats.timeout).await?;
    Ok(broker)
}

fn links(app: &Arc<App>) -> Option<GatewayLinks<impl Fn(Remote, SocketInputs) + Sync + use<>>> {
    Some(GatewayLinks {
        broker: app.broker.clone()?,
        timeout: app.config.nats.as_ref()?.timeout,
        core_id: ids::secret(),
        hub: app.hub.clone(),
        matches: app.matches.clone(),
        metrics: app.metrics.clone(),
        waits: app.config.waits,
        start_socket_task: socket::remote_server(app.clone()),
    })
}
