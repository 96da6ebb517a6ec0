//! Built-in and uploaded houses.

use crate::support::*;

#[tokio::test]
async fn built_in_houses_are_listed_smallest_first() {
    let server = Server::start().await;
    let listed = ids(&server.get("/houses?builtin=true").await["items"]);
    assert_eq!(listed, catchme_houses::all().map(|(id, _)| id).collect::<Vec<_>>());
    let wall = json!({"id": 1, "from": [0, 0], "to": [2, 0], "between": ["A", "outside"]});
    assert_eq!(server.get("/houses/five-rooms").await["walls"][0], wall);
}

#[tokio::test]
async fn an_uploaded_house_is_played_after_a_restart() {
    let mut server = Server::start().await;
    let author = server.guest().await;
    let house = author.upload("/houses?name=Дача", "ааб\r\nввб\r\n").await.ok();
    assert_eq!((&house["name"], &house["author"]["id"]), (&json!("Дача"), &json!(author.id)));
    server.restart().await;
    assert_eq!(server.get(&format!("/houses/{}", text(&house["id"]))).await, house);
    let mut game =
        Game::between(&author, &server.guest().await, json!({"house_id": house["id"]})).await;
    assert_eq!(game.play(&[1]).await["to"], "А");
}

#[tokio::test]
async fn only_its_author_publishes_and_withdraws_a_house() {
    let server = Server::start().await;
    let author = server.guest().await;
    let id = text(&author.upload("/houses", "# Старая 100% дача\nAAB\nCCB").await.ok()["id"]);
    let publish = async |who: &Person, published| {
        who.call("PATCH", &format!("/houses/{id}"), json!({"published": published})).await
    };
    let found = async |query: &str| {
        ids(&server.get(&format!("/houses?builtin=false&{query}")).await["items"]).len()
    };
    let own = format!("author={}", author.id);
    assert_eq!((found("").await, found(&own).await), (0, 0));
    assert_eq!(ids(&author.get(&format!("/houses?{own}")).await.ok()["items"]), [id.as_str()]);

    publish(&server.guest().await, true).await.refused(403, "not_author");
    publish(&author, true).await.ok();
    assert_eq!(
        (found("q=СТАРАЯ").await, found("q=0%25").await, found("q=%25%25").await),
        (1, 1, 0)
    );
    publish(&author, false).await.ok();
    assert_eq!(found("").await, 0);
}

#[tokio::test]
async fn every_way_in_names_the_same_fault() {
    let server = Server::start().await;
    let guest = server.guest().await;
    for path in ["/houses", "/houses/check", "/houses/report"] {
        let problem = guest.upload(path, "AAB\nC?B").await.refused(422, "bad_house");
        let fault = &problem["details"]["faults"][0];
        assert_eq!(
            (&fault["code"], &fault["row"], &fault["column"]),
            (&json!("bad_character"), &json!(2), &json!(2))
        );
        assert!(text(&problem["message"]).contains("Row 2, column 2"));
    }
    server.stranger().upload("/houses", "AB").await.refused(401, "token_required");
    assert_eq!(
        server.stranger().upload("/houses/check", "AB").await.ok()["walls"]
            .as_array()
            .unwrap()
            .len(),
        7
    );
}

#[tokio::test]
async fn a_position_is_worked_out_from_its_moves() {
    let server = Server::start().await;
    let after = async |moves| {
        server
            .stranger()
            .post("/positions", json!({"house_id": "five-rooms", "moves": moves}))
            .await
    };
    let expected = json!({"at": {"gangster": "A", "sheriff": "A"}, "turn": "gangster", "legal": [5, 8], "result": null});
    assert_eq!(after(json!([1, 4])).await.ok(), expected);
    assert_eq!(
        after(json!([1, 1])).await.refused(422, "illegal_move")["details"],
        json!({"ply": 2, "wall": 1, "why": "used"})
    );
}

#[tokio::test]
async fn a_new_name_shows_in_lobbies_games_and_searches_and_survives_a_restart() {
    let mut server = Server::start().await;
    let author = server.guest().await;
    let json = r#"{"rooms": [{"id": "A", "name": "Loft", "outline": [[0, 0], [2, 0], [2, 2]]}]}"#;
    for (file, name) in [("# Old\nAAB\nCCB", "#1; \"new\", ```"), (json, "Новый \"дом\" \\")]
    {
        let before = author.upload("/houses", file).await.ok();
        let path = format!("/houses/{}", text(&before["id"]));
        let terms = json!({"house_id": before["id"], "private": true});
        let lobby = author.connect().await.host(terms.clone()).await;
        let mut game = Game::start(&server, terms).await;
        let record = author.get(&format!("/games/{}/record", game.id)).await.bytes;

        let after = author.call("PATCH", &path, json!({"name": format!(" {name}\n")})).await.ok();
        assert_eq!((&after["name"], &after["published"]), (&json!(name), &before["published"]));
        assert_eq!([&after["walls"], &after["rooms"]], [&before["walls"], &before["rooms"]]);
        assert_eq!(game.sheriff.next("snapshot").await["game"]["house_name"], name);
        assert_eq!(server.get(&format!("/lobbies/{lobby}")).await["house_name"], name);
        assert_eq!(author.upload("/records", record).await.ok()["house"]["id"], before["id"]);
        server.restart().await;
        assert_eq!(server.get(&path).await, after);
    }
    let found = async |query| ids(&author.get(&format!("/houses?q={query}")).await.ok()["items"]);
    assert_eq!((found("new").await.len(), found("old").await.len()), (1, 0));
}

#[tokio::test]
async fn only_its_author_renames_a_house_and_only_to_a_name() {
    let server = Server::start().await;
    let author = server.guest().await;
    let path = format!("/houses/{}", text(&author.upload("/houses", "AB").await.ok()["id"]));
    let mine = json!({"name": "Mine"});
    server.guest().await.call("PATCH", &path, mine.clone()).await.refused(403, "not_author");
    author.call("PATCH", "/houses/castle", mine).await.refused(403, "not_author");
    for name in [" ", "\u{200b}", "a\nAB", &"a".repeat(81)] {
        let change = json!({"name": name, "published": true});
        author.call("PATCH", &path, change).await.refused(422, "bad_name");
    }
    author.call("PATCH", &path, json!({})).await.refused(400, "bad_request");
    assert_eq!(server.get("/houses?builtin=false").await["items"], json!([]));
}
