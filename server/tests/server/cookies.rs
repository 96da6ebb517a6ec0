//! Who a browser is, as its cookies come and go.

use std::collections::BTreeMap;

use reqwest::Method;

use crate::support::*;

/// A browser's cookies for one host, which all its ports share.
#[derive(Default)]
struct Jar(BTreeMap<String, String>);

impl Jar {
    async fn call(&mut self, server: &Server, method: Method, path: &str) -> Value {
        self.send(server, method, path, json!({})).await
    }

    async fn send(&mut self, server: &Server, method: Method, path: &str, body: Value) -> Value {
        let cookies: Vec<_> =
            self.0.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let request = server.stranger().request(method, path, &[("cookie", &cookies.join("; "))]);
        let answer = Person::send(request.json(&body)).await;
        for line in answer.headers.get_all("set-cookie") {
            let (name, value) =
                line.to_str().unwrap().split(';').next().unwrap().split_once('=').unwrap();
            self.0.insert(name.to_owned(), value.to_owned());
        }
        self.0.retain(|_, value| !value.is_empty());
        answer.text.parse().unwrap_or_default()
    }

    async fn sign_in(&mut self, server: &Server, name: &str) {
        let credentials = json!({"name": name, "password": PASSWORD});
        self.send(server, Method::POST, "/api/v1/sessions", credentials).await;
    }

    async fn become_guest(&mut self, server: &Server) -> Value {
        self.call(server, Method::POST, "/api/v1/guests").await["player"]["id"].take()
    }

    async fn me(&mut self, server: &Server) -> Value {
        self.call(server, Method::GET, "/api/v1/me").await["id"].take()
    }
}

#[tokio::test]
async fn two_servers_on_one_host_keep_their_own_cookies_and_an_old_one_works() {
    let (mut home, school, mut jar) =
        (Server::start().await, Server::start().await, Jar::default());
    let old = home.guest().await;
    jar.0.insert("catchme_token".to_owned(), old.token.unwrap());
    let pupil = jar.become_guest(&school).await;
    assert_eq!((jar.me(&home).await, jar.me(&school).await), (json!(old.id), pupil.clone()));

    jar.call(&home, Method::GET, "/").await;
    assert!(!jar.0.contains_key("catchme_token"), "a page moves the token to its own cookie");
    home.restart().await;
    assert_eq!(jar.me(&home).await, old.id);
    jar.call(&home, Method::DELETE, "/api/v1/sessions").await;
    assert_eq!((jar.me(&home).await, jar.me(&school).await), (json!(null), pupil));
}

#[tokio::test]
async fn a_guest_who_signs_in_and_out_is_the_guest_again() {
    let (server, mut jar) = (Server::start().await, Jar::default());
    let (fox, hare) = tokio::join!(server.account("Fox"), server.account("Hare"));
    let guest = jar.become_guest(&server).await;
    for opens_a_page in [false, true] {
        jar.sign_in(&server, "Fox").await;
        jar.call(&server, Method::GET, "/").await;
        assert_eq!(jar.me(&server).await, fox.id);
        jar.sign_in(&server, "Hare").await;
        assert_eq!(jar.me(&server).await, hare.id);
        jar.call(&server, Method::DELETE, "/api/v1/sessions").await;
        if opens_a_page {
            jar.call(&server, Method::GET, "/").await;
        }
        assert_eq!((jar.me(&server).await, jar.0.len()), (guest.clone(), 1));
    }
}

#[tokio::test]
async fn a_second_press_of_sign_out_or_delete_spares_the_guest() {
    let (server, mut jar) = (Server::start().await, Jar::default());
    server.account("Fox").await;
    let guest = jar.become_guest(&server).await;
    for path in ["/api/v1/sessions", "/api/v1/me"] {
        jar.sign_in(&server, "Fox").await;
        for _ in 0..3 {
            jar.send(&server, Method::DELETE, path, json!({"password": PASSWORD})).await;
            assert_eq!(jar.me(&server).await, guest, "{path}");
        }
    }
}

#[tokio::test]
async fn a_guest_who_has_registered_does_not_come_back_without_a_password() {
    let (server, mut jar) = (Server::start().await, Jar::default());
    server.account("Fox").await;
    jar.become_guest(&server).await;
    let mut copy = Jar(jar.0.clone());
    jar.sign_in(&server, "Fox").await;
    let credentials = json!({"name": "Owl", "password": PASSWORD});
    copy.send(&server, Method::POST, "/api/v1/accounts", credentials).await;
    jar.call(&server, Method::DELETE, "/api/v1/sessions").await;
    assert_eq!(jar.me(&server).await, json!(null));
}
