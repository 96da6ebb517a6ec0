//! Who a browser is, as its cookies come and go.

use std::collections::BTreeMap;

use reqwest::{Method, RequestBuilder};

use crate::support::*;

/// A browser's cookies for one host, which all its ports share.
#[derive(Clone, Default)]
pub struct Jar(pub BTreeMap<String, String>);

impl Jar {
    pub fn header(&self) -> String {
        let cookies: Vec<_> =
            self.0.iter().map(|(name, value)| format!("{name}={value}")).collect();
        cookies.join("; ")
    }

    /// The request for a `route` such as `GET /me`, as one of the site's pages would send it.
    pub fn request(&self, server: &Server, route: &str) -> RequestBuilder {
        let (method, path) = route.split_once(' ').unwrap();
        let (cookies, origin) = (self.header(), format!("http://{}", server.address()));
        let headers = [("cookie", &*cookies), ("origin", &*origin)];
        server.stranger().request(method.parse().unwrap(), &format!("/api/v1{path}"), &headers)
    }

    pub fn keep(&mut self, answer: Answer) -> Answer {
        for line in answer.headers.get_all("set-cookie") {
            let line = line.to_str().unwrap();
            assert!(line.contains("; HttpOnly"), "{line}");
            let (name, value) = line.split(';').next().unwrap().split_once('=').unwrap();
            self.0.insert(name.to_owned(), value.to_owned());
        }
        self.0.retain(|_, value| !value.is_empty());
        answer
    }

    pub async fn api(&mut self, server: &Server, route: &str, body: Value) -> Answer {
        let answer = Person::send(self.request(server, route).json(&body)).await;
        self.keep(answer)
    }

    pub async fn open(&mut self, server: &Server, page: &str) -> Answer {
        let answer = server.stranger().fetch(page, &[("cookie", &self.header())]).await;
        self.keep(answer)
    }

    pub async fn connect(&self, server: &Server) -> Connection {
        server.stranger().try_connect(&[("cookie", &self.header())]).await.unwrap()
    }

    pub async fn sign_in(&mut self, server: &Server, name: &str) {
        self.api(server, "POST /sessions", json!({"name": name, "password": PASSWORD})).await.ok();
    }

    /// Returns the guest as a program with the same token would be.
    pub async fn become_guest(&mut self, server: &Server, name: &str) -> Person {
        let session = self.api(server, "POST /guests", json!({"name": name})).await.ok();
        let mut guest = server.stranger().with_token(&text(&session["token"]));
        guest.id = text(&session["player"]["id"]);
        guest
    }

    pub async fn come_back(&mut self, server: &Server, guest_id: &str) -> Answer {
        self.api(server, &format!("POST /device/guests/{guest_id}"), json!({})).await
    }

    /// The names of the guests whom it remembers.
    pub async fn guests(&mut self, server: &Server) -> Vec<String> {
        let device = self.api(server, "GET /device", json!({})).await.ok();
        device["guests"].as_array().unwrap().iter().map(|it| text(&it["player"]["name"])).collect()
    }

    /// The id of whoever is there, or null.
    pub async fn me(&mut self, server: &Server) -> Value {
        let answer = self.api(server, "GET /me", json!({})).await;
        answer.text.parse::<Value>().unwrap()["id"].take()
    }
}

#[tokio::test]
async fn two_servers_on_one_host_keep_their_own_cookies_and_an_old_one_works() {
    let (mut home, school, mut jar) =
        (Server::start().await, Server::start().await, Jar::default());
    let old = home.guest().await;
    jar.0.insert("catchme_token".to_owned(), old.token.unwrap());
    let pupil = json!(jar.become_guest(&school, "Ann").await.id);
    assert_eq!((jar.me(&home).await, jar.me(&school).await), (json!(old.id), pupil.clone()));

    jar.open(&home, "/").await;
    assert!(!jar.0.contains_key("catchme_token"), "a page moves the token to its own cookie");
    home.restart().await;
    assert_eq!(jar.me(&home).await, old.id);
    jar.api(&home, "DELETE /sessions", json!({})).await.ok();
    assert_eq!((jar.me(&home).await, jar.me(&school).await), (json!(null), pupil));
}

#[tokio::test]
async fn a_guest_whom_an_earlier_release_set_aside_is_offered_but_not_signed_in() {
    let (server, mut jar) = (Server::start().await, Jar::default());
    let guest = server.guest().await;
    server.account("Fox").await;
    jar.sign_in(&server, "Fox").await;
    let own = jar.0.keys().next().unwrap().clone();
    jar.0.insert(format!("{own}_guest"), guest.token.unwrap());
    jar.api(&server, "DELETE /sessions", json!({})).await.ok();
    assert_eq!(jar.me(&server).await, json!(null));
    jar.come_back(&server, &guest.id).await.ok();
    assert_eq!((jar.me(&server).await, jar.0.len()), (json!(guest.id), 1));
}

#[tokio::test]
async fn a_second_press_of_sign_out_or_delete_spares_the_guest() {
    let (server, mut jar) = (Server::start().await, Jar::default());
    server.account("Fox").await;
    let guest = jar.become_guest(&server, "Ann").await;
    for route in ["DELETE /sessions", "DELETE /me"] {
        jar.sign_in(&server, "Fox").await;
        for _ in 0..3 {
            jar.api(&server, route, json!({"password": PASSWORD})).await;
            assert_eq!(jar.me(&server).await, json!(null), "{route}");
        }
        jar.come_back(&server, &guest.id).await.ok();
    }
}

#[tokio::test]
async fn a_guest_who_has_registered_does_not_come_back_without_a_password() {
    let (server, mut jar) = (Server::start().await, Jar::default());
    let guest = jar.become_guest(&server, "Ann").await;
    jar.api(&server, "DELETE /sessions", json!({})).await.ok();
    guest.post("/accounts", json!({"name": "Owl", "password": PASSWORD})).await.ok();
    assert!(jar.guests(&server).await.is_empty());
    jar.come_back(&server, &guest.id).await.refused(404, "player_not_found");
}

#[tokio::test]
async fn a_program_whose_library_keeps_cookies_can_make_several_players() {
    let server = Server::start().await;
    let made = server.stranger().post("/guests", json!({})).await;
    let cookie = [("cookie", made.header("set-cookie").split(';').next().unwrap())];
    let first: Value = made.text.parse().unwrap();
    let mut socket = server.stranger().with_token(&text(&first["token"])).connect().await;
    Person::send(server.stranger().request(Method::POST, "/api/v1/guests", &cookie)).await.ok();
    socket.host(json!({})).await;
    assert_eq!(server.stranger().fetch("/api/v1/me", &cookie).await.ok(), first["player"]);
}
