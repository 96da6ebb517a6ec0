//! The pages that another site may frame. What they look like and do is tested in Chromium.

use crate::support::*;

/// The cookie by which a browser is that person.
fn cookie_of(person: &Person) -> String {
    format!("catchme_token={}", person.token.as_ref().unwrap())
}

async fn save_study(author: &Person) -> String {
    let positions = json!([{"moves": [1], "comment": "Secret plan"}]);
    let study = json!({"title": "<b>Lesson</b>", "house_id": "five-rooms", "positions": positions});
    text(&author.post("/studies", study).await.ok()["id"])
}

#[track_caller]
fn assert_is_embed(page: &Answer, status: u16, words: &str) {
    let policy = page.header("content-security-policy");
    assert!(policy.starts_with("default-src 'none'") && !policy.contains("frame-ancestors"));
    assert_eq!((page.status, page.header("set-cookie")), (status, ""));
    assert!(page.text.contains(words) && !page.text.contains("masthead"), "{}", page.text);
}

#[tokio::test]
async fn only_embeds_may_be_framed_and_they_know_no_reader() {
    let server = Server::start().await;
    let (game, reader) = (Game::start(&server, json!({})).await, server.account("Reader").await);
    let study = save_study(&server.guest().await).await;
    let cookie = cookie_of(&reader) + "; catchme_language=ru";
    let (browser, headers) = (server.stranger(), [("cookie", cookie.as_str())]);
    for path in [format!("/games/{}", game.id), format!("/studies/{study}")] {
        let page = browser.fetch(&path, &headers).await;
        assert!(page.header("content-security-policy").ends_with("frame-ancestors 'none'"));
        assert!(page.text.contains(&reader.id) && !page.header("set-cookie").is_empty());

        let path = format!("/embed{path}");
        for embed in [browser.fetch(&path, &headers).await, reader.fetch(&path, &[]).await] {
            assert_is_embed(&embed, 200, "/api/v1/houses/five-rooms");
            assert!(embed.text.contains("<html lang=\"en\" data-theme=\"auto\">"));
            assert!(!embed.text.contains(&reader.id) && !embed.text.contains("<b>"));
        }
        let chosen = browser.fetch(&format!("{path}?theme=dark&lang=ru"), &[]).await;
        assert_is_embed(&chosen, 200, "<html lang=\"ru\" data-theme=\"dark\">");
    }
    assert_is_embed(&browser.fetch("/embed/games/none", &[]).await, 404, "no such game");
    assert_is_embed(&browser.fetch("/embed/studies/none", &[]).await, 404, "no such study");
    let stray = browser.fetch("/embed//example.org/x", &[]).await;
    assert_is_embed(&stray, 404, "href=\"/example.org/x\"");
}

#[tokio::test]
async fn an_embeds_socket_leaves_its_players_cookie_unread() {
    let server = Server::start().await;
    let game = Game::start(&server, json!({})).await;
    let (cookie, origin) = (cookie_of(&game.gangster.person), server.stranger().origin());
    let headers = [("cookie", cookie.as_str()), ("origin", origin.as_str())];
    let resign = json!({"type": "resign", "game_id": game.id});

    let mut embed = server.stranger().dial("?follow=asked&as=nobody", &headers).await.unwrap();
    assert_eq!(embed.watch(&game.id).await["id"], game.id);
    assert_eq!(embed.refusal(resign).await, "token_required");
    // The same headers do sign in any other socket.
    let mut own = server.stranger().dial("?follow=asked", &headers).await.unwrap();
    assert_eq!(own.next("your_games").await["game_ids"], json!([game.id]));
}

#[tokio::test]
async fn an_embed_shows_nothing_of_a_class_even_to_its_teacher() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Zebulon", "Quirinus"]).await;
    let game = Game::between(&class.pupils[0], &class.pupils[1], json!({})).await;
    let study = save_study(&class.pupils[0]).await;
    let cookie = cookie_of(&class.teacher);
    for path in [format!("/games/{}", game.id), format!("/studies/{study}")] {
        let (browser, headers) = (server.stranger(), [("cookie", cookie.as_str())]);
        assert_eq!(browser.fetch(&path, &headers).await.status, 200);
        let embed = browser.fetch(&format!("/embed{path}"), &headers).await;
        assert_is_embed(&embed, 404, "There is no such");
        assert!(["Zebulon", "Lesson", "Secret"].iter().all(|it| !embed.text.contains(it)));
    }
}

#[tokio::test]
async fn an_embed_shows_nothing_on_a_site_for_members_even_to_a_member() {
    let mut server = Server::start().await;
    let member = server.account("Badger").await;
    let game = Game::between(&member, &server.guest().await, json!({})).await.id;
    let study = save_study(&member).await;
    server.operate(&["add-moderator", "Badger"]).await.unwrap();
    let mut config = server.stop().await.unwrap();
    config.members_only = true;
    server.run_here(config).await;

    for path in [format!("/games/{game}"), format!("/studies/{study}"), "/games/none".to_owned()] {
        let embed =
            member.fetch(&format!("/embed{path}"), &[("cookie", &cookie_of(&member))]).await;
        assert_is_embed(&embed, 403, "This site is for its members");
        assert!(["Badger", "Lesson", "Secret"].iter().all(|it| !embed.text.contains(it)));
    }
    assert!(member.dial("", &[]).await.is_ok());
    assert_eq!(member.dial("?as=nobody", &[]).await.err(), Some(403));
}
