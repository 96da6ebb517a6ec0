//! What a deletion, a guest's move and a download do with a player's studies.

use std::io::Write;

use catchme_protocol::{PlayerId, Record, StudyId};
use serde_json::json;

use super::find_study;
use crate::base::error::{Code, Result};
use crate::db::Db;
use crate::features::houses;
use crate::features::player_data::{InDownload, OnDeletion, OnMove, PlayerTable};
use crate::http::{Archive, start_file};

pub fn player_tables() -> Vec<PlayerTable> {
    vec![PlayerTable {
        name: "studies",
        // A study's positions go with it, and can be large.
        on_deletion: OnDeletion::InSteps(&[
            "DELETE FROM studies WHERE seq IN (SELECT seq FROM studies WHERE author_id = ?1 LIMIT 2)",
        ]),
        // The account gets the studies even beyond its limit, so that none is lost.
        on_move: OnMove::Run(&["UPDATE studies SET author_id = ?2 WHERE author_id = ?1"]),
        in_download: vec![InDownload::Files(|archive, db, author| {
            Box::pin(add_study_files(archive, db, author))
        })],
    }]
}

/// Adds each study, even a hidden one, as JSON with the file of its house, and as a record.
async fn add_study_files(archive: &mut Archive, db: &Db, author: &PlayerId) -> Result<()> {
    let query = sqlx::query_scalar("SELECT id FROM studies WHERE author_id = ? ORDER BY seq");
    let ids: Vec<StudyId> = query.bind(author).fetch_all(&db.reader).await?;
    for id in ids {
        let study = match find_study(db, Some(author), &id).await {
            // It has been deleted during the download.
            Err(error) if error.code == Code::StudyNotFound => continue,
            found => found?,
        };
        let house = houses::find_house(db, &study.house_id).await?;
        let adding = archive.add(move |zip| {
            if let Ok(record) = Record::of_study(&study, &house.plan) {
                start_file(zip, &format!("studies/{id}.txt"), study.changed_at)?;
                write!(zip, "{record}")?;
            }
            start_file(zip, &format!("studies/{id}.json"), study.changed_at)?;
            let mut content = json!(study);
            content["house_file"] = json!(house.plan.source());
            zip.write_all(&serde_json::to_vec(&content)?)
        });
        adding.await?;
    }
    Ok(())
}
