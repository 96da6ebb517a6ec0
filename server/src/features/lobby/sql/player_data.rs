//! What a deletion, a guest's move and a download do with stored lobbies and challenges.

use crate::db::time_json;
use crate::features::player_data::{InDownload, OnDeletion, OnMove, PlayerTable, account_list};

const LOBBIES: &str = account_list! {
    key: "lobbies",
    fields: ["'terms', json(terms), 'created_at', ", time_json!("created_at")],
    from: "lobbies WHERE host_id = ?1",
};

const CHALLENGES: &str = account_list! {
    key: "challenges",
    fields: ["'from', host_id, 'to', opponent_id, 'answer', answer, 'created_at', ", time_json!("created_at")],
    from: "challenges WHERE host_id = ?1 OR opponent_id = ?1",
};

pub fn player_tables() -> Vec<PlayerTable> {
    vec![
        PlayerTable {
            name: "lobbies",
            on_deletion: OnDeletion::Run("DELETE FROM lobbies WHERE host_id = ?1"),
            on_move: OnMove::ByOrder(
                "the guest's lobbies, and the challenges to the guest, are withdrawn",
            ),
            in_download: vec![InDownload::AccountFields(LOBBIES)],
        },
        PlayerTable {
            name: "challenges",
            on_deletion: OnDeletion::Run(
                "DELETE FROM challenges WHERE host_id = ?1 OR opponent_id = ?1",
            ),
            on_move: OnMove::Nothing("a challenge ends with its lobby, and is soon forgotten"),
            in_download: vec![InDownload::AccountFields(CHALLENGES)],
        },
    ]
}
