//! Connecting to the broker, and saying why that failed.

use std::time::Duration;

use async_nats::{Client, ConnectError, ConnectErrorKind, ConnectOptions, Event};
use percent_encoding::percent_decode_str;
use url::Url;

use super::Broker;
use crate::base::config::Nats;

/// Three of these without an answer end a connection. Otherwise, after a cut in the network, TCP
/// would wait for as long again before it next tried.
const PING: Duration = Duration::from_secs(1);
const CONNECTING: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_millis(200);

/// What to do if no broker answers at the start. One that answers and refuses is always an error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfAbsent {
    Fail,
    KeepTrying,
}

impl Broker {
    /// `name` shows in the broker's own monitoring. An error is a sentence without any password.
    pub async fn connect(nats: &Nats, name: &str, if_absent: IfAbsent) -> Result<Broker, String> {
        if !Nats::is_site(&nats.site) {
            return Err(format!("{:?} cannot be a site's word on the broker.", nats.site));
        }
        let address = nats.address();
        let sentence = |error: ConnectError| match error.kind() {
            ConnectErrorKind::AuthorizationViolation | ConnectErrorKind::Authentication => format!(
                "The broker at {address} refused the credentials: check --nats and --nats-creds."
            ),
            _ => format!("Cannot connect to the broker at {address}: {error}."),
        };
        let client: Client = match options(nats, name).await?.connect(&address).await {
            Err(error) if if_absent == IfAbsent::KeepTrying && is_absence(&error) => {
                tracing::warn!("{} Trying again.", sentence(error));
                let patient = options(nats, name).await?.retry_on_initial_connect();
                patient.connect(&address).await.map_err(sentence)?
            }
            connected => connected.map_err(sentence)?,
        };
        Ok(Broker { client, site: nats.site.as_str().into() })
    }
}

/// A certificate that is not trusted also comes as an I/O error, of invalid data.
fn is_absence(error: &ConnectError) -> bool {
    let cause = std::error::Error::source(error).and_then(|it| it.downcast_ref::<std::io::Error>());
    matches!(
        error.kind(),
        ConnectErrorKind::Io | ConnectErrorKind::TimedOut | ConnectErrorKind::Dns
    ) && cause.is_none_or(|cause| cause.kind() != std::io::ErrorKind::InvalidData)
}

async fn options(nats: &Nats, name: &str) -> Result<ConnectOptions, String> {
    let mut options = signed_in(&nats.url)
        .name(format!("catchme {} {name}", nats.site))
        .custom_inbox_prefix(format!("catchme.{}.reply", nats.site))
        .ping_interval(PING)
        .connection_timeout(CONNECTING)
        .reconnect_delay_callback(|attempts| if attempts > 1 { RETRY } else { Duration::ZERO })
        .event_callback(async |event| log(&event));
    if let Some(file) = &nats.credentials {
        let read = options.credentials_file(file).await;
        options = read.map_err(|error| format!("Cannot use {}: {error}.", file.display()))?;
    }
    if let Some(file) = &nats.authority {
        options = options.add_root_certificates(file.clone()).require_tls(true);
    }
    if let Some((certificate, key)) = nats.certificate.clone() {
        options = options.add_client_certificate(certificate, key).require_tls(true);
    }
    Ok(options)
}

/// As in the NATS tools, a name without a password is a token.
fn signed_in(url: &Url) -> ConnectOptions {
    let plain = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
    match (url.username(), url.password()) {
        ("", None) => ConnectOptions::new(),
        (token, None) => ConnectOptions::with_token(plain(token)),
        (user, Some(password)) => {
            ConnectOptions::with_user_and_password(plain(user), plain(password))
        }
    }
}

fn log(event: &Event) {
    match event {
        Event::Connected => tracing::info!("connected to the broker"),
        Event::Disconnected => tracing::warn!("lost the broker"),
        Event::ServerError(error) => tracing::warn!(%error, "the broker refused"),
        // These come with each attempt to reconnect, and each message that is dropped.
        other => tracing::debug!(event = %other, "from the broker"),
    }
}
