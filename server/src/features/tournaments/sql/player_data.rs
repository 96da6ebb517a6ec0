//! What a deletion, a guest's move and a download do with tournaments.

use catchme_protocol::PlayerId;

use crate::base::error::Result;
use crate::db::{Db, flag_json};
use crate::features::player_data::{InDownload, OnDeletion, OnMove, PlayerTable};

/// A guest who made a tournament passes it on only if they are still among its organisers.
const MOVE_MAKER: &str = "UPDATE tournaments SET maker_id = ?2
    WHERE maker_id = ?1 AND id IN (SELECT tournament_id FROM organisers WHERE player_id = ?1)";

/// Each tournament that the player has made, organises or has entered.
#[rustfmt::skip]
const TOURNAMENTS: &str = concat!(
    "SELECT t.seq, json_object('id', t.id, 'terms', json(terms), 'status', status,
        'maker', ", flag_json!("maker_id = ?1"), ",
        'organiser', ", flag_json!("t.id IN (SELECT tournament_id FROM organisers WHERE player_id = ?1)"), ",
        'entry', json((SELECT json_object('name', name, 'state', state, 'final_rank', final_rank)
            FROM entrants WHERE player_id = ?1 AND tournament_id = t.id)))
    FROM tournaments t WHERE t.seq > ?2 AND t.id IN (
        SELECT tournament_id FROM entrants WHERE player_id = ?1
        UNION SELECT tournament_id FROM organisers WHERE player_id = ?1
        UNION SELECT id FROM tournaments WHERE maker_id = ?1)
    ORDER BY t.seq LIMIT ?3"
);

const NO_PLAYER_IN_PAIRINGS: &str = "a pairing has entrants' numbers, and its ids are not players'";

pub fn player_tables() -> Vec<PlayerTable> {
    vec![
        // This comes before `organisers`, because `MOVE_MAKER` looks for the guest there.
        PlayerTable {
            name: "tournaments",
            on_deletion: OnDeletion::ByOrder("a tournament loses the name that its maker gave it"),
            on_move: OnMove::Run(&[MOVE_MAKER]),
            in_download: vec![InDownload::LongList {
                file_name: "tournaments.json",
                query: TOURNAMENTS,
            }],
        },
        PlayerTable {
            name: "organisers",
            on_deletion: OnDeletion::Nothing("the row shows whose tournaments may need winding up"),
            on_move: OnMove::Run(&[
                "UPDATE OR REPLACE organisers SET player_id = ?2 WHERE player_id = ?1",
            ]),
            in_download: vec![InDownload::Nothing("`tournaments.json` says who is an organiser")],
        },
        PlayerTable {
            name: "entrants",
            on_deletion: OnDeletion::ByOrder("the entrant loses their name, and is paired no more"),
            on_move: OnMove::ByOrder(
                "the account takes the guest's place, unless it has a better one",
            ),
            in_download: vec![InDownload::Nothing("`tournaments.json` has the player's entries")],
        },
        PlayerTable {
            name: "pairings",
            on_deletion: OnDeletion::Nothing(NO_PLAYER_IN_PAIRINGS),
            on_move: OnMove::Nothing(NO_PLAYER_IN_PAIRINGS),
            in_download: vec![InDownload::Nothing(NO_PLAYER_IN_PAIRINGS)],
        },
    ]
}

/// Erases the names that a deleted player went by, and calls the tournaments that they made `unnamed`.
/// A class's tournament keeps its name, which belongs to the class. A tournament that is in memory
/// must be changed there afterwards.
pub async fn erase_names(db: &Db, player: &PlayerId, unnamed: &'static str) -> Result<()> {
    let sql = "UPDATE entrants SET name = NULL WHERE (tournament_id, number) IN
        (SELECT tournament_id, number FROM entrants WHERE player_id = ? AND name IS NOT NULL LIMIT 100)";
    db.write_in_steps(sql, [player.clone()]).await?;
    let sql = "UPDATE tournaments SET terms = json_set(terms, '$.name', ?2) WHERE seq IN
        (SELECT seq FROM tournaments WHERE maker_id = ?1 AND class_id IS NULL
            AND terms ->> 'name' <> ?2 LIMIT 100)";
    db.write_in_steps(sql, (player.clone(), unnamed)).await
}
