//! Duels and ratings.

use crate::support::*;

async fn rated(server: &Server) -> Game {
    let (fox, hare) = tokio::join!(server.account("Fox"), server.account("Hare"));
    Game::between(&fox, &hare, json!({"rated": true, "clock": minutes(3)})).await
}

#[tokio::test]
async fn a_duel_is_two_games_in_one_house_and_spectators_follow() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({"duel": true, "clock": minutes(3)})).await;
    let (first, (mut spectator, _)) = (game.id.clone(), server.spectator(&game.id).await);
    game.play(&CLASSIC).await;
    let second = game.swap().await;
    assert_eq!(
        second["duel"],
        json!({"id": first, "game": 2, "rated": false, "score": {"gangster": 0, "sheriff": 1}})
    );
    assert_eq!(spectator.next("snapshot").await["game"]["id"], game.id);

    game.play(&CLASSIC).await;
    assert_eq!(game.both("ended").await["duel"]["score"], json!({"gangster": 1, "sheriff": 1}));
    assert_eq!(game.rematch().await["duel"]["game"], 1);
}

#[tokio::test]
async fn aborting_the_first_game_calls_the_duel_off_and_aborting_the_second_loses_it() {
    let server = Server::start().await;
    let mut game = Game::start(&server, json!({"duel": true})).await;
    game.gangster.send(game.message("abort")).await;
    assert_eq!(game.both("ended").await["result"]["reason"], "aborted");
    game.rematch().await;
    game.play(&CLASSIC).await;
    game.swap().await;
    game.gangster.send(game.message("abort")).await;
    let ended = game.both("ended").await;
    assert_eq!(
        (&ended["result"]["winner"], &ended["duel"]["score"]["sheriff"]),
        (&json!("sheriff"), &json!(2))
    );
}

#[tokio::test]
async fn a_rated_duel_moves_both_ratings_once_by_glicko_2() {
    let mut server = Server::start().await;
    let mut game = rated(&server).await;
    let (winner, loser) = (game.gangster.person.id.clone(), game.sheriff.person.id.clone());
    game.both_move().await;
    game.sheriff.send(game.message("resign")).await;
    let house = game.swap().await["house_id"].take();
    assert_eq!(server.get("/leaderboard").await["items"], json!([]));
    game.gangster.send(game.message("resign")).await;
    let changes = game.both("ended").await["duel"]["rating_changes"].take();
    assert_eq!(changes["sheriff"].as_f64().unwrap().round(), 162.0);

    let next = game.rematch().await;
    assert_ne!(next["house_id"], house);
    server.restart().await;
    let board = server.get("/leaderboard").await["items"].take();
    assert_eq!(ids(&board), [winner.as_str(), &loser]);
    let rounded = |rank: usize, field| board[rank]["rating"][field].as_f64().unwrap().round();
    assert_eq!(
        [rounded(0, "value"), rounded(1, "value"), rounded(0, "deviation")],
        [1662.0, 1338.0, 290.0]
    );
    assert_eq!(next["players"]["gangster"]["rating"]["value"].as_f64().unwrap().round(), 1662.0);
    assert_eq!(
        server.get(&format!("/players/{winner}/stats")).await["ratings"].as_array().unwrap().len(),
        1
    );
}

#[tokio::test]
async fn a_rated_house_is_sealed_until_the_duel_ends_even_as_a_copy() {
    let server = Server::start().await;
    let mut game = rated(&server).await;
    let (first, cheat) = (game.id.clone(), server.guest().await);
    let house_id = text(&server.get(&format!("/games/{first}")).await["house_id"]);
    assert_ne!(house_id, "five-rooms");
    let source = text(&server.get(&format!("/houses/{house_id}")).await["source"]);
    let copy = text(&cheat.upload("/houses", source.clone()).await.ok()["id"]);
    game.sheriff.send(game.message("resign")).await;
    let second = game.swap().await;

    let review = format!("/games/{first}/review");
    cheat.get(&review).await.refused(403, "house_sealed");
    cheat.upload("/houses/report", source).await.refused(403, "house_sealed");
    for id in [house_id, copy] {
        cheat.get(&format!("/houses/{id}/report")).await.refused(403, "house_sealed");
        for path in ["/analysis", "/analysis?deep=true"] {
            cheat.post(path, json!({"house_id": id})).await.refused(403, "house_sealed");
        }
        let challenge = Connection::proposal("play_computer", json!({"level": 6, "house_id": id}));
        assert_eq!(cheat.connect().await.refusal(challenge).await, "house_sealed");
    }
    game.play(&[second["legal"][0].as_u64().unwrap() as u16]).await;
    assert_eq!(game.gangster.refusal(game.message("offer_takeback")).await, "no_takeback");
    game.sheriff.ask(game.message("resign"), "ended").await;
    cheat.get(&review).await.ok();
}

