//! What a deletion, a guest's move and a download do with the player's own row.

use catchme_protocol::PlayerId;

use super::updates::pass_on_invitation;
use super::{is_member, player_json};
use crate::db::{Tx, Written, flag_json, time_json};
use crate::features::player_data::{InDownload, OnDeletion, OnMove, PlayerTable};

/// The row stays, because the player's games refer to it.
const BLANK_PLAYER: &str = "UPDATE players SET
        kind = 'deleted', name = 'Deleted player',
        look_as_typed = '', look_in_capitals = '', look_in_small = '', search_name = '', former_look = NULL,
        password_hash = NULL, rating = NULL, deviation = NULL, volatility = NULL, idle_since = NULL,
        invitation_id = NULL, moderator = 0, silenced_until = NULL
    WHERE id = ?1";

#[rustfmt::skip]
const PROFILE: &str = concat!(
    "SELECT json_object(
        'player', json(", player_json!("?1"), "),
        'created_at', ", time_json!("created_at"), ",
        'settings', json_object(
            'hidden', ", flag_json!("hidden"), ",
            'challenges', iif(followed_only, 'followed', 'anybody')),
        'member', json(iif(", is_member!(), ", 'true', 'false')),
        'moderator', ", flag_json!("moderator"), ",
        'silenced_until', ", time_json!("silenced_until"), ",
        'rated_duels', duels,
        'rating_volatility', volatility)
    FROM players WHERE id = ?1"
);

pub fn player_tables() -> Vec<PlayerTable> {
    vec![PlayerTable {
        name: "players",
        on_deletion: OnDeletion::Run(BLANK_PLAYER),
        on_move: OnMove::Call(pass_on_invitation_and_silence),
        in_download: vec![InDownload::AccountFields(PROFILE)],
    }]
}

/// The account gets the longer of the two silences, so that signing in is no way to end one.
fn pass_on_invitation_and_silence(tx: &Tx, guest: &PlayerId, account: &PlayerId) -> Written<()> {
    pass_on_invitation(tx, guest, account)?;
    let sql = "UPDATE players SET silenced_until = (SELECT max(silenced_until) FROM players WHERE id IN (?1, ?2))
        WHERE id = ?2 AND NOT moderator";
    tx.run(sql, [guest, account])?;
    Ok(())
}
