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
#[utoipa::path(get, path = "/tournaments/{id}/standings.csv", params(("id" = String, Path), Wording), responses((status = OK, description = "UTF-8, with a byte order mark", content_type = "text/csv")))]
async fn standings_file(
    State(tournaments): State<Arc<Tournaments>>,
    Path(id): Path<TournamentId>,
    Params(wording): Params<Wording>,
    download: Download,
) -> Result<Response> {
    let language = wording.language()?;
    let table = tournaments.whole_table(&id).await?;
    let write = move || spreadsheet::file("catchme-standings", language, rows(&table, language));
    download.run(write).await?
}

fn rows(tournament: &Tournament, language: Language) -> Vec<Vec<String>> {
    let words = catalog(language);
    let summary = &tournament.summary;
    let rounds = 1..=if summary.terms.system == PairingSystem::Arena { 0 } else { summary.round };
    let columns = ["rank", "name", "points", "buchholz", "sonneborn_berger", "duels"];
    let headings = columns.map(|name| words.say(&format!("column-{name}"), &json!(null)));
    let round_headings = rounds.clone().map(|it| words.say("column-round", &json!({"round": it})));
    let mut rows = vec![headings.into_iter().chain(round_headings).collect()];

    let mut won = HashMap::new();
    for pairing in &tournament.pairings {
        let sides = pairing.player_ids.iter().zip(pairing.points.iter().flatten());
        won.extend(sides.map(|(id, points)| ((id, pairing.round), points.to_string())));
    }
    for row in &tournament.standings {
        let head = [row.rank.to_string(), as_text(&words.player(&row.player))];
        let totals = [row.points, row.buchholz, row.sonneborn_berger, row.duels];
        let in_round = |round| won.remove(&(&row.player.id, round)).unwrap_or_default();
        let cells = head.into_iter().chain(totals.map(|it| it.to_string()));
        rows.push(cells.chain(rounds.clone().map(in_round)).collect());
    }
    rows
}

/// Download a tournament's games
#[utoipa::path(get, path = "/tournaments/{id}/games.zip", params(("id" = String, Path)), responses((status = OK, description = "One record for each game", content_type = "application/zip")))]
async fn export_tournament(
    State(tournaments): State<Arc<Tournaments>>,
    Path(id): Path<TournamentId>,
    download: Download,
) -> Result<Response> {
    let ids = tournaments.game_ids(&id).await?;
    Ok(Archive::respond(download, "catchme-tournament", |mut archive| async move {
        for ids in ids.chunks(limits::LARGEST_PAGE) {
            games::add_records(&mut archive, tournaments.scoresheets(ids).await?).await?;
        }
        Ok(archive)
    }))
}
