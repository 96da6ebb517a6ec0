//! What a deletion, a guest's move and a download do with subscriptions to alerts.

use crate::db::time_json;
use crate::features::player_data::{InDownload, OnDeletion, OnMove, PlayerTable, account_list};

/// The endpoint and the keys are left out, since whoever has those can send the browser messages.
const ALERTS: &str = account_list! {
    key: "alerts",
    fields: ["'language', language, 'site', site, 'created_at', ", time_json!("created_at")],
    from: "subscriptions WHERE player_id = ?1",
};

pub fn player_tables() -> Vec<PlayerTable> {
    vec![PlayerTable {
        name: "subscriptions",
        on_deletion: OnDeletion::Nothing(
            "a subscription is deleted with its token, by its foreign key",
        ),
        on_move: OnMove::Nothing("a subscription belongs to a token, which stays the guest's"),
        in_download: vec![InDownload::AccountFields(ALERTS)],
    }]
}
