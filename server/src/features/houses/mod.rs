//! Houses: reading the files that people bring, and storing, listing and changing them.
//!
//! Other features get a stored house from [`find_house`], which needs only the database. A house is
//! *closed* once it is hidden or deleted, and then takes no new games. It is *sealed* while the
//! engine must be silent about it: see [`check_unsealed`].

mod page_reads;
mod routes;
mod sql;

use std::sync::Arc;

use catchme_protocol::{
    self as wire, HouseChange, HouseId, Page, PlayerId, Record, Remark, ZippedRecord,
};
use catchme_rules::{Draft, House, Reading};
use serde_json::json;

pub use self::page_reads::{
    read_house, read_house_choices, read_its_house, read_named_house, read_position,
    read_their_houses,
};
pub use self::routes::{MovesParam, routes};
pub use self::sql::changes::{
    NewHouse, add_builtin_houses, check_open, keep_for_study, note_played, refold_names, set_hidden,
};
use self::sql::lists::HouseFilter;
pub use self::sql::player_data::player_tables;
pub use self::sql::seals::{check_unsealed, check_unsealed_in_tx};
pub use self::sql::{closed_houses, find_house, forget_house, true_house_name};
use crate::base::client::Client;
use crate::base::error::{Code, Result};
use crate::base::pools::{Pool, QueueLimits, cores};
use crate::base::rates::Rates;
use crate::base::{ids, limits, names};
use crate::db::{Db, Window};
use crate::features::class_members;
use crate::features::orders::Orders;
use crate::features::players::RenameRule;
use crate::game::house::StoredHouse;

const ROOM_FOR_PARSING: QueueLimits = QueueLimits { per_client: 64, per_network: 256 };

pub struct Houses {
    db: Arc<Db>,
    rename_rule: RenameRule,
    orders: Arc<Orders>,
    rates: Arc<Rates>,
    /// Parsing a large file takes a while, so it runs on these threads.
    parsing_pool: Pool,
}

impl Houses {
    pub fn new(
        db: Arc<Db>,
        rename_rule: RenameRule,
        orders: Arc<Orders>,
        rates: Arc<Rates>,
    ) -> Houses {
        Houses {
            db,
            rename_rule,
            orders,
            rates,
            parsing_pool: Pool::new(cores(), ROOM_FOR_PARSING),
        }
    }

    /// See [`find_house`].
    pub async fn find(&self, id: &HouseId) -> Result<Arc<StoredHouse>> {
        find_house(&self.db, id).await
    }

    /// Parses a house file, and stores nothing. The house gets `name` if its file gives it none.
    pub async fn read(
        &self,
        client: &Client,
        file: Vec<u8>,
        name: Option<String>,
    ) -> Result<Reading> {
        Ok(self.parsing_pool.run(client, move || House::read(&file, name.as_deref())).await??)
    }

    /// Parses a file of game records. Returns its first record, and notices about the file.
    pub async fn read_record(
        &self,
        client: &Client,
        file: Vec<u8>,
    ) -> Result<(Record, Vec<Remark>)> {
        Ok(self.parsing_pool.run(client, move || Record::read_with_notices(&file)).await??)
    }

    /// Unpacks the game records in a zip file.
    pub async fn read_zipped_records(
        &self,
        client: &Client,
        zip: Vec<u8>,
    ) -> Result<Vec<ZippedRecord>> {
        let records = self.parsing_pool.run(client, move || ZippedRecord::all_in(&zip)).await?;
        records.map_err(|error| Code::BadZip.with(json!({"why": error.why()})))
    }

    /// For the editor: all that can be read of a house file, even of a faulty one.
    async fn read_draft(
        &self,
        client: &Client,
        file: Vec<u8>,
        name: Option<String>,
    ) -> Result<wire::Draft> {
        self.parsing_pool.run(client, move || Draft::read(&file, name.as_deref()).into()).await
    }

    /// A house with its author, and whether it is published.
    async fn describe(&self, id: &HouseId) -> Result<wire::House> {
        sql::lists::describe_house(&self.db, id).await
    }

    /// Like [`Houses::describe`], but without an author who is hidden from the viewer.
    async fn describe_to(&self, viewer: Option<&PlayerId>, id: &HouseId) -> Result<wire::House> {
        let mut house = self.describe(id).await?;
        if let Some(author) = &house.author
            && !class_members::may_see_player(&self.db, viewer, &author.id).await?
        {
            house.author = None;
        }
        Ok(house)
    }

    async fn list(&self, filter: &HouseFilter, window: Window) -> Result<Page<wire::House>> {
        sql::lists::list_houses(&self.db, filter, window).await
    }

    /// Stores a house file as the client's own. It is unlisted until its author publishes it.
    async fn upload(
        &self,
        client: &Client,
        file: Vec<u8>,
        name: Option<String>,
    ) -> Result<wire::House> {
        let author = client.player.clone().ok_or(Code::TokenRequired)?;
        let reading = self.read(client, file, name).await?;
        let house = NewHouse::of(&ids::new_id().into(), &reading.house);
        // A browser stores a record's house whenever it needs an id for it, so a repeat costs nothing.
        let id = match sql::changes::find_same_house(&self.db, &house, &author).await? {
            Some(id) => id,
            None => {
                self.rates.disk_for_houses.spend(client, house.bytes() + limits::ROW_BYTES)?;
                sql::changes::add_house(&self.db, house, author).await?
            }
        };
        let notices = wire::House::from_reading(&id, &reading).notices;
        Ok(wire::House { notices, ..self.describe(&id).await? })
    }

    /// Publishes, withdraws or renames the author's house.
    async fn change(&self, id: &HouseId, author: PlayerId, mut change: HouseChange) -> Result<()> {
        if change == HouseChange::default() {
            return Err(Code::BadRequest.because("give `published`, `name` or both"));
        }
        if let Some(name) = &mut change.name {
            self.rename_rule.check_may_rename(&author).await?;
            *name = names::clean(name, catchme_rules::limits::NAME_CHARS)?;
            self.rates.actions.check(&author)?;
        }
        sql::changes::change_house(&self.db, id.clone(), author, change).await?;
        // A new name then shows in lobbies and games before the author gets their answer.
        self.orders.obey_all().await;
        Ok(())
    }

    /// Takes the author's house out of every list, and withdraws the lobbies that offer it.
    async fn delete(&self, id: HouseId, author: PlayerId) -> Result<()> {
        sql::changes::delete_house(&self.db, id, author).await?;
        self.orders.obey_all().await;
        Ok(())
    }
}
