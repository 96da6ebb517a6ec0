//! Accounts: registering, passwords and deletion.

pub mod devices;
pub mod moving;
pub mod recovery;
pub mod tokens;

use catchme_protocol::{Player, PlayerId, PlayerKind, Session};
use catchme_rules::text;

use self::tokens::issue_token;
use crate::base::error::{Code, Result};
use crate::base::ids;
use crate::base::names::{Looks, Name};
use crate::db::{Db, Tx, Written};
use crate::features::moderation::ActKind;
use crate::features::orders::{Order, give};
use crate::features::players::{check_choice, insert_player, rename_guests_like, set_guest_name};
use crate::features::{homework, houses, members, moderation, players, puzzles};
use crate::game::ratings::Glicko2Rating;

/// An account to be made.
pub struct Registration {
    /// The guest who becomes it.
    pub guest: Option<PlayerId>,
    /// That guest's token, if they are to keep it instead of getting another.
    pub kept_token: Option<String>,
    pub name: Name,
    pub bot: bool,
}

/// An account as it was when its password was checked.
#[derive(Clone)]
pub struct Account {
    pub id: PlayerId,
    pub password_hash: String,
    pub banned: bool,
}

/// Returns its session and its recovery code. Guests whose names look like the account's are
/// given other names, and are returned too. A new player has the invitation of the `visitor` who
/// asks for them.
pub async fn register(
    db: &Db,
    registration: Registration,
    password_hash: String,
    visitor: Option<PlayerId>,
) -> Result<(Session, String, Vec<PlayerId>)> {
    let registering = db.write(move |tx| {
        let (id, renamed) = add_account(tx, &registration, password_hash)?;
        visitor.iter().try_for_each(|visitor| members::hand_over(tx, visitor, &id))?;
        let token = registration.kept_token.map_or_else(|| issue_token(tx, &id), Ok)?;
        Ok((recovery::issue_code(tx, &id)?, id, token, renamed))
    });
    let (code, id, token, renamed) = registering.await?;
    Ok((Session { player: players::player(db, &id).await?, token }, code, renamed))
}

/// An account that nobody is signed in to. The running server is told of renamed guests.
pub async fn register_for_operator(
    db: &Db,
    registration: Registration,
    password_hash: String,
) -> Result<Player> {
    let registering = db.write(move |tx| {
        let (id, renamed) = add_account(tx, &registration, password_hash)?;
        for player_id in renamed {
            give(tx, &Order::Rename { player_id, entries: Vec::new() })?;
        }
        Ok(id)
    });
    players::player(db, &registering.await?).await
}

/// The account that goes by `name`, in either letter case. The name need not be one that could
/// be taken today, and of older accounts that now look alike, the closest is found. Failing that,
/// it is the one that had the name until a moderator changed it.
pub async fn account(db: &Db, name: &str) -> Result<Option<Account>> {
    let sql = "SELECT id, password_hash, banned FROM players
            WHERE (look_in_capitals = ?1 OR look_in_small = ?2 OR former_look = ?1) AND kind IN ('account', 'bot')
            ORDER BY name = ?3 DESC, look_in_capitals = ?1 DESC, look_in_small = ?2 DESC LIMIT 1";
    let Looks { in_capitals, in_small, .. } = Looks::of(name);
    let query = sqlx::query_as(sql).bind(in_capitals).bind(in_small).bind(text::one_line(name));
    let row: Option<(String, String, bool)> = query.fetch_optional(&db.reader).await?;
    Ok(row.map(|(id, password_hash, banned)| Account {
        id: id.as_str().into(),
        password_hash,
        banned,
    }))
}

/// A new token, unless the password has changed since it was checked. All that is `guest`'s
/// goes to the account.
pub async fn sign_in(db: &Db, account: Account, guest: Option<PlayerId>) -> Result<Session> {
    let id = account.id.clone();
    let signing = db.write(move |tx| {
        check_current(tx, &account)?;
        guest.iter().try_for_each(|guest| moving::bring_guest(tx, guest, &account.id))?;
        issue_token(tx, &account.id)
    });
    Ok(Session { token: signing.await?, player: players::player(db, &id).await? })
}

/// Sets a password, unless the old one has changed since it was checked. Revokes every token,
/// and returns a new one.
pub async fn change_password(db: &Db, account: Account, password_hash: String) -> Result<String> {
    db.write(move |tx| {
        check_current(tx, &account)?;
        choose_password(tx, &account.id, &password_hash)?;
        issue_token(tx, &account.id)
    })
    .await
}

