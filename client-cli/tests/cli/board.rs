//! What happens at the board besides moves: chat, offers, claims and duels.

use std::time::Duration;

use crate::support::*;

#[test]
fn chat_takebacks_resigning_and_a_rematch() {
    let server = Server::start();
    let (host, guest, watcher) = (server.guest("Host"), server.guest("Гость"), server.guest("Fan"));
    let ([gangster, sheriff], link) = start_game(&host, &guest, &[]);
    let spectator = watcher.opens(&["watch", &link]);
    sheriff.types("c").sees("Say:").types("удачи? q\r");
    gangster.sees("Гость: удачи? q");

    play([&gangster, &sheriff], &[1, 4]);
    sheriff.sees("2.  4 A").sees("t take back").types("t").sees("You have asked");
    gangster.sees("asks for").sees("n decline").types("n").stops_seeing("asks for");
    sheriff.stops_seeing("You have asked").sees("t take back").types("t");
    gangster.sees("asks for").sees("y accept").types("y");
    sheriff.stops_seeing("2.  4 A").crosses(2);

    gangster
        .sees("2.  2 B")
        .sees("r resign")
        .types("ry")
        .sees("the Gangster resigned")
        .sees("m rematch")
        .types("m");
    sheriff.sees("offers a").sees("y accept").types("y").sees("You are the Gangster").crosses(16);
    spectator.sees("1. 16 E").sees("(G) Гость");
    gangster.sees("Your move, Sheriff").sees("a call off").types("ay");
    spectator.sees("called off");

    let latecomer = watcher.opens(&["watch", &link]);
    latecomer.sees("the Gangster resigned").types("g").sees("called off");
}

#[test]
fn the_win_is_claimed_from_a_player_who_left() {
    let server = Server::with_waits(|waits| waits.claim = Duration::from_millis(200));
    let (host, guest) = (server.guest("Host"), server.guest("Guest"));
    let ([mut gangster, sheriff], _) = start_game(&host, &guest, &["--clock", "10+0"]);
    play([&gangster, &sheriff], &[1, 4]);
    gangster.sees("Your move").types("q").sees("Your clock will keep running").types("y");
    assert_eq!(gangster.exits(), 0);
    sheriff.sees("w claim the win").types("w").sees("wins by forfeit");
}

#[test]
fn a_rated_duel_goes_from_pairing_to_a_rating() {
    let server = Server::start();
    let people = ["First", "Second"].map(|name| {
        let person = server.guest(name);
        person.registers(name);
        person
    });
    let players = people.each_ref().map(|person| person.opens(&["pair", "--rated"]));
    let first_is_gangster =
        players[0].sees("You are the").screen_with("? help").contains("You are the Gangster");
    let [gangster, sheriff] = if first_is_gangster { [0, 1] } else { [1, 0] }.map(|i| &players[i]);
    for mover in [gangster, sheriff] {
        mover.sees("Rated duel, game 1 of 2").sees("Your move").types(DOWN).sees(" → ").types("\r");
    }
    gangster.sees("Your move").sees(" 2. ").sees("r resign").types("ry");
    gangster.sees("game 2 of 2").sees("Last game: The Sheriff");
    // Calling the second game off would lose it, so that is not offered.
    assert!(!gangster.screen_with("r resign").contains("call off"));
    gangster.types("r").sees("Resign this game?").types("y");
    sheriff.sees("won 2 +");
    let winner = &people[usize::from(first_is_gangster)];
    assert!(winner.runs_json(&["whoami"])["player"]["rating"]["value"].as_f64().unwrap() > 1500.0);
    assert!(winner.runs_json(&["leaderboard"])["items"].is_array());
}
