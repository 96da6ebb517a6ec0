//! Searching for a part of a name, which is done in memory.

use super::*;

async fn found(server: &Server, query: &str) -> Vec<String> {
    let page = server.get(&format!("/players?q={query}")).await;
    page["items"].as_array().unwrap().iter().map(|it| text(&it["player"]["name"])).collect()
}

#[tokio::test]
async fn a_search_finds_what_reading_every_stored_name_finds() {
    let mut server = Server::start().await;
    server
        .sql(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000),
                named(i, name) AS (SELECT i, substr('abcdeжзклм', 1 + i % 10, 1 + i % 3) || i FROM n)
            INSERT INTO players (id, name, search_name, kind, hidden, banned, look_as_typed, look_in_capitals, created_at)
            SELECT 'p' || i, name, name, CASE WHEN i % 97 = 0 THEN 'account' WHEN i % 89 = 0 THEN 'bot' ELSE 'guest' END,
                i % 7 = 0, i % 11 = 0, i, i, unixepoch() * 1000 FROM named",
        )
        .await;
    let sql = "SELECT name FROM players
        WHERE instr(search_name, ?1) AND kind <> 'computer' AND NOT hidden AND NOT banned
        ORDER BY search_name <> ?1, instr(search_name, ?1) > 1, kind, search_name LIMIT 20";
    for _ in 0..2 {
        for query in ["a", "7", "99", "ж", "м2", "лм29", "e29", "2999", "a30", "nobody"] {
            let reading = sqlx::query_scalar::<_, String>(sql).bind(query);
            let expected = reading.fetch_all(&mut server.sql("").await).await.unwrap();
            assert_eq!(found(&server, query).await, expected, "{query}");
        }
        server.restart().await;
    }
}

#[tokio::test]
async fn a_search_follows_each_change_at_once() {
    let server = Server::start().await;
    let guest = server.stranger().sign("/guests", json!({"name": "Маруся"})).await;
    assert_eq!(found(&server, "РУ").await, ["Маруся"]);
    guest.call("PATCH", "/me", json!({"name": "Quagga"})).await.ok();
    assert!(found(&server, "ру").await.is_empty());
    for (hidden, expected) in [(true, 0), (false, 1)] {
        guest.call("PATCH", "/me/settings", json!({"hidden": hidden})).await.ok();
        assert_eq!(found(&server, "agg").await.len(), expected);
    }
    let banned = server.account("Haggis").await;
    assert_eq!(found(&server, "agg").await, ["Haggis", "Quagga"]);
    server.operate(&["ban", &banned.id]).await.unwrap();
    guest.call("DELETE", "/me", json!({})).await.ok();
    assert!(found(&server, "agg").await.is_empty());
    eventually(async || !server.has_on_disk("Quagga").await).await;
    eventually(async || server.count("SELECT count(*) FROM name_changes").await == 0).await;
}
