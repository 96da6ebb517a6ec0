//! Players, their names, and whom they ignore.

pub mod foldings;
pub mod name_changes;
pub mod visits;

use std::collections::HashMap;

use catchme_protocol::{Distance, Player, PlayerId, PlayerKind, Session};

use crate::base::error::{Code, Error, Result};
use crate::base::names::{Looks, Name, searchable};
use crate::base::{ids, limits};
use crate::db::{Db, Failure, Tx, Written, parse, to_json};
use crate::features::accounts::issue_token;
use crate::features::members;

/// SQL for the JSON of the `Player` whose id is in the given column.
macro_rules! player_json {
    ($id:literal) => {
        concat!(
            "(SELECT json_object('id', p.id, 'name', p.name, 'kind', p.kind, 'level', p.level, 'rating',
                json(iif(p.rating IS NULL, 'null', json_object('value', p.rating, 'deviation', p.deviation,
                    'provisional', json(iif(p.deviation > 110, 'true', 'false'))))))
              FROM players p WHERE p.id = ", $id, ")"
        )
    };
}
pub(crate) use player_json;

/// SQL for whether the row of `players` is a moderator's, or has an invitation that is not revoked.
macro_rules! is_member {
    () => {
        "(players.moderator OR EXISTS
            (SELECT 1 FROM invitations i WHERE i.id = players.invitation_id AND NOT i.revoked))"
    };
}
pub(crate) use is_member;

const IS_ACTIVE: &str = "SELECT 1 FROM players WHERE id = ? AND kind <> 'deleted' AND NOT banned";
const IS_TAKEN: &str = "SELECT 1 FROM players WHERE look_as_typed = ? AND kind IN ('account', 'bot', 'computer')
        UNION ALL SELECT 1 FROM players WHERE look_in_capitals = ? AND kind IN ('account', 'bot', 'computer')
        UNION ALL SELECT 1 FROM players WHERE look_in_small = ? AND kind IN ('account', 'bot', 'computer')";

pub async fn player(db: &Db, id: &str) -> Result<Player> {
    let query = sqlx::query_scalar(concat!("SELECT ", player_json!("?"))).bind(id);
    let json: Option<String> = query.fetch_one(&db.reader).await?;
    parse(&json.ok_or(Code::PlayerNotFound)?)
}

/// Those of these players who exist, by their ids.
pub async fn players(db: &Db, ids: &[&str]) -> Result<HashMap<PlayerId, Player>> {
    let sql = concat!("SELECT ", player_json!("wanted.value"), " FROM json_each(?) wanted");
    let rows: Vec<Option<String>> =
        sqlx::query_scalar(sql).bind(to_json(&ids)).fetch_all(&db.reader).await?;
    let keyed = |player: Player| (player.id.clone(), player);
    rows.iter().flatten().map(|row| parse(row).map(keyed)).collect()
}

/// Whether the name looks like an account's or a computer opponent's.
pub async fn is_taken(db: &Db, looks: &Looks) -> Result<bool> {
    let query = looks.all().into_iter().fold(sqlx::query(IS_TAKEN), |it, look| it.bind(look));
    Ok(query.fetch_optional(&db.reader).await?.is_some())
}

/// Refuses a player who has been deleted or banned.
pub async fn check_active(db: &Db, id: &str) -> Result<()> {
    let row = sqlx::query(IS_ACTIVE).bind(id).fetch_optional(&db.reader).await?;
    row.map(drop).ok_or_else(|| Code::PlayerNotFound.into())
}

/// A guest called `name`, or by a name of the server's choice. They take the place of `visitor`,
/// and so have their invitation.
pub async fn add_guest(db: &Db, name: Option<Name>, visitor: Option<PlayerId>) -> Result<Session> {
    db.write(move |tx| {
        let session = insert_guest(tx, name)?;
        visitor.iter().try_for_each(|it| members::hand_over(tx, it, &session.player.id))?;
        Ok(session)
    })
    .await
}

pub async fn rename_guest(db: &Db, id: PlayerId, name: Name) -> Result<()> {
    db.write(move |tx| {
        if tx.exists("SELECT 1 FROM players WHERE id = ? AND former_look IS NOT NULL", [&*id])? {
            return Err(Code::NameLocked.into());
        }
        check_choice(tx, &name, PlayerKind::Guest)?;
        set_guest_name(tx, &id, &name)
    })
    .await
}

/// Stores the computer opponents that are new, each given as its id and level.
pub async fn add_computers(db: &Db, computers: Vec<(PlayerId, u8)>) -> Result<()> {
    db.write(move |tx| {
        computers.into_iter().try_for_each(|(id, level)| {
            let name = Name::new(&format!("Computer {level}"))?;
            insert_player(tx, &id, &name, "computer", Some(level))
        })
    })
    .await
}

/// The mutes and blocks by a player and of them, or else everybody's, as who, whom and how far.
pub async fn ignores(db: &Db, player_id: Option<&str>) -> Result<Vec<(String, String, Distance)>> {
    let query = match player_id {
        Some(id) => {
            sqlx::query_as("SELECT * FROM ignores WHERE player_id = ?1 OR other_id = ?1").bind(id)
        }
        None => sqlx::query_as("SELECT * FROM ignores"),
    };
    let rows: Vec<(String, String, bool)> = query.fetch_all(&db.reader).await?;
    let distance = |blocked| if blocked { Distance::Blocked } else { Distance::Muted };
    Ok(rows.into_iter().map(|(who, whom, blocked)| (who, whom, distance(blocked))).collect())
}

