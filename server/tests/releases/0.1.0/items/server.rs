//! `catchme-server`.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::path::PathBuf;
use std::time::Duration;

use catchme_server::{Config, OpenError, Server, Waits};
use futures_util::future::{BoxFuture, LocalBoxFuture};
use ipnet::IpNet;
use tokio::net::TcpListener;
use url::Url;

fields!(Config {
    db: PathBuf, public_url: Option<Url>, trusted_proxies: Vec<IpNet>, rate_limits: bool,
    chat: bool, registration: bool, max_sockets: usize, waits: Waits; ..
});
const _: fn(PathBuf) -> Config = Config::new;
const _: fn(&'static str) -> Config = Config::new;

const _: fn(Config) -> LocalBoxFuture<'static, Result<Server, OpenError>> =
    |config| Box::pin(Server::open(config));
const _: fn(Server, TcpListener, BoxFuture<'static, ()>) -> BoxFuture<'static, ()> =
    |server, listener, shutdown| Box::pin(server.run(listener, shutdown));

variants!(OpenError {
    InUse { 0: PathBuf }, Newer { 0: PathBuf }, NotReady { 0: PathBuf },
    Unusable { 0: PathBuf, 1: String }; ..
});
fields!(Waits {
    first_move: Duration,
    claim: Duration,
    untimed_move: Duration,
    outage: Duration,
    host: Duration,
    invitation: Duration,
    computer_offer: Duration,
    ping: Duration,
    slow_client: Duration,
    round: Duration;
    ..
});

implement!(Config, OpenError, Server, Waits => Send + Sync + Unpin);
implement!(Config, OpenError, Waits => Debug);
implement!(Config, Waits => Clone);
implement!(OpenError => Display + Error);
implement!(Waits => Copy + Default);
