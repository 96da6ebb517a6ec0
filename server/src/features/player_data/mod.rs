//! The three things that must reach every table that names a player: deleting the player, their
//! download of their data, and a guest's move to an account.
//!
//! Each feature describes its own tables as [`PlayerTable`]s, in its file `sql/player_data.rs`. The
//! wiring joins them into one list in `app/player_data.rs`, where a test holds that list against the
//! schema. `accounts` and `export` are given the list, so they need not know any other feature's tables.

mod sql;
mod table;

use catchme_protocol::PlayerId;

pub(crate) use self::sql::account_list;
#[cfg(test)]
pub use self::sql::tables_that_can_name_a_player;
pub use self::table::{InDownload, OnDeletion, OnMove, PlayerTable};
use crate::base::error::Result;
use crate::db::{Db, Tx, Written};

/// Every table that can name a player.
pub struct PlayerData {
    pub tables: Vec<PlayerTable>,
}

impl PlayerData {
    /// Takes the player out of every table that must not keep them, but for those that are left to
    /// [`PlayerData::finish_deletion`].
    pub fn delete_player(&self, tx: &Tx, player: &PlayerId) -> Written<()> {
        for table in &self.tables {
            match table.on_deletion {
                OnDeletion::Run(statement) => {
                    tx.run(statement, [player])?;
                }
                OnDeletion::Call(delete) => delete(tx, player)?,
                OnDeletion::InSteps(_) | OnDeletion::ByOrder(_) | OnDeletion::Nothing(_) => {}
            }
        }
        Ok(())
    }

    /// Takes a deleted player out of the tables in which they can have very many rows.
    pub async fn finish_deletion(&self, db: &Db, player: &PlayerId) -> Result<()> {
        for table in &self.tables {
            let OnDeletion::InSteps(statements) = table.on_deletion else { continue };
            for statement in statements {
                db.write_in_steps(statement, [player.clone()]).await?;
            }
        }
        Ok(())
    }

    /// Gives the account all of the guest's rows that can move at once.
    pub fn move_guest(&self, tx: &Tx, guest: &PlayerId, account: &PlayerId) -> Written<()> {
        for table in &self.tables {
            match table.on_move {
                OnMove::Run(statements) => {
                    for statement in statements {
                        tx.run(statement, [guest, account])?;
                    }
                }
                OnMove::Call(move_rows) => move_rows(tx, guest, account)?,
                OnMove::ByOrder(_) | OnMove::Nothing(_) => {}
            }
        }
        Ok(())
    }

    /// Every part of a player's download.
    pub fn download_parts(&self) -> Vec<&InDownload> {
        self.tables.iter().flat_map(|table| &table.in_download).collect()
    }
}