/// Returns the distance that now holds. With `keep_block`, a block is left as it is.
pub async fn set_ignore(
    db: &Db,
    who: PlayerId,
    whom: PlayerId,
    distance: Option<Distance>,
    keep_block: bool,
) -> Result<Option<Distance>> {
    db.write(move |tx| {
        let sql = "SELECT 1 FROM ignores WHERE player_id = ? AND other_id = ? AND blocked";
        if keep_block && tx.exists(sql, [&*who, &*whom])? {
            return Ok(Some(Distance::Blocked));
        }
        tx.run("DELETE FROM ignores WHERE player_id = ? AND other_id = ?", [&*who, &*whom])?;
        let Some(distance) = distance else { return Ok(None) };
        check_active_in_tx(tx, &who)?;
        let limit = limits::IGNORED_PER_PLAYER;
        let sql = "SELECT 1 FROM ignores WHERE player_id = ? LIMIT 1 OFFSET ?";
        if tx.exists(sql, (&*who, limit as i64 - 1))? {
            return Err(Error::too_many("ignored", limit).into());
        }
        let row = (&*who, &*whom, distance == Distance::Blocked);
        tx.run("INSERT INTO ignores VALUES (?, ?, ?)", row)?;
        Ok(Some(distance))
    })
    .await
}

/// Refuses a player who has been deleted or banned, as may happen while their request waits.
pub fn check_active_in_tx(tx: &Tx, id: &str) -> Written<()> {
    if tx.exists(IS_ACTIVE, [id])? { Ok(()) } else { Err(Code::PlayerNotFound.into()) }
}

/// Refuses two players of whom either has blocked the other.
pub fn check_unblocked(tx: &Tx, one: &str, other: &str) -> Written<()> {
    let sql = "SELECT 1 FROM ignores WHERE player_id = ? AND other_id = ? AND blocked";
    let is_blocked = tx.exists(sql, [one, other])? || tx.exists(sql, [other, one])?;
    if is_blocked { Err(Code::Blocked.into()) } else { Ok(()) }
}

/// Refuses a name that looks like an account's or a computer opponent's.
pub fn check_free(tx: &Tx, name: &Name) -> Written<()> {
    let taken = tx.exists(IS_TAKEN, name.looks.all())?;
    if taken { Err(Code::NameTaken.into()) } else { Ok(()) }
}

/// Refuses a name that a player of that `kind` cannot choose: it is taken, or it is the server's to give.
pub fn check_choice(tx: &Tx, name: &Name, kind: PlayerKind) -> Written<()> {
    check_free(tx, name)?;
    Ok(name.check_unreserved(kind)?)
}

pub fn insert_guest(tx: &Tx, name: Option<Name>) -> Written<Session> {
    let name = match name {
        Some(name) => check_choice(tx, &name, PlayerKind::Guest).map(|()| name)?,
        None => free_name(tx, Name::for_guest)?,
    };
    let id = PlayerId::from(ids::fresh());
    insert_player(tx, &id, &name, "guest", None)?;
    let (token, kind) = (issue_token(tx, &id)?, PlayerKind::Guest);
    Ok(Session { player: Player { id, name: name.text, kind, level: None, rating: None }, token })
}

/// Gives other names to the guests whose names look like an account's new one, and returns them.
pub fn rename_guests_like(tx: &Tx, name: &Name) -> Written<Vec<PlayerId>> {
    let sql = "SELECT id FROM players
        WHERE kind = 'guest' AND (look_as_typed = ? OR look_in_capitals = ? OR look_in_small = ?)";
    let rename = |(id,): (String,)| {
        write_name(tx, &id, &free_name(tx, Name::for_guest)?)?;
        Ok(id.as_str().into())
    };
    tx.rows(sql, name.looks.all())?.into_iter().map(rename).collect()
}

pub fn free_name(tx: &Tx, draw: fn() -> Name) -> Written<Name> {
    for _ in 0..100 {
        let name = draw();
        match check_free(tx, &name) {
            Err(Failure::Refused(_)) => {}
            checked => return checked.map(|()| name),
        }
    }
    Err(Code::NameTaken.into())
}

pub fn insert_player(tx: &Tx, id: &str, name: &Name, kind: &str, level: Option<u8>) -> Written<()> {
    let sql =
        "INSERT INTO players (id, name, look_as_typed, look_in_capitals, look_in_small, search_name,
            kind, level, created_at)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING";
    let [as_typed, in_capitals, in_small] = name.looks.all();
    tx.run(
        sql,
        (
            id,
            &name.text,
            as_typed,
            in_capitals,
            in_small,
            searchable(&name.text),
            kind,
            level,
            tx.now,
        ),
    )?;
    Ok(())
}

pub fn set_guest_name(tx: &Tx, id: &str, name: &Name) -> Written<()> {
    let is_guest = tx.exists("SELECT 1 FROM players WHERE id = ? AND kind = 'guest'", [id])?;
    if is_guest { Ok(write_name(tx, id, name)?) } else { Err(Code::AlreadyRegistered.into()) }
}

pub fn write_name(tx: &Tx, id: &str, name: &Name) -> rusqlite::Result<()> {
    let sql =
        "UPDATE players SET name = ?, look_as_typed = ?, look_in_capitals = ?, look_in_small = ?,
        search_name = ? WHERE id = ?";
    let [as_typed, in_capitals, in_small] = name.looks.all();
    tx.run(sql, (&name.text, as_typed, in_capitals, in_small, searchable(&name.text), id)).map(drop)
}
