//! What must be true, whatever the crowd did. Each query lists the culprits.

use std::cell::RefCell;
use std::collections::BTreeMap;

use sqlx::AssertSqlSafe;

use super::*;

/// Each game twice, once for each player.
const SEATS: &str = "WITH seats AS (
    SELECT *, gangster_id AS player_id, 'gangster' AS role, gangster_rating_change AS change FROM games
    UNION ALL SELECT *, sheriff_id, 'sheriff', sheriff_rating_change FROM games),
    people AS (SELECT id FROM players WHERE kind NOT IN ('computer', 'bot')),
    removed AS (SELECT id FROM players WHERE kind = 'deleted' OR banned)";

const ALWAYS: &[(&str, &str)] = &[
("a game that was lost on time, though every clock has an hour", "SELECT id FROM games WHERE reason = 'timeout'"),
("a measure that is in force without an act to undo it by, or the reverse",
 ", in_force AS (SELECT id, 'ban' FROM players WHERE banned AND kind <> 'deleted'
            UNION ALL SELECT id, 'rename' FROM players WHERE former_look IS NOT NULL
            UNION ALL SELECT id, 'hide_message' FROM chat WHERE hidden),
         logged AS (SELECT target_id AS id, kind FROM acts
            WHERE before IS NOT NULL AND kind IN ('ban', 'rename', 'hide_message'))
         SELECT id FROM (SELECT * FROM in_force EXCEPT SELECT * FROM logged)
         UNION SELECT kind || ' of ' || id FROM (SELECT * FROM logged EXCEPT SELECT * FROM in_force)"),
("a hidden study without an act to show it again by",
 "SELECT id FROM studies WHERE hidden AND author_id NOT IN (SELECT id FROM players WHERE kind = 'deleted')
         AND id NOT IN (SELECT target_id FROM acts WHERE kind = 'hide_study' AND before IS NOT NULL)"),
("a study without its positions, or without its house's plan",
 "SELECT id FROM studies WHERE id NOT IN (SELECT study_id FROM study_positions)
         OR house_id IN (SELECT id FROM houses WHERE source = '')"),
("puzzles, homework or reports of somebody deleted",
 "SELECT id FROM players WHERE kind = 'deleted' AND id IN (SELECT player_id FROM puzzle_tries
            UNION SELECT player_id FROM puzzle_runs
            UNION SELECT author_id FROM homework UNION SELECT player_id FROM pupils
            UNION SELECT player_id FROM complaints UNION SELECT reporter_id FROM complaints)"),
("a pupil's game that is public, or is against somebody outside the class",
 "SELECT s.id FROM seats s JOIN players p ON p.id = s.player_id JOIN class_members m USING (player_id)
         WHERE p.kind = 'pupil' AND (NOT private OR s.class_id IS NOT m.class_id)"),
("a pupil without a class or a card, whom no order is about to delete",
 "SELECT id FROM players WHERE kind = 'pupil' AND NOT EXISTS (SELECT 1 FROM orders WHERE instr(body, id))
         AND id NOT IN (SELECT player_id FROM class_members JOIN cards USING (player_id))"),
("a card of somebody who is no pupil",
 "SELECT id FROM cards JOIN players ON id = player_id WHERE kind <> 'pupil'"),
("a class without a teacher", "SELECT id FROM classes WHERE id NOT IN (SELECT class_id FROM class_members WHERE is_teacher)"),
("a tournament or homework of a deleted class, which no order is about to delete",
 "SELECT id FROM (SELECT id, class_id FROM tournaments UNION ALL SELECT id, class_id FROM homework)
         WHERE class_id NOT IN (SELECT id FROM classes UNION SELECT '')
            AND NOT EXISTS (SELECT 1 FROM orders WHERE instr(body, class_id))"),
("work on a task of another set",
 "SELECT p.player_id FROM task_work JOIN pupils p ON p.seq = pupil_seq
         JOIN homework_tasks t ON t.id = task_id WHERE t.homework_id <> p.homework_id"),
    (
        "a rematch that has started and is still on offer",
        "SELECT id FROM rematch_offers JOIN games ON seq = game_seq WHERE next_game_id IS NOT NULL",
    ),
    (
        "a challenge that was both taken and answered",
        "SELECT id FROM challenges JOIN games ON id = lobby_id",
    ),
    (
        "in two live timed games",
        "SELECT player_id FROM seats WHERE reason IS NULL AND initial_s IS NOT NULL
        AND player_id IN people GROUP BY player_id HAVING count(*) > 1",
    ),
    (
        // A no-show in a tournament has no second game. It can outlast a deleted class's tournament.
        "a duel without exactly the second game that it is due",
        "SELECT json_array(id, reason, tournament_id, class_id, opening) FROM games first
        WHERE duel_id = id AND (winner IS NOT NULL) <>
        (SELECT count(*) FROM games WHERE duel_id = first.id AND id <> first.id)
        AND NOT (reason = 'abandoned' AND next_game_id IS NULL
            AND (tournament_id IS NOT NULL OR class_id IS NOT NULL AND class_id NOT IN (SELECT id FROM classes))
            AND (SELECT count(*) FROM moves WHERE game_seq = seq) < 2)",
    ),
    (
        "a tournament's game without a pairing that awaits it or lists it",
        "SELECT id FROM games g WHERE tournament_id IS NOT NULL AND NOT EXISTS (
            SELECT 1 FROM pairings p WHERE p.duel_id = g.duel_id
            AND (points IS NULL OR g.reason IS NOT NULL AND instr(game_ids, g.id)))
        AND NOT (reason IS NOT NULL AND (SELECT revision FROM tournaments WHERE id = tournament_id))",
    ),
    (
        "a result that does not say how it was decided, or gives more than two points",
        "SELECT duel_id FROM pairings WHERE (points IS NULL) <> (decided IS NULL)
            OR (SELECT total(value) FROM json_each(points)) > 2",
    ),
    (
        "a stored table that differs from its pairings, or that outlasts a replay",
        "SELECT player_id FROM entrants e JOIN tournaments ON id = tournament_id
        WHERE e.points IS NOT NULL AND (status <> 'finished' OR e.points <> (
            SELECT total(p.points ->> key) FROM pairings p, json_each(p.entrants)
            WHERE p.tournament_id = e.tournament_id AND value = e.number AND NOT void))",
    ),
    ("an ending that was missed of a game that is live or timed, or by the computer",
"SELECT id FROM seats WHERE iif(role = 'gangster', gangster_missed_ending, sheriff_missed_ending)
         AND (reason IS NULL OR initial_s IS NOT NULL OR player_id NOT IN people)"),
("entered twice",
        "SELECT player_id FROM entrants GROUP BY tournament_id, player_id HAVING count(*) > 1",
    ),
    (
        "a tournament that miscounts its duels in play",
        "SELECT id FROM tournaments
        WHERE playing <> (SELECT count(*) FROM pairings WHERE tournament_id = id AND points IS NULL)",
    ),
    (
        "a rating that is not the sum of its changes",
        "SELECT id FROM players WHERE kind = 'account' AND (rating IS NULL OR
        abs(1500 + (SELECT total(change) FROM seats WHERE player_id = players.id) - rating) > 1e-6)",
    ),
    (
        "listed wrongly in player_games",
        ", due AS (
            SELECT player_id, '', coalesce(reason, ''), winner IS role, role = 'sheriff', seq, private
            FROM seats
            UNION ALL SELECT player_id, house_id, reason, winner IS role, role = 'sheriff', seq, private
            FROM seats WHERE reason IS NOT NULL),
        kept AS (SELECT player_id, house_id, reason, won, as_sheriff, seq, private FROM player_games)
        SELECT player_id FROM (SELECT * FROM due EXCEPT SELECT * FROM kept)
        UNION SELECT player_id FROM (SELECT * FROM kept EXCEPT SELECT * FROM due)",
    ),
    (
        "counted wrongly in tallies",
        ", due AS (
            SELECT player_id AS subject, role, sum(winner = role) AS won, sum(winner <> role) FROM seats
            WHERE winner IS NOT NULL GROUP BY 1, 2
            UNION ALL SELECT house_id, winner, count(*), 0 FROM games
            WHERE winner IS NOT NULL AND gangster_id IN people AND sheriff_id IN people GROUP BY 1, 2),
        kept AS (SELECT subject, role, won, lost FROM tallies),
        wrong AS (SELECT subject, role FROM (SELECT * FROM due EXCEPT SELECT * FROM kept)
            UNION SELECT subject, role FROM (SELECT * FROM kept EXCEPT SELECT * FROM due))
        -- Classes play in five-rooms, which keeps counting the wins of a class that is deleted.
        SELECT subject FROM wrong WHERE subject <> 'five-rooms' OR EXISTS (
            SELECT 1 FROM due LEFT JOIN tallies USING (subject, role)
            WHERE subject = wrong.subject AND role = wrong.role AND coalesce(tallies.won, 0) < due.won)",
    ),
    ("damaged", "SELECT * FROM pragma_integrity_check WHERE integrity_check <> 'ok'"),
    ("a broken reference", "SELECT \"table\" FROM pragma_foreign_key_check"),
];

const SETTLED: &[(&str, &str)] = &[
    (
        "a game that is paused without its tournament, or runs while that is paused",
        "SELECT g.id FROM games g JOIN tournaments t ON t.id = tournament_id
        WHERE reason IS NULL AND paused <> (paused_at IS NOT NULL)",
    ),
("an order that is never obeyed", "SELECT body FROM orders"),
("a tournament that waits for an organiser who has gone",
 "SELECT id FROM tournaments t WHERE status <> 'finished' AND ends_at IS NULL AND NOT EXISTS (
            SELECT 1 FROM organisers WHERE tournament_id = t.id AND player_id NOT IN removed
            UNION ALL SELECT 1 FROM class_members m
            WHERE m.class_id = t.class_id AND is_teacher AND player_id NOT IN removed)"),
    (
        "somebody deleted or banned who is still in a tournament",
        "SELECT player_id FROM entrants JOIN tournaments ON id = tournament_id
        WHERE status <> 'finished' AND state IN ('active', 'paused', 'held') AND player_id IN removed",
    ),
    (
        "a live game of somebody deleted or banned",
        "SELECT id FROM seats WHERE reason IS NULL AND player_id IN removed",
    ),
    (
        "an invitation of somebody deleted or banned",
        "SELECT id FROM lobbies WHERE host_id IN removed OR terms ->> 'opponent_id' IN removed",
    ),
    (
        "a study of somebody deleted",
        "SELECT id FROM studies WHERE author_id IN (SELECT id FROM players WHERE kind = 'deleted')",
    ),
    (
        "chat of somebody deleted",
        "SELECT id FROM chat WHERE author_id IN (SELECT id FROM players WHERE kind = 'deleted')",
    ),
];

async fn select(server: &Server, query: &str) -> Vec<String> {
    let query = sqlx::query_scalar(AssertSqlSafe(format!("{SEATS} {query}")));
    query.fetch_all(&mut server.sql("").await).await.unwrap()
}

async fn faults(server: &Server, checks: &[(&str, &str)]) -> Vec<String> {
    let mut faults = Vec::new();
    for (fault, query) in checks {
        faults.extend(select(server, query).await.iter().map(|id| format!("{fault}: {id}")));
    }
    faults
}

pub async fn hold_at_any_moment(server: &Server) {
    assert_eq!(faults(server, ALWAYS).await, [""; 0]);
}

/// Looks at each turn that began before the freeze and ended after it.
pub async fn no_move_is_charged_for_the_freeze(server: &Server, world: &World, began: i64) {
    // A signal takes a moment to arrive.
    let frozen_ms = FREEZE_MS - 200;
    let query = format!(
        "SELECT iif(m.took_ms <= m.made_at - p.made_at - {frozen_ms}, 'fair', g.id || ' ' || m.ply)
        FROM moves m JOIN moves p ON (p.game_seq, p.ply) = (m.game_seq, m.ply - 1)
        JOIN games g ON g.seq = m.game_seq WHERE p.made_at < {began} AND m.made_at > {began} + {FREEZE_MS}"
    );
    for verdict in select(server, &query).await {
        assert_eq!(verdict, "fair");
        world.note("move across a freeze");
    }
}

/// Call it once every socket has closed.
pub async fn hold_once_settled(server: &Server) {
    let shown = RefCell::new(Vec::new());
    eventually(async || {
        let mut faults = faults(server, SETTLED).await;
        let removed = select(server, "SELECT id FROM removed").await;
        for lobby in public_lobbies(server).await {
            if removed.contains(&text(&lobby["host"]["id"])) {
                faults.push(format!("a lobby of somebody deleted or banned: {}", lobby["id"]));
            }
        }
        // A timed game that still waits for a player may leave memory too, and a tournament's may stay.
        let timed = "SELECT id FROM games WHERE reason IS NULL AND initial_s IS NOT NULL";
        let may_stay = format!("{timed} OR reason IS NULL AND tournament_id IS NOT NULL");
        let is_running = "NOT (paused OR gangster_awaited OR sheriff_awaited)";
        let most = select(server, &may_stay).await.len() as u64;
        let least = select(server, &format!("{timed} AND awaited IS NULL AND {is_running}"))
            .await
            .len() as u64;
        let (sockets, matches) = (server.metric("sockets").await, server.metric("matches").await);
        if sockets > 0 || !(least..=most).contains(&matches) {
            faults.push(format!("{sockets} sockets and {matches} matches for {most} timed games"));
        }
        if shown.replace(faults.clone()) != faults {
            println!("not settled yet: {faults:?}");
        }
        faults.is_empty()
    })
    .await;
}

async fn public_lobbies(server: &Server) -> Vec<Value> {
    let (mut lobbies, mut after) = (Vec::new(), Some(String::new()));
    while let Some(cursor) = after {
        let page = server.get(&format!("/lobbies?limit=100&after={cursor}")).await;
        lobbies.extend_from_slice(page["items"].as_array().unwrap());
        after = page["next"].as_str().map(str::to_owned);
    }
    lobbies
}

pub async fn all_that_was_told_is_stored(server: &Server, world: &World) {
    let query = "SELECT json_object('id', id, 'offset', version_offset,
        'result', json_object('winner', winner, 'reason', reason),
        'moves', json((SELECT json_group_array(wall ORDER BY ply) FROM moves WHERE game_seq = seq)))
        FROM games";
    let rows = select(server, query).await;
    let games = rows.iter().map(|row| serde_json::from_str::<Value>(row).unwrap());
    let stored: BTreeMap<_, _> = games.map(|game| (text(&game["id"]), game)).collect();

    for ((id, version), told) in world.lines.take() {
        let game = stored.get(&id).unwrap_or_else(|| panic!("game {id} was lost"));
        let (moves, offset) = (game["moves"].as_array().unwrap(), game["offset"].as_u64().unwrap());
        assert!(version <= moves.len() as u64 + offset, "version {version} was lost from {game}");
        // A takeback raises the offset by one more than the moves that it undoes.
        let raised = (offset + told.len() as u64).checked_sub(version).expect("a lost takeback");
        let kept = told.len().saturating_sub(raised.saturating_sub(1) as usize);
        assert!(moves.starts_with(&told[..kept]), "{told:?} at version {version} is not in {game}");
    }
    for (id, result) in world.results.take() {
        assert_eq!(stored[&id]["result"], result, "{id}");
    }
}
