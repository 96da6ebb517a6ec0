//! Somebody who makes requests.

use std::sync::{Arc, RwLock};

use reqwest::header::HeaderMap;
use reqwest::{Client, Method, RequestBuilder};
use tokio_tungstenite::tungstenite::{self, client::IntoClientRequest};

use super::*;

pub type Headers<'a> = &'a [(&'static str, &'a str)];

#[derive(Clone)]
pub struct Person {
    pub id: String,
    pub token: Option<String>,
    address: Arc<RwLock<String>>,
    client: Client,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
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
    pub fn new(address: Arc<RwLock<String>>) -> Person {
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

    pub fn with_token(&self, token: &str) -> Person {
        Person { token: Some(token.to_owned()), ..self.clone() }
    }

    /// Whoever the session that `path` gives is for.
    pub async fn sign(&self, path: &str, body: Value) -> Person {
        let session = self.post(path, body).await.ok();
        Person { id: text(&session["player"]["id"]), ..self.with_token(&text(&session["token"])) }
    }

    pub fn request(&self, method: Method, path: &str, headers: Headers) -> RequestBuilder {
        let request =
            self.client.request(method, format!("http://{}{path}", self.address.read().unwrap()));
        let request =
            headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        self.token.iter().fold(request, RequestBuilder::bearer_auth)
    }

    pub async fn send(request: RequestBuilder) -> Answer {
        let response = request.timeout(PATIENCE).send().await.unwrap();
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let bytes = response.bytes().await.unwrap().to_vec();
        Answer { status, headers, text: String::from_utf8_lossy(&bytes).into(), bytes }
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

    async fn dial(&self, query: &str, headers: Headers<'_>) -> Result<Connection, u16> {
        let mut request = format!("ws://{}/api/v1/ws{query}", self.address.read().unwrap())
            .into_client_request()
            .unwrap();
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
