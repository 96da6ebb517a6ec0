//! Stops that teach an idea or set puzzles.

use super::*;

#[tokio::test]
async fn stars_go_by_mistakes_and_the_best_are_kept() {
    let server = Server::start().await;
    let player = server.guest().await;
    for (mistakes, earned, kept) in [(3, 1, 1), (1, 2, 2), (2, 1, 2), (0, 3, 3)] {
        let visit = finish_first_stop(&player, mistakes).await;
        assert_eq!([&visit["latest_try"]["stars"], &visit["stop"]["stars"]], [earned, kept]);
    }
    let progress = player.get("/me/journey").await.ok();
    assert_eq!([&progress["stars"], &progress["finished"]], [3, 1]);
    assert_eq!(progress["next"]["id"], "walls");
}

#[tokio::test]
async fn a_try_outlasts_a_restart_and_an_answer_that_is_sent_twice_counts_once() {
    let mut server = Server::start().await;
    let player = server.guest().await;
    for wall in [12, 12] {
        let judged = answer(&player, "two-ways", json!({"step": 1, "moves": [wall]})).await.ok();
        assert_eq!(judged["judgement"]["correct"], false);
        assert_eq!(judged["cue"], Value::Null);
    }
    server.restart().await;
    let player = server.stranger().with_token(player.token.as_ref().unwrap());
    assert_eq!(finish_first_stop(&player, 0).await["latest_try"]["stars"], 2);
    let again = answer(&player, "two-ways", json!({"step": 1, "moves": [7]})).await.ok();
    assert_eq!(
        again["visit"]["latest_try"],
        json!({"solved": [true, true], "mistakes": 1, "stars": 2})
    );
}

#[tokio::test]
async fn a_player_who_has_no_more_stars_to_lose_is_shown_a_right_wall() {
    let server = Server::start().await;
    let player = server.guest().await;
    answer(&player, "counting", json!({"step": 0, "choice": 4})).await.ok();
    let judged = answer(&player, "counting", json!({"step": 2, "moves": [13]})).await.ok();
    assert_eq!([&judged["cue"], &judged["judgement"]["line"]], [&json!(8), &json!([3])]);
}

#[tokio::test]
async fn every_stop_of_puzzles_can_be_won_through_the_server_and_the_next_follows_the_last() {
    let server = Server::start().await;
    let player = server.guest().await;
    let stops = server.get("/journey").await["stops"].take();
    let stops = stops.as_array().unwrap();
    for stop in stops.iter().filter(|stop| stop["kind"] == "puzzles") {
        let id = text(&stop["id"]);
        let steps = server.get(&format!("/journey/stops/{id}")).await["steps"].take();
        for (index, step) in steps.as_array().unwrap().iter().enumerate() {
            let mut moves = Vec::new();
            loop {
                let so_far = [walls(&step["moves"]), moves.clone()].concat();
                moves.push(WallId(best_and_worst(&step["house_id"], &so_far).0.unwrap()));
                let judged =
                    answer(&player, &id, json!({"step": index, "moves": moves})).await.ok();
                if judged["solved"] == true {
                    break;
                }
                moves.extend(walls(&judged["judgement"]["line"]));
            }
        }
        assert_eq!(stars_at(&player, &id).await, 3, "{id}");
        let next = player.get("/journey/stops/next").await.ok();
        assert_eq!(next["stop"]["number"], stop["number"].as_u64().unwrap() + 1);
    }
}

#[tokio::test]
async fn an_answer_that_does_not_fit_its_step_is_refused_and_is_no_mistake() {
    let server = Server::start().await;
    let player = server.guest().await;
    let right = json!({"step": 0, "moves": [3]});
    answer(&server.stranger(), "two-ways", right.clone()).await.refused(401, "token_required");
    answer(&player, "nowhere", right.clone()).await.refused(404, "not_found");
    answer(&player, "farm-sheriff", right).await.refused(400, "bad_request");
    for body in [
        json!({"step": 3, "choice": 5}),
        json!({"step": 0, "choice": 99}),
        json!({"step": 0, "moves": [1]}),
        json!({"step": 2, "choice": 5}),
        json!({"step": 2}),
    ] {
        answer(&player, "counting", body).await.refused(400, "bad_request");
    }
    answer(&player, "counting", json!({"step": 2, "moves": [1]}))
        .await
        .refused(422, "illegal_move");
    answer(&player, "walls", json!({"step": 0, "moves": [3]})).await.refused(422, "illegal_move");
    assert_eq!(server.count("SELECT count(*) FROM journey_tries").await, 0);
    assert_eq!(player.fetch("/learn/nowhere", &[]).await.status, 404);
}

#[tokio::test]
async fn exercises_that_a_browser_remembers_are_carried_over() {
    let server = Server::start().await;
    let player = server.guest().await;
    let solved = json!({"solved": ["posts", "unused", "dead-end", "even-room", "unheard-of"]});
    for _ in 0..2 {
        let progress = player.post("/me/journey", solved.clone()).await.ok();
        assert_eq!([&progress["stars"], &progress["finished"]], [1, 1]);
    }
    let begun = player.get("/journey/stops/parity").await.ok();
    assert_eq!(begun["latest_try"]["solved"], json!([false, true, false]));
}
