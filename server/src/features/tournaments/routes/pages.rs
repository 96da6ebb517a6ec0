//! A tournament's pages, and its QR code.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::{IntoResponse, Response};
use catchme_protocol::TournamentId;
use serde::Deserialize;

use crate::base::error::{Code, Result};
use crate::features::houses::read_house_choices;
use crate::features::tournaments::Tournaments;
use crate::http::{PageRequest, Params, Read, Routes, Section, Visit, WebPage, qr_picture};

pub fn routes() -> Routes<Arc<Tournaments>> {
    let page = |module| WebPage::new(module).in_section(Section::Tournaments);
    let big_screen = |module| {
        page(module)
            .with_styles(&["screen", "projector", "wall", "results"])
            .with_reads(big_screen_reads)
    };
    Routes::new()
        .page("/tournaments", page("tournaments").with_reads(lists_reads))
        .page("/tournaments/new", page("organise").with_reads(read_house_choices))
        .page("/join", page("join"))
        .page_with(
            "/tournaments/{id}",
            page("tournament").with_reads(tournament_reads),
            tournament_page,
        )
        .page_with(
            "/tournaments/{id}/projector",
            big_screen("projector").without_footer(),
            tournament_page,
        )
        .page_with("/tournaments/{id}/wall", big_screen("wall").without_footer(), tournament_page)
        .page_with("/tournaments/{id}/results", big_screen("results"), tournament_page)
        .file("/tournaments/{id}/qr.svg", qr_code)
}

fn lists_reads(page: &PageRequest) -> Vec<Read> {
    let mut reads =
        vec![Read::get("/tournaments?status=current"), Read::get("/tournaments?status=finished")];
    if let Some(me) = page.reader_id() {
        reads.push(Read::get(format!("/tournaments?player={me}&limit=10")));
    }
    reads
}

fn tournament_reads(page: &PageRequest) -> Vec<Read> {
    let id = page.id();
    let mut reads = vec![Read::get(format!("/tournaments/{id}?limit=30"))];
    if let Some(me) = page.reader_id() {
        reads.push(Read::get(format!("/tournaments/{id}/players/{me}")));
    }
    reads
}

fn big_screen_reads(page: &PageRequest) -> Vec<Read> {
    let id = page.id();
    vec![
        Read::get(format!("/tournaments/{id}?limit=100")),
        Read::get(format!("/tournaments/{id}/address")),
    ]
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
