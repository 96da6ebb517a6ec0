//! A tournament's table as a file for spreadsheets, and its games as a zip file.

use std::collections::HashMap;
use std::sync::Arc;

use axum::extract::{Path, State};
use axum::response::Response;
use catchme_protocol::{Language, PairingSystem, Tournament, TournamentId};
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
fn rows(tournament: &Tournament, language: Language) -> Vec<Vec<String>> {
    let words = catalog(language);
    let summary = &tournament.summary;
    let last_round = if summary.terms.system == PairingSystem::Arena { 0 } else { summary.round };
    let mut headings = Vec::new();
    for column in ["rank", "name", "points", "buchholz", "sonneborn_berger", "duels"] {
        headings.push(words.say(&format!("column-{column}"), &json!(null)));
    }
    for round in 1..=last_round {
        headings.push(words.say("column-round", &json!({"round": round})));
    }

    let mut points_by_player_and_round = HashMap::new();
    for pairing in &tournament.pairings {
        let Some(points) = &pairing.points else { continue };
        for (player, points) in pairing.player_ids.iter().zip(points) {
            points_by_player_and_round.insert((player, pairing.round), points);
        }
    }

    let mut rows = vec![headings];
    for standing in &tournament.standings {
        let mut cells = vec![
            standing.rank.to_string(),
            as_text(&words.player(&standing.player)),
            standing.points.to_string(),
            standing.buchholz.to_string(),
            standing.sonneborn_berger.to_string(),
            standing.duels.to_string(),
        ];
        for round in 1..=last_round {
            let points = points_by_player_and_round.get(&(&standing.player.id, round));
            cells.push(points.map(ToString::to_string).unwrap_or_default());
        }
        rows.push(cells);
    }
    rows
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
