//! Running as a worker.

use std::io::{self, Write};

use clap::Args;

use super::process;
use crate::base::pools::cores;
use crate::cluster::broker::{Broker, IfAbsent};
use crate::cluster::workers::run_worker;

const MOST_THREADS: u16 = 1024;

#[derive(Args)]
pub struct Flags {
    /// How many jobs of each kind to do at once [default: one for each core]
    #[arg(long, env = "CATCHME_THREADS", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MOST_THREADS)))]
    threads: Option<u16>,
    #[command(flatten)]
    logs: process::Logs,
    #[command(flatten)]
    no_database: process::NoDatabase,
    #[command(flatten)]
    nats: super::nats::Flags,
}

pub async fn run(flags: Flags) -> Result<(), String> {
    let nats = flags.nats.required("worker")?;
    let shutdown = process::shutdown()?;
    let threads = flags.threads.unwrap_or(cores().min(MOST_THREADS.into()) as u16);
    flags.logs.start();
    let broker = Broker::connect(&nats, "worker", IfAbsent::KeepTrying).await?;
    let ready = || {
        // Whoever started the worker may have stopped reading.
        let _ = writeln!(io::stdout(), "working");
        tracing::info!(threads, version = env!("CARGO_PKG_VERSION"), "working");
    };
    run_worker(broker, threads, ready, shutdown).await
}
