//! What moves from a guest to the account that they sign in to.

use super::*;
use crate::puzzles::Known;

/// Returns its path.
async fn organise(organiser: &Person) -> String {
    let terms = json!({"name": "Circle", "system": "swiss", "rounds": 3, "clock": null, "house_id": "five-rooms"});
    format!("/tournaments/{}", text(&organiser.post("/tournaments", terms).await.ok()["id"]))
}

async fn enter(event: &str, players: &[&Person]) {
    for player in players {
        player.post(&format!("{event}/players"), json!({})).await.ok();
    }
}

/// The player's state in the tournament, or null without a seat.
async fn state_in(event: &str, player: &Person) -> Value {
    player.get(&format!("{event}/players/{}", player.id)).await.ok()["standing"]["state"].clone()
}

async fn is_in(game_id: &str, player: &Person) -> bool {
    let game = player.get(&format!("/games/{game_id}")).await.ok();
    ["gangster", "sheriff"].iter().any(|role| game["players"][role]["id"] == player.id)
}

/// How much of each kind of thing is the player's.
async fn belongings(player: &Person) -> Value {
    let count = async |path: &str| player.get(path).await.ok()["items"].as_array().unwrap().len();
    let id = &player.id;
    json!({
        "houses": count(&format!("/houses?author={id}")).await,
        "sets": count("/homework").await,
        "started": count("/homework?started=true").await,
        "tournaments": count(&format!("/tournaments?player={id}")).await,
        "games": count(&format!("/games?player={id}")).await,
        "followed": count("/me/following").await,
        "puzzles": player.get("/me/puzzles").await.ok()["solved"],
        "wins": player.get(&format!("/players/{id}/stats")).await.ok()["results"]["gangster"]["won"],
    })
}

#[tokio::test]
async fn nothing_moves_unless_the_guest_is_brought_and_then_everything_does() {
    let server = Server::start().await;
    for route in ["/sessions", "/recoveries"] {
        let (guest, other, name) = (server.guest().await, server.guest().await, &route[1..]);
        let mut made = server.stranger().post("/accounts", bringing(name)).await.ok();
        guest.upload("/houses", "AABBCC\nDDDEEE").await.ok();
        guest.post("/homework", json!({"title": "Own"})).await.ok();
        let set = text(&other.post("/homework", json!({"title": "Set"})).await.ok()["id"]);
        guest.post(&format!("/homework/{set}/pupils"), json!({"name": "Ann"})).await.ok();
        let [puzzle] = Known::easy(&server).await;
        puzzle.win_at(&guest, &puzzle.path).await;
        let (own_event, entered) = (organise(&guest).await, organise(&other).await);
        enter(&entered, &[&guest]).await;
        let mut game = Game::between(&guest, &other, json!({})).await;
        game.play(&CLASSIC).await;
        game.both("ended").await;
        guest.follow(&other).await;
        let all = belongings(&guest).await;
        assert!(all.as_object().unwrap().values().all(|count| count.as_u64() > Some(0)), "{all}");
        let nothing = belongings(&server.guest().await).await;

        for (bring_guest, guests, accounts) in [
            (json!(null), &all, &nothing),
            (json!(false), &all, &nothing),
            (json!(true), &nothing, &all),
        ] {
            let request = json!({"name": name, "password": PASSWORD, "new_password": PASSWORD,
                "recovery_code": made["recovery_code"], "bring_guest": bring_guest});
            made = guest.post(route, request).await.ok();
            let mut account = guest.with_token(&text(&made["token"]));
            account.id = text(&made["player"]["id"]);
            assert_eq!(&belongings(&guest).await, guests, "{route} {bring_guest}");
            assert_eq!(&belongings(&account).await, accounts, "{route} {bring_guest}");
            let (organiser, outsider) =
                if bring_guest == true { (&account, &guest) } else { (&guest, &account) };
            organiser.call("PATCH", &own_event, json!({"locked": true})).await.ok();
            outsider
                .call("PATCH", &own_event, json!({"locked": false}))
                .await
                .refused(403, "not_organiser");
        }
    }
}

#[tokio::test]
async fn games_in_play_move_with_their_seat_in_a_tournament_or_outside_one() {
    let server = Server::start().await;
    let (guest, other, fox) =
        (server.guest().await, server.guest().await, server.account("Fox").await);
    let event = organise(&other).await;
    enter(&event, &[&guest, &other]).await;
    let round = other.post(&format!("{event}/rounds"), json!({})).await.ok();
    let mut game = Game::between(&guest, &other, json!({"clock": minutes(10)})).await;
    game.play(&CLASSIC[..2]).await;

    guest.post("/sessions", bringing("Fox")).await.ok();
    assert!(is_in(&text(&round["pairings"][0]["game_ids"][0]), &fox).await);
    assert_eq!(
        (state_in(&event, &fox).await, state_in(&event, &guest).await),
        (json!("active"), json!(null))
    );
    game.gangster.person = fox;
    assert_eq!(game.reconnect().await["players"]["gangster"]["name"], "Fox");
    game.play(&CLASSIC[2..]).await;
}

