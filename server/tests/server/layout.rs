//! Holds `src` to the layout that `docs/architecture.md` describes.
//!
//! Each rule is a function from the source files to a list of faults. One test applies it to the real
//! source, and another shows that it notices a file that breaks it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Each folder may use those before it.
const LAYERS: [&str; 9] =
    ["base", "game", "db", "delivery", "http", "features", "cluster", "app", "cli"];

/// Libraries and modules, and the only folders that may name them.
const CONFINED: [(&str, &[&str]); 4] = [
    ("async_nats::", &["cluster/"]),
    ("reqwest", &["features/push/", "cli/"]),
    ("std::fs", &["db/", "app/", "cli/"]),
    ("tokio::net", &["http/", "cluster/", "app/", "cli/"]),
];

const SIGNS_OF_SQL: [&str; 6] =
    ["sqlx::", "rusqlite::", "SELECT ", "INSERT ", "UPDATE ", "DELETE FROM"];

struct Source {
    /// Relative to `src`, such as `features/lobby/mod.rs`.
    path: String,
    /// The file's text without its comments.
    code: String,
}

impl Source {
    fn new(path: &str, text: &str) -> Source {
        let lines: Vec<&str> = text.lines().filter(|line| !line.trim().starts_with("//")).collect();
        Source { path: path.to_owned(), code: lines.join("\n") }
    }

    /// The module's path below the crate, such as `["features", "lobby"]`.
    fn module(&self) -> Vec<&str> {
        self.path.trim_end_matches(".rs").trim_end_matches("/mod").split('/').collect()
    }

    fn feature(&self) -> Option<&str> {
        match self.module()[..] {
            ["features", name, ..] => Some(name),
            _ => None,
        }
    }

    /// Whether the file is a feature's `PART.rs`, or is in its folder `PART`.
    fn is_part(&self, part: &str) -> bool {
        self.feature().is_some() && self.module().get(2) == Some(&part)
    }

    /// What the file names directly inside `parent`, which is a module that the file is in. With
    /// `["features"]`, the line `use crate::features::{games, lobby::Lobbies}` gives `games` and `lobby`.
    fn names_used_in(&self, parent: &[&str]) -> BTreeSet<String> {
        let prefix = format!("{}::", [&["crate"], parent].concat().join("::"));
        let steps_up = "super::".repeat(self.module().len() - parent.len());
        let code = self.code.replace(&steps_up, &prefix);
        code.split(&prefix).skip(1).flat_map(first_names).collect()
    }

