//! The analysis board's pages.

use serde_json::json;

use crate::features::houses::{read_house_choices, read_its_house, read_position};
use crate::http::{PageRequest, Read, Routes, WebPage};

pub fn routes() -> Routes {
    let board = |module| {
        WebPage::new(module)
            .with_words(&["analysis"])
            .with_styles(&["analysis"])
            .with_links_for_others()
    };
    let classic = board("classic")
        .with_words(&["analysis", "lesson"])
        .with_reads(|_| read_position("five-rooms", json!([])));
    Routes::new()
        .page("/analysis", board("analysis").with_reads(analysis_reads))
        .page("/records", board("record"))
        .page("/learn/classic", classic)
}

fn analysis_reads(page: &PageRequest) -> Vec<Read> {
    if let Some(id) = page.query("game") {
        return vec![Read::get(format!("/games/{id}")).then(read_its_house)];
    }
    let house_id = page.query("house").unwrap_or_else(|| "five-rooms".to_owned());
    [read_position(&house_id, json!(page.query_walls("moves"))), read_house_choices(page)].concat()
}
