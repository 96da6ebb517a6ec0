//! Guessing is slow, and keeps no owner out.

use super::*;

const HOME: &str = "192.0.2.1";
const SCHOOL: &str = "192.0.2.2";

async fn server_with_fox() -> Server {
    let server = limited_server().await;
    let fox = json!({"name": "Fox", "password": PASSWORD});
    post_from(HOME, &server.stranger(), "/accounts", fox).await.ok();
    server
}

async fn sign_in(server: &Server, from: &str, password: &str) -> u16 {
    let credentials = json!({"name": "Fox", "password": password});
    post_from(from, &server.stranger(), "/sessions", credentials).await.status
}

/// Tries 40 passwords, each `times` over, and returns how many of them were checked.
async fn guess(server: &Server, from: impl Fn(usize) -> String, times: usize) -> usize {
    let mut checked = 0;
    for number in 0..40 {
        let mut statuses = Vec::new();
        for _ in 0..times {
            statuses.push(sign_in(server, &from(number), &format!("guess {number}")).await);
        }
        checked += usize::from(statuses.contains(&401));
    }
    checked
}

#[tokio::test]
async fn one_wrong_password_retried_does_not_delay_the_owner_even_at_the_same_address() {
    let server = server_with_fox().await;
    let mut tries = 0;
    while sign_in(&server, SCHOOL, "a wrong one").await == 401 {
        tries += 1;
        assert!(tries < 10);
    }
    for _ in 0..8 {
        sign_in(&server, SCHOOL, "a wrong one").await;
        assert_eq!(sign_in(&server, SCHOOL, PASSWORD).await, 200);
    }
}

#[tokio::test]
async fn beside_a_guesser_the_owner_gets_in_at_the_second_try_and_elsewhere_at_the_first() {
    let server = server_with_fox().await;
    let checked = guess(&server, |_| SCHOOL.to_owned(), 1).await;
    assert!((5..=7).contains(&checked), "{checked}");
    assert_eq!(sign_in(&server, "192.0.2.3", PASSWORD).await, 200);
    sign_in(&server, SCHOOL, PASSWORD).await;
    assert_eq!(sign_in(&server, SCHOOL, PASSWORD).await, 200);
}

#[tokio::test]
async fn a_guesser_with_many_addresses_who_repeats_each_guess_is_slow_and_the_owner_gets_in() {
    let server = server_with_fox().await;
    let checked = guess(&server, |number| format!("198.51.100.{number}"), 2).await;
    assert!((20..=25).contains(&checked), "{checked}");
    assert_eq!(sign_in(&server, HOME, PASSWORD).await, 200);
}

#[tokio::test]
async fn a_signed_in_owner_changes_their_password_beside_any_guesser() {
    let server = server_with_fox().await;
    let fox =
        server.stranger().sign("/sessions", json!({"name": "Fox", "password": PASSWORD})).await;
    guess(&server, |_| SCHOOL.to_owned(), 2).await;
    let change = json!({"password": PASSWORD, "new_password": "guess 0 was it"});
    post_from(SCHOOL, &fox, "/me/password", change).await.ok();
    assert_eq!(sign_in(&server, HOME, "guess 0 was it").await, 200);
}
