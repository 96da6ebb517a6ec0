//! Against a server that has no inbox, challenges, slow games or tournaments.

use crate::support::*;

const TOO_OLD: &str = "This server runs an older version";

#[test]
fn what_it_would_ignore_is_refused_before_any_lobby_is_opened() {
    let server = OldServer::start();
    let (ann, bob) = (server.guest("Ann"), server.guest("Bob"));
    let challenge = ["challenge", &bob.id()];
    for args in
        [&challenge[..], &["inbox"], &["players"], &["settings"], &["leaderboard", "--bots"]]
    {
        assert!(ann.fails(args).contains(TOO_OLD), "{args:?}");
    }
    let mut hosting = ann.opens(&["host", "--days", "3"]);
    assert_eq!(hosting.exits(), 1);
    hosting.sees(TOO_OLD);

    let lobby = ann.opens(&[]);
    lobby.sees("Nobody is waiting").types("i").sees(TOO_OLD);
    lobby.types("h").sees("‹ No clock ›").types(DOWN).types(DOWN).types(LEFT).sees("‹ 15+10 ›");
}

#[test]
fn every_way_to_a_tournament_says_that_there_are_none() {
    const NONE: &str = "older version, without tournaments";
    let server = OldServer::start();
    let ann = server.guest("Ann");
    for args in [&["tournaments"][..], &["tournament", "482913"], &["tournament", "k3"]] {
        assert!(ann.fails(args).contains(NONE), "{args:?}");
    }
    ann.opens(&[]).sees("Nobody is waiting").types("t").sees(NONE).sees("Host a game");
}

#[test]
fn a_game_that_begins_elsewhere_is_let_go_of_and_can_then_be_played() {
    let server = OldServer::start();
    let (ann, bob) = (server.guest("Ann"), server.guest("Bob"));
    let host = ann.opens(&[]);
    host.sees("Host a game").types("h").sees("Watchers").types(DOWN).types(RIGHT);
    let link = host.types(&DOWN.repeat(3)).types(RIGHT).types("\r").link();
    host.types("q").sees("stays open").types("r").sees("no passing");

    let guest = bob.opens(&["join", &link]);
    host.sees("A game of yours has begun");
    guest.sees("away");
    host.types("g");
    play([&host, &guest], &CLASSIC_GAME);
    host.sees(ESCAPE).types("p").sees("Sheriff: won 0, lost 1").types("c").sees(TOO_OLD);
}
