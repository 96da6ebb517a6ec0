//! What a deletion, a guest's move and a download do with a player's classes.

use catchme_protocol::{ClassId, PlayerId};

use super::teachers::has_other_teacher;
use crate::db::{Tx, Written, flag_json};
use crate::features::player_data::{InDownload, OnDeletion, OnMove, PlayerTable, account_list};

const CLASSES: &str = account_list! {
    key: "classes",
    fields: ["'id', c.id, 'name', c.name, 'own_name', m.name, 'teacher', ", flag_json!("is_teacher")],
    from: "class_members m CROSS JOIN classes c ON c.id = class_id WHERE player_id = ?1",
};

pub fn player_tables() -> Vec<PlayerTable> {
    vec![
        PlayerTable {
            name: "class_members",
            on_deletion: OnDeletion::Call(leave_classes),
            on_move: OnMove::Nothing("a guest is in no class"),
            in_download: vec![InDownload::AccountFields(CLASSES)],
        },
        PlayerTable {
            name: "earlier_guests",
            on_deletion: OnDeletion::Run(
                "DELETE FROM earlier_guests WHERE guest_id = ?1 OR pupil_id = ?1",
            ),
            on_move: OnMove::Run(&[
                "UPDATE OR IGNORE earlier_guests SET guest_id = ?2 WHERE guest_id = ?1",
            ]),
            in_download: vec![InDownload::Nothing(
                "a row is a teacher's note of whose work is whose",
            )],
        },
    ]
}

/// A class goes with its last teacher, since nobody else could look after its children's data.
fn leave_classes(tx: &Tx, player: &PlayerId) -> Written<()> {
    let sql = "SELECT class_id, is_teacher FROM class_members WHERE player_id = ?";
    for (id, is_teacher) in tx.rows::<(ClassId, bool)>(sql, [player])? {
        if is_teacher && !has_other_teacher(tx, &id, player)? {
            super::dissolve(tx, &id)?;
        } else {
            super::let_leave(tx, &id, player)?;
        }
    }
    Ok(())
}
