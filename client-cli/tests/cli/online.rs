//! Finding a game on a server, and staying in it.

use crate::support::*;

#[test]
fn two_play_the_classic_game_across_a_restart_while_a_third_watches() {
    let mut server = Server::start();
    let host = server.guest("Host");
    // The link alone tells the other two where the server is.
    let (guest, watcher) = (Person::offline(), Person::offline());
    let ([gangster, sheriff], link) = start_game(&host, &guest, &["--clock", "5+3"]);
    let spectator = watcher.opens(&["watch", &link]);
    play([&gangster, &sheriff], &CLASSIC_GAME[..4]);
    spectator.sees("4.  5 B");
    gangster.sees("1 watching").sees("Your move");

    server.stop();
    gangster.sees("Reconnecting").crosses(13).sees("Crossing wall 13");
    server.resume();
    play([&sheriff, &gangster], &CLASSIC_GAME[5..]);
    for terminal in [&gangster, &sheriff, &spectator] {
        terminal.sees(ESCAPE).sees("11.  9 D");
    }
    spectator.types("v").sees("2??").types(LEFT).sees("the Sheriff's wall");

    let history = host.runs_json(&["history", "--result", "won", "--house", "five-rooms"]);
    assert_eq!(history["items"][0]["moves"], serde_json::json!(CLASSIC_GAME));
    assert_eq!(host.runs_json(&["history", "--result", "lost"])["items"], serde_json::json!([]));
    let id = history["items"][0]["id"].as_str().unwrap();
    assert!(host.runs(&["history"]).contains("Gangster won: Sheriff ran out of walls"));
    let replay = host.opens(&["replay", id]);
    replay.sees("wins in 14 moves").types("2\r").sees("Trying other").sees("wins in 13 moves");

    let stored = host.runs(&["replay", id]);
    assert!(stored.contains("Move 10: the Sheriff's wall 2 threw the win away."), "{stored}");
    watcher.writes("game.txt", &host.runs(&["export", id]));
    server.stop();
    assert_eq!(watcher.runs(&["replay", "game.txt"]), stored);
}

#[test]
fn the_lobby_hosts_lists_joins_and_resumes() {
    let server = Server::start();
    let (host, guest) = (server.guest("Host"), server.guest("Guest"));
    let (hosting, mut joining) = (host.opens(&[]), guest.opens(&[]));
    joining.sees("Nobody is waiting");
    hosting
        .sees("Host a game")
        .types("h")
        .sees("‹ Five rooms ›")
        .types(LEFT)
        .sees("‹ First lesson ›");
    hosting
        .types(DOWN)
        .types(RIGHT)
        .sees("‹ Gangster ›")
        .types("\r")
        .sees("Waiting for an opponent");

    joining
        .sees("host is Gangster")
        .types(END)
        .sees("▸ Host  ")
        .types("\r")
        .sees("You are the Sheriff");
    joining.types("q").sees("Your games").sees("Host – Guest");
    hosting.sees("away").crosses(1);
    joining.types(END).sees("▸ Host – Guest").types("\r").sees("Your move, Sheriff");
    joining.types("q").sees("Your turn!").types("q");
    assert_eq!(joining.exits(), 0);
}

#[test]
fn a_waiting_host_outlasts_a_restart() {
    let mut server = Server::start();
    let (host, guest) = (server.guest("Host"), server.guest("Guest"));
    let (public, private) = (host.opens(&["host"]), host.opens(&["host", "--private"]));
    let (old_link, invitation) = (public.link(), private.link());
    server.stop();
    private.sees("Reconnecting");
    server.resume();

    let _seated = guest.opens(&["join", &invitation]);
    private.sees("You are the");
    let new_link = public.stops_seeing(&old_link).link();
    let mut cancelled = public;
    cancelled.types(ESC);
    assert_eq!(cancelled.exits(), 0);
    let mut late = guest.opens(&["join", &new_link]);
    assert_eq!(late.exits(), 1);
    late.sees("This lobby has been cancelled");
}

