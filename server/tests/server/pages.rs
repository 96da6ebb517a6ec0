//! What browsers and link previews are sent. The pages' behaviour is tested in Chromium.

use reqwest::Method;

use crate::support::*;

#[tokio::test]
async fn fetching_an_invitation_shows_a_preview_and_takes_no_seat() {
    let server = Server::start().await;
    let host = server.stranger().sign("/guests", json!({"name": "<b>\"Fox\"</b>"})).await;
    let id = host.connect().await.host(json!({"private": true})).await;
    let path = format!("/lobbies/{id}");
    let page = server.stranger().fetch(&path, &[]).await;
    assert!(
        page.text.contains("og:title") && page.text.contains("Fox") && !page.text.contains("<b>")
    );
    assert!(page.header("content-security-policy").starts_with("default-src 'none'"));
    assert_eq!(page.header("set-cookie"), "");

    server.guest().await.connect().await.join(&id).await;
    assert_eq!(
        server.stranger().fetch(&path, &[]).await.header("location"),
        format!("/games/{id}")
    );
}

#[tokio::test]
async fn the_language_follows_the_browser_unless_one_was_chosen() {
    let server = Server::start().await;
    let russian = ("accept-language", "de, en;q=0.5, ru-RU;q=0.8");
    let missing = server.stranger().fetch("/games/nothing", &[russian]).await;
    assert_eq!(missing.status, 404);
    assert!(missing.text.contains("<html lang=\"ru\""));
    let chosen = server
        .stranger()
        .fetch("/games/nothing", &[russian, ("cookie", "catchme_language=en")])
        .await;
    assert!(chosen.text.contains("There is no such game."));
}

#[tokio::test]
async fn a_cookie_signs_in_only_for_this_sites_own_pages() {
    let server = Server::start().await;
    let (browser, own) = (server.stranger(), format!("http://{}", server.address()));
    let set = browser.post("/guests", json!({})).await.header("set-cookie").to_owned();
    assert!(set.ends_with("; Path=/; HttpOnly; SameSite=Lax"), "{set}");
    let cookie = ("cookie", set.split(';').next().unwrap());

    let upload = async |origin| {
        Person::send(
            browser
                .request(Method::POST, "/api/v1/houses", &[cookie, ("origin", origin)])
                .body("AB"),
        )
        .await
    };
    upload(&own).await.ok();
    browser.try_connect(&[cookie, ("origin", &own)]).await.unwrap().next("your_games").await;
    for origin in ["https://example.org", "null", "http://127.0.0.1:1"] {
        upload(origin).await.refused(403, "bad_origin");
        assert_eq!(browser.try_connect(&[cookie, ("origin", origin)]).await.err(), Some(403));
    }
    assert_eq!(browser.fetch("/", &[("cookie", "catchme_token=stale")]).await.status, 200);
}

#[tokio::test]
async fn the_public_url_sets_links_cookies_and_the_origin() {
    let server =
        Server::with(|config| config.public_url = "https://example.org/play/".parse().ok()).await;
    let browser = server.stranger();
    for path in ["/play", "/play/", "/"] {
        let page = browser.fetch(path, &[]).await.text;
        assert!(
            page.contains("content=\"https://example.org/play/\"")
                && page.contains("src=\"/play/assets/"),
            "{path}"
        );
    }
    let sign_up = async |origin| {
        Person::send(browser.request(Method::POST, "/play/api/v1/guests", &[("origin", origin)]))
            .await
    };
    assert!(
        sign_up("https://example.org")
            .await
            .header("set-cookie")
            .ends_with("Path=/play; HttpOnly; SameSite=Lax; Secure")
    );
    sign_up(&format!("http://{}", server.address())).await.refused(403, "bad_origin");
}

#[tokio::test]
async fn a_russian_title_has_no_english_names_of_the_servers_own() {
    let server = Server::start().await;
    let game = Game::start(&server, json!({"house_id": null, "fresh_house": "small"})).await;
    let path = format!("/games/{}", game.id);
    let page = server.stranger().fetch(&path, &[("accept-language", "ru")]).await.text;
    for tag in ["og:title", "og:description"] {
        let rest = page.split(&format!("{tag}\" content=\"")).nth(1).unwrap();
        let said = rest.split('"').next().unwrap();
        assert!(!said.contains(|c: char| c.is_ascii_alphabetic()), "{said}");
    }
}
