//! The folders of `src` use each other in one direction, as `docs/architecture.md` describes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Each may use those before it.
const ORDER: [&str; 19] = [
    "base",
    "broker",
    "game",
    "storage",
    "delivery",
    "studies",
    "matches",
    "houses",
    "lobby",
    "people",
    "push",
    "puzzles",
    "homework",
    "inbox",
    "tournaments",
    "accounts",
    "moderation",
    "gateways",
    "web",
];
/// These may use anything. Of the others, only `web` may use `app`.
const WIRING: [&str; 7] = ["app", "chores", "cli", "lib", "main", "server", "tests"];
/// Libraries and modules, and the only folders that may name them.
const CONFINED: [(&str, &[&str]); 8] = [
    ("async_nats", &["broker", "studies", "gateways", "web"]),
    ("sqlx", &["storage"]),
    ("rusqlite", &["storage"]),
    ("axum", &["web"]),
    ("reqwest", &["push"]),
    ("catchme_engine", &["studies", "lobby", "puzzles"]),
    ("std::fs", &["storage"]),
    ("tokio::net", &["web"]),
];

/// What is wrong with the file at `path`, which is relative to `src`.
fn faults(path: &Path, source: &str) -> Vec<String> {
    let folder = Path::new(path.iter().next().unwrap()).file_stem().unwrap().to_str().unwrap();
    if WIRING.contains(&folder) {
        return Vec::new();
    }
    let Some(rank) = ORDER.iter().position(|&known| known == folder) else {
        return vec![format!("{folder} has no place in the order")];
    };
    let may_use = |used: &str| match (folder, used) {
        ("web", "app") => true,
        ("delivery", "game" | "storage") => false,
        _ => ORDER[..=rank].contains(&used),
    };
    let code: String = source.lines().filter(|line| !line.trim().starts_with("//")).collect();
    // This many steps up lead to the crate's root, which would be a way round `crate::`.
    let depth = path.iter().count() - usize::from(path.ends_with("mod.rs"));
    let code = code.replace(&"super::".repeat(depth), "crate::");
    let word = |rest: &str| rest.split(|c: char| !c.is_alphanumeric()).next().unwrap().to_owned();
    let used: BTreeSet<_> = code.split("crate::").skip(1).map(word).collect();
    let upward = used.into_iter().filter(|used| !may_use(used));
    let strays =
        CONFINED.iter().filter(|(name, homes)| code.contains(name) && !homes.contains(&folder));
    let faults =
        upward.map(|used| format!("crate::{used}")).chain(strays.map(|it| it.0.to_owned()));
    faults.map(|used| format!("{} uses {used}", path.display())).collect()
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

#[test]
fn no_folder_uses_one_that_comes_after_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let check = |file: PathBuf| {
        faults(file.strip_prefix(&root).unwrap(), &std::fs::read_to_string(&file).unwrap())
    };
    let files = files(&root);
    assert!(files.len() > 50);
    assert_eq!(files.into_iter().flat_map(check).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn each_way_of_breaking_the_order_is_noticed() {
    for (path, source) in [
        ("matches/chat.rs", "use crate::lobby::Lobbies;"),
        ("matches/chat.rs", "use crate::{base, lobby};"),
        ("matches/chat.rs", "use super::super::lobby;"),
        ("lobby/mod.rs", "fn start(app: &super::app::App) {}"),
        ("delivery/hub.rs", "use crate::game::state;"),
        ("accounts/mod.rs", "sqlx::query(sql)"),
        ("attic/mod.rs", ""),
    ] {
        assert_eq!(faults(Path::new(path), source).len(), 1, "{path}: {source}");
    }
}
