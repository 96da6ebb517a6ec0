//! A tournament's table as a file for spreadsheets, and its games as a zip file.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::Response;
use catchme_protocol::{
    Decision, EntrantState, Language, Pairing, PairingSystem, Standing, TieBreak, Tournament,
    TournamentId,
};
use serde_json::json;
use utoipa_axum::routes;

use crate::base::error::Result;
use crate::base::limits;
use crate::features::games;
use crate::features::tournaments::Tournaments;
use crate::http::spreadsheet::{Wording, as_text};
use crate::http::{Archive, Download, Params, RouteRules, Routes, catalog, spreadsheet};

pub fn routes() -> Routes<Arc<Tournaments>> {
    Routes::new()
        .api_with(RouteRules::slow_read(), routes!(standings_file))
        .api_with(RouteRules::slow_read(), routes!(export_tournament))
}

/// Download a tournament's table
#[utoipa::path(
    get,
    path = "/tournaments/{id}/standings.csv",
    params(("id" = String, Path), Wording),
    responses((
        status = OK,
        description = "UTF-8, with a byte order mark",
        content_type = "text/csv",
    )),
)]
async fn standings_file(
    State(tournaments): State<Arc<Tournaments>>,
    Path(id): Path<TournamentId>,
    Params(wording): Params<Wording>,
    download: Download,
) -> Result<Response> {
    let language = wording.language()?;
    let table = tournaments.reading.whole_table(&id).await?;
    let write = move || spreadsheet::file("catchme-standings", language, rows(&table, language));
    download.run(write).await?
}

/// The headings, and a row for each entrant. Unless it is an arena, each round has a column of points.
/// The last column is for notes.
fn rows(tournament: &Tournament, language: Language) -> Vec<Vec<String>> {
    let words = catalog(language);
    let say = |key: &str| words.say(key, &json!(null));
    let round_title = |round: u32| words.say("column-round", &json!({"round": round}));
    let summary = &tournament.summary;
    let last_round = if summary.terms.system == PairingSystem::Arena { 0 } else { summary.round };
    let mut headings = Vec::from(["column-rank", "column-name", "column-points"].map(say));
    headings.extend(summary.tie_breaks.iter().map(|it| say(heading_of(*it))));
    headings.push(say("column-duels"));
    headings.extend((1..=last_round).map(round_title));
    headings.push(say("column-note"));

    let mut results_by_player_and_round = HashMap::new();
    for pairing in &tournament.pairings {
        for (player, points) in pairing.player_ids.iter().zip(pairing.points.iter().flatten()) {
            results_by_player_and_round.insert((player, pairing.round), (points, pairing));
        }
    }

    let mut rows = vec![headings];
    for standing in &tournament.standings {
        let name = as_text(&words.player(&standing.player));
        let mut cells = vec![standing.rank.to_string(), name, standing.points.to_string()];
        cells.extend(summary.tie_breaks.iter().map(|&it| standing.tie_break(it).to_string()));
        cells.push(standing.duels.to_string());
        let mut notes = Vec::from_iter(note_on_entrant(standing).map(say));
        for round in 1..=last_round {
            let result = results_by_player_and_round.get(&(&standing.player.id, round));
            cells.push(result.map(|(points, _)| points.to_string()).unwrap_or_default());
            if let Some(note) = result.and_then(|(_, pairing)| note_on_pairing(pairing)) {
                notes.push(format!("{}: {}", round_title(round), say(note)));
            }
        }
        cells.push(notes.join(". "));
        rows.push(cells);
    }
    rows
}

fn heading_of(tie_break: TieBreak) -> &'static str {
    if tie_break == TieBreak::Buchholz { "column-buchholz" } else { "column-sonneborn_berger" }
}

/// The key of the words for an entrant who is no longer in the tournament.
fn note_on_entrant(standing: &Standing) -> Option<&'static str> {
    match standing.state {
        _ if standing.banned => Some("entrant-banned"),
        EntrantState::Removed => Some("entrant-removed"),
        EntrantState::Withdrawn => Some("entrant-withdrawn"),
        _ => None,
    }
}

/// The key of the words for a result that did not come of playing.
fn note_on_pairing(pairing: &Pairing) -> Option<&'static str> {
    match pairing.decided? {
        _ if pairing.void => Some("pairing-void"),
        Decision::Forfeit => Some("decided-forfeit"),
        Decision::Ruling => Some("decided-ruling"),
        Decision::CalledOff => Some("decided-called_off"),
        Decision::Bye => Some("decided-bye"),
        Decision::Played | Decision::OnPaper | Decision::Unknown => None,
    }
}

/// Download a tournament's games
#[utoipa::path(
    get,
    path = "/tournaments/{id}/games.zip",
    params(("id" = String, Path)),
    responses((
        status = OK,
        description = "One record for each game",
        content_type = "application/zip",
    )),
)]
async fn export_tournament(
    State(tournaments): State<Arc<Tournaments>>,
    Path(id): Path<TournamentId>,
    download: Download,
) -> Result<Response> {
    let ids = tournaments.reading.game_ids(&id).await?;
    Ok(Archive::respond(download, "catchme-tournament", |mut archive| async move {
        for ids in ids.chunks(limits::LARGEST_PAGE) {
            games::add_records(&mut archive, tournaments.reading.scoresheets(ids).await?).await?;
        }
        Ok(archive)
    }))
}
