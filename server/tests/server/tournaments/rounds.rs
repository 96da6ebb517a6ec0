//! Swiss and round robin, from the first round to the table.

use std::collections::HashSet;

use futures_util::future::join_all;

use super::*;

fn meeting(pairing: &Value) -> Vec<String> {
    let mut ids: Vec<_> = list(&pairing["player_ids"]).iter().map(text).collect();
    ids.sort();
    ids
}

#[tokio::test]
async fn eight_players_get_seven_swiss_rounds_and_each_meets_each() {
    let server = Server::start().await;
    let event = Event::with(&server, 8, json!({"rounds": 7})).await;
    let mut met = HashSet::new();
    for _ in 0..7 {
        met.extend(event.play_round().await.iter().map(meeting));
    }
    assert_eq!(met.len(), 28);
    event.once(|it| it["status"] == "finished").await;
    let table = ["1 A 14", "2 B 12", "3 C 10", "4 D 8", "5 E 6", "6 F 4", "7 G 2", "8 H 0"];
    assert_eq!(event.table().await, table);
    event.order("/rounds", json!({})).await.refused(409, "tournament_over");
}

#[tokio::test]
async fn a_bye_is_a_point_in_a_swiss_and_none_in_a_round_robin() {
    let server = Server::start().await;
    for (system, points, buchholz, sonneborn_berger) in [
        ("swiss", [5, 3, 1], [7, 9, 9], [11, 5, 1]),
        ("round_robin", [4, 2, 0], [2, 4, 6], [4, 0, 0]),
    ] {
        let event = Event::with(&server, 3, json!({"system": system, "rounds": 3})).await;
        for _ in 0..3 {
            assert_eq!(list(&event.play_round().await[1]["player_ids"]).len(), 1);
        }
        let rows = &event.once(|it| it["status"] == "finished").await["standings"];
        assert_eq!(column(rows, "/points"), json!(points), "{system}");
        assert_eq!(column(rows, "/buchholz"), json!(buchholz), "{system}");
        assert_eq!(column(rows, "/sonneborn_berger"), json!(sonneborn_berger), "{system}");
    }
}

#[tokio::test]
async fn sonneborn_berger_breaks_a_tie_and_those_still_level_share_a_rank() {
    let server = Server::start().await;
    // What the player of each row wins from the player of each column.
    for (won, table) in [
        (
            [[0, 2, 0, 2], [0, 0, 2, 2], [2, 0, 0, 0], [0, 0, 2, 0]],
            ["1 A 4", "2 B 4", "3 C 2", "4 D 2"],
        ),
        (
            [[0, 1, 2, 2], [1, 0, 2, 2], [0, 0, 0, 1], [0, 0, 1, 0]],
            ["1 A 5", "1 B 5", "3 C 1", "3 D 1"],
        ),
    ] {
        let event = Event::with(&server, 4, json!({"system": "round_robin"})).await;
        for _ in 0..3 {
            for pairing in event.next_round().await {
                let [one, other] = [0, 1].map(|side| event.number(&pairing["player_ids"][side]));
                event.play(&pairing, won[one][other]).await;
            }
        }
        assert_eq!(event.table().await, table);
    }
}

#[tokio::test]
async fn a_round_robin_survives_a_withdrawal_and_takes_nobody_late() {
    let server = Server::start().await;
    let event = Event::with(&server, 4, json!({"system": "round_robin"})).await;
    event.play_round().await;
    let late = event.enter(&server.guest().await, "Late").await.refused(403, "entry_closed");
    assert_eq!(late["details"]["why"], "begun");
    let leaver = &event.players[0];
    leaver.call("DELETE", &event.seat(leaver), json!({})).await.ok();
    event.play_round().await;
    event.play_round().await;
    event.once(|it| it["status"] == "finished").await;
    assert_eq!(event.table().await, ["1 B 6", "2 C 4", "3 A 2", "4 D 0"]);
}

#[tokio::test]
async fn a_late_entrant_is_paired_in_the_next_swiss_round() {
    let server = Server::start().await;
    let mut event = Event::with(&server, 3, json!({"rounds": 2})).await;
    event.play_round().await;
    event.add(server.guest().await, "Late").await;
    let second = event.next_round().await;
    assert_eq!(second.iter().map(|it| list(&it["game_ids"]).len()).collect::<Vec<_>>(), [1, 1]);
    let later = event.enter(&server.guest().await, "Later").await.refused(403, "entry_closed");
    assert_eq!(later["details"]["why"], "last_round");
}

