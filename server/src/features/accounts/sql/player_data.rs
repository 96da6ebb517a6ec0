//! What a deletion, a guest's move and a download do with tokens, recovery codes, cards and visits.

use crate::db::{flag_json, time_json};
use crate::features::player_data::{InDownload, OnDeletion, OnMove, PlayerTable, account_list};

const DEVICES: &str = account_list! {
    key: "devices",
    fields: ["'signed_in_at', ", time_json!("created_at")],
    from: "tokens WHERE player_id = ?1",
};

const HAS_RECOVERY_CODE: &str = concat!(
    "SELECT json_object('has_recovery_code', ",
    flag_json!("EXISTS (SELECT 1 FROM recovery_codes WHERE player_id = ?1)"),
    ")"
);

const LAST_VISIT: &str = concat!(
    "SELECT json_object('last_visit', ",
    time_json!("SELECT seen_at FROM guest_visits WHERE player_id = ?1"),
    ")"
);

const LAST_LESSON: &str = concat!(
    "SELECT json_object('last_came_to_class', ",
    time_json!("SELECT came_at FROM cards WHERE player_id = ?1"),
    ")"
);

pub fn player_tables() -> Vec<PlayerTable> {
    vec![
        PlayerTable {
            name: "tokens",
            on_deletion: OnDeletion::Run("DELETE FROM tokens WHERE player_id = ?1"),
            on_move: OnMove::Nothing("a guest's token must never act as the account"),
            in_download: vec![InDownload::AccountFields(DEVICES)],
        },
        PlayerTable {
            name: "recovery_codes",
            on_deletion: OnDeletion::Run("DELETE FROM recovery_codes WHERE player_id = ?1"),
            on_move: OnMove::Nothing("a guest has no recovery code"),
            in_download: vec![InDownload::AccountFields(HAS_RECOVERY_CODE)],
        },
        PlayerTable {
            name: "cards",
            on_deletion: OnDeletion::Run("DELETE FROM cards WHERE player_id = ?1"),
            on_move: OnMove::Nothing("a guest has no card"),
            in_download: vec![InDownload::AccountFields(LAST_LESSON)],
        },
        PlayerTable {
            name: "guest_visits",
            on_deletion: OnDeletion::Nothing(
                "a trigger removes the row of a player who is no longer a guest",
            ),
            on_move: OnMove::Nothing("an account's visits are not recorded"),
            in_download: vec![InDownload::AccountFields(LAST_VISIT)],
        },
    ]
}
