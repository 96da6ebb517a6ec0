//! What a deletion, a guest's move and a download do with the log.

use crate::db::{flag_json, time_json};
use crate::features::player_data::{InDownload, OnDeletion, OnMove, PlayerTable, account_list};

/// Acts about a message, a house or a study move with that thing. Acts about the guest themselves,
/// such as a renaming, stay.
const MOVE_ACTS: &str = "UPDATE acts SET player_id = ?2 WHERE player_id = ?1 AND target_id <> ?1";

/// A silence follows the guest to the account. The account needs an act of its own for that, or no
/// moderator could end the silence.
const COPY_SILENCE: &str = "INSERT INTO acts (id, kind, target_id, player_id, moderator_id, detail, before, made_at)
    SELECT lower(hex(randomblob(11))), kind, ?2, ?2, moderator_id, detail, before, made_at FROM acts
    WHERE target_id = ?1 AND kind = 'silence' AND before IS NOT NULL
        AND NOT EXISTS (SELECT 1 FROM acts WHERE target_id = ?2 AND kind = 'silence' AND before IS NOT NULL)";

/// The player is not told which moderator acted, nor that somebody has reported them.
const ACTS_ABOUT_PLAYER: &str = account_list! {
    key: "moderation",
    fields: ["'kind', kind, 'detail', detail, 'undone', ", flag_json!("undone"), ", 'at', ", time_json!("made_at")],
    from: "acts WHERE player_id = ?1 AND kind <> 'close_report' AND NOT is_undoing",
};

const ACTS_BY_PLAYER: &str = account_list! {
    key: "acts_as_moderator",
    fields: ["'kind', kind, 'at', ", time_json!("made_at")],
    from: "acts WHERE moderator_id = ?1",
};

pub fn player_tables() -> Vec<PlayerTable> {
    vec![PlayerTable {
        name: "acts",
        // The acts stay in the log, but without the player's words and names.
        on_deletion: OnDeletion::Run(
            "UPDATE acts SET detail = '', before = NULL WHERE player_id = ?1",
        ),
        on_move: OnMove::Run(&[MOVE_ACTS, COPY_SILENCE]),
        in_download: vec![
            InDownload::AccountFields(ACTS_ABOUT_PLAYER),
            InDownload::AccountFields(ACTS_BY_PLAYER),
        ],
    }]
}
