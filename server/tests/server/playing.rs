//! Moves, endings, rematches and takebacks.

use crate::support::*;

#[tokio::test]
async fn the_classic_game_is_played_watched_and_stored() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    let (mut spectator, start) = server.spectator(&game.id).await;
    assert_eq!(start["legal"], json!([1, 2, 3, 4, 7, 12, 14, 15, 16]));

    let last = game.play(&CLASSIC).await;
    assert_eq!(
        (&last["to"], &last["turn"], &last["legal"]),
        (&json!("D"), &json!(null), &json!([]))
    );
    let result = json!({"winner": "gangster", "reason": "escaped"});
    assert_eq!(game.both("ended").await["result"], result);
    assert_eq!(spectator.next("ended").await["result"], result);
    let seen: Vec<_> =
        spectator.all("moved").await.iter().map(|moved| moved["wall"].clone()).collect();
    assert_eq!(json!(seen), json!(CLASSIC));

    let stored = server.get(&format!("/games/{}", game.id)).await;
    assert_eq!(
        (&stored["moves"], &stored["result"], &stored["version"]),
        (&json!(CLASSIC), &result, &json!(11))
    );
    assert_eq!(stored["move_times_ms"].as_array().unwrap().len(), 11);
}

#[tokio::test]
async fn wrong_moves_are_refused_and_change_nothing() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    let cross = |version, wall| json!({"type": "move", "game_id": game.id, "version": version, "wall": wall});
    assert_eq!(game.sheriff.refusal(cross(0, 1)).await, "not_your_turn");
    assert_eq!(game.gangster.refusal(cross(0, 5)).await, "illegal_move");
    assert_eq!(game.gangster.refusal(cross(0, 0)).await, "illegal_move");
    assert_eq!(game.gangster.refusal(cross(1, 1)).await, "stale_move");
    assert_eq!(server.guest().await.connect().await.refusal(cross(0, 1)).await, "not_a_player");
    assert_eq!(server.stranger().connect().await.refusal(cross(0, 1)).await, "token_required");
    assert_eq!(
        game.sheriff.refusal(json!({"type": "resign", "game_id": "nowhere"})).await,
        "game_not_found"
    );
    assert_eq!(game.play(&[1]).await["version"], 1);
}

#[tokio::test]
async fn a_move_from_two_tabs_lands_once() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    let mut tab = game.gangster.person.connect().await;
    tab.watch(&game.id).await;
    tokio::join!(game.gangster.cross(&game.id, 0, 1), tab.cross(&game.id, 0, 2));
    let refusal = tokio::select! {
        error = game.gangster.next("error") => error,
        error = tab.next("error") => error,
    };
    assert_eq!((&refusal["code"], &refusal["game_id"]), (&json!("stale_move"), &json!(game.id)));
    assert_eq!(game.sheriff.all("moved").await.len(), 1);
}

#[tokio::test]
async fn only_the_sender_gets_its_ref_back() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    let reference = json!({"n": [1, "two"]});
    let cross =
        json!({"type": "move", "game_id": game.id, "version": 0, "wall": 1, "ref": reference});
    assert_eq!(game.gangster.ask(cross.clone(), "moved").await["ref"], reference);
    assert_eq!(game.sheriff.next("moved").await.get("ref"), None);
    assert_eq!(game.gangster.ask(cross, "error").await["ref"], reference);
    assert_eq!(game.gangster.ask(json!({"type": "dance", "ref": 7}), "error").await["ref"], 7);
}

#[tokio::test]
async fn a_needless_walk_into_the_sheriff_is_marked_and_legal() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    assert_eq!(game.play(&SURRENDER[..2]).await["surrenders"], json!([5]));
    game.play(&SURRENDER[2..]).await;
    assert_eq!(
        game.both("ended").await["result"],
        json!({"winner": "sheriff", "reason": "caught"})
    );
    assert_eq!(game.gangster.refusal(game.message("resign")).await, "game_over");
}

#[tokio::test]
async fn a_game_is_aborted_before_both_have_moved_and_resigned_after() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    game.play(&[1]).await;
    game.sheriff.send(game.message("abort")).await;
    assert_eq!(game.both("ended").await["result"], json!({"winner": null, "reason": "aborted"}));

    game.rematch().await;
    game.play(&[1, 4]).await;
    assert_eq!(game.sheriff.refusal(game.message("abort")).await, "too_late_to_abort");
    game.sheriff.send(game.message("resign")).await;
    assert_eq!(
        game.both("ended").await["result"],
        json!({"winner": "gangster", "reason": "resigned"})
    );
}

