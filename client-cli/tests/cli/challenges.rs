//! Challenges: sending, answering and withdrawing them.

use serde_json::json;

use crate::support::*;

#[test]
fn a_challenge_from_a_search_is_read_in_the_inbox_and_played_on_its_terms() {
    let server = Server::start();
    let (ann, bob) = (server.guest("Ann"), server.guest("Bob"));
    let (asking, asked) = (ann.opens_lobby(), bob.opens_lobby());
    asking.types("f").sees("You follow nobody").types("sbo\r").sees("▸ Bob  online").types("c");
    asking.sees("Challenge Bob").sees("14 days a move").types(DOWN).types(RIGHT).types(DOWN);
    asking.types(LEFT).types(LEFT).sees("‹ 3 days a move ›").types("\r\r").sees("Waiting for Bob");

    asked.sees("Ann challenges you.").sees("Inbox (i): 1").has_rung();
    asked.is_titled("(1) Catch Me If You Can").types("i").sees("3 days a move · you are Sheriff");
    asked.types("\r\r").sees("Play on these terms?").sees("┌──").types("yy");
    asked.sees("3 days a move · You are the Sheriff").is_titled("Catch Me If You Can");
    asking.sees("Time to move: 3 d 0 h").sees("Until 20");
    play([&asking, &asked], &CLASSIC_GAME);
    asking.sees("Your score: 1–0");
    asked
        .sees("Your score: 0–1")
        .types("p")
        .sees("Gangster: won 1, lost 0")
        .sees("Your score: 0–1");
    asked.types("c").sees("Challenge Ann").types("\r").sees("Waiting for Ann");
    asking.sees("Bob challenges you.");
}

#[test]
fn the_challenger_hears_a_refusal_while_waiting_or_later() {
    let mut server = Server::start();
    let (ann, bob) = (server.guest("Ann"), server.guest("Bob"));
    let mut waiting = ann.opens(&["challenge", "bob", "--clock", "3+2"]);
    waiting.sees("Waiting for Bob");
    server.stop();
    waiting.sees("Reconnecting");
    server.resume();
    waiting.stops_seeing("Reconnecting");
    assert!(bob.runs(&["inbox"]).contains("Challenge: 3+2 · Either role"));
    assert_eq!(bob.runs(&["decline"]), "You have declined to play Ann.\n");
    assert_eq!(waiting.exits(), 1);
    waiting.sees("Bob has declined your challenge.");
    assert_eq!(ann.runs_json(&["inbox", "--clear"])["answers"][0]["reason"], "declined");
    assert_eq!(ann.runs_json(&["inbox"])["answers"], json!([]));

    ann.runs(&["challenge", "Bob", "--days", "1"]);
    ann.runs(&["challenge", "Bob", "castle"]);
    let (reading, inbox) = (ann.opens_lobby(), bob.opens_lobby());
    reading.types("r").sees("no passing");
    inbox.types("i").sees("Castle").sees("Five rooms").types("nn").sees("Inbox (i): 1");
    reading.sees("Bob has declined your challenge.").types("i").sees("Not taken").types("\r");
    reading
        .stops_seeing("Not taken")
        .sees("Your challenges")
        .types(DOWN)
        .sees("n withdraw")
        .types("n");
    inbox.sees("Nothing waits for you");
    assert_eq!(ann.runs_json(&["inbox"]), json!({"items": [], "sent": [], "answers": []}));
}

#[test]
fn commands_never_guess_which_player_or_challenge_is_meant() {
    let server = Server::start();
    let (ann, bob, twin) = (server.guest("Ann"), server.guest("Bob"), server.guest("Bob"));
    let ambiguous = ann.fails(&["challenge", "Bob"]);
    assert!(ambiguous.starts_with("Several players are called “Bob”"), "{ambiguous}");
    assert!(ambiguous.contains(&bob.id()) && ambiguous.contains(&twin.id()), "{ambiguous}");
    assert!(bob.fails(&["challenge", "An"]).contains("Nobody is called exactly “An”"));
    assert!(!bob.fails(&["challenge", "Zed\x1b[2J"]).contains('\x1b'));
    assert!(ann.fails(&["challenge", "Ann"]).contains("Only another person"));
    assert!(bob.fails(&["challenge", "Ann", "--days", "2"]).contains("give 1, 3, 7 or 14"));
    assert!(bob.fails(&["challenge", "Ann", "--days", "3", "--clock", "5"]).contains("--clock"));
    assert!(bob.fails(&["accept"]).contains("Nobody has challenged you"));

    let link = format!("{}/players/{}", server.url(), bob.id());
    ann.runs(&["challenge", &link, "--duel"]);
    ann.runs(&["challenge", &bob.id(), "--days", "7", "--role", "sheriff"]);
    assert!(bob.fails(&["decline", "Ann"]).contains("more than one"));
    assert!(twin.fails(&["decline", "Ann"]).contains("No challenge or rematch offer matches"));
    let duel = ann.runs_json(&["inbox"])["sent"][1]["id"].take();
    assert!(ann.runs(&["withdraw", duel.as_str().unwrap()]).contains("is withdrawn"));
    bob.opens(&["accept", "ann"]).sees("7 days a move · You are the Gangster");
}

#[test]
fn a_challenge_that_is_withdrawn_leaves_the_screen_of_its_reader() {
    let server = Server::start();
    let (ann, bob) = (server.guest("Ann"), server.guest("Bob"));
    let mut waiting = ann.opens(&["challenge", "Bob"]);
    waiting.sees("Waiting for Bob");
    let reader = bob.opens_lobby();
    reader.types("i").sees("Challenge:").types("\r").sees("Play on these terms?");
    waiting.types(ESC);
    assert_eq!(waiting.exits(), 0);
    reader.sees("That challenge is no longer open.").sees("Nothing waits for you");
}

#[test]
fn a_challenge_that_is_sent_twice_is_said_to_be_one() {
    let server = Server::start();
    let (ann, _bob) = (server.guest("Ann"), server.guest("Bob"));
    assert!(ann.runs(&["challenge", "Bob"]).starts_with("Your challenge to Bob is open"));
    assert!(ann.runs(&["challenge", "Bob"]).starts_with("You have already sent"));
    ann.opens(&["challenge", "Bob"]).sees("You have already sent");
}
