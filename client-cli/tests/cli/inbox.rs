//! Being told of games, on whatever page, and working through them.

use crate::support::*;

#[test]
fn a_timed_game_calls_its_host_from_another_page_and_waits_for_them() {
    let server = Server::start();
    let (ann, bob) = (server.guest("Ann"), server.guest("Bob"));
    ann.runs(&["challenge", "Bob", "--clock", "5+3", "--role", "gangster"]);
    let host = ann.opens_lobby();
    host.types("r").sees("no passing");
    let guest = bob.opens(&["accept"]);
    host.sees("Press g: Your timed game with Bob is waiting!").has_rung().sees("no passing");
    guest.sees("The game waits for Ann.").sees("away");

    host.types("g").sees("You are the Gangster");
    guest.stops_seeing("The game waits").sees("The first move is due").has_rung();
    play([&host, &guest], &[1, 4]);
    host.sees("Your move").types("i").sees("Your clock will keep running").types("y");
    host.sees("Your turn: 5+3").sees("Press g:");
    guest.sees("away");
}

#[test]
fn a_timed_game_takes_its_host_from_the_lobby() {
    let server = Server::start();
    let (ann, bob) = (server.guest("Ann"), server.guest("Bob"));
    ann.runs(&["challenge", "Bob", "--clock", "5+3", "--role", "sheriff"]);
    let host = ann.opens_lobby();
    let _guest = bob.opens(&["accept"]);
    host.sees("You are the Sheriff").has_rung();
}

#[test]
fn one_key_goes_through_the_games_that_wait_and_only_the_one_on_screen_is_attended() {
    let server = Server::start();
    let ann = server.guest("Ann");
    let lobby = ann.opens_lobby();
    lobby.types("i");
    let opponents = [("Bob", "1"), ("Cy", "3")].map(|(name, days)| {
        let opponent = server.guest(name);
        ann.runs(&["challenge", name, "--days", days, "--role", "gangster"]);
        lobby.sees("Your challenges");
        let terminal = opponent.opens(&["accept"]);
        terminal.sees("You are the Sheriff").sees("away");
        lobby.sees(&format!("{name} has accepted your challenge."));
        (opponent, terminal)
    });
    let [(_, bob), (_, cy)] = &opponents;
    lobby.is_titled("(2) Catch Me If You Can").sees("Your turn: 1 d 0 h left");
    lobby.types("g").sees("[S] Bob").sees("Inbox (i): 1");
    bob.stops_seeing("away");
    lobby.types("g").sees("[S] Cy");
    bob.sees("away");
    lobby.crosses(1).sees("The Sheriff is to move").types("g").sees("[S] Bob").crosses(2);
    lobby.stops_seeing("Inbox (i)").types("g").sees("No other game is waiting");
    cy.crosses(4);
    lobby.sees("It is your turn against Cy.").types("q").sees("Waiting for you");
}

#[test]
fn a_near_deadline_is_warned_of_in_the_game_and_the_inbox() {
    let mut server = Server::start();
    let (ann, bob) = (server.guest("Ann"), server.guest("Bob"));
    let ([gangster, _sheriff], _) = start_game(&ann, &bob, &["--days", "1"]);
    gangster.sees("Time to move");
    server.age_games(20);
    gangster.sees("Move soon");
    ann.opens_lobby().types("i").sees("Your turn: only ");
}

#[test]
fn a_rematch_is_offered_and_accepted_during_a_review() {
    let server = Server::start();
    let (ann, bob) = (server.guest("Ann"), server.guest("Bob"));
    let ([gangster, sheriff], _) = start_game(&ann, &bob, &["--clock", "5+3"]);
    play([&gangster, &sheriff], &CLASSIC_GAME);
    sheriff.sees("v review").types("v").sees("Replay");
    gangster.sees("m rematch").types("m").sees("You have offered");
    sheriff.sees("offers a rematch").sees("n decline").types("n").stops_seeing("offers a rematch");
    gangster.stops_seeing("You have offered").sees("m rematch").types("m").sees("You have offered");
    gangster.types("v").sees("Replay").sees("You have offered a rematch");
    sheriff.sees("Replay").sees("y accept").types("y").sees("You are the Gangster");
    gangster.sees("You are the Sheriff").stops_seeing("Replay");
}

#[test]
fn a_slow_rematch_offer_waits_in_the_inbox_after_its_maker_has_gone() {
    let server = Server::start();
    let (ann, bob) = (server.guest("Ann"), server.guest("Bob"));
    for accepted in [false, true] {
        let ([mut gangster, mut sheriff], _) = start_game(&ann, &bob, &["--days", "3"]);
        play([&gangster, &sheriff], &[1, 4]);
        sheriff.sees(" 2. ").sees("r resign").types("ry").sees("resigned").types("q");
        assert_eq!(sheriff.exits(), 0);
        gangster.sees("m rematch").types("m").sees("You have offered").types("q");
        assert_eq!(gangster.exits(), 0);

        let inbox = bob.opens_lobby();
        inbox.types("i").sees("Offers a rematch: 3 days a move");
        if accepted {
            inbox.types("y").sees("3 days a move · You are the Gangster").sees("away");
        } else {
            assert_eq!(bob.runs(&["decline", "Ann"]), "You have declined to play Ann.\n");
            inbox.sees("Nothing waits for you");
        }
    }
}

#[test]
fn an_ending_that_was_missed_waits_in_the_inbox_until_it_is_opened_or_cleared() {
    let server = Server::start();
    let (ann, bob) = (server.guest("Ann"), server.guest("Bob"));
    for opened in [true, false] {
        let ([gangster, sheriff], _) = start_game(&ann, &bob, &["--days", "3"]);
        play([&gangster, &sheriff], &[1, 4]);
        sheriff.sees(" 2. ").types("i").sees("Nothing waits for you");
        gangster.sees("away").sees("r resign").types("ry");
        sheriff.sees("You won against Ann.").sees("You won (Sheriff won: Gangster resigned)");
        if opened {
            sheriff.types(DOWN).types("\r").sees("3 days a move").sees("m rematch").types("i");
        } else {
            assert!(bob.runs(&["inbox", "--clear"]).contains("You won"));
        }
        sheriff.sees("Nothing waits for you");
    }
}
