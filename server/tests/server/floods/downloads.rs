//! Spreadsheets and zip files: many at once, and all that a player's holds.

use std::collections::BTreeMap;
use std::io::{Cursor, read_to_string};

use futures_util::future::join_all;

use super::*;

/// Each file's text, by its name.
fn unzip(answer: Answer) -> BTreeMap<String, String> {
    let mut zip = zip::ZipArchive::new(Cursor::new(answer.bytes)).unwrap();
    let mut files = BTreeMap::new();
    for index in 0..zip.len() {
        let file = zip.by_index(index).unwrap();
        let name = file.name().unwrap().to_string();
        files.insert(name, read_to_string(file).unwrap());
    }
    files
}

#[tokio::test]
async fn a_hundred_downloads_at_once_all_arrive_whole() {
    let server = limited_server().await;
    let organiser = server.guest().await;
    let path = format!("/tournaments/{}", text(&swiss(&organiser).await["id"]));
    for _ in 0..4 {
        server.guest().await.post(&format!("{path}/players"), json!({})).await.ok();
    }
    organiser.post(&format!("{path}/rounds"), json!({})).await.ok();
    join_all((0..50).map(async |_| {
        let (stranger, csv, zip) =
            (server.stranger(), format!("{path}/standings.csv"), format!("{path}/games.zip"));
        let (table, games) = tokio::join!(stranger.get(&csv), stranger.get(&zip));
        assert_eq!((table.text.lines().count(), unzip(games).len()), (5, 2));
    }))
    .await;
}

#[tokio::test]
async fn downloads_that_nobody_reads_are_broken_off_and_free_their_places() {
    let server = Server::with(|config| config.waits.slow_client = ms(1000)).await;
    let game = Game::start(&server, json!({})).await;
    let player = &game.gangster.person;
    // Far more than the kernel holds for one connection, even when it is compressed.
    server
        .sql(&format!(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 30000)
            INSERT INTO chat (id, game_seq, from_player, author_id, text, created_at)
            SELECT i, 1, 1, '{}', hex(randomblob(500)), 0 FROM n",
            player.id
        ))
        .await;
    let begin = async |_| player.request(Method::GET, "/api/v1/me/games.zip", &[]).send().await;
    let unread = join_all((0..2).map(begin)).await;
    player.get("/tournaments/none/standings.csv").await.refused(404, "tournament_not_found");
    let bodies = join_all(unread.into_iter().map(|response| response.unwrap().bytes())).await;
    assert!(bodies.iter().any(Result::is_err));
}

#[tokio::test]
async fn a_players_download_has_their_houses_chat_and_ratings_and_nobodys_secrets() {
    let server = Server::start().await;
    let (fox, hare) = (server.account("Fox").await, server.account("Hare").await);
    let outline = json!([[0, 0], [1, 0], [1, 1], [0, 1]]);
    let hut = json!({"name": "Hut", "rooms": [{"id": "a", "outline": outline}]}).to_string();
    let mut houses = Vec::new();
    for (file, extension) in [("# Сарай\nAABBCC\nDDDEEE".to_owned(), "txt"), (hut, "json")] {
        houses.push((fox.upload("/houses", file).await.ok(), extension));
    }
    hare.upload("/houses", "# Burrow\nAB").await.ok();
    let mut game = Game::between(&fox, &hare, json!({})).await;
    game.gangster.say(&game.id, "Catch \"me\"").await;
    game.sheriff.say(&game.id, "Hare's words").await;
    fox.ignore(&hare, "muted").await;
    hare.post("/reports", json!({"subject": "player", "id": fox.id, "note": "Hare's note"}))
        .await
        .ok();
    fox.post("/reports", json!({"subject": "name", "id": hare.id, "note": "Fox's note"}))
        .await
        .ok();
    let path = format!("/tournaments/{}/players", text(&swiss(&hare).await["id"]));
    fox.post(&path, json!({})).await.ok();
    // More than are read at a time, and a reset whose undoing would restore the old password.
    server
        .sql(&format!(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1200)
            INSERT INTO ratings SELECT '{0}', i, 1500 + i, i FROM n",
            fox.id
        ))
        .await;
    let printed = server.operate(&["reset-password", "Fox"]).await.unwrap();
    let password = printed.rsplit(' ').next().unwrap();
    let fox =
        server.stranger().sign("/sessions", json!({"name": "Fox", "password": password})).await;

    let files = unzip(fox.get("/me/games.zip").await);
    let json = |name: &str| serde_json::from_str::<Value>(&files[name]).unwrap();
    for (house, extension) in houses {
        let file = &files[&format!("houses/{}.{extension}", text(&house["id"]))];
        let again = hare.upload("/houses", file.as_str()).await.ok();
        assert_eq!((&again["name"], &again["walls"]), (&house["name"], &house["walls"]));
    }
    let (chat, ratings, account) = (json("chat.json"), json("ratings.json"), json("account.json"));
    assert_eq!((&chat[0]["text"], &chat[0]["game_id"]), (&json!("Catch \"me\""), &json!(game.id)));
    assert_eq!(
        (ratings.as_array().unwrap().len(), &ratings[1199]["value"]),
        (1200, &json!(2700.0))
    );
    assert_eq!(json("tournaments.json")[0]["entry"]["state"], "active");
    let fields: Vec<&str> = account.as_object().unwrap().keys().map(String::as_str).collect();
    let expected = "acts_as_moderator alerts challenges classes created_at devices following has_recovery_code houses \
        ignored last_came_to_class last_visit lobbies member moderation moderator player rated_duels rating_volatility \
        rematch_offers reports results settings silenced_until";
    assert_eq!(fields.join(" "), expected);
    assert_eq!(account["lobbies"], json!([]));
    assert_eq!(account["has_recovery_code"], false);
    assert_eq!(account["player"]["name"], "Fox");
    assert_eq!(account["settings"], fox.get("/me/settings").await.ok());
    assert_eq!(account["ignored"][0]["player"]["name"], "Hare");
    assert_eq!(account["reports"][0]["note"], "Fox's note");
    assert_eq!(account["moderation"][0]["kind"], "reset_password");
    let everything: String = files.into_values().collect();
    for secret in ["Hare's", "Burrow", "argon2", "catchme_", password] {
        assert!(!everything.contains(secret), "{secret}");
    }
}
