//! Deleting oneself, and deleting a house.

use crate::support::*;

/// Twelve rooms in a row, whose ids are in no order.
fn named_house(word: &str) -> String {
    let room = |x: i32| {
        let outline = [[x, 0], [x + 1, 0], [x + 1, 1], [x, 1]];
        json!({"id": format!("{word}{}", x * 7 % 12), "name": format!("{word} room"), "outline": outline})
    };
    json!({"name": format!("{word} house"), "rooms": (0..12).map(room).collect::<Vec<_>>()})
        .to_string()
}

async fn upload(author: &Person, file: impl Into<Vec<u8>>) -> String {
    text(&author.upload("/houses", file).await.ok()["id"])
}

#[tokio::test]
async fn nothing_that_a_deleted_player_wrote_can_be_read_in_the_file_or_on_the_site() {
    let server = Server::start().await;
    let (leaver, stayer) = (server.account("Quagga").await, server.guest().await);
    let query = sqlx::query_scalar("SELECT password_hash FROM players WHERE name = 'Quagga'");
    let hash: String = query.fetch_one(&mut server.sql("").await).await.unwrap();
    let unplayed = upload(&leaver, "# Quagga's shed\nAB").await;
    let mut games = Vec::new();
    for file in [named_house("Quagga"), "# Quagga's barn\nAABBCC\nDDDEEE".to_owned()] {
        let house = upload(&leaver, file).await;
        leaver.call("PATCH", &format!("/houses/{house}"), json!({"published": true})).await.ok();
        let mut game = Game::between(&leaver, &stayer, json!({"house_id": house})).await;
        game.both_move().await;
        game.gangster.say(&game.id, "I am Quagga").await;
        games.push((game, server.get(&format!("/houses/{house}")).await));
    }
    // Enough other players for the pages that hold the name to be split.
    for _ in 0..150 {
        server.guest().await;
    }
    assert!(server.has_on_disk("Quagga").await && server.has_on_disk(&hash).await);

    leaver.call("DELETE", "/me", json!({"password": PASSWORD})).await.ok();
    eventually(async || server.count("SELECT count(*) FROM orders").await == 0).await;
    assert!(!server.has_on_disk("Quagga").await && !server.has_on_disk(&hash).await);
    stayer.get(&format!("/houses/{unplayed}")).await.refused(404, "house_not_found");
    for (mut game, before) in games {
        let (id, house_id) = (game.id.clone(), text(&before["id"]));
        let after = server.get(&format!("/houses/{house_id}")).await;
        let ends = |house: &Value| {
            Vec::from_iter(
                house["walls"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|wall| json!([wall["from"], wall["to"]])),
            )
        };
        assert_eq!((ends(&after), &after["name"]), (ends(&before), &json!("Deleted house")));
        game.sheriff = stayer.connect().await;
        let mut seen = game.sheriff.watch(&id).await.to_string() + &after.to_string();
        for page in [
            format!("/games/{id}"),
            format!("/houses/{house_id}"),
            format!("/api/v1/games/{id}/record"),
        ] {
            seen += &stayer.fetch(&page, &[]).await.text;
        }
        assert!(!seen.contains("Quagga"), "{seen}");
    }
}

#[tokio::test]
async fn a_deletion_that_a_crash_cuts_short_is_finished_at_the_next_start() {
    let mut server = Server::process().await;
    let (leaver, stayer) = (server.guest().await, server.guest().await);
    let game = Game::between(&leaver, &stayer, json!({"duel": true})).await;
    // More games than are listed at a time, none of which can end for now.
    server
        .sql(&format!(
            "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 2500)
            INSERT INTO games (seq, id, house_id, gangster_id, sheriff_id, private, rated, started_at)
            SELECT i, 'game' || i, house_id, gangster_id, sheriff_id, 0, 0, started_at FROM n, games WHERE id = '{}';
            CREATE TRIGGER stuck BEFORE UPDATE OF reason ON games BEGIN SELECT raise(ABORT, 'stuck'); END",
            game.id
        ))
        .await;
    leaver.call("DELETE", "/me", json!({})).await.ok();
    server.stop().await;
    let live = "SELECT count(*) FROM games WHERE reason IS NULL";
    assert_eq!(server.count(live).await, 2500);

    server.sql("DROP TRIGGER stuck").await;
    server.spawn(&[]).await;
    eventually(async || server.count(live).await == 0).await;
}

