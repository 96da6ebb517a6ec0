//! Connecting to the broker.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_nats::{Client, ConnectOptions, Event};
use percent_encoding::percent_decode_str;
use url::Url;

use super::Broker;
use super::vetting::{BrokerProblem, PAUSE_WHILE_ABSENT, Vetting};
use crate::base::config::Nats;

/// Three pings without an answer end a connection. If the connection were kept through a cut in the
/// network, TCP would wait for about as long as the cut had lasted before it next tried.
const PING_INTERVAL: Duration = Duration::from_secs(1);
const CONNECTION_TIMEOUT: Duration = Duration::from_secs(2);

/// What to do if no broker answers at the start. A broker that refuses or is unfit is always an
/// error.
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
        let vetting = Arc::new(prepare_vetting(nats, name).await?);
        let at_once = async {
            vetting.check().await?;
            lasting_connection(nats, &vetting, true).await
        };
        let client = match at_once.await {
            Err(problem) if if_absent == IfAbsent::KeepTrying && problem.is_absence() => {
                lasting_connection(nats, &vetting, false).await
            }
            connected => connected,
        };
        let client = client.map_err(|problem| problem.to_string())?;
        Ok(Broker { client, site: nats.site.as_str().into() })
    }
}

/// Makes the connection that comes back after any break, but only ever to a broker that is fit.
///
/// If the broker `has_passed` its vetting just now, this waits for the first connection. Otherwise
/// it returns at once, and the first connection is made in the background like any later one.
async fn lasting_connection(
    nats: &Nats,
    vetting: &Arc<Vetting>,
    has_passed: bool,
) -> Result<Client, BrokerProblem> {
    let gate = vetting.clone();
    let skips_next_vetting = AtomicBool::new(has_passed);
    let before_each_attempt = move |_, _| {
        let gate = gate.clone();
        let skips_vetting = skips_next_vetting.swap(false, Ordering::Relaxed);
        async move {
            if !skips_vetting {
                // The library wants a future that is `Sync`, which a task's handle is.
                let _ = tokio::spawn(async move { gate.wait_until_fit().await }).await;
            }
            None
        }
    };
    let mut options = vetting.with_credentials.clone();
    if !has_passed {
        options = options.retry_on_initial_connect();
    }
    let options = options
        .require_tls(vetting.needs_tls)
        .custom_inbox_prefix(format!("catchme.{}.reply", nats.site))
        .ping_interval(PING_INTERVAL)
        // Other brokers of a cluster would not be vetted.
        .ignore_discovered_servers()
        .reconnect_to_server_callback(before_each_attempt)
        .reconnect_delay_callback(
            |attempts| if attempts > 1 { PAUSE_WHILE_ABSENT } else { Duration::ZERO },
        )
        .event_callback(async |event| log(&event));
    options
        .connect(&vetting.address)
        .await
        .map_err(|error| BrokerProblem::of(&vetting.address, &error))
}

async fn prepare_vetting(nats: &Nats, name: &str) -> Result<Vetting, String> {
    let address = nats.address();
    let broker = address.parse().map_err(|error| format!("Cannot use {address}: {error}."))?;
    let with_common_options = |options: ConnectOptions| {
        let mut options = options.name(format!("catchme {} {name}", nats.site));
        if let Some(authority) = &nats.authority {
            options = options.add_root_certificates(authority.clone());
        }
        options.connection_timeout(CONNECTION_TIMEOUT)
    };
    let without_credentials = with_common_options(ConnectOptions::new());
    let mut with_credentials = with_common_options(options_with_credentials(&nats.url));
    if let Some(file) = &nats.credentials {
        let read = with_credentials.credentials_file(file).await;
        with_credentials =
            read.map_err(|error| format!("Cannot use {}: {error}.", file.display()))?;
    }
    if let Some((certificate, key)) = nats.certificate.clone() {
        with_credentials = with_credentials.add_client_certificate(certificate, key);
    }
    let needs_tls =
        nats.url.scheme() == "tls" || nats.authority.is_some() || nats.certificate.is_some();
    Ok(Vetting { broker, address, with_credentials, without_credentials, needs_tls })
}

/// Takes the credentials from the broker's URL. As in the NATS tools, a name without a password is
/// a token.
fn options_with_credentials(url: &Url) -> ConnectOptions {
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
        Event::ClientError(error) => tracing::warn!(%error, "could not connect to the broker"),
        // These can be very many, since each dropped message makes one.
        other => tracing::debug!(event = %other, "from the broker"),
    }
}