#[test]
fn an_invitation_outlives_its_host_and_a_spectator_may_come_early() {
    let server = Server::start();
    let (host, guest, watcher) = (server.guest("Host"), server.guest("Guest"), server.guest("Fan"));
    host.writes("shed.txt", "AAB\nCCB");
    let mut hosting = host.opens(&["host", "shed.txt", "--private", "--role", "sheriff"]);
    let link = hosting.sees("┌──").link();
    hosting.types("q");
    assert_eq!(hosting.exits(), 0);
    hosting.sees(&format!("stays open: {link}"));

    let spectator = watcher.opens(&["watch", &link]);
    spectator.sees("Waiting for the game to begin");
    let gangster = guest.opens(&["join", &link]);
    gangster.crosses(1);
    spectator.sees("1.  1 A");
    host.opens(&["join", &link]).sees("Your move, Sheriff");
    watcher.opens(&["watch", "nothing"]).sees("There is no such game.");
}

#[test]
fn the_computer_plays_online_and_is_offered_to_somebody_left_waiting() {
    let server = Server::with_waits(|waits| waits.computer_offer = std::time::Duration::ZERO);
    let person = server.guest("Solo");
    let game = person.opens(&["computer", "--level", "2", "--role", "sheriff", "--fresh", "small"]);
    game.sees("Lookout").sees("Your move, Sheriff").sees(" 1. ");
    person
        .opens(&["pair"])
        .sees("Nobody has come yet")
        .types("c")
        .sees("You are the")
        .sees("Tracker");
}

#[test]
fn an_unreachable_server_gets_one_sentence() {
    // Bound but not listening, so that nothing else can be there.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let address = socket.local_addr().unwrap();
    let mut person = Person::offline();
    person.server = format!("ws://{address}/");
    for args in [&[][..], &["host"], &["history"], &["house", "list"], &["export", "abc"]] {
        assert_eq!(person.fails(args), format!("Cannot reach the server at http://{address}.\n"));
    }
}

#[test]
fn who_may_watch_is_chosen_apart_from_who_may_join() {
    let mut server = Server::start();
    let (host, guest) = (server.guest("Host"), server.guest("Guest"));
    let listed = || guest.runs_json(&["history", "--all"])["items"].as_array().unwrap().len();
    let hosting = host.opens(&["host", "--watchers", "link"]);
    let old_link = hosting.link();
    server.stop();
    hosting.sees("Reconnecting");
    server.resume();
    let link = hosting.stops_seeing(&old_link).link();
    guest.opens(&["join", &format!("«{link}».")]).sees("You are the");
    host.opens(&["computer", "--watchers", "link"]).sees("You are the");
    assert_eq!(listed(), 0);
    start_game(&host, &guest, &["--private", "--watchers", "anybody"]);
    assert_eq!(listed(), 1);
}

#[test]
fn in_the_form_the_watchers_follow_an_invitation_until_they_are_changed() {
    let server = Server::start();
    let (host, guest) = (server.guest("Host"), server.guest("Guest"));
    for (keys, listed) in [(String::new(), 0), (format!("{DOWN}{RIGHT}"), 1)] {
        let hosting = host.opens(&[]);
        hosting.sees("Host a game").types("h").sees("Watchers");
        hosting.types(&DOWN.repeat(4)).types(RIGHT).types(&keys).types("\r");
        guest.opens(&["join", &hosting.link()]).sees("You are the");
        assert_eq!(
            guest.runs_json(&["history", "--all"])["items"].as_array().unwrap().len(),
            listed
        );
    }
}

#[test]
fn a_mailed_record_is_replayed_with_a_word_about_a_second() {
    let person = Person::offline();
    let record = "> Catch Me If You Can record 1\n> Gangster: Guest 1234\n> Sheriff: Computer 2
> | AAB\n> | CCB\n> 1. Gangster 1 to A | took\n> 1,5\n> Result: unfinished\n";
    person.writes("mail.txt", &format!("Hello!\n{record}{record}"));
    let output = person.pipes("", &["replay", "mail.txt"]);
    assert!(output.status.success(), "{output:?}");
    assert!(String::from_utf8(output.stderr).unwrap().contains("a second record, from line 10"));
    person.opens(&["replay", "mail.txt"]).sees("a second record");
}
