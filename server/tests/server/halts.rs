//! A tournament's games that stand still, because they are paused or wait for a player, and rulings.

use crate::support::*;

/// A Swiss of two that is run by hand, whose round has begun.
struct Round {
    path: String,
    organiser: Person,
    gangster: Person,
    sheriff: Person,
    game_id: String,
}

impl Round {
    async fn begin(server: &Server, clock: Value) -> Round {
        let organiser = server.guest().await;
        let terms = json!({"name": "Cup", "system": "swiss", "rounds": 2, "house_id": "five-rooms", "clock": clock});
        let id = text(&organiser.post("/tournaments", terms).await.ok()["id"]);
        let path = format!("/tournaments/{id}");
        let mut players = [server.guest().await, server.guest().await];
        for (player, name) in players.iter().zip(["Anna", "Boris"]) {
            player.post(&format!("{path}/players"), json!({"name": name})).await.ok();
        }
        let begun = organiser.post(&format!("{path}/rounds"), json!({})).await.ok();
        let pairing = &begun["pairings"][0];
        players.sort_by_key(|player| pairing["player_ids"][0] != player.id);
        let [gangster, sheriff] = players;
        Round { path, organiser, gangster, sheriff, game_id: text(&pairing["game_ids"][0]) }
    }

    async fn sit(&self) -> Game {
        let (gangster, sheriff) = (self.gangster.open_page().await, self.sheriff.open_page().await);
        let mut game = Game { id: self.game_id.clone(), version: 0, plies: 0, gangster, sheriff };
        game.gangster.watch(&game.id).await;
        game.sheriff.watch(&game.id).await;
        game
    }

    async fn set_paused(&self, paused: bool) {
        self.organiser.call("PATCH", &self.path, json!({"paused": paused})).await.ok();
    }

    async fn rule(&self, winner: Option<&Person>) {
        let ruling = json!({"pairing": 1, "winner_id": winner.map(|winner| &winner.id)});
        self.organiser.post(&format!("{}/rulings", self.path), ruling).await.ok();
    }
}

fn awaits(role: &str) -> impl Fn(&Value) -> bool {
    let awaited = json!({"gangster": role == "gangster", "sheriff": role == "sheriff"});
    move |message| message["presence"]["awaited"] == awaited
}

fn first_legal_move(game: &Value) -> Value {
    json!({"type": "move", "game_id": game["id"], "version": game["version"], "wall": game["legal"][0]})
}

const AWAITED_GAMES: &str =
    "SELECT count(*) FROM games WHERE reason IS NULL AND (gangster_awaited OR sheriff_awaited)";

#[tokio::test]
async fn a_pause_keeps_its_clocks_through_a_kill_and_refuses_moves() {
    let mut server = Server::process().await;
    let round = Round::begin(&server, minutes(3)).await;
    let mut game = round.sit().await;
    game.play(&CLASSIC[..2]).await;
    let (mut spectator, _) = server.spectator(&game.id).await;
    round.set_paused(true).await;
    let stopped = spectator.next("clock").await["clock"].take();
    assert_eq!(stopped["running"], Value::Null);
    assert!(stopped["gangster_ms"].as_u64() < Some(180_000));
    spectator.until("presence", |it| it["presence"]["paused"] == true).await;

    server.restart().await;
    let seen = game.reconnect().await;
    assert_eq!(
        (&seen["presence"]["paused"], &seen["clock"]["running"]),
        (&json!(true), &json!(null))
    );
    // The turn's time is stored in whole milliseconds.
    assert_eq!(seen["clock"], stopped);
    assert_eq!(game.gangster.refusal(first_legal_move(&seen)).await, "clocks_paused");

    round.set_paused(false).await;
    game.sheriff.until("clock", |it| it["clock"]["running"] == "gangster").await;
    game.play(&CLASSIC[2..4]).await;
}

#[tokio::test]
async fn a_second_game_that_begins_in_a_pause_is_paused() {
    let server = Server::start().await;
    let round = Round::begin(&server, Value::Null).await;
    let mut game = round.sit().await;
    round.set_paused(true).await;
    game.gangster.send(game.message("resign")).await;
    let second = game.swap().await;
    assert_eq!(second["presence"]["paused"], true);
    assert_eq!(game.gangster.refusal(first_legal_move(&second)).await, "clocks_paused");
    round.set_paused(false).await;
    game.play(&CLASSIC[..2]).await;
}

#[tokio::test]
async fn a_game_waits_through_a_kill_for_a_mover_who_comes_back_on_another_device() {
    let mut server = Server::process().await;
    let round = Round::begin(&server, minutes(3)).await;
    let mut game = round.sit().await;
    game.play(&CLASSIC[..2]).await;
    drop(game.gangster);
    let stopped = game.sheriff.next("clock").await["clock"].take();
    let told = game.sheriff.until("presence", awaits("gangster")).await;
    assert_eq!(
        (&stopped["running"], &told["presence"]["claim_in_ms"]),
        (&json!(null), &json!(null))
    );
    eventually(async || server.count(AWAITED_GAMES).await == 1).await;

    server.restart().await;
    let mut sheriff = round.sheriff.open_page().await;
    let seen = sheriff.watch(&game.id).await;
    assert!(awaits("gangster")(&seen));
    assert_eq!(seen["clock"], stopped);

    let mut gangster = round.gangster.open_page().await;
    assert_eq!(gangster.watch_inbox().await["items"][0]["game_id"], game.id);
    assert_eq!(gangster.watch(&game.id).await["clock"]["running"], "gangster");
    eventually(async || server.count(AWAITED_GAMES).await == 0).await;
}

