//! One client cannot hurt the rest, and a school behind one address is never refused. These check
//! counts and answers. How long things take is in the load benchmark.

mod disk;
mod downloads;
mod log;
mod passwords;
mod school;
mod search;
mod sockets;

use reqwest::Method;

use crate::support::*;

/// With the default limits, behind a proxy that says where each request comes from.
async fn limited_server() -> Server {
    Server::with(|config| {
        (config.rate_limits, config.trusted_proxies) = (true, vec!["127.0.0.1/32".parse().unwrap()])
    })
    .await
}

async fn post_from(address: &str, sender: &Person, path: &str, body: Value) -> Answer {
    let headers = [("x-forwarded-for", address)];
    Person::send(sender.request(Method::POST, &format!("/api/v1{path}"), &headers).json(&body))
        .await
}

/// Makes an untimed Swiss in `five-rooms`.
async fn swiss(organiser: &Person) -> Value {
    let terms = json!({"name": "Cup", "system": "swiss", "house_id": "five-rooms", "clock": null});
    organiser.post("/tournaments", terms).await.ok()
}
