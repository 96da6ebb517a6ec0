//! The three-minute run.

use super::*;

async fn start(player: &Person) -> Value {
    player.post("/puzzles/run", json!({})).await.ok()
}

async fn latest(player: &Person) -> Value {
    player.get("/puzzles/run").await.ok()["run"].take()
}

/// The request that wins the run's present puzzle, or misses it.
async fn last_move(server: &Server, run: &Value, wins: bool) -> Value {
    let known = Known::of(server, &run["puzzle"]).await;
    let last = (known.line.len() - 1) / 2 * 2;
    let moves = if wins { json!(known.line[..=last]) } else { json!([known.wrong]) };
    json!({"puzzle_id": known.id, "moves": moves})
}

async fn send(player: &Person, request: &Value) -> Value {
    player.post("/puzzles/run/moves", request.clone()).await.ok()["run"].take()
}

/// Starts a run, solves that many puzzles, and stops.
async fn score(server: &Server, player: &Person, count: usize) -> Value {
    let mut run = start(player).await;
    for _ in 0..count {
        run = send(player, &last_move(server, &run, true).await).await;
    }
    player.post("/puzzles/run/stop", json!({})).await.ok()
}

#[tokio::test]
async fn a_win_scores_a_miss_costs_time_and_a_repeat_changes_nothing() {
    let mut server = Server::start().await;
    let fox = server.guest().await;
    assert_eq!((latest(&fox).await, latest(&server.stranger()).await), (Value::Null, Value::Null));
    server.stranger().post("/puzzles/run", json!({})).await.refused(401, "token_required");
    let (first, again) = tokio::join!(start(&fox), start(&fox));
    assert_eq!((&first["puzzle"], &first["puzzle"]["depth"]), (&again["puzzle"], &json!(1)));

    let win = last_move(&server, &first, true).await;
    let (second, again) = tokio::join!(send(&fox, &win), send(&fox, &win));
    assert_eq!((&second["score"], &second["puzzle"]), (&json!(1), &again["puzzle"]));
    let miss = last_move(&server, &second, false).await;
    let third = send(&fox, &miss).await;
    assert!(third["ms_left"].as_u64() <= Some(170_000));
    send(&fox, &miss).await;
    send(&fox, &last_move(&server, &second, true).await).await;
    let elsewhere = server.get("/puzzles/daily").await;
    let request = last_move(&server, &elsewhere, true).await;
    fox.post("/puzzles/run/moves", request).await.refused(409, "stale_move");

    server.restart().await;
    let run = start(&fox).await;
    assert_eq!((&run["puzzle"], &run["score"]), (&third["puzzle"], &json!(1)));
    assert_eq!(run["missed"], json!([second["puzzle"]]));
    // A run counts for the day, and for nothing else.
    assert_eq!(figures(&fox).await, [0, 0, 0, 1]);
}

#[tokio::test]
async fn a_move_after_three_minutes_scores_nothing() {
    let server = Server::start().await;
    let fox = server.guest().await;
    let win = last_move(&server, &start(&fox).await, true).await;
    server.sql("UPDATE puzzle_runs SET started_at = started_at - 3600000").await;
    let run = send(&fox, &win).await;
    assert_eq!((&run["score"], &run["ms_left"]), (&json!(0), &json!(0)));
    assert!(run["puzzle"].is_null() && start(&fox).await["puzzle"].is_object());
}

#[tokio::test]
async fn the_puzzles_grow_harder_until_none_is_left() {
    let server = Server::with(|config| config.rate_limits = false).await;
    let fox = server.guest().await;
    let (mut run, mut depths, mut seen) = (start(&fox).await, Vec::new(), HashSet::new());
    while run["puzzle"].is_object() {
        assert!(seen.insert(text(&run["puzzle"]["id"])));
        assert!(run["house_ids"].as_array().unwrap().contains(&run["puzzle"]["house_id"]));
        depths.push(run["puzzle"]["depth"].as_u64().unwrap());
        run = send(&fox, &last_move(&server, &run, true).await).await;
    }
    assert!(depths.is_sorted());
    assert_eq!((&run["score"], &run["ms_left"]), (&json!(44), &json!(0)));
}

#[tokio::test]
async fn the_best_score_follows_a_guest_into_an_account_and_goes_with_it() {
    let server = Server::start().await;
    let (account, guest) = (server.account("Fox").await, server.guest().await);
    assert_eq!(score(&server, &guest, 2).await["best_before"], 0);
    assert_eq!(score(&server, &guest, 0).await["best_before"], 2);
    assert_eq!(score(&server, &account, 1).await["best_before"], 0);
    let sign_in = json!({"name": "Fox", "password": PASSWORD, "bring_guest": true});
    guest.sign("/sessions", sign_in).await;
    assert_eq!(account.get("/me/puzzles").await.ok()["best_run"], 2);
    let runs = exported(&account, "puzzles.json").await["runs"].take();
    let scores: Vec<_> = runs.as_array().unwrap().iter().map(|run| &run["score"]).collect();
    assert_eq!(scores, [2, 0, 1]);

    account.call("DELETE", "/me", json!({"password": PASSWORD})).await.ok();
    assert_eq!(server.count("SELECT count(*) FROM puzzle_runs").await, 0);
}
