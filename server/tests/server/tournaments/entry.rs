//! Who can enter, and under which name.

use futures_util::future::join_all;

use super::*;

#[tokio::test]
async fn equal_names_are_told_apart_and_a_second_press_enters_nobody() {
    let server = Server::start().await;
    let mut event = Event::with(&server, 0, json!({"private": true})).await;
    for (typed, shown) in [("Маша", "Маша"), (" маша ", "маша 2"), ("Mаша", "Mаша 3")]
    {
        assert_eq!(event.add(server.guest().await, typed).await, shown);
    }
    let pupil = server.guest().await;
    event.enter(&pupil, " ").await.refused(422, "bad_name");
    for answer in join_all([event.enter(&pupil, "Петя"), event.enter(&pupil, "Петя")]).await
    {
        assert_eq!(answer.ok()["standing"]["player"]["name"], "Петя");
    }
    assert_eq!(event.look().await["players"], 4);
}

#[tokio::test]
async fn in_public_nobody_poses_as_an_account() {
    let server = Server::start().await;
    let mut event = Event::with(&server, 0, json!({})).await;
    let fox = server.account("Fox").await;
    assert_eq!(event.add(server.guest().await, "Fox").await, "Fox 2");
    assert_eq!(event.add(fox.clone(), "Owl").await, "Fox");
    let rename = event.organiser.call("PATCH", &event.seat(&fox), json!({"name": "Owl"})).await;
    rename.refused(403, "name_fixed");
}

#[tokio::test]
async fn bots_enter_only_where_they_are_allowed() {
    let server = Server::start().await;
    let bot = json!({"name": "Beep", "password": PASSWORD, "bot": true});
    let bot = server.stranger().sign("/accounts", bot).await;
    let closed = Event::with(&server, 0, json!({})).await.enter(&bot, "Beep").await;
    assert_eq!(closed.refused(403, "entry_closed")["details"]["why"], "bots");
    Event::with(&server, 0, json!({"bots": true})).await.enter(&bot, "Beep").await.ok();
}

#[tokio::test]
async fn a_round_robin_takes_sixteen_and_one_who_leaves_makes_room() {
    let server = Server::start().await;
    let event = Event::with(&server, 16, json!({"system": "round_robin"})).await;
    let (extra, leaver) = (server.guest().await, &event.players[0]);
    event.enter(&extra, "Extra").await.refused(409, "too_many");
    leaver.call("DELETE", &event.seat(leaver), json!({})).await.ok();
    let entrant = event.enter(&extra, "Extra").await.ok();
    assert_eq!(entrant["tournament"]["rounds"], 15);
}
