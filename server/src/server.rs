//! Starting and stopping.

use std::fs::File;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio::time::timeout;

use crate::app::App;
use crate::base::error::Error;
use crate::broker::{Broker, IfAbsent};
use crate::storage::{Access, Backups, OpenError, Store};
use crate::web::http;
use crate::{Config, chores};

/// Shutting down has three steps, and must take less than five seconds.
const STEP_OF_SHUTDOWN: Duration = Duration::from_millis(1200);

/// A server whose database is open.
pub struct Server {
    pub(crate) app: Arc<App>,
    _lock: Option<File>,
}

impl Server {
    /// Opens or creates the database, migrates it, and resumes its timed games.
    pub async fn open(config: Config) -> Result<Server, OpenError> {
        let path = config.db.clone();
        let unusable =
            |_: Error| OpenError::Unusable(path.clone(), "it cannot be read or written".to_owned());
        let broker = match &config.nats {
            Some(nats) => Some(
                Broker::connect(nats, "core", IfAbsent::KeepTrying)
                    .await
                    .map_err(OpenError::Broker)?,
            ),
            None => None,
        };
        let backups = Backups::new(&path, &config.backups);
        let (store, lock) = Store::open(&path, Access::Server(&backups)).await?;
        let app = App::load(config, store, broker).await.map_err(unusable)?;
        app.matches.resume().await.map_err(unusable)?;
        // A deletion or a ban that a crash cut short is finished before anybody can see it.
        app.moderation.obey_orders().await;
        Ok(Server { app, _lock: lock })
    }

    /// Serves until `shutdown` completes, then closes every socket with code 1012.
    pub async fn run(self, listener: TcpListener, shutdown: impl Future<Output = ()>) {
        let app = &self.app;
        let _ = listener.local_addr().map(|address| app.listening.set(address));
        let (mut chores, mut connections) = (chores::spawn(app), JoinSet::new());
        tokio::select! {
            () = http::accept(app, listener, &mut connections) => {}
            () = shutdown => {}
        }
        tracing::info!(sockets = app.hub.len(), "shutting down");
        chores.shutdown().await;
        connections.shutdown().await;
        let _ = timeout(STEP_OF_SHUTDOWN, app.matches.stop()).await;
        let _ = timeout(STEP_OF_SHUTDOWN, app.hub.close_all()).await;
        let _ = timeout(STEP_OF_SHUTDOWN, app.store.close()).await;
    }
}
