//! What a deletion, a guest's move and a download do with a player's missed wins.
//!
//! `counted_games` and `missed_wins` name no player. Like a review, they stay with their game.

use crate::db::{flag_json, time_json};
use crate::features::player_data::{InDownload, OnDeletion, OnMove, PlayerTable};

const MISTAKES: &str = "SELECT own.seq, json_object(
        'game_id', (SELECT id FROM games WHERE seq = own.seq),
        'role', iif(as_sheriff, 'sheriff', 'gangster'),
        'chances', iif(as_sheriff, sheriff_chances, gangster_chances),
        'mistakes', json((SELECT json_group_array(json_object('ply', ply, 'cause', cause))
            FROM missed_wins m WHERE m.game_seq = own.seq AND ply % 2 <> as_sheriff)))
    FROM player_games own CROSS JOIN counted_games c ON c.game_seq = own.seq
    WHERE player_id = ?1 AND house_id = '' AND own.seq > ?2 ORDER BY own.seq LIMIT ?3";

#[rustfmt::skip]
const TRIES: &str = concat!(
    "SELECT seq, json_object('house_id', house_id, 'moves', json(moves),
        'solved', ", flag_json!("solved"), ", 'at', ", time_json!("tried_at"), ")
    FROM missed_win_tries WHERE player_id = ?1 AND +seq > ?2 ORDER BY +seq LIMIT ?3"
);

/// Where a guest and their account have both tried a position, the later try stands.
pub fn player_tables() -> Vec<PlayerTable> {
    vec![PlayerTable {
        name: "missed_win_tries",
        on_deletion: OnDeletion::InSteps(&["DELETE FROM missed_win_tries
            WHERE seq IN (SELECT seq FROM missed_win_tries WHERE player_id = ?1 LIMIT 200)"]),
        on_move: OnMove::Run(&[
            "DELETE FROM missed_win_tries AS own WHERE player_id = ?1 AND tried_at <= (
                SELECT tried_at FROM missed_win_tries
                WHERE player_id = ?2 AND house_id = own.house_id AND moves = own.moves)",
            "UPDATE OR REPLACE missed_win_tries SET player_id = ?2 WHERE player_id = ?1",
        ]),
        in_download: vec![
            InDownload::LongList { file_name: "mistakes.json", query: MISTAKES },
            InDownload::LongList { file_name: "missed-win-tries.json", query: TRIES },
        ],
    }]
}
