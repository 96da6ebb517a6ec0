//! Tables and entrants on a socket.

use super::*;

fn watch(event: &Event, offset: u32, limit: u32) -> Value {
    json!({"type": "watch_tournament", "tournament_id": event.id, "offset": offset, "limit": limit})
}

#[tokio::test]
async fn a_table_comes_a_page_at_a_time_and_at_most_once_a_round() {
    let round = ms(200);
    let server = Server::with(|config| config.waits.tick = round).await;
    let mut event = Event::with(&server, 0, json!({})).await;
    let mut socket = server.stranger().connect().await;
    socket.ask(watch(&event, 2, 3), "tournament").await;
    for number in 0..20 {
        event.add(server.guest().await, &format!("P{number}")).await;
    }
    let last = socket.until("tournament", |it| it["tournament"]["players"] == 20).await;
    assert_eq!(column(&last["tournament"]["standings"], "/player/name"), json!(["P2", "P3", "P4"]));
    let sent_at = |it: &Value| text(&it["tournament"]["now"]).parse::<jiff::Timestamp>().unwrap();
    let times: Vec<_> = socket.all("tournament").await.iter().map(sent_at).collect();
    let is_spaced = |two: &[jiff::Timestamp]| two[0] + round <= two[1];
    assert!(times.len() > 1 && times.windows(2).all(is_spaced), "{times:?}");

    let page = server.get(&event.path("?offset=18&limit=5")).await;
    assert_eq!(column(&page["standings"], "/player/name"), json!(["P18", "P19"]));
}

#[tokio::test]
async fn anybody_can_follow_a_player_through_the_rounds() {
    let server = Server::start().await;
    let event = Event::with(&server, 4, json!({"rounds": 2})).await;
    let (mut socket, star) = (server.stranger().connect().await, &event.players[0]);
    let follow = json!({"type": "watch_entrant", "tournament_id": event.id, "player_id": star.id});
    assert!(socket.ask(follow, "entrant").await["entrant"]["pairing"].is_null());
    for round in 1..=2 {
        event.play_round().await;
        let told =
            socket.until("entrant", |it| it["entrant"]["standing"]["points"] == 2 * round).await;
        assert_eq!(told["entrant"]["pairing"]["round"], round);
    }
    let first = server.get(&event.path(&format!("/pairings?player={}&limit=1", star.id))).await;
    let rest = format!("/pairings?player={}&after={}", star.id, text(&first["next"]));
    assert_eq!(column(&server.get(&event.path(&rest)).await["items"], "/round"), json!([2]));
    let nowhere = json!({"type": "watch_tournament", "tournament_id": "nowhere"});
    assert_eq!(socket.refusal(nowhere).await, "tournament_not_found");
}
