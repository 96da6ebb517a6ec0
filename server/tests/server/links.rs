//! Links as they arrive from chats and mail.

use crate::support::*;

async fn leads(server: &Server, path: &str) -> (u16, String) {
    let answer = server.stranger().fetch(path, &[]).await;
    (answer.status, answer.header("location").to_owned())
}

#[tokio::test]
async fn punctuation_after_a_link_is_left_off() {
    let server = Server::start().await;
    let game = Game::start(&server, json!({})).await;
    let lobby = server.guest().await.connect().await.host(json!({"private": true})).await;
    for page in [
        format!("/lobbies/{lobby}"),
        format!("/games/{}", game.id),
        format!("/players/{}", game.gangster.person.id),
        format!("/games?player={}", game.gangster.person.id),
        "/houses/five-rooms/sheet".to_owned(),
        "/learn".to_owned(),
    ] {
        assert_eq!(leads(&server, &page).await.0, 200, "{page}");
        for tail in [".", ")", "»", "/", "/).", "%22,", "!", "%E2%80%8E"] {
            assert_eq!(
                leads(&server, &format!("{page}{tail}")).await,
                (303, page.clone()),
                "{tail}"
            );
        }
    }
    for (path, status) in [("/houses?q=why%3F", 200), ("/nowhere.", 404), ("//example.org/.", 404)]
    {
        assert_eq!(leads(&server, path).await, (status, String::new()), "{path}");
    }
}

#[tokio::test]
async fn a_mended_link_stays_under_the_base_path() {
    let server =
        Server::with(|config| config.public_url = "https://example.org/play".parse().ok()).await;
    for (path, page) in [("/play/learn).", "/play/learn"), ("/play.", "/play/")] {
        assert_eq!(leads(&server, path).await, (303, page.to_owned()));
    }
}

#[tokio::test]
async fn somebody_too_late_for_a_seat_is_marked_and_its_players_are_not() {
    let server = Server::start().await;
    let game = Game::start(&server, json!({"private": true})).await;
    let path = format!("/lobbies/{}", game.id);
    let late = server.guest().await.fetch(&path, &[]).await;
    assert_eq!(late.header("location"), format!("/games/{}", game.id));
    let expected = format!("catchme_taken={}; Max-Age=30; Path=/; SameSite=Lax", game.id);
    assert_eq!(late.header("set-cookie"), expected);
    assert_eq!(game.sheriff.person.fetch(&path, &[]).await.header("set-cookie"), "");
}
