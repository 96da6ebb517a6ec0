//! Players' names, and finding houses by theirs.

use crate::support::*;

fn credentials(name: &str) -> Value {
    json!({"name": name, "password": PASSWORD})
}

async fn found(who: &Person, query: &str) -> Vec<String> {
    let request = who.request(reqwest::Method::GET, "/api/v1/houses", &[]).query(&[("q", query)]);
    ids(&Person::send(request).await.ok()["items"])
}

#[tokio::test]
async fn ilya_and_liya_are_two_people_and_nobody_poses_as_either() {
    let server = Server::start().await;
    let (ilya, liya) = (server.account("Ilya").await, server.account("Liya").await);
    for (name, person) in [("ilya", &ilya), ("LIYA", &liya), ("\u{200e}Liya\u{200f} ", &liya)] {
        assert_eq!(server.stranger().sign("/sessions", credentials(name)).await.id, person.id);
    }
    for name in ["llya", "IIya", "1lya", "Іlyа", "liya"] {
        server.stranger().post("/guests", json!({"name": name})).await.refused(409, "name_taken");
    }
}

#[tokio::test]
async fn unseen_marks_are_dropped_and_a_name_of_nothing_else_is_refused() {
    let server = Server::start().await;
    let guest = server.stranger().sign("/guests", json!({"name": "\u{202a}Dana\u{202c}"})).await;
    assert_eq!(guest.get("/me").await.ok()["name"], "Dana");
    for name in ["\u{200e}", "\u{3164}", "\u{fffc}", "\u{1d159} \u{2800}"] {
        guest.call("PATCH", "/me", json!({"name": name})).await.refused(422, "bad_name");
    }
}

#[tokio::test]
async fn names_that_an_older_version_folded_are_folded_again() {
    let mut server = Server::start().await;
    let ilya = server.account("Ilya").await;
    let house = text(&ilya.upload("/houses", "# Тёплый дом\nAB").await.ok()["id"]);
    // As the first release stored them, with two accounts that it told apart and this one does not.
    let [plain, marked] = [server.account("Kim").await, server.account("Other").await];
    let config = server.stop().await.unwrap();
    server
        .sql(
            "UPDATE server SET folding = 0;
            UPDATE players SET look_as_typed = 'llya', look_in_capitals = 'LLYA' WHERE name = 'Ilya';
            UPDATE players SET name = 'Kim' || char(65532) WHERE name = 'Other';
            UPDATE players SET look_in_small = '';
            UPDATE houses SET search_name = 'тёплый дом' WHERE NOT builtin;",
        )
        .await;
    server.run_here(config).await;

    server.account("Liya").await;
    server.stranger().post("/guests", json!({"name": "ilya"})).await.refused(409, "name_taken");
    for (name, person) in [("ILYA", &ilya), ("Kim", &plain), ("Kim\u{fffc}", &marked)] {
        assert_eq!(server.stranger().sign("/sessions", credentials(name)).await.id, person.id);
    }
    assert_eq!(found(&ilya, "теплый дом").await, [house]);
}

#[tokio::test]
async fn a_search_overlooks_case_accents_and_language() {
    let server = Server::start().await;
    let (author, stranger) = (server.guest().await, server.stranger());
    for query in ["Маяк", "маяк", "lighthouse", "«Маяк»"] {
        assert_eq!(found(&stranger, query).await, ["lighthouse"], "{query}");
    }
    for (name, query, other) in [
        ("Тёплый угол", "теплый", "теплыи"),
        ("Теплица", "ТЁПЛИЦА", "теплицы"),
        ("Café Noir", "cafe noir", "cafe blanc"),
        ("Kim’s Straße", "kim's strasse", "kim's road"),
    ] {
        let id = text(&author.upload("/houses", format!("# {name}\nAB")).await.ok()["id"]);
        assert_eq!(found(&author, query).await, [id.as_str()], "{query}");
        assert!(found(&server.guest().await, query).await.is_empty(), "{name} is unlisted");
        author.call("PATCH", &format!("/houses/{id}"), json!({"published": true})).await.ok();
        for who in [&author, &stranger] {
            assert_eq!(found(who, query).await, [id.as_str()], "{query}");
            assert!(found(who, other).await.is_empty(), "{other}");
        }
    }
}

#[tokio::test]
async fn an_opponents_new_name_shows_at_once_in_an_open_inbox() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    game.play(&[1]).await;
    let mut page = game.sheriff.person.open_page().await;
    assert_eq!(listed(&page.watch_inbox().await), [format!("your_turn {}", game.id)]);

    let opponent = &game.gangster.person;
    opponent.call("PATCH", "/me", json!({"name": "Ann"})).await.ok();
    page.until("inbox", |inbox| inbox["items"][0]["opponent"]["name"] == "Ann").await;
    opponent.post("/accounts", credentials("Anna")).await.ok();
    page.until("inbox", |inbox| inbox["items"][0]["opponent"]["kind"] == "account").await;
}
