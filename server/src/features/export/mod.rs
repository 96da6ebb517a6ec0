//! A player's download of all that is stored about them.

mod routes;
mod sql;

use std::io::Write;
use std::sync::Arc;

use axum::response::Response;
use catchme_protocol::PlayerId;
use futures_util::TryStreamExt;
use jiff::Timestamp;

pub use self::routes::routes;
use crate::base::error::Result;
use crate::base::limits;
use crate::db::{Db, Window};
use crate::features::games;
use crate::features::games::GameFilter;
use crate::features::homework::HomeworkSets;
use crate::features::puzzles::Puzzles;
use crate::http::{Archive, Download, start_file};

pub struct Exports {
    db: Arc<Db>,
    puzzles: Arc<Puzzles>,
    homework: Arc<HomeworkSets>,
}

impl Exports {
    pub fn new(db: Arc<Db>, puzzles: Arc<Puzzles>, homework: Arc<HomeworkSets>) -> Exports {
        Exports { db, puzzles, homework }
    }

    /// The player's zip file, which is written while they read it.
    async fn zip(&self, player: PlayerId, download: Download) -> Result<Response> {
        let account = sql::personal_profile(&self.db, &player).await?;
        let puzzles = self.puzzles.export(&player).await?;
        let homework = self.homework.export(&player).await?;
        let db = self.db.clone();
        Ok(Archive::respond(download, "catchme-games", |mut archive| async move {
            add_own_games(&mut archive, &db, &player).await?;
            add_houses(&mut archive, &db, &player).await?;
            add_lists(&mut archive, &db, &player).await?;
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
}

async fn add_own_games(archive: &mut Archive, db: &Db, player: &str) -> Result<()> {
    let player = Some(player.to_owned());
    let filter = GameFilter { viewer: player.clone(), player, ..GameFilter::default() };
    let mut window = Window::first(limits::LARGEST_PAGE);
    loop {
        let page = games::games(db, &filter, window).await?;
        games::add_records(archive, page.items).await?;
        let Some(cursor) = page.next else { return Ok(()) };
        window = Window::after(&cursor, window.limit)?;
    }
}

async fn add_houses(archive: &mut Archive, db: &Db, author: &str) -> Result<()> {
    let mut after = 0;
    loop {
        let houses = sql::house_files(db, author, after).await?;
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
async fn add_lists(archive: &mut Archive, db: &Db, player: &str) -> Result<()> {
    for (name, mut pages) in sql::personal_lists(db, player) {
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
