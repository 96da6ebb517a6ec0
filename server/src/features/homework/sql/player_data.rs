//! What a deletion, a guest's move and a download do with homework.
//!
//! Deleting a set also deletes its tasks and pupils, and deleting a pupil also deletes their work.

use std::sync::Arc;

use catchme_protocol::PlayerId;

use crate::db::{Tx, Written};
use crate::features::homework::HomeworkSets;
use crate::features::player_data::{InDownload, OnDeletion, OnMove, PlayerTable};

pub fn player_tables(sets: Arc<HomeworkSets>) -> Vec<PlayerTable> {
    let file = InDownload::json_file("homework.json", move |player| {
        let sets = sets.clone();
        async move { sets.export(&player).await }
    });
    vec![
        PlayerTable {
            name: "homework",
            on_deletion: OnDeletion::InSteps(&[
                // A class's set passes to the teacher who has been in the class longest, if any is left.
                "UPDATE homework SET author_id = (SELECT player_id FROM class_members m
                    WHERE m.class_id = homework.class_id AND is_teacher AND player_id <> ?1
                    ORDER BY m.seq LIMIT 1)
                WHERE seq IN (SELECT h.seq FROM homework h CROSS JOIN class_members USING (class_id)
                    WHERE author_id = ?1 AND is_teacher AND player_id <> ?1 LIMIT 50)",
                "DELETE FROM pupils WHERE seq IN (SELECT u.seq FROM homework h
                    CROSS JOIN pupils u ON homework_id = h.id WHERE author_id = ?1 LIMIT 20)",
                "DELETE FROM homework WHERE seq IN (SELECT seq FROM homework WHERE author_id = ?1 LIMIT 5)",
            ]),
            // The account gets the sets even beyond its limit, so that none is lost.
            on_move: OnMove::Run(&["UPDATE homework SET author_id = ?2 WHERE author_id = ?1"]),
            in_download: vec![file],
        },
        PlayerTable {
            name: "pupils",
            on_deletion: OnDeletion::Run("DELETE FROM pupils WHERE player_id = ?1"),
            on_move: OnMove::Call(move_work),
            in_download: vec![InDownload::Nothing("`homework.json` has the player's work too")],
        },
    ]
}

/// Where both have worked on a task, the account's work stands, unless only the guest has finished
/// it.
fn move_work(tx: &Tx, guest: &PlayerId, account: &PlayerId) -> Written<()> {
    // In the sets that both have started, the guest's work is merged into the account's.
    let merge_work = "INSERT INTO task_work SELECT own.seq, task_id, state, slips, worked_at
        FROM pupils other JOIN task_work ON pupil_seq = other.seq
        JOIN pupils own ON own.homework_id = other.homework_id
        WHERE own.player_id = ?1 AND other.player_id = ?2
        ON CONFLICT DO UPDATE SET state = excluded.state, worked_at = excluded.worked_at,
            slips = iif(excluded.slips = '[]', slips, excluded.slips)
        WHERE state = 'trying' AND excluded.state <> 'trying'";
    tx.run(merge_work, [account, guest])?;
    // In the other sets, the account takes the guest's place.
    tx.run("UPDATE OR IGNORE pupils SET player_id = ? WHERE player_id = ?", [account, guest])?;
    tx.run("DELETE FROM pupils WHERE player_id = ?", [guest])?;
    Ok(())
}
