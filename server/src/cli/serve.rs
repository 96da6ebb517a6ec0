//! Serving: the flags, the logs, the listener and the signals.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{Args, ValueEnum};
use ipnet::IpNet;
use tokio::net::{TcpListener, TcpSocket};
use tracing_subscriber::EnvFilter;
use url::Url;

use super::greeting;
use crate::base::config::BackupPlan;
use crate::{Config, Server};

/// Room for everybody to reconnect at once. The kernel caps it at `net.core.somaxconn`.
const BACKLOG: u32 = 65_535;
/// Files kept for the database and plain requests when sockets would take them all.
const SPARE_FILES: u64 = 256;

#[derive(Args)]
pub struct Flags {
    /// Where to listen. Port 0 picks a free one, and 0.0.0.0 lets other machines in
    #[arg(
        long,
        env = "CATCHME_LISTEN",
        default_value = "127.0.0.1:8080",
        value_name = "HOST:PORT"
    )]
    pub listen: String,
    /// The address that people open. Sets the links, the base path and the allowed Origin
    #[arg(long, env = "CATCHME_PUBLIC_URL", value_name = "URL", value_parser = public_url)]
    public_url: Option<Url>,
    /// The address or network of a proxy whose X-Forwarded-For is believed
    #[arg(long, env = "CATCHME_TRUSTED_PROXY", value_name = "ADDRESS", value_delimiter = ',', value_parser = network)]
    trusted_proxy: Vec<IpNet>,
    #[command(flatten)]
    site: super::site::Flags,
    /// Lift every rate limit, for tests and benchmarks
    #[arg(long, env = "CATCHME_NO_RATE_LIMITS", value_parser = BoolishValueParser::new())]
    no_rate_limits: bool,
    /// Switch chat off
    #[arg(long, env = "CATCHME_NO_CHAT", value_parser = BoolishValueParser::new())]
    no_chat: bool,
    /// Take no new accounts
    #[arg(long, env = "CATCHME_NO_REGISTRATION", value_parser = BoolishValueParser::new())]
    no_registration: bool,
    /// Send no alerts by Web Push
    #[arg(long, env = "CATCHME_NO_PUSH", value_parser = BoolishValueParser::new())]
    no_push: bool,
    /// A push service that may be posted to, beside those of the common browsers
    #[arg(long, env = "CATCHME_PUSH_ORIGIN", value_name = "URL", value_delimiter = ',', value_parser = origin)]
    push_origin: Vec<Url>,
    /// The most WebSockets at once, if the open-file limit allows as many
    #[arg(long, env = "CATCHME_MAX_SOCKETS", default_value_t = Config::new("").max_sockets, value_name = "N")]
    max_sockets: usize,
    /// How many fresh medium houses to keep ready. Each seats two people without a wait
    #[arg(long, env = "CATCHME_HOUSE_STOCK", default_value_t = Config::new("").house_stock, value_name = "N")]
    house_stock: usize,
    /// The form of the logs on standard error. RUST_LOG sets their level
    #[arg(long, env = "CATCHME_LOG_FORMAT", default_value = "text", value_name = "FORMAT")]
    log_format: LogFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum LogFormat {
    Text,
    Json,
}

fn public_url(text: &str) -> Result<Url, &'static str> {
    let is_plain = |url: &Url| {
        url.query().is_none()
            && url.fragment().is_none()
            && url.username().is_empty()
            && !url.path().contains(';')
    };
    let url = Url::parse(text)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https") && is_plain(url));
    url.ok_or("it must look like https://example.org or https://example.org/catchme")
}

fn origin(text: &str) -> Result<Url, &'static str> {
    let url = public_url(text).ok().filter(|url| url.path() == "/");
    url.ok_or("it must look like https://push.example.org or http://10.0.0.5:8000")
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let network = text.parse().ok().or_else(|| text.parse::<IpAddr>().ok().map(IpNet::from));
    network.ok_or("it must look like 127.0.0.1 or 10.0.0.0/8")
}

pub async fn run(db: PathBuf, flags: Flags, backups: BackupPlan) -> Result<(), String> {
    let shutdown = shutdown_signal().map_err(|error| format!("Cannot handle signals: {error}."))?;
    let listener = listen(&flags.listen).await;
    let files = raise_file_limit()
        .map_or(usize::MAX, |files| files.saturating_sub(SPARE_FILES.min(files / 4)) as usize);
    let config = Config {
        public_url: flags.public_url,
        trusted_proxies: flags.trusted_proxy,
        rate_limits: !flags.no_rate_limits,
        chat: !flags.no_chat,
        registration: !flags.no_registration,
        push: !flags.no_push,
        push_origins: flags.push_origin,
        max_sockets: flags.max_sockets.min(files),
        house_stock: flags.house_stock,
        backups,
        ..flags.site.config(db)
    };
    let max_sockets = config.max_sockets;
    let (listener, address) = listener?;
    start_logs(flags.log_format);
    let server = Server::open(config).await.map_err(|error| error.to_string())?;
    // Whoever started the server may have stopped reading.
    let _ = writeln!(io::stdout(), "listening on http://{address}");
    tracing::info!(%address, max_sockets, version = env!("CARGO_PKG_VERSION"), "serving");
    greeting::print(&server.app.config, address);
    server.run(listener, shutdown).await;
    Ok(())
}

fn start_logs(format: LogFormat) {
    // Below `info`, libraries log whole requests and frames, tokens included.
    let filter =
        EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("info,sqlx=warn"));
    let filter = filter.add_directive("tungstenite=off".parse().expect("a directive"));
    let logs = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(io::stderr)
        .log_internal_errors(false);
    match format {
        LogFormat::Text => logs.with_ansi(io::stderr().is_terminal()).init(),
        LogFormat::Json => logs.json().init(),
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!(%panic)));
}

async fn listen(address: &str) -> Result<(TcpListener, SocketAddr), String> {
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
    // Once handled, a limit on file size fails the write, like a full disk, instead of the process.
    drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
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
