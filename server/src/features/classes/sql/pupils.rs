//! Storing a class's pupils. The caller has checked that a teacher of the class is asking.

use std::sync::Arc;

use catchme_protocol::{ClassId, PlayerId};

use crate::base::error::{Code, Error, Result};
use crate::base::limits;
use crate::base::names::{DistinctNames, Name};
use crate::db::{Db, Tx, Written};
use crate::features::class_members::{self, ClassRole};
use crate::features::classes::pupils::NewCards;
use crate::features::orders::{self, PlayerChange, StoredOrder};
use crate::features::player_data::PlayerData;
use crate::features::{accounts, players};

const IS_WITHOUT_ACCOUNT: &str = "SELECT 1 FROM players WHERE id = ? AND kind = 'pupil'";

/// Each pupil, with their name in the class.
fn names_in(tx: &Tx, id: &ClassId) -> Written<Vec<(PlayerId, String)>> {
    let sql = "SELECT p.id, coalesce(m.name, p.name) FROM class_members m CROSS JOIN players p ON p.id = player_id
        WHERE class_id = ? AND NOT is_teacher";
    Ok(tx.rows(sql, [id])?)
}

/// The pupils who sign in by a card.
pub fn without_account(tx: &Tx, id: &ClassId) -> Written<Vec<PlayerId>> {
    let sql = "SELECT p.id FROM class_members CROSS JOIN players p ON p.id = player_id
        WHERE class_id = ? AND kind = 'pupil'";
    Ok(tx.rows(sql, [id])?.into_iter().map(|(pupil,)| pupil).collect())
}

pub fn check_pupil(tx: &Tx, id: &ClassId, pupil: &PlayerId) -> Written<()> {
    if class_members::role_in_tx(tx, id, pupil)? != Some(ClassRole::Pupil) {
        return Err(Code::PlayerNotFound.into());
    }
    Ok(())
}

/// The names must have been cleaned. A namesake gets a number.
pub fn add(tx: &Tx, id: &ClassId, names: &[String]) -> Written<NewCards> {
    let present = names_in(tx, id)?;
    if present.len() + names.len() > limits::PUPILS_PER_CLASS {
        return Err(Error::too_many("class_pupils", limits::PUPILS_PER_CLASS).into());
    }
    let mut distinct = DistinctNames::default();
    for (_, name) in &present {
        distinct.note(name);
    }
    let mut cards = Vec::new();
    for name in names {
        let pupil = players::add_pupil(tx, &Name::new(&distinct.take(name))?)?;
        let sql = "INSERT INTO class_members (class_id, player_id, is_teacher) VALUES (?, ?, 0)";
        tx.run(sql, (id, &pupil))?;
        let card = accounts::issue_card(tx, &pupil)?;
        cards.push((pupil, card));
    }
    Ok(cards)
}

/// An account keeps its own name outside the class. The order shows the new name wherever the pupil is.
pub fn rename(tx: &Tx, id: &ClassId, pupil: &PlayerId, wanted: &str) -> Written<StoredOrder> {
    check_pupil(tx, id, pupil)?;
    let mut distinct = DistinctNames::default();
    for (_, name) in names_in(tx, id)?.iter().filter(|(other, _)| other != pupil) {
        distinct.note(name);
    }
    let name = Name::new(&distinct.take(wanted))?;
    if !players::rename_pupil(tx, pupil, &name)? {
        let sql = "UPDATE class_members SET name = ? WHERE class_id = ? AND player_id = ?";
        tx.run(sql, (name.text, id, pupil))?;
    }
    orders::give(tx, PlayerChange::Renamed { player_id: pupil.clone() })
}

pub fn remove(tx: &Tx, player_data: &PlayerData, id: &ClassId, pupil: &PlayerId) -> Written<()> {
    check_pupil(tx, id, pupil)?;
    if !tx.exists(IS_WITHOUT_ACCOUNT, [pupil])? {
        return super::let_leave(tx, id, pupil);
    }
    accounts::erase_player(tx, player_data, pupil)?;
    Ok(())
}

/// Deletes a pupil whose class is gone, unless that has been done already.
pub async fn erase(
    db: &Db,
    player_data: Arc<PlayerData>,
    pupil: PlayerId,
) -> Result<Option<StoredOrder>> {
    db.write(move |tx| {
        if !tx.exists(IS_WITHOUT_ACCOUNT, [&pupil])? {
            return Ok(None);
        }
        accounts::erase_player(tx, &player_data, &pupil).map(Some)
    })
    .await
}

/// Without a `pupil`, it replaces the card of everybody who has one.
pub fn replace_cards(tx: &Tx, id: &ClassId, pupil: Option<PlayerId>) -> Written<NewCards> {
    let mut pupils = without_account(tx, id)?;
    if let Some(pupil) = pupil {
        check_pupil(tx, id, &pupil)?;
        if !pupils.contains(&pupil) {
            return Err(Code::AlreadyRegistered.into());
        }
        pupils = vec![pupil];
    }
    let mut cards = Vec::new();
    for pupil in pupils {
        let card = accounts::issue_card(tx, &pupil)?;
        cards.push((pupil, card));
    }
    Ok(cards)
}

/// Closes the class too, or the pupils could tap their way back in. Returns who has been signed out.
pub fn sign_out_all(tx: &Tx, id: &ClassId) -> Written<Vec<PlayerId>> {
    super::close(tx, id)?;
    let pupils = without_account(tx, id)?;
    for pupil in &pupils {
        accounts::revoke_tokens(tx, pupil)?;
    }
    Ok(pupils)
}

/// Keeps the pupil's name for the class. On a site for members, the account gets in by the teacher's
/// invitation, so that it outlasts the class.
pub fn prepare_for_account(
    tx: &Tx,
    id: &ClassId,
    teacher: &PlayerId,
    pupil: &PlayerId,
) -> Written<()> {
    class_members::check_teacher(tx, id, teacher)?;
    check_pupil(tx, id, pupil)?;
    let sql = "UPDATE class_members SET name = (SELECT name FROM players WHERE id = ?2)
        WHERE class_id = ?1 AND player_id = ?2";
    tx.run(sql, (id, pupil))?;
    players::pass_on_invitation(tx, teacher, pupil)
}
