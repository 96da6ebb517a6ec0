//! A tournament's table as a file for spreadsheets.

use std::collections::HashMap;

use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use catchme_protocol::{Language, PairingSystem, Tournament};
use serde::Deserialize;
use serde_json::json;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::{Routes, given};
use crate::base::error::{Code, Error, Result};
use crate::web::http::{Params, Shared};
use crate::web::pages::catalog;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(standings_file))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Wording {
    /// `en`, or `ru` for Russian headings and semicolons.
    language: Option<String>,
}

/// Download a tournament's table
#[utoipa::path(get, path = "/tournaments/{id}/standings.csv", params(("id" = String, Path), Wording), responses((status = OK, description = "UTF-8, with a byte order mark", content_type = "text/csv")))]
async fn standings_file(
    State(app): Shared,
    Path(id): Path<String>,
    Params(wording): Params<Wording>,
) -> Result<impl IntoResponse> {
    let language =
        given(wording.language).map_or(Some(Language::English), |it| Language::from_tag(&it));
    let language =
        language.ok_or_else(|| Code::BadRequest.because("`language` must be `en` or `ru`"))?;
    let file =
        write(&app.tournaments.whole_table(&id).await?, language).map_err(Error::internal)?;
    let attachment = "attachment; filename=\"catchme-standings.csv\"";
    Ok((
        [
            (header::CONTENT_TYPE, "text/csv; charset=utf-8"),
            (header::CONTENT_DISPOSITION, attachment),
        ],
        file,
    ))
}

/// Without the byte order mark, Excel would not read it as UTF-8.
fn write(tournament: &Tournament, language: Language) -> csv::Result<Vec<u8>> {
    let (words, mut file) = (catalog(language), "\u{feff}".as_bytes().to_vec());
    let mut writer = csv::WriterBuilder::new()
        .delimiter(if language == Language::Russian { b';' } else { b',' })
        .terminator(csv::Terminator::CRLF)
        .from_writer(&mut file);
    let summary = &tournament.summary;
    let rounds = 1..=if summary.terms.system == PairingSystem::Arena { 0 } else { summary.round };
    let columns = ["rank", "name", "points", "buchholz", "sonneborn_berger", "duels"];
    let headings = columns.map(|name| words.say(&format!("column-{name}"), &json!(null)));
    let round_headings = rounds.clone().map(|it| words.say("column-round", &json!({"round": it})));
    writer.write_record(headings.into_iter().chain(round_headings))?;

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
        writer.write_record(cells.chain(rounds.clone().map(in_round)))?;
    }
    writer.flush()?;
    drop(writer);
    Ok(file)
}

/// Puts an apostrophe before whatever a spreadsheet could take for a formula. One that expects the
/// other separator begins a cell in the middle of a name, so that counts too.
fn as_text(name: &str) -> String {
    let (mut text, mut may_begin_cell) = (String::new(), true);
    for c in name.chars() {
        if may_begin_cell && "=+-@＝＋－＠".contains(c) {
            text.push('\'');
        }
        may_begin_cell = ",;".contains(c) || may_begin_cell && (c.is_whitespace() || c == '"');
        text.push(c);
    }
    text
}
