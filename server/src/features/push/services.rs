//! The push services that this server may post to.
//!
//! A browser names its own endpoint, so without this list anybody could make the server post to any
//! address, such as one inside its own network.

use std::sync::OnceLock;
use std::time::Duration;

use reqwest::Client;
use tokio::sync::Semaphore;
use url::{Origin, Url};

/// The services of Chrome, other builds of Chromium, Firefox, Safari and Edge. Their subdomains count too.
const KNOWN: [&str; 5] = [
    "fcm.googleapis.com",
    "jmt17.google.com",
    "push.services.mozilla.com",
    "push.apple.com",
    "notify.windows.com",
];
/// These two limits are for each service, so that a slow one holds up only its own messages.
const POSTS_AT_ONCE: usize = 32;
const WAITING_MESSAGES: usize = 4096;

pub struct Services(Vec<Service>);

pub struct Service {
    address: Address,
    /// A permit is held while a request is under way.
    pub posting: Semaphore,
    /// A permit is held from before the first attempt at a message until after the last.
    pub waiting: Semaphore,
    /// Made when it is first needed, since that reads the system's certificates.
    client: OnceLock<Option<Client>>,
}

enum Address {
    Known(&'static str),
    Listed(Origin),
}

impl Services {
    /// The known services, and those that the operator has `listed`.
    pub fn new(listed: &[Url]) -> Services {
        let listed = listed.iter().map(|url| Address::Listed(url.origin()));
        let service = |address| Service {
            address,
            posting: Semaphore::new(POSTS_AT_ONCE),
            waiting: Semaphore::new(WAITING_MESSAGES),
            client: OnceLock::new(),
        };
        Services(KNOWN.map(Address::Known).into_iter().chain(listed).map(service).collect())
    }

    /// Whether the operator has listed any service.
    pub fn has_listed(&self) -> bool {
        self.0.len() > KNOWN.len()
    }

    /// The service that `endpoint` belongs to, if this server may post there.
    pub fn find(&self, endpoint: &Url) -> Option<&Service> {
        if !endpoint.username().is_empty() || endpoint.password().is_some() {
            return None;
        }
        self.0.iter().find(|service| service.address.includes(endpoint))
    }
}

impl Address {
    fn includes(&self, endpoint: &Url) -> bool {
        match self {
            Address::Listed(origin) => endpoint.origin() == *origin,
            Address::Known(domain) => {
                let subdomain = endpoint.domain().and_then(|host| host.strip_suffix(domain));
                endpoint.scheme() == "https"
                    && endpoint.port().is_none()
                    && subdomain
                        .is_some_and(|subdomain| subdomain.is_empty() || subdomain.ends_with('.'))
            }
        }
    }

    fn is_plain_http(&self) -> bool {
        matches!(self, Address::Listed(Origin::Tuple(scheme, ..)) if scheme == "http")
    }
}

/// Whether a known service's name resolves, which it does not without the internet. This blocks.
pub fn can_resolve_known_service() -> bool {
    std::net::ToSocketAddrs::to_socket_addrs(&(KNOWN[0], 443)).is_ok()
}

impl Service {
    /// This blocks the first time. `None` if no client can be made, and the cause is logged.
    pub fn client(&self, timeout: Duration) -> Option<&Client> {
        let build = || {
            #[allow(
                deprecated,
                reason = "ring lacks post-quantum key exchange, but builds anywhere"
            )]
            rustls::crypto::ring::default_provider().install_default().ok();
            // A redirect or a proxy would lead to an address that is not on the list.
            let mut client = Client::builder()
                .no_proxy()
                .redirect(reqwest::redirect::Policy::none())
                .timeout(timeout);
            // Such a service needs no certificates, and the machine may have none.
            if self.address.is_plain_http() {
                client = client.tls_certs_only([]);
            }
            client.build().inspect_err(|error| tracing::error!(?error, "cannot push")).ok()
        };
        self.client.get_or_init(build).as_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_known_hosts_over_https_and_listed_origins_are_found() {
        let services = Services::new(&["http://127.0.0.1:9000".parse().unwrap()]);
        for (endpoint, expected) in [
            ("https://fcm.googleapis.com/fcm/send/a", true),
            ("https://jmt17.google.com/fcm/send/a", true),
            ("https://www.google.com/a", false),
            ("https://updates.push.services.mozilla.com/wpush/v2/a", true),
            ("https://WEB.push.apple.com:443/a", true),
            ("https://wns2-par02p.notify.windows.com/w/?token=a", true),
            ("http://127.0.0.1:9000/a", true),
            ("http://fcm.googleapis.com/a", false),
            ("https://fcm.googleapis.com:8443/a", false),
            ("https://user@fcm.googleapis.com/a", false),
            ("https://fcm.googleapis.com.example.org/a", false),
            ("https://fcm.googleapis.com@example.org/a", false),
            ("https://example.org/fcm.googleapis.com", false),
            ("https://notpush.apple.com/a", false),
            ("http://127.0.0.1:9001/a", false),
            ("https://127.0.0.1:9000/a", false),
        ] {
            assert_eq!(services.find(&endpoint.parse().unwrap()).is_some(), expected, "{endpoint}");
        }
    }
}
