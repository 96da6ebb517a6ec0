//! The modules in `src` use each other in one direction only.
//!
//! The test reads the paths that each file names. A folder counts as one unit towards the files
//! beside it, so two folders may not use each other even through different files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Each file's path under `src`, such as `screens/mod.rs`, and its text.
type Sources = BTreeMap<String, String>;
/// The names that lead to a module from the crate's root, such as `["screens", "lobby"]`.
type ModulePath = Vec<String>;
/// For each file or folder, those in the same folder that it uses.
type Graph = BTreeMap<String, BTreeSet<String>>;

fn read_sources() -> Sources {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = Sources::new();
    let mut unread = vec![root.clone()];
    while let Some(path) = unread.pop() {
        if path.is_dir() {
            unread.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else {
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap().to_owned();
            sources.insert(name, std::fs::read_to_string(&path).unwrap());
        }
    }
    sources
}

fn module_path(file: &str) -> ModulePath {
    let names = file.trim_end_matches(".rs").split('/');
    names.filter(|name| !["mod", "main"].contains(name)).map(str::to_owned).collect()
}

/// Splits code into words, `::` and single marks. Comment lines and unit tests are left out.
fn tokenize(source: &str) -> Vec<String> {
    let source = source.split("#[cfg(test)]\nmod tests").next().unwrap();
    let mut spaced = String::new();
    for line in source.lines().filter(|line| !line.trim_start().starts_with("//")) {
        for c in line.chars().chain([' ']) {
            if c.is_alphanumeric() || c == '_' {
                spaced.push(c);
            } else {
                spaced.extend([' ', c, ' ']);
            }
        }
    }
    spaced.replace(":  :", "::").split_whitespace().map(str::to_owned).collect()
}

/// Reads one path or tree from the start of `tokens`. `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn take_paths(tokens: &mut &[String]) -> Vec<Vec<String>> {
    let first = tokens.split_off_first().unwrap();
    let mut paths = Vec::new();
    if first == "{" {
        while tokens[0] != "}" {
            paths.extend(take_paths(tokens));
        }
        tokens.split_off_first();
    } else if tokens.first().is_some_and(|next| next == "::") {
        tokens.split_off_first();
        for rest in take_paths(tokens) {
            paths.push([vec![first.clone()], rest].concat());
        }
    } else if first != "," {
        paths.push(vec![first.clone()]);
    }
    paths
}

/// Every path of two or more names in the source, in a `use` or anywhere else.
fn paths_in(source: &str) -> Vec<Vec<String>> {
    let tokens = tokenize(source);
    let mut rest = &tokens[..];
    let mut paths = Vec::new();
    while rest.len() > 1 {
        if rest[1] == "::" {
            paths.extend(take_paths(&mut rest));
        } else {
            rest = &rest[1..];
        }
    }
    paths
}

/// The files whose modules `file` names.
fn files_used_by<'a>(file: &str, sources: &'a Sources) -> BTreeSet<&'a str> {
    let files: BTreeMap<ModulePath, &str> =
        sources.keys().map(|file| (module_path(file), file.as_str())).collect();
    let here = module_path(file);
    // A path may start with the name of a module that an earlier `use` has imported.
    let mut imported = BTreeMap::from([("crate".to_owned(), ModulePath::new())]);
    let mut used = BTreeSet::new();
    for path in paths_in(&sources[file]) {
        let (mut module, names) = match imported.get(&path[0]) {
            Some(module) => (module.clone(), &path[1..]),
            None => (here.clone(), &path[..]),
        };
        let mut ends_at_module = true;
        for name in names.iter().filter(|name| *name != "self") {
            let child = [&module[..], std::slice::from_ref(name)].concat();
            if name == "super" {
                module.pop();
            } else if files.contains_key(&child) {
                module = child;
            } else {
                ends_at_module = false;
                break;
            }
        }
        if ends_at_module && let Some(name) = module.last() {
            imported.insert(name.clone(), module.clone());
        }
        // A path into another crate has not moved from `here`.
        if module != here {
            used.insert(files[&module]);
        }
    }
    used
}

