//! Trying the broker out before each connection to it.
//!
//! The client library reconnects by itself. It does not say why an attempt failed, and it subscribes
//! again at once to whatever broker answers. So each of its attempts first waits for [`Vetting`].

use std::io;
use std::mem::discriminant;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use async_nats::{ConnectError, ConnectErrorKind, ConnectOptions, ServerAddr};
use tokio::time::{Instant, sleep};

/// Between attempts while no broker answers.
pub const RETRY: Duration = Duration::from_millis(200);
/// Between attempts at a broker that answers, and whose log each attempt adds to.
const RETRY_AFTER_REFUSAL: Duration = Duration::from_secs(1);
/// The same kind of trouble is logged again after this long.
const REMINDER: Duration = Duration::from_secs(60);

/// Why the broker cannot be used. Each is a sentence without any secret.
#[derive(Debug, thiserror::Error)]
pub enum Trouble {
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

impl Trouble {
    pub fn of(address: &str, error: &ConnectError) -> Trouble {
        let address = address.to_owned();
        match error.kind() {
            ConnectErrorKind::AuthorizationViolation | ConnectErrorKind::Authentication => {
                Trouble::Credentials(address)
            }
            ConnectErrorKind::Tls => Trouble::Certificate(address, error.to_string()),
            // A certificate that has expired or is not trusted comes as an I/O error.
            _ if io_kind(error) == Some(io::ErrorKind::InvalidData) => {
                Trouble::Certificate(address, error.to_string())
            }
            _ => Trouble::Absent(address, error.to_string()),
        }
    }

    pub fn is_absence(&self) -> bool {
        matches!(self, Trouble::Absent(..))
    }
}

pub struct Vetting {
    pub broker: ServerAddr,
    /// The same, as messages name it.
    pub address: String,
    /// With this process's credentials and certificate.
    pub as_member: ConnectOptions,
    /// With neither.
    pub as_stranger: ConnectOptions,
    /// Whether the host has asked for TLS.
    pub needs_tls: bool,
}

impl Vetting {
    /// Returns once the broker passes, and meanwhile logs why it does not.
    pub async fn wait_until_fit(&self) {
        let mut logged = None;
        while let Err(trouble) = self.check().await {
            let kind = discriminant(&trouble);
            if logged.is_none_or(|(last, at): (_, Instant)| last != kind || at.elapsed() > REMINDER)
            {
                logged = Some((kind, Instant::now()));
                if trouble.is_absence() {
                    tracing::warn!("{trouble} Trying again.");
                } else {
                    tracing::error!("{trouble} Trying again.");
                }
            }
            sleep(if trouble.is_absence() { RETRY } else { RETRY_AFTER_REFUSAL }).await;
        }
    }

    /// Passes a broker that lets this process in, unless it lets strangers in from the network too.
    ///
    /// A name such as `localhost` has several addresses. Each is tried alone, because the library
    /// reports only the last one's error, and that would hide a wrong password at the first.
    pub async fn check(&self) -> Result<(), Trouble> {
        let absent = |cause: String| Trouble::Absent(self.address.clone(), cause);
        let places = self.broker.socket_addrs().await.map_err(|it| absent(it.to_string()))?;
        let mut trouble = absent("its name has no address".to_owned());
        for place in places {
            match self.check_at(place).await {
                Err(found @ Trouble::Unguarded(_)) => return Err(found),
                Err(found) if trouble.is_absence() => trouble = found,
                Err(_) => {}
                Ok(()) => return Ok(()),
            }
        }
        Err(trouble)
    }

    async fn check_at(&self, place: SocketAddr) -> Result<(), Trouble> {
        let dial = |options: &ConnectOptions, scheme: &str| {
            let options = options.clone().tls_optional().tls_server_name(self.broker.host());
            options.connect(format!("{scheme}://{place}"))
        };
        let member = dial(&self.as_member, if self.needs_tls { "tls" } else { "nats" }).await;
        let info = member.map_err(|error| Trouble::of(&self.address, &error))?.server_info();
        // The broker names the address that it listens on, which by default is 0.0.0.0.
        if is_loopback(&place.ip().to_string()) && is_loopback(&info.host) {
            return Ok(());
        }
        // Only trying shows this: a broker may ask for credentials, and still have a user for those without.
        let Err(error) = dial(&self.as_stranger, "nats").await else {
            return Err(Trouble::Unguarded(self.address.clone()));
        };
        match Trouble::of(&self.address, &error) {
            Trouble::Credentials(_) => Ok(()),
            // A broker that wants a certificate may just close the connection.
            _ if info.tls_required && !was_not_reached(&error) => Ok(()),
            trouble => Err(trouble),
        }
    }
}

fn is_loopback(host: &str) -> bool {
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|it| it.to_canonical().is_loopback())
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
