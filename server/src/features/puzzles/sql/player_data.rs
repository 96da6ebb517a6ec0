//! What a deletion, a guest's move and a download do with a player's tries at puzzles, and their runs.

use std::sync::Arc;

use catchme_protocol::PlayerId;

use crate::db::{Tx, Written};
use crate::features::player_data::{InDownload, OnDeletion, OnMove, PlayerTable};
use crate::features::puzzles::Puzzles;

/// Where a guest and their account have both tried a puzzle, the account's try stands.
pub fn player_tables(puzzles: Arc<Puzzles>) -> Vec<PlayerTable> {
    let file = InDownload::json_file("puzzles.json", move |player| {
        let puzzles = puzzles.clone();
        async move { puzzles.export(&player).await }
    });
    vec![
        PlayerTable {
            name: "puzzle_tries",
            on_deletion: OnDeletion::Run("DELETE FROM puzzle_tries WHERE player_id = ?1"),
            on_move: OnMove::Call(move_puzzle_tries),
            in_download: vec![file],
        },
        PlayerTable {
            name: "daily_tries",
            on_deletion: OnDeletion::Run("DELETE FROM daily_tries WHERE player_id = ?1"),
            on_move: OnMove::Call(move_daily_tries),
            in_download: vec![InDownload::Nothing("`puzzles.json` has these tries too")],
        },
        PlayerTable {
            name: "puzzle_runs",
            on_deletion: OnDeletion::Run("DELETE FROM puzzle_runs WHERE player_id = ?1"),
            on_move: OnMove::Run(&["UPDATE puzzle_runs SET player_id = ?2 WHERE player_id = ?1"]),
            in_download: vec![InDownload::Nothing("`puzzles.json` has the runs too")],
        },
    ]
}

fn move_puzzle_tries(tx: &Tx, guest: &PlayerId, account: &PlayerId) -> Written<()> {
    tx.run(
        "UPDATE OR IGNORE puzzle_tries SET player_id = ? WHERE player_id = ?",
        [account, guest],
    )?;
    tx.run("DELETE FROM puzzle_tries WHERE player_id = ?", [guest])?;
    Ok(())
}

fn move_daily_tries(tx: &Tx, guest: &PlayerId, account: &PlayerId) -> Written<()> {
    tx.run("UPDATE OR IGNORE daily_tries SET player_id = ? WHERE player_id = ?", [account, guest])?;
    tx.run("DELETE FROM daily_tries WHERE player_id = ?", [guest])?;
    Ok(())
}
