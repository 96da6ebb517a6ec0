//! What a deletion, a guest's move and a download do with chat and with offers of a rematch.

use catchme_protocol::PlayerId;

use crate::base::error::Result;
use crate::db::{Db, flag_json, time_json};
use crate::features::player_data::{InDownload, OnDeletion, OnMove, PlayerTable, account_list};

#[rustfmt::skip]
const CHAT: &str = concat!(
    "SELECT chat.seq, json_object('game_id', g.id, 'room', iif(from_player, 'players', 'spectators'),
        'text', text, 'hidden', ", flag_json!("hidden"), ", 'at', ", time_json!("created_at"), ")
    FROM chat CROSS JOIN games g ON g.seq = game_seq
    WHERE author_id = ?1 AND chat.seq > ?2 ORDER BY chat.seq LIMIT ?3"
);

const OFFERS: &str = account_list! {
    key: "rematch_offers",
    fields: ["'game_id', g.id, 'by', role, 'open', ", flag_json!("open"), ", 'at', ", time_json!("made_at")],
    from: "rematch_offers CROSS JOIN games g ON g.seq = game_seq WHERE ?1 IN (gangster_id, sheriff_id)",
};

pub fn player_tables() -> Vec<PlayerTable> {
    vec![
        PlayerTable {
            name: "chat",
            on_deletion: OnDeletion::InSteps(&[
                "DELETE FROM chat WHERE seq IN (SELECT seq FROM chat WHERE author_id = ?1 LIMIT 100)",
            ]),
            on_move: OnMove::Run(&["UPDATE chat SET author_id = ?2 WHERE author_id = ?1"]),
            in_download: vec![InDownload::LongList { file_name: "chat.json", query: CHAT }],
        },
        PlayerTable {
            name: "rematch_offers",
            on_deletion: OnDeletion::Nothing("an offer has no words, and is soon forgotten"),
            on_move: OnMove::ByOrder("`move_rematch_offers` follows the games that have moved"),
            in_download: vec![InDownload::AccountFields(OFFERS)],
        },
    ]
}

/// Readdresses the offers that were made to the guest, in the games that have moved to the account.
pub async fn move_rematch_offers(db: &Db, guest: PlayerId, account: PlayerId) -> Result<()> {
    let sql = "UPDATE rematch_offers SET opponent_id = ?2
        WHERE opponent_id = ?1
            AND ?2 = (SELECT iif(role = 'gangster', sheriff_id, gangster_id) FROM games WHERE seq = game_seq)";
    db.write(move |tx| Ok(tx.run(sql, [guest, account])?)).await?;
    Ok(())
}
