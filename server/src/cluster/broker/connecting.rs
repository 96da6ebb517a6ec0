//! Connecting to the broker.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_nats::{Client, ConnectOptions, Event};
use percent_encoding::percent_decode_str;
use url::Url;

use super::Broker;
use super::vetting::{RETRY, Trouble, Vetting};
use crate::base::config::Nats;

/// Three of these without an answer end a connection. Otherwise, after a cut in the network, TCP
/// would wait for as long again before it next tried.
const PING: Duration = Duration::from_secs(1);
const CONNECTING: Duration = Duration::from_secs(2);

/// What to do if no broker answers at the start. One that refuses or is unfit is always an error.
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
        let vetting = Arc::new(vetting(nats, name).await?);
        let at_once = async {
            vetting.check().await?;
            connect_for_good(nats, &vetting, true).await
        };
        let client = match at_once.await {
            Err(trouble) if if_absent == IfAbsent::KeepTrying && trouble.is_absence() => {
                connect_for_good(nats, &vetting, false).await
            }
            connected => connected,
        };
        let client = client.map_err(|trouble| trouble.to_string())?;
        Ok(Broker { client, site: nats.site.as_str().into() })
    }
}

/// Makes the connection that comes back after any break, but only ever to a broker that is fit.
/// Unless the broker `has_passed` just now, the first connection is left to the background too.
async fn connect_for_good(
    nats: &Nats,
    vetting: &Arc<Vetting>,
    has_passed: bool,
) -> Result<Client, Trouble> {
    let (gate, has_just_passed) = (vetting.clone(), AtomicBool::new(has_passed));
    let before_each_attempt = move |_, _| {
        let (gate, has_passed) = (gate.clone(), has_just_passed.swap(false, Ordering::Relaxed));
        async move {
            if !has_passed {
                // The library wants a future that is `Sync`, which a task's handle is.
                let _ = tokio::spawn(async move { gate.wait_until_fit().await }).await;
            }
            None
        }
    };
    let mut options = vetting.as_member.clone();
    if !has_passed {
        options = options.retry_on_initial_connect();
    }
    let options = options
        .require_tls(vetting.needs_tls)
        .custom_inbox_prefix(format!("catchme.{}.reply", nats.site))
        .ping_interval(PING)
        // Other brokers of a cluster would not be vetted.
        .ignore_discovered_servers()
        .reconnect_to_server_callback(before_each_attempt)
        .reconnect_delay_callback(|attempts| if attempts > 1 { RETRY } else { Duration::ZERO })
        .event_callback(async |event| log(&event));
    options.connect(&vetting.address).await.map_err(|error| Trouble::of(&vetting.address, &error))
}

async fn vetting(nats: &Nats, name: &str) -> Result<Vetting, String> {
    let address = nats.address();
    let broker = address.parse().map_err(|error| format!("Cannot use {address}: {error}."))?;
    let [mut as_member, as_stranger] =
        [signed_in(&nats.url), ConnectOptions::new()].map(|options| {
            let options = options.name(format!("catchme {} {name}", nats.site));
            let authorities = nats.authority.iter().cloned();
            authorities
                .fold(options, ConnectOptions::add_root_certificates)
                .connection_timeout(CONNECTING)
        });
    if let Some(file) = &nats.credentials {
        let read = as_member.credentials_file(file).await;
        as_member = read.map_err(|error| format!("Cannot use {}: {error}.", file.display()))?;
    }
    if let Some((certificate, key)) = nats.certificate.clone() {
        as_member = as_member.add_client_certificate(certificate, key);
    }
    let needs_tls =
        nats.url.scheme() == "tls" || nats.authority.is_some() || nats.certificate.is_some();
    Ok(Vetting { broker, address, as_member, as_stranger, needs_tls })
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
        Event::ClientError(error) => tracing::warn!(%error, "could not connect to the broker"),
        // One of these comes with each message that is dropped.
        other => tracing::debug!(event = %other, "from the broker"),
    }
}
