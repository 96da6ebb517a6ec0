//! A server that pauses, and keeps its sockets open.

use crate::support::*;

const PAUSED: &str = "Server paused, clocks stopped";

#[test]
fn a_move_made_in_a_pause_lands_once_and_a_line_of_chat_is_kept() {
    let server = Server::start();
    let gateway = Gateway::in_front_of(&server);
    let (host, guest) = (gateway.guest("Host"), gateway.guest("Guest"));
    let ([gangster, sheriff], _) = start_game(&host, &guest, &["--clock", "5+3"]);
    play([&gangster, &sheriff], &CLASSIC_GAME[..2]);
    gangster.sees("Your move");

    gateway.set(Mode::Paused);
    gangster.sees(PAUSED).crosses(8);
    gateway.has_withheld("move");
    gangster.sees("Crossing wall 8");
    sheriff.sees(PAUSED).types("cStill there\r?").sees("Still there?_");
    gateway.set(Mode::Open);
    sheriff.stops_seeing(PAUSED).types("\r");
    gangster.sees("Still there?").sees("3.  8").sees("The Sheriff is to move");

    gateway.set(Mode::Interrupted);
    sheriff.sees(PAUSED).crosses(5).sees("Crossing wall 5");
    gangster.sees(PAUSED);
    gateway.set(Mode::Open);
    play([&gangster, &sheriff], &CLASSIC_GAME[4..]);
    sheriff.sees(ESCAPE).sees("11.  9 D");
}

#[test]
fn a_lobby_is_asked_for_again_only_if_it_was_certainly_not_opened() {
    let server = Server::start();
    let gateway = Gateway::in_front_of(&server);
    let host = gateway.guest("Host");

    gateway.set(Mode::Paused);
    let patient = host.opens(&["host", "--private"]);
    gateway.has_withheld("create_lobby");
    patient.sees(PAUSED);
    gateway.set(Mode::Open);
    patient.link();
    assert_eq!(server.stored_lobbies(), 1);

    gateway.set(Mode::Silent);
    let mut untold = host.opens(&["host", "--private"]);
    gateway.has_withheld("lobby_created");
    gateway.set(Mode::Open);
    assert_eq!(untold.exits(), 1);
    untold.sees("may not have been done");
    assert_eq!(server.stored_lobbies(), 2);

    gateway.set(Mode::Interrupted);
    let mut told = host.opens(&["host", "--private"]);
    assert_eq!(told.exits(), 1);
    told.sees("may not have been done");
}
