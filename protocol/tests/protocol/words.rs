//! The words that both clients share.

use catchme_protocol::{Catalog, Language, Outcome, Player, PlayerKind, Problem, Reason, Role};
use catchme_rules::House;

fn both() -> [Catalog; 2] {
    [Language::English, Language::Russian].map(|language| Catalog::new(language, ""))
}

#[test]
fn broken_json_is_explained_in_each_language() {
    let [english, russian] = both();
    for (file, why) in [
        (r#"{"rooms": ["#, "cut_short"),
        (r#"{"rooms" []}"#, "colon"),
        (r#"{"rooms": [1 2]}"#, "comma"),
        (r#"{"rooms": [1,]}"#, "extra_comma"),
        (r#"{"rooms": []} thanks"#, "extra_text"),
        ("{rooms: []}", "key"),
        (r#"{"rooms": nothing}"#, "value"),
        (r#"{"rooms": 'A'}"#, "value"),
        (r#"{"rooms": 01}"#, "number"),
        (r#"{"rooms": 1e999}"#, "number"),
        ("{\"name\": \"Shed\n}", "open_text"),
        (r#"{"name": "C:\Users"}"#, "escape"),
        (r#"{"name": "\ud800"}"#, "escape"),
        (&"[".repeat(200), "too_deep"),
    ] {
        let fault = &Problem::from(House::read(file.as_bytes(), None).unwrap_err()).faults()[0];
        assert_eq!(fault.details["why"], why, "{file}");
        assert!(!english.remark(fault).contains(fault.details["cause"].as_str().unwrap()));
        let said = russian.remark(fault).replace("JSON", "");
        assert!(!said.contains(|c: char| c.is_ascii_alphabetic()), "{said}");
    }
}

#[test]
fn a_result_says_who_lost_and_how() {
    let resigned = Outcome::lost_by(Role::Sheriff, Reason::Resigned);
    assert_eq!(
        both().map(|words| words.result(resigned)),
        ["Gangster won: Sheriff resigned", "Победил Гангстер: Шериф сдался"]
    );
    assert_eq!(both()[0].result(Outcome::ABORTED), "Called off");
}

#[test]
fn a_level_of_the_computer_goes_by_its_name_at_a_board_and_in_a_record() {
    for (id, kind, level) in [("c", PlayerKind::Computer, Some(2)), ("", PlayerKind::Guest, None)] {
        let player = Player { id: id.into(), name: "Computer 2".into(), kind, level, rating: None };
        assert_eq!(both().map(|words| words.player(&player)), ["Lookout", "Дозорный"]);
    }
}

#[test]
fn only_names_that_the_server_gave_are_translated() {
    let [english, russian] = both();
    for (id, kind, name, expected) in [
        ("p", PlayerKind::Guest, "Guest 3067", "Гость 3067"),
        ("p", PlayerKind::Guest, "Guest of honour", "Guest of honour"),
        ("p", PlayerKind::Account, "Guest 3067", "Guest 3067"),
        ("p", PlayerKind::Guest, "Computer 9", "Computer 9"),
        // A record's players have no ids.
        ("", PlayerKind::Guest, "Computer 9", "Компьютер 9"),
    ] {
        let player = Player { id: id.into(), name: name.into(), kind, level: None, rating: None };
        assert_eq!([english.player(&player), russian.player(&player)], [name, expected]);
    }
    for (name, authored, expected) in [
        ("Alderbrook Villa", false, "Вилла «Ольховый ручей»"),
        ("Alderbrook Villa", true, "Alderbrook Villa"),
        ("Deleted house", true, "Удалённый дом"),
        ("Kitchen", false, "Kitchen"),
    ] {
        assert_eq!([&english, &russian].map(|it| it.house_name(name, authored)), [name, expected]);
    }
}
