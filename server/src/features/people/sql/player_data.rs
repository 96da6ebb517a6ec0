//! What a deletion, a guest's move and a download do with follows, mutes and blocks.

use crate::features::player_data::{InDownload, OnDeletion, OnMove, PlayerTable, account_list};
use crate::features::players::player_json;

/// The guest and the account may follow each other, but nobody can follow themselves.
const MOVE_FOLLOWS: &[&str] = &[
    "UPDATE OR REPLACE follows SET player_id = ?2 WHERE player_id = ?1 AND other_id <> ?2",
    "UPDATE OR REPLACE follows SET other_id = ?2 WHERE other_id = ?1 AND player_id <> ?2",
];

/// Mutes and blocks are copied in both directions, so that signing in is no way to be rid of one. Where
/// the account has one already, a block outweighs a mute.
const COPY_IGNORES: &[&str] = &[
    "INSERT INTO ignores SELECT ?2, other_id, blocked FROM ignores WHERE player_id = ?1 AND other_id <> ?2
        ON CONFLICT DO UPDATE SET blocked = max(blocked, excluded.blocked)",
    "INSERT INTO ignores SELECT player_id, ?2, blocked FROM ignores WHERE other_id = ?1 AND player_id <> ?2
        ON CONFLICT DO UPDATE SET blocked = max(blocked, excluded.blocked)",
];

const FOLLOWING: &str = account_list! {
    key: "following",
    fields: ["'player', json(", player_json!("other_id"), ")"],
    from: "follows WHERE player_id = ?1",
};

const IGNORED: &str = account_list! {
    key: "ignored",
    fields: ["'player', json(", player_json!("other_id"), "), 'distance', iif(blocked, 'blocked', 'muted')"],
    from: "ignores WHERE player_id = ?1",
};

pub fn player_tables() -> Vec<PlayerTable> {
    vec![
        PlayerTable {
            name: "follows",
            on_deletion: OnDeletion::InSteps(&[
                "DELETE FROM follows WHERE player_id = ?1",
                "DELETE FROM follows WHERE other_id = ?1
                    AND player_id IN (SELECT player_id FROM follows WHERE other_id = ?1 LIMIT 100)",
            ]),
            on_move: OnMove::Run(MOVE_FOLLOWS),
            in_download: vec![InDownload::AccountFields(FOLLOWING)],
        },
        PlayerTable {
            name: "ignores",
            on_deletion: OnDeletion::Run("DELETE FROM ignores WHERE player_id = ?1"),
            on_move: OnMove::Run(COPY_IGNORES),
            in_download: vec![InDownload::AccountFields(IGNORED)],
        },
        PlayerTable {
            name: "name_changes",
            on_deletion: OnDeletion::Nothing(
                "a row holds no name, and is deleted once it has been read",
            ),
            on_move: OnMove::Nothing("neither player's name changes"),
            in_download: vec![InDownload::Nothing(
                "a row only tells the search to read a name again",
            )],
        },
    ]
}
