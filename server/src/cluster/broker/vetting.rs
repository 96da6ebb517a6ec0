//! Trying the broker out before each connection to it.
//!
//! The client library reconnects by itself. It does not say why an attempt failed, and it
//! subscribes again at once to whatever broker answers. So each of its attempts first waits for
//! [`Vetting`].

use std::io;
use std::mem::discriminant;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use async_nats::{ConnectError, ConnectErrorKind, ConnectOptions, ServerAddr};
use tokio::time::{Instant, sleep};

/// Between attempts while no broker answers.
pub const PAUSE_WHILE_ABSENT: Duration = Duration::from_millis(200);
/// Between attempts at a broker that answers but is unfit. It is longer, since each attempt adds to
/// that broker's log.
const PAUSE_AFTER_REFUSAL: Duration = Duration::from_secs(1);
/// The same kind of problem is logged again after this long.
const REMINDER_INTERVAL: Duration = Duration::from_secs(60);

/// Why the broker cannot be used. Each is a sentence without any secret.
#[derive(Debug, thiserror::Error)]
pub enum BrokerProblem {
    #[error("Cannot connect to the broker at {0}: {1}.")]
    Absent(String, String),
    #[error("The broker at {0} refused the credentials: check --nats and --nats-creds.")]
    Credentials(String),
    #[error("Cannot connect securely to the broker at {0}: {1}. Check both sides' certificates.")]
    Certificate(String, String),
    #[error(
        "The broker at {0} lets anybody in and is not limited to loopback, so anybody who reaches it \
        could act as any player. Make it demand a password, a token or a certificate, or have it \
        listen only on 127.0.0.1."
    )]
    Unguarded(String),
}

impl BrokerProblem {
    pub fn of(address: &str, error: &ConnectError) -> BrokerProblem {
        let address = address.to_owned();
        match error.kind() {
            ConnectErrorKind::AuthorizationViolation | ConnectErrorKind::Authentication => {
                BrokerProblem::Credentials(address)
            }
            ConnectErrorKind::Tls => BrokerProblem::Certificate(address, error.to_string()),
            // A certificate that has expired or is not trusted comes as an I/O error.
            _ if io_kind(error) == Some(io::ErrorKind::InvalidData) => {
                BrokerProblem::Certificate(address, error.to_string())
            }
            _ => BrokerProblem::Absent(address, error.to_string()),
        }
    }

    pub fn is_absence(&self) -> bool {
        matches!(self, BrokerProblem::Absent(..))
    }
}

/// What is needed to try the broker out.
pub struct Vetting {
    pub broker: ServerAddr,
    /// The broker's address as messages show it.
    pub address: String,
    /// Connects with this process's credentials and certificate.
    pub with_credentials: ConnectOptions,
    /// Connects as a stranger would.
    pub without_credentials: ConnectOptions,
    /// Whether the host has asked for TLS.
    pub needs_tls: bool,
}

impl Vetting {
    /// Returns once the broker passes, and meanwhile logs why it does not.
    pub async fn wait_until_fit(&self) {
        let mut last_logged: Option<(_, Instant)> = None;
        while let Err(problem) = self.check().await {
            let kind = discriminant(&problem);
            let is_news = last_logged.is_none_or(|(last_kind, at)| {
                last_kind != kind || at.elapsed() > REMINDER_INTERVAL
            });
            if is_news {
                last_logged = Some((kind, Instant::now()));
                if problem.is_absence() {
                    tracing::warn!("{problem} Trying again.");
                } else {
                    tracing::error!("{problem} Trying again.");
                }
            }
            sleep(if problem.is_absence() { PAUSE_WHILE_ABSENT } else { PAUSE_AFTER_REFUSAL })
                .await;
        }
    }

    /// Passes a broker that lets this process in, unless it lets strangers in from the network too.
    ///
    /// A name such as `localhost` has several addresses. Each is tried alone, because the library
    /// reports only the last one's error, and that would hide a wrong password at the first.
    pub async fn check(&self) -> Result<(), BrokerProblem> {
        let absent = |cause: String| BrokerProblem::Absent(self.address.clone(), cause);
        let socket_addresses =
            self.broker.socket_addrs().await.map_err(|error| absent(error.to_string()))?;
        let mut problem = absent("its name has no address".to_owned());
        for socket_address in socket_addresses {
            match self.check_at(socket_address).await {
                Err(found @ BrokerProblem::Unguarded(_)) => return Err(found),
                Err(found) if problem.is_absence() => problem = found,
                Err(_) => {}
                Ok(()) => return Ok(()),
            }
        }
        Err(problem)
    }

    async fn check_at(&self, socket_address: SocketAddr) -> Result<(), BrokerProblem> {
        let dial = |options: &ConnectOptions, scheme: &str| {
            let options = options.clone().tls_optional().tls_server_name(self.broker.host());
            options.connect(format!("{scheme}://{socket_address}"))
        };
        let connection =
            dial(&self.with_credentials, if self.needs_tls { "tls" } else { "nats" }).await;
        let info =
            connection.map_err(|error| BrokerProblem::of(&self.address, &error))?.server_info();
        // The broker names the address that it listens on, which by default is 0.0.0.0.
        if is_loopback(&socket_address.ip().to_string()) && is_loopback(&info.host) {
            return Ok(());
        }
        // Only trying shows whether strangers get in: a broker may ask for credentials, and still
        // have a default user for clients that bring none.
        let Err(error) = dial(&self.without_credentials, "nats").await else {
            return Err(BrokerProblem::Unguarded(self.address.clone()));
        };
        match BrokerProblem::of(&self.address, &error) {
            BrokerProblem::Credentials(_) => Ok(()),
            // A broker that wants a certificate may just close the connection.
            _ if info.tls_required && !was_not_reached(&error) => Ok(()),
            problem => Err(problem),
        }
    }
}

fn is_loopback(host: &str) -> bool {
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|ip| ip.to_canonical().is_loopback())
}

/// Whether the failure says nothing about whom the broker lets in.
fn was_not_reached(error: &ConnectError) -> bool {
    use io::ErrorKind::{ConnectionRefused, HostUnreachable, NetworkUnreachable, TimedOut};
    error.kind() == ConnectErrorKind::TimedOut
        || matches!(
            io_kind(error),
            Some(ConnectionRefused | HostUnreachable | NetworkUnreachable | TimedOut)
        )
}

fn io_kind(error: &ConnectError) -> Option<io::ErrorKind> {
    Some(std::error::Error::source(error)?.downcast_ref::<io::Error>()?.kind())
}
