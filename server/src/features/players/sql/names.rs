//! Players' names: which are free, and changing them.
//!
//! Nobody may have a name that looks like an account's or the computer's. Guests may share a name, and
//! a guest loses theirs when an account takes it.
//!
//! While a moderator's renaming is in force, the column `former_look` holds a folding of the player's
//! own name. The player can still sign in by that name, and cannot rename themselves.

use catchme_protocol::{PlayerId, PlayerKind};

use crate::base::error::{Code, Result};
use crate::base::names::{Looks, Name, searchable};
use crate::db::{Db, Tx, Written};
use crate::features::orders::{self, PlayerChange, StoredOrder};

/// How many random names are tried, in search of a free one, before giving up.
const NAME_DRAWS: usize = 100;

/// The parameters are the three [`Looks`] of a name. Each has an index, and so a query of its own.
const IS_TAKEN: &str = "SELECT 1 FROM players WHERE look_as_typed = ? AND kind IN ('account', 'bot', 'computer')
    UNION ALL SELECT 1 FROM players WHERE look_in_capitals = ? AND kind IN ('account', 'bot', 'computer')
    UNION ALL SELECT 1 FROM players WHERE look_in_small = ? AND kind IN ('account', 'bot', 'computer')";

/// Whether a name looks like an account's or the computer's.
pub async fn is_taken(db: &Db, looks: &Looks) -> Result<bool> {
    let [as_typed, in_capitals, in_small] = looks.all();
    let query = sqlx::query(IS_TAKEN).bind(as_typed).bind(in_capitals).bind(in_small);
    Ok(query.fetch_optional(&db.reader).await?.is_some())
}

fn check_free(tx: &Tx, name: &Name) -> Written<()> {
    if tx.exists(IS_TAKEN, name.looks.all())? {
        return Err(Code::NameTaken.into());
    }
    Ok(())
}

/// Refuses a name that is taken, or that only the server may give to a player of that kind.
pub fn check_may_choose(tx: &Tx, name: &Name, kind: PlayerKind) -> Written<()> {
    check_free(tx, name)?;
    Ok(name.check_unreserved(kind)?)
}

/// A free name such as "Guest 1234", or such as "Player 12345" for an account or a bot.
pub fn draw_plain_name(tx: &Tx, kind: PlayerKind) -> Written<Name> {
    for _ in 0..NAME_DRAWS {
        let name = if kind == PlayerKind::Guest { Name::for_guest() } else { Name::for_account() };
        if !tx.exists(IS_TAKEN, name.looks.all())? {
            return Ok(name);
        }
    }
    Err(Code::NameTaken.into())
}

/// Gives a guest the name that they have chosen. The order shows it wherever they are.
pub fn rename_guest(tx: &Tx, id: &PlayerId, name: &Name) -> Written<StoredOrder> {
    if tx.exists("SELECT 1 FROM players WHERE id = ? AND former_look IS NOT NULL", [id])? {
        return Err(Code::NameLocked.into());
    }
    check_may_choose(tx, name, PlayerKind::Guest)?;
    write_guest_name(tx, id, name)?;
    orders::give(tx, PlayerChange::Renamed { player_id: id.clone() })
}

/// Gives a pupil the name that their teacher has chosen. Returns false if the player is no pupil.
pub fn rename_pupil(tx: &Tx, id: &PlayerId, name: &Name) -> Written<bool> {
    let is_pupil = tx.exists("SELECT 1 FROM players WHERE id = ? AND kind = 'pupil'", [id])?;
    if is_pupil {
        write_name(tx, id, name)?;
    }
    Ok(is_pupil)
}

/// Gives the player a moderator's name in place of their own. The caller gives the order for it.
pub fn replace_name(tx: &Tx, id: &PlayerId, name: &Name) -> Written<()> {
    let sql =
        "UPDATE players SET former_look = coalesce(former_look, look_in_capitals) WHERE id = ?";
    tx.run(sql, [id])?;
    write_name_if_free(tx, id, name)
}

/// Undoes [`replace_name`]. The name must still be free, but it need not be valid by today's rules.
pub fn restore_name(tx: &Tx, id: &PlayerId, own_name: String) -> Written<()> {
    tx.run("UPDATE players SET former_look = NULL WHERE id = ?", [id])?;
    let name = Name { looks: Looks::of(&own_name), text: own_name };
    write_name_if_free(tx, id, &name)
}

fn write_name_if_free(tx: &Tx, id: &PlayerId, name: &Name) -> Written<()> {
    // Otherwise the player's present name could make the new one count as taken.
    let sql = "UPDATE players SET look_as_typed = '', look_in_capitals = '', look_in_small = '' WHERE id = ?";
    tx.run(sql, [id])?;
    check_free(tx, name)?;
    write_name(tx, id, name)?;
    if !is_guest(tx, id)? {
        rename_guests_like(tx, name)?;
    }
    Ok(())
}

/// Gives other names to the guests whose names look like an account's new one.
pub fn rename_guests_like(tx: &Tx, name: &Name) -> Written<Vec<StoredOrder>> {
    let sql = "SELECT id FROM players
        WHERE kind = 'guest' AND (look_as_typed = ? OR look_in_capitals = ? OR look_in_small = ?)";
    let mut renamings = Vec::new();
    for (player_id,) in tx.rows::<(PlayerId,)>(sql, name.looks.all())? {
        write_name(tx, &player_id, &draw_plain_name(tx, PlayerKind::Guest)?)?;
        renamings.push(orders::give(tx, PlayerChange::Renamed { player_id })?);
    }
    Ok(renamings)
}

/// Refuses a player who is no longer a guest.
pub fn write_guest_name(tx: &Tx, id: &PlayerId, name: &Name) -> Written<()> {
    if !is_guest(tx, id)? {
        return Err(Code::AlreadyRegistered.into());
    }
    write_name(tx, id, name)
}

/// Stores the name with all its foldings.
pub fn write_name(tx: &Tx, id: &PlayerId, name: &Name) -> Written<()> {
    let sql = "UPDATE players
        SET name = ?, look_as_typed = ?, look_in_capitals = ?, look_in_small = ?, search_name = ?
        WHERE id = ?";
    let [as_typed, in_capitals, in_small] = name.looks.all();
    tx.run(sql, (&name.text, as_typed, in_capitals, in_small, searchable(&name.text), id))?;
    Ok(())
}

fn is_guest(tx: &Tx, id: &PlayerId) -> Written<bool> {
    Ok(tx.exists("SELECT 1 FROM players WHERE id = ? AND kind = 'guest'", [id])?)
}
