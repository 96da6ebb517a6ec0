//! Orders: what a running server must still do about a change that is already stored.
//!
//! An order is written in the same transaction as its change, and cleared once it has been obeyed.
//! So it reaches the server from an operator's process, and it survives a crash.

use catchme_protocol::{ChatLineId, GameId, HouseId, PlayerId, TournamentId};
use serde::{Deserialize, Serialize};

use super::commit::{Tx, Written};
use super::{Store, parse, to_json};
use crate::base::error::Result;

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
        line_id: ChatLineId,
    },
    /// A hidden line is shown again.
    RefreshChat {
        game_id: GameId,
    },
    /// The player's stored name has changed. `entries` are the names that they are to have in
    /// tournaments, by the tournaments' ids.
    Rename {
        player_id: PlayerId,
        entries: Vec<(String, String)>,
    },
    /// They may no longer be members.
    ShutOut {
        player_ids: Vec<PlayerId>,
    },
    /// The guest's seats and games are to follow the rest of what was theirs to the account.
    MoveGuest {
        guest_id: PlayerId,
        account_id: PlayerId,
    },
    EndTournament {
        tournament_id: TournamentId,
    },
}

impl Store {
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
