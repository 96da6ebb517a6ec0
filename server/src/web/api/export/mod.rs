//! Downloads: the turns that they take, and the zip files of a player and of a tournament.

mod archive;

use std::io::Write;
use std::sync::Arc;

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use axum::response::Response;
use catchme_protocol::Record;
use futures_util::TryStreamExt;
use jiff::Timestamp;
use utoipa_axum::routes;

use self::archive::{Archive, start_file};
use super::Routes;
use crate::app::App;
use crate::base::client::Client;
use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::base::workers::{Job, Share};
use crate::game::scoresheet::Scoresheet;
use crate::storage::{GameFilter, Window};
use crate::web::http::{Me, Visitor};

pub fn routes() -> Routes {
    Routes::new().routes(routes!(export_games)).routes(routes!(export_tournament))
}

/// A request for a file, whose turn has come. The client's next one may wait until it is dropped.
pub struct Download {
    pub app: Arc<App>,
    client: Client,
    _share: Share,
}

impl FromRequestParts<Arc<App>> for Download {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let client = parts.extensions.get::<Visitor>().ok_or(Code::Internal)?.client.clone();
        if app.shares.downloads.wanted_by(&client) >= limits::WAITING_DOWNLOADS {
            return Err(Code::EngineBusy.into());
        }
        let share = app.shares.downloads.take(&client).await;
        Ok(Download { app: app.clone(), client, _share: share })
    }
}

impl Download {
    /// Runs `job` on a worker's thread, in the client's turn.
    pub async fn run<J: Job>(&self, job: J) -> Result<J::Answer> {
        self.app.file_writers.run(&self.client, job).await
    }
}

/// Download all that is stored about me
///
/// Each game is a record, and each house is a file in `houses/` that can be uploaded again.
/// `account.json` follows, and `chat.json`, `ratings.json`, `tournaments.json`, `puzzles.json` and
/// `homework.json` if there is anything to put in those.
#[utoipa::path(get, path = "/me/games.zip", security(("token" = [])), responses((status = OK, description = "One record for each game, and the rest of the player's data", content_type = "application/zip")))]
async fn export_games(Me(me): Me, download: Download) -> Result<Response> {
    let (app, player) = (download.app.clone(), me.player.id);
    let account = app.store.personal_profile(&player).await?;
    let puzzles = app.puzzles.export(&player).await?;
    let homework = app.homework.export(&player).await?;
    Ok(Archive::respond(download, "catchme-games", |mut archive| async move {
        add_own_games(&mut archive, &app, &player).await?;
        add_houses(&mut archive, &app, &player).await?;
        add_lists(&mut archive, &app, &player).await?;
        let adding = archive.add(move |zip| {
            let names = ["account.json", "puzzles.json", "homework.json"];
            for (name, content) in names.into_iter().zip([Some(account), puzzles, homework]) {
                let Some(content) = content else { continue };
                start_file(zip, name, Timestamp::now())?;
                zip.write_all(&serde_json::to_vec_pretty(&content)?)?;
            }
            Ok(())
        });
        adding.await.map(|()| archive)
    }))
}

/// Download a tournament's games
#[utoipa::path(get, path = "/tournaments/{id}/games.zip", params(("id" = String, Path)), responses((status = OK, description = "One record for each game", content_type = "application/zip")))]
async fn export_tournament(Path(id): Path<String>, download: Download) -> Result<Response> {
    let app = download.app.clone();
    let ids = app.tournaments.game_ids(&id).await?;
    Ok(Archive::respond(download, "catchme-tournament", |mut archive| async move {
        for ids in ids.chunks(limits::LARGEST_PAGE) {
            add_games(&mut archive, app.store.games_with_ids(ids).await?).await?;
        }
        Ok(archive)
    }))
}

async fn add_own_games(archive: &mut Archive, app: &App, player: &str) -> Result<()> {
    let player = Some(player.to_owned());
    let filter = GameFilter { viewer: player.clone(), player, ..GameFilter::default() };
    let mut window = Window::first(limits::LARGEST_PAGE);
    loop {
        let page = app.store.games(&filter, window).await?;
        add_games(archive, page.items).await?;
        let Some(cursor) = page.next else { return Ok(()) };
        window = Window::after(&cursor, window.limit)?;
    }
}

async fn add_games(archive: &mut Archive, sheets: Vec<Scoresheet>) -> Result<()> {
    let adding = archive.add(move |zip| {
        for sheet in sheets {
            let name = format!("{}-{}.txt", sheet.started_at.strftime("%F"), sheet.id);
            start_file(zip, &name, sheet.started_at)?;
            // The compressor is far quicker with one piece than with a record's many small ones.
            let record = Record::of(&sheet.to_game(), &sheet.house.plan).to_string();
            zip.write_all(record.as_bytes())?;
        }
        Ok(())
    });
    adding.await
}

async fn add_houses(archive: &mut Archive, app: &App, author: &str) -> Result<()> {
    let mut after = 0;
    loop {
        let houses = app.store.house_files(author, after).await?;
        let Some(&(last, ..)) = houses.last() else { return Ok(()) };
        after = last;
        let adding = archive.add(move |zip| {
            for (_, id, source) in houses {
                let extension = if source.starts_with('{') { "json" } else { "txt" };
                start_file(zip, &format!("houses/{id}.{extension}"), Timestamp::now())?;
                zip.write_all(source.as_bytes())?;
            }
            Ok(())
        });
        adding.await?;
    }
}

/// Each list that has any rows becomes a JSON file, with a row on each line.
async fn add_lists(archive: &mut Archive, app: &App, player: &str) -> Result<()> {
    for (name, mut pages) in app.store.personal_lists(player) {
        let mut is_begun = false;
        while let Some(rows) = pages.try_next().await? {
            let file_name = format!("{name}.json");
            let adding = archive.add(move |zip| {
                if !is_begun {
                    start_file(zip, &file_name, Timestamp::now())?;
                }
                write!(zip, "{}\n{}", if is_begun { ',' } else { '[' }, rows.join(",\n"))
            });
            adding.await?;
            is_begun = true;
        }
        if is_begun {
            archive.add(|zip| zip.write_all(b"\n]\n")).await?;
        }
    }
    Ok(())
}
