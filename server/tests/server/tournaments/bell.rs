//! Rounds and duels that are stopped before their end.

use super::*;

fn points(tournament: &Value) -> Value {
    column(&tournament["standings"], "/points")
}

#[tokio::test]
async fn a_round_in_which_no_duel_was_finished_counts_for_nothing_whoever_ends_it() {
    let server = Server::start().await;
    for way in ["bell", "operator", "rulings"] {
        let event = Event::with(&server, 5, json!({"rounds": 2})).await;
        event.play_round().await;
        let before = event.look().await;
        let pairings = event.next_round().await;
        event.sit(&pairings[0]).await.play(&CLASSIC).await;
        match way {
            "bell" => drop(event.order("/end", json!({})).await.ok()),
            "operator" => drop(server.operate(&["end-tournament", &event.id]).await.unwrap()),
            _ => {
                for duel in &pairings[..2] {
                    event.order("/rulings", json!({"pairing": duel["number"]})).await.ok();
                }
            }
        }
        let after = event.once(|it| it["status"] == "finished").await;
        assert_eq!(after["standings"], before["standings"], "{way}");
        let last = json!(list(&after["pairings"])[3..]);
        assert_eq!(column(&last, "/points"), json!([[0, 0], [0, 0], [0]]), "{way}");
        assert_eq!(column(&last, "/void"), json!([true, true, true]), "{way}");
    }
}

#[tokio::test]
async fn once_a_duel_is_finished_those_that_are_called_off_score_like_the_bye() {
    let server = Server::start().await;
    let event = Event::with(&server, 5, json!({})).await;
    let pairings = event.next_round().await;
    event.play(&pairings[0], 2).await;
    let after = event.order("/end", json!({})).await.ok();
    assert_eq!(column(&after["pairings"], "/decided"), json!(["played", "called_off", "bye"]));
    assert_eq!(points(&after), json!([2, 1, 1, 1, 0]));
    assert_eq!(column(&after["standings"], "/rank"), json!([1, 2, 2, 2, 5]));
}

#[tokio::test]
async fn a_void_round_gives_no_places_until_a_correction_makes_it_count() {
    let mut server = Server::start().await;
    let event = Event::with(&server, 5, json!({})).await;
    let pairings = event.next_round().await;
    event.order("/end", json!({})).await.ok();
    server.restart().await;
    assert_eq!(points(&event.look().await), json!([0, 0, 0, 0, 0]));
    let own = server.get(&format!("/tournaments?player={}", event.players[0].id)).await;
    assert_eq!(
        (&own["items"][0]["id"], &own["items"][0]["rank"]),
        (&json!(event.id), &json!(null))
    );
    assert_eq!(points(&event.correct(&pairings[0], [2, 0]).await), json!([2, 1, 1, 1, 0]));
}

#[tokio::test]
async fn without_its_organiser_a_round_that_nobody_came_to_crowns_no_bye() {
    let server = Server::with(|config| config.waits.first_move = ms(100)).await;
    let event = Event::with(&server, 3, json!({"clock": minutes(3)})).await;
    event.next_round().await;
    event.change(json!({"paused": true})).await.ok();
    event.organiser.call("DELETE", "/me", json!({})).await.ok();
    eventually(async || server.get(&event.path("")).await["status"] == "finished").await;
    assert_eq!(points(&server.get(&event.path("")).await), json!([0, 0, 0]));
}
