//! Asking a running server whether it is well, for a container's health check.

use std::error::Error;
use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::time::Duration;

use reqwest::{Client, StatusCode};

const PATIENCE: Duration = Duration::from_secs(5);

/// Succeeds if the server that was started with this `--listen` answers 200.
pub async fn check(listen: &str) -> Result<(), String> {
    let found = tokio::net::lookup_host(listen).await.ok().and_then(|mut found| found.next());
    let mut address = found.ok_or_else(|| {
        format!("Cannot find {listen}: give a host and a port, such as 127.0.0.1:8080.")
    })?;
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    let status = ask(&format!("http://{address}/healthz")).await.map_err(|error| {
        let causes = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
        format!("No server answers at {address}: {}.", causes.last().unwrap_or(&error))
    })?;
    match status {
        StatusCode::OK => {
            let _ = writeln!(io::stdout(), "The server at {address} is well.");
            Ok(())
        }
        StatusCode::SERVICE_UNAVAILABLE => {
            Err(format!("The server at {address} cannot read or write its database."))
        }
        other => Err(format!("The server at {address} answers {other}.")),
    }
}

async fn ask(url: &str) -> reqwest::Result<StatusCode> {
    #[allow(deprecated, reason = "the client wants a provider even though it speaks no TLS here")]
    rustls::crypto::ring::default_provider().install_default().ok();
    // A container may lack root certificates, and may name a proxy in its environment. Neither is
    // wanted for a request to this machine.
    let client = Client::builder().tls_certs_only([]).no_proxy().timeout(PATIENCE);
    let client = client.redirect(reqwest::redirect::Policy::none()).build()?;
    Ok(client.get(url).send().await?.status())
}