#[tokio::test]
async fn many_presses_at_once_start_one_round_whose_boards_share_a_fresh_house() {
    let server = Server::start().await;
    let fresh = json!({"house_id": null, "fresh_house": "small", "rounds": 2});
    let event = Event::with(&server, 4, fresh).await;
    for answer in join_all((0..4).map(|_| event.order("/rounds", json!({"round": 1})))).await {
        assert_eq!(answer.ok()["round"], 1);
    }
    event.order("/rounds", json!({})).await.refused(409, "round_in_play");
    assert_eq!(server.count("SELECT count(*) FROM games").await, 2);
    for pairing in [1, 2] {
        event.order("/rulings", json!({"pairing": pairing})).await.ok();
    }
    // A press that was slow to arrive.
    assert_eq!(event.order("/rounds", json!({"round": 1})).await.ok()["round"], 1);
    event.next_round().await;
    let houses = column(&event.look().await["pairings"], "/house_id");
    assert!(houses[0] == houses[1] && houses[2] == houses[3] && houses[0] != houses[2], "{houses}");
}

#[tokio::test]
async fn with_a_start_time_the_rounds_begin_by_themselves_and_reach_every_socket() {
    let server = Server::start().await;
    let starts_at = jiff::Timestamp::now();
    let mut event = Event::with(&server, 0, json!({"rounds": 2, "starts_at": starts_at})).await;
    let (one, other) = (server.guest().await, server.guest().await);
    let (mut program, mut page) = (one.connect().await, other.open_page().await);
    event.add(one, "A").await;
    event.add(other, "B").await;
    let game_id = program.next("snapshot").await["game"]["id"].take();
    assert_eq!(program.next("in_tournament").await["tournament_id"], event.id);
    let summons = page.next("game_ready").await;
    assert_eq!((&summons["game_id"], &summons["timed"]), (&game_id, &json!(true)));
    for round in 0..2 {
        let now = event.once(|it| it["pairings"][round]["game_ids"][0].is_string()).await;
        event.play(&now["pairings"][round], 1).await;
    }
    event.once(|it| it["status"] == "finished").await;
}

#[tokio::test]
async fn a_rated_one_is_between_accounts_in_a_house_that_nobody_has_seen() {
    let server = Server::start().await;
    let mut event = Event::with(&server, 0, json!({"rated": true})).await;
    event.enter(&server.guest().await, "Guest").await.refused(403, "account_required");
    for name in ["Fox", "Owl"] {
        assert_eq!(event.add(server.account(name).await, "Somebody else").await, name);
    }
    let pairing = &event.next_round().await[0];
    assert_ne!(pairing["house_id"], "five-rooms");
    let award = json!({"pairing": 1, "winner_id": event.players[0].id});
    event.order("/rulings", award).await.refused(422, "bad_terms");
    let mut game = event.sit(pairing).await;
    game.both_move().await;
    game.sheriff.send(game.message("resign")).await;
    game.swap().await;
    game.both_move().await;
    game.gangster.ask(game.message("resign"), "ended").await;
    let rows = &event.once(|it| it["status"] == "finished").await["standings"];
    let rating = |row: usize| rows[row]["player"]["rating"]["value"].as_f64().unwrap();
    assert!(rating(0) > 1500.0 && rating(1) < 1500.0, "{rows}");
}

#[tokio::test]
async fn terms_that_cannot_be_met_are_refused_with_their_cause() {
    let server = Server::start().await;
    let maker = server.guest().await;
    let make = async |changes| maker.post("/tournaments", terms(changes)).await;
    for (why, changes) in [
        ("system", json!({"system": "knockout"})),
        ("rounds", json!({"rounds": 0})),
        ("rounds", json!({"rounds": 31})),
        ("minutes", json!({"system": "arena", "minutes": 0})),
        ("starts_at", json!({"starts_at": "2020-01-01T00:00:00Z"})),
        ("rated_arena", json!({"system": "arena", "rated": true})),
        ("house", json!({"fresh_house": "small"})),
        ("house", json!({"house_id": null})),
    ] {
        assert_eq!(make(changes).await.refused(422, "bad_terms")["details"]["why"], why);
    }
    make(json!({"name": " "})).await.refused(422, "bad_name");
    make(json!({"clock": minutes(0)})).await.refused(422, "bad_clock");
    make(json!({"house_id": "nowhere"})).await.refused(404, "house_not_found");
    for _ in 0..20 {
        make(json!({})).await.ok();
    }
    make(json!({})).await.refused(409, "too_many");
    let lonely = Event::with(&server, 1, json!({})).await;
    lonely.order("/rounds", json!({})).await.refused(409, "too_few_players");
}

#[tokio::test]
async fn all_boards_of_a_round_share_one_head_start_in_a_chosen_house_or_a_fresh_one() {
    let server = Server::start().await;
    for house in [json!({"house_id": "cottage"}), json!({"house_id": null, "fresh_house": "small"})]
    {
        let mut changes = house;
        changes["head_start"] = json!(true);
        let (event, mut openings) = (Event::with(&server, 4, changes).await, Vec::new());
        for pairing in event.next_round().await {
            let game = server.get(&format!("/games/{}", text(&pairing["game_ids"][0]))).await;
            openings.push(game["opening"].clone());
        }
        assert!(openings.len() == 2 && openings[0] == openings[1] && openings[0] != json!([]));
    }
}
