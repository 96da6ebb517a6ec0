//! What a deletion, a guest's move and a download do with a player's journey.

use std::sync::Arc;

use catchme_protocol::PlayerId;

use crate::db::{Tx, Written};
use crate::features::journey::Journeys;
use crate::features::player_data::{InDownload, OnDeletion, OnMove, PlayerTable};

pub fn player_tables(journeys: Arc<Journeys>) -> Vec<PlayerTable> {
    let file = InDownload::json_file("journey.json", move |player| {
        let journeys = journeys.clone();
        async move { journeys.export(&player).await }
    });
    vec![
        PlayerTable {
            name: "journey_stars",
            on_deletion: OnDeletion::Run("DELETE FROM journey_stars WHERE player_id = ?1"),
            on_move: OnMove::Call(move_stars),
            in_download: vec![file],
        },
        PlayerTable {
            name: "journey_tries",
            on_deletion: OnDeletion::Run("DELETE FROM journey_tries WHERE player_id = ?1"),
            on_move: OnMove::Call(move_tries),
            in_download: vec![InDownload::Nothing("`journey.json` has these tries too")],
        },
    ]
}

/// Where both have finished a stop, the better stars stand.
fn move_stars(tx: &Tx, guest: &PlayerId, account: &PlayerId) -> Written<()> {
    let sql = "INSERT INTO journey_stars
        SELECT ?, stop, stars, finished_at FROM journey_stars WHERE player_id = ?
        ON CONFLICT DO UPDATE SET stars = max(stars, excluded.stars)";
    tx.run(sql, [account, guest])?;
    tx.run("DELETE FROM journey_stars WHERE player_id = ?", [guest])?;
    Ok(())
}

/// Where both have tried a stop, the guest's try stands, since it is the one that has just been on the screen.
fn move_tries(tx: &Tx, guest: &PlayerId, account: &PlayerId) -> Written<()> {
    tx.run(
        "UPDATE OR REPLACE journey_tries SET player_id = ? WHERE player_id = ?",
        [account, guest],
    )?;
    Ok(())
}
