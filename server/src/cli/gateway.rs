//! Running as a gateway.

use std::io::{self, Write};
use std::time::Duration;

use clap::Args;
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::process;
use crate::Config;
use crate::cluster::broker::{Broker, IfAbsent};
use crate::cluster::gateways;
use crate::cluster::gateways::Gateway;

/// How long its sockets get to close.
const CLOSING: Duration = Duration::from_secs(2);

#[derive(Args)]
pub struct Flags {
    /// Where to listen. Port 0 picks a free one, and 0.0.0.0 lets other machines in
    #[arg(
        long,
        env = "CATCHME_LISTEN",
        default_value = "127.0.0.1:8081",
        value_name = "HOST:PORT"
    )]
    listen: String,
    /// The most WebSockets at this gateway, if the open-file limit allows as many
    #[arg(long, env = "CATCHME_MAX_SOCKETS", default_value_t = Config::new("").max_sockets, value_name = "N")]
    max_sockets: usize,
    #[command(flatten)]
    logs: process::Logs,
    #[command(flatten)]
    no_database: process::NoDatabase,
    #[command(flatten)]
    nats: super::nats::Flags,
}

pub async fn run(flags: Flags) -> Result<(), String> {
    let nats = flags.nats.required("gateway")?;
    let shutdown = process::shutdown()?;
    let (listener, address) = process::listen(&flags.listen).await?;
    let broker = Broker::connect(&nats, "gateway", IfAbsent::Fail).await?;
    flags.logs.start();
    let max_sockets = flags.max_sockets.min(process::room_for_sockets());
    let gateway = Gateway::new(max_sockets, nats.timeout);
    let mut connections = JoinSet::new();
    // In a task, so that it runs on the same threads as the sockets that it writes to.
    let linked = gateway.clone();
    let mut link = tokio::spawn(async move { linked.keep_linked(broker).await });
    // Whoever started the gateway may have stopped reading.
    let _ = writeln!(io::stdout(), "listening on http://{address}");
    tracing::info!(%address, max_sockets, version = env!("CARGO_PKG_VERSION"), "holding sockets");
    let done = tokio::select! {
        () = gateways::accept(&gateway, listener, &mut connections) => Ok(()),
        () = shutdown => Ok(()),
        ended = &mut link => Err(ended.unwrap_or_else(|_| "The gateway has failed.".to_owned())),
    };
    // The core is not told that the sockets close. It finds the link broken, and so holds the clocks.
    link.abort();
    connections.shutdown().await;
    let _ = timeout(CLOSING, gateway.close_all()).await;
    done
}
