//! The flags that say how to reach the broker.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use url::Url;

use crate::Nats;

#[derive(Args)]
#[group(id = "broker")]
#[command(next_help_heading = "Several machines")]
pub struct Flags {
    /// The NATS broker of the site's core, gateways and workers: nats://HOST:PORT or tls://HOST:PORT,
    /// with USER:PASSWORD@ or TOKEN@ before the host if it wants them
    #[arg(long, env = "CATCHME_NATS", hide_env_values = true, value_name = "URL")]
    nats: Option<String>,
    /// A word that keeps this site apart from others on the same broker
    #[arg(long, env = "CATCHME_NATS_SITE", default_value = Nats::DEFAULT_SITE, value_name = "WORD", value_parser = word)]
    nats_site: String,
    /// A NATS credentials file
    #[arg(long, env = "CATCHME_NATS_CREDS", value_name = "FILE")]
    nats_creds: Option<PathBuf>,
    /// The authority that signed the broker's certificate, if the system does not know it
    #[arg(long, env = "CATCHME_NATS_CA", value_name = "FILE")]
    nats_ca: Option<PathBuf>,
    /// A certificate to show to the broker
    #[arg(long, env = "CATCHME_NATS_CERT", value_name = "FILE", requires = "nats_key")]
    nats_cert: Option<PathBuf>,
    /// That certificate's private key
    #[arg(long, env = "CATCHME_NATS_KEY", value_name = "FILE", requires = "nats_cert")]
    nats_key: Option<PathBuf>,
    /// How long a message may take through the broker and back. The core's value counts for all
    #[arg(long, env = "CATCHME_NATS_TIMEOUT_MS", default_value_t = Nats::DEFAULT_TIMEOUT_MS, value_name = "MS", value_parser = 500..=60_000)]
    nats_timeout_ms: i64,
}

impl Flags {
    /// `None` without `--nats`. The address is read here, since clap would quote its password.
    pub fn settings(self) -> Result<Option<Nats>, String> {
        let Some(given) = self.nats.filter(|given| !given.is_empty()) else { return Ok(None) };
        let url = if given.contains("://") { given } else { format!("nats://{given}") };
        let is_plain = |url: &Url| {
            matches!(url.scheme(), "nats" | "tls")
                && url.has_host()
                && matches!(url.path(), "" | "/")
                && url.query().or(url.fragment()).is_none()
        };
        let url = Url::parse(&url).ok().filter(is_plain).ok_or(
            "--nats must look like nats://10.0.0.5:4222 or tls://USER:PASSWORD@nats.example.org, \
             with any / ? or # in the password written as %2F %3F or %23.",
        )?;
        Ok(Some(Nats {
            site: self.nats_site,
            credentials: self.nats_creds,
            authority: self.nats_ca,
            certificate: self.nats_cert.zip(self.nats_key),
            timeout: Duration::from_millis(self.nats_timeout_ms.unsigned_abs()),
            ..Nats::new(url)
        }))
    }

    /// For a `kind` of process that is of no use without a broker.
    pub fn required(self, kind: &str) -> Result<Nats, String> {
        self.settings()?
            .ok_or_else(|| format!("A {kind} needs the broker's address: give --nats URL."))
    }
}

fn word(text: &str) -> Result<String, &'static str> {
    let is_word = Nats::is_site(text).then(|| text.to_owned());
    is_word.ok_or("it must be up to 40 Latin letters, digits, - and _")
}
