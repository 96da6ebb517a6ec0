//! Somebody who makes requests.

use std::sync::{Arc, RwLock};

use reqwest::header::{HeaderMap, HeaderValue};
use reqwest::{Client, Method, RequestBuilder};
use tokio_tungstenite::tungstenite::{self, client::IntoClientRequest};

use super::*;

pub type Headers<'a> = &'a [(&'static str, &'a str)];

#[derive(Clone)]
pub struct Person {
    pub id: String,
    pub token: Option<String>,
    address: Arc<RwLock<Addresses>>,
    client: Client,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    /// The body. For a page, this leaves out the catalogs, which have every message of the site.
    pub text: String,
    pub bytes: Vec<u8>,
}

impl Answer {
    #[track_caller]
    pub fn ok(self) -> Value {
        assert!(self.status < 300, "{}: {}", self.status, self.text);
        serde_json::from_str(&self.text).unwrap_or_default()
    }

    /// Checks the status and the code, and returns the whole problem.
    #[track_caller]
    pub fn refused(self, status: u16, code: &str) -> Value {
        let problem: Value = serde_json::from_str(&self.text).unwrap_or_default();
        assert_eq!((self.status, problem["code"].as_str()), (status, Some(code)), "{}", self.text);
        assert!(text(&problem["message"]).contains(' '), "no sentence in {problem}");
        problem
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}

impl Person {
    pub(super) fn new(address: Arc<RwLock<Addresses>>) -> Person {
        #[allow(deprecated, reason = "nothing here uses TLS, but reqwest needs a provider")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let client = Client::builder()
            .no_proxy()
            .tls_certs_only([])
            .redirect(reqwest::redirect::Policy::none());
        Person {
            id: String::new(),
            token: None,
            address,
            client: client.pool_max_idle_per_host(0).build().unwrap(),
        }
    }

    /// Somebody without a token, who asks whatever listens there.
    pub fn of(address: &str) -> Person {
        Person::new(Arc::new(Addresses { core: address.to_owned(), ..Default::default() }.into()))
    }

    /// The same person, whose sockets go to that gateway.
    pub fn at(&self, gateway: &Machine) -> Person {
        let core = self.address.read().unwrap().core.clone();
        let addresses = Addresses { core, gateways: vec![gateway.address()], ..Default::default() };
        Person { address: Arc::new(addresses.into()), ..self.clone() }
    }

    pub fn with_token(&self, token: &str) -> Person {
        Person { token: Some(token.to_owned()), ..self.clone() }
    }

    /// Whoever the session that `path` gives is for.
    pub async fn sign(&self, path: &str, body: Value) -> Person {
        let session = self.post(path, body).await.ok();
        Person { id: text(&session["player"]["id"]), ..self.with_token(&text(&session["token"])) }
    }

    pub fn origin(&self) -> String {
        format!("http://{}", self.address.read().unwrap().core)
    }

    pub fn request(&self, method: Method, path: &str, headers: Headers) -> RequestBuilder {
        let request = self.client.request(method, self.origin() + path);
        let request =
            headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        self.token.iter().fold(request, RequestBuilder::bearer_auth)
    }

    pub async fn send(request: RequestBuilder) -> Answer {
        Person::try_send(request).await.unwrap()
    }

    pub async fn try_send(request: RequestBuilder) -> reqwest::Result<Answer> {
        let response = request.timeout(PATIENCE).send().await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let bytes = response.bytes().await?.to_vec();
        let is_catalog =
            |line: &str| line.starts_with("<script type=\"application/json\" data-words>");
        let body = String::from_utf8_lossy(&bytes);
        let text = body.split_inclusive('\n').filter(|line| !is_catalog(line)).collect();
        Ok(Answer { status, headers, text, bytes })
    }

    /// Gets a path outside the API.
    pub async fn fetch(&self, path: &str, headers: Headers<'_>) -> Answer {
        Person::send(self.request(Method::GET, path, headers)).await
    }

    pub async fn get(&self, path: &str) -> Answer {
        self.fetch(&format!("/api/v1{path}"), &[]).await
    }

    pub async fn call(&self, method: &str, path: &str, body: Value) -> Answer {
        Person::send(
            self.request(method.parse().unwrap(), &format!("/api/v1{path}"), &[]).json(&body),
        )
        .await
    }

    pub async fn post(&self, path: &str, body: Value) -> Answer {
        self.call("POST", path, body).await
    }

    pub async fn upload(&self, path: &str, file: impl Into<Vec<u8>>) -> Answer {
        Person::send(self.request(Method::POST, &format!("/api/v1{path}"), &[]).body(file.into()))
            .await
    }

    pub async fn ignore(&self, other: &Person, distance: &str) {
        self.call("PUT", &format!("/me/ignored/{}", other.id), json!({"distance": distance}))
            .await
            .ok();
    }

    pub async fn connect(&self) -> Connection {
        self.try_connect(&[])
            .await
            .unwrap_or_else(|status| panic!("the socket was refused with {status}"))
    }

    /// A socket like a page's, which follows only the games that it asks for.
    pub async fn open_page(&self) -> Connection {
        self.dial("?follow=asked", &[]).await.unwrap()
    }

    /// The inbox's items, each as its kind and its id.
    pub async fn inbox(&self) -> Vec<String> {
        listed(&self.get("/me/inbox").await.ok())
    }

    pub async fn follow(&self, other: &Person) {
        self.call("PUT", &format!("/me/following/{}", other.id), json!({})).await.ok();
    }

    /// A socket, or the status that refused it: 0 if the server was not there.
    pub async fn try_connect(&self, headers: Headers<'_>) -> Result<Connection, u16> {
        self.dial("", headers).await
    }

    /// Like [`Person::try_connect`], with this query in the address.
    pub async fn dial(&self, query: &str, headers: Headers<'_>) -> Result<Connection, u16> {
        let (core, address) = {
            let all = self.address.read().unwrap();
            (all.core.clone(), all.for_socket().to_owned())
        };
        let mut request = format!("ws://{address}/api/v1/ws{query}").into_client_request().unwrap();
        // As a proxy in front of the gateways would.
        request
            .headers_mut()
            .insert("host", core.parse().unwrap_or(HeaderValue::from_static("none")));
        let bearer = self.token.as_ref().map(|token| format!("Bearer {token}"));
        for (name, value) in
            headers.iter().copied().chain(bearer.as_deref().map(|bearer| ("authorization", bearer)))
        {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        match tokio_tungstenite::connect_async_with_config(request, None, true).await {
            Ok((socket, _)) => Ok(Connection::new(self.clone(), socket)),
            Err(tungstenite::Error::Http(response)) => Err(response.status().as_u16()),
            Err(_) => Err(0),
        }
    }
}
