//! Adding, changing, hiding and deleting studies.

use catchme_protocol::{HouseId, PlayerId, StudyId, StudyPosition};
use catchme_rules::House;
use jiff::Timestamp;

use crate::base::error::{Code, Error, Result};
use crate::base::{ids, limits};
use crate::db::{Db, Tx, Written, to_json};
use crate::features::studies::check_changeable;
use crate::features::studies::stored_marks::number_spaces;
use crate::features::{houses, players};

/// What a save stores. It is worked out before the transaction, so that no other write waits for that.
pub struct Content {
    title: String,
    moves: String,
    comment_count: u32,
    positions: String,
}

impl Content {
    /// The title and the positions must have been cleaned already.
    pub fn new(plan: &House, title: String, positions: &[StudyPosition]) -> Content {
        let mut positions = positions.to_vec();
        number_spaces(plan, &mut positions);
        let first_moves = positions.first().map_or(&[][..], |first| &first.moves);
        Content {
            title,
            moves: to_json(&first_moves),
            comment_count: positions.iter().filter(|it| it.comment.is_some()).count() as u32,
            positions: to_json(&positions),
        }
    }

    /// What it counts as against the disk allowance.
    pub fn bytes(&self) -> usize {
        self.title.len() + self.moves.len() + self.positions.len()
    }
}

pub async fn add(
    db: &Db,
    author: PlayerId,
    house_id: HouseId,
    content: Content,
) -> Result<StudyId> {
    db.write(move |tx| {
        players::check_active_in_tx(tx, &author)?;
        let count = "SELECT count(*) FROM studies WHERE author_id = ?";
        tx.check_below_limit(count, [&author], "studies", limits::STUDIES_PER_PLAYER)?;
        houses::keep_for_study(tx, &house_id)?;

        let id = StudyId::from(ids::new_id());
        let Content { title, moves, comment_count, positions } = content;
        let sql = "INSERT INTO studies
            (id, author_id, house_id, title, moves, comment_count, changed_at, class_id)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, (
                SELECT class_id FROM players p CROSS JOIN class_members ON player_id = p.id
                WHERE p.id = ?2 AND kind = 'pupil'))";
        tx.run(sql, (&id, author, house_id, title, moves, comment_count, tx.now))?;
        tx.run("INSERT INTO study_positions VALUES (?, ?)", (&id, positions))?;
        Ok(id)
    })
    .await
}

/// Makes the version after `version`, unless the study has moved on. Returns the time of the change.
pub async fn replace(
    db: &Db,
    author: PlayerId,
    id: StudyId,
    version: u32,
    content: Content,
) -> Result<Timestamp> {
    let replacing = db.write(move |tx| {
        players::check_active_in_tx(tx, &author)?;
        let (is_hidden, stored_version) = check_author(tx, &id, &author)?;
        check_changeable(is_hidden, stored_version, version)?;

        let Content { title, moves, comment_count, positions } = content;
        let sql =
            "UPDATE studies SET seq = (SELECT max(seq) + 1 FROM studies), version = version + 1,
            title = ?, moves = ?, comment_count = ?, changed_at = ? WHERE id = ?";
        tx.run(sql, (title, moves, comment_count, tx.now, &id))?;
        tx.run("UPDATE study_positions SET positions = ? WHERE study_id = ?", (positions, &id))?;
        Ok(tx.now)
    });
    Timestamp::from_millisecond(replacing.await?).map_err(Error::internal)
}

pub async fn delete(db: &Db, author: PlayerId, id: StudyId) -> Result<()> {
    db.write(move |tx| {
        check_author(tx, &id, &author)?;
        tx.run("DELETE FROM studies WHERE id = ?", [&id])?;
        Ok(())
    })
    .await
}

/// Refuses everybody but the study's author. Returns whether the study is hidden, and its version.
fn check_author(tx: &Tx, id: &StudyId, player: &PlayerId) -> Written<(bool, u32)> {
    let sql = "SELECT author_id = ?, hidden, version FROM studies WHERE id = ?";
    let (is_author, is_hidden, version) = tx.row(sql, (player, id))?.ok_or(Code::StudyNotFound)?;
    if is_author { Ok((is_hidden, version)) } else { Err(Code::NotYourStudy.into()) }
}

/// Hides the study, or shows it again. Returns whether that changed anything.
pub fn set_hidden(tx: &Tx, id: &StudyId, is_hidden: bool) -> Written<bool> {
    let sql = "UPDATE studies SET hidden = ?1 WHERE id = ?2 AND hidden <> ?1";
    Ok(tx.run(sql, (is_hidden, id))? > 0)
}