#[tokio::test]
async fn a_rematch_swaps_the_roles_and_takes_the_spectators_along() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({"clock": minutes(3)})).await;
    let (first, was_gangster) = (game.id.clone(), game.gangster.person.id.clone());
    let (mut spectator, _) = server.spectator(&first).await;
    assert_eq!(game.gangster.refusal(game.message("rematch")).await, "game_not_over");
    game.play(&SURRENDER).await;

    game.gangster.send(game.message("rematch")).await;
    assert_eq!(game.both("offers").await["offers"]["rematch"], "gangster");
    assert_eq!(game.reconnect().await["offers"]["rematch"], "gangster");
    game.sheriff.send(game.message("rematch")).await;
    let next = game.swap().await;
    assert_eq!(
        (&next["players"]["sheriff"]["id"], &next["time_control"]),
        (&json!(was_gangster), &minutes(3))
    );
    assert_eq!(spectator.next("snapshot").await["game"]["id"], game.id);
    game.play(&[1]).await;
    assert_eq!(spectator.next("moved").await["game_id"], game.id);
    assert!(spectator.all("offers").await.is_empty());

    assert_eq!(server.get(&format!("/games/{first}")).await["next_game_id"], game.id);
    assert_eq!(
        game.gangster.refusal(json!({"type": "rematch", "game_id": first})).await,
        "already_continued"
    );
}

#[tokio::test]
async fn a_takeback_restores_walls_and_clocks_and_raises_the_version() {
    let mut server = Server::start().await;
    let mut game =
        Game::start(&server, json!({"clock": {"initial_s": 600, "increment_s": 100}})).await;
    game.play(&CLASSIC[..4]).await;
    assert_eq!(game.sheriff.refusal(game.message("accept_takeback")).await, "no_takeback");
    game.gangster.send(game.message("offer_takeback")).await;
    game.both("offers").await;
    assert_eq!(game.gangster.refusal(game.message("accept_takeback")).await, "no_takeback");
    game.sheriff.send(game.message("accept_takeback")).await;

    let back = game.both("snapshot").await["game"].take();
    assert_eq!(
        (&back["moves"], &back["version"], &back["legal"]),
        (&json!([1, 4]), &json!(5), &json!([5, 8]))
    );
    assert_eq!(back["clock"]["sheriff_ms"], 600_000);
    (game.version, game.plies) = (5, 2);
    game.play(&[5]).await;
    server.restart().await;
    let resumed = game.reconnect().await;
    assert_eq!((&resumed["moves"], &resumed["version"]), (&json!([1, 4, 5]), &json!(6)));
}

#[tokio::test]
async fn a_takeback_offer_lapses_with_the_next_move() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    game.play(&[1]).await;
    let late = game.message("accept_takeback");
    game.gangster.send(game.message("offer_takeback")).await;
    game.both("offers").await;
    game.play(&[4]).await;
    assert_eq!(game.both("offers").await["offers"]["takeback"], json!(null));
    assert_eq!(game.sheriff.refusal(late).await, "stale_move");
    assert_eq!(game.sheriff.refusal(game.message("accept_takeback")).await, "no_takeback");
}

#[tokio::test]
async fn each_player_is_told_what_they_may_do() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({"duel": true})).await;
    let (mut spectator, _) = server.spectator(&game.id).await;
    assert_eq!(game.sheriff.next("actions").await["actions"], json!(["abort", "resign"]));
    game.play(&[1, 2]).await;
    game.gangster.send(game.message("offer_takeback")).await;
    let has_offer = |actions: &str| actions.contains("decline");
    assert_eq!(game.gangster.actions_with(has_offer).await, json!(["resign", "decline"]));
    assert_eq!(
        game.sheriff.actions_with(has_offer).await,
        json!(["resign", "accept_takeback", "decline"])
    );

    game.play(&[5]).await;
    game.swap().await;
    assert_eq!(game.gangster.next("actions").await["actions"], json!(["resign"]));
    game.gangster.ask(game.message("resign"), "ended").await;
    assert_eq!(game.gangster.next("actions").await["actions"], json!(["rematch"]));
    game.sheriff.person.ignore(&game.gangster.person, "blocked").await;
    assert_eq!(game.gangster.next("actions").await["actions"], json!([]));
    assert!(spectator.all("actions").await.is_empty());
}

#[tokio::test]
async fn offers_that_are_not_taken_up_run_out_and_a_blocked_player_makes_none() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({})).await;
    game.play(&[1, 2]).await;
    game.gangster.person.ignore(&game.sheriff.person, "blocked").await;
    assert_eq!(game.sheriff.refusal(game.message("offer_takeback")).await, "blocked");
    let path = format!("/me/ignored/{}", game.sheriff.person.id);
    game.gangster.person.call("DELETE", &path, json!({})).await.ok();

    for (offer, refusal) in [("offer_takeback", "no_takeback"), ("rematch", "too_many")] {
        for _ in 0..3 {
            // A second tap is the same offer.
            for _ in 0..2 {
                game.gangster.send(game.message(offer)).await;
                game.both("offers").await;
            }
            game.sheriff.send(game.message("decline")).await;
            game.both("offers").await;
        }
        assert_eq!(game.gangster.refusal(game.message(offer)).await, refusal);
        if offer == "offer_takeback" {
            game.play(&[5]).await;
        }
    }
    game.sheriff.send(game.message("rematch")).await;
    game.gangster.next("offers").await;
    game.gangster.send(game.message("rematch")).await;
    game.swap().await;
}
