//! The page for playing on one device.

use serde_json::json;

use crate::features::houses::{read_house_choices, read_position};
use crate::http::{PageRequest, Read, Routes, WebPage};

pub fn routes() -> Routes {
    Routes::new().page("/local", WebPage::new("local").with_reads(local_reads))
}

fn local_reads(page: &PageRequest) -> Vec<Read> {
    let house_id = page.query("house").unwrap_or_else(|| "cottage".to_owned());
    [read_position(&house_id, json!(page.query_walls("moves"))), read_house_choices(page)].concat()
}
