//! Houses: reading the files that people bring, storing them and listing them.

mod routes;
mod sql;

use std::sync::Arc;

use catchme_protocol::{self as wire, HouseChange, HouseId, Page, PlayerId, Record, Remark};
use catchme_rules::{Draft, House, Reading};

pub use self::routes::{Moves, routes};
use self::sql::HouseFilter;
pub use self::sql::player_data::player_tables;
pub use self::sql::seals::{check_unsealed, check_unsealed_in_tx};
pub use self::sql::{
    NewHouse, add_builtin_houses, check_open, closed_houses, find_house, forget_house, note_played,
    refold_names, set_hidden, true_house_name,
};
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::pools::{Pool, Room, cores};
use crate::base::rates::Rates;
use crate::base::{ids, limits, names};
use crate::db::{Db, Window};
use crate::features::orders::Orders;
use crate::features::players::RenameRule;
use crate::game::house::StoredHouse;

const ROOM: Room = Room { per_client: 64, per_network: 256 };

pub struct Houses {
    rename_rule: RenameRule,
    orders: Arc<Orders>,
    db: Arc<Db>,
    rates: Arc<Rates>,
    readers: Pool,
}

impl Houses {
    pub fn new(
        db: Arc<Db>,
        rename_rule: RenameRule,
        orders: Arc<Orders>,
        rates: Arc<Rates>,
    ) -> Houses {
        Houses { rename_rule, orders, db, rates, readers: Pool::new(cores(), ROOM) }
    }

    /// `name` is for a file that has none.
    pub async fn read(
        &self,
        client: &Client,
        file: Vec<u8>,
        name: Option<String>,
    ) -> Result<Reading> {
        Ok(self.readers.run(client, move || House::read(&file, name.as_deref())).await??)
    }

    /// All that can be read of a file, valid or not.
    pub async fn draft(
        &self,
        client: &Client,
        file: Vec<u8>,
        name: Option<String>,
    ) -> Result<wire::Draft> {
        self.readers.run(client, move || Draft::read(&file, name.as_deref()).into()).await
    }

    /// A file's first record, and notices about the file.
    pub async fn read_record(
        &self,
        client: &Client,
        file: Vec<u8>,
    ) -> Result<(Record, Vec<Remark>)> {
        Ok(self.readers.run(client, move || Record::read_with_notices(&file)).await??)
    }

    /// Publishes, withdraws or renames the author's house.
    pub async fn change(&self, id: &str, author: PlayerId, change: HouseChange) -> Result<()> {
        if change.name.is_some() {
            self.rename_rule.check_may_rename(&author).await?;
        }
        if change == HouseChange::default() {
            return Err(Code::BadRequest.because("give `published`, `name` or both"));
        }
        let name = change.name.map(|it| names::clean(&it, catchme_rules::limits::NAME_CHARS));
        let name = name.transpose()?;
        if name.is_some() {
            self.rates.games.check(&author)?;
        }
        sql::change_house(&self.db, id.into(), author, change.published, name).await?;
        self.orders.obey_all().await;
        Ok(())
    }

    /// Stores a house file as the client's own, unlisted.
    pub async fn upload(
        &self,
        client: &Client,
        file: Vec<u8>,
        name: Option<String>,
    ) -> Result<wire::House> {
        let author = client.player.clone().ok_or(Code::TokenRequired)?;
        let reading = self.read(client, file, name).await?;
        let house = NewHouse::of(&ids::fresh(), &reading.house);
        self.rates.disk_for_houses.spend(client, house.bytes() + limits::ROW_BYTES)?;
        let id = sql::add_house(&self.db, house, author).await?;
        let notices = wire::House::from_reading(&id, &reading).notices;
        Ok(wire::House { notices, ..sql::listed_house(&self.db, &id).await? })
    }

    pub async fn find(&self, id: &HouseId) -> Result<Arc<StoredHouse>> {
        sql::find_house(&self.db, id).await
    }

    /// A house with its author, and whether it is published.
    async fn listed(&self, id: &HouseId) -> Result<wire::House> {
        sql::listed_house(&self.db, id).await
    }

    async fn list(&self, filter: &HouseFilter, window: Window) -> Result<Page<wire::House>> {
        sql::houses(&self.db, filter, window).await
    }

    /// Takes the author's house out of every list, and withdraws the lobbies that offer it.
    async fn delete(&self, id: HouseId, author: PlayerId) -> Result<()> {
        sql::delete_house(&self.db, id, author).await?;
        self.orders.obey_all().await;
        Ok(())
    }
}
