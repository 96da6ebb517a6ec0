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

/// A request for quick pairing at three minutes, with these fields besides.
fn search(mut fields: Value) -> Value {
    (fields["type"], fields["clock"]) = (json!("quick_pair"), minutes(3));
    fields
}

async fn searching(person: &Person, fields: Value) -> Connection {
    let mut socket = person.connect().await;
    socket.ask(search(fields), "seeking").await;
    socket
}

async fn game_found(person: &Person, fields: Value) -> Value {
    person.connect().await.ask(search(fields), "snapshot").await["game"].take()
}

async fn searches_shown_to(person: &Person) -> Value {
    person.get("/overview").await.ok()["searches"].take()
}

#[tokio::test]
async fn an_account_plays_a_guest_unrated_unless_it_insists() {
    let server = Server::start().await;
    let if_possible = || json!({"rated": true, "flexible": true});
    let mut strict = searching(&server.account("Owl").await, json!({"rated": true})).await;
    let mut guest = searching(&server.guest().await, json!({})).await;
    strict.ask(json!({"type": "cancel_pairing"}), "seek_closed").await;

    let game = game_found(&server.account("Fox").await, if_possible()).await;
    assert_eq!(guest.next("snapshot").await["game"]["id"], game["id"]);
    assert_eq!(game["duel"]["rated"], false);

    strict.ask(search(json!({"rated": true})), "seeking").await;
    assert_eq!(
        game_found(&server.account("Elk").await, if_possible()).await["duel"]["rated"],
        true
    );
}

#[tokio::test]
async fn a_search_and_an_open_lobby_meet_whichever_comes_first() {
    let server = Server::start().await;
    let mut host = server.guest().await.connect().await;
    let id = host.host(json!({"clock": minutes(3)})).await;
    // Without `flexible`, a search is for a duel in a fresh house and nothing else.
    let mut strict = searching(&server.guest().await, json!({})).await;
    let duel =
        json!({"clock": minutes(3), "house_id": null, "fresh_house": "medium", "duel": true});
    let mut duellist = server.guest().await.connect().await;
    let duel_id = duellist.host(duel).await;
    assert_eq!(strict.next("snapshot").await["game"]["id"], duel_id);

    assert_eq!(game_found(&server.guest().await, json!({"flexible": true})).await["id"], id);
    assert_eq!(host.next("snapshot").await["game"]["id"], id);
}

#[tokio::test]
async fn a_search_takes_no_lobby_that_its_player_might_not_want() {
    let server = Server::start().await;
    let (account, seeker) = (server.account("Fox").await, server.guest().await);
    let own_house = account.upload("/houses", "AAB\nCCB").await.ok()["id"].take();
    let mut host = account.connect().await;
    for mut terms in [
        json!({"private": true}),
        json!({"rated": true}),
        json!({"opening": [1, 4]}),
        json!({"house_id": own_house}),
    ] {
        terms["clock"] = minutes(3);
        host.host(terms).await;
    }
    host.host(json!({"clock": minutes(5)})).await;
    let pest = server.guest().await;
    seeker.ignore(&pest, "blocked").await;
    let mut blocked = pest.connect().await;
    blocked.host(json!({"clock": minutes(3)})).await;
    searching(&seeker, json!({"flexible": true})).await;
    assert_eq!(seeker.get("/overview").await.ok()["lobbies"].as_array().unwrap().len(), 4);
}

#[tokio::test]
async fn two_lobbies_for_the_same_game_become_one_game_with_the_roles_that_were_asked_for() {
    let server = Server::start().await;
    let offer = |role: &str| json!({"role": role, "or_join": true});
    let mut sheriffs = Vec::new();
    for _ in 0..2 {
        let mut host = server.guest().await.connect().await;
        sheriffs.push((host.host(offer("sheriff")).await, host));
    }
    for (id, mut host) in sheriffs {
        host.close_lobby(&id).await;
    }
    let mut host = server.guest().await.connect().await;
    let id = host.host(offer("random")).await;
    let mut guest = server.guest().await.connect().await;
    let joined =
        guest.ask(Connection::proposal("create_lobby", offer("sheriff")), "snapshot").await;
    assert_eq!(joined["game"]["id"], id);
    assert_eq!(joined["game"]["players"]["sheriff"]["id"], guest.person.id);
}

#[tokio::test]
async fn a_listed_search_is_joined_by_its_number_whatever_the_ratings() {
    let server = Server::start().await;
    let (master, guest) = (server.account("Fox").await, server.guest().await);
    server.sql("UPDATE players SET rating = 9000 WHERE name = 'Fox'").await;
    let mut page = guest.connect().await;
    page.ask(json!({"type": "watch_lobbies"}), "lobbies").await;
    let _waiting = searching(&master, json!({"rated": true, "flexible": true})).await;
    let lists = page.until("lobbies", |lists| lists["searches"] != json!([])).await;
    let listed = &lists["searches"][0];
    assert_eq!((&listed["player"]["name"], &listed["own"]), (&json!("Fox"), &json!(false)));
    assert_eq!(searches_shown_to(&master).await[0]["own"], true);
    game_found(&guest, json!({"search": listed["number"]})).await;
    page.until("lobbies", |lists| lists["searches"] == json!([])).await;
}

#[tokio::test]
async fn the_list_respects_hiding_blocks_and_classes() {
    let server = Server::start().await;
    let class = Classroom::with(&server, &["Ann", "Bob"]).await;
    let (shy, pest) = (server.guest().await, server.guest().await);
    shy.ignore(&pest, "blocked").await;
    let _waiting = (searching(&shy, json!({})).await, searching(&class.pupils[0], json!({})).await);
    let shown = async |person| column(&searches_shown_to(person).await, "/player/id");
    let stranger = server.stranger();
    assert_eq!(shown(&stranger).await, json!([shy.id]));
    assert_eq!(shown(&class.pupils[1]).await, json!([class.pupils[0].id]));
    assert_eq!(shown(&pest).await, json!([]));

    shy.call("PATCH", "/me/settings", json!({"hidden": true})).await.ok();
    assert_eq!(column(&searches_shown_to(&stranger).await, "/player"), json!([null]));
}

#[tokio::test]
async fn a_site_for_children_lists_searches_without_names() {
    let server = Server::with(|config| config.children = true).await;
    let _waiting = searching(&server.guest().await, json!({})).await;
    assert_eq!(column(&searches_shown_to(&server.stranger()).await, "/player"), json!([null]));
}

#[tokio::test]
async fn a_search_goes_on_from_socket_to_socket_and_leads_to_one_game() {
    let server = Server::with(|config| config.waits.host = ms(60_000)).await;
    let walker = server.guest().await;
    let first_page = searching(&walker, json!({})).await;
    let listed = searches_shown_to(&walker).await;
    drop(first_page);
    eventually(async || server.metric("sockets").await == 0).await;
    assert_eq!(searches_shown_to(&walker).await, listed);
    let _second_page = searching(&walker, json!({"resume": true})).await;
    assert_eq!(searches_shown_to(&walker).await, listed);

    let game = game_found(&server.guest().await, json!({})).await;
    let refused = walker.connect().await.ask(search(json!({"resume": true})), "error").await;
    assert_eq!(refused["code"], "already_paired");
    assert_eq!(refused["details"]["game_id"], game["id"]);
}

#[tokio::test]
async fn a_search_whose_player_does_not_come_back_leaves_the_list() {
    let server = Server::with(|config| config.waits.host = ms(50)).await;
    drop(searching(&server.guest().await, json!({})).await);
    eventually(async || searches_shown_to(&server.stranger()).await == json!([])).await;
}