#[tokio::test]
async fn guests_play_no_rated_duels() {
    let server = Server::start().await;
    let lobby = server
        .account("Fox")
        .await
        .connect()
        .await
        .host(json!({"rated": true, "private": true}))
        .await;
    let mut guest = server.guest().await.connect().await;
    assert_eq!(guest.join_refusal(&lobby).await, "account_required");
    assert_eq!(
        guest.refusal(json!({"type": "quick_pair", "clock": null, "rated": true})).await,
        "account_required"
    );
}

/// The Sheriff resigns both games. Returns the winner's change and the loser's, and seats them again.
async fn thrown(game: &mut Game) -> [f64; 2] {
    game.sheriff.send(game.message("resign")).await;
    game.swap().await;
    game.gangster.send(game.message("resign")).await;
    let changes = game.both("ended").await["duel"]["rating_changes"].take();
    game.rematch().await;
    ["sheriff", "gangster"].map(|role| changes[role].as_f64().unwrap().round())
}

#[tokio::test]
async fn a_duel_without_a_move_earns_nothing_and_a_repeat_little() {
    let server = Server::start().await;
    let mut game = rated(&server).await;
    assert_eq!(thrown(&mut game).await, [0.0, -162.0]);
    assert_eq!(ids(&server.get("/leaderboard").await["items"]), [game.sheriff.person.id.as_str()]);
    game.both_move().await;
    assert_eq!(thrown(&mut game).await, [29.0, -22.0]);

    server.sql("UPDATE ratings SET at = at - 8 * 86400000").await;
    game.both_move().await;
    assert!(thrown(&mut game).await[0] > 80.0, "a week later it counts in full");
}

#[tokio::test]
async fn an_idle_players_rating_becomes_provisional_again() {
    let server = Server::start().await;
    let fox = server.account("Fox").await;
    let ago = "unixepoch() * 1000 - (100 * 7 + 1) * 86400000";
    server
        .sql(&format!("UPDATE players SET deviation = 60, idle_since = {ago} WHERE name = 'Fox'"))
        .await;
    let rating = async || fox.get("/me").await.ok()["rating"].take();
    eventually(async || rating().await["provisional"] == true).await;
    let rating = rating().await;
    assert_eq!(
        (rating["value"].as_f64(), rating["deviation"].as_f64().map(f64::round)),
        (Some(1500.0), Some(120.0))
    );
}

#[tokio::test]
async fn an_old_duel_shows_the_ratings_that_it_left() {
    let server = Server::start().await;
    let mut game = rated(&server).await;
    let (winner, mut last_games) = (game.gangster.person.clone(), Vec::new());
    for _ in 0..2 {
        // The rematch puts the winner of the first duel in the Gangster's seat again.
        game.both_move().await;
        game.sheriff.send(game.message("resign")).await;
        game.swap().await;
        game.gangster.send(game.message("resign")).await;
        game.both("ended").await;
        last_games.push(game.id.clone());
        game.rematch().await;
    }
    let today = winner.get("/me").await.ok()["rating"]["value"].as_f64().unwrap();
    assert!(today > 1670.0);
    for (id, expected) in last_games.iter().zip([1662.0, today.round()]) {
        for old in [server.get(&format!("/games/{id}")).await, server.spectator(id).await.1] {
            let rating = |role| old["players"][role]["rating"]["value"].as_f64().unwrap().round();
            assert_eq!([rating("sheriff"), rating("gangster")], [expected, 3000.0 - expected]);
        }
    }
}
