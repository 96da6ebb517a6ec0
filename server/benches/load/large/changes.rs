//! Changes that reach all that a player has, and how long each holds up a game beside it.

use std::pin::pin;
use std::time::{Duration, Instant};

use futures_util::future::join;
use reqwest::Method;
use serde_json::{Value, json};
use sqlx::ConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;
use tokio::sync::oneshot;

use super::cpu;
use super::fill::{PASSWORD, token};
use crate::server::Server;
use crate::trio::Trio;

/// This leaves the named players banned or deleted, so it comes last.
pub async fn time_all(server: &Server) {
    let act = |kind, target| {
        ("moderator", "POST /moderation/acts", json!({"kind": kind, "target_id": target}))
    };
    let delete = |player| (player, "DELETE /me", json!({"password": PASSWORD}));
    let sign_in = json!({"name": "idle", "password": PASSWORD, "bring_guest": true});
    let changes = [
        (
            "a guest with 7,000 games takes another name",
            ("visitor", "PATCH /me", json!({"name": "Vi"})),
        ),
        ("that guest moves to an account", ("visitor", "POST /sessions", sign_in)),
        ("an entrant of 2,000 tournaments is renamed", act("rename", "busy")),
        ("an invitation is revoked", act("revoke_invitation", "i7")),
        ("a player with 5,000 live games is banned", act("ban", "hoarder")),
        (
            "a set of homework with 15,000 results is deleted",
            ("organiser", "DELETE /homework/set0", json!({})),
        ),
        (
            "a class with a year's 20,000 games is deleted",
            ("teacher", "DELETE /classes/class", json!({})),
        ),
        ("an organiser of 2,000 tournaments is deleted", delete("organiser")),
        ("a player with 120,000 games is deleted", delete("busy")),
    ];
    println!(
        "  ms until the answer, until all is done, of CPU, and for the slowest move meanwhile:"
    );
    let mut trio = Trio::seat(&server.address, Trio::guests(server).await, "castle").await.unwrap();
    let mut db = SqliteConnectOptions::new().filename(server.db()).connect().await.unwrap();
    for (what, (player, route, body)) in changes {
        let before = cpu::used_ms(&server.process).await;
        let (done, is_done) = oneshot::channel();
        let changing = async {
            let began = Instant::now();
            call(server, player, route, body).await;
            let answered = began.elapsed();
            while sqlx::query("SELECT 1 FROM orders")
                .fetch_optional(&mut db)
                .await
                .unwrap()
                .is_some()
            {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
            done.send(()).unwrap();
            (answered, began.elapsed())
        };
        let ((answered, finished), slowest) =
            join(changing, slowest_move(&mut trio, is_done)).await;
        let [answered, finished, slowest] = [answered, finished, slowest].map(|it| it.as_millis());
        let cpu = cpu::used_ms(&server.process).await - before;
        println!("  {answered:7} {finished:7} {cpu:7.0} {slowest:7}  {what}");
    }
}

async fn call(server: &Server, player: &str, route: &str, body: Value) {
    let (method, path) = route.split_once(' ').unwrap();
    let url = format!("http://{}/api/v1{path}", server.address);
    let request = server.http.request(Method::try_from(method).unwrap(), url);
    let response = request.bearer_auth(token(player)).json(&body).send().await.unwrap();
    assert!(response.status().is_success(), "{route}: {}", response.text().await.unwrap());
}

/// Plays on until `is_done`, and returns the longest that a move took to reach the opponent.
async fn slowest_move(trio: &mut Trio, is_done: impl Future) -> Duration {
    let mut is_done = pin!(is_done);
    let mut slowest = Duration::ZERO;
    loop {
        slowest = slowest.max(trio.advance().await.unwrap());
        if tokio::time::timeout(Duration::from_millis(10), &mut is_done).await.is_ok() {
            return slowest;
        }
    }
}