/// Each use is noted in the folder where the two files' paths part. For example, if
/// `screens/play/mod.rs` uses `ui/mod.rs`, then `screens` uses `ui`.
fn graph(sources: &Sources) -> Graph {
    let mut graph = Graph::new();
    for file in sources.keys() {
        for used in files_used_by(file, sources) {
            let from: Vec<_> = file.split('/').collect();
            let to: Vec<_> = used.split('/').collect();
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            graph.entry(from[..=shared].join("/")).or_default().insert(to[..=shared].join("/"));
        }
    }
    graph
}

/// A circle, written as `a -> b -> a`.
fn find_circle(mut graph: Graph) -> Option<String> {
    // Whatever uses nothing that is left is removed, until all that is left leads into a circle.
    let is_dead_end =
        |graph: &Graph, node: &String| !graph[node].iter().any(|to| graph.contains_key(to));
    while let Some(node) = graph.keys().find(|node| is_dead_end(&graph, node)).cloned() {
        graph.remove(&node);
    }
    let mut walk = vec![graph.keys().next()?.as_str()];
    loop {
        let next = graph[walk[walk.len() - 1]].iter().find(|to| graph.contains_key(*to)).unwrap();
        if let Some(start) = walk.iter().position(|node| node == next) {
            return Some(format!("{} -> {next}", walk[start..].join(" -> ")));
        }
        walk.push(next);
    }
}

/// The screens that use another screen.
fn tangled_screens(graph: &Graph) -> Vec<&str> {
    let is_screen = |node: &&str| {
        node.strip_prefix("screens/").is_some_and(|name| name != "mod.rs" && !name.contains('/'))
    };
    graph.keys().map(String::as_str).filter(is_screen).collect()
}

/// The graph of the real sources, with a line added at the top of some files.
fn graph_with(added_lines: &[(&str, &str)]) -> Graph {
    let mut sources = read_sources();
    for (file, line) in added_lines {
        sources.get_mut(*file).expect(file).insert_str(0, &format!("{line}\n"));
    }
    graph(&sources)
}

#[test]
fn no_modules_use_each_other_in_a_circle() {
    assert_eq!(find_circle(graph_with(&[])), None);
}

#[test]
fn no_screen_uses_another() {
    assert_eq!(tangled_screens(&graph_with(&[])), [""; 0]);
    let graph = graph_with(&[("screens/people/list.rs", "use crate::screens::rules::rules_text;")]);
    assert_eq!(tangled_screens(&graph), ["screens/people"]);
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    for (file, line, circle) in [
        ("words.rs", "use crate::failure::Failure;", "failure.rs -> words.rs -> failure.rs"),
        (
            "words.rs",
            "use crate::{\nfailure::{self, Result},\n};",
            "failure.rs -> words.rs -> failure.rs",
        ),
        (
            "words.rs",
            "fn f() -> super::failure::Result<()> {}",
            "failure.rs -> words.rs -> failure.rs",
        ),
        ("plan/cell.rs", "use super::Layout;", "plan/cell.rs -> plan/mod.rs -> plan/cell.rs"),
        ("widgets/tabs.rs", "use crate::ui::Ui;", "ui -> widgets -> ui"),
        (
            "widgets/frame.rs",
            "use crate::widgets; fn f(_: widgets::menu::Row) {}",
            "widgets/frame.rs -> widgets/menu.rs -> widgets/frame.rs",
        ),
    ] {
        assert_eq!(find_circle(graph_with(&[(file, line)])).as_deref(), Some(circle), "{line}");
    }
}

#[test]
fn a_circle_through_several_files_is_found() {
    let graph = graph_with(&[
        ("screens/history.rs", "use super::houses;"),
        ("screens/houses.rs", "use super::inbox;"),
        ("screens/inbox.rs", "use super::history;"),
    ]);
    let circle =
        "screens/history.rs -> screens/houses.rs -> screens/inbox.rs -> screens/history.rs";
    assert_eq!(find_circle(graph).as_deref(), Some(circle));
}
