//! Finding, following and being found.

use serde_json::json;

use crate::support::*;

#[test]
fn somebody_who_is_followed_is_seen_playing_and_watched_with_one_key() {
    let server = Server::start();
    let (ann, bob, fan) = (server.guest("Ann"), server.guest("Bob"), server.guest("Fan"));
    let ([gangster, _sheriff], _) = start_game(&ann, &bob, &[]);
    gangster.crosses(1);
    let people = fan.opens_lobby();
    people.types("f").sees("You follow nobody").types("sann\r").sees("▸ Ann  playing");
    people.types("ff").sees("playing  followed").types(LEFT).sees("‹ Following ›");
    people.sees("w watch").types("w").sees("Watching").sees("1.  1 A");
    people.types("p").sees("Bob  playing").types("q").sees("Watching").types("q");
    assert_eq!(fan.runs_json(&["players"])["items"][0]["player"]["name"], "Ann");
    people.sees("u unfollow").types("u").sees("You follow nobody");

    assert_eq!(fan.runs(&["follow", "Bob"]), "You follow Bob.\n");
    let player = fan.runs_json(&["player", "Bob"]);
    assert_eq!(player["contact"]["followed"], true);
    assert_eq!(player["score"], json!({"won": 0, "lost": 0}));
    fan.runs(&["unfollow", "Bob"]);
    assert_eq!(fan.runs_json(&["players"])["items"], json!([]));
}

#[test]
fn the_settings_close_challenges_and_hide_from_search() {
    let server = Server::start();
    let (ann, bob) = (server.guest("Ann"), server.guest("Bob"));
    bob.runs(&["follow", "Ann"]);
    let account = ann.opens_lobby();
    account.types("a").sees("‹ Anybody ›").types(END).types(RIGHT).sees("‹ Left out ›");
    account.types(UP).types(RIGHT).sees("‹ Only those you follow ›");
    assert_eq!(ann.runs_json(&["settings"]), json!({"challenges": "followed", "hidden": true}));
    assert_eq!(bob.runs_json(&["players", "Ann"])["items"], json!([]));
    assert!(bob.fails(&["challenge", "Ann"]).contains("only from those they follow"));
    bob.opens_lobby().types("f").sees("Ann  offline").types("c").sees("does not take challenges");

    ann.runs(&["settings", "--challenges", "anybody", "--hidden", "no"]);
    assert!(bob.runs(&["players", "Ann"]).contains("Ann  online"));
    bob.runs(&["challenge", "Ann"]);
}

#[test]
fn a_bot_that_is_online_is_listed_and_challenged() {
    let server = Server::start();
    let (ann, bot) = (server.guest("Ann"), server.bot("Robo"));
    assert_eq!(ann.runs_json(&["players", "--bots"])["items"], json!([]));
    let running = bot.opens_lobby();
    assert!(ann.runs(&["players", "--bots"]).contains("Robo [bot]"));
    assert_eq!(ann.runs_json(&["leaderboard", "--bots"])["items"], json!([]));
    let people = ann.opens_lobby();
    people
        .types("f")
        .sees("‹ Following ›")
        .types(LEFT)
        .sees("‹ Best bots ›")
        .sees("Nobody has a rating");
    people
        .types(LEFT)
        .types(LEFT)
        .sees("▸ Robo [bot]")
        .types("c")
        .sees("Challenge Robo")
        .types("\r");
    running.sees("Ann challenges you.");
}

#[test]
fn a_player_a_name_and_a_house_are_reported() {
    let mut server = Server::start();
    let (rude, reporter) = (server.guest("Rude"), server.guest("Reporter"));
    rude.writes("hall.txt", "# Hall\nAB");
    let house = rude.runs_json(&["house", "upload", "hall.txt"])["id"].take();
    assert!(reporter.runs(&["report", "Rude", "--note", "shouts"]).contains("have your report"));
    reporter.runs(&["report", "Rude", "--about", "name", "--note", "rude"]);
    reporter.runs(&["report", house.as_str().unwrap(), "--about", "house", "--note", "ugly"]);
    assert!(rude.fails(&["report", &rude.id()]).contains("cannot report yourself"));
    assert_eq!(server.reports(), "player Rude shouts; name Rude rude; house Hall ugly");
}
