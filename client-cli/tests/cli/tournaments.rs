//! Listing, joining, playing and following tournaments.

use std::time::Duration;

use serde_json::json;

use crate::support::*;

/// Resigns the duel's first game or its second, once both players are at it.
#[track_caller]
fn resign(loser: &Terminal, winner: &Terminal, game: u8) {
    let title = format!("Tournament, game {game} of 2");
    winner.sees(&title);
    loser.sees(&title).sees("r resign").types("r").sees("Resign this game?").types("y");
}

/// Goes from a finished duel to the table, without waiting five seconds to be taken there.
#[track_caller]
fn return_to_table(terminal: &Terminal) -> &Terminal {
    terminal.sees("t tournament").types("t")
}

/// Ann and Bob, each on the tournament's page and in it.
fn enter_two(server: &Server, cup: &Organiser) -> [(Person, Terminal); 2] {
    ["Ann", "Bob"].map(|name| {
        let person = server.guest(name);
        let terminal = person.opens(&["join", &cup.code]);
        terminal.sees(&format!("You have joined as {name}"));
        (person, terminal)
    })
}

#[test]
fn a_pipe_lists_joins_and_prints_the_table() {
    let server = Server::start();
    let (cup, club) = (
        Organiser::of(&server, json!({})),
        Organiser::of(&server, json!({"name": "Secret club", "private": true})),
    );
    let (ann, nameless) = (server.guest("Ann"), server.stranger());
    let listed = ann.runs(&["tournaments"]);
    assert!(listed.contains("Class cup  Swiss  0 players") && !listed.contains("Secret"));

    assert!(nameless.runs(&["watch", &cup.link()]).contains(&format!("Code {}", cup.code)));
    assert_eq!(nameless.home().read_dir().unwrap().count(), 0, "reading made a guest");
    assert!(nameless.fails(&["join", &cup.code]).contains("--join --as NAME"));
    nameless.runs(&["tournament", &cup.link(), "--join", "--as", "{ $name } <b>"]);
    let table = ann.runs(&["join", &cup.code]);
    assert!(table.ends_with("Name\n{ $name } <b>\nAnn\n"), "{table}");
    let page = ann.pipes("", &["tournament", &cup.id, "--limit", "1"]);
    assert_eq!(page.stderr, b"For more, add --after 1\n");
    let rest = ann.runs_json(&["tournament", &cup.id, "--after", "1"]);
    assert_eq!(rest["standings"][0]["player"]["name"], "Ann");

    ann.runs(&["tournament", &club.code, "--join"]);
    assert!(ann.runs(&["tournaments", "--mine"]).contains("Secret club"));
    assert!(ann.fails(&["tournament", "12345"]).contains("No tournament has this code"));
    assert!(ann.fails(&["tournament", "nowhere"]).contains("There is no such tournament"));
}

#[test]
fn players_are_carried_through_every_game_and_back_to_the_table() {
    let server = Server::start();
    let cup = Organiser::of(&server, json!({"rounds": 2}));
    let (ann, bob) = (server.stranger(), server.guest("Bob"));
    let (first, second) = (ann.opens_lobby(), bob.opens(&["join", &cup.link()]));
    first.types("t").sees("▸ Class cup").types("c12\r").sees("No tournament has this code");
    first.types("\x7f\x7f").types(&cup.code).types("\r").sees("Press j to join").types("j");
    first.sees("Your name").types("\r").sees("Type a name").types("Ann\r");
    first.sees("You have joined as Ann");
    second.sees("You have joined as Bob").sees("2 players");

    cup.starts_round();
    resign(&first, &second, 1);
    resign(&first, &second, 2);
    // One stays at the finished board, and the other is taken back.
    second.sees("To the tournament").types(ESC).stops_seeing("To the tournament");
    first.sees("Ann: place 2, 0 points").sees("Waiting for the next round");
    let board = second.screen_with("t tournament");
    assert!(!board.contains("rematch"), "{board}");

    cup.starts_round();
    first.sees("game 1 of 2").sees("r resign").types("q").sees("You may lose").types("y");
    first.sees("Press g to go to the board").types("g");
    resign(&first, &second, 1);
    resign(&second, &first, 2);
    return_to_table(&first);
    return_to_table(&second).sees("Bob: place 1, 3 points").sees("The tournament is over");
    first.sees("The tournament is over").types("q").sees("‹ Current ›").types(RIGHT);
    first.sees("Place 2");
    assert!(ann.runs(&["tournaments", "--finished"]).contains("Class cup"));
}

