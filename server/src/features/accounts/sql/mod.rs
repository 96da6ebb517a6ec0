//! Registering, signing in, changing a password and deleting a player.

pub mod devices;
pub mod guests;
pub mod idle_guests;
pub mod player_data;
pub mod pupils;
pub mod recovery;
pub mod secrets;
pub mod tokens;

use std::sync::Arc;

use catchme_protocol::{Player, PlayerId, Session};
use catchme_rules::text;
use sqlx_macros::FromRow;

use super::recovery::SessionWithCode;
use crate::base::error::{Code, Result};
use crate::base::names::Looks;
use crate::db::{Db, Tx, Written};
use crate::features::orders::{self, PlayerChange, StoredOrder};
use crate::features::player_data::PlayerData;
use crate::features::players::{self, NewAccount};

/// An account, as it was when its password was checked.
#[derive(FromRow)]
pub struct Account {
    pub id: PlayerId,
    pub password_hash: String,
    pub is_banned: bool,
}

/// The account that goes by `name`, in either letter case.
///
/// Accounts from an earlier release may look alike by today's rules, and then the closest is found. If no
/// account has the name, this finds the one that had it until a moderator replaced it.
pub async fn find_account(db: &Db, name: &str) -> Result<Option<Account>> {
    let sql = "SELECT id, password_hash, banned AS is_banned FROM players
        WHERE (look_in_capitals = ?1 OR look_in_small = ?2 OR former_look = ?1) AND kind IN ('account', 'bot')
        ORDER BY name = ?3 DESC, look_in_capitals = ?1 DESC, look_in_small = ?2 DESC LIMIT 1";
    let Looks { in_capitals, in_small, .. } = Looks::of(name);
    let query = sqlx::query_as(sql).bind(in_capitals).bind(in_small).bind(text::one_line(name));
    Ok(query.fetch_optional(&db.reader).await?)
}

/// Makes an account, and signs in to it with `kept_token` or else with a new token. The account gets the
/// invitation of the player who asked for it.
///
/// The orders are for the guests whose names have changed.
pub async fn register(
    db: &Db,
    account: NewAccount,
    password_hash: String,
    asked_by: Option<PlayerId>,
    kept_token: Option<String>,
) -> Result<(SessionWithCode, Vec<StoredOrder>)> {
    let registering = db.write(move |tx| {
        let registered = players::register(tx, &account, &password_hash)?;
        if let Some(asker) = &asked_by {
            players::pass_on_invitation(tx, asker, &registered.id)?;
        }
        let token = match kept_token {
            Some(token) => token,
            None => tokens::issue_token(tx, &registered.id)?,
        };
        let recovery_code = recovery::issue_code(tx, &registered.id)?;
        Ok((registered, token, recovery_code))
    });
    let (registered, token, recovery_code) = registering.await?;
    let session = Session { player: players::find(db, &registered.id).await?, token };
    Ok((SessionWithCode { session, recovery_code }, registered.renamings))
}

/// Makes an account that nobody is signed in to, and that has no recovery code.
pub async fn register_for_operator(
    db: &Db,
    account: NewAccount,
    password_hash: String,
) -> Result<Player> {
    let registered = db.write(move |tx| players::register(tx, &account, &password_hash)).await?;
    players::find(db, &registered.id).await
}

/// Issues a new token, and begins the move of the `guest` who is brought along.
pub async fn sign_in(
    db: &Db,
    player_data: Arc<PlayerData>,
    account: Account,
    guest: Option<PlayerId>,
) -> Result<Session> {
    let id = account.id.clone();
    let signing_in = db.write(move |tx| {
        check_password_unchanged(tx, &account)?;
        if let Some(guest) = &guest {
            move_guest(tx, &player_data, guest, &account.id)?;
        }
        tokens::issue_token(tx, &account.id)
    });
    let token = signing_in.await?;
    Ok(Session { player: players::find(db, &id).await?, token })
}

/// Moves the guest's rows to the account, and gives an order for their seats and games. Does nothing if
/// the guest has registered, or has been deleted or banned, since their request came in.
fn move_guest(
    tx: &Tx,
    player_data: &PlayerData,
    guest: &PlayerId,
    account: &PlayerId,
) -> Written<()> {
    if tx.exists("SELECT 1 FROM players WHERE id = ? AND kind = 'guest' AND NOT banned", [guest])? {
        player_data.move_guest(tx, guest, account)?;
        let moved =
            PlayerChange::GuestMoved { guest_id: guest.clone(), account_id: account.clone() };
        orders::give(tx, moved)?;
    }
    Ok(())
}

/// Sets the password, revokes every token, and returns a new token.
pub async fn change_password(db: &Db, account: Account, password_hash: String) -> Result<String> {
    db.write(move |tx| {
        check_password_unchanged(tx, &account)?;
        secrets::set_own_password(tx, &account.id, &password_hash)?;
        tokens::issue_token(tx, &account.id)
    })
    .await
}

/// Takes all that is personal out of the database, and gives an order for what is in memory.
///
/// `account` is `None` for a guest, whose password nobody has asked for. They must then still be a guest.
pub async fn delete_player(
    db: &Db,
    player_data: Arc<PlayerData>,
    player_id: PlayerId,
    account: Option<Account>,
) -> Result<()> {
    db.write(move |tx| {
        let has_password = "SELECT 1 FROM players WHERE id = ? AND password_hash IS NOT NULL";
        if let Some(account) = &account {
            check_password_unchanged(tx, account)?;
        } else if tx.exists(has_password, [&player_id])? {
            return Err(Code::WrongPassword.into());
        }
        erase_player(tx, &player_data, &player_id)?;
        Ok(())
    })
    .await
}

/// Deletes the player, whoever has asked for that. The order does what one transaction cannot.
pub fn erase_player(tx: &Tx, player_data: &PlayerData, player: &PlayerId) -> Written<StoredOrder> {
    let deleted = PlayerChange::Deleted { player_id: player.clone(), house_ids: Vec::new() };
    let order = orders::give(tx, deleted)?;
    player_data.delete_player(tx, player)?;
    Ok(order)
}

/// Checking a password takes a while. Meanwhile it can be changed or reset, or its account deleted.
fn check_password_unchanged(tx: &Tx, account: &Account) -> Written<()> {
    let sql = "SELECT 1 FROM players WHERE id = ? AND password_hash = ?";
    if !tx.exists(sql, (&account.id, &account.password_hash))? {
        return Err(Code::WrongPassword.into());
    }
    Ok(())
}
