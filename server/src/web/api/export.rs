//! All of a player's or a tournament's games, as a zip file that is written while it is read. A
//! player's also has their puzzles and homework.

use std::io::{self, Write};
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use catchme_protocol::Record;
use futures_util::stream::{self, BoxStream};
use futures_util::{StreamExt, TryStreamExt};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::Value;
use utoipa_axum::routes;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::Routes;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::lock::Lock;
use crate::game::scoresheet::Scoresheet;
use crate::storage::{GameFilter, Window};
use crate::web::http::{Me, Shared};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(export_games)).routes(routes!(export_tournament))
}

/// What the zip writer has produced since it was last emptied.
#[derive(Clone, Default)]
struct Spool(Arc<Lock<Vec<u8>>>);

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// In a stream, an entry's size comes after its data. Java reads such an entry only if it is
/// compressed, since only then can it tell where the data ends.
fn options(started_at: Timestamp) -> SimpleFileOptions {
    let date = TimeZone::UTC.to_datetime(started_at).try_into().unwrap_or_default();
    SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(date)
}

/// Download my games
///
/// `puzzles.json` and `homework.json` come with them, if there is anything to put in those.
#[utoipa::path(get, path = "/me/games.zip", security(("token" = [])), responses((status = OK, description = "One record for each game", content_type = "application/zip")))]
async fn export_games(State(app): Shared, Me(me): Me) -> Result<Response> {
    let files = [
        ("puzzles.json", app.puzzles.export(&me.player.id).await?),
        ("homework.json", app.homework.export(&me.player.id).await?),
    ];
    let files = files.into_iter().filter_map(|(name, content)| Some((name, content?))).collect();
    let player = Some(me.player.id);
    let filter = GameFilter { viewer: player.clone(), player, ..GameFilter::default() };
    let pages = stream::try_unfold(Some(Window::first(limits::LARGEST_PAGE)), move |window| {
        let (app, filter) = (app.clone(), filter.clone());
        async move {
            let Some(window) = window else { return Ok(None) };
            let page = app.store.games(&filter, window).await?;
            let next = page.next.map(|cursor| Window::after(&cursor, window.limit)).transpose()?;
            Ok(Some((page.items, next)))
        }
    });
    Ok(zipped(pages.boxed(), files, "catchme-games"))
}

/// Download a tournament's games
#[utoipa::path(get, path = "/tournaments/{id}/games.zip", params(("id" = String, Path)), responses((status = OK, description = "One record for each game", content_type = "application/zip")))]
async fn export_tournament(State(app): Shared, Path(id): Path<String>) -> Result<Response> {
    let ids = stream::iter(app.tournaments.game_ids(&id).await?).chunks(limits::LARGEST_PAGE);
    let pages = ids.then(move |ids| {
        let app = app.clone();
        async move { app.store.games_with_ids(&ids).await }
    });
    Ok(zipped(pages.boxed(), Vec::new(), "catchme-tournament"))
}

/// `files` come after the games.
fn zipped(
    pages: BoxStream<'static, Result<Vec<Scoresheet>>>,
    files: Vec<(&'static str, Value)>,
    file_name: &str,
) -> Response {
    let spool = Spool::default();
    let start = Some((ZipWriter::new_stream(spool.clone()), pages, files));
    let chunks = stream::try_unfold(start, move |state| {
        let spool = spool.clone();
        async move {
            let Some((mut zip, mut pages, files)) = state else { return Ok::<_, Error>(None) };
            let page = pages.try_next().await?;
            for sheet in page.iter().flatten() {
                let name = format!("{}-{}.txt", sheet.started_at.strftime("%F"), sheet.id);
                zip.start_file(name, options(sheet.started_at)).map_err(Error::internal)?;
                write!(zip, "{}", Record::of_full(&sheet.to_game(), &sheet.house.plan))
                    .map_err(Error::internal)?;
            }
            let state = match page {
                Some(_) => Some((zip, pages, files)),
                None => {
                    for (name, content) in files {
                        zip.start_file(name, options(Timestamp::now())).map_err(Error::internal)?;
                        serde_json::to_writer_pretty(&mut zip, &content)
                            .map_err(Error::internal)?;
                    }
                    zip.finish().map(|_| None).map_err(Error::internal)?
                }
            };
            let chunk = std::mem::take(&mut *spool.0.lock());
            Ok(Some((chunk, state)))
        }
    });
    let attachment = format!("attachment; filename=\"{file_name}.zip\"");
    let headers =
        [(header::CONTENT_TYPE, "application/zip"), (header::CONTENT_DISPOSITION, &attachment)];
    (headers, Body::from_stream(chunks)).into_response()
}