#[tokio::test]
async fn the_inbox_calls_a_player_back_to_a_tournaments_game_whoever_is_to_move() {
    let server = Server::start().await;
    let round = Round::begin(&server, minutes(3)).await;
    let mut game = round.sit().await;
    game.play(&CLASSIC[..2]).await;
    assert!(round.sheriff.inbox().await.is_empty());
    drop(game.sheriff);
    game.gangster.until("presence", |it| it["presence"]["present"]["sheriff"] == false).await;
    assert_eq!(round.sheriff.inbox().await, [format!("started {}", game.id)]);
}

#[tokio::test]
async fn a_socket_that_stops_answering_stops_the_clock_and_costs_no_time() {
    let server = Server::with(|config| config.waits.ping = ms(1500)).await;
    let round = Round::begin(&server, minutes(3)).await;
    let mut game = round.sit().await;
    game.play(&CLASSIC[..1]).await;
    // A socket answers pings only while it is read, and the Gangster's is not read from here on.
    game.sheriff.cross(&game.id, 1, CLASSIC[1]).await;
    game.sheriff.until("presence", awaits("gangster")).await;
    let clock = game.sheriff.watch(&game.id).await["clock"].take();
    assert_eq!(clock["running"], Value::Null);
    // A gateway reports a dead socket only when it gives that up.
    if std::env::var_os("TEST_NATS").is_none() {
        assert_eq!(clock["gangster_ms"], 180_000);
    }
}

#[tokio::test]
async fn a_game_that_nobody_is_at_leaves_memory_and_ends_at_the_outer_limit() {
    for clock in [minutes(3), Value::Null] {
        let mut server = Server::with(|config| config.waits.first_move = ms(10)).await;
        let round = Round::begin(&server, clock).await;
        let mut game = round.sit().await;
        game.play(&CLASSIC[..1]).await;
        drop(game);
        let both_awaited = "SELECT count(*) FROM games WHERE gangster_awaited AND sheriff_awaited";
        eventually(async || server.count(both_awaited).await == 1).await;
        eventually(async || server.metric("matches").await == 0).await;
        let path = format!("/games/{}", round.game_id);
        assert_eq!(server.get(&path).await["result"], Value::Null);

        let config = server.stop().await.unwrap();
        let day = 86_400_000;
        server.sql(&format!("UPDATE games SET wake_at = wake_at - {day}, halt_changed_at = halt_changed_at - {day}")).await;
        server.run_here(config).await;
        let forfeit = json!({"winner": "gangster", "reason": "abandoned"});
        eventually(async || server.get(&path).await["result"] == forfeit).await;
    }
}

#[tokio::test]
async fn rulings_are_shown_found_and_recorded_as_rulings() {
    let server = Server::start().await;
    let round = Round::begin(&server, minutes(3)).await;
    let mut game = round.sit().await;
    game.play(&CLASSIC[..2]).await;
    round.rule(Some(&round.sheriff)).await;
    let won = json!({"winner": "sheriff", "reason": "ruling"});
    assert_eq!(game.both("ended").await["result"], won);
    game.swap().await;
    round.rule(None).await;
    let called_off = json!({"winner": null, "reason": "ruling"});
    assert_eq!(game.both("ended").await["result"], called_off);

    let own = format!("player={}", round.gangster.id);
    let pair = format!("{own}&opponent={}", round.sheriff.id);
    for search in ["", "result=ruling", &own, &pair, &format!("{own}&result=ruling")] {
        let found = server.get(&format!("/games?{search}")).await;
        assert_eq!(column(&found["items"], "/result"), json!([called_off, won]), "{search}");
    }
    for reason in ["resigned", "aborted"] {
        assert_eq!(server.get(&format!("/games?result={reason}")).await["items"], json!([]));
    }

    let reader = server.stranger();
    let zip = reader.get(&format!("{}/games.zip", round.path)).await.bytes;
    let listed = reader.upload("/records/zip", zip).await.ok()["items"].take();
    assert_eq!(column(&listed, "/result"), json!([won, called_off]));
    for (index, last_line) in
        ["Sheriff wins, ruling", "aborted by the organiser"].iter().enumerate()
    {
        let record = text(&listed[index]["text"]);
        assert!(record.ends_with(&format!("Result: {last_line}\n")), "{record}");
        let opened = reader.upload("/records", record).await.ok();
        assert_eq!(opened["game"]["result"], listed[index]["result"]);
    }
    let refusal = reader.upload("/records/zip", "PK\x03\x04").await.refused(422, "bad_zip");
    assert_eq!(refusal["details"]["why"], "damaged");
}

#[tokio::test]
async fn a_removed_player_forfeits_and_is_not_said_to_have_resigned() {
    let server = Server::start().await;
    let round = Round::begin(&server, minutes(3)).await;
    let mut game = round.sit().await;
    game.play(&CLASSIC[..2]).await;
    round.set_paused(true).await;
    let seat = format!("{}/players/{}", round.path, round.sheriff.id);
    round.organiser.call("DELETE", &seat, Value::Null).await;
    for _ in 0..2 {
        assert_eq!(game.gangster.next("ended").await["result"]["reason"], "abandoned");
    }
}
