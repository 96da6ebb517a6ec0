//! A push service on loopback, and the browsers that subscribe through it.

use std::sync::Arc;
use std::time::Instant;

use axum::body::Bytes;
use axum::extract::Path;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use p256::SecretKey;
use p256::ecdsa::signature::Verifier;
use p256::ecdsa::{Signature, VerifyingKey};
use tokio::net::TcpListener;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use crate::support::*;

const SECRET: [u8; 16] = [7; 16];

/// Its endpoints answer with the status that they are named after, and `/never` does not answer.
/// `/429-2` also asks for a pause of two seconds.
pub struct Service {
    pub origin: String,
    posts: UnboundedReceiver<Post>,
}

pub struct Post {
    pub endpoint: String,
    pub headers: HeaderMap,
    /// Decrypted.
    pub notice: Value,
    pub at: Instant,
}

fn browser_key() -> SecretKey {
    SecretKey::from_slice(&[9; 32]).unwrap()
}

impl Service {
    pub async fn start() -> Service {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let origin = format!("http://{}", listener.local_addr().unwrap());
        let (sender, posts) = unbounded_channel();
        let sender = Arc::new(sender);
        let receive = move |Path(endpoint): Path<String>, headers: HeaderMap, body: Bytes| async move {
            let notice = web_push_native::decrypt(body.into(), &browser_key(), &SECRET.into());
            let notice = serde_json::from_slice(&notice.unwrap()).unwrap();
            let (status, pause) = endpoint.split_once('-').unwrap_or((&endpoint, ""));
            let pause = (!pause.is_empty()).then(|| [(header::RETRY_AFTER, pause.to_owned())]);
            let status = status.parse();
            let _ = sender.send(Post { endpoint, headers, notice, at: Instant::now() });
            let Ok::<StatusCode, _>(status) = status else { return std::future::pending().await };
            (status, pause, [(header::LOCATION, "/201")]).into_response()
        };
        let routes = axum::Router::new().route("/{endpoint}", axum::routing::post(receive));
        tokio::spawn(async { axum::serve(listener, routes).await });
        Service { origin, posts }
    }

    pub fn subscription(&self, endpoint: &str) -> Value {
        let public = BASE64.encode(browser_key().public_key().to_sec1_bytes());
        let keys = json!({"p256dh": public, "auth": BASE64.encode(SECRET)});
        json!({"endpoint": format!("{}/{endpoint}", self.origin), "expirationTime": null, "keys": keys})
    }

    pub async fn subscribe(&self, person: &Person, endpoint: &str) {
        person.call("PUT", "/me/push", self.subscription(endpoint)).await.ok();
    }

    pub async fn next(&mut self) -> Post {
        tokio::time::timeout(PATIENCE, self.posts.recv()).await.expect("no push came").unwrap()
    }

    pub async fn next_title(&mut self) -> String {
        text(&self.next().await.notice["title"])
    }

    pub fn is_quiet(&self) -> bool {
        self.posts.is_empty()
    }
}

impl Post {
    /// The claims of its signature, which must be by the server whose public key this is.
    pub fn claims(&self, key: &str) -> Value {
        let authorization = self.headers["authorization"].to_str().unwrap();
        let token = authorization.strip_prefix("vapid t=").unwrap();
        let (signed, signature) =
            token.strip_suffix(&format!(", k={key}")).unwrap().rsplit_once('.').unwrap();
        let key = VerifyingKey::from_sec1_bytes(&BASE64.decode(key).unwrap()).unwrap();
        let signature = Signature::from_slice(&BASE64.decode(signature).unwrap()).unwrap();
        key.verify(signed.as_bytes(), &signature).unwrap();
        serde_json::from_slice(&BASE64.decode(signed.split_once('.').unwrap().1).unwrap()).unwrap()
    }
}
