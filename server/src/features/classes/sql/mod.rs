//! Storing a class itself, and its lessons.

pub mod earlier_guests;
pub mod games;
pub mod player_data;
pub mod pupils;
pub mod reading;
pub mod teachers;
pub mod term;

use catchme_protocol::{ClassId, PlayerId};

use super::pupils::NewCards;
use crate::base::error::Result;
use crate::base::guesses::random_digits;
use crate::base::{ids, limits};
use crate::db::{Db, Tx, Written};
use crate::features::accounts;
use crate::features::orders::{self, Order};

const CODE_DIGITS: usize = 9;

pub async fn create(
    db: &Db,
    teacher: PlayerId,
    name: String,
    pupils: Vec<String>,
) -> Result<(ClassId, NewCards)> {
    db.write(move |tx| {
        let id = ClassId::from(ids::new_id());
        let sql = "INSERT INTO classes (id, name, code, created_at) VALUES (?, ?, ?, ?)";
        tx.run(sql, (&id, name, free_code(tx)?, tx.now))?;
        teachers::add(tx, &id, &teacher)?;
        let cards = pupils::add(tx, &id, &pupils)?;
        Ok((id, cards))
    })
    .await
}

fn free_code(tx: &Tx) -> Written<String> {
    loop {
        let code = random_digits(CODE_DIGITS);
        if !tx.exists("SELECT 1 FROM classes WHERE code = ?", [&code])? {
            return Ok(code);
        }
    }
}

/// Whoever leaves a class knows its code, and could go on signing in as any pupil during lessons.
fn change_code(tx: &Tx, id: &ClassId) -> Written<()> {
    tx.run("UPDATE classes SET code = ? WHERE id = ?", (free_code(tx)?, id))?;
    Ok(())
}

pub fn rename(tx: &Tx, id: &ClassId, name: &str) -> Written<()> {
    tx.run("UPDATE classes SET name = ? WHERE id = ?", (name, id))?;
    Ok(())
}

/// Opening a class that is open makes the same lesson longer.
pub fn open(tx: &Tx, id: &ClassId) -> Written<()> {
    let sql =
        "UPDATE classes SET opened_at = iif(open_until > ?1, opened_at, ?1), open_until = ?1 + ?2
        WHERE id = ?3";
    tx.run(sql, (tx.now, limits::LESSON.as_millis() as i64, id))?;
    Ok(())
}

pub fn close(tx: &Tx, id: &ClassId) -> Written<()> {
    tx.run("UPDATE classes SET open_until = NULL WHERE id = ?", [id])?;
    Ok(())
}

/// Removes the class, shuts its pupils out, and gives an order to delete them and all else of the class's.
pub fn dissolve(tx: &Tx, id: &ClassId) -> Written<()> {
    let pupil_ids = pupils::without_account(tx, id)?;
    for pupil in &pupil_ids {
        accounts::withdraw_card(tx, pupil)?;
    }
    tx.run("DELETE FROM earlier_guests WHERE class_id = ?", [id])?;
    tx.run("DELETE FROM class_members WHERE class_id = ?", [id])?;
    tx.run("DELETE FROM classes WHERE id = ?", [id])?;
    orders::give(tx, Order::DeleteClass { class_id: id.clone(), pupil_ids })?;
    Ok(())
}

/// Takes somebody who has an account out of the class. The order takes the class out of their sight.
fn let_leave(tx: &Tx, id: &ClassId, leaver: &PlayerId) -> Written<()> {
    tx.run("DELETE FROM earlier_guests WHERE class_id = ? AND pupil_id = ?", (id, leaver))?;
    tx.run("DELETE FROM class_members WHERE class_id = ? AND player_id = ?", (id, leaver))?;
    change_code(tx, id)?;
    orders::give(tx, Order::LeaveClass { class_id: id.clone(), player_id: leaver.clone() })?;
    Ok(())
}
