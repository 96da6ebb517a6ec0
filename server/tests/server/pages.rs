//! What browsers and link previews are sent. The pages' behaviour is tested in Chromium.

use std::io::Read;

use flate2::read::GzDecoder;
use reqwest::Method;
use serde_json::Value;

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
async fn the_site_installs_under_its_base_path() {
    let server =
        Server::with(|config| config.public_url = "https://example.org/play".parse().ok()).await;
    let browser = server.stranger();
    let page = browser.fetch("/play/people", &[]).await;
    assert!(page.text.contains("rel=\"manifest\" href=\"/play/manifest.webmanifest\""));
    assert!(page.header("content-security-policy").contains("manifest-src 'self'"));

    let answer = browser.fetch("/play/manifest.webmanifest", &[("accept-language", "ru")]).await;
    assert_eq!(answer.header("content-type"), "application/manifest+json");
    let manifest: serde_json::Value = serde_json::from_str(&answer.text).unwrap();
    assert_eq!([&manifest["id"], &manifest["start_url"], &manifest["scope"]], ["/play/"; 3]);
    assert_eq!(manifest["short_name"], "Поймай меня");

    let apple = page.text.split("apple-touch-icon\" href=\"").nth(1).unwrap();
    let mut icons = vec![(apple.split('"').next().unwrap().to_owned(), "180x180".to_owned())];
    let listed = manifest["icons"].as_array().unwrap();
    icons.extend(listed.iter().map(|icon| (text(&icon["src"]), text(&icon["sizes"]))));
    assert!(listed.iter().any(|icon| icon["purpose"] == "maskable"));
    for (path, size) in icons {
        let icon = browser.fetch(&path, &[]).await;
        assert!(path.starts_with("/play/") && icon.header("content-type") == "image/png", "{path}");
        let picture = tiny_skia::Pixmap::decode_png(&icon.bytes).unwrap();
        assert_eq!(format!("{}x{}", picture.width(), picture.height()), size);
    }

    let worker = browser.fetch("/play/service-worker.js", &[]).await;
    assert!(worker.header("content-type").starts_with("text/javascript"));
    assert_eq!(worker.header("cache-control"), "no-cache");
}

