//! What a deletion, a guest's move and a download do with reports of abuse.

use crate::db::time_json;
use crate::features::player_data::{InDownload, OnDeletion, OnMove, PlayerTable, account_list};

/// Only the reports that the player has made. Reports about them are their reporters' private data.
const OWN_REPORTS: &str = account_list! {
    key: "reports",
    fields: ["'subject', subject, 'subject_id', subject_id, 'note', note, 'created_at', ", time_json!("created_at")],
    from: "complaints WHERE reporter_id = ?1",
};

pub fn player_tables() -> Vec<PlayerTable> {
    vec![PlayerTable {
        name: "complaints",
        on_deletion: OnDeletion::Run(
            "DELETE FROM complaints WHERE player_id = ?1 OR reporter_id = ?1",
        ),
        on_move: OnMove::Run(&[
            "UPDATE complaints SET reporter_id = ?2 WHERE reporter_id = ?1",
            // Reports of a message, a house or a study move with it. Reports of the guest themselves stay.
            "UPDATE complaints SET player_id = ?2 WHERE player_id = ?1 AND subject_id <> ?1",
        ]),
        in_download: vec![InDownload::AccountFields(OWN_REPORTS)],
    }]
}
