//! Attaching a guest's earlier work to a pupil.
//!
//! Nothing moves: the class only notes whose work the guest's counts as. So a slip can be undone, and a
//! teacher learns no more of a guest than their own tournaments and homework have shown them.

use catchme_protocol::{ClassId, EarlierGuest, PlayerId};

use super::pupils::check_pupil;
use crate::base::error::{Code, Result};
use crate::base::limits;
use crate::db::{Db, Tx, Written};

/// SQL for each time that somebody took part in a tournament or a set of the teachers of the class `?1`,
/// outside any class. `?2` is the most players that such a tournament may have.
macro_rules! select_visits {
    () => {
        "SELECT e.player_id AS guest_id, e.name, t.terms ->> 'name' AS title, t.created_at
        FROM class_members m CROSS JOIN organisers o USING (player_id)
            CROSS JOIN tournaments t ON t.id = o.tournament_id CROSS JOIN entrants e ON e.tournament_id = t.id
        WHERE m.class_id = ?1 AND is_teacher AND t.class_id IS NULL AND t.players <= ?2
        UNION ALL SELECT u.player_id, u.name, h.title, h.created_at
        FROM class_members m CROSS JOIN homework h ON h.author_id = m.player_id
            CROSS JOIN pupils u ON u.homework_id = h.id
        WHERE m.class_id = ?1 AND is_teacher AND h.class_id IS NULL"
    };
}

/// SQL for whether `guest_id` may be listed and attached. One who has been attached still may after they
/// have registered.
macro_rules! is_candidate {
    () => {
        "(guest_id IN (SELECT guest_id FROM earlier_guests WHERE class_id = ?1)
            OR EXISTS (SELECT 1 FROM players WHERE id = guest_id AND kind = 'guest'))"
    };
}

/// A larger tournament was no class's, and reading all its entrants would be slow.
const LARGEST_TOURNAMENT: u32 = limits::PUPILS_PER_HOMEWORK as u32;

/// The latest guests, sorted by name. Those who are attached are always among them.
pub async fn list(db: &Db, id: &ClassId) -> Result<Vec<EarlierGuest>> {
    // `LIMIT -1` keeps the guests sorted, so they are looked up only until there are enough.
    let sql = concat!(
        "SELECT json_group_array(json_object('id', guest_id, 'names', json(names), 'titles', json(titles),
            'pupil_id', pupil_id) ORDER BY lower(names))
        FROM (SELECT * FROM (
            SELECT guest_id, json_group_array(DISTINCT coalesce(name, '')) AS names,
                json_group_array(DISTINCT title) AS titles,
                (SELECT pupil_id FROM earlier_guests g WHERE class_id = ?1 AND g.guest_id = visit.guest_id) AS pupil_id
            FROM (",
        select_visits!(),
        ") visit GROUP BY guest_id ORDER BY pupil_id IS NULL, max(created_at) DESC LIMIT -1) WHERE ",
        is_candidate!(),
        " LIMIT ?3)"
    );
    let query = sqlx::query_scalar(sql).bind(id).bind(LARGEST_TOURNAMENT);
    db.parsed_list(query.bind(limits::EARLIER_GUESTS as i64)).await
}

/// A guest who is attached to another pupil changes to this one.
pub fn attach(tx: &Tx, id: &ClassId, guest: &PlayerId, pupil: &PlayerId) -> Written<()> {
    check_pupil(tx, id, pupil)?;
    let sql =
        concat!("SELECT 1 FROM (", select_visits!(), ") WHERE guest_id = ?3 AND ", is_candidate!());
    if !tx.exists(sql, (id, LARGEST_TOURNAMENT, guest))? {
        return Err(Code::PlayerNotFound.into());
    }
    let others = "SELECT count(*) FROM earlier_guests WHERE class_id = ? AND guest_id <> ?";
    tx.check_below_limit(others, (id, guest), "earlier_guests", limits::EARLIER_GUESTS)?;
    tx.run("INSERT OR REPLACE INTO earlier_guests VALUES (?, ?, ?)", (id, guest, pupil))?;
    Ok(())
}

pub fn detach(tx: &Tx, id: &ClassId, guest: &PlayerId) -> Written<()> {
    tx.run("DELETE FROM earlier_guests WHERE class_id = ? AND guest_id = ?", (id, guest))?;
    Ok(())
}