#[tokio::test]
async fn a_challenge_is_previewed_with_both_names() {
    let server = Server::start().await;
    let fox = server.stranger().sign("/guests", json!({"name": "Fox"})).await;
    let hare = server.stranger().sign("/guests", json!({"name": "Hare"})).await;
    let id = fox.connect().await.host(json!({"opponent_id": hare.id})).await;
    let page = server.stranger().fetch(&format!("/lobbies/{id}"), &[]).await;
    assert!(page.text.contains("og:title\" content=\"Fox challenges Hare\""));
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

#[tokio::test]
async fn a_hosts_words_are_shown_as_text() {
    let server = Server::with(|config| {
        config.site_name = Some("<i>Owls".into());
        config.welcome = Some("<i>Hoot".into());
        config.contact = Some("javascript:<i>".into());
    })
    .await;
    let page = server.stranger().fetch("/houses", &[]).await.text;
    assert!(page.contains("Owls</title>") && page.contains("Hoot</p>"));
    assert!(!page.contains("<i>") && !page.contains("href=\"javascript"));
    let manifest = server.stranger().fetch("/manifest.webmanifest", &[]).await.ok();
    assert_eq!([&manifest["name"], &manifest["short_name"]], ["<i>Owls"; 2]);
}

#[tokio::test]
async fn the_privacy_page_follows_the_settings() {
    let usual = ["This site is open", "All that you write", "push service, such as"];
    let strict =
        ["This site is for members", "Which ready-made phrases", "Alerts are switched off"];
    let servers = [
        Server::start().await,
        Server::with(|it| (it.members_only, it.children, it.push) = (true, true, false)).await,
        Server::with(|it| (it.children, it.chat) = (true, false)).await,
    ];
    let silent = [usual[0], "Chat is switched off", usual[2]];
    for (server, expected) in servers.iter().zip([usual, strict, silent]) {
        let page = server.stranger().fetch("/privacy", &[]).await;
        assert_eq!(page.status, 200);
        for claim in [usual, strict, silent].concat() {
            assert_eq!(page.text.contains(claim), expected.contains(&claim), "{claim}");
        }
        let russian = server.stranger().fetch("/privacy", &[("accept-language", "ru")]).await.text;
        assert!(russian.contains("Что хранится") && !russian.contains("privacy-"));
    }
}

#[tokio::test]
async fn a_site_for_members_shows_others_only_its_door() {
    let mut server = Server::start().await;
    let (member, other) = (server.account("Badger").await, server.account("Weasel").await);
    let game = Game::between(&member, &other, json!({"house_id": "castle"})).await.id;
    let lobby = member.connect().await.host(json!({"private": true})).await;
    server.operate(&["add-moderator", "Badger"]).await.unwrap();
    let mut config = server.stop().await.unwrap();
    config.members_only = true;
    server.run_here(config).await;

    let (game, lobby) = (format!("/games/{game}"), format!("/lobbies/{lobby}"));
    let player = format!("/players/{}", member.id);
    let pictures = [&game, &lobby, "/houses/castle"].map(|page| format!("{page}/picture.png"));
    let code = format!("{lobby}/qr.svg");
    let pages = ["/", "/moderation", "/houses/castle", &game, &lobby, &player, &code];
    for path in pages.into_iter().chain(pictures.iter().map(String::as_str)) {
        for outsider in [server.stranger(), other.clone()] {
            let door = outsider.fetch(path, &[]).await;
            assert_eq!(door.status, 403, "{path}");
            assert!(!door.text.contains("Badger") && !door.text.contains("Castle"), "{path}");
        }
        let page = member.fetch(path, &[]).await;
        assert_eq!((page.status, page.header("cache-control")), (200, "no-store"), "{path}");
    }
    assert_eq!(server.stranger().fetch("/games/nothing", &[]).await.status, 403);

    let made = member.post("/moderation/invitations", json!({"label": "Class"})).await.ok();
    let invitation = format!("/invite/{}", text(&made["code"]));
    let code = format!("{invitation}/qr.svg");
    for path in ["/picture.png", "/manifest.webmanifest", "/service-worker.js", &invitation, &code]
    {
        let answer = server.stranger().fetch(path, &[]).await;
        assert_eq!((answer.status, answer.header("set-cookie")), (200, ""), "{path}");
    }
    let mended = server.stranger().fetch(&format!("{invitation})."), &[]).await;
    assert_eq!(mended.header("location"), invitation);
    for path in ["/invite/nothing", "/invite/nothing/qr.svg"] {
        assert_eq!(server.stranger().fetch(path, &[]).await.status, 404, "{path}");
    }
}

/// The answers that a page holds, by their addresses in the API.
fn first_answers(page: &str) -> serde_json::Map<String, Value> {
    let (_, rest) = page.split_once("id=\"first-answers\">").unwrap();
    let (json, _) = rest.split_once("</script>").unwrap();
    let reads: Vec<Value> = serde_json::from_str(json).unwrap();
    let entry =
        |read: Value| (text(&read["address"]).replace("/api/v1", ""), read["answer"].clone());
    reads.into_iter().map(entry).collect()
}

#[tokio::test]
async fn a_games_page_holds_the_game_and_its_house_whatever_its_players_are_called() {
    let server = Server::start().await;
    let name = "</script><!--";
    let fox = server.stranger().sign("/guests", json!({"name": name})).await;
    let hare = server.stranger().sign("/guests", json!({"name": "</head>"})).await;
    let id = Game::between(&fox, &hare, json!({"house_id": "castle"})).await.id;
    let page = hare.fetch(&format!("/games/{id}"), &[]).await.text;
    assert!(!page.contains(name) && page.matches("</head>").count() == 1);
    let answers = first_answers(&page);
    assert_eq!(answers[&format!("/games/{id}")]["players"]["gangster"]["name"], name);
    assert_eq!(answers["/houses/castle"], fox.get("/houses/castle").await.ok());
}

#[tokio::test]
async fn a_page_holds_only_what_its_reader_could_ask_for() {
    let server = Server::start().await;
    let (fox, hare) = (server.guest().await, server.guest().await);
    Game::between(&fox, &hare, json!({"private": true})).await;
    let games = format!("/games?player={}", fox.id);
    for (reader, count) in [(&fox, 1), (&server.guest().await, 0), (&server.stranger(), 0)] {
        let answers = first_answers(&reader.fetch(&games, &[]).await.text);
        assert_eq!(answers[&games]["items"].as_array().unwrap().len(), count);
    }
    assert!(first_answers(&fox.fetch("/moderation/log", &[]).await.text).is_empty());

    // A parameter cannot lead to another route, and a read that is refused is left out.
    let answers = first_answers(&fox.fetch("/editor?from=..%2Fme%2Ftokens", &[]).await.text);
    assert!(answers.len() == 2 && answers.keys().all(|address| address.starts_with("/houses?")));
}

#[tokio::test]
async fn many_pages_at_once_do_not_wait_for_their_own_reads() {
    let server = Server::start().await;
    let fox = server.guest().await;
    let pages = futures_util::future::join_all((0..12).map(|_| fox.fetch("/houses", &[]))).await;
    assert!(pages.iter().all(|page| first_answers(&page.text).len() == 3));
}

#[tokio::test]
async fn pages_and_assets_are_the_same_with_and_without_gzip() {
    let server = Server::start().await;
    for path in ["/houses/castle", "/games/nothing", "/assets/latest/js/main.js"] {
        let plain = server.stranger().fetch(path, &[("accept-encoding", "gzip;q=0, br")]).await;
        assert_eq!(plain.header("content-encoding"), "", "{path}");
        let packed = server.stranger().fetch(path, &[("accept-encoding", "deflate, gzip")]).await;
        assert_eq!(packed.header("content-encoding"), "gzip", "{path}");
        let mut unpacked = Vec::new();
        GzDecoder::new(packed.bytes.as_slice()).read_to_end(&mut unpacked).unwrap();
        assert!(unpacked == plain.bytes, "{path}");
    }
}
