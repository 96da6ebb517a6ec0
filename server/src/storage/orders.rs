//! Orders: what a running server must still do about a change that is already stored.
//!
//! An order is written in the same transaction as its change, and cleared once it has been obeyed.
//! So it reaches the server from an operator's process, and it survives a crash.

use serde::{Deserialize, Serialize};

use super::accounts::set_password;
use super::commit::{Tx, Written};
use super::{Store, parse, to_json};
use crate::base::error::{Code, Result};
use crate::base::ids::{GameId, HouseId, PlayerId};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "order", rename_all = "snake_case")]
pub enum Order {
    SignOut {
        player_id: PlayerId,
    },
    Ban {
        player_id: PlayerId,
    },
    /// The player has deleted themselves, and with that their houses.
    Erase {
        player_id: PlayerId,
        house_ids: Vec<HouseId>,
    },
    RefreshHouse {
        house_id: HouseId,
    },
    RenameHouse {
        house_id: HouseId,
    },
    HideLine {
        game_id: GameId,
        line_id: String,
    },
    EndTournament {
        tournament_id: String,
    },
}

impl Store {
    pub async fn reset_password(&self, player_id: PlayerId, password_hash: String) -> Result<()> {
        self.write(move |tx| {
            set_password(tx, &player_id, &password_hash)?;
            give(tx, &Order::SignOut { player_id })
        })
        .await
    }

    pub async fn set_banned(&self, player_id: PlayerId, banned: bool) -> Result<()> {
        self.write(move |tx| {
            tx.run("UPDATE players SET banned = ? WHERE id = ?", (banned, &*player_id))?;
            if !banned {
                return Ok(());
            }
            tx.run("DELETE FROM lobbies WHERE host_id = ?", [&*player_id])?;
            give(tx, &Order::Ban { player_id })
        })
        .await
    }

    pub async fn set_house_hidden(&self, house_id: HouseId, hidden: bool) -> Result<()> {
        self.write(move |tx| {
            match tx.run("UPDATE houses SET hidden = ? WHERE id = ?", (hidden, &*house_id))? {
                0 => Err(Code::HouseNotFound.into()),
                _ => give(tx, &Order::RefreshHouse { house_id }),
            }
        })
        .await
    }

    pub async fn order_end_of(&self, tournament_id: String) -> Result<()> {
        self.write(move |tx| give(tx, &Order::EndTournament { tournament_id })).await
    }

    /// False if there is no such line.
    pub async fn hide_line(&self, line_id: String) -> Result<bool> {
        let sql = "UPDATE chat SET hidden = 1 WHERE id = ?
            RETURNING (SELECT id FROM games WHERE seq = game_seq)";
        self.write(move |tx| {
            let Some((game_id,)) = tx.rows::<(String,)>(sql, [&line_id])?.pop() else {
                return Ok(false);
            };
            give(tx, &Order::HideLine { game_id: game_id.as_str().into(), line_id }).map(|()| true)
        })
        .await
    }

    /// The orders still to be obeyed, each with its number.
    pub async fn orders(&self) -> Result<Vec<(i64, Order)>> {
        let sql = "SELECT seq, body FROM orders ORDER BY seq";
        let rows: Vec<(i64, String)> = sqlx::query_as(sql).fetch_all(&self.reader).await?;
        rows.into_iter().map(|(seq, body)| Ok((seq, parse(&body)?))).collect()
    }

    pub async fn clear_order(&self, seq: i64) -> Result<()> {
        self.write(move |tx| Ok(tx.run("DELETE FROM orders WHERE seq = ?", [seq]).map(drop)?)).await
    }
}

pub(super) fn give(tx: &Tx, order: &Order) -> Written<()> {
    tx.run("INSERT INTO orders (body) VALUES (?)", [to_json(order)])?;
    Ok(())
}