    /// The tables that the file's SQL inserts into, updates or deletes from.
    fn written_tables(&self) -> BTreeSet<String> {
        let words: Vec<&str> =
            self.code.split(|c| !is_in_name(c)).filter(|word| !word.is_empty()).collect();
        let mut tables = BTreeSet::new();
        for start in 0..words.len() {
            if let ["INTO", table, ..]
            | ["DELETE", "FROM", table, ..]
            | ["UPDATE", "OR", _, table, ..]
            | ["UPDATE", table, ..] = words[start..]
                && table != "SET"
            {
                tables.insert(table.to_owned());
            }
        }
        tables
    }
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The name that a path begins with, or the first name of each path in a `{…}` group.
fn first_names(paths: &str) -> Vec<String> {
    let first_name =
        |path: &str| path.trim_start().chars().take_while(|&c| is_in_name(c)).collect();
    if !paths.starts_with('{') {
        return vec![first_name(paths)];
    }
    let mut names: Vec<String> = Vec::new();
    let mut depth = 0;
    for (index, letter) in paths.char_indices() {
        match letter {
            '{' => depth += 1,
            '}' if depth == 1 => break,
            '}' => depth -= 1,
            _ => {}
        }
        if depth == 1 && matches!(letter, '{' | ',') {
            names.push(first_name(&paths[index + 1..]));
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

fn read_sources(root: &Path, folder: &Path) -> Vec<Source> {
    let mut sources = Vec::new();
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            sources.extend(read_sources(root, &path));
        } else if folder != root {
            let name = path.strip_prefix(root).unwrap().to_str().unwrap();
            sources.push(Source::new(name, &std::fs::read_to_string(&path).unwrap()));
        }
    }
    sources
}

type Rule = fn(&[Source]) -> Vec<String>;

/// Checks that the real source keeps the rule, and that each set of `breaches` is one fault.
fn hold(rule: Rule, breaches: &[&[(&str, &str)]]) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let sources = read_sources(&root, &root);
    assert!(sources.len() > 100);
    let faults = rule(&sources);
    assert!(faults.is_empty(), "{faults:#?}");

    for files in breaches {
        let sources: Vec<Source> =
            files.iter().map(|(path, text)| Source::new(path, text)).collect();
        assert_eq!(rule(&sources).len(), 1, "{files:?}");
    }
}

fn upward_uses(sources: &[Source]) -> Vec<String> {
    let mut faults = Vec::new();
    for source in sources {
        let layer = source.module()[0];
        let Some(rank) = LAYERS.iter().position(|&known| known == layer) else {
            faults.push(format!("{layer} has no place among the layers"));
            continue;
        };
        for used in source.names_used_in(&[]) {
            let is_allowed = match (layer, used.as_str()) {
                ("delivery", "game" | "db") => false,
                // The wiring may also use what the crate exports.
                ("app" | "cli", _) => true,
                (_, used) => LAYERS[..=rank].contains(&used),
            };
            if !is_allowed {
                faults.push(format!("{} uses crate::{used}", source.path));
            }
        }
    }
    faults
}

#[test]
fn each_folder_uses_only_those_before_it() {
    hold(
        upward_uses,
        &[
            &[("http/guard.rs", "use crate::features::accounts::Accounts;")],
            &[("http/guard.rs", "use crate::{base::{ids, limits}, features};")],
            &[("features/lobby/mod.rs", "fn start(app: &super::super::app::App) {}")],
            &[("features/engine/pool.rs", "use crate::cluster::workers::Workers;")],
            &[("delivery/hub.rs", "use crate::game::state;")],
            &[("attic/mod.rs", "")],
        ],
    );
}

fn circles(sources: &[Source]) -> Vec<String> {
    let mut uses: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
    for source in sources {
        if let Some(feature) = source.feature() {
            let others =
                source.names_used_in(&["features"]).into_iter().filter(|used| used != feature);
            uses.entry(feature).or_default().extend(others);
        }
    }
    // A feature that uses none of the others, or that none of them uses, is in no circle among them.
    while let Some(feature) = uses.keys().copied().find(|&feature| {
        let uses_another = uses[feature].iter().any(|used| uses.contains_key(used.as_str()));
        let is_used = uses.values().any(|used| used.contains(feature));
        !uses_another || !is_used
    }) {
        uses.remove(feature);
    }
    if uses.is_empty() {
        return Vec::new();
    }
    vec![format!("some of these use each other in a circle: {uses:?}")]
}

#[test]
fn features_use_each_other_without_a_circle() {
    hold(
        circles,
        &[&[
            ("features/a/mod.rs", "use crate::features::b::B;"),
            ("features/b/sql.rs", "use crate::features::{players, c};"),
            ("features/c/mod.rs", "use super::a::A;"),
        ]],
    );
}

fn open_modules(sources: &[Source]) -> Vec<String> {
    let is_open = |source: &&Source| {
        source.feature().is_some() && source.module().len() == 2 && source.code.contains("pub mod ")
    };
    sources
        .iter()
        .filter(is_open)
        .map(|source| format!("{} has a public module", source.path))
        .collect()
}

#[test]
fn a_feature_offers_only_what_its_mod_rs_names() {
    hold(open_modules, &[&[("features/lobby/mod.rs", "pub mod sql;")]]);
}

fn strays(sources: &[Source]) -> Vec<String> {
    let mut faults = Vec::new();
    for source in sources {
        let may_have_sql = source.path.starts_with("db/") || source.is_part("sql");
        if !may_have_sql && SIGNS_OF_SQL.iter().any(|sign| source.code.contains(sign)) {
            faults.push(format!("{} has SQL", source.path));
        }
        for (name, homes) in CONFINED {
            let is_at_home = homes.iter().any(|home| source.path.starts_with(home));
            if !is_at_home && source.code.contains(name) {
                faults.push(format!("{} uses {name}", source.path));
            }
        }
    }
    faults
}

#[test]
fn sql_the_broker_files_and_the_network_each_stay_in_their_places() {
    hold(
        strays,
        &[
            &[("features/accounts/mod.rs", "sqlx::query(text)")],
            &[("app/chores.rs", r#"tx.run("DELETE FROM tokens", ())"#)],
            &[("features/engine/pool.rs", "use async_nats::Client;")],
        ],
    );
}

fn handlers_with_a_database(sources: &[Source]) -> Vec<String> {
    let mut faults = Vec::new();
    for source in sources.iter().filter(|source| source.is_part("routes")) {
        if source.code.split(|c| !is_in_name(c)).any(|word| ["db", "Db", "sql"].contains(&word)) {
            faults.push(format!("{} reaches the database", source.path));
        }
    }
    faults
}

#[test]
fn a_handler_calls_its_feature_and_never_the_database() {
    hold(
        handlers_with_a_database,
        &[
            &[("features/lobby/routes.rs", "games::game(&lobbies.db, &id)")],
            &[("features/homework/routes/pages.rs", "use crate::features::homework::sql;")],
        ],
    );
}

fn tables_with_several_writers(sources: &[Source]) -> Vec<String> {
    let mut writers: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    for source in sources.iter().filter(|source| !source.path.ends_with("tests.rs")) {
        for table in source.written_tables() {
            writers.entry(table).or_default().insert(source.feature().unwrap_or("db"));
        }
    }
    writers.retain(|_, features| features.len() > 1);
    writers.iter().map(|(table, features)| format!("{table} is written by {features:?}")).collect()
}

#[test]
fn each_table_is_written_by_one_feature() {
    let owner =
        ("features/matches/sql.rs", "INSERT INTO chat VALUES (?) ON CONFLICT DO UPDATE SET a = 1");
    hold(
        tables_with_several_writers,
        &[
            &[owner, ("features/accounts/sql.rs", "DELETE FROM chat WHERE author_id = ?")],
            &[owner, ("features/accounts/sql.rs", "UPDATE OR REPLACE chat SET author_id = ?")],
            &[owner, ("db/mod.rs", "UPDATE chat SET hidden = 1")],
        ],
    );
}

/// The triggers that the migrations leave in place: each one's name, and its text from there to its end.
fn triggers(migrations: &str) -> BTreeMap<String, String> {
    let mut triggers = BTreeMap::new();
    for (start, keyword) in migrations.match_indices(" TRIGGER ") {
        let rest = &migrations[start + keyword.len()..];
        let name: String = rest.chars().take_while(|&c| is_in_name(c)).collect();
        if migrations[..start].ends_with("DROP") {
            triggers.remove(&name);
        } else if migrations[..start].ends_with("CREATE") {
            triggers.insert(name, rest[..rest.find("END;").unwrap()].to_owned());
        }
    }
    triggers
}

/// Triggers on `players` fill these, so that a change is noted whichever process makes it.
const FILLED_BY_TRIGGERS: [&str; 2] = ["name_changes", "guest_visits"];

/// A table that no source writes counts as belonging to whichever trigger does.
fn triggers_across_features(sources: &[Source], migrations: &str) -> Vec<String> {
    let mut writers = BTreeMap::new();
    for source in sources.iter().filter(|source| !source.path.ends_with("tests.rs")) {
        for table in source.written_tables() {
            writers.insert(table, source.feature().unwrap_or("db"));
        }
    }
    writers.retain(|table, _| !FILLED_BY_TRIGGERS.contains(&table.as_str()));
    let mut faults = Vec::new();
    for (name, text) in triggers(migrations) {
        let (head, body) = text.split_once("BEGIN").unwrap();
        let watched_table =
            head.split_whitespace().skip_while(|&word| word != "ON").nth(1).unwrap();
        for table in Source::new("trigger", body).written_tables() {
            if writers.get(&table).is_some_and(|writer| Some(writer) != writers.get(watched_table))
            {
                faults.push(format!("{name} on {watched_table} writes {table}"));
            }
        }
    }
    faults
}

#[test]
fn no_trigger_writes_another_features_table() {
    let server = Path::new(env!("CARGO_MANIFEST_DIR"));
    let sources = read_sources(&server.join("src"), &server.join("src"));
    let migrations: String =
        catchme_migrations::SQLITE.iter().map(|migration| migration.sql.as_str()).collect();
    assert!(!triggers(&migrations).is_empty());
    assert_eq!(triggers_across_features(&sources, &migrations), [""; 0]);

    let breach = "CREATE TRIGGER t AFTER INSERT ON games BEGIN DELETE FROM lobbies; END;";
    assert_eq!(triggers_across_features(&sources, breach), ["t on games writes lobbies"]);
}
