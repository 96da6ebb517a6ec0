//! A tournament's pages, and its QR code.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::{IntoResponse, Response};
use catchme_protocol::TournamentId;
use serde::Deserialize;
use serde_json::Value;

use crate::base::error::{Code, Result};
use crate::features::houses::{read_house, read_house_choices};
use crate::features::tournaments::Tournaments;
use crate::http::{PageRequest, Params, Read, Routes, Visit, WebPage, qr_picture};

pub fn routes() -> Routes<Arc<Tournaments>> {
    let page = WebPage::new;
    let own_page =
        |module| page(module).with_words(&["tournament-pages"]).with_styles(&["tournament-pages"]);
    let paper =
        own_page("paper").with_styles(&["tournament-pages", "paper"]).with_reads(paper_reads);
    let display = page("display")
        .with_words(&["display", "tournament-pages"])
        .with_styles(&[
            "tournament-pages",
            "display",
            "display-names",
            "display-boards",
            "display-results",
        ])
        .with_reads(display_reads)
        .without_footer();
    Routes::new()
        .page("/tournaments/new", own_page("organise").with_reads(form_reads))
        .page("/join", page("join"))
        .page_with(
            "/tournaments/{id}",
            own_page("tournament").with_reads(|page| entrant_reads(page, 30)),
            tournament_page,
        )
        .page_with("/tournaments/{id}/paper", paper, tournament_page)
        .page_with("/tournaments/{id}/display", display, tournament_page)
        .page_with("/tournaments/{id}/projector", display, tournament_page)
        .page_with("/tournaments/{id}/wall", display, tournament_page)
        .page_with("/tournaments/{id}/results", display, tournament_page)
        .file("/tournaments/{id}/qr.svg", qr_code)
}

fn form_reads(page: &PageRequest) -> Vec<Read> {
    let mut reads = read_house_choices(page);
    if let Some(class) = page.query("class") {
        reads.push(Read::get(format!("/classes/{class}")));
    }
    reads
}

/// The first rows of the table, and the reader's own part. A teacher also needs the class.
fn entrant_reads(page: &PageRequest, rows: usize) -> Vec<Read> {
    let id = page.id();
    let table = Read::get(format!("/tournaments/{id}?limit={rows}"));
    let Some(me) = page.reader_id() else { return vec![table] };
    let own = Read::get(format!("/tournaments/{id}/players/{me}"));
    vec![table, own.then(read_class_for_teacher)]
}

fn read_class_for_teacher(entrant: &Value) -> Vec<Read> {
    match entrant["tournament"]["class_id"].as_str() {
        Some(class) if entrant["organiser"] == true => vec![Read::get(format!("/classes/{class}"))],
        _ => Vec::new(),
    }
}

fn display_reads(page: &PageRequest) -> Vec<Read> {
    let mut reads = entrant_reads(page, 100);
    reads.push(Read::get(format!("/tournaments/{}/address", page.id())));
    reads
}

/// The tournament, and the house of its latest pairing or else the one that was chosen for it.
fn paper_reads(page: &PageRequest) -> Vec<Read> {
    let read_its_house = |tournament: &Value| {
        let latest = tournament["pairings"].as_array().and_then(|pairings| pairings.last());
        let house = latest.unwrap_or(tournament)["house_id"].as_str();
        house.map(read_house).into_iter().collect()
    };
    vec![Read::get(format!("/tournaments/{}?limit=1", page.id())).then(read_its_house)]
}

async fn tournament_page(
    State(tournaments): State<Arc<Tournaments>>,
    visit: Visit,
    Path(id): Path<TournamentId>,
) -> Response {
    match tournaments.reading.header(&id).await {
        Ok(header) => visit.page(header.terms.name, None),
        Err(error) => visit.error(&error),
    }
}

#[derive(Deserialize)]
struct QrContent {
    pass: Option<String>,
}

/// The QR code leads to the tournament, or to the page that redeems a `pass`. The pass is not looked
/// up here, so this route is no help in guessing one.
async fn qr_code(
    State(tournaments): State<Arc<Tournaments>>,
    visit: Visit,
    Path(id): Path<TournamentId>,
    Params(QrContent { pass }): Params<QrContent>,
) -> Result<impl IntoResponse> {
    let id = tournaments.reading.header(&id).await?.id;
    let path = match pass {
        None => format!("/tournaments/{id}"),
        Some(pass) if pass.len() == 8 && pass.bytes().all(|byte| byte.is_ascii_digit()) => {
            format!("/join?code={pass}")
        }
        Some(_) => return Err(Code::BadRequest.because("a pass has eight digits")),
    };
    qr_picture(&visit.site.link_for_others(&path))
}