#[tokio::test]
async fn a_game_that_cannot_move_stays_with_a_guest_who_can_come_back_to_it() {
    let (server, mut jar) = (Server::start().await, Jar::default());
    let fox = server.account("Fox").await;
    jar.become_guest(&server, "Emptied").await;
    jar.api(&server, "POST /sessions", bringing("Fox")).await.ok();
    assert!(jar.guests(&server).await.is_empty());

    let guest = jar.become_guest(&server, "Ann").await;
    let against_fox = Game::between(&guest, &fox, json!({})).await;
    let timed = json!({"clock": minutes(10)});
    let guests_own = Game::between(&guest, &server.guest().await, timed.clone()).await;
    let _foxs_own = Game::between(&fox, &server.guest().await, timed).await;
    jar.api(&server, "POST /sessions", bringing("Fox")).await.ok();
    assert!(is_in(&against_fox.id, &guest).await && is_in(&guests_own.id, &guest).await);
    jar.come_back(&server, &guest.id).await.ok();
    assert_eq!(server.count("SELECT count(*) FROM orders").await, 0);
}

#[tokio::test]
async fn an_account_that_is_in_the_tournament_already_ends_up_with_one_seat() {
    let server = Server::start().await;
    let (guest, other, fox) =
        (server.guest().await, server.guest().await, server.account("Fox").await);
    let mut events = Vec::new();
    for (early, late) in [(&guest, &fox), (&fox, &guest)] {
        let event = organise(&other).await;
        enter(&event, &[early, &other]).await;
        let round = other.post(&format!("{event}/rounds"), json!({})).await.ok();
        enter(&event, &[late]).await;
        events.push((event, text(&round["pairings"][0]["game_ids"][0])));
    }
    let (both_play, barred) = (organise(&other).await, organise(&other).await);
    enter(&both_play, &[&guest, &fox]).await;
    other.post(&format!("{both_play}/rounds"), json!({})).await.ok();
    enter(&barred, &[&guest, &fox]).await;
    other.call("DELETE", &format!("{barred}/players/{}", fox.id), json!({})).await.ok();

    // The second time is what an order does when it is obeyed again after a crash.
    for _ in 0..2 {
        guest.post("/sessions", bringing("Fox")).await.ok();
        let states =
            async |event| json!([state_in(event, &fox).await, state_in(event, &guest).await]);
        for (event, game_id) in &events {
            assert_eq!(states(event).await, json!(["active", "withdrawn"]));
            assert!(is_in(game_id, &fox).await);
        }
        assert_eq!(states(&both_play).await, json!(["active", "paused"]));
        assert_eq!(states(&barred).await, json!(["removed", "withdrawn"]));
    }
}

#[tokio::test]
async fn a_move_that_stops_halfway_is_finished_at_the_next_start() {
    let mut server = Server::process().await;
    let (guest, other, fox) =
        (server.guest().await, server.guest().await, server.account("Fox").await);
    let event = organise(&guest).await;
    enter(&event, &[&guest, &other]).await;
    let game = Game::between(&guest, &other, json!({})).await;
    server.sql("CREATE TRIGGER stuck BEFORE INSERT ON entrants BEGIN SELECT raise(ABORT, 'stuck'); END").await;
    guest.post("/sessions", bringing("Fox")).await.ok();
    assert_eq!(state_in(&event, &fox).await, json!(null));

    server.stop().await;
    server.sql("DROP TRIGGER stuck").await;
    server.spawn(&[]).await;
    eventually(async || is_in(&game.id, &fox).await).await;
    assert_eq!(state_in(&event, &fox).await, "active");
    fox.post(&format!("{event}/rounds"), json!({})).await.ok();
}

#[tokio::test]
async fn signing_in_is_no_way_round_a_block_and_leaves_no_invitation_open() {
    let server = Server::start().await;
    let (guest, other, fox) =
        (server.guest().await, server.guest().await, server.account("Fox").await);
    other.ignore(&guest, "blocked").await;
    let lobby = guest.connect().await.host(json!({"private": true})).await;
    guest.post("/sessions", bringing("Fox")).await.ok();
    assert_eq!(fox.connect().await.challenge_refusal(&other, json!({})).await["code"], "blocked");
    fox.get(&format!("/lobbies/{lobby}")).await.refused(404, "lobby_not_found");
}
