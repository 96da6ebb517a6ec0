//! Tie-breaks, byes and marks in a table, and the tables of finished tournaments.

use sqlx::{AssertSqlSafe, Connection as _};

use super::*;

fn figures(tournament: &Value) -> Value {
    let fields = ["rank", "points", "buchholz", "sonneborn_berger", "duels"];
    let row = |it: &Value| json!(fields.map(|field| &it[field]));
    list(&tournament["standings"]).iter().map(row).collect()
}

#[tokio::test]
async fn a_forfeited_duel_is_no_meeting_and_its_winner_gets_no_bye() {
    let server = Server::start().await;
    let event = Event::with(&server, 3, json!({"on_paper": true, "rounds": 3})).await;
    let first = event.next_round().await;
    let [winner, loser] = event.sides(&first[0]);
    event.forfeit(&first[0], [2, 0]).await;
    let second = event.next_round().await;
    assert_eq!(second[1]["player_ids"], json!([loser.id]));
    let winner_is_first = second[0]["player_ids"][0] == winner.id;
    event.correct(&second[0], if winner_is_first { [2, 0] } else { [0, 2] }).await;
    for (bye, points) in [(&first[1], 0), (&second[1], 2)] {
        let correction = json!({"pairing": bye["number"], "points": [points]});
        event.order("/corrections", correction).await.ok();
    }
    // With 4, 2 and 0 points, the first two meet, unless they have met or the leader is due a bye.
    let third = event.next_round().await;
    assert_eq!(third[1]["player_ids"], first[1]["player_ids"]);
}

#[tokio::test]
async fn a_late_entrant_adds_no_round_but_the_organiser_can() {
    let server = Server::start().await;
    let mut event = Event::with(&server, 4, json!({"on_paper": true})).await;
    let pairings = event.next_round().await;
    event.add(server.guest().await, "Late").await;
    assert_eq!(event.look().await["rounds"], 2);
    assert_eq!(event.change(json!({"rounds": 3})).await.ok()["rounds"], 3);
    for pairing in &pairings {
        event.correct(pairing, [2, 0]).await;
    }
    event.next_round().await;
    for (rounds, reason) in [(1, "rounds_begun"), (31, "rounds")] {
        assert_eq!(why(event.change(json!({"rounds": rounds})).await, "bad_terms"), reason);
    }
}

#[tokio::test]
async fn a_winner_who_is_banned_is_marked_until_the_ban_is_lifted() {
    let mut server = Server::start().await;
    let event = Event::with(&server, 2, json!({"rounds": 1})).await;
    let pairing = &event.next_round().await[0];
    event.forfeit(pairing, [2, 0]).await;
    let winner = &event.sides(pairing)[0].id;
    server.operate(&["ban", winner]).await.unwrap();
    event.once(|it| it["standings"][0]["banned"] == true).await;
    server.restart().await;
    let file = server.stranger().get(&event.path("/standings.csv")).await.text;
    let notes: Vec<_> = file.lines().map(|line| line.rsplit(',').next().unwrap()).collect();
    assert_eq!(notes, ["Note", "banned. Round 1: forfeit", "Round 1: forfeit"]);
    server.operate(&["ban", winner, "--undo"]).await.unwrap();
    event.once(|it| it["standings"][0]["banned"] == false).await;
}

/// Makes the database as it was before tables were stored, with the rows that `rows` adds.
async fn upgraded_with(rows: &str) -> Server {
    let mut server = Server::stopped();
    let url = format!("sqlite://{}?mode=rwc", server.db().display());
    let mut db = sqlx::SqliteConnection::connect(&url).await.unwrap();
    catchme_migrations::SQLITE.run_to(13, &mut db).await.unwrap();
    sqlx::raw_sql(AssertSqlSafe(rows.to_owned())).execute(&mut db).await.unwrap();
    db.close().await.unwrap();
    server.spawn(&[]).await;
    server
}

#[tokio::test]
async fn a_swiss_that_finished_under_the_earlier_rules_keeps_its_figures() {
    // D went home after round 1, and the bell called off the last duel.
    let server = upgraded_with(
        r#"INSERT INTO players (id, name, look_as_typed, look_in_capitals, kind, created_at)
            SELECT value, value, value, value, 'guest', 0 FROM json_each('["A", "B", "C", "D"]');
        INSERT INTO tournaments (id, code, terms, private, created_at, status, round, players, touched_at)
            VALUES ('old', '123456', '{"name": "Old", "system": "swiss"}', 0, 0, 'finished', 3, 4, 0);
        INSERT INTO entrants VALUES ('old', 0, 'A', NULL, 'active', 1), ('old', 1, 'B', NULL, 'active', 3),
            ('old', 2, 'C', NULL, 'active', 2), ('old', 3, 'D', NULL, 'withdrawn', 4);
        INSERT INTO pairings SELECT 'old', key, value ->> 0, value ->> 1, 'five-rooms', key, key = 4,
                iif(key IN (0, 2), '["x","y"]', '[]'), value ->> 2, '[]'
            FROM json_each('[[1, [0,1], [2,0]], [1, [2,3], [2,0]], [2, [0,2], [1,1]], [2, [1], [1]],
                [3, [1,2], [0,0]], [3, [0], [1]]]');"#,
    )
    .await;
    let old = server.get("/tournaments/old").await;
    let expected = json!([[1, 4, 8, 9, 2], [2, 3, 5, 4, 3], [3, 1, 8, 1, 2], [4, 0, 3, 0, 1]]);
    assert_eq!(figures(&old), expected);
    let decided = json!(["played", "forfeit", "played", "bye", "called_off", "bye"]);
    assert_eq!(column(&old["pairings"], "/decided"), decided);
    assert_eq!(old["pairings"][5]["points"], json!([1]));
}

#[tokio::test]
async fn a_finished_arena_with_more_pairings_than_are_shown_still_has_them_all() {
    let mut server = Server::start().await;
    let event = Event::with(&server, 3, json!({"system": "arena"})).await;
    event.set_state(&event.organiser, &event.players[2], "paused").await.ok();
    event.next_round().await;
    server.stop().await;
    // C played only the second pairing.
    let more =
        "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1199)
        INSERT INTO pairings (tournament_id, number, round, entrants, house_id, duel_id, called_off,
            game_ids, points, decided)
        SELECT id, n, 1, iif(n = 1, '[2,0]', '[0,1]'), house_id, n, 0, '[]', '[1,1]', 'played'
        FROM numbers, tournaments";
    server.sql(more).await;
    server.restart().await;
    let ended = event.order("/end", json!({})).await.ok();
    server.restart().await;
    let read = event.look().await;
    for field in ["standings", "pairings", "played"] {
        assert_eq!(read[field], ended[field], "{field}");
    }
    assert_eq!(event.entrant(&event.players[2]).await["pairing"]["number"], 2);
    let own = server.get(&event.path(&format!("/pairings?player={}", event.players[2].id))).await;
    assert_eq!(column(&own["items"], "/number"), json!([2]));
    event.correct(&json!({"number": 50}), [2, 0]).await;
    assert_eq!(event.table().await, ["1 A 1200", "2 B 1197", "3 C 1"]);
}