#[test]
fn the_table_shows_who_is_missing_a_pause_and_results_that_were_not_played() {
    let server = Server::start();
    let cup = Organiser::of(&server, json!({"rounds": 2}));
    ["Ann", "Bob"].into_iter().for_each(|name| cup.seats(name));
    cup.starts_round();
    let visitor = server.guest("Cat");
    let terminal = visitor.opens(&["tournament", &cup.id]);
    terminal.sees("missing");
    cup.asks("PATCH", "", json!({"paused": true}));
    terminal.sees("clocks paused");
    cup.asks("PATCH", "", json!({"paused": false}));
    terminal.stops_seeing("clocks paused");
    cup.asks("POST", "/corrections", json!({"pairing": 1, "points": [2, 0], "forfeit": true}));
    terminal.sees("2–0 (forfeit)").stops_seeing("missing");
    cup.asks("POST", "/corrections", json!({"pairing": 1, "points": [1, 1]}));
    terminal.sees("1–1 (organiser's ruling)");
}

#[test]
fn a_latecomer_watches_pauses_resumes_and_leaves_in_russian() {
    let server = Server::start();
    let cup = Organiser::of(&server, json!({"rounds": 3}));
    (1..=16).for_each(|number| cup.seats(&format!("Ученик {number}")));
    cup.starts_round();
    let mut ann = server.guest("Аня");
    ann.locale = "ru_RU.UTF-8";
    let terminal = ann.opens(&["tournament", &cup.id]);
    terminal.sees("Тур 1 из 3").sees("Бухгольц").sees("Стр. 1 из 2").types("\r").sees("Вы зритель");
    terminal.sees("к турниру").types("е").sees("Нажмите j").types("о").sees("турнире: Аня_");
    terminal.types("\r").sees("17 игроков").types(RIGHT).sees("Стр. 2 из 2").sees("p пауза");
    terminal.types("з").sees("Вы на паузе").types("к").sees("Ждём следующего тура");
    terminal.types("ч").sees("Выйти из турнира?").types("д").sees("Вы вышли из турнира");
}

#[test]
fn a_pass_gives_a_seat_back_and_the_odd_player_out_is_told_of_the_bye() {
    let server = Server::start();
    let cup = Organiser::of(&server, json!({}));
    let lost = server.guest("Ann");
    lost.runs(&["join", &cup.code]);
    let pass = cup.asks("POST", "/passes", json!({"player_id": lost.id()}));
    let pass = format!("{}/join?code={}", server.url(), pass["code"].as_str().unwrap());
    let people = [server.stranger(), server.guest("Bob"), server.guest("Cat")];
    let terminals = [
        people[0].opens(&["join", &pass]),
        people[1].opens(&["join", &cup.code]),
        people[2].opens(&["join", &cup.id]),
    ];
    for (terminal, name) in terminals.iter().zip(["Ann", "Bob", "Cat"]) {
        terminal.sees(&format!("You have joined as {name}"));
    }
    cup.starts_round();
    let pairings = lost.runs_json(&["tournament", &cup.id])["pairings"].take();
    let bye = pairings.as_array().unwrap().iter().find(|it| it["player_ids"][1].is_null());
    for (terminal, person) in terminals.iter().zip(&people) {
        let is_out = bye.unwrap()["player_ids"][0] == person.id();
        terminal.sees(if is_out { "You have a bye" } else { "Tournament, game 1 of 2" });
    }
}

