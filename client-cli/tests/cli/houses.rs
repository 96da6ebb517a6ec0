//! `house`.

use crate::support::{Person, Server, answers, cases, play, start_game};

#[test]
fn show_gives_the_known_walls() {
    let person = Person::offline();
    for (house, answers) in answers() {
        assert_eq!(
            person.runs_json(&["house", "show", &house])["walls"],
            answers["walls"],
            "{house}"
        );
    }
    let classic = person.runs_json(&["house", "show", "five-rooms"]);
    for file in cases("everyday") {
        let house = person.runs_json(&["house", "show", file.to_str().unwrap()]);
        assert_eq!(house["walls"], classic["walls"], "{file:?}");
    }
}

#[test]
fn show_refuses_a_bad_house_with_its_cause() {
    let person = Person::offline();
    for file in cases("refused") {
        let cause = person.fails(&["house", "show", file.to_str().unwrap(), "--json"]);
        assert!(
            cause.starts_with("This is not a valid house.\n") && cause.lines().count() > 1,
            "{cause}"
        );
    }
    assert!(person.fails(&["house", "show", "/dev/zero"]).contains("larger than"));
}

#[test]
fn plans() {
    let person = Person::offline();
    let wanted = ["five-rooms", "gable", "vault", "pinched-ring", "cyrillic", "slanted-junction"];
    for file in cases("houses") {
        let name = file.file_stem().unwrap().to_str().unwrap();
        if wanted.contains(&name) {
            insta::assert_snapshot!(name, person.runs(&["house", "show", file.to_str().unwrap()]));
        }
    }
}

#[test]
fn the_report_warns_of_a_hopeless_house() {
    let person = Person::offline();
    person.writes("squares.txt", "AB\nCD");
    assert!(person.runs(&["house", "show", "squares.txt", "--report"]).contains("cannot win here"));
    let report = &person.runs_json(&["house", "show", "five-rooms", "--report"])["report"];
    assert_eq!((&report["winner"], &report["gangster_can_win"]), (&"sheriff".into(), &true.into()));
}

#[test]
fn a_file_cannot_drive_the_terminal() {
    let person = Person::offline();
    person.writes("\x1b[2J.txt", "# \x1b]0;title\x07 \u{9b}2J\nAB");
    let shown = person.runs(&["house", "show", "\x1b[2J.txt"]);
    let missing = person.fails(&["house", "show", "\x1b[2J.json"]);
    assert!(shown.contains("title") && missing.contains("[2J.json"));
    assert!(!(shown + &missing).contains(['\x1b', '\x07', '\u{9b}']));
}

#[test]
fn a_house_just_typed_is_uploaded_published_played_and_deleted() {
    let server = Server::start();
    let (author, guest) = (server.guest("Author"), server.guest("Guest"));
    author.writes("shed.txt", "A A B\nC C B\n");
    let uploaded = author.runs(&["house", "upload", "shed.txt"]);
    assert!(uploaded.starts_with("shed: 3 rooms") && uploaded.contains('┌'), "{uploaded}");
    let id = author.runs_json(&["house", "list", "--mine"])["items"][0]["id"]
        .as_str()
        .unwrap()
        .to_owned();
    assert!(uploaded.contains(&format!("catchme host {id}")));

    let found = || guest.runs(&["house", "list", "shed"]).contains(&id);
    assert!(!found());
    assert!(guest.fails(&["house", "publish", &id]).contains("Only its author"));
    author.runs(&["house", "publish", &id]);
    assert!(found());
    author.runs(&["house", "withdraw", &id]);
    assert!(!found());
    assert!(guest.runs(&["house", "show", &id, "--report"]).contains("With perfect play"));

    let ([gangster, sheriff], _) = start_game(&author, &guest, &[&id]);
    play([&gangster, &sheriff], &[1, 2, 4]);
    gangster.sees("Cross it anyway?").types("y");
    sheriff.sees("shed").sees("the Gangster walked right into him");

    assert!(guest.fails(&["house", "delete", &id]).contains("Only its author"));
    assert!(author.runs(&["house", "delete", &id]).contains("“shed” is deleted"));
    assert!(!author.runs(&["house", "list", "--mine"]).contains(&id));
}

#[test]
fn an_upload_tells_of_its_faults_and_notices() {
    let server = Server::start();
    let author = server.guest("Author");
    author.writes("ragged.txt", "AAB\nCC");
    assert!(author.fails(&["house", "upload", "ragged.txt"]).contains("Use “.” for the outside"));
    std::fs::write(author.home().join("old.txt"), b"# \xc4\xee\xec\nAB").unwrap();
    let uploaded = author.runs(&["house", "upload", "old.txt"]);
    assert!(uploaded.starts_with("Дом") && uploaded.contains("read as Windows-1251"), "{uploaded}");
    let slip = author.runs(&["house", "upload", cases("pasted")[0].to_str().unwrap()]);
    assert!(slip.contains("Line 1, “AA”, was left out") && slip.contains("row 1"), "{slip}");
}

#[test]
fn an_author_renames_a_house_and_finds_it_unlisted() {
    let server = Server::start();
    let (author, guest) = (server.guest("Author"), server.guest("Guest"));
    author.writes("shed.txt", "AAB\nCCB");
    let id = author.runs_json(&["house", "upload", "shed.txt"])["id"].as_str().unwrap().to_owned();
    assert!(guest.fails(&["house", "rename", &id, "Mine"]).contains("Only its author"));
    assert!(author.runs(&["house", "rename", &id, "Café"]).contains("now called “Café”"));
    assert!(author.runs(&["house", "list", "cafe"]).contains(&id));
    assert!(!guest.runs(&["house", "list", "cafe"]).contains(&id));
}
