//! The header's four sections, and the tabs that lead about within a section.

use catchme_protocol::PlayerKind;

use super::Visit;

struct Section {
    /// The key of its name.
    name: &'static str,
    path: &'static str,
    /// A page is in the section if its path begins with one of these folders.
    folders: &'static [&'static str],
    /// The key of each tab's name, and its path.
    tabs: &'static [(&'static str, &'static str)],
    /// SVG path data, on a grid of 24 by 24.
    icon: &'static str,
}

const SECTIONS: [Section; 4] = [
    Section {
        name: "nav-play",
        path: "/",
        folders: &["", "lobbies", "local"],
        tabs: &[],
        icon: "M3 11 12 3l9 8M5 9.5V21h14V9.5M10 11.5v6l5-3z",
    },
    Section {
        name: "nav-learn",
        path: "/learn",
        folders: &["learn", "puzzles", "studies", "analysis", "records"],
        tabs: &[
            ("nav-journey", "/learn"),
            ("page-puzzles", "/puzzles"),
            ("nav-analysis", "/studies"),
            ("nav-mistakes", "/learn/mistakes"),
        ],
        icon: "m12 3 2.7 5.8 6.3.8-4.7 4.3 1.3 6.3-5.6-3.2-5.6 3.2 1.3-6.3L3 9.6l6.3-.8z",
    },
    Section {
        name: "page-teach",
        path: "/teach",
        folders: &["teach", "classes", "homework"],
        tabs: &[],
        icon: "M3 4h18v12H3zM8 21l2-5m6 5-2-5M7 12l3-3 3 2 4-3",
    },
    Section {
        name: "page-community",
        path: "/community",
        folders: &[
            "community",
            "tournaments",
            "join",
            "tv",
            "people",
            "players",
            "games",
            "houses",
            "editor",
        ],
        tabs: &[
            ("nav-now", "/community"),
            ("page-people", "/people"),
            ("page-history", "/games"),
            ("page-houses", "/houses"),
        ],
        icon: "M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2.5 20a6.5 6.5 0 0 1 13 0M16 4.5a3.2 3.2 0 0 1 0 6m2 4a6 6 0 0 1 3.5 5.5",
    },
];

pub(super) struct MenuLink {
    pub name: String,
    pub path: &'static str,
    pub icon: &'static str,
    pub is_current: bool,
}

/// The links in the header.
pub(super) fn sections(visit: &Visit) -> Vec<MenuLink> {
    let is_pupil = visit.me.as_ref().is_some_and(|me| me.kind == PlayerKind::Pupil);
    let link = |section: &Section| MenuLink {
        // A pupil teaches nobody, and finds their class and their homework there.
        name: visit.say(if is_pupil && section.path == "/teach" {
            "nav-class"
        } else {
            section.name
        }),
        path: section.path,
        icon: section.icon,
        is_current: section.has(&visit.path),
    };
    SECTIONS.iter().map(link).collect()
}

/// The tabs of the page's section, if the page is one of them.
pub(super) fn tabs(visit: &Visit) -> Vec<MenuLink> {
    let is_here = |&(_, path): &(&str, &str)| path == visit.path;
    let section = SECTIONS.iter().find(|section| section.tabs.iter().any(is_here));
    let link = |tab: &(&str, &'static str)| MenuLink {
        name: visit.say(tab.0),
        path: tab.1,
        icon: "",
        is_current: is_here(tab),
    };
    section.map_or(Vec::new(), |section| section.tabs.iter().map(link).collect())
}

impl Section {
    /// A game's own page is in no section, since it is reached from all of them.
    fn has(&self, path: &str) -> bool {
        let folder = path.split('/').nth(1).unwrap_or_default();
        self.folders.contains(&folder) && !path.starts_with("/games/")
    }
}
