//! Two gateways in front of each test's server, if `TEST_NATS` has a broker's address. Every socket of
//! every test then goes through them, in turn.

use std::sync::atomic::{AtomicUsize, Ordering};

use catchme_server::Nats;
use rustix::process::Signal;

use super::*;

/// A busy machine must not look like a broken link.
const TIMEOUT_MS: u64 = 60_000;

/// Where a server and its gateways listen.
#[derive(Default)]
pub struct Addresses {
    pub core: String,
    pub gateways: Vec<String>,
    pub sockets: AtomicUsize,
}

impl Addresses {
    pub fn for_socket(&self) -> &str {
        let turn = self.sockets.fetch_add(1, Ordering::Relaxed);
        self.gateways.get(turn % self.gateways.len().max(1)).unwrap_or(&self.core)
    }
}

/// A site of its own on the shared broker.
pub struct Front {
    url: String,
    site: String,
    pub gateways: Vec<Machine>,
}

impl Front {
    pub fn if_wanted() -> Option<Front> {
        static SITES: AtomicUsize = AtomicUsize::new(0);
        let site = format!("{}-{}", std::process::id(), SITES.fetch_add(1, Ordering::Relaxed));
        Some(Front { url: std::env::var("TEST_NATS").ok()?, site, gateways: Vec::new() })
    }

    pub fn settings(&self) -> Nats {
        let mut nats = Nats::new(self.url.parse().unwrap());
        (nats.site, nats.timeout) = (self.site.clone(), ms(TIMEOUT_MS));
        nats
    }

    pub fn flags(&self) -> [String; 3] {
        let Front { url, site, .. } = self;
        [
            format!("--nats={url}"),
            format!("--nats-site={site}"),
            format!("--nats-timeout-ms={TIMEOUT_MS}"),
        ]
    }

    pub async fn start(&mut self) {
        let [_, site, timeout] = self.flags();
        let flags = [site.as_str(), &timeout];
        let gateway = || Machine::gateway(&self.url, &flags);
        self.gateways = <[_; 2]>::from(tokio::join!(gateway(), gateway())).into();
    }

    /// They go as their core does, so that tests of a restart see their sockets close.
    pub async fn stop(&mut self, signal: Signal) {
        self.gateways.iter().for_each(|gateway| gateway.signal(signal));
        for mut gateway in self.gateways.drain(..) {
            gateway.exit().await;
        }
    }
}
