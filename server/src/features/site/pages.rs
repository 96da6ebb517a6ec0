//! The pages that gather what several features offer, and the addresses that lead to them.

use axum::response::Redirect;
use catchme_protocol::PlayerKind;

use crate::features::journey::read_progress;
use crate::features::lobby::{houses_of_games, read_overview};
use crate::features::puzzles::read_todays_puzzle;
use crate::http::{PageRequest, Read, Routes, Visit, WebPage};

/// Addresses that people guess or have kept, each with the page that shows what it names.
const SHORTCUTS: [(&str, &str); 7] = [
    ("/watch", "/community"),
    ("/tournaments", "/community"),
    ("/leaderboard", "/people"),
    ("/leaderboard/bots", "/people#bots"),
    ("/learn/course", "/learn"),
    ("/classes", "/teach"),
    ("/homework", "/teach"),
];

pub fn routes() -> Routes {
    let home = WebPage::new("home")
        .with_own_welcome()
        .with_words(&["home", "journey", "today"])
        .with_styles(&["journey", "today", "home"])
        .with_reads(home_reads);
    let teach = WebPage::new("teach")
        .with_words(&["classes", "homework", "entry"])
        .with_styles(&["classes", "entry"])
        .with_reads(teach_reads);
    let mut routes = Routes::new()
        .page("/", home)
        .page("/teach", teach)
        .page("/community", WebPage::new("community").with_reads(community_reads));
    for (path, page) in SHORTCUTS {
        let lead_on = async move |visit: Visit| Redirect::to(&format!("{}{page}", visit.site.base));
        routes = routes.page_with(path, WebPage::WRITTEN, lead_on);
    }
    routes
}

fn home_reads(page: &PageRequest) -> Vec<Read> {
    let mut reads =
        vec![read_overview(), read_todays_puzzle(), Read::get("/tournaments?status=current")];
    reads.extend(read_progress(page));
    if let Some(me) = page.reader_id() {
        reads.extend([
            Read::get(format!("/games?player={me}&status=live"))
                .then_with("items", houses_of_games),
            Read::get(format!("/tournaments?player={me}&status=current")),
            Read::get(format!("/games?player={me}&limit=1")),
            Read::get("/homework?started=true"),
            Read::get("/me/lobbies"),
            Read::get("/me/following"),
        ]);
    }
    reads.extend(read_classes(page));
    reads
}

fn teach_reads(page: &PageRequest) -> Vec<Read> {
    let mut reads = WebPage::entering_reads(page);
    if page.reader().is_some() {
        reads.extend([Read::get("/homework"), Read::get("/homework?started=true")]);
    }
    reads.extend(read_classes(page));
    reads
}

fn community_reads(page: &PageRequest) -> Vec<Read> {
    let mut reads = vec![
        read_overview(),
        Read::get("/tournaments?status=current"),
        Read::get("/tournaments?status=finished"),
    ];
    reads
        .extend(page.reader_id().map(|me| Read::get(format!("/tournaments?player={me}&limit=10"))));
    reads
}

/// A guest is in no class.
fn read_classes(page: &PageRequest) -> Option<Read> {
    page.reader().filter(|me| me.kind != PlayerKind::Guest).map(|_| Read::get("/classes"))
}
