//! Quick pairing.

use crate::support::*;

async fn wait_for(person: &Person, clock: Value) -> Connection {
    let mut socket = person.connect().await;
    socket
        .ask(
            json!({"type": "quick_pair", "clock": clock, "rated": false, "ref": "mine"}),
            "seeking",
        )
        .await;
    socket
}

/// The ids of the two who are paired when `person` asks.
async fn pair(person: &Person, clock: Value) -> [String; 2] {
    let paired =
        person.connect().await.ask(json!({"type": "quick_pair", "clock": clock}), "snapshot").await;
    ["gangster", "sheriff"].map(|role| text(&paired["game"]["players"][role]["id"]))
}

#[tokio::test]
async fn people_on_the_same_clock_get_a_duel_in_a_fresh_house() {
    let server = Server::start().await;
    let mut slow = wait_for(&server.guest().await, minutes(10)).await;
    let mut quick = wait_for(&server.guest().await, minutes(3)).await;
    assert!(pair(&server.guest().await, minutes(3)).await.contains(&quick.person.id));
    let paired = quick.next("snapshot").await;
    assert_eq!((&paired["ref"], &paired["game"]["duel"]["game"]), (&json!("mine"), &json!(1)));
    assert!(catchme_houses::get(&text(&paired["game"]["house_id"])).is_none());
    assert_eq!(
        slow.ask(json!({"type": "cancel_pairing"}), "seek_closed").await["reason"],
        "cancelled"
    );
    wait_for(&server.guest().await, minutes(10)).await;
}

#[tokio::test]
async fn distant_ratings_meet_only_once_the_window_has_widened() {
    let server = Server::start().await;
    let master = server.account("Fox").await;
    let pupil = server.guest().await;
    server.sql("UPDATE players SET rating = 1900 WHERE name = 'Fox'").await;
    let mut waiting = wait_for(&master, minutes(3)).await;
    let _pupil = wait_for(&pupil, minutes(3)).await;
    assert!(waiting.next("snapshot").await.to_string().contains(&pupil.id));
}

#[tokio::test]
async fn nobody_is_paired_with_a_bot_themselves_or_somebody_they_blocked() {
    let server = Server::with(|config| config.waits.computer_offer = ms(0)).await;
    let bot = server
        .stranger()
        .sign("/accounts", json!({"name": "Beep", "password": PASSWORD, "bot": true}))
        .await;
    let (person, pest) = (server.guest().await, server.guest().await);
    person.ignore(&pest, "blocked").await;
    let _others = (wait_for(&bot, minutes(3)).await, wait_for(&pest, minutes(3)).await);
    let mut first_tab = wait_for(&person, minutes(3)).await;
    let mut second_tab = wait_for(&person, minutes(3)).await;
    first_tab.next("seek_closed").await;
    assert_eq!(second_tab.next("computer_offered").await["level"], 3);

    let lobby = second_tab.host(json!({})).await;
    assert_eq!(pest.connect().await.join_refusal(&lobby).await, "blocked");
}
