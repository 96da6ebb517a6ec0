//! An operator's changes, and the orders that tell a running server about them.

use serde::{Deserialize, Serialize};

use super::accounts::set_password;
use super::{Store, Transaction, parse, to_json};
use crate::base::error::{Code, Result};

/// What a running server must do about a change that is already stored.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "snake_case")]
pub enum Order {
    SignOut { player_id: String },
    Ban { player_id: String },
    RefreshHouse { house_id: String },
    HideLine { game_id: String, line_id: String },
}

impl Store {
    pub async fn reset_password(&self, player_id: &str, password_hash: &str) -> Result<()> {
        let mut tx = self.writer.begin().await?;
        set_password(&mut tx, player_id, password_hash).await?;
        give(tx, Order::SignOut { player_id: player_id.to_owned() }).await
    }

    pub async fn set_banned(&self, player_id: &str, banned: bool) -> Result<()> {
        let mut tx = self.writer.begin().await?;
        let sql = "UPDATE players SET banned = ?2 WHERE id = ?1; DELETE FROM lobbies WHERE host_id = ?1 AND ?2";
        sqlx::query(sql).bind(player_id).bind(banned).execute(&mut *tx).await?;
        if banned {
            give(tx, Order::Ban { player_id: player_id.to_owned() }).await
        } else {
            Ok(tx.commit().await?)
        }
    }

    pub async fn set_house_hidden(&self, house_id: &str, hidden: bool) -> Result<()> {
        let mut tx = self.writer.begin().await?;
        let query =
            sqlx::query("UPDATE houses SET hidden = ? WHERE id = ?").bind(hidden).bind(house_id);
        if query.execute(&mut *tx).await?.rows_affected() == 0 {
            return Err(Code::HouseNotFound.into());
        }
        give(tx, Order::RefreshHouse { house_id: house_id.to_owned() }).await
    }

    /// False if there is no such line.
    pub async fn hide_line(&self, line_id: &str) -> Result<bool> {
        let mut tx = self.writer.begin().await?;
        let sql = "UPDATE chat SET hidden = 1 WHERE id = ? RETURNING (SELECT id FROM games WHERE seq = game_seq)";
        let Some(game_id) = sqlx::query_scalar(sql).bind(line_id).fetch_all(&mut *tx).await?.pop()
        else {
            return Ok(false);
        };
        give(tx, Order::HideLine { game_id, line_id: line_id.to_owned() }).await.map(|()| true)
    }

    /// The orders still to be obeyed, each with its number.
    pub async fn orders(&self) -> Result<Vec<(i64, Order)>> {
        let sql = "SELECT seq, body FROM orders ORDER BY seq";
        let rows: Vec<(i64, String)> = sqlx::query_as(sql).fetch_all(&self.reader).await?;
        rows.into_iter().map(|(seq, body)| Ok((seq, parse(&body)?))).collect()
    }

    pub async fn clear_orders_up_to(&self, seq: i64) -> Result<()> {
        sqlx::query("DELETE FROM orders WHERE seq <= ?")
            .bind(seq)
            .execute(&self.writer.pool)
            .await?;
        Ok(())
    }
}

async fn give(mut tx: Transaction, order: Order) -> Result<()> {
    sqlx::query("INSERT INTO orders (body) VALUES (?)")
        .bind(to_json(&order))
        .execute(&mut *tx)
        .await?;
    Ok(tx.commit().await?)
}
