//! Making the large site.

use std::path::Path;

use catchme_engine::{Size, generate};
use catchme_rules::{House, Position, WallId};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, SqliteConnection};

use crate::server::Server;

/// The accounts at the extremes. Each one's name is also their id, and [`token`] gives their token.
///
/// | Who | Has, on the large site |
/// |---|---|
/// | `busy` | 120,000 games, a place in every tournament, 50,000 ratings, and 100,000 lines of chat |
/// | `rival` | 20,000 games, all against `busy` |
/// | `secretive` | 20,000 games, all private |
/// | `hoarder` | 5,000 live games |
/// | `organiser` | Every tournament, 200 houses, and 200 sets of homework |
/// | `idle` | Nothing |
/// | `teacher` | A class of 100 pupils, with a year of weekly tournaments and 80 sets of homework. Before that, 200 sets for guests |
/// | `moderator` | A moderator's rights |
///
/// There is also the guest `visitor`, with 7,000 games and 200 tournaments, and `pupil`, who is in that class.
pub const ACCOUNTS: [&str; 8] =
    ["busy", "rival", "secretive", "hoarder", "organiser", "idle", "teacher", "moderator"];
pub const PASSWORD: &str = "correct horse";

pub fn token(player: &str) -> String {
    format!("catchme_{player:_<44}")
}

/// Adds the players who have names for ids. This stops the server.
pub async fn add_named_players(server: &mut Server) {
    let mut players = vec![("visitor", server.guest().await.player.id.to_string())];
    for name in ACCOUNTS {
        let request = server.http.post(format!("http://{}/api/v1/accounts", server.address));
        let response = request.json(&json!({"name": name, "password": PASSWORD})).send().await;
        let session: Value = response.unwrap().json().await.unwrap();
        players.push((name, session["player"]["id"].as_str().unwrap().to_owned()));
    }
    server.process.terminate().await;
    let mut db = open(&server.db()).await;
    for (name, id) in players {
        let sql = "UPDATE players SET id = ?1, moderator = (?1 = 'moderator') WHERE id = ?2;
            UPDATE tokens SET player_id = ?1, hash = ?3 WHERE player_id = ?2;
            UPDATE recovery_codes SET player_id = ?1 WHERE player_id = ?2;
            UPDATE guest_visits SET player_id = ?1 WHERE player_id = ?2";
        let hash = Sha256::digest(token(name)).to_vec();
        sqlx::query(sql).bind(name).bind(id).bind(hash).execute(&mut db).await.unwrap();
    }
    db.close().await.unwrap();
}

/// Adds everything else, to a site that has its named players and its puzzles. This stops the server.
pub async fn add_history(server: &mut Server) {
    let mut lines: Vec<_> =
        catchme_houses::all().map(|(id, house)| (id.to_owned(), line_in(house))).collect();
    let sizes = [Size::Small, Size::Medium, Size::Medium, Size::Large];
    for (seed, size) in (0..12).zip(sizes.into_iter().cycle()) {
        let house = generate(size, seed);
        let request = server.http.post(format!("http://{}/api/v1/houses", server.address));
        let response = request.bearer_auth(token("rival")).body(house.source().to_owned()).send();
        let stored: Value = response.await.unwrap().json().await.unwrap();
        lines.push((stored["id"].as_str().expect("a house").to_owned(), line_in(&house)));
    }
    server.process.terminate().await;
    let mut db = open(&server.db()).await;
    let sql = "CREATE TEMP TABLE lines AS SELECT value ->> 0 AS house_id, value -> 1 AS moves FROM json_each(?);
        CREATE TEMP TABLE models AS SELECT row_number() OVER () - 1 AS number, * FROM houses WHERE NOT builtin";
    sqlx::query(sql).bind(json!(lines).to_string()).execute(&mut db).await.unwrap();
    sqlx::raw_sql(AssertSqlSafe(super::read_beside("site.sql"))).execute(&mut db).await.unwrap();
    let sql =
        "INSERT INTO tokens (hash, id, player_id, created_at) VALUES (?, 'pupil', 'pupil', 0)";
    sqlx::query(sql).bind(Sha256::digest(token("pupil")).to_vec()).execute(&mut db).await.unwrap();
    db.close().await.unwrap();
}

/// Moves after which the game is not yet over.
fn line_in(house: &House) -> Vec<WallId> {
    let mut line = Vec::new();
    let mut position = Position::start();
    while let Some((wall, next)) = position.legal(house).into_iter().find_map(|wall| {
        let next = position.play(house, wall).unwrap();
        next.ending(house).is_none().then_some((wall, next))
    }) {
        line.push(wall);
        position = next;
    }
    line
}

/// Opens the database without any of the care that slows writing down.
async fn open(file: &Path) -> SqliteConnection {
    let options = SqliteConnectOptions::new().filename(file).foreign_keys(false);
    let options = options.pragma("journal_mode", "OFF").pragma("synchronous", "OFF");
    options.pragma("cache_size", "-2000000").pragma("temp_store", "MEMORY").connect().await.unwrap()
}
