//! Pupils' cards, and signing pupils in and out. Only the cards' hashes are stored.

use catchme_protocol::{ClassId, OpenClass, PlayerId, Session};

use super::{recovery, tokens};
use crate::base::changes::Subject;
use crate::base::error::{Code, Result};
use crate::base::guesses::random_digits;
use crate::base::ids;
use crate::base::names::Name;
use crate::base::time::now_ms;
use crate::db::{Db, Tx, Written};
use crate::features::orders::StoredOrder;
use crate::features::players;

const CARD_DIGITS: usize = 12;

/// Returns the pupil's new card. Their old one stops working, and they are signed out everywhere. Once
/// this is stored, the caller announces that.
pub fn issue_card(tx: &Tx, pupil: &PlayerId) -> Written<String> {
    tokens::revoke_all(tx, pupil)?;
    loop {
        let card = random_digits(CARD_DIGITS);
        let hash = ids::hash_token(&card);
        if !tx.exists("SELECT 1 FROM cards WHERE hash = ?", [hash])? {
            let sql = "INSERT INTO cards (player_id, hash) VALUES (?, ?)
                ON CONFLICT (player_id) DO UPDATE SET hash = excluded.hash";
            tx.run(sql, (pupil, hash))?;
            return Ok(card);
        }
    }
}

/// Leaves the pupil with no way to sign in, and no token.
pub fn withdraw_card(tx: &Tx, pupil: &PlayerId) -> Written<()> {
    tx.run("DELETE FROM cards WHERE player_id = ?", [pupil])?;
    tokens::revoke_all(tx, pupil)
}

pub async fn class_with_card(db: &Db, card: &str) -> Result<Option<ClassId>> {
    let sql =
        "SELECT class_id FROM cards CROSS JOIN class_members USING (player_id) WHERE hash = ?";
    let hash = ids::hash_token(card);
    Ok(sqlx::query_scalar(sql).bind(&hash[..]).fetch_optional(&db.reader).await?)
}

pub async fn open_class_with_code(db: &Db, code: &str) -> Result<Option<ClassId>> {
    let query = sqlx::query_scalar("SELECT id FROM classes WHERE code = ? AND open_until > ?");
    Ok(query.bind(code).bind(now_ms()).fetch_optional(&db.reader).await?)
}

pub async fn describe_open_class(db: &Db, class: &ClassId) -> Result<OpenClass> {
    let sql =
        "SELECT json_object('name', name, 'open_for_s', (open_until - ?2) / 1000, 'pupils', json((
            SELECT json_group_array(json_object('id', p.id, 'name', p.name) ORDER BY m.seq)
            FROM class_members m CROSS JOIN players p ON p.id = m.player_id
            WHERE class_id = ?1 AND kind = 'pupil')))
        FROM classes WHERE id = ?1 AND open_until > ?2";
    let mut found = db.parsed(sqlx::query_scalar(sql).bind(class).bind(now_ms())).await?;
    Ok(found.pop().ok_or(Code::ClassClosed)?)
}

pub async fn sign_in_by_card(db: &Db, card: String) -> Result<Session> {
    let find = move |tx: &Tx| {
        let row = tx.row("SELECT player_id FROM cards WHERE hash = ?", [ids::hash_token(&card)])?;
        Ok(row.ok_or(Code::WrongCard)?)
    };
    sign_in(db, find).await
}

/// Signs in a pupil who has tapped their name, if their class is still open.
pub async fn sign_in_by_name(db: &Db, class: ClassId, pupil: PlayerId) -> Result<Session> {
    let find = move |tx: &Tx| {
        if !tx.exists("SELECT 1 FROM classes WHERE id = ? AND open_until > ?", (&class, tx.now))? {
            return Err(Code::ClassClosed.into());
        }
        let sql = "SELECT player_id FROM cards CROSS JOIN class_members USING (player_id)
            WHERE player_id = ? AND class_id = ?";
        Ok(tx.row(sql, (&pupil, &class))?.ok_or(Code::PlayerNotFound)?)
    };
    sign_in(db, find).await
}

async fn sign_in(
    db: &Db,
    find_pupil: impl FnOnce(&Tx) -> Written<(PlayerId,)> + Send + 'static,
) -> Result<Session> {
    let signing_in = db.write(move |tx| {
        let (pupil,) = find_pupil(tx)?;
        if tx.exists("SELECT 1 FROM players WHERE id = ? AND banned", [&pupil])? {
            return Err(Code::Banned.into());
        }
        tx.run("UPDATE cards SET came_at = ? WHERE player_id = ?", (tx.now, &pupil))?;
        Ok((tokens::issue_token(tx, &pupil)?, pupil))
    });
    let (token, pupil) = signing_in.await?;
    db.changes().note([Subject::Presence(pupil.clone())]);
    Ok(Session { player: players::find(db, &pupil).await?, token })
}

/// Returns the account's recovery code, and an order for each player whose name has changed.
pub async fn register(
    db: &Db,
    pupil: PlayerId,
    name: Name,
    password_hash: String,
    prepare: impl FnOnce(&Tx) -> Written<()> + Send + 'static,
) -> Result<(String, Vec<StoredOrder>)> {
    db.write(move |tx| {
        prepare(tx)?;
        let registered = players::register_pupil(tx, pupil.clone(), name, &password_hash)?;
        withdraw_card(tx, &pupil)?;
        Ok((recovery::issue_code(tx, &pupil)?, registered.renamings))
    })
    .await
}
