//! Accounts: registering, passwords and deletion.

use catchme_protocol::Session;
use skillratings::glicko2::Glicko2Rating;

use super::players::{check_free, free_guest_name, insert_player, issue_token, set_name};
use super::{Store, Transaction};
use crate::base::error::{Code, Result};
use crate::base::ids;
use crate::base::names::Name;

impl Store {
    /// Makes an account, out of the guest `guest_id` if there is one.
    ///
    /// Guests whose names look like it are given other names; their ids are the second value.
    pub async fn register(
        &self,
        guest_id: Option<&str>,
        kept_token: Option<&str>,
        name: &Name,
        password_hash: &str,
        bot: bool,
    ) -> Result<(Session, Vec<String>)> {
        let id = guest_id.map_or_else(ids::fresh, str::to_owned);
        let mut tx = self.writer.begin().await?;
        check_free(&mut tx, name).await?;
        insert_player(&mut tx, &id, name, "guest", None).await?;
        set_name(&mut tx, &id, name).await?;

        let Glicko2Rating { rating, deviation, volatility } = Glicko2Rating::new();
        let sql = "UPDATE players SET kind = ?, password_hash = ?, rating = ?, deviation = ?, volatility = ? WHERE id = ?";
        let query = sqlx::query(sql).bind(if bot { "bot" } else { "account" }).bind(password_hash);
        query.bind(rating).bind(deviation).bind(volatility).bind(&id).execute(&mut *tx).await?;

        let sql = "SELECT id FROM players WHERE kind = 'guest' AND (look_as_typed = ? OR look_in_capitals = ?)";
        let query = sqlx::query_scalar(sql).bind(&name.as_typed).bind(&name.in_capitals);
        let namesakes: Vec<String> = query.fetch_all(&mut *tx).await?;
        for guest in &namesakes {
            let other_name = free_guest_name(&mut tx).await?;
            set_name(&mut tx, guest, &other_name).await?;
        }
        let token = match kept_token {
            Some(token) => token.to_owned(),
            None => issue_token(&mut tx, &id).await?,
        };
        tx.commit().await?;
        Ok((Session { player: self.player(&id).await?, token }, namesakes))
    }

    /// The id and password hash of the account that goes by `name`, in either letter case, and
    /// whether it is banned.
    pub async fn account(&self, name: &Name) -> Result<Option<(String, String, bool)>> {
        let sql = "SELECT id, password_hash, banned FROM players WHERE look_in_capitals = ? AND kind IN ('account', 'bot')";
        Ok(sqlx::query_as(sql).bind(&name.in_capitals).fetch_optional(&self.reader).await?)
    }

    /// A new token, unless the password has changed since it was checked against `password_hash`.
    pub async fn sign_in(&self, id: &str, password_hash: &str) -> Result<Session> {
        let mut tx = self.writer.begin().await?;
        let query = sqlx::query("SELECT 1 FROM players WHERE id = ? AND password_hash = ?");
        query
            .bind(id)
            .bind(password_hash)
            .fetch_optional(&mut *tx)
            .await?
            .ok_or(Code::WrongPassword)?;
        let token = issue_token(&mut tx, id).await?;
        tx.commit().await?;
        Ok(Session { player: self.player(id).await?, token })
    }

    /// Sets a password and revokes every token. Returns a new one.
    pub async fn change_password(&self, id: &str, password_hash: &str) -> Result<String> {
        let mut tx = self.writer.begin().await?;
        set_password(&mut tx, id, password_hash).await?;
        let token = issue_token(&mut tx, id).await?;
        tx.commit().await?;
        Ok(token)
    }

    /// Removes all that names the player. Their games stay, under a placeholder.
    pub async fn delete_player(&self, id: &str) -> Result<()> {
        let sql = "UPDATE players SET kind = 'deleted', name = 'Deleted player', look_as_typed = '',
                look_in_capitals = '', password_hash = NULL, rating = NULL, deviation = NULL, volatility = NULL
                WHERE id = ?1;
            UPDATE houses SET author_id = NULL, published = 0 WHERE author_id = ?1;
            DELETE FROM tokens WHERE player_id = ?1;
            DELETE FROM lobbies WHERE host_id = ?1;
            DELETE FROM ignores WHERE player_id = ?1;
            DELETE FROM ratings WHERE player_id = ?1;
            DELETE FROM chat WHERE author_id = ?1";
        let mut tx = self.writer.begin().await?;
        sqlx::query(sql).bind(id).execute(&mut *tx).await?;
        Ok(tx.commit().await?)
    }
}

pub(super) async fn set_password(
    tx: &mut Transaction,
    id: &str,
    password_hash: &str,
) -> Result<()> {
    let sql = "UPDATE players SET password_hash = ?2 WHERE id = ?1; DELETE FROM tokens WHERE player_id = ?1";
    sqlx::query(sql).bind(id).bind(password_hash).execute(&mut **tx).await?;
    Ok(())
}
