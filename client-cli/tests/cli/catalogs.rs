//! The two languages.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use catchme_engine::Size;
use catchme_protocol::{Catalog, Language};

use crate::support::{Person, Server};

/// Each message's key, and the names of the values that it takes.
fn messages(source: &str) -> BTreeMap<String, BTreeSet<String>> {
    let mut messages = BTreeMap::<_, BTreeSet<_>>::new();
    let mut key = "";
    for line in source.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if line.starts_with(|c: char| c.is_ascii_lowercase()) {
            key = line.split(' ').next().unwrap();
        }
        let values = line.split('$').skip(1).map(|rest| rest.split(' ').next().unwrap().to_owned());
        messages.entry(key.to_owned()).or_default().extend(values);
    }
    messages
}

/// The text of every file under `folder` whose name ends with `suffix`.
fn read_all(folder: &Path, suffix: &str) -> String {
    let read = |path: std::path::PathBuf| match path.to_str().unwrap().ends_with(suffix) {
        true => std::fs::read_to_string(path).unwrap(),
        false if path.is_dir() => read_all(&path, suffix),
        false => String::new(),
    };
    folder.read_dir().unwrap().map(|entry| read(entry.unwrap().path())).collect()
}

#[test]
fn both_catalogs_have_the_same_messages_and_all_that_the_code_names() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let english = read_all(&root.join("locales"), "en.ftl");
    assert_eq!(messages(&english), messages(&read_all(&root.join("locales"), "ru.ftl")));

    let known = messages(&(english + Language::English.shared_messages()));
    let code = read_all(&root.join("src"), ".rs");
    let named: Vec<_> =
        code.split("say!(\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert!(named.len() > 100);
    assert_eq!(named.into_iter().find(|key| !known.contains_key(*key)), None);
}

#[test]
fn completions_and_the_rules_need_no_server() {
    let person = Person::offline();
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = person.runs(&["completions", shell]);
        assert!(script.contains("challenge") && script.contains("no-wait"), "{shell}");
    }
    let complete = person.runs(&["completions", "bash"])
        + "COMP_WORDS=(catchme chal); COMP_CWORD=1; _catchme catchme chal catchme; echo $COMPREPLY";
    person.writes("complete.sh", &complete);
    let bash = std::process::Command::new("bash").arg(person.home().join("complete.sh")).output();
    assert_eq!(bash.unwrap().stdout, b"challenge\n");
    assert!(person.fails(&["completions", "dos"]).contains("zsh"));
    assert!(person.runs(&["rules"]).contains("There is no passing."));
}

#[test]
fn the_manual_has_a_page_for_each_command() {
    let person = Person::offline();
    let folder = person.home().join("man/man1");
    person.runs(&["manual", folder.to_str().unwrap()]);
    let page = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    assert!(page("catchme.1").contains("Print the rules"));
    assert!(page("catchme-house-upload.1").contains("A house file"));
    let file = folder.join("catchme.1");
    assert!(person.fails(&["manual", file.to_str().unwrap()]).contains("Cannot write"));
}

#[test]
fn every_command_has_help_for_itself_and_its_arguments() {
    let mut person = Person::offline();
    person.locale = "ru_RU.UTF-8";
    let (mut commands, mut seen) = (vec![Vec::<String>::new()], 0);
    while let Some(command) = commands.pop() {
        let args: Vec<&str> = command.iter().map(String::as_str).chain(["--help"]).collect();
        let help = person.runs(&args);
        assert!(
            help.contains("Использование") && !help.contains("help-") && !help.contains("arg-"),
            "{help}"
        );
        let listed = help.lines().skip_while(|line| *line != "Команды:").skip(1);
        let names = listed.map_while(|line| line.split_whitespace().next());
        commands.extend(names.map(|name| [&command[..], &[name.to_owned()]].concat()));
        seen += 1;
    }
    assert!(seen > 20);
}

#[test]
fn the_first_language_that_is_spoken_is_chosen_from_a_list() {
    for (languages, word) in [("uk:ru", "Использование"), ("uk:en:ru", "Usage"), ("uk", "Usage")]
    {
        let mut person = Person::offline();
        person.languages = languages;
        assert!(person.runs(&["--help"]).contains(word), "{languages}");
    }
}

#[test]
fn a_generated_house_and_its_rooms_have_russian_names() {
    let russian = Catalog::new(Language::Russian, "");
    for seed in 0..8 {
        let house = catchme_engine::generate(Size::Small, seed);
        let rooms = house.rooms().iter().filter_map(|room| room.name.as_deref());
        for name in rooms.chain([house.name()]) {
            assert!(!russian.place(name).contains(|c: char| c.is_ascii_alphabetic()), "{name}");
        }
    }
}

#[test]
fn a_russian_history_has_no_english_names_of_the_servers_own() {
    let server = Server::start();
    let mut person = Person::offline();
    person.server = server.guest("Other").server.clone();
    person.opens(&["computer", "--fresh", "small"]).sees("You are the");
    person.locale = "ru_RU.UTF-8";
    let game = &person.runs_json(&["history"])["items"][0];
    let listed = person.runs(&["history"]).replace(game["id"].as_str().unwrap(), "");
    assert!(listed.contains("Гость ") && listed.contains("Следопыт"), "{listed}");
    assert!(!listed.contains(|c: char| c.is_ascii_alphabetic()), "{listed}");
}