#[tokio::test]
async fn chat_that_arrives_just_behind_a_deletion_is_refused() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    server
        .sql(&format!(
            "UPDATE players SET kind = 'deleted' WHERE id = '{}'",
            game.gangster.person.id
        ))
        .await;
    let line = json!({"type": "chat", "game_id": game.id, "text": "last words"});
    assert_eq!(game.gangster.refusal(line).await, "player_not_found");
    assert_eq!(server.count("SELECT count(*) FROM chat").await, 0);
}

#[tokio::test]
async fn a_deleted_house_takes_no_new_game_and_keeps_its_plan_for_old_ones() {
    let mut server = Server::start().await;
    let (author, other) = (server.guest().await, server.guest().await);
    let (played, unplayed) =
        (upload(&author, "# Barn\nAABBCC\nDDDEEE").await, upload(&author, "AB").await);
    let delete = async |who: &Person, id: &str| {
        who.call("DELETE", &format!("/houses/{id}"), json!({})).await
    };
    let mut game = Game::between(&author, &other, json!({"house_id": played})).await;
    game.sheriff.host(json!({"house_id": unplayed, "private": true})).await;
    delete(&other, &played).await.refused(403, "not_author");
    delete(&author, "five-rooms").await.refused(403, "not_author");
    for id in [&played, &unplayed] {
        assert_eq!(delete(&author, id).await.status, 204);
        delete(&author, id).await.refused(404, "house_not_found");
    }
    assert_eq!(game.sheriff.next("lobby_closed").await["reason"], "withdrawn");

    server.restart().await;
    assert_eq!(author.get(&format!("/houses?author={}", author.id)).await.ok()["items"], json!([]));
    author.get(&format!("/houses/{unplayed}")).await.refused(404, "house_not_found");
    assert_eq!(server.get(&format!("/houses/{played}")).await.get("author"), None);
    assert_eq!(game.reconnect().await["house_name"], "Barn");
    game.play(&CLASSIC).await;
    for request in
        [game.message("rematch"), Connection::proposal("create_lobby", json!({"house_id": played}))]
    {
        assert_eq!(game.gangster.refusal(request).await, "house_not_found");
    }
    assert_ne!(upload(&author, "# Barn\nAABBCC\nDDDEEE").await, played);
}

#[tokio::test]
async fn a_deletion_removes_more_rows_than_one_step_takes_and_nobody_elses() {
    let server = Server::start().await;
    let game = Game::start(&server, json!({})).await;
    let (leaver, stayer) = (&game.gangster.person, &game.sheriff.person);
    server
        .sql(&format!(
            "CREATE TEMP TABLE n AS WITH RECURSIVE up(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM up WHERE i < 6000)
                SELECT i, iif(i % 2, '{}', '{}') AS owner FROM up;
            INSERT INTO players (id, name, kind, look_as_typed, look_in_capitals, created_at)
                SELECT 'p' || i, i, 'account', i, i, 0 FROM n;
            INSERT INTO follows SELECT 'p' || i, owner FROM n;
            INSERT INTO ratings SELECT owner, i, 1500, 0 FROM n;
            INSERT INTO chat (id, game_seq, from_player, author_id, text, created_at) SELECT i, 1, 1, owner, 'Hi', 0 FROM n;
            INSERT INTO homework (seq, id, author_id, title, created_at)
                SELECT i, 'set' || i, owner, 'Week', 0 FROM n WHERE i <= 40;
            INSERT INTO pupils SELECT i, 'set' || (1 + i % 40), 'p' || i, 'Pupil' FROM n",
            leaver.id, stayer.id
        ))
        .await;
    leaver.call("DELETE", "/me", json!({})).await.ok();
    for (rows, column, kept) in [
        ("follows", "other_id", 3000),
        ("ratings", "player_id", 3000),
        ("chat", "author_id", 3000),
        ("homework", "author_id", 20),
        ("pupils JOIN homework ON id = homework_id", "author_id", 3000),
    ] {
        for (player, count) in [(leaver, 0), (stayer, kept)] {
            let sql = format!("SELECT count(*) FROM {rows} WHERE {column} = '{}'", player.id);
            assert_eq!(server.count(&sql).await, count, "{sql}");
        }
    }
}
