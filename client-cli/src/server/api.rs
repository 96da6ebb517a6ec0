//! Making HTTP requests to a server, and turning whatever goes wrong into a [`Failure`].

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{self as protocol, GameId, HouseId, Lobby, Page, Problem};
use catchme_rules::House;
use reqwest::{Client, Method, RequestBuilder, StatusCode};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::address::Address;
use crate::failure::{Failure, Result};

pub const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
pub const ANSWER_TIMEOUT: Duration = Duration::from_secs(30);

/// A client for one server, with or without a player's token. Cheap to clone.
///
/// A `route` is the segments after `/api/v1`, such as `["games", id]`.
#[derive(Clone)]
pub struct Api {
    pub address: Address,
    /// Sent with every request.
    pub(super) token: Option<String>,
    /// Sent only after the server has refused a request as `members_only`. Sending it always would
    /// make public routes fail for somebody whose token has been revoked.
    pub(super) members_only_token: Option<String>,
    http: Client,
}

impl Api {
    /// A client without a token.
    pub fn new(address: Address) -> Result<Api> {
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds anywhere")]
        rustls::crypto::ring::default_provider().install_default().ok();
        // Proxies and redirects are not followed. The socket could not follow them, and a password
        // should go only to the address that the user gave.
        let mut http = Client::builder()
            .no_proxy()
            .redirect(reqwest::redirect::Policy::none())
            .user_agent(concat!("catchme/", env!("CARGO_PKG_VERSION")))
            .pool_max_idle_per_host(0)
            .connect_timeout(CONNECT_TIMEOUT)
            .timeout(ANSWER_TIMEOUT);
        if !address.is_secure() {
            // Plain HTTP should work on a machine that has no store of certificates.
            http = http.tls_certs_only([]);
        }
        let http = http.build().map_err(|error| tls_failure(&address, &error))?;
        Ok(Api { address, token: None, members_only_token: None, http })
    }

    pub fn with_token(&self, token: &str) -> Api {
        Api { token: Some(token.to_owned()), members_only_token: None, ..self.clone() }
    }

    /// Begins a request, for one of the `fetch_` methods or [`Api::execute`] to send.
    pub fn request(&self, method: Method, route: &[&str]) -> RequestBuilder {
        let request = self.http.request(method, self.address.api_url(route));
        match &self.token {
            Some(token) => request.bearer_auth(token),
            None => request,
        }
    }

    /// Sends the request, and returns the body of a successful answer.
    pub async fn fetch_text(&self, request: RequestBuilder) -> Result<String> {
        let (Some(token), Some(copy)) = (&self.members_only_token, request.try_clone()) else {
            return self.send_once(request).await;
        };
        match self.send_once(request).await {
            Err(failure) if failure.has_code("members_only") => {
                self.send_once(copy.bearer_auth(token)).await
            }
            answer => answer,
        }
    }

    pub async fn fetch_json<T: DeserializeOwned>(&self, request: RequestBuilder) -> Result<T> {
        serde_json::from_str(&self.fetch_text(request).await?).map_err(|_| self.not_a_game_server())
    }

    /// Sends a request whose answer does not matter, as long as it is a success.
    pub async fn execute(&self, request: RequestBuilder) -> Result<()> {
        self.fetch_text(request).await?;
        Ok(())
    }

    pub async fn get<T: DeserializeOwned>(&self, route: &[&str]) -> Result<T> {
        self.fetch_json(self.request(Method::GET, route)).await
    }

    /// One page of a list. Filters without a value are left out of the query.
    pub async fn list<T: DeserializeOwned>(
        &self,
        route: &[&str],
        filters: &[(&str, Option<&str>)],
    ) -> Result<Page<T>> {
        self.fetch_json(self.request(Method::GET, route).query(filters)).await
    }

    pub async fn post<T: DeserializeOwned>(
        &self,
        route: &[&str],
        body: &impl Serialize,
    ) -> Result<T> {
        self.fetch_json(self.request(Method::POST, route).json(body)).await
    }

    pub async fn patch<T: DeserializeOwned>(
        &self,
        route: &[&str],
        body: &impl Serialize,
    ) -> Result<T> {
        self.fetch_json(self.request(Method::PATCH, route).json(body)).await
    }

    pub async fn delete(&self, route: &[&str]) -> Result<()> {
        self.execute(self.request(Method::DELETE, route)).await
    }

    /// A stored house, ready to draw.
    pub async fn house(&self, id: &HouseId) -> Result<Arc<House>> {
        let stored = self.get(&["houses", id]).await?;
        Ok(Arc::new(parse_house(&stored)?))
    }

    /// A lobby that is still open.
    pub async fn lobby(&self, id: &GameId) -> Result<Lobby> {
        self.get(&["lobbies", id]).await
    }

    async fn send_once(&self, request: RequestBuilder) -> Result<String> {
        let response = request.send().await.map_err(|error| self.network_failure(&error))?;
        let status = response.status();
        let body = response.text().await.map_err(|error| self.network_failure(&error))?;
        if status.is_success() {
            return Ok(body);
        }
        if let Ok(problem) = serde_json::from_str::<Problem>(&body) {
            return Err(Failure::Refused(problem));
        }
        // The game's server refuses only with a problem, so something else has answered. It is most
        // likely a reverse proxy, whose 5xx means that the server behind it is down.
        Err(match status {
            _ if status.is_server_error() => self.unreachable(),
            StatusCode::PAYLOAD_TOO_LARGE => Failure::Other(say!("proxy-too-large")),
            _ => self.not_a_game_server(),
        })
    }

    pub(super) fn unreachable(&self) -> Failure {
        Failure::Unreachable(self.address.to_string())
    }

    fn not_a_game_server(&self) -> Failure {
        Failure::Other(say!("not-a-server", server = self.address.to_string()))
    }

    fn network_failure(&self, error: &reqwest::Error) -> Failure {
        match causes(error).find_map(|cause| cause.downcast_ref::<rustls::Error>()) {
            Some(rustls::Error::InvalidCertificate(_)) => {
                Failure::Other(say!("bad-certificate", server = self.address.to_string()))
            }
            Some(cause) => tls_failure(&self.address, cause),
            None => self.unreachable(),
        }
    }
}

/// Reads the source of a house from the server, to get the form that can be drawn and played in.
pub fn parse_house(house: &protocol::House) -> Result<House> {
    let reading = House::read(house.source.as_bytes(), Some(&house.name));
    Ok(reading.map_err(Failure::refused)?.house)
}

/// `error` itself, then its cause, then the cause of that, and so on.
fn causes<'a>(error: &'a (dyn Error + 'static)) -> impl Iterator<Item = &'a (dyn Error + 'static)> {
    std::iter::successors(Some(error), |&error| match error.downcast_ref::<std::io::Error>() {
        // An I/O error's `source` skips the error that it wraps, which is where rustls puts its own.
        Some(io_error) => io_error.get_ref().map(|inner| inner as _),
        None => error.source(),
    })
}

fn tls_failure(address: &Address, error: &(dyn Error + 'static)) -> Failure {
    let root_cause = causes(error).last().unwrap_or(error).to_string();
    Failure::Other(say!("no-tls", server = address.to_string(), cause = root_cause))
}