/// Removes all that names the player, and leaves an [`Order::Erase`] for the rest. Their games
/// stay, under a placeholder. Without `account`, the player must still be a guest.
pub async fn delete_player(db: &Db, player_id: PlayerId, account: Option<Account>) -> Result<()> {
    db.write(move |tx| {
        let id = [&*player_id];
        let sql = "SELECT 1 FROM players WHERE id = ? AND password_hash IS NOT NULL";
        match account {
            Some(account) => check_current(tx, &account)?,
            None if tx.exists(sql, id)? => return Err(Code::WrongPassword.into()),
            None => {}
        }
        for sql in [
            "UPDATE players SET kind = 'deleted', name = 'Deleted player', look_as_typed = '',
                    look_in_capitals = '', look_in_small = '', password_hash = NULL, rating = NULL, deviation = NULL,
                    volatility = NULL, search_name = '', idle_since = NULL, invitation_id = NULL, moderator = 0,
                    silenced_until = NULL, former_look = NULL WHERE id = ?",
            "DELETE FROM tokens WHERE player_id = ?",
            "DELETE FROM recovery_codes WHERE player_id = ?",
            "DELETE FROM lobbies WHERE host_id = ?",
            "DELETE FROM ignores WHERE player_id = ?",
            "DELETE FROM follows WHERE player_id = ?1 OR other_id = ?1",
            "DELETE FROM challenges WHERE host_id = ?1 OR opponent_id = ?1",
            "DELETE FROM ratings WHERE player_id = ?",
            "DELETE FROM chat WHERE author_id = ?",
        ] {
            tx.run(sql, id)?;
        }
        for erase in [puzzles::erase, homework::erase, homework::erase_work] {
            erase(tx, &player_id)?;
        }
        moderation::erase(tx, &player_id)?;
        let house_ids = houses::disown_all(tx, &player_id)?;
        give(tx, &Order::Erase { player_id, house_ids })
    })
    .await
}

/// Returns its id, and the guests who had to be renamed.
fn add_account(
    tx: &Tx,
    Registration { guest, name, bot, .. }: &Registration,
    password_hash: String,
) -> Written<(PlayerId, Vec<PlayerId>)> {
    let id = guest.clone().unwrap_or_else(|| ids::fresh().into());
    check_choice(tx, name, if *bot { PlayerKind::Bot } else { PlayerKind::Account })?;
    moderation::check_not_taken_away_in_tx(tx, &id, name)?;
    insert_player(tx, &id, name, "guest", None)?;
    set_guest_name(tx, &id, name)?;
    moderation::settle(tx, ActKind::Rename, &id)?;
    let Glicko2Rating { rating, deviation, volatility } = Glicko2Rating::new();
    let sql =
        "UPDATE players SET kind = ?, password_hash = ?, rating = ?, deviation = ?, volatility = ?,
        former_look = NULL WHERE id = ?";
    let kind = if *bot { "bot" } else { "account" };
    tx.run(sql, (kind, password_hash, rating, deviation, volatility, &*id))?;
    Ok((id, rename_guests_like(tx, name)?))
}

/// Checking a password takes a while, in which it can be changed or reset, or its account deleted.
pub fn check_current(tx: &Tx, account: &Account) -> Written<()> {
    let sql = "SELECT 1 FROM players WHERE id = ? AND password_hash = ?";
    let same = tx.exists(sql, (&*account.id, &account.password_hash))?;
    if same { Ok(()) } else { Err(Code::WrongPassword.into()) }
}

/// Sets a password of the player's own choice, which no undoing of a reset may then replace.
pub fn choose_password(tx: &Tx, id: &str, password_hash: &str) -> Written<()> {
    moderation::settle(tx, ActKind::ResetPassword, id)?;
    set_password(tx, id, password_hash)
}

pub fn set_password(tx: &Tx, id: &str, password_hash: &str) -> Written<()> {
    let sql = "UPDATE players SET password_hash = ? WHERE id = ? AND password_hash IS NOT NULL";
    if tx.run(sql, [password_hash, id])? == 0 {
        return Err(Code::PlayerNotFound.into());
    }
    tx.run("DELETE FROM tokens WHERE player_id = ?", [id])?;
    Ok(())
}
