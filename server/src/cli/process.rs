//! What every long-running process needs: logs, a listener, open files and signals.

use std::io::{self, ErrorKind, IsTerminal};
use std::net::SocketAddr;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use tokio::net::{TcpListener, TcpSocket};
use tracing_subscriber::EnvFilter;

/// How many connections may wait to be accepted: enough for everybody to reconnect at once. The
/// kernel caps it at `net.core.somaxconn`.
const BACKLOG: u32 = 65_535;
/// Files kept for the database and plain requests when sockets would take them all.
const SPARE_FILES: u64 = 256;

#[derive(Args)]
pub struct Logs {
    /// The form of the logs on standard error. RUST_LOG sets their level
    #[arg(long, env = "CATCHME_LOG_FORMAT", default_value = "text", value_name = "FORMAT")]
    log_format: LogFormat,
}

/// Takes the place of the flags that every command has, to keep them out of the help of one that
/// has no database.
#[derive(Args)]
pub struct NoDatabase {
    #[arg(long, hide = true)]
    db: Option<PathBuf>,
    #[arg(long, hide = true)]
    backup_dir: Option<PathBuf>,
    #[arg(long, hide = true)]
    backup_keep: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

impl Logs {
    pub fn start(&self) {
        // Below `info`, libraries log whole requests and frames, tokens and passwords included.
        let filter =
            EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("info,sqlx=warn"));
        let silenced =
            ["tungstenite=off", "async_nats=off"].map(|rule| rule.parse().expect("a directive"));
        let logs = tracing_subscriber::fmt()
            .with_env_filter(silenced.into_iter().fold(filter, EnvFilter::add_directive))
            .with_writer(io::stderr)
            .log_internal_errors(false);
        match self.log_format {
            LogFormat::Text => logs.with_ansi(io::stderr().is_terminal()).init(),
            LogFormat::Json => logs.json().init(),
        }
        std::panic::set_hook(Box::new(|panic| tracing::error!(%panic)));
    }
}

/// How many sockets the open-file limit allows, once it has been raised.
pub fn room_for_sockets() -> usize {
    raise_file_limit()
        .map_or(usize::MAX, |files| files.saturating_sub(SPARE_FILES.min(files / 4)) as usize)
}

/// Completes at SIGTERM or Ctrl-C.
pub fn shutdown() -> Result<impl Future<Output = ()>, String> {
    shutdown_signal().map_err(|error| format!("Cannot handle signals: {error}."))
}

pub async fn listen(address: &str) -> Result<(TcpListener, SocketAddr), String> {
    let bind = async {
        let address =
            tokio::net::lookup_host(address).await?.next().ok_or(ErrorKind::InvalidInput)?;
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        #[cfg(unix)]
        socket.set_reuseaddr(true)?;
        // Connections inherit this: one that takes none of a response for a minute is dropped.
        #[cfg(target_os = "linux")]
        let _ = rustix::net::sockopt::set_tcp_user_timeout(&socket, 60_000);
        socket.bind(address)?;
        let listener = socket.listen(BACKLOG)?;
        listener.local_addr().map(|address| (listener, address))
    };
    bind.await.map_err(|error: io::Error| match error.kind() {
        ErrorKind::AddrInUse => {
            format!("Cannot listen on {address}: the port is in use. Choose another with --listen.")
        }
        ErrorKind::InvalidInput => {
            format!("Cannot listen on {address}: give a host and a port, such as 127.0.0.1:8080.")
        }
        _ => format!("Cannot listen on {address}: {error}."),
    })
}

/// Raises the soft limit on open files as far as allowed, and returns it.
#[cfg(unix)]
fn raise_file_limit() -> Option<u64> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let limit = getrlimit(Resource::Nofile);
    // macOS reports no hard limit, and yet refuses more than this.
    let _ = setrlimit(
        Resource::Nofile,
        Rlimit { current: limit.maximum.or(limit.current.max(Some(10_240))), ..limit },
    );
    getrlimit(Resource::Nofile).current
}

#[cfg(not(unix))]
fn raise_file_limit() -> Option<u64> {
    None
}

#[cfg(unix)]
fn shutdown_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    // Passing a limit on file size kills the process, unless this signal is handled. Then only the
    // write fails, as on a full disk.
    drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn shutdown_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
