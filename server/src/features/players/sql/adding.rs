//! Adding guests, pupils, accounts and the computer's players, and removing a guest who has left nothing.

use catchme_protocol::{Player, PlayerId, PlayerKind};
use rusqlite::params;

use super::names;
use crate::base::error::{Code, Result};
use crate::base::ids;
use crate::base::names::{Name, searchable};
use crate::db::{Db, Tx, Written, to_word};
use crate::features::moderation_log::{self, ActKind};
use crate::features::orders::{self, PlayerChange, StoredOrder};
use crate::game::ratings::Glicko2Rating;

/// An account that is to be made.
pub struct NewAccount {
    /// The guest who becomes the account, and so keeps their id and all that is theirs.
    pub guest: Option<PlayerId>,
    pub name: Name,
    pub is_bot: bool,
}

/// An account that has just been made.
pub struct Registered {
    pub id: PlayerId,
    /// An order for each guest whose name has changed by this, including one who became the account.
    pub renamings: Vec<StoredOrder>,
}

/// Adds a guest called `name`. Without a name, they get one such as "Guest 1234".
pub fn add_guest(tx: &Tx, name: Option<Name>) -> Written<Player> {
    let kind = PlayerKind::Guest;
    let name = match name {
        Some(name) => {
            names::check_may_choose(tx, &name, kind)?;
            name
        }
        None => names::draw_plain_name(tx, kind)?,
    };
    let id = PlayerId::from(ids::new_id());
    insert_unless_present(tx, &id, &name, kind, None)?;
    Ok(Player { id, name: name.text, kind, level: None, rating: None })
}

/// Adds a pupil. Their name is seen only in their class, so it may look like anybody's outside it.
pub fn add_pupil(tx: &Tx, name: &Name) -> Written<PlayerId> {
    let id = PlayerId::from(ids::new_id());
    insert_unless_present(tx, &id, name, PlayerKind::Pupil, None)?;
    Ok(id)
}

/// Turns a pupil into an account called `name`, which keeps the pupil's id and all that is theirs.
pub fn register_pupil(
    tx: &Tx,
    id: PlayerId,
    name: Name,
    password_hash: &str,
) -> Written<Registered> {
    // As a guest, the pupil registers in the usual way.
    let sql = "UPDATE players SET kind = 'guest' WHERE id = ? AND kind = 'pupil'";
    if tx.run(sql, [&id])? == 0 {
        return Err(Code::AlreadyRegistered.into());
    }
    register(tx, &NewAccount { guest: Some(id), name, is_bot: false }, password_hash)
}

/// Makes an account. Guests whose names look like the account's are given other names.
pub fn register(tx: &Tx, account: &NewAccount, password_hash: &str) -> Written<Registered> {
    let NewAccount { guest, name, is_bot } = account;
    let kind = if *is_bot { PlayerKind::Bot } else { PlayerKind::Account };
    let id = guest.clone().unwrap_or_else(|| ids::new_id().into());
    names::check_may_choose(tx, name, kind)?;
    moderation_log::check_not_taken_away_in_tx(tx, &id, name)?;

    // A newcomer is first added as a guest, so that the rest is the same for both.
    insert_unless_present(tx, &id, name, PlayerKind::Guest, None)?;
    names::write_guest_name(tx, &id, name)?;
    moderation_log::settle(tx, ActKind::Rename, &id)?;
    let Glicko2Rating { rating, deviation, volatility } = Glicko2Rating::new();
    let sql = "UPDATE players
        SET kind = ?, password_hash = ?, rating = ?, deviation = ?, volatility = ?, former_look = NULL
        WHERE id = ?";
    tx.run(sql, (to_word(&kind), password_hash, rating, deviation, volatility, &id))?;

    let mut renamings = names::rename_guests_like(tx, name)?;
    if guest.is_some() {
        renamings.push(orders::give(tx, PlayerChange::Renamed { player_id: id.clone() })?);
    }
    Ok(Registered { id, renamings })
}

/// Stores those of the computer's players that are new. Each is given as its id and its level.
pub async fn add_computers(db: &Db, computers: Vec<(PlayerId, u8)>) -> Result<()> {
    db.write(move |tx| {
        for (id, level) in computers {
            let name = Name::new(&format!("Computer {level}"))?;
            insert_unless_present(tx, &id, &name, PlayerKind::Computer, Some(level))?;
        }
        Ok(())
    })
    .await
}

/// Removes a guest's row altogether. This fails if any other row still refers to the guest.
pub fn remove_guest(tx: &Tx, id: &PlayerId) -> Written<()> {
    tx.run("DELETE FROM players WHERE id = ? AND kind = 'guest'", [id])?;
    Ok(())
}

fn insert_unless_present(
    tx: &Tx,
    id: &PlayerId,
    name: &Name,
    kind: PlayerKind,
    level: Option<u8>,
) -> Written<()> {
    let sql = "INSERT INTO players
            (id, name, look_as_typed, look_in_capitals, look_in_small, search_name, kind, level, created_at)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING";
    let row = params![
        id,
        name.text,
        name.looks.as_typed,
        name.looks.in_capitals,
        name.looks.in_small,
        searchable(&name.text),
        to_word(&kind),
        level,
        tx.now,
    ];
    tx.run(sql, row)?;
    Ok(())
}
