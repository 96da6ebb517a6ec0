//! A player's download of all that is stored about them, as a zip file.
//!
//! Each feature says what its tables add to the download, in [`PlayerData`]. This feature only puts those
//! parts together.

mod routes;
mod sql;

use std::io::Write;
use std::sync::Arc;

use axum::response::Response;
use catchme_protocol::PlayerId;
use jiff::Timestamp;
use serde_json::{Map, Value};

pub use self::routes::routes;
use crate::base::error::Result;
use crate::db::Db;
use crate::features::player_data::{InDownload, PlayerData};
use crate::http::{Archive, Download, start_file};

pub struct Exports {
    db: Arc<Db>,
    player_data: Arc<PlayerData>,
}

struct JsonFile {
    name: &'static str,
    content: Value,
}

impl Exports {
    pub fn new(db: Arc<Db>, player_data: Arc<PlayerData>) -> Exports {
        Exports { db, player_data }
    }

    /// The player's zip file. Its large parts are written while the player downloads it.
    async fn zip(self: Arc<Self>, player: PlayerId, download: Download) -> Result<Response> {
        // The small files are read first, while a failure can still be answered with an error.
        let json_files = self.read_json_files(&player).await?;
        Ok(Archive::respond(download, "catchme-games", |mut archive| async move {
            self.add_large_parts(&mut archive, &player).await?;
            add_json_files(&mut archive, json_files).await?;
            Ok(archive)
        }))
    }

    /// `account.json`, and the other files that are small enough to be held in memory.
    async fn read_json_files(&self, player: &PlayerId) -> Result<Vec<JsonFile>> {
        let mut account = Map::new();
        let mut files = Vec::new();
        for part in self.player_data.download_parts() {
            match part {
                InDownload::AccountFields(query) => {
                    account.extend(sql::read_fields(&self.db, query, player).await?);
                }
                InDownload::JsonFile { file_name, read } => {
                    if let Some(content) = read(player.clone()).await? {
                        files.push(JsonFile { name: file_name, content });
                    }
                }
                InDownload::LongList { .. } | InDownload::Files(_) | InDownload::Nothing(_) => {}
            }
        }
        files.insert(0, JsonFile { name: "account.json", content: Value::Object(account) });
        Ok(files)
    }

    async fn add_large_parts(&self, archive: &mut Archive, player: &PlayerId) -> Result<()> {
        for part in self.player_data.download_parts() {
            match part {
                InDownload::Files(add_files) => add_files(archive, &self.db, player).await?,
                InDownload::LongList { file_name, query } => {
                    self.add_long_list(archive, file_name, query, player).await?;
                }
                InDownload::AccountFields(_)
                | InDownload::JsonFile { .. }
                | InDownload::Nothing(_) => {}
            }
        }
        Ok(())
    }

    /// Writes a JSON list with a row on each line, a page at a time. An empty list makes no file.
    async fn add_long_list(
        &self,
        archive: &mut Archive,
        file_name: &str,
        query: &'static str,
        player: &PlayerId,
    ) -> Result<()> {
        let mut last_number = None;
        while let Some(page) = sql::read_page(&self.db, query, player, last_number).await? {
            let is_first_page = last_number.is_none();
            last_number = Some(page.last_number);
            let file_name = file_name.to_owned();
            let adding = archive.add(move |zip| {
                if is_first_page {
                    start_file(zip, &file_name, Timestamp::now())?;
                }
                let before_rows = if is_first_page { '[' } else { ',' };
                write!(zip, "{before_rows}\n{}", page.rows.join(",\n"))
            });
            adding.await?;
        }
        if last_number.is_some() {
            archive.add(|zip| zip.write_all(b"\n]\n")).await?;
        }
        Ok(())
    }
}

async fn add_json_files(archive: &mut Archive, files: Vec<JsonFile>) -> Result<()> {
    let adding = archive.add(move |zip| {
        for file in files {
            start_file(zip, file.name, Timestamp::now())?;
            zip.write_all(&serde_json::to_vec_pretty(&file.content)?)?;
        }
        Ok(())
    });
    adding.await
}
