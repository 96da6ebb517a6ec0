//! Serving, and its flags.

use std::io::{self, Write};
use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::BoolishValueParser;
use ipnet::IpNet;
use url::Url;

use super::backups::describe_places;
use super::{greeting, process, site};
use crate::base::config::BackupPlan;
use crate::{Config, Server};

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
    /// Lift every rate limit, for tests and benchmarks
    #[arg(long, env = "CATCHME_NO_RATE_LIMITS", value_parser = BoolishValueParser::new())]
    no_rate_limits: bool,
    /// Shorten the waits that the browser's tests would have to sit through
    // No variable sets this flag, so it cannot reach a site through a settings file.
    #[arg(long, hide = true, requires = "no_rate_limits")]
    short_waits_for_tests: bool,
    /// A push service that may be posted to, beside those of the common browsers
    #[arg(long, env = "CATCHME_PUSH_ORIGIN", value_name = "URL", value_delimiter = ',', value_parser = origin)]
    push_origin: Vec<Url>,
    /// The most WebSockets at once, if the open-file limit allows as many
    #[arg(long, env = "CATCHME_MAX_SOCKETS", default_value_t = Config::new("").max_sockets, value_name = "N")]
    max_sockets: usize,
    /// How many fresh medium houses to keep ready. Each seats two people without a wait
    #[arg(long, env = "CATCHME_HOUSE_STOCK", default_value_t = Config::new("").house_stock, value_name = "N")]
    house_stock: usize,
    #[command(flatten)]
    logs: process::Logs,
    #[command(flatten)]
    site: site::Flags,
    #[command(flatten)]
    nats: super::nats::Flags,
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
    let shutdown = process::shutdown()?;
    let listener = process::listen(&flags.listen).await;
    let mut config = Config {
        public_url: flags.public_url,
        trusted_proxies: flags.trusted_proxy,
        rate_limits: !flags.no_rate_limits,
        push_origins: flags.push_origin,
        max_sockets: flags.max_sockets,
        room_for_sockets: process::room_for_sockets(),
        nats: flags.nats.settings()?,
        house_stock: flags.house_stock,
        backups,
        ..flags.site.config(db)
    };
    if flags.short_waits_for_tests {
        config.waits.claim = Duration::from_secs(4);
        config.waits.computer_offer = Duration::from_secs(1);
    }
    let max_sockets = config.max_sockets.min(config.room_for_sockets);
    let (listener, address) = listener?;
    flags.logs.start();
    let server = Server::open(config).await.map_err(|error| error.to_string())?;
    let config = server.config();
    let places = describe_places(&config.db, &config.backups);
    let modes = site::describe_modes(config);
    // Whoever started the server may have stopped reading.
    let _ = write!(io::stdout(), "listening on http://{address}\n{places}{modes}");
    tracing::info!(%address, max_sockets, version = env!("CARGO_PKG_VERSION"), "serving");
    greeting::print(config, address);
    server.run(listener, shutdown).await.map_err(|error| error.to_string())
}