#[test]
fn whoever_cannot_enter_is_told_why() {
    let server = Server::start();
    let cup = Organiser::of(&server, json!({}));
    let (ann, account, late) = (server.guest("Ann"), server.stranger(), server.stranger());
    account.registers("Boris");
    let disguised = ["tournament", &cup.id, "--join", "--as", "Bob"];
    assert!(account.fails(&disguised).contains("plays under its own name"));
    assert!(server.bot("Robot").fails(&["join", &cup.id]).contains("Bots cannot enter"));
    let rated =
        json!({"rated": true, "house_id": null, "clock": {"initial_s": 300, "increment_s": 3}});
    let rated = Organiser::of(&server, rated);
    assert!(late.fails(&["join", &rated.code]).contains("needs an account"));

    cup.seats("Ann");
    let (terminal, seat) = (ann.opens(&["join", &cup.code]), format!("/players/{}", ann.id()));
    terminal.sees("You have joined as Ann 2");
    cup.asks("PATCH", &seat, json!({"state": "paused"}));
    terminal.sees("The organiser has paused you");
    cup.asks("DELETE", &seat, json!({}));
    terminal.sees("The organiser has removed you");
    cup.asks("PATCH", "", json!({"locked": true}));
    assert!(late.fails(&["join", &cup.code]).contains("has closed entry"));
    cup.asks("POST", "/end", json!({}));
    assert!(late.fails(&["join", &cup.link()]).contains("The tournament is over"));
}

#[test]
fn a_game_that_began_during_an_outage_opens_once_the_line_is_back() {
    let mut server = Server::start();
    let cup = Organiser::of(&server, json!({"rounds": 2}));
    let [(_ann, at_table), (_bob, at_board)] = enter_two(&server, &cup);
    cup.starts_round();
    (1..=2).for_each(|game| resign(&at_table, &at_board, game));
    at_board.sees("To the tournament").types(ESC).stops_seeing("To the tournament");
    return_to_table(&at_table).sees("Waiting for the next round");

    server.stop();
    let terminals = [at_table, at_board];
    terminals.iter().for_each(|it| it.sees("Reconnecting").signals("STOP"));
    server.resume();
    cup.starts_round();
    for terminal in &terminals {
        terminal.signals("CONT");
        terminal.sees("game 1 of 2").sees("r resign");
    }
}

#[test]
fn an_arena_pairs_again_but_lets_a_line_of_chat_be_finished() {
    let server = Server::start();
    let arena = Organiser::of(&server, json!({"system": "arena"}));
    let [(_ann, first), (_bob, second)] = enter_two(&server, &arena);
    arena.starts_round();
    resign(&first, &second, 1);
    second.sees("game 2 of 2").sees("c chat").types("cgood t").sees("good t_");
    resign(&first, &second, 2);
    first.sees("game 1 of 2");
    // At the new board, these letters would resign.
    second.sees("Esc, then g").types("ry").sees("good try_").types("\r");
    second.sees("game 1 of 2").sees("r resign");
}

#[test]
fn a_player_who_did_not_come_is_paused_and_can_resume() {
    let server = Server::with_waits(|waits| waits.first_move = Duration::from_millis(200));
    // With a start time, a tournament's games wait for nobody.
    let starts_at = jiff::Timestamp::now() + Duration::from_mins(10);
    let cup = Organiser::of(&server, json!({"rounds": 2, "starts_at": starts_at}));
    let ann = server.guest("Ann");
    ann.runs(&["join", &cup.code]);
    cup.seats("Bob");
    let audience = server.stranger();
    let table = audience.opens(&["watch", &cup.id]);
    cup.starts_round();
    table.sees("paused");
    let terminal = ann.opens(&["tournament", &cup.id]);
    terminal.sees("You are paused").types("rr").sees("Waiting for the next round");
}

#[test]
fn the_list_shows_a_tournament_that_was_made_after_it_was_opened() {
    let server = Server::start();
    let ann = server.guest("Ann");
    let list = ann.opens_lobby();
    list.types("t").sees("‹ Current ›").sees("Nothing found");
    Organiser::of(&server, json!({}));
    list.sees("▸ Class cup").types("\r").sees("Press j to join");
}

#[test]
fn a_review_says_why_it_must_wait() {
    let server = Server::start();
    let arena = Organiser::of(&server, json!({"system": "arena"}));
    let [(_ann, first), (bob, second)] = enter_two(&server, &arena);
    arena.starts_round();
    resign(&first, &second, 1);
    arena.asks("PATCH", &format!("/players/{}", bob.id()), json!({"state": "paused"}));
    resign(&first, &second, 2);
    first.sees("v review").types("v").sees("silent");
}
