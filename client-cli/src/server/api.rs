//! A server's HTTP routes.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use catchme_protocol::{self as protocol, GameId, HouseId, Lobby, Page, Problem};
use catchme_rules::House;
use reqwest::{Client, Method, RequestBuilder, StatusCode};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Address;
use crate::failure::{Failure, Result};

pub const CONNECTING: Duration = Duration::from_secs(5);
pub const ANSWERING: Duration = Duration::from_secs(30);

/// One server, and perhaps a token for it. Cheap to clone.
#[derive(Clone)]
pub struct Api {
    pub address: Address,
    pub(super) token: Option<String>,
    /// Sent only if a site turns out to be for members, so that reading elsewhere needs no valid one.
    pub(super) spare_token: Option<String>,
    http: Client,
}

impl Api {
    pub fn new(address: Address) -> Result<Api> {
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds anywhere")]
        rustls::crypto::ring::default_provider().install_default().ok();
        // The socket follows neither proxies nor redirects, and a password should not.
        let mut http = Client::builder()
            .no_proxy()
            .redirect(reqwest::redirect::Policy::none())
            .user_agent(concat!("catchme/", env!("CARGO_PKG_VERSION")))
            .pool_max_idle_per_host(0)
            .connect_timeout(CONNECTING)
            .timeout(ANSWERING);
        if !address.is_secure() {
            // Plain HTTP should work on a machine without a certificate store.
            http = http.tls_certs_only([]);
        }
        let http = http.build().map_err(|error| insecure(&address, &error))?;
        Ok(Api { address, token: None, spare_token: None, http })
    }

    pub fn with_token(&self, token: &str) -> Api {
        Api { token: Some(token.to_owned()), spare_token: None, ..self.clone() }
    }

    pub fn request(&self, method: Method, route: &[&str]) -> RequestBuilder {
        let request = self.http.request(method, self.address.route(route));
        match &self.token {
            Some(token) => request.bearer_auth(token),
            None => request,
        }
    }

    /// The body of a successful answer.
    pub async fn text(&self, request: RequestBuilder) -> Result<String> {
        let again =
            self.spare_token.as_ref().and_then(|it| Some(request.try_clone()?.bearer_auth(it)));
        match (self.send(request).await, again) {
            (Err(failure), Some(again)) if failure.is("members_only") => self.send(again).await,
            (answer, _) => answer,
        }
    }

    async fn send(&self, request: RequestBuilder) -> Result<String> {
        let response = request.send().await.map_err(|error| self.silence(&error))?;
        let status = response.status();
        let body = response.text().await.map_err(|error| self.silence(&error))?;
        if status.is_success() {
            return Ok(body);
        }
        Err(match serde_json::from_str::<Problem>(&body) {
            Ok(problem) => Failure::Refused(problem),
            // A proxy, with nothing behind it.
            Err(_) if status.is_server_error() => Failure::Unreachable(self.address.to_string()),
            Err(_) if status == StatusCode::PAYLOAD_TOO_LARGE => {
                Failure::Said(say!("proxy-too-large"))
            }
            Err(_) => self.stranger(),
        })
    }

    pub async fn answer<T: DeserializeOwned>(&self, request: RequestBuilder) -> Result<T> {
        serde_json::from_str(&self.text(request).await?).map_err(|_| self.stranger())
    }

    pub async fn get<T: DeserializeOwned>(&self, route: &[&str]) -> Result<T> {
        self.answer(self.request(Method::GET, route)).await
    }

    /// One page of a list. Filters without a value are left out.
    pub async fn list<T: DeserializeOwned>(
        &self,
        route: &[&str],
        filters: &[(&str, Option<&str>)],
    ) -> Result<Page<T>> {
        self.answer(self.request(Method::GET, route).query(filters)).await
    }

    pub async fn post<T: DeserializeOwned>(
        &self,
        route: &[&str],
        body: &impl Serialize,
    ) -> Result<T> {
        self.answer(self.request(Method::POST, route).json(body)).await
    }

    pub async fn patch<T: DeserializeOwned>(
        &self,
        route: &[&str],
        body: &impl Serialize,
    ) -> Result<T> {
        self.answer(self.request(Method::PATCH, route).json(body)).await
    }

    /// A stored house, ready to draw.
    pub async fn house(&self, id: &HouseId) -> Result<Arc<House>> {
        plan(&self.get(&["houses", id]).await?).map(Arc::new)
    }

    /// A lobby that is still open.
    pub async fn lobby(&self, id: &GameId) -> Result<Lobby> {
        self.get(&["lobbies", id]).await
    }

    fn stranger(&self) -> Failure {
        Failure::Said(say!("not-a-server", server = self.address.to_string()))
    }

    fn silence(&self, error: &reqwest::Error) -> Failure {
        match causes(error).find_map(|cause| cause.downcast_ref::<rustls::Error>()) {
            Some(rustls::Error::InvalidCertificate(_)) => {
                Failure::Said(say!("bad-certificate", server = self.address.to_string()))
            }
            Some(cause) => insecure(&self.address, cause),
            None => Failure::Unreachable(self.address.to_string()),
        }
    }
}

/// The rules' house that a wire house stands for.
pub fn plan(house: &protocol::House) -> Result<House> {
    let reading = House::read(house.source.as_bytes(), Some(&house.name));
    Ok(reading.map_err(Failure::refused)?.house)
}

fn causes<'a>(error: &'a (dyn Error + 'static)) -> impl Iterator<Item = &'a (dyn Error + 'static)> {
    // An I/O error's `source` skips the error that it wraps.
    std::iter::successors(Some(error), |&error| match error.downcast_ref::<std::io::Error>() {
        Some(io) => io.get_ref().map(|inner| inner as _),
        None => error.source(),
    })
}

fn insecure(address: &Address, error: &(dyn Error + 'static)) -> Failure {
    let cause = causes(error).last().unwrap_or(error).to_string();
    Failure::Said(say!("no-tls", server = address.to_string(), cause = cause))
}
